"""What players call the tiles, the cells and the common goals."""

from typing import NamedTuple

from engines.shelfie.record import SIDE

TILE_NAMES = ("cat", "book", "game", "frame", "trophy", "plant")
FILES = "abcdefghi"  # the board's columns


class Goal(NamedTuple):
    name: str  # for programs
    title: str
    meaning: str


GOALS = (
    Goal("six_pairs", "six pairs", "six separate groups of 2 or more tiles"),
    Goal("four_quads", "four quads", "four separate groups of 4 or more tiles"),
    Goal("corners", "corners", "the same type in all four corners"),
    Goal("two_squares", "two squares", "two blocks of 2 by 2, each of one type"),
    Goal("three_columns_max3", "plain columns", "three full columns of at most 3 types each"),
    Goal("eight_same", "eight alike", "eight tiles of one type, anywhere"),
    Goal("diagonal", "diagonal", "five tiles of one type on a diagonal"),
    Goal("four_rows_max3", "plain rows", "four full rows of at most 3 types each"),
    Goal("two_columns_distinct", "mixed columns", "two full columns of 6 different types each"),
    Goal("two_rows_distinct", "mixed rows", "two full rows of 5 different types each"),
    Goal("cross", "cross", "five tiles of one type in the shape of an X"),
    Goal("stairs", "stairs", "column heights of 1 to 5 or 2 to 6, either way"),
)


def cell_name(cell: int) -> str:
    row, column = divmod(cell, SIDE)
    return f"{FILES[column]}{row + 1}"


CELL_NUMBERS = {cell_name(cell): cell for cell in range(SIDE * SIDE)}
