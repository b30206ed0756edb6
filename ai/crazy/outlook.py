"""How a player stands and what their cards could become, in VP. Only their own knowledge counts."""

import numpy as np

from engines.bits import size
from engines.compiler import compiled
from engines.crazy.codes import BUILD, code_of, part
from engines.crazy.defaults import cards_for, spare_goods
from engines.crazy.dice import MATE, ODDS, ROLLS
from engines.crazy.pieces import (
    CARD_PRICE,
    CARDS,
    CASTLE,
    COST,
    HEARTS,
    JOKERS,
    MARKET,
    RANKS,
    SUIT,
    VP,
    YIELD,
    amount,
    goods_of,
    total,
)
from engines.crazy.record import GOAL, MAX_ROUNDS, Tabletop, bank_rate, cards_built, draw_price

FORESIGHT = 8.0  # turns: the most that a building is counted on, for the game is also a race
COST_WORTH = 0.17  # of a resource or a card that goes into a building

_PAIRS = [(low, high) for high in range(1, RANKS + 1) for low in range(1, high)]


def _best_pairs() -> np.ndarray[tuple[int], np.dtype[np.uint8]]:
    """For each set of ranks, its pair with the best odds, as low + 16 × high."""
    sets, best = np.arange(1 << RANKS), np.zeros(1 << RANKS, np.uint8)
    for low, high in sorted(_PAIRS, key=lambda pair: ODDS[pair]):
        best[sets >> low - 1 & sets >> high - 1 & 1 == 1] = low + 16 * high
    return best


_BEST_PAIR = _best_pairs()
# By whether jokers are tame: the ranks, by their odds beside a joker.
_BESIDE_A_JOKER = np.argsort(-ODDS[range(1, RANKS + 1), MATE[:, 1:]], kind="stable") + 1
RANKS_BY_ODDS = _BESIDE_A_JOKER[0]


@compiled
def yield_of(kind: int, odds: int, rate: int) -> float:
    return float(odds * YIELD[kind] * (1.0 if kind == CASTLE else 1 / rate) / ROLLS)


@compiled
def income(table: Tabletop, seat: int) -> float:
    """VP a turn, once the other resources have been to the bank."""
    rate, earned = bank_rate(table, seat), 0.0
    for building in range(table.built):
        if table.owner[building] == seat:
            odds = ODDS[table.low[building], table.high[building]]
            earned += yield_of(table.building_kind[building], odds, rate)
    return earned


@compiled
def horizon(table: Tabletop, seat: int) -> float:
    """The turns that a seat has left if it takes no more cards."""
    turns, racers = min(FORESIGHT, MAX_ROUNDS + 1.0 - table.round_number), 0
    for rival in range(table.players):
        if rival != seat:
            earned, points = income(table, rival), amount(table.stock[rival], VP)
            racers += points == 0
            turns = min(turns, 1 + (GOAL - points) / (earned + 0.01))
    return float(min(turns, (CARDS - table.top) / racers) if racers else turns)


@compiled
def funds(stock: int, hand: int) -> int:
    """The goods that could be paid, with every card that does not score as a substitute."""
    for resource in range(VP):
        stock += goods_of(resource, size(hand & SUIT[resource]))
    return stock


@compiled
def covers(goods: int, cost: int) -> bool:
    """No byte borrows from its top bit when the cost is taken away."""
    return (goods | 0x80808080) - cost & 0x80808080 == 0x80808080


@compiled
def best_design(hand: int, kind: int, tame: int) -> int:
    """The code that builds this kind at the best odds, or 0. Jokers are kept for castles."""
    ranks = hand >> RANKS * kind & (1 << RANKS) - 1
    if kind == CASTLE and hand & JOKERS:
        for place in range(RANKS):
            rank = _BESIDE_A_JOKER[tame, place]
            if ranks >> rank - 1 & 1:
                mate = MATE[tame, rank]
                return code_of(BUILD, kind, min(rank, mate), max(rank, mate))
    pair = _BEST_PAIR[ranks]
    return code_of(BUILD, kind, pair & 15, pair >> 4) if pair else 0


@compiled
def odds_of(design: int) -> int:
    return int(ODDS[part(design, 2), part(design, 3)])


@compiled
def outlay(kind: int) -> int:
    """What a building takes out of `funds`: its cost, and its own cards unless they are hearts."""
    return int(COST[kind] + (0 if kind == CASTLE else goods_of(kind, 2)))


@compiled
def building_plan(table: Tabletop, stock: int, hand: int, turns: float) -> tuple[int, float]:
    """Build on paper all that pays within so many turns: the first code, or 0, and the profit."""
    first, profit, purse = 0, 0.0, funds(stock, hand)
    rate = bank_rate(table, table.seat)
    while True:
        choice, best, price = 0, 0.0, 0
        for kind in range(MARKET):
            cost = outlay(kind)
            if covers(purse, cost):
                design = best_design(hand, kind, table.tame)
                gain = turns * yield_of(kind, odds_of(design), rate)
                gain -= COST_WORTH * total(cost)
                if gain > best:
                    choice, best, price = design, gain, cost
        if not choice:
            return first, profit
        first, profit, purse = first or choice, profit + best, purse - price
        hand &= ~cards_for(hand, part(choice, 1), part(choice, 2), part(choice, 3))


@compiled
def best_rival_score(table: Tabletop, after_drawing: bool) -> float:
    """The most that another player can be expected to score, from what the mover has seen."""
    seat, known = table.seat, 0
    for slot in range(table.top):
        if table.seen[slot] >> seat & 1:
            known |= 1 << table.face[slot]
    chance = size(HEARTS & ~known) / max(1, CARDS - size(known))
    best = 0.0
    for rival in range(table.players):
        if rival == seat:
            continue
        points = float(amount(table.stock[rival], VP) + size(cards_built(table, rival) & HEARTS))
        if after_drawing and not covers(table.stock[rival], CARD_PRICE):
            points -= amount(spare_goods(table.stock[rival], draw_price(table, rival)), VP)
        for slot in range(table.top):
            if table.holder[slot] == rival:
                points += HEARTS >> table.face[slot] & 1 if table.seen[slot] >> seat & 1 else chance
        best = max(best, points)
    return best
