"""The rules of Hearts, which numba compiles.

A card is 13 × its suit + its rank, and a set of cards is the bits of one integer. A move's code is
such a set: three cards to pass, or one to play.

No node can see that another follows suit. So each play is noted as a claim that the hand *lacks*
certain cards, and to show one of those later is a revoke.
"""

from typing import Protocol

from engines.bits import lowest
from engines.compiler import compiled
from engines.record import (
    CHANCE,
    DEAL,
    EVERYONE,
    MOVE,
    NOBODY,
    NOTHING,
    PASS,
    SHOW,
    SHUFFLE,
    UNKNOWN,
    Ints,
    Record,
    ask,
    ask_for,
    layout,
)

SEATS, RANKS, CARDS = 4, 13, 52
PASSED = 3  # by each seat
MOON = 26  # all the points of a deal
NO_CARD = -1

PACK = (1 << CARDS) - 1
CLUBS, DIAMONDS, SPADES, HEARTS = ((1 << RANKS) - 1 << suit * RANKS for suit in range(4))
TWO_OF_CLUBS, QUEEN_OF_SPADES = 0, 2 * RANKS + 10
POINT_CARDS = HEARTS | 1 << QUEEN_OF_SPADES


class Table(Record, Protocol):
    """A round is a trick."""

    goal: int  # the total that ends the game
    deal: int  # from 1
    total: Ints  # by seat, of the earlier deals
    points: Ints  # by seat, in this deal
    to_choose: int  # seats that have yet to choose their pass
    passing: Ints  # slots, three for each seat
    handed: int  # how many of those have changed hands
    played: int  # cards, in this deal
    trick: Ints  # by seat; a full trick lies until the next lead
    last_trick: Ints
    last_taker: int
    best: int  # the highest card of the suit that was led
    taker: int  # who played it
    stake: int  # the points in the trick
    broken: int  # whether hearts may be led
    lacks: Ints  # by seat, a set of cards
    revoked: int  # a bit for each seat


TABLE = layout(
    [
        ("goal", "i2"),
        ("deal", "i1"),
        ("total", "i2", SEATS),
        ("points", "i1", SEATS),
        ("to_choose", "i1"),
        ("passing", "i1", SEATS * PASSED),
        ("handed", "i1"),
        ("played", "i1"),
        ("trick", "i1", SEATS),
        ("last_trick", "i1", SEATS),
        ("last_taker", "i1"),
        ("best", "i1"),
        ("taker", "i1"),
        ("stake", "i1"),
        ("broken", "i1"),
        ("lacks", "i8", SEATS),
        ("revoked", "i1"),
    ],
    slots=CARDS,
    asks=CARDS,
)


@compiled
def pass_distance(deal: int) -> int:
    """In seats to the left: left, right, across, and then no pass."""
    return (0, 1, 3, 2)[deal % 4]


@compiled
def suit_of(card: int) -> int:
    return CLUBS << card // RANKS * RANKS


@compiled
def hand_of(table: Table, seat: int) -> int:
    """As far as this copy knows it."""
    hand = 0
    for slot in range(CARDS):
        face = table.face[slot]
        hand |= int((table.holder[slot] == seat) & (face != UNKNOWN)) << (face & 63)
    return hand


@compiled
def slot_of(table: Table, card: int) -> int:
    slot = 0
    while table.face[slot] != card:
        slot += 1
    return slot


@compiled
def duties(table: Table) -> tuple[int, int]:
    """The mover must play from the first of these sets if they can, and otherwise the second."""
    if table.played % SEATS:
        return suit_of(table.best), PACK & ~POINT_CARDS if table.played < SEATS else PACK
    if table.played == 0:
        return 1 << TWO_OF_CLUBS, PACK
    return PACK if table.broken else PACK & ~HEARTS, PACK


@compiled
def playable(table: Table, hand: int) -> int:
    first, second = duties(table)
    return hand & first or hand & second or hand


@compiled
def list_moves(table: Table, codes: Ints) -> int:
    hand = hand_of(table, table.seat)
    cards, count = hand if table.to_choose else playable(table, hand), 0
    while cards:
        codes[count] = cards & -cards
        cards &= cards - 1
        count += 1
    if not table.to_choose:
        return count
    singles = count  # the threes are written after them, and then take their place
    for one in range(singles):
        for two in range(one + 1, singles):
            for three in range(two + 1, singles):
                codes[count] = codes[one] | codes[two] | codes[three]
                count += 1
    for place in range(singles, count):
        codes[place - singles] = codes[place]
    return count - singles


@compiled
def play(table: Table, code: int) -> None:
    if not table.to_choose:
        _play_card(table, lowest(code))
        return
    place = table.seat * PASSED
    for slot in range(CARDS):
        if table.face[slot] != UNKNOWN and code >> table.face[slot] & 1:
            table.passing[place] = slot
            place += 1
    end_choice(table)


@compiled
def end_choice(table: Table) -> None:
    """Nobody gets a card until all have chosen."""
    table.to_choose -= 1
    _go_on_passing(table)


@compiled
def _play_card(table: Table, card: int) -> None:
    seat, slot = table.seat, slot_of(table, card)
    table.holder[slot], table.seen[slot] = NOBODY, EVERYONE
    table.revoked |= (table.lacks[seat] >> card & 1) << seat
    first, second = duties(table)
    if not first >> card & 1:
        table.lacks[seat] |= first if second >> card & 1 else first | second
    lay(table, card)
    if table.played == CARDS:
        score_deal(table)
    elif table.revoked:
        ask(table, SHOW, NOBODY)
        for slot in range(CARDS):
            if table.holder[slot] != NOBODY:
                ask_for(table, slot, NOBODY)
    else:
        ask(table, MOVE, table.active)


@compiled
def lay(table: Table, card: int) -> None:
    """Add the active seat's card to the trick. This much needs no slots, and serves playouts."""
    seat, is_lead = table.active, table.played % SEATS == 0
    if is_lead:
        table.stake, table.last_taker = 0, table.taker
        for other in range(SEATS):
            table.last_trick[other], table.trick[other] = table.trick[other], NO_CARD
    if is_lead or (card > table.best and suit_of(table.best) >> card & 1):
        table.best, table.taker = card, seat
    table.trick[seat] = card
    table.stake += (HEARTS >> card & 1) + 13 * (card == QUEEN_OF_SPADES)
    table.broken |= POINT_CARDS >> card & 1
    table.played += 1
    if table.played % SEATS:
        table.active = (seat + 1) % SEATS
    else:
        table.points[table.taker] += table.stake
        table.active = table.taker
        table.round_number += table.played < CARDS


@compiled
def score_deal(table: Table) -> None:
    shooter, highest = NOBODY, 0
    for seat in range(SEATS):
        if table.points[seat] == MOON:
            shooter = seat
    for seat in range(SEATS):
        if table.revoked:
            table.points[seat] = MOON * (table.revoked >> seat & 1)
        elif shooter != NOBODY:
            table.points[seat] = MOON * (seat != shooter)
        highest = max(highest, table.total[seat] + table.points[seat])
    if highest >= table.goal:
        ask(table, NOTHING, NOBODY)
    else:
        ask_for_deal(table)


@compiled
def ask_for_deal(table: Table) -> None:
    """A lot says who gets the two of clubs. It is dealt face up, so that all know who leads."""
    ask(table, CHANCE, NOBODY)
    ask_for(table, SEATS, NOBODY)


@compiled
def resume(table: Table) -> None:
    if table.awaits == CHANCE:
        table.active = table.ask[0]
        _clear(table)
        ask(table, SHUFFLE, NOBODY)
        for slot in range(CARDS):
            if table.face[slot] != TWO_OF_CLUBS:
                ask_for(table, slot, NOBODY)
    elif table.awaits == SHUFFLE:
        two = slot_of(table, TWO_OF_CLUBS)
        ask(table, DEAL, NOBODY)
        for slot in range(CARDS):
            ask_for(table, slot, (table.active + slot - two) % SEATS)
    elif table.awaits == SHOW:
        for seat in range(SEATS):
            table.revoked |= (hand_of(table, seat) & table.lacks[seat] != 0) << seat
        score_deal(table)
    else:
        table.handed += table.awaits == PASS
        _go_on_passing(table)


@compiled
def _clear(table: Table) -> None:
    table.round_number += table.deal > 0
    table.deal += 1
    table.to_choose = SEATS if pass_distance(table.deal) else 0
    table.handed = table.played = table.broken = table.revoked = 0
    for seat in range(SEATS):
        table.total[seat] += table.points[seat]
        table.points[seat] = table.lacks[seat] = 0
        table.trick[seat] = table.last_trick[seat] = NO_CARD
    for slot in range(CARDS):
        table.holder[slot] = NOBODY


@compiled
def _go_on_passing(table: Table) -> None:
    distance = pass_distance(table.deal)
    if table.to_choose:
        table.active = SEATS - table.to_choose
        ask(table, MOVE, table.active)
    elif distance and table.handed < SEATS * PASSED:
        ask(table, PASS, NOBODY)
        ask_for(table, table.passing[table.handed], (table.handed // PASSED + distance) % SEATS)
    else:
        table.active = table.holder[slot_of(table, TWO_OF_CLUBS)]
        ask(table, MOVE, table.active)
