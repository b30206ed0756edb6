"""What a hand could build, and what it could pay."""

import numpy as np

from engines.bits import size
from engines.compiler import compiled
from engines.crazy.codes import BUILD, code_of, part
from engines.crazy.dice import MATE, ODDS
from engines.crazy.pieces import (
    CASTLE,
    COST,
    JOKERS,
    RANKS,
    SUIT,
    VP,
    goods_of,
)

POOR_ODDS = 40  # rolls in 216

_PAIRS = [(low, high) for high in range(1, RANKS + 1) for low in range(1, high)]


def _best_pairs() -> np.ndarray[tuple[int], np.dtype[np.uint8]]:
    """For each set of ranks, its pair with the best odds, as low + 16 × high."""
    sets, best = np.arange(1 << RANKS), np.zeros(1 << RANKS, np.uint8)
    for low, high in sorted(_PAIRS, key=lambda pair: ODDS[pair]):
        best[sets >> low - 1 & sets >> high - 1 & 1 == 1] = low + 16 * high
    return best


_BEST_PAIR = _best_pairs()
# By whether jokers are tame: the ranks, by their odds beside a joker.
_BESIDE_A_JOKER = np.argsort(-ODDS[range(1, RANKS + 1), MATE[:, 1:]], kind="stable") + 1
RANKS_BY_ODDS = _BESIDE_A_JOKER[0]


@compiled
def funds(stock: int, hand: int) -> int:
    """The goods that could be paid, with every card that does not score as a substitute."""
    for resource in range(VP):
        stock += goods_of(resource, size(hand & SUIT[resource]))
    return stock


@compiled
def covers(goods: int, cost: int) -> bool:
    """No byte borrows from its top bit when the cost is taken away."""
    return (goods | 0x80808080) - cost & 0x80808080 == 0x80808080


@compiled
def best_design(hand: int, kind: int, tame: int) -> int:
    """The code that builds this kind at the best odds, or 0. Jokers are kept for castles."""
    ranks = hand >> RANKS * kind & (1 << RANKS) - 1
    if kind == CASTLE and hand & JOKERS:
        for place in range(RANKS):
            rank = _BESIDE_A_JOKER[tame, place]
            if ranks >> rank - 1 & 1:
                mate = MATE[tame, rank]
                return code_of(BUILD, kind, min(rank, mate), max(rank, mate))
    pair = _BEST_PAIR[ranks]
    return code_of(BUILD, kind, pair & 15, pair >> 4) if pair else 0


@compiled
def odds_of(design: int) -> int:
    return int(ODDS[part(design, 2), part(design, 3)])


@compiled
def outlay(kind: int) -> int:
    """What a building takes out of `funds`: its cost, and its own cards unless they are hearts."""
    return int(COST[kind] + (0 if kind == CASTLE else goods_of(kind, 2)))
