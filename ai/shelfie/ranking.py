"""The few moves worth searching, out of a hundred or more.

The prior makes a shortlist, and the value of what each move leaves then puts that in order.
"""

import numpy as np

from ai.network import NeuralNet
from ai.search import Menu, insert
from ai.shelfie.value import worth
from engines.compiler import compiled, overwrite, scratch
from engines.shelfie.board import cell_of, count_of
from engines.shelfie.record import ROOM, Room
from engines.shelfie.rules import play
from engines.shelfie.scoring import token_points

_HAULS = 64  # the most for which the next seat's worth is kept


@compiled
def rank(room: Room, network: NeuralNet, menu: Menu, count: int, length: int) -> int:
    """Keep the best of the menu's moves, with the lead over the next seat that each gives.

    To that seat, moves are much alike if they take the same tiles and win the same tokens.
    """
    after = scratch(1, ROOM)[0]
    hauls, rival = scratch(_HAULS, np.int64), scratch(_HAULS, np.float64)
    seat, following, kept, known = room.active, (room.active + 1) % room.players, 0, 0
    for i in range(count):
        code = menu[i].code
        overwrite(after, room)
        play(after, code)
        low = high = cell_of(code, 0)
        for tile in range(1, count_of(code)):
            low, high = min(low, cell_of(code, tile)), max(high, cell_of(code, tile))
        haul = (token_points(after, seat) * 2 + (after.finisher == seat)) << 16 | high << 8 | low
        place = 0
        while place < known and hauls[place] != haul:
            place += 1
        if place == known:
            place, known = min(place, _HAULS - 1), min(known + 1, _HAULS)
            hauls[place], rival[place] = haul, worth(after, following, network)
        kept = insert(menu, kept, length, code, worth(after, seat, network) - rival[place])
    return kept
