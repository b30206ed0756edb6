"""Information-set MCTS with random playouts, for a game that brings nothing but its rules.

It is the search of `ai/search.py` in plain Python, and knows a game only as a `World`.
"""

import math
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from ai.tree import Tree
from engines.game import State, World

_EXPLORATION = 0.7
_HORIZON = 20  # moves, after which a playout judges by the scores: more would be mostly noise
_LONGEST = 300  # moves, even if nobody leads


@dataclass(slots=True)
class _Branch:
    visits: int = 0
    available: int = 0
    reward: float = 0.0  # in all, for the seat that takes it
    onward: "defaultdict[Hashable, _Branch]" = field(default_factory=lambda: defaultdict(_Branch))

    def promise(self) -> float:
        """UCB1, with the times that a move was available in place of its parent's visits."""
        if not self.visits:
            return math.inf
        doubt = math.sqrt(math.log(self.available) / self.visits)
        return self.reward / self.visits + _EXPLORATION * doubt


class PlayoutTree(Tree):
    stride = 1

    def __init__(self, view: State[Any], code: int, prior: float, seed: int) -> None:
        super().__init__(code, prior)
        self._view, self._seed, self._place = view, seed, view.codes().index(code)
        self._root = _Branch()

    def fell(self) -> None:
        del self._root

    def _simulate(self, simulations: int) -> None:
        for number in range(self.visits, self.visits + simulations):
            world = self._view.world(random := Random(self._seed + number))
            world.make(world.choices()[self._place])
            path = [(self._root, self._view.due())]
            while world.mover is not None and path[-1][0].visits:
                path.append(_descend(world, world.mover, path[-1][0], random))
            rewards = _play_out(world, self._view.players, random)
            for branch, seat in path:
                branch.visits += 1
                branch.reward += rewards[seat]
            self._rewards[number] = rewards[self._view.due()]


def _descend(world: World, seat: int, parent: _Branch, random: Random) -> tuple[_Branch, int]:
    choices = {world.name(choice): choice for choice in world.choices()}
    branches = [(parent.onward[seat, name], choice) for name, choice in choices.items()]
    random.shuffle(branches)  # or the first that is listed would always be tried first
    for branch, _ in branches:
        branch.available += 1
    branch, choice = max(branches, key=lambda pair: pair[0].promise())
    world.make(choice)
    return branch, seat


def _play_out(world: World, players: int, random: Random) -> list[float]:
    """Each seat's share of the win; or its chance, as soon after the horizon as scores differ."""
    for made in range(_LONGEST):
        if world.mover is None:
            winners = world.winners()
            return [(seat in winners) / len(winners) for seat in range(players)]
        if made >= _HORIZON and len(set(world.scores())) > 1:
            break
        world.make(random.choice(world.choices()))
    return _chances(world.scores())


def _chances(scores: list[int]) -> list[float]:
    """A softmax. Nothing is known of a point's worth, so a lead is measured by the scores' size."""
    unit = 1 + sum(map(abs, scores)) / len(scores) / 2
    odds = [math.exp((score - max(scores)) / unit) for score in scores]
    return [share / sum(odds) for share in odds]


def greedy(view: State[Any], seed: int) -> int:
    """The code of a move that gives the greatest lead at once."""
    seat, codes = view.due(), view.codes()

    def lead(place: int) -> int:
        world = view.world(Random(seed))
        world.make(world.choices()[place])
        scores = world.scores()
        return scores.pop(seat) - max(scores)

    return codes[max(Random(seed).sample(range(len(codes)), len(codes)), key=lead)]
