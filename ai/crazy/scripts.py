"""The two simple plans that the search is measured against."""

from ai.crazy.designs import best_design, covers, funds, odds_of, outlay
from ai.crazy.estimates import horizon, income
from ai.crazy.tactics import (
    cash_in,
    draw_cost,
    forced_move,
    make_room,
    may_draw,
    purchase,
    react,
    save_for_castle,
)
from engines.compiler import compiled
from engines.crazy.codes import ROLL, draw_code
from engines.crazy.dice import ROLLS
from engines.crazy.pieces import CARDS, CASTLE, MINE, QUARRY, SAWMILL, VP, amount
from engines.crazy.record import ACTING, MAX_ROUNDS, Tabletop, bank_rate, hand_of
from engines.rng import Rng

# The builder's settings: the best that were found by trying each higher and lower.
FIRST_CASTLE_ODDS = 0.6
LATER_CASTLE_ODDS = 0.25
OTHER_ODDS = 0.12
TURNS_TO_PAY = 4.0
DRAW_LIMIT = 1.75  # the draw's price and a turn's income together, in VP
BUYING_LIMIT = 0.9  # VP a turn
SELLING_TURNS = 1.0

FIRST_TAME_ODDS = 0.35  # with tame jokers no castle does better than 0.46


@compiled
def racer(table: Tabletop, rng: Rng) -> int:
    """Buy and draw every card, never build, and sell the spare ones as the deck runs out."""
    if table.phase != ACTING:
        return react(table)
    stock, hand = table.stock[table.seat], hand_of(table, table.seat)
    code = forced_move(table, hand) or purchase(table, CARDS)
    if code:
        return code
    if may_draw(table) and amount(stock, VP) < 2:
        return draw_code(table)
    if CARDS - table.top < table.players or table.round_number == MAX_ROUNDS:
        return cash_in(funds(stock, hand), bank_rate(table, table.seat)) or ROLL
    return ROLL


@compiled
def _build_on_odds(table: Tabletop, hand: int) -> int:
    """Only the best castle is worth giving up the draw for. After that, fair odds will do."""
    purse = funds(table.stock[table.seat], hand)
    settled = income(table, table.seat) > 0 or table.top == CARDS - 1
    castle = best_design(hand, CASTLE, table.tame)
    first_odds = FIRST_TAME_ODDS if table.tame else FIRST_CASTLE_ODDS
    if odds_of(castle) >= ROLLS * (LATER_CASTLE_ODDS if settled else first_odds):
        code = castle if covers(purse, outlay(CASTLE)) else save_for_castle(table, hand)
        if code:
            return code
    for kind in (SAWMILL, QUARRY, MINE):
        design = best_design(hand, kind, table.tame)
        if settled and odds_of(design) >= ROLLS * OTHER_ODDS and covers(purse, outlay(kind)):
            return design
    return 0


@compiled
def builder(table: Tabletop, rng: Rng) -> int:
    """Build on the best odds, and take cards until there is an income."""
    if table.phase != ACTING:
        return react(table)
    seat, hand = table.seat, hand_of(table, table.seat)
    earned, turns = income(table, seat), horizon(table, seat)
    code = forced_move(table, hand) or (_build_on_odds(table, hand) if turns > TURNS_TO_PAY else 0)
    if code:
        return code
    if earned < BUYING_LIMIT and purchase(table, 1):
        return purchase(table, 1)
    if may_draw(table) and draw_cost(table) + earned < DRAW_LIMIT:
        return draw_code(table)
    if turns <= SELLING_TURNS:
        return cash_in(funds(table.stock[seat], hand), bank_rate(table, seat)) or ROLL
    return make_room(table) or ROLL
