"""The sensible way to pay, discard, plunder and pick cards, for those who do not say how."""

from engines.bits import lowest, size
from engines.compiler import compiled
from engines.crazy.dice import ODDS
from engines.crazy.pieces import (
    ACES,
    COST,
    HEARTS,
    JOKER,
    JOKERS,
    MARKET,
    NO_WAY,
    SUIT,
    VP,
    amount,
    card_of,
    goods_of,
    lacking,
    rank_of,
    total,
)
from engines.crazy.record import Tabletop
from engines.crazy.rules import grants_wishes


@compiled
def spare_goods(stock: int, units: int) -> int:
    """So many units, from the tallest piles. VP go last."""
    if units >= total(stock):
        return stock
    left = stock
    for _ in range(units):
        tallest, height = VP, 0
        for resource in range(VP):
            if amount(left, resource) > height:
                tallest, height = resource, amount(left, resource)
        left -= goods_of(tallest, 1)
    return stock - left


@compiled
def _usefulness(card: int, hand: int) -> int:
    """Jokers, then hearts, then the makings of a market, then the ranks that dice make most."""
    if card >= JOKER:
        return 2000
    rank = rank_of(card)
    in_market = size(hand & ACES << rank - 1) >= 3
    return int(1000 * (HEARTS >> card & 1) + 300 * in_market + ODDS[rank, rank])


@compiled
def spare_card(choice: int, hand: int) -> int:
    """The least useful card of a choice, which is not empty."""
    worst, least = 0, 1 << 30
    while choice:
        card = lowest(choice)
        choice &= choice - 1
        if _usefulness(card, hand) < least:
            worst, least = card, _usefulness(card, hand)
    return worst


@compiled
def substitutes_for(stock: int, cost: int, hand: int) -> int:
    """The cards that make up for what a stock lacks of a cost, or NO_WAY."""
    short, cards = lacking(stock, cost), 0
    for resource in range(4):
        for _ in range(amount(short, resource)):
            choice = hand & ~cards & (SUIT[resource] | JOKERS)
            if not choice:
                return NO_WAY
            cards |= 1 << spare_card(choice, hand)
    return cards


@compiled
def cards_for(hand: int, kind: int, low: int, high: int) -> int:
    """The cards for a building, with jokers for those that the hand lacks, or NO_WAY."""
    if kind == MARKET:
        cards, needed = hand & ACES << low - 1, 4
    else:
        cards, needed = hand & (1 << card_of(kind, low) | 1 << card_of(kind, high)), 2
    for joker in (JOKER, JOKER + 1):
        if size(cards) < needed:
            cards |= hand & 1 << joker
    return cards if size(cards) == needed else NO_WAY


@compiled
def can_build(stock: int, hand: int, kind: int, low: int, high: int) -> bool:
    cards = cards_for(hand, kind, low, high)
    return cards != NO_WAY and substitutes_for(stock, COST[kind], hand & ~cards) != NO_WAY


@compiled
def cards_to_give(table: Tabletop, hand: int) -> int:
    """The least useful cards that grant the wishes of the offer on the table, or NO_WAY."""
    if not grants_wishes(table, hand):
        return NO_WAY
    cards, undecided = hand, hand
    while undecided:
        best = lowest(undecided)
        for card in range(best + 1, JOKER + 2):
            if undecided >> card & 1 and _usefulness(card, hand) > _usefulness(best, hand):
                best = card
        undecided ^= 1 << best
        if grants_wishes(table, cards ^ 1 << best):
            cards ^= 1 << best
    return cards


@compiled
def _loot_from(table: Tabletop, seat: int, victim: int) -> int:
    """What a seat loses when plunder starts with `victim` and goes round the table."""
    wanted = table.harvest
    for step in range(table.players):
        other = (victim + step) % table.players
        taken = 0 if other == table.active else wanted - lacking(table.stock[other], wanted)
        if other == seat:
            return taken
        wanted -= taken
    return 0


@compiled
def loot_for(table: Tabletop, victim: int) -> tuple[int, int, int, int]:
    """As much plunder as can be had, and as much of it as can be from `victim`."""
    return (
        _loot_from(table, 0, victim),
        _loot_from(table, 1, victim),
        _loot_from(table, 2, victim),
        _loot_from(table, 3, victim),
    )


@compiled
def richest_rival(table: Tabletop) -> int:
    """The other player with the most VP, and of equals, the most resources."""
    richest, most = 0, -1
    for seat in range(table.players):
        wealth = 100 * amount(table.stock[seat], VP) + total(table.stock[seat])
        if seat != table.seat and wealth > most:
            richest, most = seat, wealth
    return richest
