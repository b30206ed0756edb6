"""The parts that scripts are made of. Each gives the code of a move, or 0 if it has none."""

from ai.crazy.designs import funds
from ai.crazy.estimates import best_rival_score, income, yield_of
from engines.bits import lowest, size
from engines.compiler import compiled
from engines.crazy import codes
from engines.crazy.codes import code_of, discard_code, draw_code
from engines.crazy.defaults import richest_rival
from engines.crazy.dice import ODDS
from engines.crazy.flow import exposure
from engines.crazy.pieces import (
    CARD_PRICE,
    CARDS,
    CASTLE,
    COST,
    GOLD,
    HEARTS,
    JOKERS,
    MARKET,
    STONE,
    VP,
    WOOD,
    amount,
    goods_of,
    total,
)
from engines.crazy.record import (
    ALCHEMY,
    ANSWERING,
    BRIBERY,
    DISCARDING,
    GOAL,
    INSPECTOR,
    LIMIT,
    MAX_ACTIONS,
    PLUNDERING,
    REROLLING,
    Tabletop,
    bank_rate,
    cards_built,
    hand_of,
)

NERVE = 1.2  # the expected lead, in points, on which the last card is taken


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
def win_now(table: Tabletop, hand: int) -> int:
    """The next sale on the way to the goal, if it can be reached."""
    stock, jokers = table.stock[table.seat], size(hand & JOKERS)
    purse = funds(stock, hand)
    if total(purse) + jokers < GOAL:
        return 0
    rate, code, tallest = bank_rate(table, table.seat), 0, -1
    missing, last = GOAL - cash_value(purse, rate), 0
    for resource in range(VP):
        held = amount(purse, resource)
        # Resources go before cards, or the limit of 20 could take them first.
        if held >= rate and amount(stock, resource) > tallest:
            code, tallest = cash_in(goods_of(resource, held), rate), amount(stock, resource)
        if held % rate + jokers >= rate:
            last = code_of(codes.BANK, resource, VP, 1)
    return (code or last) if missing <= 0 or (missing == 1 and last) else 0


@compiled
def salvage(table: Tabletop, hand: int) -> int:
    """Demolish a mine, quarry or sawmill, if selling the cards of all such would reach the goal."""
    cards = 0
    for building in range(table.built):
        if table.owner[building] == table.seat and table.building_kind[building] < CASTLE:
            cards |= table.made_of[building]
    if not cards or table.actions > MAX_ACTIONS // 2:
        return 0
    purse = funds(table.stock[table.seat], hand | cards)
    wins = cash_value(purse, bank_rate(table, table.seat)) >= GOAL
    return code_of(codes.DEMOLISH, lowest(cards), 0, 0) if wins else 0


@compiled
def close_the_game(table: Tabletop, hand: int) -> int:
    """The next step in taking the last cards, if that should win."""
    seat, left, stock = table.seat, CARDS - table.top, table.stock[table.seat]
    can_buy = cards_affordable(stock) >= left
    if not can_buy and (left > 1 or table.has_drawn):
        return 0
    rate = bank_rate(table, seat)
    hearts = size((hand | cards_built(table, seat)) & HEARTS)
    needed = best_rival_score(table, False) + NERVE - hearts - size(HEARTS) / CARDS * left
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
def forced_move(table: Tabletop, hand: int) -> int:
    if table.actions == MAX_ACTIONS - 1:
        return codes.ROLL
    return win_now(table, hand) or close_the_game(table, hand)


@compiled
def draw_cost(table: Tabletop) -> float:
    """What the draw would take, in VP."""
    payment = draw_code(table) >> 8
    return amount(payment, VP) + (total(payment) - amount(payment, VP)) / 4


@compiled
def may_draw(table: Tabletop) -> bool:
    """The last card is left to `close_the_game`."""
    return not table.has_drawn and table.top < CARDS - 1


@compiled
def purchase(table: Tabletop, most: int) -> int:
    count = min(most, cards_affordable(table.stock[table.seat]), CARDS - 1 - table.top)
    return code_of(codes.BUY, count, 0, 0) if count else 0


@compiled
def save_for_castle(table: Tabletop, hand: int) -> int:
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
    return code_of(codes.BANK, sold, bought - 1, 1) if bought and balance >= 0 else 0


@compiled
def make_room(table: Tabletop) -> int:
    """Bank what the next roll could push over the limit."""
    stock = table.stock[table.seat]
    return cash_in(stock, bank_rate(table, table.seat)) if total(stock) > LIMIT - 4 else 0


@compiled
def _inspect(table: Tabletop) -> int:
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
def _use_event(table: Tabletop) -> int:
    event, stock = table.dice[0], table.stock[table.seat]
    if event == INSPECTOR:
        return _inspect(table)
    if event == BRIBERY:
        points = min(GOAL, amount(funds(stock, hand_of(table, table.seat)), GOLD) // 2)
        # VP are no use to a player who is going to lose them to the next draw.
        saving = income(table, table.seat) > 0 or CARDS - table.top <= 2 * table.players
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
def react(table: Tabletop) -> int:
    """The move in any phase but the actions."""
    if table.phase == REROLLING:
        return codes.PASS
    if table.phase == ANSWERING:
        return codes.DECLINE
    if table.phase == DISCARDING:
        return discard_code(table)
    if table.phase == PLUNDERING:
        return code_of(codes.PLUNDER, richest_rival(table), 0, 0)
    return _use_event(table)
