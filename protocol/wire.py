"""Bytes from strangers: msgpack within limits, checked against a shape, inside a signed frame."""

from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple

import msgpack
from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey, VerifyKey

from engines.sentences import Explained, Sentence
from engines.terms import Plain

VERSION = 1
MAX_FRAME = 160 * 1024
MAX_DEPTH = 10
MAX_ITEMS = 1024  # in one array or map
MAX_TEXT = 2048  # bytes


TOO_LARGE = Sentence("wire.too-large", "it is too large")


class Unreadable(Explained):
    """Not what the protocol says. Unless it was signed for the log, nobody is to blame."""


def pack(value: Plain) -> bytes:
    packed: bytes = msgpack.packb(value)
    return packed


def unpack(data: bytes, items: int = MAX_ITEMS) -> Plain:
    """Arrays come back as tuples."""
    limits = {"max_array_len": items, "max_map_len": items, "max_str_len": MAX_TEXT}
    try:
        value = msgpack.unpackb(data, use_list=False, max_ext_len=0, **limits)
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise Unreadable(
            Sentence("wire.not-msgpack", "it is not msgpack within the limits")
        ) from error
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        nested = [v.values() if type(v) is dict else v for v in level if type(v) in (tuple, dict)]
        if not nested:
            return value
        level = [item for container in nested for item in container]
    raise Unreadable(Sentence("wire.too-deep", "it is nested too deeply"))


@dataclass(frozen=True)
class Blob:
    size: int


@dataclass(frozen=True)
class Many:
    shape: Any
    most: int


HASH = Blob(32)
COUNT = range(2**32)


def read(value: Any, shape: Any) -> Any:
    """Return the value if it has this shape, else raise Unreadable.

    A shape is a type (`object` for anything), a range of integers, a Blob of bytes, Many of one
    shape, or a tuple of shapes.
    """
    if not _fits(value, shape):
        raise Unreadable(
            Sentence("wire.wrong-form", "it does not have the form that the protocol gives it")
        )
    return value


def _fits(value: Any, shape: Any) -> bool:
    """Every message passes through here many times, so it compares types in place of `match`."""
    kind = type(shape)
    if kind is type:
        return shape is object or type(value) is shape
    if kind is range:
        return type(value) is int and value in shape
    if kind is Blob:
        return type(value) is bytes and len(value) == shape.size
    if type(value) is not tuple:
        return False
    if kind is Many:
        return len(value) <= shape.most and all(map(_fits, value, repeat(shape.shape)))
    return len(value) == len(shape) and all(map(_fits, value, shape))


class Frame(NamedTuple):
    """The key travels with the body, so that nothing unsigned is ever parsed."""

    body: bytes
    signature: bytes
    key: bytes

    @classmethod
    def read(cls, data: bytes) -> "Frame":
        """Split a frame. The signature is still to be checked."""
        if len(data) > MAX_FRAME:
            raise Unreadable(TOO_LARGE)
        if not data.startswith((b"\x93\xc4", b"\x93\xc5", b"\x93\xc6")):
            raise Unreadable(Sentence("wire.not-a-frame", "it is not a frame"))
        frame = cls(*read(unpack(data, items=3), (bytes, Blob(64), HASH)))
        if pack(frame) != data:
            raise Unreadable(Sentence("wire.not-shortest", "it is not in its shortest form"))
        return frame

    def open(self) -> Plain:
        if not is_signed(self.key, self.body, self.signature):
            raise Unreadable(Sentence("wire.false-signature", "its signature is false"))
        return unpack(self.body)


def sign(key: SigningKey, content: Plain) -> bytes:
    body = pack(content)
    return pack(Frame(body, key.sign(body).signature, bytes(key.verify_key)))


def is_signed(key: bytes, body: bytes, signature: bytes) -> bool:
    try:
        VerifyKey(key).verify(body, signature)
    except BadSignatureError:
        return False
    return True
