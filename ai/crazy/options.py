"""The actions that are worth a thought. None undoes another, unless that wins at once."""

from ai.crazy.designs import POOR_ODDS, RANKS_BY_ODDS, best_design, covers, funds, odds_of, outlay
from ai.crazy.tactics import cards_affordable, make_room, react, salvage, win_now
from ai.search import Menu
from engines.bits import size
from engines.compiler import compiled
from engines.crazy.codes import BANK, BUILD, BUY, ROLL, code_of, draw_code, part
from engines.crazy.defaults import can_build, spare_goods
from engines.crazy.pieces import (
    ACES,
    CARDS,
    CASTLE,
    JOKERS,
    MARKET,
    VP,
    YIELD,
    amount,
    card_of,
    lacking,
    total,
)
from engines.crazy.record import ACTING, MAX_ACTIONS, Tabletop, bank_rate, cards_built, hand_of

MOST_OPTIONS = 24
_LAST_CARDS = 4
_RANKS_TO_SPARE = RANKS_BY_ODDS[::-1].copy()


@compiled
def plain_move(table: Tabletop) -> int:
    """The move, if there is nothing to weigh; else 0."""
    if table.phase != ACTING:
        return react(table)
    if table.actions == MAX_ACTIONS - 1:
        return ROLL
    hand = hand_of(table, table.seat)
    return win_now(table, hand) or salvage(table, hand)


@compiled
def free_card(table: Tabletop) -> int:
    """The draw, if it costs nothing and the deck is far from its end; else 0."""
    is_free = not table.has_drawn and not table.stock[table.seat]
    return draw_code(table) if is_free and CARDS - table.top > 2 * table.players else 0


@compiled
def _add_if(menu: Menu, count: int, code: int, possible: bool) -> int:
    menu[count].code = code
    return count + possible


@compiled
def _market(stock: int, hand: int) -> int:
    """The market that takes the fewest jokers, and then the least useful cards; or 0."""
    for needed in range(4, 2 if hand & JOKERS else 3, -1):
        for rank in _RANKS_TO_SPARE:
            if size(hand & ACES << rank - 1) == needed:
                can = can_build(stock, hand, MARKET, rank, rank)
                return code_of(BUILD, MARKET, rank, rank) if can else 0
    return 0


@compiled
def _add_other_castles(table: Tabletop, hand: int, menu: Menu, count: int) -> int:
    """Those that keep one card of the best for a later castle."""
    best = best_design(hand, CASTLE, table.tame)
    for place in range(2, 2 if hand & JOKERS or not best else 4):
        other = best_design(hand ^ 1 << card_of(VP, part(best, place)), CASTLE, table.tame)
        count = _add_if(menu, count, other, odds_of(other) >= POOR_ODDS)
    return count


@compiled
def _add_buildings(table: Tabletop, hand: int, menu: Menu, count: int, thorough: bool) -> int:
    """Unless thorough, there is only the best of a mine, a quarry and a sawmill."""
    stock = table.stock[table.seat]
    purse, choice, most = funds(stock, hand), 0, 0
    for kind in range(MARKET):
        design = best_design(hand, kind, table.tame)
        if odds_of(design) >= (1 if thorough else POOR_ODDS) and covers(purse, outlay(kind)):
            if thorough or kind == CASTLE:
                count = _add_if(menu, count, design, True)
            elif odds_of(design) * YIELD[kind] > most:
                choice, most = design, odds_of(design) * YIELD[kind]
    count = _add_if(menu, count, choice, choice != 0)
    if thorough and covers(purse, outlay(CASTLE)):
        count = _add_other_castles(table, hand, menu, count)
    market = _market(stock, hand)
    return _add_if(menu, count, market, market != 0 and bank_rate(table, table.seat) > 1)


@compiled
def _shortfall(table: Tabletop, hand: int, purse: int, thorough: bool) -> int:
    """What is lacking for the buildings with fair odds that are nearly paid for."""
    goods = 0
    for kind in range(0 if thorough else CASTLE, MARKET):
        short = lacking(purse, outlay(kind))
        if 0 < total(short) <= 2 and odds_of(best_design(hand, kind, table.tame)) >= POOR_ODDS:
            goods += short
    return goods


@compiled
def _add_sales(table: Tabletop, hand: int, menu: Menu, count: int, thorough: bool) -> int:
    """For VP, for what a building lacks, or for what the last cards cost."""
    stock, rate, left = table.stock[table.seat], bank_rate(table, table.seat), CARDS - table.top
    purse = funds(stock, hand)
    # VP can be plundered and drawn away, so they are best bought late.
    is_due = left <= (2 if thorough else 1) * _LAST_CARDS or make_room(table) != 0
    short = _shortfall(table, hand, purse, thorough)
    for sold in range(VP):
        if amount(purse, sold) >= rate and (thorough or amount(spare_goods(purse, 1), sold)):
            count = _add_if(menu, count, code_of(BANK, sold, VP, 1), is_due)
            is_spare = amount(purse, sold) > rate + 1
            may_buy = left <= 2 and not 0 < amount(stock, sold) <= rate
            for bought in range(VP):
                to_build = is_spare and amount(short, bought) > 0
                to_buy = may_buy and not amount(stock, bought)
                useful = bought != sold and rate > 1 and (to_build or to_buy)
                count = _add_if(menu, count, code_of(BANK, sold, bought, 1), useful)
    return count


@compiled
def list_options(table: Tabletop, menu: Menu, thorough: bool) -> int:
    """Unless thorough, it leaves out the kinds of move that are seldom the best."""
    seat, left = table.seat, CARDS - table.top
    stock, hand, thorough = table.stock[seat], hand_of(table, seat), thorough or left == 1
    purchases = cards_affordable(funds(stock, hand) if table.original else stock)
    count = _add_if(menu, 0, ROLL, not (make_room(table) and cards_built(table, seat)))
    if not table.has_drawn:
        draw = draw_code(table)
        count = _add_if(menu, count, draw, thorough or amount(draw >> 8, VP) < 2)
    count = _add_if(menu, count, code_of(BUY, 1, 0, 0), purchases > 0)
    count = _add_if(menu, count, code_of(BUY, left, 0, 0), purchases >= left > 1)
    count = _add_buildings(table, hand, menu, count, thorough)
    return _add_sales(table, hand, menu, count, thorough)
