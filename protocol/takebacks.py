"""The moves that stand, how the game was before each, and how far back a seat may go."""

from collections import Counter
from typing import TYPE_CHECKING, Any, NamedTuple

from engines.sentences import Sentence
from engines.terms import Chance, Request, Show
from protocol.cards.elgamal import Cipher
from protocol.motions import Objection, Undo
from protocol.piles import Piles

if TYPE_CHECKING:
    from engines.game import State

NO_MOVE = Sentence("undo.no-move", "you have made no move that could go back")
RESEATED = Sentence("undo.reseated", "a seat has changed hands since your last move")
_ROLLED = Sentence("undo.rolled", "that cannot go back: the dice have been rolled since")
_DRAWN = Sentence("undo.drawn", "that cannot go back: there has been a draw by chance since")
_DEALT = Sentence("undo.dealt", "that cannot go back: cards have been dealt or shuffled since")
_SHOWN = Sentence("undo.shown", "that cannot go back: someone else's card has been shown since")


class _Mark(NamedTuple):
    seat: int
    state: "State[Any]"
    ciphers: dict[int, Cipher]
    luck: Counter[Sentence]


class TakeBacks:
    def __init__(self, piles: Piles) -> None:
        self._piles = piles
        self._marks: dict[int, _Mark] = {}  # by step
        self._luck = Counter[Sentence]()  # so far, by what a refusal says of it
        self._cut_off: set[int] = set()  # seats with moves from before the keys last changed

    def mark(self, step: int, seat: int, before: "State[Any]", ciphers: dict[int, Cipher]) -> None:
        self._marks[step] = _Mark(seat, before, ciphers, self._luck)

    def note(self, request: Request) -> None:
        if isinstance(request, Chance):
            self._luck = self._luck + Counter([_ROLLED if request.dice else _DRAWN])
        elif not isinstance(request, Show):
            self._luck = self._luck + Counter([_DEALT])

    def cut(self) -> None:
        """Nothing goes back across a change of who sits where."""
        self._cut_off |= {mark.seat for mark in self._marks.values()}
        self._marks = {}

    def moves_of(self, seat: int) -> list[int]:
        """Their steps. Raises Objection if there is none."""
        if steps := [step for step, mark in self._marks.items() if mark.seat == seat]:
            return steps
        raise Objection(RESEATED if seat in self._cut_off else NO_MOVE)

    @property
    def is_free(self) -> bool:
        """A node that is alone has nobody to wrong by what it has seen."""
        return len(self._piles.keys) == 1

    def vet(self, undo: Undo) -> None:
        if undo.to not in self.moves_of(undo.seat):
            raise Objection(NO_MOVE)
        mark = self._marks[undo.to]
        if self.is_free:
            return
        if luck := self._luck - mark.luck:
            raise Objection(next(each for each in (_ROLLED, _DRAWN, _DEALT) if each in luck))
        if any(mark.state.holder(slot) != undo.seat for slot in self._shown_since(mark)):
            raise Objection(_SHOWN)

    def go_back(self, to: int) -> dict[int, int]:
        """Returns the cards that stay open, by slot."""
        mark, piles = self._marks[to], self._piles
        shown = [] if self.is_free else self._shown_since(mark)
        faces = {slot: piles.state.face(slot) for slot in shown}
        self._marks = {step: kept for step, kept in self._marks.items() if step < to}
        state = mark.state.copy()
        state.expose(faces)
        piles.restore(state, {s: cipher for s, cipher in mark.ciphers.items() if s not in faces})
        return faces

    def _shown_since(self, mark: _Mark) -> list[int]:
        return [slot for slot in mark.ciphers if slot not in self._piles.ciphers]
