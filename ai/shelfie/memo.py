"""Rankings that a tree has made before.

A tree ends where the board is refilled, so its nodes would be ranked afresh, with the same result,
in every simulation. Their rankings are kept in a hash table that lives in the unused end of the
tree's menu. Of two positions with one place, the more visited keeps it.
"""

from typing import Any

import numpy as np

from ai.search import OPTION, Menu, note_for
from engines.compiler import compiled
from engines.record import MAX_MOVES
from engines.shelfie.personal import CARD_COUNT
from engines.shelfie.record import SIDE, Room
from engines.shelfie.shelf import TYPES

KEPT = 12  # moves for each position
_STEPS = 10  # in a point
_ENTRY = np.dtype([("key", "i8"), ("visits", "i8"), ("code", "i4", KEPT), ("behind", "u1", 16)])
_SPAN = _ENTRY.itemsize // OPTION.itemsize  # an entry takes the place of this many options


@compiled
def key_of(room: Room, evaluated: int) -> int:
    """A hash of all that makes a move legal or good."""
    key = (evaluated * CARD_COUNT + room.face[room.active]) * room.players + room.active
    for row in range(1, SIDE + 1):
        key = key * 1021 + room.occupied[row]
    for tile in range(TYPES):
        for seat in range(room.players):
            key = (key ^ key >> 31) * 0x2545F4914F6CDD1D + room.shelf[seat, tile]
    return int(key * 0x5851F42D4C957F2D)


@compiled
def _entry(menu: Menu, key: int) -> Any:
    return note_for(menu[MAX_MOVES // 4 :], key, _SPAN).view(_ENTRY)[0]


@compiled
def recall(menu: Menu, key: int, visits: int) -> int:
    """Write a position's moves, with how far each is behind the best. Returns how many, or 0."""
    entry, count = _entry(menu, key), 0
    if entry.key == key:
        entry.visits = visits
        while count < KEPT and entry.code[count]:
            menu[count].code, menu[count].prior = entry.code[count], entry.behind[count] / -_STEPS
            count += 1
    return count


@compiled
def remember(menu: Menu, key: int, visits: int, count: int) -> None:
    entry = _entry(menu, key)
    if visits >= entry.visits:
        entry.key, entry.visits = key, visits
        for i in range(KEPT):
            entry.code[i] = menu[i].code if i < count else 0
            entry.behind[i] = min(round((menu[0].prior - menu[i].prior) * _STEPS), 255)
