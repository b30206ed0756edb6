"""What a game tells the pipeline. It lists its `RECIPES` in `training.py`, beside its policy."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ai.network import Floats, NeuralNet, Signals
from ai.training.episode import Notes
from engines.compiled import CompiledState
from engines.game import State
from engines.rng import Rng


def shares_of_the_win(state: State[Any]) -> list[float]:
    winners = state.winners()
    return [(seat in winners) / len(winners) for seat in range(state.players)]


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """How one value network is made."""

    path: Path
    inputs: int
    signals: int = 0  # the most in a sparse encoding. With 0, an encoding is a whole row of inputs
    openings: Callable[[], Iterator[CompiledState[Any]]]  # games not yet dealt, without end
    # play(record, number, network, rng, rows, notes) plays the numberth game to its end. It writes
    # a row and a note for each position that is to be learnt, and returns how many.
    play: Callable[[Any, int, NeuralNet, Rng, Floats | Signals, Notes], int]
    longest_game: int  # in notes
    results: Callable[[State[Any]], Sequence[float]] = shares_of_the_win  # each seat's last value
    is_duel: bool = False  # whether two seats' values always add up to 1
    trace: float = 0.8  # lambda: how far a return trusts what came later over the next estimate
    haste: float = 1.0  # what a lead keeps of its worth with each note that the win is put off
    examples: int = 50_000  # in a round
    passes: int = 1  # over them: more than one pays where playing is dearer than learning
    rounds: int = 400
    rate: float = 1e-3  # of learning, at first
    damping: float = 0.0  # Adam's epsilon. It keeps the weights of rare inputs from chasing luck
    # refit(network, rng) gives further arrays for the file, such as a cheap prior's weights. It
    # is also called now and then on the way, so that play can use them.
    refit: Callable[[NeuralNet, Rng], dict[str, Floats]] = lambda network, rng: {}
