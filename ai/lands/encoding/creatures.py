"""Each creature by itself, whatever stands around it."""

import numpy as np

from ai.lands.encoding import inputs
from ai.lands.encoding.effects import describe_effects, siege_damage
from ai.lands.encoding.inputs import CAMPS, ENEMY, MEASURES, READY, TAPPED, at
from ai.lands.encoding.units import Units, amount, grade
from ai.lands.ground import DETOUR, lands_of, rank
from ai.network import Signals, emit
from engines.bits import lowest
from engines.compiler import compiled, scratch
from engines.lands.battle import Battle, card_at
from engines.lands.board import COLUMNS, LAND_ROW
from engines.lands.options import stride

_SUMS = CAMPS * MEASURES


@compiled
def camp_of(battle: Battle, cell: int) -> int:
    if not battle.army[battle.active] >> cell & 1:
        return ENEMY
    return READY if battle.ready >> cell & 1 else TAPPED


@compiled
def strength(battle: Battle, units: Units, cell: int) -> float:
    attack = amount(battle.attack[card_at(battle, cell)], units.creature)
    return (attack + amount(battle.health[cell], units.creature)) / 6


@compiled
def weak_lands(battle: Battle, seat: int, damage: int) -> int:
    """The columns of a seat's lands that this damage destroys."""
    found = 0
    for column in range(COLUMNS):
        found |= (battle.health[LAND_ROW[seat] + column] <= damage) << column
    return found & lands_of(battle, seat)


@compiled
def _arrival(battle: Battle, seat: int, cell: int, card: int) -> tuple[int, int]:
    """A walker's moves to the nearest land, and 2 if it would destroy that, or 1 if another."""
    weak, column = weak_lands(battle, 1 - seat, siege_damage(battle, card)), cell % COLUMNS
    detour, steps = DETOUR[lands_of(battle, 1 - seat), column], stride(battle, card)
    moves = (inputs.RANKS - rank(seat, cell) + detour) // max(steps, battle.teleport[card])
    return min(moves, 7), 1 + (DETOUR[weak, column] == detour) if weak else 0


@compiled
def describe_creatures(battle: Battle, units: Units, cells: int, row: Signals, count: int) -> int:
    """Returns the new count of signals."""
    sums = scratch(_SUMS, np.float64)
    for i in range(_SUMS):
        sums[i] = 0
    while cells:
        cell = lowest(cells)
        cells &= cells - 1
        card, camp = card_at(battle, cell), camp_of(battle, cell)
        attack = amount(battle.attack[card], units.creature)
        life = amount(battle.health[cell], units.creature)
        side, steps, body = int(camp == ENEMY), stride(battle, card), strength(battle, units, cell)
        gait = 6 if battle.teleport[card] and steps else min(steps, 5) + 2 * (steps > 5)
        seat, line, column = battle.active ^ side, rank(battle.active, cell) - 1, cell % COLUMNS
        count = emit(row, count, at(inputs.PLACE, camp, line, column), 1.0)
        count = emit(row, count, at(inputs.STRENGTH, side, line, column), body)
        count = emit(row, count, at(inputs.BODY, camp, grade(attack), grade(life)), 1.0)
        count = emit(row, count, at(inputs.GAIT, camp, gait, rank(seat, cell) - 1), 1.0)
        if steps:
            moves, prospect = _arrival(battle, seat, cell, card)
            count = emit(row, count, at(inputs.ARRIVAL, camp, moves, prospect), 1.0)
        if battle.armor[card]:
            armor = amount(battle.armor[card], units.creature)
            count = emit(row, count, at(inputs.ARMOR, side), armor / 2)
        if battle.stunned >> battle.board[cell] & 1:
            count = emit(row, count, at(inputs.STUNNED, side), body)
        count = describe_effects(battle, units, card, inputs.ON_FIELD + side, row, count)
        ground = (rank(seat, cell) - 1) * (steps > 0) / 5
        measures = (0.5, attack / 8, life / 8, battle.cost[card] / 8, ground, ground * attack / 4)
        for i in range(MEASURES):
            sums[camp * MEASURES + i] += measures[i]
    for i in range(_SUMS):
        if sums[i]:
            count = emit(row, count, at(inputs.FORCES, i), sums[i])
    return count
