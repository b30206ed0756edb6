"""The players' chances through a game, as a line of signs for each."""

from collections.abc import Mapping
from itertools import pairwise

from node.console.toolkit.canvas import Canvas, fit
from node.console.toolkit.widgets import DIM
from node.view.review import Review

_OWN, _OTHERS = "●", "○×+~%&=#"  # they differ in ASCII too
_STYLES = ("class:foe", "class:chat", "class:warn")
_SCALE, _LEGEND = 6, 17  # columns


def draw_graph(canvas: Canvas, review: Review, seat: int, marks: Mapping[str, int]) -> None:
    """That seat's line lies on top. Each mark goes on the axis, at its position."""
    axis, last = canvas.height - 1, len(review.chances) - 1
    columns = max(2, canvas.width - _SCALE - _LEGEND)

    def row(chance: float) -> int:
        return round((1 - chance) * (axis - 1))

    def chance_at(x: int, seat: int) -> float:
        at, part = divmod(x * last, columns - 1)
        here, then = review.chances[at][seat], review.chances[min(at + 1, last)][seat]
        return here + (then - here) * part / (columns - 1)

    for y in range(axis):
        canvas.put(_SCALE - 1, y, "│", DIM)
    for chance in (0, 1, *[0.5] * (axis % 2)):
        canvas.put(0, row(chance), f"{chance:5.0%}┤", DIM)
    canvas.put(_SCALE - 1, axis, f"└{'─' * columns} {last}", DIM)
    others = [each for each in range(len(review.names)) if each != seat]
    looks = {
        s: (_OTHERS[i % len(_OTHERS)], _STYLES[i % len(_STYLES)]) for i, s in enumerate(others)
    }
    for each, (sign, style) in (looks | {seat: (_OWN, "class:mine bold")}).items():
        rows = [row(chance_at(x, each)) for x in range(columns)]
        for x, (before, y) in enumerate(pairwise([rows[0], *rows]), _SCALE):
            for between in range(min(before, y) + 1, max(before, y)) if each == seat else ():
                canvas.put(x, between, "│", style)
            canvas.put(x, y, sign, style)
        legend = f"{sign} {fit(review.names[each], _LEGEND - 4)}"
        canvas.put(_SCALE + columns + 2, each, legend, style)
    taken = set[int]()
    for mark, position in marks.items():
        wanted = round(position * (columns - 1) / last)
        x = min(set(range(columns)) - taken or {wanted}, key=lambda x: abs(x - wanted))
        canvas.put(_SCALE + x, axis, mark, "class:accent bold")
        taken.add(x)
