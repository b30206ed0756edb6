"""The compiled state of a game, and what can be read off it."""

from typing import Protocol

from engines.bits import size
from engines.compiler import compiled
from engines.crazy.pieces import CARDS, HEARTS, MARKET, VP, amount, total
from engines.record import MAX_PLAYERS, UNKNOWN, Ints, Record, layout

STARTING_HAND = 5
LIMIT = 20  # resources that a player may hold
GOAL = 20  # VP that win at once
PLUNDER_FROM = 14
MAX_OFFERS = 4
MAX_WISHES = 8
MAX_ACTIONS = 60
MAX_ROUNDS = 100
MAX_BUILDINGS = CARDS // 2

# What the awaited move is about.
ACTING, ANSWERING, EVENT, PLUNDERING, DISCARDING, REROLLING = range(6)
# The events, by the number on each die.
BANDIT, INSPECTOR, ARSONIST, TAX_AUDIT, ALCHEMY, BRIBERY = range(1, 7)
# Why the game ended.
UNFINISHED, GOAL_REACHED, DECK_EMPTY, OUT_OF_ROUNDS = range(4)


class Tabletop(Record, Protocol):
    original: int  # whether that variant is played
    tame: int  # whether `tame-jokers` is
    first: int  # the seat that starts each round
    phase: int
    ending: int
    top: int  # the deck is this slot and all after it
    stock: Ints  # goods, by seat
    hand_size: Ints

    # This turn.
    actions: int
    offers: int
    has_drawn: int
    has_rolled: int
    dice: Ints  # the latest roll, which may be of an earlier turn
    roller: int
    harvest: int  # the goods that it produced

    # Buildings, in no order.
    built: int
    owner: Ints
    building_kind: Ints
    low: Ints  # its ranks, as declared
    high: Ints
    made_of: Ints  # its cards

    # The offer on the table.
    proposer: int
    partner: int
    offered_goods: int
    wanted_goods: int
    offered_cards: int
    traded_buildings: int  # both sides' buildings, each as its lowest card
    wish_count: int
    wishes: Ints
    declined_in: Ints  # by proposer and partner: the last round in which an offer was not accepted


TABLETOP = layout(
    [
        *((name, "i1") for name in ("original", "tame", "first", "phase", "ending", "top")),
        *((name, "i1") for name in ("actions", "offers", "has_drawn", "has_rolled", "roller")),
        *((name, "i1") for name in ("built", "proposer", "partner", "wish_count")),
        *((name, "i1", MAX_BUILDINGS) for name in ("owner", "building_kind", "low", "high")),
        ("hand_size", "i1", MAX_PLAYERS),
        ("dice", "i1", 3),
        ("wishes", "i1", MAX_WISHES),
        ("declined_in", "i1", (MAX_PLAYERS, MAX_PLAYERS)),
        ("stock", "i8", MAX_PLAYERS),
        ("made_of", "i8", MAX_BUILDINGS),
        *((name, "i8") for name in ("harvest", "offered_goods", "wanted_goods")),
        *((name, "i8") for name in ("offered_cards", "traded_buildings")),
    ],
    slots=CARDS,
    asks=CARDS,
)


@compiled
def hand_of(table: Tabletop, seat: int) -> int:
    """The cards in a hand, as far as this copy knows them."""
    cards = 0
    for slot in range(CARDS):
        held = (table.holder[slot] == seat) & (table.face[slot] != UNKNOWN)
        cards |= held << (table.face[slot] & 63)  # with no branch, it compiles to vector code
    return cards


@compiled
def cards_built(table: Tabletop, seat: int) -> int:
    cards = 0
    for building in range(table.built):
        if table.owner[building] == seat:
            cards |= table.made_of[building]
    return cards


@compiled
def building_with(table: Tabletop, card: int) -> int:
    """The building that this card is part of. There must be one."""
    building = 0
    while not table.made_of[building] >> card & 1:
        building += 1
    return building


@compiled
def bank_rate(table: Tabletop, seat: int) -> int:
    rate = 4
    for building in range(table.built):
        if table.owner[building] == seat and table.building_kind[building] == MARKET:
            rate -= 1
    return max(rate, 1)


@compiled
def draw_price(table: Tabletop, seat: int) -> int:
    return int(min(table.hand_size[seat], total(table.stock[seat])))


@compiled
def score(table: Tabletop, seat: int) -> int:
    """VP and hearts. If someone has reached the goal, hands stay hidden and only VP count."""
    points = amount(table.stock[seat], VP)
    if table.ending == GOAL_REACHED:
        return points
    return points + size((hand_of(table, seat) | cards_built(table, seat)) & HEARTS)
