"""What players call the tiles, the cells and the common goals."""

from typing import NamedTuple

from engines.sentences import Sentence
from engines.shelfie.record import SIDE

TILE_NAMES = (
    Sentence("shelfie.tile.cat", "cat"),
    Sentence("shelfie.tile.book", "book"),
    Sentence("shelfie.tile.game", "game"),
    Sentence("shelfie.tile.frame", "frame"),
    Sentence("shelfie.tile.trophy", "trophy"),
    Sentence("shelfie.tile.plant", "plant"),
)
SCORE_PARTS = (
    Sentence("shelfie.score.common-goals", "common goals"),
    Sentence("shelfie.score.personal-goal", "personal goal"),
    Sentence("shelfie.score.groups", "groups"),
    Sentence("shelfie.score.first-full-shelf", "first full shelf"),
)
FILES = "abcdefghi"  # the board's columns


class Goal(NamedTuple):
    name: str  # for programs
    title: str
    meaning: str


GOALS = (
    Goal(
        "six_pairs",
        Sentence("shelfie.goal.six-pairs", "six pairs"),
        Sentence("shelfie.goal.six-pairs.meaning", "six separate groups of 2 or more tiles"),
    ),
    Goal(
        "four_quads",
        Sentence("shelfie.goal.four-quads", "four quads"),
        Sentence("shelfie.goal.four-quads.meaning", "four separate groups of 4 or more tiles"),
    ),
    Goal(
        "corners",
        Sentence("shelfie.goal.corners", "corners"),
        Sentence("shelfie.goal.corners.meaning", "the same type in all four corners"),
    ),
    Goal(
        "two_squares",
        Sentence("shelfie.goal.two-squares", "two squares"),
        Sentence("shelfie.goal.two-squares.meaning", "two blocks of 2 by 2, each of one type"),
    ),
    Goal(
        "three_columns_max3",
        Sentence("shelfie.goal.plain-columns", "plain columns"),
        Sentence(
            "shelfie.goal.plain-columns.meaning", "three full columns of at most 3 types each"
        ),
    ),
    Goal(
        "eight_same",
        Sentence("shelfie.goal.eight-alike", "eight alike"),
        Sentence("shelfie.goal.eight-alike.meaning", "eight tiles of one type, anywhere"),
    ),
    Goal(
        "diagonal",
        Sentence("shelfie.goal.diagonal", "diagonal"),
        Sentence("shelfie.goal.diagonal.meaning", "five tiles of one type on a diagonal"),
    ),
    Goal(
        "four_rows_max3",
        Sentence("shelfie.goal.plain-rows", "plain rows"),
        Sentence("shelfie.goal.plain-rows.meaning", "four full rows of at most 3 types each"),
    ),
    Goal(
        "two_columns_distinct",
        Sentence("shelfie.goal.mixed-columns", "mixed columns"),
        Sentence(
            "shelfie.goal.mixed-columns.meaning", "two full columns of 6 different types each"
        ),
    ),
    Goal(
        "two_rows_distinct",
        Sentence("shelfie.goal.mixed-rows", "mixed rows"),
        Sentence("shelfie.goal.mixed-rows.meaning", "two full rows of 5 different types each"),
    ),
    Goal(
        "cross",
        Sentence("shelfie.goal.cross", "cross"),
        Sentence("shelfie.goal.cross.meaning", "five tiles of one type in the shape of an X"),
    ),
    Goal(
        "stairs",
        Sentence("shelfie.goal.stairs", "stairs"),
        Sentence("shelfie.goal.stairs.meaning", "column heights of 1 to 5 or 2 to 6, either way"),
    ),
)


def cell_name(cell: int) -> str:
    row, column = divmod(cell, SIDE)
    return f"{FILES[column]}{row + 1}"


CELL_NUMBERS = {cell_name(cell): cell for cell in range(SIDE * SIDE)}
