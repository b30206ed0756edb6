"""How far a shelf is from a common goal.

Each measure gives about how many tiles are missing, and how many spare ways there are to get
there. Costs are gathered in a tally: one integer, whose nth byte counts the ways that cost n.
"""

from collections.abc import Sequence

import numpy as np

from engines.bits import size
from engines.compiler import compiled, inlined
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
    GOAL_COUNT,
    SIX_PAIRS,
    SQUARE,
    STAIRCASES,
    STAIRS,
    THREE_COLUMNS_MAX3,
    TWO_COLUMNS_DISTINCT,
    TWO_ROWS_DISTINCT,
    TWO_SQUARES,
    types_in,
)
from engines.shelfie.shelf import (
    BOTTOM_ROW,
    COLUMNS,
    FIRST_COLUMN,
    RIGHT,
    TYPES,
    WHOLE_SHELF,
    beside,
    filled,
    first_group,
)

OUT_OF_REACH = 99


def _everywhere(shape: int) -> list[int]:
    return [shape << shift for shift in range(COLUMNS * RIGHT) if not shape << shift & ~WHOLE_SHELF]


def _table(ways: dict[int, Sequence[int]]) -> Ints:
    """A row for each goal: how many sets of cells it has, and then those."""
    table = np.zeros((GOAL_COUNT, 1 + max(map(len, ways.values()))), np.int64)
    for goal, sets in ways.items():
        table[goal, : 1 + len(sets)] = len(sets), *sets
    return table


_SHAPES = _table(
    {
        CORNERS: [CORNER_CELLS],
        DIAGONAL: DIAGONALS,
        CROSS: _everywhere(0x05_02_05),
        TWO_SQUARES: _everywhere(SQUARE),
    }
)
_LINES = _table(
    dict.fromkeys((THREE_COLUMNS_MAX3, TWO_COLUMNS_DISTINCT), _everywhere(FIRST_COLUMN))
    | dict.fromkeys((FOUR_ROWS_MAX3, TWO_ROWS_DISTINCT), _everywhere(BOTTOM_ROW))
)


@inlined
def shapes_of(goal: int) -> Ints:
    """The sets of cells, if any, that it wants filled with one type."""
    return _SHAPES[goal, 1 : 1 + _SHAPES[goal, 0]]


@inlined
def lines_of(goal: int) -> tuple[Ints, bool]:
    """The rows or columns, if any, that it wants filled; and whether with no type twice."""
    return _LINES[goal, 1 : 1 + _LINES[goal, 0]], goal in (TWO_COLUMNS_DISTINCT, TWO_ROWS_DISTINCT)


@compiled
def distance(shelf: Ints, goal: int) -> tuple[int, int]:
    if goal == SIX_PAIRS:
        return _to_groups(shelf, 6, 2), 0
    if goal == FOUR_QUADS:
        return _to_groups(shelf, 4, 4), 0
    lines, is_distinct = lines_of(goal)
    if len(lines):
        wanted = 2 if is_distinct else 3 if goal == THREE_COLUMNS_MAX3 else 4
        return _to_lines(shelf, wanted, lines, is_distinct)
    if goal == EIGHT_SAME:
        return _to_eight(shelf), 0
    if goal == STAIRS:
        return _to_stairs(filled(shelf))
    if goal in (CORNERS, DIAGONAL, CROSS):
        missing, spare, _ = _to_shape(shelf, shapes_of(goal), 0)
        return missing, spare
    first, _, square = _to_shape(shelf, shapes_of(goal), 0)
    second, spare, _ = _to_shape(shelf, shapes_of(goal), square)
    return min(first + second, OUT_OF_REACH), spare


@compiled
def bearing(shelf: Ints, goal: int, helps: Ints, harms: Ints) -> None:
    """By type: the cells in which a tile would bring a goal nearer, and where it would spoil it."""
    cells, (lines, is_distinct) = filled(shelf), lines_of(goal)
    shape, fullest, stairs = _to_shape(shelf, shapes_of(goal), 0)[2], 8 - _to_eight(shelf), 0
    if goal == TWO_SQUARES and not shape & ~cells:
        shape = _to_shape(shelf, shapes_of(goal), shape)[2]
    for staircase in STAIRCASES:
        stairs |= staircase * (goal == STAIRS and not cells & ~staircase)
    for tile in range(TYPES):
        is_its_type = shelf[tile] & shape != 0
        helps[tile] = stairs | shape * is_its_type
        harms[tile] = shape * (shape & cells != 0 and not is_its_type)
        harms[tile] |= (WHOLE_SHELF ^ stairs) * (stairs != 0)
        if goal == EIGHT_SAME and size(shelf[tile]) == fullest > 0:
            helps[tile] = WHOLE_SHELF
    for line in lines:
        types = types_in(shelf, line)
        if types and (types == size(line & cells) if is_distinct else types <= 3):
            for tile in range(TYPES):
                if (shelf[tile] & line == 0) == is_distinct:
                    helps[tile] |= line
                elif is_distinct or types == 3:
                    harms[tile] |= line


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
def _to_lines(shelf: Ints, wanted: int, lines: Ints, distinct: bool) -> tuple[int, int]:
    cells, tally, usable = filled(shelf), 0, 0
    for line in lines:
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
