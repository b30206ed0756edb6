"""How far a shelf is from a common goal.

Each measure gives about how many tiles are missing, and how many spare ways there are to get
there. Costs are gathered in a tally: one integer, whose nth byte counts the ways that cost n.
"""

import numpy as np

from engines.bits import size
from engines.compiler import compiled
from engines.record import Ints
from engines.shelfie.common import (
    CORNER_CELLS,
    CORNERS,
    CROSS,
    DIAGONAL,
    DIAGONALS,
    EIGHT_SAME,
    FOUR_QUADS,
    FOUR_ROWS_MAX3,
    SIX_PAIRS,
    SQUARE,
    STAIRCASES,
    STAIRS,
    THREE_COLUMNS_MAX3,
    TWO_COLUMNS_DISTINCT,
    TWO_ROWS_DISTINCT,
    types_in,
)
from engines.shelfie.shelf import (
    BOTTOM_ROW,
    COLUMNS,
    FIRST_COLUMN,
    RIGHT,
    ROWS,
    TYPES,
    UP,
    WHOLE_SHELF,
    beside,
    filled,
    first_group,
)

OUT_OF_REACH = 99


def _everywhere(shape: int) -> list[int]:
    return [shape << shift for shift in range(COLUMNS * RIGHT) if not shape << shift & ~WHOLE_SHELF]


_CORNERS = np.array([CORNER_CELLS])
_DIAGONALS = np.array(DIAGONALS)
_CROSSES = np.array(_everywhere(0x05_02_05))
_SQUARES = np.array(_everywhere(SQUARE))


@compiled
def distance(shelf: Ints, goal: int) -> tuple[int, int]:
    if goal == SIX_PAIRS:
        return _to_groups(shelf, 6, 2), 0
    if goal == FOUR_QUADS:
        return _to_groups(shelf, 4, 4), 0
    if goal == THREE_COLUMNS_MAX3:
        return _to_lines(shelf, 3, FIRST_COLUMN, RIGHT, COLUMNS, False)
    if goal == FOUR_ROWS_MAX3:
        return _to_lines(shelf, 4, BOTTOM_ROW, UP, ROWS, False)
    if goal == TWO_COLUMNS_DISTINCT:
        return _to_lines(shelf, 2, FIRST_COLUMN, RIGHT, COLUMNS, True)
    if goal == TWO_ROWS_DISTINCT:
        return _to_lines(shelf, 2, BOTTOM_ROW, UP, ROWS, True)
    if goal == EIGHT_SAME:
        return _to_eight(shelf), 0
    if goal == STAIRS:
        return _to_stairs(filled(shelf))
    if goal in (CORNERS, DIAGONAL, CROSS):
        shapes = _CORNERS if goal == CORNERS else _DIAGONALS if goal == DIAGONAL else _CROSSES
        missing, spare, _ = _to_shape(shelf, shapes, 0)
        return missing, spare
    first, _, square = _to_shape(shelf, _SQUARES, 0)
    second, spare, _ = _to_shape(shelf, _SQUARES, square)
    return min(first + second, OUT_OF_REACH), spare


@compiled
def _cheapest(tally: int, wanted: int) -> int:
    total = 0
    for cost in range(8):
        used = min(tally >> 8 * cost & 0xFF, wanted)
        total, wanted = total + used * cost, wanted - used
    return OUT_OF_REACH if wanted else total


@compiled
def _to_groups(shelf: Ints, wanted: int, least: int) -> int:
    empty, tally = ~filled(shelf), wanted << 8 * least  # a group can always be started afresh
    for tile in range(TYPES):
        cells = shelf[tile]
        while cells:
            group = first_group(cells)
            cells ^= group
            if size(group) >= least or beside(group) & empty:
                tally += 1 << 8 * max(least - size(group), 0)
    return _cheapest(tally, wanted)


@compiled
def _to_lines(
    shelf: Ints, wanted: int, first: int, step: int, lines: int, distinct: bool
) -> tuple[int, int]:
    cells, tally, usable = filled(shelf), 0, 0
    for i in range(lines):
        line = first << i * step
        types, missing = types_in(shelf, line), size(line & ~cells)
        if types == size(line & cells) if distinct else types <= 3:
            cramped = not distinct and types == 3 and missing > 0
            tally += 1 << 8 * (missing + cramped)
            usable += 1
    return _cheapest(tally, wanted), max(usable - wanted, 0)


@compiled
def _to_eight(shelf: Ints) -> int:
    most = 0
    for tile in range(TYPES):
        most = max(most, size(shelf[tile]))
    return max(8 - most, 0)


@compiled
def _to_stairs(cells: int) -> tuple[int, int]:
    least, usable = OUT_OF_REACH, 0
    for staircase in STAIRCASES:
        if not cells & ~staircase:
            least, usable = min(least, size(staircase & ~cells)), usable + 1
    return least, max(usable - 1, 0)


@compiled
def _to_shape(shelf: Ints, shapes: Ints, taken: int) -> tuple[int, int, int]:
    """Also returns the nearest of the shapes that can still be of one type, clear of `taken`."""
    empty, least, spare, nearest = ~filled(shelf), OUT_OF_REACH, 0, 0
    for i in range(len(shapes)):
        if not shapes[i] & taken and types_in(shelf, shapes[i]) <= 1:
            missing = size(shapes[i] & empty)
            if missing < least:
                least, spare, nearest = missing, 0, shapes[i]
            elif missing == least:
                spare += 1
    return least, spare, nearest
