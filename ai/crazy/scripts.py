"""Three ways to play without a search. The planner also plays out the search's simulations."""

from ai.crazy.outlook import (
    SETTLED_INCOME,
    best_design,
    building_plan,
    covers,
    funds,
    horizon,
    income,
    odds_of,
    outlay,
)
from ai.crazy.tactics import cards_affordable, cash_in, close_the_game, react, win_now
from engines.compiler import compiled
from engines.crazy.codes import BANK, BUY, ROLL, code_of, draw_code
from engines.crazy.dice import ROLLS
from engines.crazy.pieces import CARDS, CASTLE, COST, MINE, QUARRY, SAWMILL, VP, amount, total
from engines.crazy.record import ACTING, LIMIT, MAX_ACTIONS, MAX_ROUNDS, Table, bank_rate, hand_of
from engines.dealer import Rng

CARD_WORTH = 0.5  # what a free card a turn is worth, against an income
DRAW_WORTH = 1.7  # the most VP worth paying for a draw
LOST_INCOME = 1.0  # turns of income that a draw is taken to cost
BUY_UNDER = 0.3  # the income up to which resources go on cards
CLOSING = 1.0  # turns left, at which cards are cashed in
FAIR_ODDS = 0.15  # the least that a castle is worth trading for
BUILDER_CASTLE = 0.6  # the least odds on which the builder builds a castle
BUILDER_OTHER = 0.12
BUILDER_PRICE = 1.75
BUILDER_BUY = 0.9
RACER_CASH = 1.0
BUILDER_SECOND = 0.25
BUILDER_TURNS = 8.0


@compiled
def _forced(table: Table, hand: int) -> int:
    if table.actions == MAX_ACTIONS - 1:
        return ROLL
    return win_now(table, hand) or close_the_game(table, hand)


@compiled
def draw_cost(table: Table) -> float:
    """What the draw would take, in VP."""
    payment = draw_code(table) >> 8
    return amount(payment, VP) + (total(payment) - amount(payment, VP)) / 4


@compiled
def _may_draw(table: Table) -> bool:
    """The last card is left to `close_the_game`."""
    return not table.has_drawn and table.top < CARDS - 1


@compiled
def purchase(table: Table, most: int) -> int:
    count = min(most, cards_affordable(table.stock[table.seat]), CARDS - 1 - table.top)
    return code_of(BUY, count, 0, 0) if count else 0


@compiled
def save_for_castle(table: Table, hand: int) -> int:
    """A bank trade of what a castle does not need, if such trades would pay for one."""
    purse, rate = funds(table.stock[table.seat], hand), bank_rate(table, table.seat)
    sold, bought, balance = 0, 0, 0
    for resource in range(VP):
        spare = amount(purse, resource) - amount(COST[CASTLE], resource)
        balance += spare if spare < 0 else spare // rate
        if spare < 0:
            bought = resource + 1
        elif spare >= rate:
            sold = resource
    return code_of(BANK, sold, bought - 1, 1) if bought and balance >= 0 else 0


@compiled
def _make_room(table: Table) -> int:
    """Bank what the next roll could push over the limit."""
    stock = table.stock[table.seat]
    return cash_in(stock, bank_rate(table, table.seat)) if total(stock) > LIMIT - 4 else 0


@compiled
def racer(table: Table, rng: Rng) -> int:
    """Buy and draw every card, never build, and turn the hand into VP as the deck runs out."""
    stock = table.stock[table.seat]
    ending = CARDS - table.top < table.players + RACER_CASH - 1 or table.round_number == MAX_ROUNDS
    if table.phase != ACTING:
        return react(table, ending)
    hand = hand_of(table, table.seat)
    code = _forced(table, hand) or purchase(table, CARDS)
    if code:
        return code
    if _may_draw(table) and amount(stock, VP) < 2:
        return draw_code(table)
    return (cash_in(funds(stock, hand), bank_rate(table, table.seat)) if ending else 0) or ROLL


@compiled
def _build_on_odds(table: Table, hand: int) -> int:
    """Only the best castle is worth giving up the draw for. After that, fair odds will do."""
    purse = funds(table.stock[table.seat], hand)
    committed = income(table, table.seat) > 0 or table.top == CARDS - 1
    for kind in (CASTLE, SAWMILL, QUARRY, MINE):
        design = best_design(hand, kind)
        least = (
            BUILDER_CASTLE if not committed else BUILDER_SECOND if kind == CASTLE else BUILDER_OTHER
        )
        if odds_of(design) >= ROLLS * least and (committed or kind == CASTLE):
            if covers(purse, outlay(kind)):
                return design
            if kind == CASTLE and save_for_castle(table, hand):
                return save_for_castle(table, hand)
    return 0


@compiled
def builder(table: Table, rng: Rng) -> int:
    """Build whatever has good odds, castles first, and look for cards until there is an income."""
    if table.phase != ACTING:
        return react(table, True)
    seat, hand = table.seat, hand_of(table, table.seat)
    stock, turns = table.stock[seat], horizon(table, seat)
    code = _forced(table, hand) or (_build_on_odds(table, hand) if turns > BUILDER_TURNS else 0)
    if code:
        return code
    if income(table, seat) < BUILDER_BUY and purchase(table, 1):
        return purchase(table, 1)
    if _may_draw(table) and draw_cost(table) + income(table, seat) < BUILDER_PRICE:
        return draw_code(table)
    if turns <= CLOSING:
        return cash_in(funds(stock, hand), bank_rate(table, seat)) or ROLL
    return _make_room(table) or ROLL


@compiled
def planner(table: Table) -> int:
    """Race until the hand holds buildings that beat a free card a turn; then build them."""
    seat = table.seat
    if table.phase != ACTING:
        return react(table, income(table, seat) >= SETTLED_INCOME or horizon(table, seat) <= 2)
    hand, stock = hand_of(table, seat), table.stock[seat]
    code = _forced(table, hand)
    if code:
        return code
    earned, turns = income(table, seat), horizon(table, seat)
    draws = _may_draw(table) and draw_cost(table) + LOST_INCOME * earned < DRAW_WORTH
    if draws and not total(stock):
        return draw_code(table)
    design, profit = building_plan(table, stock, hand, turns)
    forgone = CARD_WORTH * min(turns, CARDS - 1 - table.top) - earned * turns - amount(stock, VP)
    if design and profit > forgone:
        return design
    if earned < BUY_UNDER and purchase(table, 1):
        return purchase(table, 1)
    if draws:
        return draw_code(table)
    if turns <= CLOSING:
        return cash_in(funds(stock, hand), bank_rate(table, seat)) or ROLL
    if forgone < 0 and odds_of(best_design(hand, CASTLE)) * turns > FAIR_ODDS * 2160:
        return save_for_castle(table, hand) or _make_room(table) or ROLL
    return _make_room(table) or ROLL
