"""What a bot may ask another player for, and what it can pay with."""

from itertools import product

import numpy as np

from ai.crazy.designs import RANKS_BY_ODDS, funds
from engines.bits import size
from engines.compiler import compiled
from engines.crazy.codes import NONE
from engines.crazy.pieces import ANY_OF_RANK, JOKER, RANKS, SUIT, VP, card_of, goods_of, pack
from engines.crazy.record import Tabletop, hand_of

MOST_UNITS = 6  # that are paid
SINGLE_UNITS = 3  # the first requests

_GOODS = sorted((units for units in product(range(4), repeat=3) if 0 < sum(units) <= 3), key=sum)
_WISHES = [JOKER, *(card_of(VP, rank) for rank in RANKS_BY_ODDS[:9].tolist())]
# Each is some goods and a wish for a card.
REQUESTS = np.array(
    [
        *((pack(units), NONE) for units in _GOODS),
        *((goods_of(VP, units), NONE) for units in (1, 2)),
        *((0, wish) for wish in _WISHES),
        *((0, ANY_OF_RANK + rank) for rank in range(RANKS)),
    ]
)


@compiled
def tradable(table: Tabletop, seat: int) -> int:
    """A seat's goods, with a unit for each card but the jokers."""
    hand = hand_of(table, seat)
    return funds(table.stock[seat], hand) + goods_of(VP, size(hand & SUIT[VP]))
