"""Seeded chance for the arena and tests. Between nodes, the protocol does this job."""

import random
from typing import Any

from engines.game import State
from engines.terms import Chance, Shuffle


class Dealer:
    """Serves a state that knows every face."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def serve_one(self, state: State[Any]) -> list[int]:
        """Serve the open request, and return the outcome if it was a chance event."""
        outcome = []
        match state.awaits():
            case Chance(bounds):
                outcome = [self._random.randrange(bound) for bound in bounds]
            case Shuffle(slots):
                faces = [state.face(slot) for slot in slots]
                self._random.shuffle(faces)
                state.learn(dict(zip(slots, faces, strict=True)))
        state.serve(outcome)
        return outcome

    def serve(self, state: State[Any]) -> None:
        """Serve requests until a move is due or the game is over."""
        while state.mover is None and not state.over:
            self.serve_one(state)
