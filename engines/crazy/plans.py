"""The buildings that a hand's cards would make, whether or not they can be paid for."""

from itertools import combinations

from engines.bits import members
from engines.crazy.defaults import cards_for
from engines.crazy.dice import BEST_RANK
from engines.crazy.parts import Building
from engines.crazy.pieces import KINDS, MARKET, NO_WAY, RANKS, set_of
from engines.crazy.position import CrazyPosition


def plans(position: CrazyPosition, seat: int) -> list[Building]:
    """Best odds first, then markets. A joker is declared as the rank with the best odds."""
    hand = position.cards(seat)
    designs = [(MARKET, rank, rank) for rank in range(1, RANKS + 1)]
    for kind in KINDS[:MARKET]:
        ranks = [card % RANKS + 1 for card in hand if card // RANKS == kind]
        wild = map(position.with_joker, {*ranks, BEST_RANK})
        designs += [(kind, low, high) for low, high in (*combinations(ranks, 2), *wild)]
    found = {
        Building(tuple(members(cards)), seat, *design)
        for design in designs
        if (cards := cards_for(set_of(hand), *design)) != NO_WAY
    }
    return sorted(found, key=lambda plan: (-plan.odds, -plan.kind, plan.cards))
