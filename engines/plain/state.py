"""The state of a game whose rules are plain Python.

To its author, `table.deal` is a call that returns. Between nodes it takes messages, and a state
must be copied and hashed meanwhile. So at a request that is not yet served the method is broken
off, and afterwards it is run again from its beginning, with the answers so far. It runs on the
public faces alone, so that every node's run is the same, and no hidden card can leak into it.
"""

import copy
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple, Self

from engines.game import State, World
from engines.listing import BrokenGame
from engines.plain.hands import Unprovable, hands_to_try
from engines.plain.rulebook import Rulebook
from engines.plain.rules import Rules
from engines.plain.slots import Slots, eyes_of
from engines.plain.table import MAX_REQUESTS, CardTable, Endless, Remark, Unrepeatable
from engines.plain.world import PlainWorld
from engines.sentences import Sentence
from engines.terms import EVERYONE, UNKNOWN, Illegal, Move, Plain, Request, Show, Turn


class BrokenMove(Illegal, BrokenGame):
    """The rules list a move and then fail to make it. It is refused, so that no log holds it."""


class _Waiting(BaseException):
    """Not an Exception, which the rules might catch."""

    def __init__(self, request: Request) -> None:
        self.request = request


class _Answer(NamedTuple):
    request: Request
    outcome: tuple[int, ...]
    faces: dict[int, int]  # that it showed


@dataclass(frozen=True)
class _Run:
    """The start or a move, while it is under way."""

    slots: Slots  # as they were when it began
    choice: Any = None
    move: Move | None = None
    answers: tuple[_Answer, ...] = ()


class PlainState(State[Rules | None]):
    """Its record is the author's dataclass as it was at the last turn, and None before the first.

    Copies share it, so it is never changed: a move makes a new one.
    """

    def __init__(self, book: Rulebook) -> None:
        self.book, self.record = book, None
        self.remarks: list[Remark] = []  # on the step that led here
        self._slots = Slots.all_open(len(book.box.faces))
        self._moves = self._turns = self._active = 0
        self._request: Request | None = None
        self._listed: list[Move] | None = None
        self._run: _Run | None = None
        self._go_on(_Run(self._slots.copy()))

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._slots = self._slots.copy()
        return twin

    def view(self, seat: int | None) -> Self:
        view = copy.copy(self)
        view._slots, view._listed = self._slots.view(seat), None
        view._run = self._run and replace(self._run, slots=self._run.slots.view(seat))
        return view

    @property
    def players(self) -> int:
        return len(self.book.box.players)

    @property
    def active(self) -> int:
        return self._active

    @property
    def round_number(self) -> int:
        return self._turns // self.players + 1

    @property
    def mover(self) -> int | None:
        return self._request.seat if isinstance(self._request, Turn) else None

    @property
    def over(self) -> bool:
        return self._request is None

    def awaits(self) -> Request | None:
        return self._request

    def serve(self, outcome: Sequence[int] = ()) -> None:
        request, run = self._request, self._run
        assert request and run
        shown = request.slots if isinstance(request, Show) else ()
        answer = _Answer(request, tuple(outcome), {slot: self.face(slot) for slot in shown})
        self._slots.mark_served(request)
        self._go_on(replace(run, answers=(*run.answers, answer)))

    def learn(self, faces: Mapping[int, int]) -> None:
        self._slots.learn(faces)
        self._listed = None

    def forget(self, slots: Sequence[int]) -> None:
        self.learn(dict.fromkeys(slots, UNKNOWN))
        for slot in slots:
            self._slots.hide(slot, self.holder(slot))

    def expose(self, faces: Mapping[int, int]) -> None:
        """The dataclass says where an open card lies, so it has no holder here."""
        self.learn(faces)
        self._slots.open(faces)

    def face(self, slot: int) -> int:
        return self._slots.face[slot]

    def holder(self, slot: int) -> int | None:
        return self._slots.holder[slot]

    def is_open(self, slot: int) -> bool:
        return self._slots.seen[slot] == EVERYONE

    def hand(self, seat: int) -> list[int]:
        return [slot for slot, holder in enumerate(self._slots.holder) if holder == seat]

    def packs(self) -> list[range]:
        return self.book.box.packs

    def world(self, random: Random) -> World:
        assert self.record
        slots = self._slots.copy()
        slots.learn(self.guess(random))
        moves_left = self.book.rules.max_moves - self._moves
        return PlainWorld(self.book, copy.deepcopy(self.record), slots, moves_left, random)

    def check(self, move: Move) -> None:
        self.due()
        try:
            self.copy().apply(move)
        except BrokenGame as broken:
            raise BrokenMove(broken.reason) from broken.__cause__

    def apply(self, move: Move) -> None:
        choice = self._choice_for(move)
        self._slots.open(move.cards)
        self._moves += 1
        self._go_on(_Run(self._slots.copy(), choice, move))

    def codes(self) -> list[int]:
        if self._listed is None:
            is_known = self.mover is not None and self._slots.knows_all_of(self.mover)
            self._listed = [move for move, _ in self._list(self._slots)] if is_known else []
        return list(range(len(self._listed)))

    def move_for(self, code: int) -> Move:
        if self._listed is None:
            self.codes()
        assert self._listed
        return self._listed[code]

    def public(self) -> Plain:
        slots, run = self._slots.view(None), self._run
        turn = [self._moves, self._turns, self.mover, self.over]
        under_way = run and [run.move, [answer.outcome for answer in run.answers]]
        fields = self.book.canonical(self.record)
        return [turn, slots.face, slots.seen, slots.holder, fields, under_way]

    def scores(self) -> list[int]:
        return self.book.scores(self.record, self.settled) if self.record else [0] * self.players

    def winners(self) -> list[int]:
        return self.book.winners(self.record, self.settled) if self.record else []

    def hit_limit(self) -> bool:
        return bool(self.over and self.record and self.record.turn is not None)

    @property
    def settled(self) -> Slots:
        """The cards as they go with the record."""
        return self._run.slots if self._run else self._slots

    def _list(self, slots: Slots) -> Iterator[tuple[Move, Any]]:
        assert self.record
        mover = self.due()
        for choice in self.book.choices(
            self.record, CardTable(self.book.box, slots, eyes_of(mover))
        ):
            yield self.book.logged(choice, slots, mover), choice

    def _choice_for(self, move: Move) -> Any:
        """The author's own value for a move, so that nothing of a stranger's reaches the rules."""
        mover, public = self.due(), self._slots.view(None)
        public.learn({slot: self.face(slot) for slot in self.hand(mover) if slot in move.cards})
        for slots in hands_to_try(public, mover, self.packs()):
            with suppress(BrokenGame):  # the rules need not cope with a hand that cannot be
                for listed, choice in self._list(slots):
                    if listed == move:
                        return choice
        if move in self.moves():
            raise self.book.listing.broken(Unprovable())
        raise Illegal(Sentence("move.not-listed", "the rules have no such move now"))

    def _go_on(self, run: _Run) -> None:
        """Run the rules from where this began, as far as the answers reach."""
        slots, answers = run.slots.view(None), iter(run.answers)
        self.remarks, self._listed = [], None

        def serve(request: Request) -> Sequence[int]:
            if len(run.answers) > MAX_REQUESTS:
                raise Endless
            if (answer := next(answers, None)) is None:
                raise _Waiting(request)
            if answer.request != request:
                raise Unrepeatable
            slots.learn(answer.faces)
            self.remarks.clear()  # those were told after an earlier step
            return answer.outcome

        table = CardTable(self.book.box, slots, serve=serve, note=self.remarks.append)
        try:
            if (record := copy.deepcopy(self.record)) is not None:
                self.book.play(record, table, run.choice)
            else:
                record = self.book.start(table)
        except _Waiting as waiting:
            self._request, self._run = waiting.request, run
        else:
            self._settle(record)

    def _settle(self, record: Rules) -> None:
        self._request = self._run = None
        if record.turn is not None and self._moves < record.max_moves:
            self._turns += bool(self.record) and record.turn != self._active
            self._active = int(record.turn)
            self._request = Turn(self._active)
        self.record = record
