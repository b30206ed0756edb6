"""A card's effects, by what they are for. An effect that is new still has a known purpose."""

import numpy as np

from ai.lands.encoding import inputs
from ai.lands.encoding.inputs import at
from ai.lands.encoding.units import Units, amount
from ai.network import Signals, emit
from engines.compiler import compiled
from engines.lands.battle import Battle
from engines.lands.vocabulary import (
    ALL,
    CREATURE,
    DAMAGE,
    DEEDS,
    ENEMY,
    ENEMY_LAND,
    ON_DEATH,
    ON_SIEGE,
    ONE,
    OWNER,
    PUSH,
    RETURN,
    SELF,
)

_HURT, _HINDER, _AID, _HASTEN, _SUPPLY, _RAZE, _BACKFIRE, _MIXED = range(8)

# What each deed is for, and the amount that stands for it if it has none.
_MEANINGS = {
    "damage": (_HURT, 0),
    "weaken": (_HURT, 0),
    "return": (_HURT, 4),
    "destroy": (_HURT, 7),
    "push": (_HINDER, 0),
    "stun": (_HINDER, 2),
    "heal": (_AID, 0),
    "strengthen": (_AID, 0),
    "march": (_HASTEN, 0),
    "untap": (_HASTEN, 2),
    "draw": (_SUPPLY, 0),
    "gain": (_SUPPLY, 0),
    "revive": (_SUPPLY, 0),
}
_PURPOSES, _AMOUNTS = np.array([_MEANINGS[deed] for deed in DEEDS]).T.copy()


@compiled
def _purpose(battle: Battle, source: int, place: int) -> int:
    deed, whom = battle.deed[source, place], battle.whom[source, place]
    when, purpose = battle.when[source, place], int(_PURPOSES[deed])
    if whom == OWNER or (whom == SELF and deed == RETURN):
        return _SUPPLY
    if whom == CREATURE:
        return purpose if when < ON_DEATH and battle.area[source, place] != ALL else _MIXED
    if (purpose <= _HINDER) != (whom in (ENEMY, ENEMY_LAND)):
        return _BACKFIRE
    return _RAZE if whom == ENEMY_LAND else purpose


@compiled
def describe_effects(
    battle: Battle, units: Units, source: int, where: int, row: Signals, count: int
) -> int:
    for place in range(battle.effects[source]):
        deed, has_area = battle.deed[source, place], int(battle.area[source, place] != ONE)
        unit = units.creature if deed < PUSH else 1.0
        level = amount(battle.amount[source, place] + _AMOUNTS[deed], unit) / 3
        when, purpose = battle.when[source, place], _purpose(battle, source, place)
        count = emit(row, count, at(inputs.EFFECT, where, when, purpose, has_area), level)
    return count


@compiled
def siege_damage(battle: Battle, card: int) -> int:
    """What a land loses to a creature's siege and its effects."""
    damage = int(battle.attack[card])
    for place in range(battle.effects[card]):
        is_razing = battle.deed[card, place] == DAMAGE and battle.whom[card, place] == ENEMY_LAND
        damage += battle.amount[card, place] * (is_razing and battle.when[card, place] == ON_SIEGE)
    return damage
