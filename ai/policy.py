"""How the bots go about a game, and where each game's way is found."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from ai.levels import LEVELS, RUNGS, by_level
from ai.playouts import PlayoutTree, greedy
from ai.tree import Tree
from engines import listing_of
from engines.game import State

Options = list[tuple[int, float]]  # each move's code and prior


@dataclass(frozen=True, kw_only=True)
class Policy:
    """This one needs nothing but the rules: it tries every move, and plays on at random."""

    simulations: Mapping[str, int]  # by level. The rungs that it leaves out are filled in
    # By level: how likely it is to overlook any one of the moves that are worth searching.
    oversights: Mapping[str, float] = field(default_factory=lambda: by_level(0.3))
    paced: Collection[str] = ("6", "7", "hard")  # levels that have two searches for a whole turn
    scripts: Mapping[str, Callable[..., int]] = field(default_factory=dict)  # baselines of its own
    doubt: float = 0.15  # the largest lag, in chances, that a deeper search might still make up
    least_prior: float = -math.inf  # a move under this is searched only for a hint
    review_simulations: int = 0  # in one of a review's searches, if not as many as `normal` has
    # The search's chances come true once their log odds are multiplied by one, less the other.
    sharpness: float = 1.0
    optimism: float = 0.0

    def effort(self, level: str) -> int:
        """Its simulations. Between two rungs that are given, each step has the same factor."""
        given = {RUNGS[name]: self.simulations[name] for name in LEVELS if name in self.simulations}
        rung = RUNGS[level]
        below = max((each for each in given if each <= rung), default=min(given))
        above = min((each for each in given if each >= rung), default=max(given))
        factor: float = (given[above] / given[below]) ** (1 / max(1, above - below))
        return round(given[below] * factor ** (rung - below))

    def calibrated(self, chance: float, players: int) -> float:
        """Log odds are counted from an even share."""
        won, lost = (max(0.0, x) ** self.sharpness for x in (chance * (players - 1), 1 - chance))
        return float(won / (won + lost * (players - 1) * math.exp(self.optimism)))

    def options(self, view: State[Any], effort: int) -> Options:
        """The likeliest first."""
        return [(code, 0.0) for code in view.codes()]

    def plant(self, view: State[Any], code: int, prior: float, seed: int, effort: int) -> Tree:
        return PlayoutTree(view, code, prior, seed)

    def follow(self, script: str, view: State[Any], seed: int) -> int:
        """The code of a baseline's move. Every game has `greedy`."""
        return greedy(view, seed)


RULES_ALONE = Policy(simulations={"easy": 8, "normal": 60, "hard": 1500})


def policy_for(game: str, version: int | None = None) -> Policy:
    listing = listing_of(game, version)
    policy: Policy = listing.fetch(listing.policy) if listing.policy else RULES_ALONE
    return policy
