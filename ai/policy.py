"""How the bots go about a game, and where each game's way is found."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ai.playouts import PlayoutTree, greedy
from ai.tree import Tree
from engines import listing_of
from engines.game import State

Options = list[tuple[int, float]]  # each move's code and prior


@dataclass(frozen=True, kw_only=True)
class Policy:
    """This one needs nothing but the rules: it tries every move, and plays on at random."""

    simulations: Mapping[str, int]  # for each level
    scripts: Mapping[str, Callable[..., int]] = field(default_factory=dict)  # baselines of its own
    doubt: float = 0.15  # the largest lag, in chances, that a deeper search might still make up
    least_prior: float = -math.inf  # a move under this is searched only for a hint
    expert: "Policy | None" = None  # a dearer search, for the bots that `levels.is_expert` names
    prelude: "Policy | None" = None  # a search that comes first. Its move 0 leaves it to this one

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
