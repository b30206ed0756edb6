"""Positions of Connect Four."""

from connect4.game import GAME

from engines.terms import Move, Setup


def drop(column):
    return Move("drop", (column - 1,))


def after(columns):
    """The position after discs were dropped into these columns, 1 to 7, by turns."""
    state = GAME.start(Setup(2))
    for column in columns:
        state.check(move := drop(int(column)))
        state.apply(move)
    return state


# A full grid with no line: each pair of columns holds blocks of three discs.
FULL = "121212212121" + "565656656565" + "343434434343" + "777777"
