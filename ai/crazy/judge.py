"""The player of the search's simulations: of the sensible moves, it makes the best evaluated."""

import numpy as np

from ai.crazy.features import FEATURES, describe, feature_count
from ai.crazy.outlook import RANKS_BY_ODDS, best_design, covers, funds, odds_of, outlay
from ai.crazy.tactics import cards_affordable, make_room, react, salvage, win_now
from ai.network import NeuralNet, chance
from ai.search import OPTION, Menu, insert
from engines.bits import size
from engines.compiler import compiled, scratch
from engines.crazy.codes import BANK, BUILD, BUY, ROLL, code_of, draw_code, play
from engines.crazy.defaults import can_build, spare_goods
from engines.crazy.pieces import ACES, CARDS, JOKERS, MARKET, VP, amount
from engines.crazy.record import (
    ACTING,
    MAX_ACTIONS,
    TABLETOP,
    Tabletop,
    bank_rate,
    cards_built,
    hand_of,
    score,
)
from engines.record import NOTHING

MOST_OPTIONS = 20
_POOR_ODDS = 40  # rolls in 216
_RANKS_TO_SPARE = RANKS_BY_ODDS[::-1].copy()


@compiled
def evaluate(table: Tabletop, seat: int, network: NeuralNet) -> float:
    """A seat's chance of winning, by what that seat knows."""
    row = scratch(FEATURES, np.float32)
    describe(table, seat, row)
    return chance(network, row[: feature_count(table.players)])


@compiled
def share_of_win(table: Tabletop, seat: int) -> float:
    """In a game that is over."""
    own, winners = score(table, seat), 0
    for player in range(table.players):
        if score(table, player) > own:
            return 0.0
        winners += score(table, player) == own
    return 1 / winners


@compiled
def plain_move(table: Tabletop) -> int:
    """The move, if there is nothing to weigh; else 0."""
    if table.phase != ACTING:
        return react(table)
    if table.actions == MAX_ACTIONS - 1:
        return ROLL
    hand = hand_of(table, table.seat)
    is_free = not table.has_drawn and not table.stock[table.seat]
    free_card = draw_code(table) if is_free and CARDS - table.top > 2 * table.players else 0
    return win_now(table, hand) or salvage(table, hand) or free_card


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
def _list_options(table: Tabletop, menu: Menu, thorough: bool) -> int:
    """Unless thorough, it leaves out the kinds of move that are seldom the best."""
    seat, left = table.seat, CARDS - table.top
    stock, hand, rate = table.stock[seat], hand_of(table, seat), bank_rate(table, seat)
    purse, thorough = funds(stock, hand), thorough or left == 1
    purchases = cards_affordable(purse if table.original else stock)
    count = _add_if(menu, 0, ROLL, not (make_room(table) and cards_built(table, seat)))
    if not table.has_drawn:
        draw = draw_code(table)
        count = _add_if(menu, count, draw, thorough or amount(draw >> 8, VP) < 2)
    count = _add_if(menu, count, code_of(BUY, 1, 0, 0), purchases > 0)
    count = _add_if(menu, count, code_of(BUY, left, 0, 0), purchases >= left > 1)
    for kind in range(MARKET):
        design = best_design(hand, kind, table.tame)
        is_fair = odds_of(design) >= (1 if thorough else _POOR_ODDS)
        count = _add_if(menu, count, design, is_fair and covers(purse, outlay(kind)))
    market = _market(stock, hand)
    count = _add_if(menu, count, market, market != 0 and rate > 1)
    for sold in range(VP):
        if amount(purse, sold) >= rate and (thorough or amount(spare_goods(purse, 1), sold)):
            count = _add_if(menu, count, code_of(BANK, sold, VP, 1), True)
            for bought in range(VP):
                is_short = amount(purse, bought) < 3 or (left <= 2 and not amount(stock, bought))
                evens_out = amount(purse, sold) > rate + 1 or left <= 2
                useful = bought != sold and is_short and evens_out and rate > 1
                count = _add_if(menu, count, code_of(BANK, sold, bought, 1), useful)
    return count


@compiled
def _rank(table: Tabletop, network: NeuralNet, menu: Menu, count: int) -> None:
    trial = scratch(1, TABLETOP)
    for i in range(count):
        code, trial[0] = menu[i].code, table
        play(trial[0], code)
        value = 1.0 if trial[0].awaits == NOTHING else evaluate(trial[0], table.seat, network)
        insert(menu, i, count, code, value)


@compiled
def rate_options(table: Tabletop, network: NeuralNet, menu: Menu) -> int:
    """Write the actions worth a thought, each with the chance that it leaves. The best is first."""
    count = _list_options(table, menu, True)
    _rank(table, network, menu, count)
    return count


@compiled
def best_move(table: Tabletop, network: NeuralNet) -> int:
    code = plain_move(table)
    if code:
        return code
    menu = scratch(MOST_OPTIONS, OPTION)
    count = _list_options(table, menu, False)
    if count > 1:
        _rank(table, network, menu, count)
    return int(menu[0].code)
