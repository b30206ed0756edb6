"""What lies beside the board: the active seat's hand, both decks, and the clock."""

import math

import numpy as np

from ai.lands.encoding import inputs
from ai.lands.encoding.effects import describe_effects
from ai.lands.encoding.inputs import at
from ai.lands.encoding.units import Units, amount
from ai.lands.ground import land_life, lands_left, lands_of
from ai.network import Signals, emit
from engines.bits import lowest, size
from engines.compiler import compiled, scratch
from engines.lands.battle import MAX_HAND, MAX_KINS, MAX_RESOURCE, Battle, card_at, source_at
from engines.lands.board import COLUMNS, LAND_ROW
from engines.lands.options import supply
from engines.lands.rules import MAX_ROUNDS
from engines.record import DEAL

_NOW, _LATER, _NEVER = range(3)


@compiled
def _unplayed(battle: Battle, seat: int) -> int:
    """The faces in a seat's hand and deck together, which is no secret."""
    faces, cells = (1 << battle.pack_size) - 1 << seat * battle.pack_size, battle.army[seat]
    buried = battle.buried & faces
    while buried:
        faces ^= 1 << battle.face[lowest(buried)]
        buried &= buried - 1
    while cells:
        faces ^= 1 << card_at(battle, lowest(cells))
        cells &= cells - 1
    return faces


@compiled
def _side(battle: Battle, units: Units, side: int, row: Signals, count: int) -> int:
    seat, output = battle.active ^ side, scratch(MAX_KINS, np.int64)
    produced = 0
    for kin in range(MAX_KINS):
        output[kin] = supply(battle, seat, kin, battle.standing)
        produced += output[kin]
    faces = _unplayed(battle, seat)
    cards, useless, heavy, strength, costs = max(1, size(faces)), 0, 0, 0, 0
    while faces:
        card = lowest(faces)
        faces &= faces - 1
        is_payable = battle.need[card] <= output[battle.kin[card]]
        useless, costs = useless + (not is_payable), costs + battle.cost[card]
        heavy += is_payable & (battle.attack[card] * units.creature > 3)
        strength += is_payable * (battle.attack[card] + battle.life[card])
    drawn = 0
    for i in range(battle.asked if battle.awaits == DEAL else 0):
        drawn += battle.ask_seat[i] == seat
    hand, deck = min(battle.hand_size[seat] + drawn, MAX_HAND), battle.deck_size[seat] - drawn
    life = land_life(battle, seat) * units.land
    totals = (
        min(life, 24) / 12,
        math.sqrt(life) / 4,
        deck / 10,
        hand / 4,
        min(produced, 12) / 9,
        useless / cards,
        heavy / 6,
        strength * units.creature / 60,
        costs / cards / 3,
    )
    for i in range(len(totals)):
        count = emit(row, count, at(inputs.TOTALS, side, i), totals[i])
    for land in range(LAND_ROW[seat], LAND_ROW[seat] + COLUMNS):
        if battle.health[land]:
            source = source_at(battle, land)
            count = describe_effects(battle, units, source, inputs.ON_LAND + side, row, count)
    count = emit(row, count, at(inputs.LANDS, side, lands_left(battle, seat) - 1), 1.0)
    count = emit(row, count, at(inputs.HAND, side, hand), 1.0)
    return emit(row, count, at(inputs.DECK, side, min(deck, 8)), 1.0)


@compiled
def _hand(battle: Battle, units: Units, row: Signals, count: int) -> tuple[int, int, int]:
    """The count of signals, and roughly the summons still to be made and the resource to spend."""
    seat, sums = battle.active, scratch(9, np.float64)
    for i in range(len(sums)):
        sums[i] = 0
    playable, costs, cheapest, next_cheapest = 0, 0, MAX_RESOURCE + 1, MAX_RESOURCE + 1
    for slot in range(seat * battle.pack_size, (seat + 1) * battle.pack_size):
        if battle.holder[slot] != seat:
            continue
        card = battle.face[slot]
        cost, kin, need = battle.cost[card], battle.kin[card], battle.need[card]
        is_spell, is_due = battle.spells >> card & 1, not battle.played >> slot & 1
        if is_due and cost <= battle.resource and need <= supply(battle, seat, kin, battle.ready):
            when, costs = _NOW, costs + cost
            if not is_spell:
                playable, next_cheapest = playable + 1, min(next_cheapest, max(cheapest, cost))
                cheapest = min(cheapest, cost)
        else:
            when = _LATER if need <= supply(battle, seat, kin, battle.standing) else _NEVER
        count = emit(row, count, at(inputs.HELD, when, is_spell, cost), 1.0)
        if when != _NEVER:
            count = describe_effects(battle, units, card, inputs.IN_HAND + when, row, count)
        sums[3 * when] += amount(battle.attack[card], units.creature)
        sums[3 * when + 1] += amount(battle.life[card], units.creature)
        sums[3 * when + 2] += min(battle.swift[card], 6)
    for i in range(len(sums)):
        if sums[i]:
            count = emit(row, count, at(inputs.HELD_STRENGTH, i), sums[i] / 6)
    paid_for = 1 + (battle.resource - cheapest) // max(1, next_cheapest) if playable else 0
    lands = size(battle.ready >> LAND_ROW[seat] & lands_of(battle, seat))
    return count, min(playable, paid_for, lands), min(costs, max(0, battle.resource))


@compiled
def describe_reserves(battle: Battle, units: Units, row: Signals) -> tuple[int, int]:
    """Begin a row. Returns the count of signals, and how many summons could still be made."""
    seat, count = battle.active, _side(battle, units, 0, row, 0)
    count, summons, spendable = _hand(battle, units, row, _side(battle, units, 1, row, count))
    lead = land_life(battle, seat) + battle.deck_size[seat]
    lead -= land_life(battle, 1 - seat) + battle.deck_size[1 - seat]
    moment = (
        1.0 * (seat == battle.first),
        1.0 * (battle.resource < 0),  # it has ended its turn
        min(battle.resource, 6) / 4 * (summons > 0),
        max(0, battle.round_number + 10 - MAX_ROUNDS) / 10,
        1.0 * (battle.awaits == DEAL),
        spendable / 5,
    )
    for i in range(len(moment)):
        if moment[i]:
            count = emit(row, count, at(inputs.MOMENT, i), moment[i])
    count = emit(row, count, at(inputs.FAMINE, max(-6, min(6, lead)) + 6), 1.0)
    # Each round while the resource rises, and then four at a time.
    stage = min(battle.round_number - 1, (battle.round_number + 29) // 4, 14)
    return emit(row, count, at(inputs.ROUND, stage), 1.0), summons
