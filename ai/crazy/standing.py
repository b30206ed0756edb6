"""How a player stands, for the encoding. Odds and incomes are in 216ths."""

from typing import NamedTuple

import numpy as np

from ai.crazy.designs import funds
from ai.crazy.tactics import cards_affordable, cash_value
from engines.bits import size
from engines.compiler import compiled
from engines.crazy.dice import ODDS, ROLLS
from engines.crazy.pieces import (
    CARDS,
    CASTLE,
    HEARTS,
    MARKET,
    MINE,
    QUARRY,
    SAWMILL,
    SUIT,
    VP,
    YIELD,
    amount,
    total,
)
from engines.crazy.record import GOAL, Tabletop, bank_rate, cards_built

POINT = 16  # expected points are in 16ths
_FAR = 30  # turns


class Estate(NamedTuple):
    """What a seat's buildings come to."""

    rate: int
    hearts: int
    castles: int  # VP a turn
    gold: int
    stone: int
    wood: int
    income: int  # VP a turn, once the goods have been to the bank


class Standing(NamedTuple):
    """How a player stands, as far as the seat that is looking can tell."""

    score: int
    after_selling: int
    after_drawing: int
    points: int
    goods: int
    cards: int
    purchases: int
    rate: int
    castles: int
    income: int
    turns_to_goal: int
    turns_to_roll: int
    cash: int  # the VP after selling
    after_both: int  # selling, and then drawing


@compiled
def estate_of(table: Tabletop, seat: int) -> Estate:
    rate, cards, yields = bank_rate(table, seat), cards_built(table, seat), 0
    for building in range(table.built):
        kind = table.building_kind[building]
        if table.owner[building] == seat and kind != MARKET:
            yields += YIELD[kind] * ODDS[table.low[building], table.high[building]] << 16 * kind
    gold, stone = yields >> 16 * MINE & 0xFFFF, yields >> 16 * QUARRY & 0xFFFF
    wood, castles = yields >> 16 * SAWMILL & 0xFFFF, yields >> 16 * CASTLE
    income = castles + (gold + stone + wood) // rate
    return Estate(rate, size(cards & HEARTS), castles, gold, stone, wood, income)


@compiled
def cards_seen(table: Tabletop, seat: int, player: int) -> tuple[int, int]:
    """All the cards that a seat has seen, and those of them in a player's hand."""
    known = held = 0
    for slot in range(CARDS):
        card = (table.seen[slot] >> seat & 1) << (table.face[slot] & 63)
        known, held = known | card, held | card * (table.holder[slot] == player)
    return known, held


@compiled
def _odd_cards(stock: int, hand: int, rate: int) -> int:
    """The cards that the bank would leave, less the resources that it would."""
    purse, odd = funds(stock, hand), 0
    for resource in range(VP):
        left, cards = amount(purse, resource) % rate, size(hand & SUIT[resource])
        odd += min(left, cards) - max(0, left - cards)
    return odd


@compiled
def standing_of(table: Tabletop, player: int, estate: Estate, known: int, held: int) -> Standing:
    stock, cards = table.stock[player], int(np.int64(table.hand_size[player]))
    points, hidden = amount(stock, VP), cards - size(held)
    hidden_hearts = POINT * hidden * size(HEARTS & ~known) // max(1, CARDS - size(known))
    hearts = POINT * (estate.hearts + size(held & HEARTS)) + hidden_hearts
    cash = POINT * cash_value(funds(stock, held), estate.rate)
    cash += (POINT * hidden - hidden_hearts) // estate.rate
    kept = max(0, min(points, total(stock) - cards))
    # After a sale the draw costs a VP for each heart in hand, and for each odd card that is left.
    odd = (estate.rate - 1) * (cards > 3) if hidden else _odd_cards(stock, held, estate.rate)
    sold = cash - hearts + POINT * (estate.hearts - odd)
    return Standing(
        POINT * points + hearts,
        cash + hearts,
        POINT * kept + hearts,
        points,
        total(stock) - points,
        cards,
        cards_affordable(stock),
        estate.rate,
        estate.castles,
        estate.income,
        min(_FAR * POINT, (GOAL * POINT - cash) * ROLLS // (estate.income + 1)),
        (player - table.active) % table.players,
        cash,
        max(POINT * kept, min(cash, sold)) + hearts,
    )
