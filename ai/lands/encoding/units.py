"""The cards' numbers in the units of their own set.

So a set in which all is six times as strong looks like any other, and one giant among usual cards
is large but never off the scale. Who kills whom is worked out from the true numbers.
"""

import math
from typing import NamedTuple

from ai.lands.encoding.inputs import GRADES
from engines.bits import size
from engines.compiler import compiled
from engines.lands.battle import CARDS, Battle
from engines.lands.board import COLUMNS

_CREATURE, _LAND = 10, 4  # the mean attack plus life, and the mean land, up to which 1 counts as 1
_LINEAR = 6  # larger amounts count for less and less, and never for twice this


class Units(NamedTuple):
    """What one point counts for."""

    creature: float  # of attack, life and damage
    land: float


@compiled
def units_of(battle: Battle) -> Units:
    strength = life = 0
    for card in range(CARDS):
        strength += battle.printed_attack[card] + battle.printed_life[card]
    for column in range(COLUMNS):
        life += battle.land_life[0, column] + battle.land_life[1, column]
    creatures = 2 * battle.pack_size - size(battle.spells)
    return Units(
        min(1.0, _CREATURE * max(1, creatures) / max(1, strength)),
        min(1.0, _LAND * 2 * COLUMNS / life),
    )


@compiled
def amount(points: int, unit: float) -> float:
    scaled = points * unit
    return scaled if scaled <= _LINEAR else _LINEAR * (2 - _LINEAR / scaled)


@compiled
def grade(level: float) -> int:
    """An amount as one of a few inputs."""
    return min(math.ceil(level), GRADES - 1)
