"""What the network sees beside the board: the active seat's hand, both decks, and the clock."""

import math

import numpy as np

from ai.lands import inputs
from ai.lands.ground import land_life, lands_left, lands_of
from ai.lands.inputs import add, at
from ai.network import Signals
from engines.bits import lowest, size
from engines.compiler import compiled, scratch
from engines.lands.battle import DECK_SIZES, MAX_KINS, MAX_RESOURCE, Battle, card_at
from engines.lands.board import LAND_ROW
from engines.lands.options import supply
from engines.lands.rules import MAX_ROUNDS
from engines.record import DEAL

_PACK = DECK_SIZES[1]  # the network plays only rules 1
_NOW, _LATER, _NEVER = range(3)


@compiled
def _unplayed(battle: Battle, seat: int) -> int:
    """The faces in a seat's hand and deck together, which is no secret."""
    faces, cells = (1 << _PACK) - 1 << seat * _PACK, battle.army[seat]
    buried = battle.buried & faces
    while buried:
        faces ^= 1 << battle.face[lowest(buried)]
        buried &= buried - 1
    while cells:
        faces ^= 1 << card_at(battle, lowest(cells))
        cells &= cells - 1
    return faces


@compiled
def _side(battle: Battle, side: int, row: Signals, count: int) -> int:
    seat, output = battle.active ^ side, scratch(MAX_KINS, np.int64)
    for kin in range(MAX_KINS):
        output[kin] = supply(battle, seat, kin, battle.standing)
    faces = _unplayed(battle, seat)
    cards, useless, heavy, strength, costs = max(1, size(faces)), 0, 0, 0, 0
    while faces:
        card = lowest(faces)
        faces &= faces - 1
        is_payable = battle.need[card] <= output[battle.kin[card]]
        useless, costs = useless + (not is_payable), costs + battle.cost[card]
        heavy += is_payable & (battle.attack[card] > 3)
        strength += is_payable * (min(battle.attack[card], 5) + min(battle.life[card], 6))
    drawn = battle.asked * (battle.awaits == DEAL and side == 0)
    hand, deck = battle.hand_size[seat] + drawn, battle.deck_size[seat] - drawn
    life = land_life(battle, seat)
    totals = (
        min(life, 24) / 12,
        math.sqrt(life) / 4,
        deck / 10,
        hand / 4,
        min(output.sum(), 12) / 9,
        useless / cards,
        heavy / 6,
        strength / 60,
        costs / cards / 3,
    )
    for i in range(len(totals)):
        count = add(row, count, at(inputs.TOTALS, side, i), totals[i])
    count = add(row, count, at(inputs.LANDS, side, lands_left(battle, seat) - 1), 1.0)
    count = add(row, count, at(inputs.HAND, side, min(hand, 6)), 1.0)
    return add(row, count, at(inputs.DECK, side, min(deck, 8)), 1.0)


@compiled
def _hand(battle: Battle, row: Signals, count: int) -> tuple[int, int]:
    """Returns the count of signals, and roughly how many summons the seat could still make."""
    seat, sums = battle.active, scratch(9, np.int64)
    for i in range(len(sums)):
        sums[i] = 0
    playable, cheapest, next_cheapest = 0, MAX_RESOURCE + 1, MAX_RESOURCE + 1
    for slot in range(seat * _PACK, (seat + 1) * _PACK):
        if battle.holder[slot] != seat:
            continue
        card = battle.face[slot]
        cost, kin, need = battle.cost[card], battle.kin[card], battle.need[card]
        if cost <= battle.resource and need <= supply(battle, seat, kin, battle.ready):
            when, playable = _NOW, playable + 1
            cheapest, next_cheapest = min(cheapest, cost), min(next_cheapest, max(cheapest, cost))
        else:
            when = _LATER if need <= supply(battle, seat, kin, battle.standing) else _NEVER
        count = add(row, count, at(inputs.HELD, when, min(cost, 4)), 1.0)
        sums[3 * when] += min(battle.attack[card], 5)
        sums[3 * when + 1] += min(battle.life[card], 6)
        sums[3 * when + 2] += min(battle.swift[card], 6)
    for i in range(len(sums)):
        if sums[i]:
            count = add(row, count, at(inputs.HELD_STRENGTH, i), sums[i] / 6)
    paid_for = 1 + (battle.resource - cheapest) // max(1, next_cheapest) if playable else 0
    lands = size(battle.ready >> LAND_ROW[seat] & lands_of(battle, seat))
    return count, min(playable, paid_for, lands)


@compiled
def describe_reserves(battle: Battle, row: Signals) -> tuple[int, int]:
    """Begin a row. Returns the count of signals, and how many summons could still be made."""
    seat = battle.active
    count, summons = _hand(battle, row, _side(battle, 1, row, _side(battle, 0, row, 0)))
    lead = land_life(battle, seat) + battle.deck_size[seat]
    lead -= land_life(battle, 1 - seat) + battle.deck_size[1 - seat]
    moment = (
        1.0 * (seat == battle.first),
        1.0 * (battle.resource < 0),
        min(battle.resource, 6) / 4 * (summons > 0),
        max(0, battle.round_number + 10 - MAX_ROUNDS) / 10,
        1.0 * (battle.awaits == DEAL),
    )
    for i in range(len(moment)):
        if moment[i]:
            count = add(row, count, at(inputs.MOMENT, i), moment[i])
    count = add(row, count, at(inputs.FAMINE, max(-6, min(6, lead)) + 6), 1.0)
    return add(row, count, at(inputs.ROUND, min(battle.round_number, 8) - 1), 1.0), summons
