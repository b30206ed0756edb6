"""The policy of a compiled game that has a search of its own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ai.policy import Options, Policy
from ai.search import OPTION, CompiledTree, Grow, Menu
from ai.tree import Tree
from engines.compiled import CompiledState
from engines.game import State
from engines.record import MAX_MOVES
from engines.rng import new_rng


@dataclass(frozen=True)
class CompiledPolicy(Policy):
    """Each of its `scripts` goes from a view's record and an `Rng` to a move's code."""

    grow: Grow  # the search, compiled with this game's functions
    candidates: Callable[[Any, int, int, Menu], int]  # as the search has it; at depth 0, on a view
    for_playouts: Callable[[int], Any] = int  # from the effort, what a tree gives its playouts

    def options(self, view: State[Any], effort: int) -> Options:
        menu = np.zeros(MAX_MOVES, OPTION)
        count = self.candidates(view.record, 0, effort, menu)
        return sorted(menu[:count].tolist(), key=lambda option: -option[1])

    def plant(self, view: State[Any], code: int, prior: float, seed: int, effort: int) -> Tree:
        assert isinstance(view, CompiledState)
        return CompiledTree(self.grow, (view.array, code, seed, self.for_playouts(effort)), prior)

    def follow(self, script: str, view: State[Any], seed: int) -> int:
        if script not in self.scripts:
            return super().follow(script, view, seed)
        return self.scripts[script](view.record, new_rng(seed))
