"""The state of a game whose rules numba compiles: one numpy record."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from engines import record
from engines.dealer import Dealer
from engines.game import State, World
from engines.record import EVERYONE, MAX_MOVES, MAX_PLAYERS, NOBODY, UNKNOWN, Ints, Record
from engines.sentences import Sentence
from engines.terms import Chance, Deal, Illegal, Move, Pass, Plain, Request, Show, Shuffle, Turn

R = TypeVar("R", bound=Record)

# For each seat and then for a spectator, by who has seen a card: whether it is hidden from them.
_HIDDEN_FROM = [np.arange(256) & eyes != eyes for eyes in (1, 2, 4, 8, EVERYONE)]


class CompiledRules(NamedTuple):
    """A game's compiled rules, which serve live play and the search alike.

    A *code* is a move as one int64. It names cards by face, never by slot, so that it means the
    same in every world that the search deals.
    """

    list_moves: Callable[[Any, Ints], int]  # writes the sensible moves' codes; returns how many
    play: Callable[[Any, int], None]  # makes a listed move
    resume: Callable[[Any], None]  # goes on after a request was served


class CompiledState(State[R]):
    rules: ClassVar[CompiledRules]

    def __init__(self, array: NDArray[Any]) -> None:
        self.array = array
        self.record = array[0]

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        # As bytes, for numpy copies a record field by field, which takes five times as long.
        CompiledState.__init__(twin, self.array.view(np.uint8).copy().view(self.array.dtype))
        return twin

    def view(self, seat: int | None) -> Self:
        view = self.copy()
        hidden = _HIDDEN_FROM[MAX_PLAYERS if seat is None else seat].take(self.record.seen)
        view.record.face[hidden] = UNKNOWN
        return view

    @property
    def players(self) -> int:
        return int(self.record.players)

    @property
    def active(self) -> int:
        return int(self.record.active)

    @property
    def round_number(self) -> int:
        return int(self.record.round_number)

    @property
    def mover(self) -> int | None:
        return int(self.record.seat) if self.record.awaits == record.MOVE else None

    @property
    def over(self) -> bool:
        return bool(self.record.awaits == record.NOTHING)

    def awaits(self) -> Request | None:
        kind, seat, count = int(self.record.awaits), int(self.record.seat), self.record.asked
        if kind == record.MOVE:
            return Turn(seat)
        items = tuple(self.record.ask[:count].tolist())
        receivers = self.record.ask_seat[:count].tolist()
        match kind:
            case record.CHANCE | record.DICE:
                return Chance(items, dice=kind == record.DICE)
            case record.SHUFFLE:
                return Shuffle(items, None if seat == NOBODY else seat)
            case record.DEAL:
                return Deal(tuple(zip(items, receivers, strict=True)))
            case record.SHOW | record.SCORE:
                return Show(items, final=kind == record.SCORE)
            case record.PASS:
                return Pass(items[0], receivers[0])
        return None

    def serve(self, outcome: Sequence[int] = ()) -> None:
        self.record.ask[: len(outcome)] = outcome
        record.mark_served(self.record)
        self.rules.resume(self.record)

    def learn(self, faces: Mapping[int, int]) -> None:
        for slot, face in faces.items():
            self.record.face[slot] = face

    def forget(self, slots: Sequence[int]) -> None:
        for slot in slots:
            holder = self.holder(slot)
            self.record.face[slot] = UNKNOWN
            self.record.seen[slot] = 0 if holder is None else 1 << holder

    def expose(self, faces: Mapping[int, int]) -> None:
        self.learn(faces)
        self.record.seen[list(faces)] = EVERYONE

    def face(self, slot: int) -> int:
        return int(self.record.face[slot])

    def holder(self, slot: int) -> int | None:
        seat = int(self.record.holder[slot])
        return None if seat == NOBODY else seat

    def is_open(self, slot: int) -> bool:
        return bool(self.record.seen[slot] == EVERYONE)

    def hand(self, seat: int) -> list[int]:
        return [slot for slot, holder in enumerate(self.record.holder.tolist()) if holder == seat]

    def packs(self) -> list[range]:
        size = int(self.record.pack_size)
        return [range(first, first + size) for first in range(0, len(self.record.face), size)]

    def check(self, move: Move) -> None:
        mover = self.due()
        if move.cards and len(set(move.cards) & set(self.hand(mover))) != len(move.cards):
            raise Illegal(
                Sentence(
                    "move.not-in-hand", "a move plays only cards in your hand, each of them once"
                )
            )
        public = self.view(None)
        public.learn({slot: self.face(slot) for slot in move.cards})
        public._check(move)

    def apply(self, move: Move) -> None:
        for slot in move.cards:
            self.record.seen[slot] = EVERYONE
        self._apply(move)

    def codes(self) -> list[int]:
        codes = np.empty(MAX_MOVES, np.int64)
        count = self.rules.list_moves(self.record, codes)
        return [int(code) for code in codes[:count]]

    def world(self, random: Random) -> World:
        return _DealtWorld(self, random)

    def public(self) -> Plain:
        seen, holders = self.record.seen.tolist(), self.record.holder.tolist()
        known = zip(self.record.face.tolist(), seen, strict=True)
        faces = [face if seen_by == EVERYONE else UNKNOWN for face, seen_by in known]
        turn = [self.round_number, self.active, int(self.record.awaits), self.mover]
        return [turn, faces, seen, holders, self._public()]

    @abstractmethod
    def _check(self, move: Move) -> None:
        """Judge a stranger's move in full: verb, number of arguments, ranges, then the rules."""

    @abstractmethod
    def _apply(self, move: Move) -> None: ...

    @abstractmethod
    def _public(self) -> Plain:
        """The game's own fields, as lists and integers."""


class _DealtWorld(World):
    """For a compiled game that brings no policy."""

    def __init__(self, view: CompiledState[Any], random: Random) -> None:
        self._state, self._dealer = view.copy(), Dealer(random.getrandbits(64))
        self._state.learn(view.guess(random))
        self.mover = view.mover

    def choices(self) -> Sequence[int]:
        return self._state.codes()

    def name(self, choice: int) -> Hashable:
        return choice

    def make(self, choice: int) -> None:
        self._state.rules.play(self._state.record, choice)
        self._dealer.serve(self._state)
        self.mover = self._state.mover

    def scores(self) -> list[int]:
        return self._state.scores()

    def winners(self) -> list[int]:
        return self._state.winners()
