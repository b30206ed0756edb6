"""The few moves worth searching, out of a hundred or more.

A glance at each move makes a shortlist, and the evaluation then puts that in order.
"""

import numpy as np

from ai.search import Menu, insert
from ai.shelfie.evaluation import worth
from ai.shelfie.features import Floats
from ai.shelfie.glance import shortlist
from engines.compiler import compiled, inlined, scratch
from engines.shelfie.board import MOST_TILES, count_of
from engines.shelfie.record import ROOM, Room
from engines.shelfie.rules import play
from engines.shelfie.scoring import token_points

_SIZES = MOST_TILES + 1


@inlined
def best_moves(
    room: Room, menu: Menu, evaluated: int, kept: int, every_place: bool, weights: Floats
) -> int:
    """Write the best moves, each with the lead that it gives, and return how many.

    Without `every_place`, takes that differ only in where their tiles lie count as one.
    """
    return _rank(room, menu, shortlist(room, menu, evaluated, every_place), kept, weights)


@compiled
def _rank(room: Room, menu: Menu, count: int, length: int, weights: Floats) -> int:
    """Keep the best of the menu's moves, with the lead over the next seat that each gives."""
    trial = scratch(1, ROOM)
    rival = scratch(_SIZES, np.float64)  # what the next seat is worth, by tiles taken
    for tiles in range(_SIZES):
        rival[tiles] = np.nan
    seat, following, kept = room.active, (room.active + 1) % room.players, 0
    for i in range(count):
        code, trial[0] = menu[i].code, room
        after, tiles = trial[0], count_of(code)
        play(after, code)
        if token_points(after, seat) > token_points(room, seat):  # that leaves the rival less
            theirs = worth(after, following, weights)
        else:
            if np.isnan(rival[tiles]):
                rival[tiles] = worth(after, following, weights)
            theirs = rival[tiles]
        kept = insert(menu, kept, length, code, worth(after, seat, weights) - theirs)
    return kept
