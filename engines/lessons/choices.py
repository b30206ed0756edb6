"""The learner's moves in one position, and which of them a lesson's words stand for."""

from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache, cached_property
from typing import Any

from engines.game import Notation, State
from engines.terms import BadMove, Move, Plain


class Choices:
    def __init__(self, state: State[Any], notation: Notation[Any]) -> None:
        self._state, self._notation = state, notation
        self._result_of = cache(self._result)

    def fitting(self, patterns: Sequence[str]) -> list[Move]:
        """The legal moves, in the order of the patterns."""
        found: dict[str, Move] = {}
        for pattern in patterns:
            if {*"*?["} & {*pattern}:
                found |= {text: m for text, m in self._listed.items() if fnmatchcase(text, pattern)}
                continue
            with suppress(BadMove):
                self._state.check(move := self._notation.parse(pattern))
                found[self._notation.format(move)] = move
        return [*found.values()]

    def fits(self, move: Move, patterns: Sequence[str]) -> bool:
        """Of the moves that come to the same, the rules list one: so a move goes by its result."""
        text, others = self._notation.format(move), self.fitting(patterns)
        return (
            any(fnmatchcase(text, pattern) for pattern in patterns)
            or self._result_of(move) in map(self._result_of, others)
            or text in map(self._notation.format, others)  # with another copy of a card
        )

    def gain(self, move: Move) -> int:
        seat = self._state.due()
        return self._after(move).scores()[seat] - self._state.scores()[seat]

    @cached_property
    def _listed(self) -> dict[str, Move]:
        return {self._notation.format(move): move for move in self._notation.view.moves()}

    def _result(self, move: Move) -> Plain:
        return self._after(move).public()

    def _after(self, move: Move) -> State[Any]:
        (after := self._state.copy()).apply(move)
        return after
