"""Rules of thumb: which cards to be rid of, and a baseline that ducks every trick."""

import numpy as np

from engines.compiler import compiled
from engines.rng import Rng
from hearts.rules import (
    CARDS,
    HEARTS,
    PASSED,
    QUEEN_OF_SPADES,
    RANKS,
    SEATS,
    SPADES,
    Table,
    hand_of,
    playable,
    suit_of,
)


def _risk(card: int) -> float:
    """High cards take tricks. Spades under the queen are guards against her."""
    rank = card % RANKS
    if card == QUEEN_OF_SPADES:
        return 3 * RANKS
    if SPADES >> card & 1:
        return rank + RANKS if card > QUEEN_OF_SPADES else rank / 4
    return rank + (HEARTS >> card & 1) / 2


_RISKIEST_FIRST = np.array(sorted(range(CARDS), key=_risk, reverse=True))


@compiled
def riskiest(cards: int, count: int) -> int:
    """So many of these cards."""
    chosen = 0
    for card in _RISKIEST_FIRST:
        if count and cards >> card & 1:
            chosen |= 1 << card
            count -= 1
    return chosen


@compiled
def greedy(table: Table, rng: Rng) -> int:
    """The riskiest card that cannot take the trick, or else the safest."""
    hand = hand_of(table, table.seat)
    if table.to_choose:
        return riskiest(hand, PASSED)
    cards = playable(table, hand)
    losers = cards & ~(suit_of(table.best) & -1 << table.best) if table.played % SEATS else 0
    if losers:
        return riskiest(losers, 1)
    while cards & cards - 1:
        cards ^= riskiest(cards, 1)
    return cards
