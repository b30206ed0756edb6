"""The value of a position: the network's estimate of the active seat's chance.

Positions that follow each other share most of their creatures and reserves. So a cache keeps what
each of those parts adds to the first layer, and only the threats are encoded every time.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.lands.encoding.creatures import camp_of, describe_creatures
from ai.lands.encoding.inputs import CAMPS, MOST_SIGNALS
from ai.lands.encoding.reserves import describe_reserves
from ai.lands.encoding.threats import describe_threats
from ai.lands.encoding.units import units_of
from ai.network import SIGNAL, WIDE, NeuralNet, Signals, chance_after, excite
from engines.bits import lowest
from engines.compiler import compiled, scratch
from engines.lands.battle import CARDS, Battle, card_at
from engines.lands.board import COLUMNS, FIELD, LAND_ROW
from engines.lands.rules import result
from engines.record import DEAL, NOBODY, NOTHING

Cache = NDArray[Any]  # of PART. It serves one network, and one deal of the cards
PART = np.dtype([("sums", "f4", WIDE), ("key", "i8"), ("summons", "i8")])
PARTS = CAMPS * LAND_ROW[1]  # by a creature's cell and camp. Reserves go where the lands' would
_RESERVES = 8


@compiled
def emptied(cache: Cache) -> Cache:
    for place in range(len(cache)):
        cache[place].key = 0
    return cache


@compiled
def mix(key: int, number: int) -> int:
    """A step of a hash."""
    return int((key ^ key >> 31) * 0x2545F4914F6CDD1D + number)


@compiled
def _lands_key(battle: Battle) -> int:
    key = 0
    for column in range(COLUMNS):
        key = key << 10 | battle.health[column] << 5 | battle.health[LAND_ROW[1] + column]
    return mix(key, battle.active)


@compiled
def _reserves_key(battle: Battle, key: int) -> int:
    hands = 0
    for slot in range(CARDS):
        hands |= (battle.holder[slot] != NOBODY) << slot
    for seat in range(2):
        looter = battle.deck[seat, max(0, battle.deck_size[seat] - 1)]
        key = mix(key, battle.deck_size[seat] << 8 | looter)
    for i in range(battle.asked if battle.awaits == DEAL else 0):
        key = mix(key, battle.ask[i])
    key = mix(mix(mix(key, hands), battle.buried), battle.played)
    return mix(mix(mix(key, battle.ready & ~FIELD), battle.round_number * 16 + battle.resource), 0)


@compiled
def _keep(network: NeuralNet, signals: Signals, key: int, part: Any) -> None:
    sums = scratch(WIDE, np.float32)
    excite(network, signals, sums)
    part.key = key
    for unit in range(WIDE):
        part.sums[unit] = sums[unit] - network.first[-1, unit]


@compiled
def value(battle: Battle, network: NeuralNet, cache: Cache) -> float:
    if battle.awaits == NOTHING:
        return result(battle, battle.active)
    row, sums = scratch(MOST_SIGNALS, SIGNAL), scratch(WIDE, np.float32)
    units, lands = units_of(battle), _lands_key(battle)
    key = _reserves_key(battle, lands)
    reserves = cache[key >> 48 & _RESERVES - 1]
    if reserves.key != key:
        count, reserves.summons = describe_reserves(battle, units, row)
        _keep(network, row[:count], key, reserves)
    for unit in range(WIDE):
        sums[unit] = network.first[-1, unit] + reserves.sums[unit]
    cells = battle.army[0] | battle.army[1]
    while cells:
        cell = lowest(cells)
        cells &= cells - 1
        card, part = card_at(battle, cell), cache[cell * CAMPS + camp_of(battle, cell)]
        body = card << 16 | battle.attack[card] << 8 | battle.health[cell]
        key = mix(lands, body << 1 | battle.stunned >> battle.board[cell] & 1)
        if part.key != key:
            _keep(network, row[: describe_creatures(battle, units, 1 << cell, row, 0)], key, part)
        for unit in range(WIDE):
            sums[unit] += part.sums[unit]
    count = describe_threats(battle, units, reserves.summons, row, 0)
    return chance_after(network, sums, row[:count])
