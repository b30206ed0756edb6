"""What every game offers: a way to start, a state, and a notation."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from engines import record
from engines.record import EVERYONE, MAX_MOVES, MAX_PLAYERS, NOBODY, UNKNOWN, Ints, Record
from engines.terms import (
    BadSetup,
    Chance,
    Deal,
    Illegal,
    Move,
    Pass,
    Plain,
    Request,
    Setup,
    Show,
    Shuffle,
    Source,
    Turn,
)

R = TypeVar("R", bound=Record)
S = TypeVar("S", bound="State[Any]")

# For each seat and then for a spectator, by who has seen a card: whether it is hidden from them.
_HIDDEN_FROM = [np.arange(256) & eyes != eyes for eyes in (1, 2, 4, 8, EVERYONE)]


class Rules(NamedTuple):
    """A game's compiled rules, which serve live play and the search alike.

    A *code* is a move as one int64. It names cards by face, never by slot, so that it means the
    same in every world that the search deals.
    """

    list_moves: Callable[[Any, Ints], int]  # writes the sensible moves' codes; returns how many
    play: Callable[[Any, int], None]  # makes a listed move
    resume: Callable[[Any], None]  # goes on after a request was served


class State(ABC, Generic[R]):
    """A game in progress: all that is public, and the faces that this copy knows."""

    rules: ClassVar[Rules]

    def __init__(self, array: NDArray[Any]) -> None:
        self.array = array
        self.record: R = array[0]

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        # As bytes, for numpy copies a record field by field, which takes five times as long.
        State.__init__(twin, self.array.view(np.uint8).copy().view(self.array.dtype))
        return twin

    def view(self, seat: int | None) -> Self:
        """A copy with only the faces that this seat, or a spectator, has seen."""
        view = self.copy()
        hidden = _HIDDEN_FROM[MAX_PLAYERS if seat is None else seat].take(self.record.seen)
        view.record.face[hidden] = UNKNOWN
        return view

    @property
    def players(self) -> int:
        return int(self.record.players)

    @property
    def active(self) -> int:
        """Whose turn it is. Another seat may be awaited, to answer or to discard."""
        return int(self.record.active)

    @property
    def round_number(self) -> int:
        return int(self.record.round_number)

    @property
    def mover(self) -> int | None:
        """The seat whose move is awaited, if a move is."""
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
        """Go on from a chance event, or from a request for cards whose faces were learnt."""
        self.record.ask[: len(outcome)] = outcome
        record.mark_served(self.record)
        self.rules.resume(self.record)

    def learn(self, faces: Mapping[int, int]) -> None:
        for slot, face in faces.items():
            self.record.face[slot] = face

    def forget(self, slots: Sequence[int]) -> None:
        """These hidden slots get other cards, so only a holder will know them."""
        for slot in slots:
            holder = self.holder(slot)
            self.record.face[slot] = UNKNOWN
            self.record.seen[slot] = 0 if holder is None else 1 << holder

    def face(self, slot: int) -> int:
        return int(self.record.face[slot])

    def holder(self, slot: int) -> int | None:
        seat = int(self.record.holder[slot])
        return None if seat == NOBODY else seat

    def is_open(self, slot: int) -> bool:
        return bool(self.record.seen[slot] == EVERYONE)

    def hand(self, seat: int) -> list[int]:
        """The slots that a seat holds."""
        return [slot for slot, holder in enumerate(self.record.holder.tolist()) if holder == seat]

    def packs(self) -> list[range]:
        size = int(self.record.pack_size)
        return [range(first, first + size) for first in range(0, len(self.record.face), size)]

    def check(self, move: Move) -> None:
        """Raise BadMove unless the awaited seat may do this.

        Only what is public and the cards that the move shows count, so all nodes judge alike.
        """
        if self.mover is None:
            raise Illegal("the game is over" if self.over else "no move is due now")
        if move.cards and len(set(move.cards) & set(self.hand(self.mover))) != len(move.cards):
            raise Illegal("a move plays only cards in your hand, each of them once")
        public = self.view(None)
        public.learn({slot: self.face(slot) for slot in move.cards})
        public._check(move)

    def apply(self, move: Move) -> None:
        """Make a move that has passed `check`."""
        for slot in move.cards:
            self.record.seen[slot] = EVERYONE
        self._apply(move)

    def codes(self) -> list[int]:
        codes = np.empty(MAX_MOVES, np.int64)
        count = self.rules.list_moves(self.record, codes)
        return [int(code) for code in codes[:count]]

    def moves(self) -> list[Move]:
        """The sensible moves of the awaited seat, whose faces this copy must know."""
        return [self.move_for(code) for code in self.codes()]

    def public(self) -> Plain:
        """What every node agrees on, in the documented form that the protocol hashes."""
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

    @abstractmethod
    def move_for(self, code: int) -> Move: ...

    @abstractmethod
    def scores(self) -> list[int]:
        """By seat, counting only the faces that this copy knows."""

    @abstractmethod
    def winners(self) -> list[int]: ...

    def hit_limit(self) -> bool:
        """Whether a limit on rounds ended the game."""
        return False


class Notation(ABC, Generic[S]):
    """A view in words: text to move and back, and an account of what happens."""

    def __init__(self, view: S, names: Sequence[str], seat: int | None) -> None:
        self.view = view
        self.names = names
        self.seat = seat  # whose view it is; None for a spectator

    def split(self, line: str) -> list[str]:
        """Break a line into commands. The first is one move; the rest are split again later."""
        return [line]

    @abstractmethod
    def parse(self, text: str) -> Move:
        """Read one move by the awaited seat, or raise BadMove. It is still to be checked."""

    @abstractmethod
    def format(self, move: Move) -> str:
        """ASCII (names aside) that `parse` reads back as this move."""

    @abstractmethod
    def tell_move(self, move: Move, after: S) -> list[str]:
        """Lines for the log. The view is from before the move, and knows the cards it shows."""

    @abstractmethod
    def tell_served(self, outcome: Sequence[int], after: S) -> list[str]:
        """Lines for the log, often none, on the request that the view awaits being served."""

    @abstractmethod
    def prompt(self) -> str:
        """One short line on what the awaited seat is to do, with an example to type."""

    @abstractmethod
    def describe(self) -> dict[str, Plain]:
        """The view for programs: JSON's `view`."""

    def preview(self, move: Move) -> list[str]:
        """What a legal move would do, in a line or two, as far as the view can tell."""
        return []

    def warning(self, move: Move) -> str | None:
        """Why a person should be asked before this move is made."""
        return None

    def refusal(self) -> Move | None:
        """If an offer awaits an answer, the move that declines it. Reads no hidden card."""
        return None


class Game(ABC, Generic[S]):
    notation: type[Notation[S]]

    @abstractmethod
    def start(self, setup: Setup) -> S:
        """The state before any chance. Cards and decks may be a stranger's: raise BadSetup."""

    def read_cards(self, source: Source | None) -> Plain:
        """A card set for `Setup.cards`: the file's, or the one that comes with the game."""
        return None

    def read_deck(self, cards: Plain, choice: Source | str | None, seat: int) -> Plain:
        """A deck for `Setup.decks`: from a file, by name, or the default for a seat."""
        return None

    def write_deck(self, cards: Plain, deck: Plain) -> str:
        """A deck in its standard form as text."""
        raise BadSetup("this game has no decks")
