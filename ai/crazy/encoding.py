"""What the value network sees of a position: a row of whole numbers, from one seat's own knowledge.

Odds and incomes are in 216ths, and expected points in 16ths.
"""

import math
from typing import NamedTuple

import numpy as np

from ai.crazy.designs import POOR_ODDS, best_design, covers, funds, odds_of, outlay
from ai.crazy.standing import POINT, Estate, Standing, cards_seen, estate_of, standing_of
from ai.crazy.tactics import cash_value
from ai.network import Floats
from engines.bits import size
from engines.compiler import compiled
from engines.crazy.codes import part
from engines.crazy.defaults import cards_for
from engines.crazy.dice import ROLLS
from engines.crazy.pieces import (
    CARDS,
    CASTLE,
    COST,
    GOLD,
    HEARTS,
    JOKERS,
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
from engines.crazy.record import GOAL, MAX_ROUNDS, Tabletop
from engines.record import DEAL, DICE

MOST_INPUTS = 115
_DUEL_INPUTS = 101  # with no second rival
_TRICKLE = 20  # the income that even a player with no building can count on
_FINE_HEARTS = sum(1 << VP * RANKS + rank - 1 for rank in (3, 4, 5, 6, 7))  # the dice favour them


class Designs(NamedTuple):
    """The odds of what a hand could build."""

    castle: int
    second_castle: int
    third_castle: int
    mine: int
    quarry: int
    sawmill: int
    markets: int  # their number


class Earnings(NamedTuple):
    cash: int
    income: int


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
        min(left, 5),
        min(left, 16),
        int(np.int64(table.tame)),
        int(np.int64(table.original)),
    )


@compiled
def _without(hand: int, design: int) -> int:
    return hand & ~cards_for(hand, CASTLE, part(design, 2), part(design, 3)) if design else hand


@compiled
def _designs(hand: int, tame: int) -> Designs:
    castle = best_design(hand, CASTLE, tame)
    rest = _without(hand, castle)
    second = best_design(rest, CASTLE, tame)
    return Designs(
        odds_of(castle),
        odds_of(second),
        odds_of(best_design(_without(rest, second), CASTLE, tame)),
        odds_of(best_design(hand, MINE, tame)),
        odds_of(best_design(hand, QUARRY, tame)),
        odds_of(best_design(hand, SAWMILL, tame)),
        _fours(hand),
    )


@compiled
def _fours(cards: int) -> int:
    return size(cards & cards >> RANKS & cards >> 2 * RANKS & cards >> 3 * RANKS & SUIT[GOLD])


@compiled
def _prospects(hand: int, unseen: int, tame: int) -> tuple[int, ...]:
    """What a hand could build with luck."""
    gold, stone, wood, hearts = hand, hand >> RANKS, hand >> 2 * RANKS, hand >> 3 * RANKS
    threes = (gold & stone & (wood | hearts) | wood & hearts & (gold | stone)) & SUIT[GOLD]
    outs = (JOKERS if hand & _FINE_HEARTS else 0) | (_FINE_HEARTS if hand & JOKERS else 0)
    return (
        odds_of(best_design(hand | JOKERS, CASTLE, tame)),
        odds_of(best_design(hand | unseen & 1 << card_of(VP, 6), CASTLE, tame)),
        size(threes),
        size(hand & JOKERS),
        size(hand & SUIT[VP]),
        size(hand & _FINE_HEARTS),
        size(unseen & JOKERS),
        size(unseen & _FINE_HEARTS),
        size(unseen & SUIT[VP]),
        ROLLS * size(unseen & outs) // max(1, size(unseen)),
        ROLLS * size(unseen & HEARTS) // max(1, size(unseen)),
    )


@compiled
def _settled(own: Standing, purse: int, designs: Designs) -> Earnings:
    """If it now built all that has fair odds and can be paid for."""
    rate, castles, goods = own.rate, own.castles, (own.income - own.castles) * own.rate
    for kind, odds in (
        (CASTLE, designs.castle),
        (CASTLE, designs.second_castle),
        (SAWMILL, designs.sawmill),
        (QUARRY, designs.quarry),
    ):
        if odds >= POOR_ODDS and covers(purse, outlay(kind)):
            purse -= outlay(kind)
            castles += odds * (kind == CASTLE)
            goods += odds * YIELD[kind] * (kind != CASTLE)
    return Earnings(POINT * cash_value(purse, rate), castles + goods // rate)


@compiled
def _race(own: Earnings, rival: Earnings, head_start: float) -> int:
    """By how many standard deviations the first would reach the goal sooner, in 16ths."""
    lead, variance = head_start, 0.25
    for sign, earnings in ((-1, own), (1, rival)):
        slowness = ROLLS / (earnings.income + _TRICKLE)
        turns = max(0, GOAL - earnings.cash / POINT) * slowness
        lead, variance = lead + sign * turns, variance + turns * slowness / 2
    return _within(3 * POINT, int(POINT * lead / math.sqrt(variance)))


@compiled
def _within(bound: int, number: int) -> int:
    return max(-bound, min(bound, number))


@compiled
def _suspicions(table: Tabletop, rival: int, held: int, unseen: int) -> tuple[int, ...]:
    """What a rival may hold. Late in a duel, that is nearly all that has not been seen."""
    share = POINT * (table.hand_size[rival] - size(held)) // max(1, size(unseen))
    stock, possible = table.stock[rival], held | unseen
    sure, maybe = funds(stock, held), funds(0, unseen)
    return (
        share,
        POINT * size(held & JOKERS) + share * size(unseen & JOKERS),
        odds_of(best_design(held, CASTLE, table.tame)),
        odds_of(best_design(held | JOKERS, CASTLE, table.tame)),
        odds_of(best_design(possible, CASTLE, table.tame)),
        odds_of(best_design(possible & ~JOKERS, CASTLE, table.tame)),
        odds_of(best_design(possible, QUARRY, table.tame)),
        odds_of(best_design(possible, SAWMILL, table.tame)),
        _fours(possible) * share * share // POINT,
        POINT * amount(sure, GOLD) + share * amount(maybe, GOLD),
        POINT * amount(sure, STONE) + share * amount(maybe, STONE),
        POINT * amount(sure, WOOD) + share * amount(maybe, WOOD),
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
def _leads(own: Standing, rival: Standing, best_score: int, left: int) -> tuple[int, ...]:
    """Close margins, on which the last card turns."""
    near = 2 * POINT
    ours, theirs = POINT * own.income * left // ROLLS, POINT * rival.income * left // ROLLS
    hearts_to_come = POINT * size(HEARTS) * left // CARDS
    return (
        best_score,
        _within(near, own.score - best_score),
        _within(near, own.after_drawing - best_score),
        _within(near, rival.after_drawing - own.score),
        _within(near, rival.after_selling - own.score),
        _within(4 * near, rival.turns_to_goal - own.turns_to_goal),
        _within(near, own.after_both - best_score),
        _within(near, rival.after_both - own.score),
        _within(near, rival.after_both - own.after_selling),
        _within(near, own.after_both - rival.after_selling),
        _within(3 * near, own.after_both + hearts_to_come - rival.after_selling - theirs),
        _within(3 * near, rival.after_both + hearts_to_come - own.after_selling - ours),
    )


@compiled
def _races(own: Standing, rival: Standing, settled: Earnings) -> tuple[int, ...]:
    ours, theirs = Earnings(own.cash, own.income), Earnings(rival.cash, rival.income)
    head_start = 0.5 if own.turns_to_roll < rival.turns_to_roll else -0.5
    return (
        settled.cash,
        settled.income,
        _race(ours, theirs, head_start),
        _race(settled, theirs, head_start),
    )


@compiled
def _threat(rival: Standing) -> int:
    return rival.after_selling + 6 * POINT * rival.income // ROLLS


@compiled
def _write(row: Floats, first: int, numbers: tuple[int, ...]) -> int:
    for i in range(len(numbers)):
        row[np.uint64(first + i)] = np.float32(numbers[i])
    return first + len(numbers)


@compiled
def inputs_for(players: int) -> int:
    return _DUEL_INPUTS if players == 2 else MOST_INPUTS


@compiled
def encode(table: Tabletop, seat: int, row: Floats) -> None:
    """Of the rivals, the two that are doing best are described."""
    known, hand = cards_seen(table, seat, seat)
    unseen, stock = ~known & (1 << CARDS) - 1, table.stock[seat]
    estate, designs = estate_of(table, seat), _designs(hand, table.tame)
    own = standing_of(table, seat, estate, known, hand)
    first = second = Standing(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
    best_score = chief = chiefs_cards = 0
    for step in range(1, table.players):
        player = (seat + step) % table.players
        held = cards_seen(table, seat, player)[1]
        rival = standing_of(table, player, estate_of(table, player), known, held)
        best_score = max(best_score, rival.score)
        if _threat(rival) >= _threat(first):
            first, second, chief, chiefs_cards = rival, first, player, held
        elif _threat(rival) >= _threat(second):
            second = rival
    place = _write(row, 0, _course(table, seat))
    place = _write(row, place, designs)
    place = _write(row, place, _prospects(hand, unseen, table.tame))
    place = _write(row, place, _means(stock, hand, estate))
    place = _write(row, place, _leads(own, first, best_score, CARDS - table.top))
    place = _write(row, place, _races(own, first, _settled(own, funds(stock, hand), designs)))
    place = _write(row, place, _suspicions(table, chief, chiefs_cards, unseen))
    place = _write(row, _write(row, place, own), first)
    if table.players > 2:
        place = _write(row, place, second)
    assert place == inputs_for(table.players)
