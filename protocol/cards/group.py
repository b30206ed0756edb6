"""Ed25519's prime-order group by way of libsodium, the protocol's hashes, and their wire forms."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from hashlib import blake2b
from typing import TypeAlias

from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from engines.sentences import Explained, Sentence

Point: TypeAlias = bytes

SIZE = 32
ORDER = 2**252 + 27742317777372353535851937790883648493
IDENTITY: Point = b"\x01" + bytes(31)
BASE: Point = b"\x58" + b"\x66" * 31

_OUTSIDE = Sentence("proof.outside-group", "a point is not in the group")


class BadProof(Explained):
    """A proof is malformed or false."""


def add(left: Point, right: Point) -> Point:
    if left == IDENTITY:
        return right
    return left if right == IDENTITY else sodium.crypto_core_ed25519_add(left, right)


def sub(left: Point, right: Point) -> Point:
    return sodium.crypto_core_ed25519_sub(left, right)


def total(points: Iterable[Point]) -> Point:
    return reduce(add, points, IDENTITY)


def mul(scalar: int, point: Point) -> Point:
    """Multiply by any integer. Raises BadProof if the point is outside the group, even for 0."""
    if point == IDENTITY:
        return IDENTITY
    if scalar % ORDER == 0:
        read_point(point)
        return IDENTITY
    if point == BASE:
        return sodium.crypto_scalarmult_ed25519_base_noclamp(write_scalar(scalar))
    try:
        return sodium.crypto_scalarmult_ed25519_noclamp(write_scalar(scalar), point)
    except CryptoError:
        raise BadProof(_OUTSIDE) from None


def combine(scalars: Iterable[int], points: Iterable[Point]) -> Point:
    """The sum of each point times its scalar."""
    return total(mul(scalar, point) for scalar, point in zip(scalars, points, strict=True))


def digest(label: str, *parts: bytes | int) -> bytes:
    """32 bytes that no other label or sequence of parts gives."""
    return blake2b(_frame(label, parts), digest_size=SIZE).digest()


def scalar_from(label: str, *parts: bytes | int) -> int:
    """A non-zero scalar. Reducing 512 bits leaves a bias below 2**-259."""
    wide = blake2b(_frame(label, parts), digest_size=2 * SIZE).digest()
    return 1 + int.from_bytes(wide, "little") % (ORDER - 1)


def scalars_from(label: str, seed: bytes, count: int) -> list[int]:
    return [scalar_from(label, seed, index) for index in range(count)]


def point_from(label: str, *parts: bytes | int) -> Point:
    """A point whose logarithm nobody knows, to the base or to any other such point."""
    return sodium.crypto_core_ed25519_from_uniform(digest(label, *parts))


@lru_cache(maxsize=4096)
def card_point(card: int) -> Point:
    return point_from("card", card)


def _frame(label: str, parts: Iterable[bytes | int]) -> bytes:
    fields = [b"s" + label.encode()]
    fields += [b"b" + part if isinstance(part, bytes) else b"i%d" % part for part in parts]
    return b"".join([len(field).to_bytes(4, "big") + field for field in fields])


def write_scalar(scalar: int) -> bytes:
    return (scalar % ORDER).to_bytes(SIZE, "little")


def read_list(value: object, count: int) -> Sequence[object]:
    if not isinstance(value, list | tuple) or len(value) != count:
        raise BadProof(
            Sentence(
                "proof.wrong-length", "a part of a proof must be a list of {count}", count=count
            )
        )
    return value


def read_scalars(value: object, count: int) -> list[int]:
    items = read_list(value, count)
    scalars = [int.from_bytes(_read_bytes(item), "little") for item in items]
    if any(scalar >= ORDER for scalar in scalars):
        raise BadProof(Sentence("proof.large-scalar", "a scalar is not below the group's order"))
    return scalars


def read_point(value: object) -> Point:
    """A canonical element of the prime-order group, other than the identity."""
    point = read_factor(value)
    if not sodium.crypto_core_ed25519_is_valid_point(point):
        raise BadProof(_OUTSIDE)
    return point


def read_factor(value: object) -> Point:
    """Like `read_point`, for a point that goes through `mul` before it is added or trusted.

    libsodium tests membership in every multiplication, and a second test costs half as much again.
    """
    point = _read_bytes(value)
    if point == IDENTITY:
        raise BadProof(Sentence("proof.identity", "a point is the identity"))
    return point


def _read_bytes(value: object) -> bytes:
    if not isinstance(value, bytes) or len(value) != SIZE:
        raise BadProof(
            Sentence("proof.wrong-size", "a point or a scalar must be {size} bytes", size=SIZE)
        )
    return value
