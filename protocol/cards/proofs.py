"""Proofs that a node holds its card key, and deals, shows, passes and blinds cards honestly.

All five are one sigma protocol for linear relations. docs/cryptography.md has the wire forms.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from engines.sentences import Sentence
from protocol.cards.elgamal import (
    Cipher,
    decrypt,
    digest_ciphers,
    halves,
    public_key,
    read_ciphers,
    reencrypt,
    write_ciphers,
)
from protocol.cards.group import (
    BASE,
    IDENTITY,
    BadProof,
    Point,
    card_point,
    combine,
    digest,
    mul,
    read_factor,
    read_list,
    read_point,
    read_scalars,
    scalar_from,
    scalars_from,
    sub,
    write_scalar,
)

Payload: TypeAlias = Sequence["bytes | Payload"]


def prove_key(secret: int, context: bytes) -> Payload:
    """Prove that we know our key's secret, and so did not choose it to cancel the others."""
    return _key_claim(public_key(secret), context).prove(secret)


def check_key(key: Point, payload: object, context: bytes) -> None:
    _key_claim(read_point(key), context).check(
        payload, Sentence("proof.card-key", "the proof of the card key is false")
    )


def prove_shares(secret: int, ciphers: Sequence[Cipher], context: bytes) -> Payload:
    """Our decryption share of each cipher, with one proof for all of them."""
    shares = [mul(secret, cipher.a) for cipher in ciphers]
    return [shares, _shares_claim(public_key(secret), ciphers, shares, context).prove(secret)]


def check_shares(
    key: Point, ciphers: Sequence[Cipher], payload: object, context: bytes
) -> list[Point]:
    sent, proof = read_list(payload, 2)
    shares = _read_multiples(sent, [cipher.a for cipher in ciphers])
    _shares_claim(key, ciphers, shares, context).check(
        proof, Sentence("proof.share", "a decryption share is false")
    )
    return shares


def prove_shown(
    secret: int, ciphers: Sequence[Cipher], cards: Sequence[int], context: bytes
) -> Payload:
    """Prove that these ciphers, under our key alone, are these cards."""
    return _shown_claim(public_key(secret), ciphers, cards, context).prove(secret)


def check_shown(
    key: Point, ciphers: Sequence[Cipher], cards: Sequence[int], payload: object, context: bytes
) -> None:
    if len(cards) != len(ciphers):
        raise BadProof(
            Sentence(
                "proof.shown-count",
                "the cards shown must number {due}, not {shown}",
                due=len(ciphers),
                shown=len(cards),
            )
        )
    _shown_claim(key, ciphers, cards, context).check(
        payload, Sentence("proof.shown", "a card shown is not the card held")
    )


def prove_pass(secret: int, cipher: Cipher, receiver: Point, context: bytes) -> Payload:
    """A card that is under our key alone, encrypted anew for the receiver alone."""
    mask = scalar_from("pass mask", secret, context, receiver, *cipher)
    passed = reencrypt(Cipher(IDENTITY, decrypt(secret, cipher)), receiver, mask)
    claim = _pass_claim(public_key(secret), cipher, receiver, passed, context)
    return [write_ciphers([passed]), claim.prove(secret, mask)]


def check_pass(
    key: Point, cipher: Cipher, receiver: Point, payload: object, context: bytes
) -> Cipher:
    sent, proof = read_list(payload, 2)
    (passed,) = read_ciphers(sent, 1)
    claim = _pass_claim(key, cipher, receiver, passed, context)
    claim.check(proof, Sentence("proof.passed", "the card passed is not the card held"))
    return passed


def prove_blinding(secret: int, ciphers: Sequence[Cipher], context: bytes) -> Payload:
    """Every cipher times one fresh scalar: equal cards stay equal, but none can be named."""
    factor = scalar_from("blinding factor", secret, context, digest_ciphers(ciphers))
    blinded = [mul(factor, half) for half in halves(ciphers)]
    return [blinded, _blinding_claim(ciphers, blinded, context).prove(factor)]


def check_blinding(ciphers: Sequence[Cipher], payload: object, context: bytes) -> list[Cipher]:
    sent, proof = read_list(payload, 2)
    blinded = _read_multiples(sent, halves(ciphers))
    _blinding_claim(ciphers, blinded, context).check(
        proof, Sentence("proof.blinding", "the cards are not blinded alike")
    )
    return [Cipher(a, b) for a, b in zip(blinded[::2], blinded[1::2], strict=True)]


def write_proof(challenge: int, nonces: Sequence[int], witnesses: Sequence[int]) -> Payload:
    """The challenge, then the response for each witness."""
    responses = [k + challenge * x for k, x in zip(nonces, witnesses, strict=True)]
    return [write_scalar(scalar) for scalar in (challenge, *responses)]


class _Claim(NamedTuple):
    """In each row, the first point is the sum of the others, each times its secret witness.

    Folding the rows into one by random weights would save nothing: every point would still be
    multiplied once, and libsodium takes as long over a short scalar as over a long one.
    """

    subject: bytes
    rows: Sequence[Sequence[Point]]
    witness_count: int = 1

    def prove(self, *witnesses: int) -> Payload:
        statement = self._statement()
        nonces = scalars_from("nonce", digest("nonces", statement, *witnesses), len(witnesses))
        announcements = [combine(nonces, row[1:]) for row in self.rows]
        return write_proof(scalar_from("challenge", statement, *announcements), nonces, witnesses)

    def check(self, proof: object, complaint: str) -> None:
        challenge, *responses = read_scalars(proof, 1 + self.witness_count)
        announcements = [combine([-challenge, *responses], row) for row in self.rows]
        if challenge != scalar_from("challenge", self._statement(), *announcements):
            raise BadProof(complaint)

    def _statement(self) -> bytes:
        return digest("statement", self.subject, *(point for row in self.rows for point in row))


def _key_claim(key: Point, context: bytes) -> _Claim:
    return _Claim(digest("key", context), [(key, BASE)])


def _shares_claim(
    key: Point, ciphers: Sequence[Cipher], shares: Sequence[Point], context: bytes
) -> _Claim:
    subject = digest("shares", context, digest_ciphers(ciphers))
    rows = [(share, cipher.a) for share, cipher in zip(shares, ciphers, strict=True)]
    return _Claim(subject, [(key, BASE), *rows])


def _shown_claim(
    key: Point, ciphers: Sequence[Cipher], cards: Sequence[int], context: bytes
) -> _Claim:
    subject = digest("shown", context, digest_ciphers(ciphers), *cards)
    rows = [(sub(b, card_point(card)), a) for (a, b), card in zip(ciphers, cards, strict=True)]
    return _Claim(subject, [(key, BASE), *rows])


def _pass_claim(
    key: Point, cipher: Cipher, receiver: Point, passed: Cipher, context: bytes
) -> _Claim:
    rows = [
        (key, BASE, IDENTITY),
        (passed.a, IDENTITY, BASE),
        (sub(passed.b, cipher.b), sub(IDENTITY, cipher.a), receiver),
    ]
    return _Claim(digest("pass", context, digest_ciphers([cipher, passed])), rows, witness_count=2)


def _blinding_claim(ciphers: Sequence[Cipher], blinded: Sequence[Point], context: bytes) -> _Claim:
    return _Claim(digest("blinding", context), list(zip(blinded, halves(ciphers), strict=True)))


def _read_multiples(value: object, points: Sequence[Point]) -> list[Point]:
    """A non-zero multiple of each point: the identity only where the point is the identity."""
    return [
        IDENTITY if item == point == IDENTITY else read_factor(item)
        for item, point in zip(read_list(value, len(points)), points, strict=True)
    ]
