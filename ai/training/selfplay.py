"""The loop: play a round of games by the network, and fit it to what came of them."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from ai.network import SIGNAL, Floats, NeuralNet, Signals
from ai.training.episode import NOTE, write_returns
from ai.training.learner import Learner, Scale, Unscaled, untrained
from ai.training.recipe import Recipe
from engines.rng import new_rng

_LAST_RATE = 2e-5
_REFITS = (1, 8, 40, 200)  # rounds, as a network changes less and less


class Examples(NamedTuple):
    rows: Floats | Signals
    targets: Floats
    surprise: float  # the root mean square of what the estimates were out by
    rounds: float  # in a game
    score: float  # of a seat


class SelfPlay:
    def __init__(self, recipe: Recipe, seed: int) -> None:
        self._recipe, self.rng = recipe, new_rng(seed)
        self._games = enumerate(recipe.openings())
        length = recipe.examples + recipe.longest_game
        kind: Any = SIGNAL if recipe.signals else np.float32
        self._rows = np.zeros((length, recipe.signals or recipe.inputs), kind)

    def examples(self, network: NeuralNet) -> Examples:
        """The rows last until the next call."""
        recipe, rows, count = self._recipe, self._rows, 0
        rows.view(np.uint8).fill(0)
        notes, targets = np.zeros(len(rows), NOTE), np.zeros(len(rows), np.float32)
        rounds, scores = list[int](), list[int]()
        while count < recipe.examples:
            number, state = next(self._games)
            added = recipe.play(
                state.record, number, network, self.rng, rows[count:], notes[count:]
            )
            game = slice(count, count := count + added)
            results = np.array(recipe.results(state), np.float32)
            write_returns(
                notes[game], results, recipe.trace, recipe.haste, recipe.is_duel, targets[game]
            )
            rounds.append(state.round_number)
            scores += state.scores()
        kept = np.flatnonzero(~notes["is_skipped"][:count])
        errors = (targets + notes["known"] - notes["value"])[kept]
        rows = rows[:count] if len(kept) == count else rows.take(kept, axis=0)
        surprise = float(np.sqrt(np.mean(errors**2)))
        return Examples(rows, targets[kept], surprise, fmean(rounds), fmean(scores))


def train(recipe: Recipe, start: Path | None, goal: Path, seed: int = 0) -> Iterator[str]:
    """Go on from the network in `start`, or begin afresh. Yields a line for each round."""
    at_once = recipe.signals or recipe.inputs
    network = NeuralNet.read(start) if start else untrained(recipe.inputs, at_once)
    games = SelfPlay(recipe, seed)
    scale = Unscaled() if recipe.signals else Scale(games.examples(network).rows)
    learner = Learner(scale.for_scaled(network) if start else network, recipe.damping)
    rates = np.linspace(recipe.rate, _LAST_RATE, recipe.rounds).tolist()
    for number, rate in enumerate(rates, 1):
        network = scale.for_raw(learner.network())
        if number in _REFITS:
            recipe.refit(network, games.rng)
        found = games.examples(network)
        for _ in range(recipe.passes):
            learner.learn(scale.apply(found.rows), found.targets, rate)
        yield (
            f"{goal.name}, round {number} of {recipe.rounds}, {time.process_time():.0f} s: games of"
            f" {found.rounds:.1f} rounds, scores of {found.score:.2f}, error {found.surprise:.4f}"
        )
    network = scale.for_raw(learner.network())
    arrays: dict[str, Any] = network._asdict() | recipe.refit(network, games.rng)
    np.savez(goal, **arrays)
