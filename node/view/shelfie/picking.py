"""A move in the making: what the command line has picked, and what could come next."""

from contextlib import suppress

from engines.shelfie.notation import read_take, write_take
from engines.shelfie.state import ShelfieState
from engines.shelfie.words import CELL_NUMBERS, cell_name
from engines.terms import Malformed


class TilePicking:
    """Nothing is picked, and nothing can be, unless it is this seat's move."""

    def __init__(self, view: ShelfieState, seat: int | None, typed: str) -> None:
        self._space = view.space(seat) if seat is not None and seat == view.mover else []
        most = max(self._space, default=0)
        self._takes = [cells for cells in view.takes() if len(cells) <= most] if most else []
        cells, column = _read_so_far(typed)
        self.cells = cells if self._could_become_a_move(cells) else []
        self.column = column if column in self.next_columns() else None

    def next_cells(self) -> list[int]:
        """Three tiles may be picked in any order, so the next need not touch those before it."""
        picked = set(self.cells)
        return sorted({cell for cells in self._takes if picked <= cells for cell in cells - picked})

    def next_columns(self) -> list[int]:
        if set(self.cells) not in self._takes:
            return []
        return [column for column, room in enumerate(self._space) if room >= len(self.cells)]

    def next_words(self) -> list[str]:
        if self.column is not None:
            return []
        columns = [str(column + 1) for column in self.next_columns()]
        return [*map(cell_name, self.next_cells()), *columns]

    def chosen(self) -> list[str]:
        return write_take(self.cells, self.column).split()[1:]

    def picks(self) -> dict[str, str]:
        cells = map(cell_name, [*self.cells, *self.next_cells()])
        columns = [str(column + 1) for column in self.next_columns()]
        return {target: self._after(target) for target in (*cells, *columns)}

    def _after(self, target: str) -> str:
        """The command line once a cell or a column is picked. A second pick puts a tile back."""
        if target not in CELL_NUMBERS:
            return write_take(self.cells, int(target) - 1)
        cell = CELL_NUMBERS[target]
        cells = [other for other in self.cells if other != cell] + [cell] * (cell not in self.cells)
        return f"{write_take(cells, None)} " if cells else ""

    def _could_become_a_move(self, cells: list[int]) -> bool:
        picked = set(cells)
        return len(picked) == len(cells) and any(picked <= whole for whole in self._takes)


def _read_so_far(typed: str) -> tuple[list[int], int | None]:
    """The last word may be half typed."""
    for text in (typed, typed.rpartition(" ")[0]):
        with suppress(Malformed):
            return read_take(text)
    return [], None
