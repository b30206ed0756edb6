"""The bytes of a save or record: a header, then records that each have two checksums."""

import struct
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from engines.sentences import Sentence
from engines.terms import Plain
from node.failure import Failure
from protocol.messages import AMEND
from protocol.wire import MAX_FRAME, Frame, Unreadable, pack, read, unpack

FORMAT_VERSION = 2  # only of a file that has an amendment, which the first release cannot follow
MAX_FILE = 256 * 1024 * 1024

_MAGIC = b"nodealer"
_WORD = struct.Struct(">I")
HEADER = _MAGIC + _WORD.pack(1)
AMENDED_HEADER = _MAGIC + _WORD.pack(FORMAT_VERSION)
_MAX_RECORD = MAX_FRAME + 1024


class BadFile(Failure):
    pass


class _Garbled(Exception):
    pass


class Contents(NamedTuple):
    records: list[tuple[Plain, ...]]
    size: int  # in bytes, without a torn last record


class Damaged(BadFile):
    def __init__(self, path: object, before: Contents) -> None:
        byte, record = before.size, len(before.records) + 1
        super().__init__(
            Sentence(
                "file.damaged",
                "{path} is damaged at byte {byte}, in record {record}",
                path=path,
                byte=byte,
                record=record,
            )
        )
        self.before = before


def encode(record: tuple[Plain, ...]) -> bytes:
    body = pack(record)
    return _checked(_WORD.pack(len(body))) + _checked(body)


def file_of(records: Sequence[tuple[Plain, ...]]) -> bytes:
    header = AMENDED_HEADER if any(map(is_amendment, records)) else HEADER
    return header + b"".join(map(encode, records))


def is_amendment(record: tuple[Plain, ...]) -> bool:
    match record:
        case "message" | "evidence", bytes(frame) if AMEND in frame:  # which spares most a parse
            with suppress(Unreadable):
                return bool(read(unpack(Frame.read(frame).body), tuple)[5:6] == (AMEND,))
    return False


def is_torn_header(start: bytes) -> bool:
    return start != HEADER and HEADER.startswith(start.rstrip(b"\0"))


def check_header(start: bytes, path: object) -> None:
    if len(start) < len(HEADER) or not start.startswith(_MAGIC):
        raise BadFile(
            Sentence("file.foreign", "{path} is not a nodealer save or record", path=path)
        )
    (version,) = _WORD.unpack_from(start, len(_MAGIC))
    if version > FORMAT_VERSION:
        raise BadFile(
            Sentence(
                "file.newer",
                "{path} is from a newer nodealer: its format is {version}, and this one "
                "reads up to {newest}",
                path=path,
                version=version,
                newest=FORMAT_VERSION,
            )
        )
    if version == 0:
        raise BadFile(
            Sentence(
                "file.damaged-header",
                "{path} is damaged at byte {byte}, in its header",
                path=path,
                byte=len(_MAGIC),
            )
        )


def decode(data: bytes, path: object = "it") -> Contents:
    """A torn last record is left out. Any other fault in a record raises Damaged."""
    check_header(data, path)
    records: list[tuple[Plain, ...]] = []
    start = len(HEADER)
    try:
        while (head := _field(data, start, _WORD.size)) is not None:
            (length,) = _WORD.unpack(head)
            if length > _MAX_RECORD:
                raise _Garbled
            if (body := _field(data, start + 8, length)) is None:
                break
            record = unpack(body)
            if not (isinstance(record, tuple) and record and isinstance(record[0], str)):
                raise _Garbled
            records.append(record)
            start += length + 12
    except (_Garbled, Unreadable):
        raise Damaged(path, Contents(records, start)) from None
    return Contents(records, start)


def _checked(field: bytes) -> bytes:
    return field + _WORD.pack(zlib.crc32(field))


def _field(data: bytes, start: int, length: int) -> bytes | None:
    """None where the file breaks off, or runs on in zeros as it can after a power cut."""
    field = data[start : start + length]
    whole = _checked(field)
    if len(field) == length and data.startswith(whole, start):
        return field
    if whole.startswith(data[start:].rstrip(b"\0")):
        return None
    raise _Garbled
