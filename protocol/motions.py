"""What a table can decide outside the rules of its game, and how all its nodes consent to it.

The node whose move is due signs an *amendment* in place of that move, with every node's consent in
it. The step still has one speaker, so a motion needs no agreement on where in the log it stands,
and a consent is never a second message for a step.
"""

from collections.abc import Collection
from typing import NamedTuple

from engines.sentences import Explained, Sentence
from engines.terms import Plain
from protocol.cards.group import digest
from protocol.charter import MAX_MEMBERS, MAX_NODES, NODE, Charter, Member
from protocol.text import is_name
from protocol.wire import COUNT, Blob, Many, Unreadable, is_signed, pack, read

SEAT = range(MAX_NODES)
SIGNATURE = Blob(64)


class Objection(Explained):
    """The table cannot do this now. It says why."""


class Undo(NamedTuple):
    seat: int
    to: int  # the step of the earliest move that goes back
    steps: int  # of the log; with any other number it has lapsed
    serial: int  # so that asking again is another motion


class Resignation(NamedTuple):
    seat: int
    level: str  # of the bot that plays on, if the game does


class Retirement(NamedTuple):
    """A leaver's seats come under its heir's own key, so that the leaver's can be put out."""

    node: int
    heir: int


class Application(NamedTuple):
    seat: int
    name: str
    member: Member
    owner: int  # the node that the charter gives the seat; with another it has lapsed
    serial: int


Motion = Undo | Resignation | Retirement | Application
_KINDS: dict[type, str] = {
    Undo: "undo",
    Resignation: "resign",
    Retirement: "retire",
    Application: "seat",
}


def kind_of(motion: Motion) -> str:
    return _KINDS[type(motion)]


def write_motion(motion: Motion) -> Plain:
    return (kind_of(motion), *motion)


def id_of(written: Plain) -> bytes:
    return digest("motion", pack(written))


def read_motion(value: Plain, table: bytes) -> Motion:
    match read(value, tuple):
        case "undo", *fields:
            return Undo(*read(tuple(fields), (SEAT, COUNT, COUNT, COUNT)))
        case "resign", seat, str(level) if is_name(level):
            return Resignation(read(seat, SEAT), level)
        case "retire", *fields:
            return Retirement(*read(tuple(fields), (NODE, NODE)))
        case "seat", seat, str(name), member, *rest if is_name(name):
            entry = Member.read(member, table)
            return Application(read(seat, SEAT), name, entry, *read(tuple(rest), (NODE, COUNT)))
    raise Unreadable(Sentence("wire.unknown-motion", "it is no motion that this program knows"))


def consent_text(charter: Charter, motion_id: bytes, since: int) -> bytes:
    """`since` is the step of the last amendment, so that a consent serves only once."""
    return digest("consent", charter.hash, motion_id, since)


class Amendment(NamedTuple):
    """The payload of the message."""

    motion: Plain
    since: int
    consents: tuple[tuple[int, bytes], ...]  # by node, in order

    @classmethod
    def read(cls, payload: Plain) -> "Amendment":
        return cls(*read(payload, (tuple, COUNT, Many((NODE, SIGNATURE), MAX_MEMBERS))))

    def has_consent_of(self, nodes: Collection[int], charter: Charter) -> bool:
        text = consent_text(charter, id_of(self.motion), self.since)
        return [node for node, _ in self.consents] == sorted(nodes) and all(
            is_signed(charter.members[node].key, text, given) for node, given in self.consents
        )
