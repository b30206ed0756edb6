"""A shelf as six sets of cells, one for each type of tile, and the groups on it.

A set of cells is one integer. Each column has a byte, with its bottom cell in the lowest bit. The
two spare bits keep a shifted set from running on into the next column.
"""

from collections.abc import Sequence

import numpy as np

from engines.bits import size
from engines.compiler import compiled
from engines.record import Ints

LETTERS = "CBGFTP"
TYPES = len(LETTERS)
ROWS, COLUMNS = 6, 5
CELLS = ROWS * COLUMNS

UP, RIGHT = 1, 8  # the shifts that move a set of cells
FIRST_COLUMN = 0x3F
BOTTOM_ROW = 0x01_01_01_01_01
WHOLE_SHELF = FIRST_COLUMN * BOTTOM_ROW

GROUP_POINTS = np.array([0, 0, 0, 2, 3, 5, 8])  # by size
LARGEST_GROUP = len(GROUP_POINTS) - 1  # more tiles earn no more


def cell_at(row: int, column: int) -> int:
    """The set of one cell. Rows count from the top, as shelves are written."""
    return 1 << column * RIGHT + ROWS - 1 - row


def read_shelf(rows: Sequence[str]) -> Ints:
    """A shelf from six strings of five letters, top row first. Raises ValueError."""
    if len(rows) != ROWS:
        raise ValueError(f"a shelf has {ROWS} rows, not {len(rows)}")
    shelf = np.zeros(TYPES, np.int64)
    for row, text in enumerate(rows):
        if not isinstance(text, str) or len(text) != COLUMNS:
            raise ValueError(f"row {row + 1} must be a string of {COLUMNS} letters")
        for column, letter in enumerate(text):
            if letter not in f"{LETTERS}{LETTERS.lower()}.":
                raise ValueError(f"row {row + 1} has {letter!r}: use {LETTERS}, or . for no tile")
            if letter != ".":
                shelf[LETTERS.index(letter.upper())] |= cell_at(row, column)
    return shelf


def write_shelf(shelf: Ints) -> list[str]:
    sets = list(zip(LETTERS, shelf.tolist(), strict=True))

    def letter_at(cell: int) -> str:
        return next((letter for letter, cells in sets if cells & cell), ".")

    return ["".join(letter_at(cell_at(r, c)) for c in range(COLUMNS)) for r in range(ROWS)]


@compiled
def filled(shelf: Ints) -> int:
    cells = 0
    for tile in range(TYPES):
        cells |= shelf[tile]
    return cells


@compiled
def height(cells: int, column: int) -> int:
    return size(cells >> column * RIGHT & FIRST_COLUMN)


@compiled
def landing(cells: int, column: int) -> int:
    """The cell on which a tile comes to rest in a column of these filled cells."""
    return cells + BOTTOM_ROW & FIRST_COLUMN << column * RIGHT


@compiled
def beside(cells: int) -> int:
    """The cells that share a side with any of these."""
    return (cells << UP | cells >> UP | cells << RIGHT | cells >> RIGHT) & WHOLE_SHELF


@compiled
def first_group(cells: int) -> int:
    """The side-connected patch that holds the lowest of these cells."""
    group, grown = 0, cells & -cells
    while grown != group:
        group, grown = grown, grown | beside(grown) & cells
    return group


@compiled
def count_groups(shelf: Ints, least: int) -> int:
    """How many groups have at least this many tiles, which must be 2 or more."""
    count = 0
    for tile in range(TYPES):
        cells = shelf[tile] & beside(shelf[tile])
        while cells:
            group = first_group(cells)
            count += size(group) >= least
            cells ^= group
    return count


@compiled
def group_points(shelf: Ints) -> int:
    points = 0
    for tile in range(TYPES):
        cells = shelf[tile] & beside(shelf[tile])
        while cells:
            group = first_group(cells)
            points += GROUP_POINTS[min(size(group), LARGEST_GROUP)]
            cells ^= group
    return points
