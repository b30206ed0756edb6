"""The cards' numbers in the units of their own set.

So a set in which all is six times as strong, or a third as strong, looks like any other. One giant
among usual cards is large but never off the scale. Who kills whom goes by the true numbers.
"""

import math
from typing import NamedTuple

from ai.lands.encoding.inputs import GRADES
from engines.bits import size
from engines.compiler import compiled
from engines.lands.battle import CARDS, Battle
from engines.lands.board import COLUMNS

# The means between which 1 counts as 1: of a creature's attack plus life, and of a land's life.
_CREATURE, _LAND = (6, 10), (2, 4)
_LINEAR = 6  # larger amounts count for less and less, and never for twice this


class Units(NamedTuple):
    """What one point counts for."""

    creature: float  # of attack, life and damage
    land: float


@compiled
def _unit(mean: float, usual: tuple[int, int]) -> float:
    return min(max(mean, usual[0]), usual[1]) / mean


@compiled
def units_of(battle: Battle) -> Units:
    strength = life = 0
    for card in range(CARDS):
        strength += battle.printed_attack[card] + battle.printed_life[card]
    for column in range(COLUMNS):
        life += battle.land_life[0, column] + battle.land_life[1, column]
    creatures = 2 * battle.pack_size - size(battle.spells)
    mean = max(1, strength) / max(1, creatures)
    return Units(_unit(mean, _CREATURE), _unit(life / (2 * COLUMNS), _LAND))


@compiled
def amount(points: int, unit: float) -> float:
    scaled = points * unit
    return scaled if scaled <= _LINEAR else _LINEAR * (2 - _LINEAR / scaled)


@compiled
def grade(level: float) -> int:
    """An amount as one of a few inputs."""
    return min(math.ceil(level), GRADES - 1)
