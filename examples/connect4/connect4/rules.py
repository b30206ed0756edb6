"""The rules of Connect Four, which numba compiles.

Each player's discs are one integer. A column takes seven bits, from the bottom; the seventh is
always empty, so that no line runs on into the next column.
"""

from typing import Protocol

from engines.compiler import compiled
from engines.record import MOVE, NOBODY, NOTHING, Ints, Record, ask, layout

COLUMNS, ROWS = 7, 6


class Grid(Record, Protocol):
    discs: Ints  # by seat
    height: Ints  # by column
    played: int
    winner: int


GRID = layout(
    [("discs", "i8", 2), ("height", "i1", COLUMNS), ("played", "i1"), ("winner", "i1")],
    slots=1,
    asks=1,
)


@compiled
def has_line(discs: int) -> bool:
    found = 0
    for step in (1, ROWS, ROWS + 1, ROWS + 2):
        pairs = discs & discs >> step
        found |= pairs & pairs >> 2 * step
    return found != 0


@compiled
def list_moves(grid: Grid, codes: Ints) -> int:
    count = 0
    for column in range(COLUMNS):
        if grid.height[column] < ROWS:
            codes[count] = column
            count += 1
    return count


@compiled
def play(grid: Grid, column: int) -> None:
    seat = grid.active
    grid.discs[seat] |= 1 << column * (ROWS + 1) + grid.height[column]
    grid.height[column] += 1
    grid.played += 1
    if has_line(grid.discs[seat]):
        grid.winner = seat
        ask(grid, NOTHING, NOBODY)
    elif grid.played == COLUMNS * ROWS:
        ask(grid, NOTHING, NOBODY)
    else:
        grid.active = 1 - seat
        grid.round_number += seat
        ask(grid, MOVE, grid.active)


@compiled
def resume(grid: Grid) -> None:
    """Never called: this game asks for no chance and no cards."""
