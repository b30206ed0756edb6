"""What the nodes of a table sign: the messages of the log, and notes beside it."""

from collections.abc import Iterable
from typing import NamedTuple

from engines.sentences import Sentence
from engines.terms import Plain
from protocol.charter import MAX_NODES, NODE, NODES, Charter
from protocol.wire import COUNT, HASH, TOO_LARGE, Frame, Unreadable, read

NOTES = frozenset({"beat", "relay", "chat", "handover", "rematch"})
AMEND = b"amend"  # not text, so that the first release cannot read it, and blames nobody
MAX_LOGGED = 32 * 1024  # bytes in a message of the log; a shuffle of 54 cards takes under 10 KB
STRANGER = Sentence("wire.stranger", "it is signed by no node of this table")
_MISADDRESSED = Sentence("wire.misaddressed", "it is for another table, or in another node's name")


def mask_of(nodes: Iterable[int]) -> int:
    return sum(1 << node for node in set(nodes))


def nodes_in(mask: int) -> list[int]:
    return [node for node in range(mask.bit_length()) if mask >> node & 1]


def covers(larger: int, smaller: int) -> bool:
    return larger & smaller == smaller


class Message(NamedTuple):
    epoch: int  # the nodes that are out
    step: int  # in a note: how many steps its author has
    previous: bytes  # the head before that step
    author: int
    kind: str | bytes
    payload: Plain
    state: bytes  # the hash of its author's public state at that head
    frame: bytes
    body: bytes

    @classmethod
    def read(cls, data: bytes, charter: Charter, frame: Frame | None = None) -> "Message":
        frame = frame or Frame.read(data)
        author = charter.node_of(frame.key)
        if author is None:
            raise Unreadable(STRANGER)
        message = cls.open(data, charter, frame)
        if message.author != author:
            raise Unreadable(_MISADDRESSED)
        if message.kind not in NOTES and len(data) > MAX_LOGGED:
            raise Unreadable(TOO_LARGE)
        if message.kind not in NOTES:
            read(message.epoch, range(1 << max(MAX_NODES, len(charter.members))))
        return message

    @classmethod
    def open(cls, data: bytes, charter: Charter, frame: Frame) -> "Message":
        """Whoever has signed it."""
        table, *fields = read(frame.open(), (HASH, NODES, COUNT, HASH, NODE, object, object, HASH))
        message = cls._make([*fields, data, frame.body])
        if message.kind != AMEND:
            read(message.kind, str)
        if table != charter.hash:
            raise Unreadable(_MISADDRESSED)
        return message


def read_logged(data: bytes, charter: Charter) -> Message:
    """From a relay or a file. A note has the same form, and would pass for a false message."""
    message = Message.read(data, charter)
    if message.kind in NOTES:
        raise Unreadable(Sentence("wire.note-in-log", "it is a note, and no part of the log"))
    return message
