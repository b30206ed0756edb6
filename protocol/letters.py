"""Signed messages from before or outside the charter: the lobby's, and a spectator's."""

from typing import NamedTuple

from engines.sentences import Sentence
from engines.terms import Plain
from protocol.keys import Keys, table_id_of
from protocol.wire import TOO_LARGE, Blob, Frame, Unreadable, read, sign

MAX_GUEST_LETTER = 8 * 1024  # bytes; anybody can write one
MAX_HOST_LETTER = 64 * 1024


class Letter(NamedTuple):
    kind: str
    payload: Plain
    key: bytes
    from_host: bool


def write_letter(keys: Keys, table: bytes, kind: str, payload: Plain) -> bytes:
    return sign(keys.signing, (table, kind, payload))


def is_letter(frame: Frame) -> bool:
    return frame.body.startswith(b"\x93")


def read_letter(frame: Frame, table: bytes) -> Letter:
    from_host = table_id_of(frame.key) == table
    if len(frame.body) > (MAX_HOST_LETTER if from_host else MAX_GUEST_LETTER):
        raise Unreadable(TOO_LARGE)
    address, kind, payload = read(frame.open(), (Blob(16), str, object))
    if address != table:
        raise Unreadable(Sentence("wire.other-table", "it is for another table"))
    return Letter(kind, payload, frame.key, from_host)
