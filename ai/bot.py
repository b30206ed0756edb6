"""A player that chooses its moves from a seat's view."""

import math
import random
import time
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from ai.levels import RUNGS, SPELLINGS, cores, level_of, simulations_in
from ai.policy import Options, Policy
from ai.race import race
from ai.tree import Tree
from engines.game import State
from engines.terms import Move, Plain

_TURN_ALLOWANCE = 2  # what a paced level may spend on a turn, in full searches
_LEAST_SHARE = 16  # however long a turn gets, it may spend 1/16 of a search on a decision


class Advice(NamedTuple):
    move: Move
    chance: float  # of winning, as the search estimates it


class Bot:
    """The same name, seed and views give the same moves, unless `seconds` cuts a search short."""

    def __init__(self, policy: Policy, name: str, seed: int, *, threads: int = 0) -> None:
        self.name = name = SPELLINGS.get(name, name)
        self._simulations = policy.effort(name) if name in RUNGS else simulations_in(name) or 0
        self._oversight = policy.oversights.get(name, 0.0)
        self._policy = policy
        self._random = random.Random(seed)
        self._race = partial(race, threads=min(threads or cores(), level_of(name).threads))
        self._turn = (0, 0)
        self._simulated, self._thought = 0, 0.0  # in that turn: simulations and seconds

    def choose(self, view: State[Any], seconds: float = math.inf) -> Move:
        if self.name == "random":
            return view.move_for(self._random.choice(view.codes()))
        if not self._simulations:
            return view.move_for(self._policy.follow(self.name, view, self._random.getrandbits(64)))
        began = time.monotonic()
        if self._turn != (turn := (view.round_number, view.active)):
            self._turn, self._simulated, self._thought = turn, 0, 0.0
        budget = int(self._allowance(self._simulations, self._simulated))
        deadline = began + self._allowance(seconds, self._thought)
        code = self._best(view, self._noticed(view), budget, deadline)
        self._thought += time.monotonic() - began
        return view.move_for(code)

    def advise(
        self, view: State[Any], count: int, seconds: float = math.inf, *, depth: float = 1.0
    ) -> list[Advice]:
        """The best few moves, best first. The depth is in searches of the usual size."""
        deadline, options = time.monotonic() + seconds, self.options(view, dubious=True)
        trees = self._race(
            self._plant(view, options),
            math.ceil(depth * self._simulations),
            doubt=self._policy.doubt,
            seconds=deadline - time.monotonic(),
            finalists=max(2, count),
            stop_early=False,
        )
        return [Advice(view.move_for(t.code), self._chance(view, t)) for t in trees[:count]]

    def weigh(
        self, view: State[Any], move: Move, depth: float, seeds: Iterable[int]
    ) -> list[float]:
        """The mover's chance after a move, by a search for each seed, which fixes its luck.

        There are none for a move that the search has no code for.
        """
        if (code := self._code_of(view, move)) is None:
            return []
        trees = [self._policy.plant(view, code, 0.0, seed, self._simulations) for seed in seeds]
        for tree in trees:
            tree.make_room(visits := math.ceil(depth * self._simulations))
            tree.grow(visits)
        return [self._chance(view, tree) for tree in trees]

    def _chance(self, view: State[Any], tree: Tree) -> float:
        return self._policy.calibrated(float(tree.rewards.mean()), view.players)

    def _code_of(self, view: State[Any], move: Move) -> int | None:
        """The rules' own comes first, as a policy's may also bind the rest of the turn."""

        def codes() -> Iterator[int]:
            yield from view.codes()
            yield from (code for code, _ in self.options(view, dubious=True))

        def outcome(move: Move) -> Plain:
            (after := view.copy()).apply(move)
            return after.public()

        if (code := next((c for c in codes() if view.move_for(c) == move), None)) is not None:
            return code
        wanted = outcome(move)  # of several ways to one position, the rules list only one
        return next((c for c in view.codes() if outcome(view.move_for(c)) == wanted), None)

    def options(self, view: State[Any], *, dubious: bool = False) -> Options:
        """The moves that are worth searching, the likeliest first."""
        options = self._policy.options(view, self._simulations)
        return [option for option in options if dubious or option[1] >= self._policy.least_prior]

    def _noticed(self, view: State[Any]) -> Options:
        """A weak rung overlooks some of its options, but never all."""
        options = self.options(view)
        if not self._oversight:
            return options
        noticed = [option for option in options if self._random.random() >= self._oversight]
        return noticed or [self._random.choice(options)]

    def _best(self, view: State[Any], options: Options, budget: int, deadline: float) -> int:
        if len(options) == 1 or budget <= 1:
            return options[0][0]
        trees, seconds = self._plant(view, options[:budget]), deadline - time.monotonic()
        trees = self._race(
            trees, budget, doubt=self._policy.doubt, seconds=seconds, finalists=2, stop_early=True
        )
        self._simulated += sum(tree.visits for tree in trees)
        return trees[0].code

    def _plant(self, view: State[Any], options: Options) -> list[Tree]:
        seed = self._random.getrandbits(63)
        return [
            self._policy.plant(view, code, prior, seed, self._simulations)
            for code, prior in options
        ]

    def _allowance(self, whole: float, spent: float) -> float:
        """A paced level may spend half of what its turn has left, so a long turn stays short."""
        if self.name not in self._policy.paced:
            return whole
        return max((_TURN_ALLOWANCE * whole - spent) / 2, whole / _LEAST_SHARE)
