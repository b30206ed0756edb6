"""The bytes of a save or record: a header, then records that each have two checksums."""

import struct
import zlib
from typing import NamedTuple

from engines.terms import Plain
from protocol.wire import MAX_FRAME, Unreadable, pack, unpack

FORMAT_VERSION = 1
MAX_FILE = 256 * 1024 * 1024

_MAGIC = b"nodealer"
_WORD = struct.Struct(">I")
HEADER = _MAGIC + _WORD.pack(FORMAT_VERSION)
_MAX_RECORD = MAX_FRAME + 1024


class BadFile(Exception):
    """The rest of a sentence that begins with the file's name."""


class Contents(NamedTuple):
    records: list[tuple[Plain, ...]]
    size: int  # in bytes, without a torn last record


class Damaged(BadFile):
    def __init__(self, before: Contents) -> None:
        super().__init__(f"is damaged at byte {before.size}, in record {len(before.records) + 1}")
        self.before = before


def encode(record: tuple[Plain, ...]) -> bytes:
    body = pack(record)
    return _checked(_WORD.pack(len(body))) + _checked(body)


def is_torn_header(start: bytes) -> bool:
    return start != HEADER and HEADER.startswith(start.rstrip(b"\0"))


def check_header(start: bytes) -> None:
    if len(start) < len(HEADER) or not start.startswith(_MAGIC):
        raise BadFile("is not a nodealer save or record")
    (version,) = _WORD.unpack_from(start, len(_MAGIC))
    if version > FORMAT_VERSION:
        raise BadFile(
            f"is from a newer nodealer: its format is {version}, and this one reads up to "
            f"{FORMAT_VERSION}"
        )
    if version == 0:
        raise BadFile(f"is damaged at byte {len(_MAGIC)}, in its header")


def decode(data: bytes) -> Contents:
    """A torn last record is left out. Any other fault in a record raises Damaged."""
    check_header(data)
    records: list[tuple[Plain, ...]] = []
    start = len(HEADER)
    try:
        while (head := _field(data, start, _WORD.size)) is not None:
            (length,) = _WORD.unpack(head)
            if length > _MAX_RECORD:
                raise Unreadable
            if (body := _field(data, start + 8, length)) is None:
                break
            record = unpack(body)
            if not (isinstance(record, tuple) and record and isinstance(record[0], str)):
                raise Unreadable
            records.append(record)
            start += length + 12
    except Unreadable:
        raise Damaged(Contents(records, start)) from None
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
    raise Unreadable
