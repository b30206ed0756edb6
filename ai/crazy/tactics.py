"""Moves that suit any plan: winning, closing the game, events and plunder. 0 means no move."""

from ai.crazy.outlook import best_rival_score, funds, yield_of
from engines.compiler import compiled
from engines.crazy import codes
from engines.crazy.codes import code_of, discard_code, draw_code
from engines.crazy.defaults import richest_rival
from engines.crazy.dice import ODDS
from engines.crazy.flow import exposure
from engines.crazy.pieces import (
    CARD_PRICE,
    CARDS,
    GOLD,
    HEARTS,
    JOKERS,
    MARKET,
    STONE,
    VP,
    WOOD,
    amount,
    lowest,
    size,
    total,
)
from engines.crazy.record import (
    ALCHEMY,
    ANSWERING,
    BRIBERY,
    DISCARDING,
    GOAL,
    INSPECTOR,
    PLUNDERING,
    REROLLING,
    Table,
    bank_rate,
    cards_built,
    hand_of,
)

NERVE = 1.2  # the lead that is needed to take the last card


@compiled
def cards_affordable(stock: int) -> int:
    return min(amount(stock, GOLD), amount(stock, STONE), amount(stock, WOOD))


@compiled
def cash_value(goods: int, rate: int) -> int:
    """The VP that these goods come to at the bank."""
    points = amount(goods, VP)
    for resource in range(VP):
        points += amount(goods, resource) // rate
    return points


@compiled
def cash_in(goods: int, rate: int) -> int:
    """The next trade on the way to turning these goods into VP."""
    for resource in range(VP):
        if amount(goods, resource) >= rate:
            return code_of(codes.BANK, resource, VP, min(GOAL, amount(goods, resource) // rate))
    return 0


@compiled
def win_now(table: Table, hand: int) -> int:
    purse = funds(table.stock[table.seat], hand)
    if total(purse) + size(hand & JOKERS) < GOAL:
        return 0
    rate = bank_rate(table, table.seat)
    missing = GOAL - cash_value(purse, rate)
    if missing <= 0:
        return cash_in(purse, rate)
    for resource in range(VP):
        if missing == 1 and amount(purse, resource) % rate + size(hand & JOKERS) >= rate:
            return cash_in(purse, rate) or code_of(codes.BANK, resource, VP, 1)
    return 0


@compiled
def close_the_game(table: Table, hand: int) -> int:
    """The next step in taking the last cards, if that should win."""
    seat, left, stock = table.seat, CARDS - table.top, table.stock[table.seat]
    can_buy = cards_affordable(stock) >= left
    if not can_buy and (left > 1 or table.has_drawn):
        return 0
    rate = bank_rate(table, seat)
    hearts = size((hand | cards_built(table, seat)) & HEARTS)
    needed = best_rival_score(table, seat) + NERVE - hearts - 0.28 * left
    if can_buy:
        rest = stock - left * CARD_PRICE
        if cash_value(funds(rest, hand), rate) < needed:
            return 0
        # Cards stand in only once the stock is gone, so what is still to be paid rules them out.
        if cash_value(rest, rate) >= needed:
            return cash_in(rest, rate) or code_of(codes.BUY, left, 0, 0)
    if left > 1 or table.has_drawn:
        return 0
    # A draw takes a resource for each card in hand, so cashing in first saves only the rest.
    purse = funds(stock, hand)
    sold = cash_value(purse, rate) - amount(stock, VP)
    kept = amount(stock, VP) - amount(draw_code(table) >> 8, VP)
    kept_after_selling = amount(stock, VP) + sold - size(hand & HEARTS)
    kept_after_selling -= total(purse) - amount(stock, VP) - sold * rate
    if max(kept, kept_after_selling) < needed:
        return 0
    return cash_in(purse, rate) if sold and kept_after_selling > kept else draw_code(table)


@compiled
def _inspect(table: Table) -> int:
    """Demolish the building that earns most, and of equals, the leader's."""
    target, most = 0, -1.0
    for building in range(table.built):
        owner, kind = table.owner[building], table.building_kind[building]
        odds = ODDS[table.low[building], table.high[building]]
        harm = 0.1 if kind == MARKET else yield_of(kind, odds, bank_rate(table, owner))
        harm *= 10 + amount(table.stock[owner], VP)
        if owner != table.seat and harm > most:
            target, most = building, harm
    return code_of(codes.DEMOLISH, lowest(table.made_of[target]), 0, 0)


@compiled
def _use_event(table: Table, saving: bool) -> int:
    event, stock = table.dice[0], table.stock[table.seat]
    if event == INSPECTOR:
        return _inspect(table)
    if event == BRIBERY:
        points = min(GOAL, amount(funds(stock, hand_of(table, table.seat)), GOLD) // 2)
        return code_of(codes.BRIBE, points, 0, 0) if points and saving else codes.PASS
    victim, most = 0, 0
    for seat in range(table.players):
        harm = exposure(table, seat) * (10 + amount(table.stock[seat], VP))
        if harm > most:
            victim, most = seat, harm
    if event != ALCHEMY:
        return code_of(codes.STRIKE, victim, 0, 0)
    units = min(exposure(table, victim), (amount(stock, STONE) - amount(stock, GOLD) + 1) // 2)
    return code_of(codes.SWAP, victim, units, 0) if units > 0 else codes.PASS


@compiled
def react(table: Table, saving: bool) -> int:
    """The move in any phase but the actions. A player who is not `saving` loses VP to the draw."""
    if table.phase == REROLLING:
        return codes.PASS
    if table.phase == ANSWERING:
        return codes.DECLINE
    if table.phase == DISCARDING:
        return discard_code(table)
    if table.phase == PLUNDERING:
        return code_of(codes.PLUNDER, richest_rival(table), 0, 0)
    return _use_event(table, saving)
