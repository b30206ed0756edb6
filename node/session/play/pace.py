"""How long bots take over their moves, so that a person can follow them."""

import time

from node.session.desk.options import Options

_FIRST_SECONDS = 0.8
_QUICKENING = 0.75  # from each move of a turn to the next, so that a long turn takes 3 s or so
_LEAST_SECONDS = 0.1


class Pace:
    def __init__(self, options: Options) -> None:
        self._fixed = options.pace
        self._turn: object = None
        self._moves = 0  # that bots have begun in that turn
        self._due = 0.0
        self._skipping = False

    @property
    def can_skip(self) -> bool:
        return self._fixed != 0 and not self._skipping

    @property
    def is_over(self) -> bool:
        """Whether the move that was begun has taken long enough."""
        return self._skipping or time.monotonic() >= self._due

    def begin_move(self, turn: object) -> float:
        """Returns the seconds that it is to take."""
        self._moves = self._moves + 1 if turn == self._turn else 0
        self._turn = turn
        by_turn = max(_LEAST_SECONDS, _FIRST_SECONDS * _QUICKENING**self._moves)
        seconds = by_turn if self._fixed is None else self._fixed
        self._due = time.monotonic() + seconds
        return seconds

    def skip(self) -> None:
        self._skipping = True

    def stop_skipping(self) -> None:
        self._skipping = False
