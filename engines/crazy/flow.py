"""The course of a game: what is awaited next, from the first deal to the final score."""

from engines.bits import size
from engines.compiler import compiled
from engines.crazy.dice import produces
from engines.crazy.pieces import CARDS, GOLD, STONE, VP, WOOD, YIELD, amount, goods_of, total
from engines.crazy.record import (
    ACTING,
    ALCHEMY,
    ARSONIST,
    BANDIT,
    BRIBERY,
    DECK_EMPTY,
    DISCARDING,
    EVENT,
    GOAL,
    GOAL_REACHED,
    INSPECTOR,
    LIMIT,
    MAX_ACTIONS,
    MAX_ROUNDS,
    OUT_OF_ROUNDS,
    PLUNDER_FROM,
    PLUNDERING,
    REROLLING,
    STARTING_HAND,
    Tabletop,
    cards_built,
)
from engines.record import (
    CHANCE,
    DEAL,
    DICE,
    EVERYONE,
    MOVE,
    NOBODY,
    NOTHING,
    PASS,
    SCORE,
    SHUFFLE,
    ask,
    ask_for,
)


@compiled
def await_move(table: Tabletop, phase: int, seat: int) -> None:
    table.phase = phase
    ask(table, MOVE, seat)


@compiled
def deal(table: Tabletop, seat: int, count: int) -> None:
    """Add the top cards of the deck to the open request."""
    for _ in range(count):
        ask_for(table, table.top, seat)
        table.top += 1
    table.hand_size[seat] += count


@compiled
def _show_hands(table: Tabletop, ending: int) -> None:
    table.ending = ending
    ask(table, SCORE, NOBODY)
    for slot in range(CARDS):
        if table.holder[slot] != NOBODY and table.seen[slot] != EVERYONE:
            ask_for(table, slot, NOBODY)
    if table.asked == 0:
        ask(table, NOTHING, NOBODY)


@compiled
def end_turn(table: Tabletop) -> None:
    following = (table.active + 1) % table.players
    if following == table.first and table.round_number == MAX_ROUNDS:
        _show_hands(table, OUT_OF_ROUNDS)
        return
    table.round_number += following == table.first
    table.active = following
    table.actions = table.offers = table.has_drawn = table.has_rolled = 0
    await_move(table, ACTING, following)


@compiled
def goal_is_reached(table: Tabletop) -> bool:
    """End the game if someone has the VP to win."""
    for seat in range(table.players):
        if amount(table.stock[seat], VP) >= GOAL:
            table.ending = GOAL_REACHED
            ask(table, NOTHING, NOBODY)
            return True
    return False


@compiled
def settle(table: Tabletop) -> None:
    """After anything that moved resources: the goal, then the limit, then on with the turn."""
    if goal_is_reached(table):
        return
    for seat in range(table.players):
        if total(table.stock[seat]) > LIMIT:
            await_move(table, DISCARDING, seat)
            return
    seat = table.active
    # Any card can stand in for the price of a reroll, so no hidden face decides this.
    can_pay = table.stock[seat] != 0 or table.hand_size[seat] > 0
    if not table.has_rolled:
        await_move(table, ACTING, seat)
    elif can_pay and table.actions < MAX_ACTIONS and not cards_built(table, seat):
        await_move(table, REROLLING, seat)
    else:
        end_turn(table)


@compiled
def _most_substitutes(table: Tabletop) -> int:
    """The cards that the roller could pay with, going by what is public."""
    built = size(cards_built(table, table.active)) if table.original else 0
    return int(table.hand_size[table.active] + built)


@compiled
def exposure(table: Tabletop, seat: int) -> int:
    """How much the event that was rolled could take from a seat: 0 if it is no target."""
    event, stock = table.dice[0], table.stock[seat]
    if seat == table.active or event == BRIBERY:
        return 0
    if event == BANDIT:
        return int(table.hand_size[seat])
    if event == INSPECTOR:
        return int(cards_built(table, seat) != 0)
    if event == ARSONIST:
        return amount(stock, WOOD)
    if event == ALCHEMY:
        cards = _most_substitutes(table) if table.original else 0
        return min(amount(stock, GOLD), amount(table.stock[table.active], STONE) + cards)
    return amount(stock, VP) // 3


@compiled
def _brings_event(table: Tabletop) -> bool:
    """Whether the roll is a triple that could be put to use, going by what is public."""
    if table.dice[0] != table.dice[1] or table.dice[0] != table.dice[2]:
        return False
    if table.dice[0] == BRIBERY:
        return amount(table.stock[table.active], GOLD) + _most_substitutes(table) >= 2
    for seat in range(table.players):
        if exposure(table, seat):
            return True
    return False


@compiled
def collect(table: Tabletop) -> None:
    table.stock[table.active] += table.harvest
    settle(table)


@compiled
def produce(table: Tabletop) -> None:
    first, second, third = table.dice[0], table.dice[1], table.dice[2]
    for building in range(table.built):
        kind, low, high = table.building_kind[building], table.low[building], table.high[building]
        if table.owner[building] == table.active and produces(low, high, first, second, third):
            table.harvest += goods_of(kind, YIELD[kind])
    if first + second + third >= PLUNDER_FROM:
        for seat in range(table.players):
            for resource in range(4):
                held = seat != table.active and amount(table.stock[seat], resource) > 0
                if held and amount(table.harvest, resource):
                    await_move(table, PLUNDERING, table.active)
                    return
    collect(table)


@compiled
def resume(table: Tabletop) -> None:
    served = table.awaits
    if served == DICE:
        for die in range(3):
            table.dice[die] = table.ask[die] + 1
        table.roller, table.harvest = table.active, 0
    if served == DICE and _brings_event(table):
        await_move(table, EVENT, table.active)
    elif served in (DICE, PASS):
        produce(table)
    elif served == DEAL and table.top < CARDS:
        await_move(table, ACTING, table.active)
    elif served == DEAL:
        _show_hands(table, DECK_EMPTY)
    elif served == CHANCE:
        table.first = table.active = table.ask[0]
        ask(table, SHUFFLE, NOBODY)
        for slot in range(CARDS):
            ask_for(table, slot, NOBODY)
    elif served == SHUFFLE and table.seat == NOBODY:
        ask(table, DEAL, NOBODY)
        for seat in range(table.players):
            deal(table, seat, STARTING_HAND)
    elif served == SHUFFLE:  # the bandit takes the first card of the victim's shuffled hand
        table.hand_size[table.seat] -= 1
        table.hand_size[table.active] += 1
        slot = table.ask[0]
        ask(table, PASS, NOBODY)
        ask_for(table, slot, table.active)
    else:
        ask(table, NOTHING, NOBODY)
