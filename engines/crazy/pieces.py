"""Cards, resources and buildings, as integers.

A card is 13 × its suit + its rank − 1, or one of the two jokers. A set of *cards* has a bit for
each. *Goods* are so much of each resource, a byte apiece, so they add and subtract as they are.
A suit, its resource and the building that produces it share one number.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from engines.compiler import compiled

GOLD, STONE, WOOD, VP = RESOURCES = range(4)
MINE, QUARRY, SAWMILL, CASTLE, MARKET = KINDS = range(5)
CARDS, RANKS, JOKER = 54, 13, 52

JOKERS = 3 << JOKER
SUIT = np.array([(1 << RANKS) - 1 << RANKS * suit for suit in RESOURCES])
ACES = sum(1 << RANKS * suit for suit in RESOURCES)
HEARTS = int(SUIT[VP]) | JOKERS  # the cards that score
NO_WAY = -1  # in place of a set of cards, when the hand has none that would do

# A wish is what an offer asks for: a card by its number, JOKER for either joker, a suit or a rank.
ANY_OF_SUIT = JOKER + 1
ANY_OF_RANK = ANY_OF_SUIT + len(RESOURCES)
FITTING = np.array(
    [*(1 << card for card in range(JOKER)), JOKERS, *SUIT, *(ACES << n for n in range(RANKS))]
)


def pack(amounts: Sequence[int]) -> int:
    return int.from_bytes(bytes(amounts), "little")


def unpack(goods: int) -> tuple[int, ...]:
    return tuple(int(goods).to_bytes(len(RESOURCES), "little"))


def set_of(cards: Iterable[int]) -> int:
    return sum(1 << card for card in set(cards))


# Gold, stone, wood and VP.
STARTING_STOCK = pack([5, 5, 5, 0])
CARD_PRICE = pack([1, 1, 1, 0])
COST = np.array([pack(cost) for cost in ([0, 2, 2], [1, 0, 2], [1, 3, 0], [3, 2, 1], [2, 0, 0])])
YIELD = np.array([1, 2, 2, 1, 0])


@compiled
def goods_of(resource: int, units: int) -> int:
    return units << 8 * resource


@compiled
def amount(goods: int, resource: int) -> int:
    return goods >> 8 * resource & 0xFF


@compiled
def total(goods: int) -> int:
    return goods * 0x01010101 >> 24 & 0xFF


@compiled
def lacking(stock: int, cost: int) -> int:
    """The goods by which a stock falls short of a cost."""
    short = 0
    for resource in range(4):
        short += goods_of(resource, max(0, amount(cost, resource) - amount(stock, resource)))
    return short


@compiled
def card_of(suit: int, rank: int) -> int:
    return suit * RANKS + rank - 1


@compiled
def rank_of(card: int) -> int:
    return card % RANKS + 1
