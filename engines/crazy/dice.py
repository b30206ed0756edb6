"""Which ranks three dice make, and the odds that a building produces."""

from itertools import combinations, product

import numpy as np

from engines.compiler import compiled

ROLLS = 216


def sums(dice: tuple[int, ...]) -> dict[int, tuple[int, ...]]:
    """Each number that one, two or three of the dice add up to, and the fewest dice that do."""
    return {sum(some): some for size in (3, 2, 1) for some in combinations(dice, size)}


# For each roll, a bit for every number that it makes.
_MADE = np.array([sum(1 << n for n in sums(roll)) for roll in product(range(1, 7), repeat=3)])
_MAKES = _MADE[:, None] >> np.arange(14) & 1

ODDS = _MAKES.T @ _MAKES  # by two ranks: on how many rolls they produce
BEST_RANK = int(ODDS.diagonal().argmax())

# By whether jokers are tame, and a card's rank: the rank that a joker does best to be beside it.
# That is its twin; or for a tame joker the best rank, and beside that the one below.
MATE = np.array([range(14), [BEST_RANK - (rank == BEST_RANK) for rank in range(14)]])


@compiled
def produces(low: int, high: int, first: int, second: int, third: int) -> bool:
    made = _MADE[(first - 1) * 36 + (second - 1) * 6 + third - 1]
    return bool(made >> low & made >> high & 1)
