"""What the evaluation sees of a position: a row of whole numbers, from one seat's own knowledge.

Odds and incomes are in 216ths, and expected points in 16ths.
"""

from typing import NamedTuple

import numpy as np

from ai.crazy.outlook import best_design, funds, odds_of
from ai.crazy.tactics import cards_affordable, cash_value
from ai.network import Floats
from engines.bits import size
from engines.compiler import compiled
from engines.crazy.codes import part
from engines.crazy.defaults import cards_for
from engines.crazy.dice import ODDS, ROLLS
from engines.crazy.pieces import (
    CARDS,
    CASTLE,
    COST,
    GOLD,
    HEARTS,
    JOKERS,
    MARKET,
    MINE,
    QUARRY,
    RANKS,
    SAWMILL,
    STONE,
    SUIT,
    VP,
    WOOD,
    YIELD,
    amount,
    card_of,
    lacking,
    total,
)
from engines.crazy.record import GOAL, MAX_ROUNDS, Tabletop, bank_rate, cards_built
from engines.record import DEAL, DICE

FEATURES = 81
_DUEL_FEATURES = 69  # with no second rival
_POINT = 16
_FAR = 30  # turns
_FINE_HEARTS = sum(1 << VP * RANKS + rank - 1 for rank in (3, 4, 5, 6, 7))  # the dice favour them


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
    turns_to_wait: int


@compiled
def _estate(table: Tabletop, seat: int) -> Estate:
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
def _seen(table: Tabletop, seat: int, player: int) -> tuple[int, int]:
    """All the cards that a seat has seen, and those of them in a player's hand."""
    known = held = 0
    for slot in range(CARDS):
        card = (table.seen[slot] >> seat & 1) << (table.face[slot] & 63)
        known, held = known | card, held | card * (table.holder[slot] == player)
    return known, held


@compiled
def _standing(table: Tabletop, player: int, estate: Estate, known: int, held: int) -> Standing:
    stock, cards = table.stock[player], int(np.int64(table.hand_size[player]))
    points, hidden = amount(stock, VP), cards - size(held)
    hidden_hearts = _POINT * hidden * size(HEARTS & ~known) // max(1, CARDS - size(known))
    hearts = _POINT * (estate.hearts + size(held & HEARTS)) + hidden_hearts
    cash = _POINT * cash_value(funds(stock, held), estate.rate)
    cash += (_POINT * hidden - hidden_hearts) // estate.rate
    kept = max(0, min(points, total(stock) - cards))
    return Standing(
        _POINT * points + hearts,
        cash + hearts,
        _POINT * kept + hearts,
        points,
        total(stock) - points,
        cards,
        cards_affordable(stock),
        estate.rate,
        estate.castles,
        estate.income,
        min(_FAR * _POINT, (GOAL * _POINT - cash) * ROLLS // (estate.income + 1)),
        (player - table.active) % table.players,
    )


@compiled
def _course(table: Tabletop, seat: int) -> tuple[int, ...]:
    """The deck, the clock, and how far the turn has come."""
    left, rolling = CARDS - table.top, table.awaits == DICE
    may_draw = not (table.has_drawn or rolling)
    next_to_draw = table.active + (not may_draw)
    return (
        int(table.players == 2),
        int(table.players == 4),
        left,
        min(left, 8),
        min(left, 3),
        min(left, 2),
        min(left, 1),
        int(left > 0 and (next_to_draw + left - 1 - seat) % table.players == 0),
        min(MAX_ROUNDS - table.round_number, 10),
        int(seat == table.active and not rolling),
        int(seat == table.active and may_draw),
        table.asked * (table.awaits == DEAL),
    )


@compiled
def _without(hand: int, design: int) -> int:
    return hand & ~cards_for(hand, CASTLE, part(design, 2), part(design, 3)) if design else hand


@compiled
def _prospects(hand: int, unseen: int, tame: int) -> tuple[int, ...]:
    """What a hand could build, now or with luck."""
    castle = best_design(hand, CASTLE, tame)
    rest = _without(hand, castle)
    second = best_design(rest, CASTLE, tame)
    gold, stone, wood, hearts = hand, hand >> RANKS, hand >> 2 * RANKS, hand >> 3 * RANKS
    threes = (gold & stone & (wood | hearts) | wood & hearts & (gold | stone)) & SUIT[GOLD]
    return (
        odds_of(castle),
        odds_of(second),
        odds_of(best_design(_without(rest, second), CASTLE, tame)),
        odds_of(best_design(hand | JOKERS, CASTLE, tame)),
        odds_of(best_design(hand | unseen & 1 << card_of(VP, 6), CASTLE, tame)),
        odds_of(best_design(hand, MINE, tame)),
        odds_of(best_design(hand, QUARRY, tame)),
        odds_of(best_design(hand, SAWMILL, tame)),
        size(gold & stone & wood & hearts & SUIT[GOLD]),
        size(threes),
        size(hand & JOKERS),
        size(hand & SUIT[VP]),
        size(hand & _FINE_HEARTS),
        size(unseen & JOKERS),
        size(unseen & _FINE_HEARTS),
        size(unseen & SUIT[VP]),
    )


@compiled
def _means(stock: int, hand: int, estate: Estate) -> tuple[int, ...]:
    purse = funds(stock, hand)
    return (
        amount(stock, GOLD),
        amount(stock, STONE),
        amount(purse, GOLD),
        amount(purse, STONE),
        amount(purse, WOOD),
        total(lacking(purse, COST[CASTLE])),
        total(lacking(purse, 2 * COST[CASTLE])),
        estate.gold,
        estate.stone,
        estate.wood,
        estate.hearts,
    )


@compiled
def _leads(own: Standing, rival: Standing, best_score: int) -> tuple[int, ...]:
    """Close margins, on which the last card turns."""
    near = 2 * _POINT
    return (
        best_score,
        max(-near, min(near, own.score - best_score)),
        max(-near, min(near, own.after_drawing - best_score)),
        max(-near, min(near, rival.after_drawing - own.score)),
        max(-near, min(near, rival.after_selling - own.score)),
        max(-4 * near, min(4 * near, rival.turns_to_goal - own.turns_to_goal)),
    )


@compiled
def _threat(rival: Standing) -> int:
    return rival.after_selling + 6 * _POINT * rival.income // ROLLS


@compiled
def _write(row: Floats, first: int, numbers: tuple[int, ...]) -> int:
    for i in range(len(numbers)):
        row[np.uint64(first + i)] = np.float32(numbers[i])
    return first + len(numbers)


@compiled
def feature_count(players: int) -> int:
    return _DUEL_FEATURES if players == 2 else FEATURES


@compiled
def describe(table: Tabletop, seat: int, row: Floats) -> None:
    """Of the rivals, the two that are doing best are described."""
    known, hand = _seen(table, seat, seat)
    estate = _estate(table, seat)
    own = _standing(table, seat, estate, known, hand)
    first = second = Standing(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
    best_score = 0
    for step in range(1, table.players):
        player = (seat + step) % table.players
        held = _seen(table, seat, player)[1]
        rival = _standing(table, player, _estate(table, player), known, held)
        best_score = max(best_score, rival.score)
        if _threat(rival) >= _threat(first):
            first, second = rival, first
        elif _threat(rival) >= _threat(second):
            second = rival
    place = _write(row, 0, _course(table, seat))
    place = _write(row, place, _prospects(hand, ~known, table.tame))
    place = _write(row, place, _means(table.stock[seat], hand, estate))
    place = _write(row, place, _leads(own, first, best_score))
    place = _write(row, _write(row, place, own), first)
    if table.players > 2:
        place = _write(row, place, second)
    assert place == feature_count(table.players)
