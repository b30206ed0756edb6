"""Choices that a tree has made before, as each costs a dozen evaluations.

Every simulation passes the tree's upper nodes. Their rankings are kept in a hash table that lives
in the unused end of the tree's menu. Of two positions with one place, the more visited keeps it.

Playouts from one leaf part only where the hands differ. Their steps are kept in a table of their
own, the trail, in which the later of two positions has the place.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.lands.value import mix
from ai.search import OPTION, Menu, note_for
from engines.bits import lowest
from engines.compiler import compiled
from engines.lands.battle import Battle, card_at
from engines.lands.options import affordable

KEPT = 4  # moves for each position
_ENTRY = np.dtype([("key", "i8"), ("visits", "i8"), ("code", "i8", KEPT), ("chance", "f4", KEPT)])
_SPAN = _ENTRY.itemsize // OPTION.itemsize

Trail = NDArray[Any]  # of _STEP
_STEP = np.dtype([("key", "i8"), ("code", "i8")])
_STEPS_PER_SIMULATION, _MOST_STEPS = 8, 1 << 16


def new_trail(simulations: int) -> Trail:
    return np.zeros(min(_STEPS_PER_SIMULATION * simulations, _MOST_STEPS), _STEP)


@compiled
def key_of(battle: Battle) -> int:
    """A hash of all that makes a step legal. The hand's creatures count once they are due."""
    key = mix(mix(battle.round_number * 2 + battle.active, battle.ready), battle.standing)
    cells = battle.army[0] | battle.army[1]
    while cells:
        cell = lowest(cells)
        cells &= cells - 1
        card = card_at(battle, cell)
        body = battle.life[card] << 8 | battle.health[cell]
        key = mix(key, body << 12 | cell << 6 | battle.design[card])
    if not battle.army[battle.active] & battle.ready:
        key = mix(key, affordable(battle))
    elif battle.spells:
        key = mix(key, affordable(battle) & battle.spells)
    return mix(mix(key, battle.resource), 0)


@compiled
def _entry(menu: Menu, key: int) -> Any:
    return note_for(menu[KEPT:], key, _SPAN).view(_ENTRY)[0]


@compiled
def recall(menu: Menu, key: int, visits: int) -> int:
    entry, count = _entry(menu, key), 0
    if entry.key == key:
        entry.visits = visits
        while count < KEPT and entry.code[count]:
            menu[count].code, menu[count].prior = entry.code[count], entry.chance[count]
            count += 1
    return count


@compiled
def remember(menu: Menu, key: int, visits: int, count: int) -> None:
    entry = _entry(menu, key)
    if visits >= entry.visits:
        entry.key, entry.visits = key, visits
        for i in range(KEPT):
            entry.code[i], entry.chance[i] = menu[i].code if i < count else 0, menu[i].prior
