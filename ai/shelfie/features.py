"""What the evaluation sees in a shelf, as a list of numbered features.

The same walk serves play, where it adds up weights, and fitting, where it counts features.
"""

from collections.abc import Callable
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from ai.shelfie.distance import OUT_OF_REACH, distance
from engines.bits import size
from engines.compiler import compiled, inlined
from engines.record import NOBODY, NOTHING, SCORE, UNKNOWN
from engines.shelfie.board import MOST_TILES
from engines.shelfie.common import GOAL_COUNT
from engines.shelfie.personal import CARDS
from engines.shelfie.record import Room
from engines.shelfie.rules import top_token
from engines.shelfie.shelf import (
    BOTTOM_ROW,
    CELLS,
    COLUMNS,
    LARGEST_GROUP,
    RIGHT,
    TYPES,
    beside,
    filled,
    first_group,
    height,
)

Floats = NDArray[np.float64]

_FARTHEST, _MOST_SPARE, _LONGEST_LEAD = 16, 3, 6
TABLES = {
    "group: by size, open cells beside it now, and later": LARGEST_GROUP * 3 * 3,
    "two groups that one tile would join: by their size together": 9,
    "types with a group worth growing": TYPES + 1,
    "columns in which a tile would grow such a group": COLUMNS + 1,
    "personal goal: by matches, and cells still open": 7 * 7,
    "open cell of it: by tiles to go under it, and whether it touches its type": 6 * 2,
    "column: by height": 7,
    "race: by tiles behind the fullest other shelf": 2 * _LONGEST_LEAD + 1,
    "turn: by whether the seat is to move, and starts each round": 2 * 2,
    "common goal: by goal, and tiles missing": GOAL_COUNT * (_FARTHEST + 1),
    "common goal: by goal, and spare ways": GOAL_COUNT * (_MOST_SPARE + 1),
}
_GROUP, _JOIN, _GROWING, _SPOTS, _CARD, _OPEN, _COLUMN, _RACE, _TURN, _GOAL, _SPARE, FEATURES = (
    accumulate(TABLES.values(), initial=0)
)

# A feature has a weight for each of these horizons. They fade to nothing at horizon 0.
KNOTS = (3, 8, 16, CELLS)
BLEND = np.array([np.interp(range(CELLS + 1), (0, *KNOTS), (0, *one)) for one in np.eye(4)]).T


@compiled
def _fullest_other(room: Room, seat: int) -> int:
    most = 0
    for other in range(room.players):
        if other != seat:
            most = max(most, size(filled(room.shelf[other])))
    return most


@compiled
def horizon(room: Room, seat: int) -> int:
    """About how many more tiles a seat will get to place."""
    space = CELLS - size(filled(room.shelf[seat]))
    if room.finisher == NOBODY:
        return min(space, CELLS - _fullest_other(room, seat) + 2)
    turns_before = (seat - room.active) % room.players
    turns_left = 0 if room.awaits in (SCORE, NOTHING) else (room.first - room.active) % room.players
    return min(space, MOST_TILES) if turns_before < turns_left else 0


@inlined
def walk(room: Room, seat: int, row: Floats, term: Callable[[Floats, int, float], float]) -> float:
    """The sum of `term(row, feature, amount)` over the features of a seat's position."""
    shelf = room.shelf[seat]
    cells = filled(shelf)
    tops = cells + BOTTOM_ROW
    total, growing, spots = 0.0, 0, 0

    for tile in range(TYPES):
        left, reach, earlier, wanted = shelf[tile], 0, 0, 0
        while left:
            group = first_group(left)
            left ^= group
            gaps, tiles = beside(group) & ~cells, min(size(group), LARGEST_GROUP)
            now, later = min(size(gaps & tops), 2), min(size(gaps & ~tops), 2)
            total += term(row, _GROUP + (tiles - 1) * 9 + now * 3 + later, 1.0)
            if gaps & reach:
                total += term(row, _JOIN + min(tiles + earlier, 10) - 2, 1.0)
            if gaps:
                reach, earlier = reach | gaps, tiles
            if 2 <= tiles < LARGEST_GROUP:
                wanted |= gaps & tops
        growing, spots = growing + (wanted != 0), spots | wanted
    total += term(row, _GROWING + growing, 1.0) + term(row, _SPOTS + size(spots), 1.0)

    if room.face[seat] != UNKNOWN:
        amount, matched, still_open = 0.5 if room.house else 1.0, 0, 0
        for tile in range(TYPES):
            cell = CARDS[room.face[seat], tile]
            matched += cell & shelf[tile] != 0
            if not cell & cells:
                column, level = divmod(size(cell - 1), RIGHT)
                under, touches = level - height(cells, column), beside(cell) & shelf[tile] != 0
                total += term(row, _OPEN + under * 2 + touches, amount)
                still_open += 1
        total += term(row, _CARD + matched * 7 + still_open, amount)

    for column in range(COLUMNS):
        total += term(row, _COLUMN + height(cells, column), 1.0)
    behind = max(-_LONGEST_LEAD, min(_fullest_other(room, seat) - size(cells), _LONGEST_LEAD))
    total += term(row, _RACE + _LONGEST_LEAD + behind, 1.0)
    total += term(row, _TURN + 2 * (seat == room.active) + (seat == room.first), 1.0)

    for i in range(room.goal_count):
        if not room.token[seat, i]:
            goal, amount = room.goal[i], top_token(room, i) / 8
            missing, spare = distance(shelf, goal)
            if missing < OUT_OF_REACH:
                total += term(row, _GOAL + goal * (_FARTHEST + 1) + min(missing, _FARTHEST), amount)
                total += term(row, _SPARE + goal * 4 + min(spare, _MOST_SPARE), amount)
    return total
