"""The rules of thumb by which the scripts tell how a player stands."""

from ai.crazy.designs import covers
from engines.bits import size
from engines.compiler import compiled
from engines.crazy.defaults import spare_goods
from engines.crazy.dice import ODDS, ROLLS
from engines.crazy.pieces import CARD_PRICE, CARDS, CASTLE, HEARTS, VP, YIELD, amount
from engines.crazy.record import GOAL, MAX_ROUNDS, Tabletop, bank_rate, cards_built, draw_price

_FURTHEST = 8.0  # turns: the most that a building is counted on, for the game is also a race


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
    turns, racers = min(_FURTHEST, MAX_ROUNDS + 1.0 - table.round_number), 0
    for rival in range(table.players):
        if rival != seat:
            earned, points = income(table, rival), amount(table.stock[rival], VP)
            racers += points == 0
            turns = min(turns, 1 + (GOAL - points) / (earned + 0.01))
    return float(min(turns, (CARDS - table.top) / racers) if racers else turns)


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
