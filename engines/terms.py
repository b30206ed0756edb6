"""The plain values in which games, the protocol and the bots talk to each other."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from engines.sentences import Explained

Plain = Any  # what msgpack and JSON carry: None, booleans, integers, text, lists and maps of these

UNKNOWN = -1  # the face of a card that this copy of the state has not seen
EVERYONE = 0xFF  # who has seen an open card, spectators included


class BadMove(Explained, ValueError):
    """A move was refused. The message says why, and if it can, what would work."""


class Malformed(BadMove):
    """It cannot be read as a move."""


class Ambiguous(BadMove):
    """It can be read in several ways."""


class Illegal(BadMove):
    """It breaks a rule."""


class BadSetup(Explained, ValueError):
    """A game cannot start like this: wrong players, variant, deck or card set."""


class Move(NamedTuple):
    """A move as the log records it."""

    verb: str
    args: tuple[int, ...] = ()
    cards: tuple[int, ...] = ()  # slots in the mover's hand, which the move shows to everyone


@dataclass(frozen=True)
class Setup:
    players: int
    variant: str | None = None
    cards: Plain = None  # the card set, in a game with decks
    decks: tuple[Plain, ...] = ()  # one for each seat, in a game with decks


class Source(NamedTuple):
    """A file that the program has read on an engine's behalf."""

    name: str
    content: bytes


@dataclass(frozen=True)
class Turn:
    seat: int


@dataclass(frozen=True)
class Chance:
    """For each bound, a public number from 0 up to but not including it."""

    bounds: tuple[int, ...]
    dice: bool = False


@dataclass(frozen=True)
class Shuffle:
    """Mix these slots: a deck that nobody sees, or with a seat, a hand that its holder sees."""

    slots: tuple[int, ...]
    seat: int | None


@dataclass(frozen=True)
class Deal:
    cards: tuple[tuple[int, int], ...]  # a slot of a deck, and the seat that gets it


@dataclass(frozen=True)
class Show:
    slots: tuple[int, ...]  # in hands
    final: bool  # only scoring is left


@dataclass(frozen=True)
class Pass:
    """A card goes from hand to hand, seen by those two alone."""

    slot: int
    seat: int


Request = Turn | Chance | Shuffle | Deal | Show | Pass
