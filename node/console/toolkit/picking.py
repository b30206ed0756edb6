"""Finding the way among a canvas's targets with the arrow keys."""

from typing import NamedTuple

from node.console.toolkit.canvas import Canvas
from node.console.toolkit.terminal import PRESS

ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Area(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def offset(self, other: "Area") -> tuple[int, int]:
        """From middle to middle, in half columns: a row is as high as two columns are wide."""
        across = other.left + other.right - self.left - self.right
        return across, 2 * (other.top + other.bottom - self.top - self.bottom)

    def gaps(self, other: "Area") -> tuple[int, int]:
        """How far apart the two are, across and down: zero where they are in line."""
        across = max(0, other.left - self.right, self.left - other.right)
        return across, 2 * max(0, other.top - self.bottom, self.top - other.bottom)


class Picker:
    """Which target the arrow keys have reached."""

    def __init__(self) -> None:
        self.targets: dict[str, Area] = {}
        self.focus: str | None = None
        self.moved = False  # an arrow led to the focus, and it has not been picked since
        self.spent = False  # the focus is what was picked last
        self._canvas: Canvas | None = None
        self._last: Area | None = None  # where the focus was when it was last picked

    def aim(self, canvas: Canvas | None) -> None:
        """Take the targets of a canvas. If the focus is no longer one, the nearest takes over."""
        if canvas is self._canvas:
            return
        before, self._canvas = self.targets, canvas
        self.targets = _areas(canvas) if canvas else {}
        if self.focus and self.focus not in self.targets:
            self.focus = _nearest(self.targets, before[self.focus])
            self.moved = self.spent = False

    def move(self, arrow: str) -> None:
        if self.focus:
            self.focus = _neighbour(self.targets, self.focus, arrow)
        elif self._last:  # so that a turn of many moves goes on from where it was
            self.focus = _nearest(self.targets, self._last)
        else:
            self.focus = _first_lit(self._canvas) or next(iter(self.targets))
        self.moved, self.spent = True, False

    def picked(self) -> None:
        self.moved, self.spent = False, True
        self._last = self.targets.get(self.focus or "")

    def drop(self) -> None:
        self.focus = None

    def forget(self) -> None:
        self.focus = self._last = None


def _areas(canvas: Canvas) -> dict[str, Area]:
    """Where each target is, in reading order."""
    found: dict[str, Area] = {}
    for y, row in enumerate(canvas.rows):
        for x, cell in enumerate(row):
            if cell.target and not cell.target.startswith(PRESS):
                left, top, right, _ = found.get(cell.target) or (x, y, x, y)
                found[cell.target] = Area(min(left, x), top, max(right, x), y)
    return found


def _first_lit(canvas: Canvas | None) -> str | None:
    cells = (cell for row in (canvas.rows if canvas else ()) for cell in row)
    return next((cell.target for cell in cells if "class:lit" in cell.style), None)


def _nearest(targets: dict[str, Area], here: Area) -> str | None:
    def distance(target: str) -> int:
        return sum(part * part for part in here.offset(targets[target]))

    return min(targets, key=distance, default=None)


def _neighbour(targets: dict[str, Area], focus: str, arrow: str) -> str:
    """The closest target that way. Right and left go round, as reading does, if there is none."""
    here, (dx, dy) = targets[focus], ARROWS[arrow]

    def is_ahead(area: Area) -> bool:
        across, down = here.offset(area)
        return down * dy > 0 or (across * dx > 0 and not here.gaps(area)[1])

    def cost(target: str) -> tuple[int, int]:
        area = targets[target]
        return sum(here.gaps(area)), sum(map(abs, here.offset(area)))

    order = list(targets)
    ahead = [target for target in order if is_ahead(targets[target])]
    return min(ahead, key=cost, default=order[(order.index(focus) + dx) % len(order)])


def highlight(canvas: Canvas, focus: str) -> None:
    """The cursor goes there too, to show the place where there is no colour."""
    for y in reversed(range(canvas.height)):
        row = canvas.rows[y]
        for x in reversed(range(canvas.width)):
            if row[x].target == focus:
                row[x] = row[x]._replace(style="class:focus")
                canvas.cursor = (x, y)
