"""Moves as single integers, for the search: a verb in the lowest byte, then a byte for each part.

A code leaves out what `defaults` can supply, such as which cards stand in for a payment.
"""

from engines.bits import lowest
from engines.compiler import compiled
from engines.crazy import rules
from engines.crazy.defaults import (
    can_build,
    cards_for,
    cards_to_give,
    loot_for,
    spare_card,
    spare_goods,
    substitutes_for,
)
from engines.crazy.dice import BEST_RANK, MATE
from engines.crazy.flow import exposure
from engines.crazy.pieces import (
    ANY_OF_SUIT,
    CARD_PRICE,
    COST,
    GOLD,
    JOKERS,
    MARKET,
    NO_WAY,
    RANKS,
    STONE,
    VP,
    amount,
    card_of,
    goods_of,
    lacking,
    total,
)
from engines.crazy.record import (
    ACTING,
    ALCHEMY,
    ANSWERING,
    BRIBERY,
    DISCARDING,
    EVENT,
    GOAL,
    INSPECTOR,
    LIMIT,
    MAX_ACTIONS,
    MAX_OFFERS,
    PLUNDERING,
    Tabletop,
    bank_rate,
    cards_built,
    draw_price,
    hand_of,
)
from engines.record import Ints

ROLL, PASS, ACCEPT, DECLINE = range(1, 5)  # with no parts. No code is 0
DRAW, DISCARD = 5, 6  # goods, in four bytes
BUY = 7  # how many
BANK = 8  # the resource sold, the resource bought, the units bought
BUILD = 9  # kind, low rank, high rank
DEMOLISH = 10  # a card
REROLL = 11  # the resource paid
STRIKE = 12  # the victim
SWAP = 13  # the victim, units
BRIBE = 14  # VP
PLUNDER = 15  # the first victim
PROPOSE = 16  # see `proposal`
NONE = 0x7F  # a part of a proposal that is left out


@compiled
def code_of(verb: int, first: int, second: int, third: int) -> int:
    return verb | first << 8 | second << 16 | third << 24


@compiled
def part(code: int, place: int) -> int:
    """Part 0 is the verb."""
    return code >> 8 * place & 0xFF


@compiled
def _pile(goods: int) -> int:
    """Up to 7 units of each resource, in 12 bits."""
    return goods & 7 | goods >> 5 & 0o70 | goods >> 10 & 0o700 | goods >> 15 & 0o7000


@compiled
def _goods(pile: int) -> int:
    return pile & 7 | (pile & 0o70) << 5 | (pile & 0o700) << 10 | (pile & 0o7000) << 15


@compiled
def _card_in(code: int, place: int) -> int:
    """A set of one card, or of none."""
    return 0 if part(code, place) == NONE else 1 << part(code, place)


@compiled
def proposal(partner: int, gives: int, wants: int, card: int, building: int, wish: int) -> int:
    """An offer or a counter. On both sides, cards stand in for what a stock lacks."""
    goods = _pile(gives) | _pile(wants) << 12
    return PROPOSE | partner << 8 | goods << 16 | card << 40 | building << 48 | wish << 56


@compiled
def goods_in(table: Tabletop, code: int) -> tuple[int, int, int]:
    """What a proposal gives and wants of the stocks, and how many cards it wants of each suit."""
    gives, wants = _goods(code >> 16), _goods(code >> 28)
    by_suit = lacking(table.stock[part(code, 1)], wants)
    return gives - lacking(table.stock[table.seat], gives), wants - by_suit, by_suit


@compiled
def cost_of(table: Tabletop, code: int) -> int:
    """The payment in a move for which cards may stand in."""
    verb, first = part(code, 0), part(code, 1)
    if verb == BUILD:
        return int(COST[first])
    if verb == BANK:
        return goods_of(first, part(code, 3) * bank_rate(table, table.seat))
    if verb == BRIBE:
        return goods_of(GOLD, 2 * first)
    if table.original and verb in (BUY, SWAP):
        return first * CARD_PRICE if verb == BUY else goods_of(STONE, part(code, 2))
    return goods_of(first, 1) if verb == REROLL else 0


@compiled
def cards_in(table: Tabletop, code: int) -> tuple[int, int]:
    """The cards that a move builds with or gives away, and its substitutes."""
    verb, stock, cost = part(code, 0), table.stock[table.seat], cost_of(table, code)
    if verb == PROPOSE:
        spares = substitutes_for(stock, _goods(code >> 16), hand_of(table, table.seat))
        return _card_in(code, 5) | spares, 0
    if verb != BUILD and verb != ACCEPT and not cost:
        return 0, 0
    hand = hand_of(table, table.seat)
    if verb == ACCEPT:
        return cards_to_give(table, hand), 0
    cards = cards_for(hand, part(code, 1), part(code, 2), part(code, 3)) if verb == BUILD else 0
    return cards, substitutes_for(stock, cost, hand & ~cards)


@compiled
def _propose(table: Tabletop, code: int, cards: int) -> None:
    gives, wants, by_suit = goods_in(table, code)
    rules.propose(table, part(code, 1), gives, wants, cards, _card_in(code, 6))
    if part(code, 7) != NONE:
        rules.wish_for(table, part(code, 7))
    for suit in range(4):
        for _ in range(amount(by_suit, suit)):
            rules.wish_for(table, ANY_OF_SUIT + suit)


@compiled
def play(table: Tabletop, code: int) -> None:
    verb, first, second, third = part(code, 0), part(code, 1), part(code, 2), part(code, 3)
    cards, substitutes = cards_in(table, code)
    if verb in (ROLL, REROLL):
        rules.roll(table, cost_of(table, code), substitutes)
    elif verb == PASS:
        rules.forgo(table)
    elif verb == DRAW:
        rules.draw(table, code >> 8)
    elif verb == BUY:
        rules.buy(table, first, substitutes)
    elif verb == BANK:
        rules.bank(table, first, second, third, substitutes)
    elif verb == BUILD:
        rules.build(table, first, second, third, cards, substitutes)
    elif verb == DEMOLISH:
        rules.demolish(table, first)
    elif verb == DISCARD:
        rules.discard(table, code >> 8)
    elif verb == STRIKE:
        rules.strike(table, first)
    elif verb == SWAP:
        rules.swap(table, first, second, substitutes)
    elif verb == BRIBE:
        rules.bribe(table, first, substitutes)
    elif verb == PLUNDER:
        rules.plunder(table, loot_for(table, first))
    elif verb == ACCEPT:
        rules.accept(table, cards)
    elif verb == DECLINE:
        rules.decline(table)
    else:
        _propose(table, code, cards)


@compiled
def draw_code(table: Tabletop) -> int:
    return DRAW | spare_goods(table.stock[table.seat], draw_price(table, table.seat)) << 8


@compiled
def discard_code(table: Tabletop) -> int:
    stock = table.stock[table.seat]
    return DISCARD | spare_goods(stock, total(stock) - LIMIT) << 8


@compiled
def _add(codes: Ints, count: int, code: int) -> int:
    codes[count] = code
    return count + 1


@compiled
def _add_if_affordable(table: Tabletop, codes: Ints, count: int, code: int) -> int:
    return count if cards_in(table, code)[1] == NO_WAY else _add(codes, count, code)


@compiled
def _add_builds(table: Tabletop, hand: int, codes: Ints, count: int) -> int:
    """Every pair and market, and each card with a joker as the mate that has the best odds."""
    stock, mate = table.stock[table.seat], MATE[table.tame]
    for low in range(1, RANKS + 1):
        if can_build(stock, hand, MARKET, low, low):
            count = _add(codes, count, code_of(BUILD, MARKET, low, low))
        for kind in range(MARKET):
            has_low = hand >> card_of(kind, low) & 1
            for high in range(low, RANKS + 1):
                has_high = hand >> card_of(kind, high) & 1
                natural = has_low and has_high and high > low
                under = low == mate[high] and (has_high or high == BEST_RANK)
                wild = hand & JOKERS and (under or (has_low and high == mate[low]))
                if (natural or wild) and can_build(stock, hand, kind, low, high):
                    count = _add(codes, count, code_of(BUILD, kind, low, high))
    return count


@compiled
def _add_proposals(table: Tabletop, hand: int, partner: int, codes: Ints, count: int) -> int:
    """One deal each in resources, in cards and in buildings, of the countless legal ones."""
    gives, wants = spare_goods(table.stock[table.seat], 1), spare_goods(table.stock[partner], 1)
    built = cards_built(table, table.seat)
    if gives and wants and gives != wants:
        count = _add(codes, count, proposal(partner, gives, wants, NONE, NONE, NONE))
    if hand and table.hand_size[partner]:
        card = spare_card(hand, hand)
        wish = ANY_OF_SUIT + (card // RANKS + 1) % 4
        count = _add(codes, count, proposal(partner, 0, 0, card, NONE, wish))
    if built and wants:
        count = _add(codes, count, proposal(partner, 0, wants, NONE, lowest(built), NONE))
    return count


@compiled
def _add_demolitions(table: Tabletop, codes: Ints, count: int, own: bool) -> int:
    for building in range(table.built):
        if (table.owner[building] == table.seat) == own:
            count = _add(codes, count, code_of(DEMOLISH, lowest(table.made_of[building]), 0, 0))
    return count


@compiled
def _list_actions(table: Tabletop, hand: int, codes: Ints) -> int:
    seat, count = table.seat, _add(codes, 0, ROLL)
    if table.actions == MAX_ACTIONS - 1:
        return count
    if not table.has_drawn:
        count = _add(codes, count, draw_code(table))
    if table.original or not lacking(table.stock[seat], CARD_PRICE):
        count = _add_if_affordable(table, codes, count, code_of(BUY, 1, 0, 0))
    count = _add_builds(table, hand, codes, count)
    for sold in range(4):
        for bought in range(4):
            if bought != sold:
                count = _add_if_affordable(table, codes, count, code_of(BANK, sold, bought, 1))
    for partner in range(table.players):
        willing = partner != seat and table.declined_in[seat, partner] != table.round_number
        if willing and table.offers < MAX_OFFERS:
            count = _add_proposals(table, hand, partner, codes, count)
    return count


@compiled
def list_events(table: Tabletop, codes: Ints) -> int:
    count = _add(codes, 0, PASS)
    if table.dice[0] == INSPECTOR:
        return _add_demolitions(table, codes, count, False)
    if table.dice[0] == BRIBERY:
        for points in range(1, GOAL + 1):
            count = _add_if_affordable(table, codes, count, code_of(BRIBE, points, 0, 0))
    for victim in range(table.players):
        if table.dice[0] == ALCHEMY:
            for units in range(1, exposure(table, victim) + 1):
                count = _add_if_affordable(table, codes, count, code_of(SWAP, victim, units, 0))
        elif exposure(table, victim):
            count = _add(codes, count, code_of(STRIKE, victim, 0, 0))
    return count


@compiled
def _list_for_phase(table: Tabletop, codes: Ints) -> int:
    hand = hand_of(table, table.seat)
    if table.phase == ACTING:
        return _list_actions(table, hand, codes)
    if table.phase == EVENT:
        return list_events(table, codes)
    if table.phase == DISCARDING:
        return _add(codes, 0, discard_code(table))
    count = _add(codes, 0, DECLINE if table.phase == ANSWERING else PASS)
    if table.phase == ANSWERING:
        if rules.grants_wishes(table, hand):
            count = _add(codes, count, ACCEPT)
        if table.proposer == table.active:
            count = _add_proposals(table, hand, table.proposer, codes, count)
    elif table.phase == PLUNDERING:
        for victim in range(table.players):
            if loot_for(table, victim)[victim]:
                count = _add(codes, count, code_of(PLUNDER, victim, 0, 0))
    else:
        for resource in range(VP + 1):
            count = _add_if_affordable(table, codes, count, code_of(REROLL, resource, 0, 0))
    return count


@compiled
def list_moves(table: Tabletop, codes: Ints) -> int:
    count = _list_for_phase(table, codes)
    may_demolish = table.original or (table.phase == ACTING and table.actions < MAX_ACTIONS - 1)
    return _add_demolitions(table, codes, count, True) if may_demolish else count
