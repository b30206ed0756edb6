"""A player that chooses its moves from a seat's view."""

import math
import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.levels import level_of, simulations_in
from ai.policy import Policy
from ai.search import OPTION, Menu, Tree
from engines.dealer import new_rng
from engines.game import State
from engines.record import MAX_MOVES
from engines.terms import Move

_SLICES = 16  # a search pauses this often, to look at the clock and at whether it is decided
_LEAST_SHARE = 16  # however long a turn gets, `hard` spends 1/16 of its simulations on a decision


class Advice(NamedTuple):
    move: Move
    chance: float  # of winning, as the search estimates it


class Bot:
    """The same name, seed and views give the same moves, unless `seconds` cuts a search short."""

    def __init__(self, policy: Policy, name: str, seed: int, *, threads: int = 0) -> None:
        self.name = name
        self._policy = policy
        self._level = level_of(name)
        self._simulations = policy.simulations.get(name) or simulations_in(name) or 0
        self._random = random.Random(seed)
        self._threads = min(threads or os.cpu_count() or 1, self._level.trees)
        self._turn = (0, 0)
        self._searches_this_turn = 0

    def choose(self, view: State[Any], seconds: float = math.inf) -> Move:
        if self.name == "random":
            return view.move_for(self._random.choice(view.codes()))
        if not self._simulations:
            rng = new_rng(self._random.getrandbits(64))
            return view.move_for(self._policy.scripts[self.name](view.record, rng))
        root = self._root(view)
        best = 0
        if len(root) > 1:
            best = _ranking(self._search(view, root, self._budget(view), seconds, stop_early=True))[
                0
            ]
        return view.move_for(int(root["code"][best]))

    def advise(self, view: State[Any], count: int, seconds: float = math.inf) -> list[Advice]:
        """The best few moves, best first."""
        root = self._root(view)
        totals = self._search(view, root, self._simulations, seconds, stop_early=False)
        visits, rewards = totals.tolist()
        best = [i for i in _ranking(totals)[:count] if visits[i]]
        return [Advice(view.move_for(int(root["code"][i])), rewards[i] / visits[i]) for i in best]

    def _root(self, view: State[Any]) -> Menu:
        menu = np.zeros(MAX_MOVES, OPTION)
        return menu[: self._policy.candidates(view.record, 0, self._simulations, menu)].copy()

    def _budget(self, view: State[Any]) -> int:
        """`hard` halves its effort with each search of a turn, so that a long turn stays short."""
        turn = (view.round_number, view.active)
        earlier = self._searches_this_turn if turn == self._turn else 0
        self._turn, self._searches_this_turn = turn, earlier + 1
        if self.name != "hard":
            return self._simulations
        return max(self._simulations >> earlier, self._simulations // _LEAST_SHARE)

    def _search(
        self, view: State[Any], root: Menu, simulations: int, seconds: float, *, stop_early: bool
    ) -> NDArray[np.float64]:
        deadline = time.monotonic() + seconds
        left = -(-simulations // self._level.trees)
        seeds = [self._random.getrandbits(64) for _ in range(self._level.trees)]
        trees = [Tree(view, root, left, seed) for seed in seeds]
        stride = -(-left // _SLICES)
        with ThreadPoolExecutor(self._threads) as pool:
            spread = pool.map if self._threads > 1 else map
            while True:
                stride = min(stride, left)
                list(
                    spread(self._policy.grow, [tree.work for tree in trees], [stride] * len(trees))
                )
                left -= stride
                totals: NDArray[np.float64] = np.sum([tree.tally() for tree in trees], axis=0)
                decided = stop_early and _lead(totals[0]) > left * len(trees)
                if not left or decided or time.monotonic() > deadline:
                    return totals


def _lead(visits: NDArray[np.float64]) -> float:
    second, first = np.sort(visits)[-2:]
    return float(first - second)


def _ranking(totals: NDArray[np.float64]) -> list[int]:
    """Most visited first; of equals, the best rewarded."""
    visits, rewards = totals
    return sorted(range(len(visits)), key=lambda i: (-visits[i], -rewards[i]))
