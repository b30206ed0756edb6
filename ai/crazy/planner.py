"""The script that plays out the search's simulations: it races first, and builds when that pays.

Its constants are in VP, and were set by playing it against itself and the other scripts.
"""

from ai.crazy.outlook import (
    best_design,
    best_rival_score,
    building_plan,
    covers,
    funds,
    horizon,
    income,
    odds_of,
    yield_of,
)
from ai.crazy.tactics import (
    cash_in,
    cash_value,
    draw_cost,
    forced_move,
    make_room,
    may_draw,
    purchase,
    react,
    save_for_castle,
)
from engines.compiler import compiled
from engines.crazy.codes import BANK, BUILD, DEMOLISH, ROLL, code_of, draw_code
from engines.crazy.dice import ODDS, ROLLS
from engines.crazy.pieces import (
    CARD_PRICE,
    CARDS,
    CASTLE,
    COST,
    GOLD,
    MARKET,
    RANKS,
    STONE,
    SUIT,
    VP,
    WOOD,
    amount,
    lowest,
    total,
)
from engines.crazy.record import ACTING, GOAL, MAX_ACTIONS, Table, bank_rate, hand_of, score

CARD_WORTH = 0.5  # a free card a turn, in a duel
CROWDING = 0.2  # less for each further player
SETTLING_COST = 1.0  # giving up the chance of a better hand
DRAW_WORTH = 1.4  # the most that a draw and a turn's income may come to, with an empty deck
DRAW_WORTH_PER_DECK = 0.8  # more with a full one
DRAW_WORTH_PER_RIVAL_INCOME = 0.3
BUYING_INCOME = 0.3  # from here on, resources are kept for the bank
CASTLE_WORTH = 1.5  # the least yield for which the bank is asked to complete a castle's cost
MARKET_WORTH = 0.3
SAFE_LEAD = 0.5  # over a rival who could take the last card
LAST_CHANCE = 0.5  # turns left, at which spare cards are sold


@compiled
def _goods_buildings(table: Table) -> tuple[int, float]:
    """The cards of the mover's mines, quarries and sawmills, and what they yield a turn."""
    cards, goods = 0, 0.0
    for building in range(table.built):
        kind = table.building_kind[building]
        if table.owner[building] == table.seat and kind < CASTLE:
            cards |= table.made_of[building]
            goods += yield_of(kind, ODDS[table.low[building], table.high[building]], 1)
    return cards, goods


@compiled
def salvage(table: Table, hand: int) -> int:
    """Demolish a building, if selling the cards of all such would reach the goal."""
    stock, cards = table.stock[table.seat], _goods_buildings(table)[0]
    if not cards or table.actions > MAX_ACTIONS // 2:
        return 0
    wins = cash_value(funds(stock, hand | cards), bank_rate(table, table.seat)) >= GOAL
    return code_of(DEMOLISH, lowest(cards), 0, 0) if wins else 0


@compiled
def _market(table: Table, hand: int, turns: float) -> int:
    """A market without jokers, if the better rate makes up for it."""
    fours = hand & hand >> RANKS & hand >> 2 * RANKS & hand >> 3 * RANKS & SUIT[GOLD]
    rate, purse = bank_rate(table, table.seat), funds(table.stock[table.seat], hand)
    outlay = COST[MARKET] + CARD_PRICE  # one card of each suit that does not score
    if not fours or rate == 1 or not covers(purse, outlay):
        return 0
    gain = cash_value(purse - outlay, rate - 1) - cash_value(purse, rate)
    to_come = _goods_buildings(table)[1] * (turns - 1) * (1 / (rate - 1) - 1 / rate)
    rank = lowest(fours) + 1
    return code_of(BUILD, MARKET, rank, rank) if gain + to_come > MARKET_WORTH else 0


@compiled
def _guard(table: Table, hand: int) -> int:
    """Sell just enough that the rival cannot win by taking the last card, and keep the rest."""
    seat = table.seat
    if table.top < CARDS - 1 or table.players > 2:  # in a crowd, the leader is only a guess
        return 0
    purse, rate = funds(table.stock[seat], hand), bank_rate(table, seat)
    behind = best_rival_score(table, True) - score(table, seat)
    if behind + SAFE_LEAD <= 0 or behind > cash_value(purse, rate) - amount(purse, VP):
        return 0
    for resource in (WOOD, STONE, GOLD):  # castles need gold most
        if amount(purse, resource) >= rate:
            return code_of(BANK, resource, VP, 1)
    return 0


@compiled
def _wants_to_draw(table: Table, earned: float) -> bool:
    if not may_draw(table) or amount(table.stock[table.seat], VP) >= 2:
        return False
    rival_income = 0.0
    for rival in range(table.players):
        if rival != table.seat:
            rival_income = max(rival_income, income(table, rival))
    worth = DRAW_WORTH + DRAW_WORTH_PER_DECK * (CARDS - table.top) / CARDS
    return draw_cost(table) + earned < worth + DRAW_WORTH_PER_RIVAL_INCOME * rival_income


@compiled
def _act(table: Table, hand: int) -> int:
    seat, stock, left = table.seat, table.stock[table.seat], CARDS - table.top
    earned, points = income(table, seat), amount(stock, VP)
    draws = _wants_to_draw(table, earned)
    if draws and not total(stock):
        return draw_code(table)
    sale = 0 if draws else _guard(table, hand)
    if sale:
        return sale
    settled = left == 1 or points >= 2 or (may_draw(table) and not draws)
    turns = horizon(table, seat)
    design, profit = building_plan(table, stock, hand, turns)
    racing = (CARD_WORTH - CROWDING * (table.players - 2)) * min(turns, left - 1)
    if design and (settled or profit + earned * turns + points > racing + SETTLING_COST):
        return design
    if earned < BUYING_INCOME and purchase(table, 1):
        return purchase(table, 1)
    if draws:
        return draw_code(table)
    if turns <= LAST_CHANCE:
        return _market(table, hand, turns) or cash_in(funds(stock, hand), bank_rate(table, seat))
    if not settled:
        return make_room(table)
    wants_castle = turns * odds_of(best_design(hand, CASTLE)) / ROLLS > CASTLE_WORTH
    code = _market(table, hand, turns) or (save_for_castle(table, hand) if wants_castle else 0)
    return code or make_room(table)


@compiled
def planner(table: Table) -> int:
    if table.phase != ACTING:
        return react(table)
    hand = hand_of(table, table.seat)
    return forced_move(table, hand) or salvage(table, hand) or _act(table, hand) or ROLL
