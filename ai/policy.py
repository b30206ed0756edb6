"""What a game gives the bots, and where each game's is found."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ai.search import Menu, Work
from engines import listing_of
from engines.dealer import Rng


@dataclass(frozen=True)
class Policy:
    grow: Callable[[Work, int], None]  # the search, compiled with this game's functions
    candidates: Callable[[Any, int, int, Menu], int]  # as the search has it; at depth 0, on a view
    simulations: Mapping[str, int]  # for each level
    scripts: Mapping[str, Callable[[Any, Rng], int]]  # baselines, from a view to a move's code
    doubt: float = 0.15  # the largest lag, in chances, that a deeper search might still make up
    least_prior: float = -math.inf  # a move under this is searched only for a hint
    expert: "Policy | None" = None  # a dearer search, for the bots that `levels.is_expert` names
    prelude: "Policy | None" = None  # a search that comes first. Its move 0 leaves it to this one


def policy_for(game: str, version: int | None = None) -> Policy:
    listing = listing_of(game, version)
    policy: Policy = listing.fetch(listing.policy)
    return policy
