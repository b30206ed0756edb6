"""What every game offers, compiled or in plain Python: a way to start, a state, and a notation."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import Any, Generic, Self, TypeVar

from engines.sentences import Sentence
from engines.terms import UNKNOWN, BadSetup, Illegal, Move, Plain, Request, Setup, Source

R = TypeVar("R")
S = TypeVar("S", bound="State[Any]")


class World(ABC):
    """One way that a view might be in truth, to try moves in. It makes its own luck."""

    mover: int | None  # None once the game is over

    @abstractmethod
    def choices(self) -> Sequence[Any]:
        """The mover's. At first they are in the order of the view's `codes`."""

    @abstractmethod
    def name(self, choice: Any) -> Hashable:
        """What a choice is called in every world: its cards go by face."""

    @abstractmethod
    def make(self, choice: Any) -> None: ...

    @abstractmethod
    def scores(self) -> list[int]: ...

    @abstractmethod
    def winners(self) -> list[int]: ...


class State(ABC, Generic[R]):
    """A game in progress: all that is public, and the faces that this copy knows.

    Cards lie in numbered slots, and a shuffle moves the faces among them. At the start slot i
    holds face i, open. Who holds a slot and who has seen it are public.
    """

    record: R  # the game's own form of it

    @abstractmethod
    def copy(self) -> Self: ...

    @abstractmethod
    def view(self, seat: int | None) -> Self:
        """A copy with only the faces that this seat, or a spectator, has seen."""

    @property
    @abstractmethod
    def players(self) -> int: ...

    @property
    @abstractmethod
    def active(self) -> int:
        """Whose turn it is. Another seat may be awaited, to answer or to discard."""

    @property
    @abstractmethod
    def round_number(self) -> int: ...

    @property
    @abstractmethod
    def mover(self) -> int | None:
        """The seat whose move is awaited, if a move is."""

    @property
    @abstractmethod
    def over(self) -> bool: ...

    def due(self) -> int:
        """The mover. Raises Illegal if there is none."""
        if (mover := self.mover) is not None:
            return mover
        if self.over:
            raise Illegal(Sentence("move.game-over", "the game is over"))
        raise Illegal(Sentence("move.none-due", "no move is due now"))

    @abstractmethod
    def awaits(self) -> Request | None: ...

    @abstractmethod
    def serve(self, outcome: Sequence[int] = ()) -> None:
        """Go on from a chance event, or from a request for cards whose faces were learnt."""

    @abstractmethod
    def learn(self, faces: Mapping[int, int]) -> None: ...

    @abstractmethod
    def forget(self, slots: Sequence[int]) -> None:
        """These hidden slots get other cards, so only a holder will know them."""

    @abstractmethod
    def expose(self, faces: Mapping[int, int]) -> None:
        """These cards were shown by a move that is taken back: they stay in hand, but open."""

    @abstractmethod
    def face(self, slot: int) -> int: ...

    @abstractmethod
    def holder(self, slot: int) -> int | None: ...

    @abstractmethod
    def is_open(self, slot: int) -> bool: ...

    @abstractmethod
    def hand(self, seat: int) -> list[int]:
        """The slots that a seat holds."""

    @abstractmethod
    def packs(self) -> list[range]:
        """A face never leaves its pack."""

    def guess(self, random: Random) -> dict[int, int]:
        """The unseen faces, dealt at random to the slots that this copy does not know."""
        guessed: dict[int, int] = {}
        for pack in self.packs():
            faces = [self.face(slot) for slot in pack]
            unseen = sorted(set(pack).difference(faces))
            random.shuffle(unseen)
            guessed |= {s: unseen.pop() for s, f in zip(pack, faces, strict=True) if f == UNKNOWN}
        return guessed

    @abstractmethod
    def world(self, random: Random) -> World:
        """From a view in which a move is due."""

    @abstractmethod
    def check(self, move: Move) -> None:
        """Raise BadMove unless the awaited seat may do this.

        Only what is public and the cards that the move shows count, so all nodes judge alike.
        """

    @abstractmethod
    def apply(self, move: Move) -> None:
        """Make a move that has passed `check`."""

    @abstractmethod
    def codes(self) -> list[int]:
        """The same as `moves`, with each as one integer, for the bots."""

    @abstractmethod
    def move_for(self, code: int) -> Move: ...

    def moves(self) -> list[Move]:
        """The sensible moves of the awaited seat, whose faces this copy must know."""
        return [self.move_for(code) for code in self.codes()]

    @abstractmethod
    def public(self) -> Plain:
        """What every node agrees on, in the documented form that the protocol hashes."""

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
        raise BadSetup(Sentence("deck.none", "this game has no decks"))
