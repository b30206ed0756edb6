"""Cards encrypted by ElGamal, under one node's key or the sum of several."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from protocol.cards.group import (
    BASE,
    IDENTITY,
    Point,
    add,
    card_point,
    digest,
    mul,
    read_list,
    read_point,
    sub,
    total,
)


class Cipher(NamedTuple):
    """The card M under the key K: a = rG and b = M + rK."""

    a: Point
    b: Point


def plain(card: int) -> Cipher:
    """An open card, ready to enter a shuffle under any key."""
    return Cipher(IDENTITY, card_point(card))


def public_key(secret: int) -> Point:
    return mul(secret, BASE)


def reencrypt(cipher: Cipher, key: Point, mask: int) -> Cipher:
    """The same card under the same key, unrecognisable without the mask or the key's secret."""
    return Cipher(add(cipher.a, mul(mask, BASE)), add(cipher.b, mul(mask, key)))


def decrypt(secret: int, cipher: Cipher) -> Point:
    return sub(cipher.b, mul(secret, cipher.a))


def strip(cipher: Cipher, shares: Iterable[Point]) -> Cipher:
    """Take off the keys of the nodes that gave these shares. With none left, b is the card."""
    return Cipher(cipher.a, sub(cipher.b, total(shares)))


def halves(ciphers: Iterable[Cipher]) -> list[Point]:
    return [half for cipher in ciphers for half in cipher]


def digest_ciphers(ciphers: Iterable[Cipher]) -> bytes:
    return digest("ciphers", *halves(ciphers))


def write_ciphers(ciphers: Iterable[Cipher]) -> list[list[Point]]:
    return [list(cipher) for cipher in ciphers]


def read_ciphers(
    value: object, count: int, read_half: Callable[[object], Point] = read_point
) -> list[Cipher]:
    """Exactly `count` ciphers. An open card is refused: its first half is the identity."""
    pairs = [read_list(pair, 2) for pair in read_list(value, count)]
    return [Cipher(read_half(a), read_half(b)) for a, b in pairs]
