"""Positions set up by hand, for the tests of the rules, the bots and the panel."""

import random

from engines.dealer import Dealer
from engines.shelfie.game import GAME
from engines.shelfie.shelf import read_shelf
from engines.shelfie.words import GOALS
from engines.terms import Setup

NAMES = ["Ann", "Bob", "Cy", "Di"]
GOAL_NAMES = [goal.name for goal in GOALS]
NO_GROUPS = "CBGFT GFTPC TPCBG CBGFT GFTPC TPCBG"  # full, and no two neighbours alike


def rows(text):
    """A shelf from its lowest rows, the top one first."""
    return (["....."] * 6 + text.split())[-6:]


def position(board, shelves=(), *, players=2, goals=("corners", "cross"), first=0, variant=None):
    """Seat 0 is to move, and seat n has personal goal n + 1. `board` is like `a1C b1C`."""
    state = GAME.start(Setup(players, variant))
    state.serve([first, 0, 0][: state.record.asked])
    state.serve()
    state.serve()
    state.serve([0] * state.record.asked)
    room = state.record
    room.active = room.seat = 0
    room.goal[:] = [GOAL_NAMES.index(goal) for goal in goals]
    room.board[:], room.occupied[:] = -1, 0
    for file, rank, letter in board.split():
        row, column = int(rank) - 1, "abcdefghi".index(file)
        room.board[row * 9 + column] = "CBGFTP".index(letter)
        room.occupied[row + 1] |= 1 << column
    for seat, text in enumerate(shelves):
        room.shelf[seat] = read_shelf(rows(text))
    in_sight = "".join([*state.board(), *shelves])
    room.bag[:] = [22 - in_sight.count(letter) for letter in "CBGFTP"]
    return state


def midgame(players, moves, seed=0, variant=None):
    """A game after so many random moves, or at its end."""
    state, dealer, rng = GAME.start(Setup(players, variant)), Dealer(seed), random.Random(seed)
    dealer.serve(state)
    for _ in range(moves):
        if not state.over:
            state.apply(state.move_for(rng.choice(state.codes())))
            dealer.serve(state)
    return state


def notation(state, seat=0):
    return GAME.notation(state.view(seat), NAMES[: state.players], seat)


def play(state, *texts):
    for text in texts:
        move = notation(state, state.active).parse(text)
        state.check(move)
        state.apply(move)
