"""What one game of self-play leaves behind, and what each position in it turned out to be worth."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.network import Floats
from engines.compiler import compiled
from engines.rng import Rng, below

Notes = NDArray[Any]  # of NOTE

# There is one for each encoded position, in the order of play. They start as zeros.
NOTE = np.dtype(
    [
        ("seat", "i8"),  # whose view is encoded, and whose value is meant
        ("value", "f8"),  # as it was estimated in play
        ("regret", "f8"),  # how much more the best move would have left, if another was tried
        ("known", "f8"),  # a part of the value that the network need not learn, such as a score
        ("is_skipped", "?"),  # it passes its value on, but is no example
    ]
)
_ANY_MOVE, _RUNNER_UP = 4, 8  # percent of a learner's choices


@compiled
def explore(options: int, blunders: int, rng: Rng) -> int:
    """Which of its sorted options a learner takes. `blunders` percent more are taken at random.

    Mostly the best. The others need values too, and the runner-up's must be the most exact.
    """
    lot = below(rng, 100) - blunders
    if lot < _ANY_MOVE:
        return below(rng, options)
    return int(lot < _ANY_MOVE + _RUNNER_UP and options > 1)


@compiled
def write_returns(
    notes: Notes, results: Floats, trace: float, haste: float, is_duel: bool, targets: Floats
) -> None:
    """Q(lambda) returns (Harutyunyan and others, 2016), from each seat's result backwards.

    What an exploring move gave away is added back for the positions before it. In a duel, one
    seat's value is what the other's lacks of 1, so each learns from the estimates of both.
    """
    even = 1 / len(results)
    for i in range(len(notes) - 1, -1, -1):
        note = notes[i]
        outcome = even + haste * (results[note.seat] - even)
        targets[i] = min(1.0, max(0.0, outcome - note.known))
        results[note.seat] = note.value + note.regret + trace * (outcome - note.value)
        if is_duel:
            results[1 - note.seat] = 1 - results[note.seat]
