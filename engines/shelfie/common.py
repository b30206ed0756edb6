"""The twelve common goals, and the tokens for meeting them."""

import numpy as np

from engines.bits import size
from engines.compiler import compiled
from engines.record import Ints
from engines.shelfie.shelf import (
    BOTTOM_ROW,
    COLUMNS,
    FIRST_COLUMN,
    RIGHT,
    ROWS,
    TYPES,
    UP,
    count_groups,
    filled,
)

GOAL_COUNT = 12
(
    SIX_PAIRS,
    FOUR_QUADS,
    CORNERS,
    TWO_SQUARES,
    THREE_COLUMNS_MAX3,
    EIGHT_SAME,
    DIAGONAL,
    FOUR_ROWS_MAX3,
    TWO_COLUMNS_DISTINCT,
    TWO_ROWS_DISTINCT,
    CROSS,
    STAIRS,
) = range(GOAL_COUNT)

# By the number of players, top token first. An empty stack offers 0.
TOKENS = np.array([[0] * 5, [0] * 5, [8, 4, 0, 0, 0], [8, 6, 4, 0, 0], [8, 6, 4, 2, 0]])

# Sets of cells: a byte is a column, and the leftmost column is written last.
CORNER_CELLS = 0x21_00_00_00_21
SQUARE = 0x03_03
DIAGONALS = (0x10_08_04_02_01, 0x20_10_08_04_02, 0x01_02_04_08_10, 0x02_04_08_10_20)
STAIRCASES = (0x1F_0F_07_03_01, 0x3F_1F_0F_07_03, 0x01_03_07_0F_1F, 0x03_07_0F_1F_3F)


@compiled
def meets(shelf: Ints, goal: int) -> bool:
    if goal == SIX_PAIRS:
        return count_groups(shelf, 2) >= 6
    if goal == FOUR_QUADS:
        return count_groups(shelf, 4) >= 4
    if goal == TWO_SQUARES:
        return _has_two_squares(shelf)
    if goal == THREE_COLUMNS_MAX3:
        return _full_lines(shelf, FIRST_COLUMN, RIGHT, COLUMNS, 1, 3) >= 3
    if goal == FOUR_ROWS_MAX3:
        return _full_lines(shelf, BOTTOM_ROW, UP, ROWS, 1, 3) >= 4
    if goal == TWO_COLUMNS_DISTINCT:
        return _full_lines(shelf, FIRST_COLUMN, RIGHT, COLUMNS, 6, 6) >= 2
    if goal == TWO_ROWS_DISTINCT:
        return _full_lines(shelf, BOTTOM_ROW, UP, ROWS, 5, 5) >= 2
    if goal == STAIRS:
        return filled(shelf) in STAIRCASES
    for tile in range(TYPES):
        if _one_type_meets(shelf[tile], goal):
            return True
    return False


@compiled
def types_in(shelf: Ints, cells: int) -> int:
    count = 0
    for tile in range(TYPES):
        count += shelf[tile] & cells != 0
    return count


@compiled
def _one_type_meets(cells: int, goal: int) -> bool:
    if goal == CORNERS:
        return cells & CORNER_CELLS == CORNER_CELLS
    if goal == EIGHT_SAME:
        return size(cells) >= 8
    if goal == CROSS:
        flanked = cells << UP & cells >> UP  # a tile above and a tile below
        return cells & flanked << RIGHT & flanked >> RIGHT != 0
    for diagonal in DIAGONALS:
        if cells & diagonal == diagonal:
            return True
    return False


@compiled
def _has_two_squares(shelf: Ints) -> bool:
    anchors = 0  # the lower left cell of each square
    for tile in range(TYPES):
        pairs = shelf[tile] & shelf[tile] >> UP
        anchors |= pairs & pairs >> RIGHT
    while anchors:
        square = SQUARE * (anchors & -anchors)
        overlapping = square | square >> UP
        if anchors & ~overlapping:
            return True
        anchors &= anchors - 1
    return False


@compiled
def _full_lines(shelf: Ints, first: int, step: int, lines: int, fewest: int, most: int) -> int:
    """How many rows or columns are full, and hold from `fewest` to `most` types."""
    cells, count = filled(shelf), 0
    for i in range(lines):
        line = first << i * step
        count += cells & line == line and fewest <= types_in(shelf, line) <= most
    return count
