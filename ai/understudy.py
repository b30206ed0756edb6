"""The bot that plays until the search is compiled. It is quick enough to run as Python."""

from typing import Any

from ai.bot import Bot
from ai.policy import RULES_ALONE, Policy
from engines.game import State
from engines.terms import Move

_SEARCH = "mcts:400"


def understudy_move(policy: Policy, seed: int, view: State[Any], seconds: float) -> Move:
    """By the game's own `greedy`. The general one looks only at scores, so a search does better."""
    if "greedy" in policy.scripts:
        return Bot(policy, "greedy", seed).choose(view)
    return Bot(RULES_ALONE, _SEARCH, seed).choose(view, seconds)
