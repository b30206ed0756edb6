"""What a host says of its table, in the letter `offer`."""

from enum import StrEnum
from typing import NamedTuple

from engines.terms import Plain
from protocol.cards.group import digest
from protocol.charter import MAX_NODES, Terms
from protocol.keys import Keys
from protocol.lobby import CLOCKS
from protocol.lobby.score import Score
from protocol.text import printable
from protocol.wire import COUNT, Many, is_signed, read

MAX_EDITIONS = 4
_LONGEST = 64  # characters of another's word that are kept


class Holdup(StrEnum):
    """Why a seat holds the game up."""

    NONE = ""
    HELD = "held"  # for a player of the last game, whose name and old key it shows
    PICKING = "picking"  # a deck
    UNFIT = "unfit"  # its node lacks these rules, or has no deck for them


class Listed(NamedTuple):
    """A seat as the lobby shows it."""

    name: str = ""  # empty if it is free
    bot: str = ""
    key: bytes = b""
    is_old: bool = False  # its node knows `lobby` and `join`, and no `offer`
    note: str = Holdup.NONE
    deck: str | None = None  # the name of a ready-made one, or empty for a player's own

    @classmethod
    def read(cls, row: Plain) -> "Listed":
        name, bot, key, is_old, note, deck = read(row[:6], (str, str, bytes, bool, str, object))
        deck = None if deck is None else _shown(read(deck, str))
        return cls(_shown(name), _shown(bot), key, is_old, note, deck)

    @property
    def sitter(self) -> str:
        """Who is in it now."""
        return "" if self.note == Holdup.HELD else self.name


def _shown(text: str) -> str:
    return printable(text)[:_LONGEST]


class Offer(NamedTuple):
    editions: tuple[Terms, ...]  # of one game, with a rules version each, the best first
    seats: tuple[Listed, ...]
    chosen: int = 0  # the edition that this company would play
    clock: int = 0  # that the host wants; 0 for none
    waits: bool = False  # for the host's word, even with all seats taken
    score: Score | None = None  # None from a host who makes no offers
    revision: int = 0  # rises with all that a guest must know before the game begins

    @classmethod
    def read(cls, fields: Plain) -> "Offer":
        shape = (COUNT, range(CLOCKS.stop), bool, Many(tuple, MAX_NODES), object, COUNT)
        revision, clock, waits, rows, score, chosen = read(fields[: len(shape)], shape)
        editions = tuple(map(Terms.read, read(fields[len(shape) :], Many(object, MAX_EDITIONS))))
        read(chosen, range(len(editions)))
        seats, clock = tuple(map(Listed.read, rows)), clock if clock in CLOCKS else 0
        return cls(editions, seats, chosen, clock, waits, Score.read(score), revision)

    def write(self) -> tuple[Plain, ...]:
        """The editions come last and unwrapped, so that a card set lies no deeper here."""
        fields = (self.revision, self.clock, self.waits, self.seats, self.score, self.chosen)
        return (*fields, *(terms.write() for terms in self.editions))

    @property
    def terms(self) -> Terms:
        return self.editions[self.chosen]

    @property
    def agreed_clock(self) -> int:
        """An old node would not time its players."""
        return 0 if any(seat.is_old and seat.sitter for seat in self.seats) else self.clock


def claim_seat(old: Keys, table: bytes, key: bytes) -> bytes:
    """Proof that whoever had these keys at the last table has `key` at this one."""
    return old.signing.sign(digest("seat claim", table, key)).signature


def is_claim(claim: bytes, old_key: bytes, table: bytes, key: bytes) -> bool:
    return len(claim) == 64 and is_signed(old_key, digest("seat claim", table, key), claim)
