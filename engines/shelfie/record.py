"""The compiled state of a game."""

from typing import Protocol

from engines.record import MAX_PLAYERS, Ints, Record, layout
from engines.shelfie.personal import CARD_COUNT
from engines.shelfie.shelf import TYPES

SIDE = 9  # of the board, whose cells are numbered in reading order
EMPTY = -1  # a cell of the board with no tile
TILES_OF_A_TYPE = 22
MAX_GOALS = 2


class Room(Record, Protocol):
    """The living room and all that is in it. Slot n of the pack is seat n's personal goal."""

    house: int  # whether the house variant's scoring holds
    first: int  # the seat that starts each round; NOBODY until it is drawn
    finisher: int  # the first seat to fill its shelf, or NOBODY
    goal_count: int
    goal: Ints  # the common goals in play
    token: Ints  # by seat and common goal: the points won, or 0
    bag: Ints  # by type
    board: Ints  # by cell: a type, or EMPTY
    occupied: Ints  # the board again, a bit for each tile: row r is at r + 1, between empty rows
    shelf: Ints  # by seat and type: a set of cells


ROOM = layout(
    [
        ("house", "i1"),
        ("first", "i1"),
        ("finisher", "i1"),
        ("goal_count", "i1"),
        ("goal", "i1", MAX_GOALS),
        ("token", "i1", (MAX_PLAYERS, MAX_GOALS)),
        ("bag", "i1", TYPES),
        ("board", "i1", SIDE * SIDE),
        ("occupied", "i2", SIDE + 2),
        ("shelf", "i8", (MAX_PLAYERS, TYPES)),
    ],
    slots=CARD_COUNT,
    asks=45,  # a draw for each cell of the largest board
)
