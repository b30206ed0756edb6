"""Rankings that a tree has made before.

Between refills a tree's world has no chance in it, so its upper nodes would be ranked afresh, with
the same result, in every simulation. Their rankings are kept in a hash table that lives in the
unused end of the tree's menu. Of two positions with one place, the more visited keeps it.
"""

from typing import Any

import numpy as np

from ai.search import Menu
from engines.compiler import compiled
from engines.shelfie.record import SIDE, Room
from engines.shelfie.shelf import TYPES

KEPT = 4  # moves for each position
_MENU_IN_USE = 32
_STEPS = 10  # in a point
_ENTRY = np.dtype([("key", "i8"), ("visits", "i4"), ("code", "i4", KEPT), ("behind", "u1", KEPT)])


@compiled
def key_of(room: Room) -> int:
    """A hash of all that makes a move legal. The bag tells one refill from another."""
    key = np.int64(room.active)
    for row in range(1, SIDE + 1):
        key = key * 1021 + room.occupied[row]
    for tile in range(TYPES):
        for seat in range(room.players):
            key = (key ^ key >> 31) * 0x2545F4914F6CDD1D + room.shelf[seat, tile]
        key = key * 31 + room.bag[tile]
    return int(key * 0x5851F42D4C957F2D)


@compiled
def _entry(menu: Menu, key: int) -> Any:
    table = menu[_MENU_IN_USE:].view(_ENTRY)
    return table[(key >> 40 & 0xFFFFFF) * len(table) >> 24]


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
