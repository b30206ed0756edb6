"""Plain rules at full speed, for the bots: a request is served at once, and nothing is copied."""

from collections.abc import Hashable, Sequence
from random import Random
from typing import Any

from engines.game import World
from engines.plain.forms import bare, words_of
from engines.plain.pieces import Card
from engines.plain.rulebook import Rulebook
from engines.plain.rules import Rules
from engines.plain.slots import Slots, eyes_of
from engines.plain.table import MAX_REQUESTS, CardTable, Endless
from engines.terms import Chance, Request, Shuffle


class PlainWorld(World):
    def __init__(
        self, book: Rulebook, record: Rules, slots: Slots, moves_left: int, random: Random
    ) -> None:
        self.mover = record.turn
        self._book, self._record, self._slots, self._random = book, record, slots, random
        self._moves_left, self._requests = moves_left, 0
        self._table = CardTable(book.box, slots, serve=self._serve)
        self._sides = [CardTable(book.box, slots, eyes_of(seat)) for seat in book.box.players]

    def choices(self) -> Sequence[Any]:
        assert self.mover is not None
        return self._book.choices(self._record, self._sides[self.mover])

    def name(self, choice: Any) -> Hashable:
        face, words = self._slots.face, words_of(bare(choice))
        return tuple([face[word._slot] if type(word) is Card else str(word) for word in words])

    def make(self, choice: Any) -> None:
        self._slots.open([word._slot for word in words_of(choice) if type(word) is Card])
        self._moves_left, self._requests = self._moves_left - 1, 0
        self._book.play(self._record, self._table, choice)
        self.mover = self._record.turn if self._moves_left else None

    def scores(self) -> list[int]:
        return self._book.scores(self._record, self._slots)

    def winners(self) -> list[int]:
        return self._book.winners(self._record, self._slots)

    def _serve(self, request: Request) -> Sequence[int]:
        self._requests += 1
        if self._requests > MAX_REQUESTS:
            raise Endless
        if isinstance(request, Chance):
            return [self._random.randrange(bound) for bound in request.bounds]
        if isinstance(request, Shuffle):
            faces = [self._slots.face[slot] for slot in request.slots]
            self._random.shuffle(faces)
            self._slots.learn(dict(zip(request.slots, faces, strict=True)))
        return ()
