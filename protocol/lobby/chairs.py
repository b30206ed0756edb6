"""The seats of a lobby as its host keeps them: taken, held for somebody, or free."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engines.terms import Plain
from protocol.charter import Member, Place
from protocol.lobby.offer import is_claim
from protocol.peers import SILENT_SECONDS

_SETTLING_SECONDS = 1.5  # in which all that was missed in an absence is made up for


class SeatDeck(NamedTuple):
    cards: Plain = None  # None in a game without decks
    name: str | None = None  # as `Listed` has it


Decks = Mapping[int, SeatDeck]  # by each rules version that a seat can play


class Hold(NamedTuple):
    """A seat that is kept for a player of the last game."""

    name: str
    key: bytes  # at the last table
    place: Place | None = None  # of an old node, which cannot prove that it had that key
    last: bytes = b""  # the key that has had it here, and has fallen silent

    def is_for(self, name: str, member: Member, claim: bytes | None, table: bytes) -> bool:
        """An old node, which has no `claim`, still listens where it did in the last game."""
        if member.key == self.last:
            return True
        if claim is not None:
            return is_claim(claim, self.key, table, member.key)
        if self.place is None or name != self.name:
            return False
        hosts, port = member.place
        return port == self.place.port and not set(hosts).isdisjoint(self.place.hosts)


@dataclass
class Visit:
    """What a host knows of a guest."""

    member: Member
    is_old: bool
    hold: Hold | None = None  # that it came by
    asked: bytes = b""  # the decks in its last letter, which need not be checked again
    revision: int | None = None  # of the offer that it is ready for
    is_picking: bool = False
    heard: float = float("-inf")
    back: float = float("-inf")  # when it last came out of a silence

    def can_begin(self, revision: int, now: float) -> bool:
        """A silent guest may be dead, and a goodbye may lie behind letters that were held up."""
        is_here = now - self.heard <= SILENT_SECONDS and now - self.back >= _SETTLING_SECONDS
        return is_here and self.revision is not None and (self.is_old or self.revision == revision)


@dataclass
class Chair:
    name: str
    decks: Decks | None = None  # None until its guest has answered a change of game
    bot: str = ""
    guest: Visit | None = None  # else it is the host's to run


Spot = Chair | Hold | None
