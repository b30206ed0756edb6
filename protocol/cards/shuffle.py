"""A shuffle that proves it only permuted and re-encrypted (Terelius and Wikström, 2010).

The five equations, and the one departure from the paper, are in docs/cryptography.md.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate
from math import prod
from typing import NamedTuple

from engines.sentences import Sentence
from protocol.cards.elgamal import Cipher, digest_ciphers, read_ciphers, reencrypt, write_ciphers
from protocol.cards.group import (
    BASE,
    ORDER,
    BadProof,
    Point,
    add,
    combine,
    digest,
    mul,
    point_from,
    read_factor,
    read_list,
    read_scalars,
    scalar_from,
    scalars_from,
    sub,
    total,
)
from protocol.cards.proofs import Payload, write_proof

MAX_CARDS = 64

# The witnesses are four masks, then the weight of the card in each new place.
_MASKS = 4
_CHAIN_START = point_from("shuffle chain")


def prove_shuffle(
    secret: int, joint_key: Point, ciphers: Sequence[Cipher], context: bytes
) -> Payload:
    """The ciphers re-encrypted in a secret order, with proof."""
    count = _count(ciphers, ValueError)
    subject = _subject(joint_key, ciphers, context)
    seed = digest("shuffle seed", secret, subject)
    order = sorted(range(count), key=lambda card: digest("shuffle order", seed, card))
    masks = scalars_from("shuffle mask", seed, count)
    shuffled = [reencrypt(ciphers[card], joint_key, masks[i]) for i, card in enumerate(order)]
    return _prove(seed, subject, joint_key, shuffled, order, masks)


def check_shuffle(
    joint_key: Point, ciphers: Sequence[Cipher], payload: object, context: bytes
) -> list[Cipher]:
    count = _count(ciphers, BadProof)
    shuffled, commitments, links, (challenge, *responses) = _read(payload, count)
    statement = _statement(_subject(joint_key, ciphers, context), shuffled, commitments)
    weights = scalars_from("shuffle weight", statement, count)
    transcript = digest("shuffle links", statement, *links)

    # Every point received is multiplied, and so checked, before the commitments are summed.
    scaled = [challenge * weight for weight in weights]
    chain = _chain_announcement(transcript, links, prod(weights), challenge, responses)
    left_sides = [combine(scaled, row) for row in (commitments, *zip(*ciphers, strict=True))]
    surplus = sub(total(commitments), total(_generators(count)))
    left_sides.insert(0, mul(challenge, surplus))
    announcements = map(sub, _right_sides(joint_key, shuffled, responses), left_sides)
    if challenge != scalar_from("shuffle challenge", transcript, *announcements, chain):
        raise BadProof(
            Sentence("proof.shuffle", "the shuffled cards are not the cards that went in")
        )
    return shuffled


def _prove(
    seed: bytes,
    subject: bytes,
    key: Point,
    shuffled: Sequence[Cipher],
    order: Sequence[int],
    masks: Sequence[int],
) -> Payload:
    """Prove that place i holds the card that lay at order[i], re-encrypted with masks[i]."""
    count = len(order)
    openings = scalars_from("shuffle opening", seed, count)
    commitments = [mul(opening, BASE) for opening in openings]
    for card, generator in zip(order, _generators(count), strict=True):
        commitments[card] = add(commitments[card], generator)
    statement = _statement(subject, shuffled, commitments)
    weights = scalars_from("shuffle weight", statement, count)
    moved = [weights[card] for card in order]

    chain = _Chain.of(seed, moved)
    links = chain.links()
    transcript = digest("shuffle links", statement, *links)
    folds = scalars_from("shuffle fold", transcript, count)

    mask_witnesses = [sum(openings), _dot(weights, openings), -_dot(moved, masks)]
    witnesses = [*mask_witnesses, chain.folded_mask(folds, moved), *moved]
    nonces = scalars_from("nonce", digest("nonces", transcript, seed), len(witnesses))
    announcements = [*_right_sides(key, shuffled, nonces), chain.right_side(folds, nonces)]
    challenge = scalar_from("shuffle challenge", transcript, *announcements)
    return [write_ciphers(shuffled), commitments, links, write_proof(challenge, nonces, witnesses)]


class _Chain(NamedTuple):
    """Commitments to the running product of the moved weights, known by their exponents.

    Link i is masks[i]·G + products[i]·H. The two ends have no mask, so anyone can work them out.
    """

    masks: list[int]
    products: list[int]

    @classmethod
    def of(cls, seed: bytes, moved: Sequence[int]) -> "_Chain":
        masks = [0, *scalars_from("shuffle link mask", seed, len(moved) - 1), 0]
        return cls(masks, list(accumulate(moved, lambda x, y: x * y % ORDER, initial=1)))

    def links(self) -> list[Point]:
        inner = zip(self.masks[1:-1], self.products[1:-1], strict=True)
        return [combine(exponents, (BASE, _CHAIN_START)) for exponents in inner]

    def folded_mask(self, folds: Sequence[int], moved: Sequence[int]) -> int:
        return _dot(folds, self.masks[1:]) - _dot(folds, moved, self.masks[:-1])

    def right_side(self, folds: Sequence[int], nonces: Sequence[int]) -> Point:
        """Equation 5 by its exponents: two multiplications, however long the chain."""
        places = nonces[_MASKS:]
        mask = nonces[_MASKS - 1] + _dot(folds, places, self.masks[:-1])
        return combine((mask, _dot(folds, places, self.products[:-1])), (BASE, _CHAIN_START))


def _right_sides(key: Point, shuffled: Sequence[Cipher], values: Sequence[int]) -> list[Point]:
    """Equations 1 to 4, with nonces or responses where the witnesses stand."""
    opening_sum, opening, mask, _, *places = values
    return [
        mul(opening_sum, BASE),
        combine([opening, *places], [BASE, *_generators(len(shuffled))]),
        combine([mask, *places], [BASE, *(cipher.a for cipher in shuffled)]),
        combine([mask, *places], [key, *(cipher.b for cipher in shuffled)]),
    ]


def _chain_announcement(
    transcript: bytes,
    links: Sequence[Point],
    product: int,
    challenge: int,
    responses: Sequence[int],
) -> Point:
    """Equation 5. A link stands on both of its sides, but is multiplied only once."""
    places = responses[_MASKS:]
    folds = scalars_from("shuffle fold", transcript, len(places))
    right = [fold * place for fold, place in zip(folds, places, strict=True)]
    left = [fold * challenge for fold in folds]
    inner = [plus - minus for plus, minus in zip(right[1:], left[:-1], strict=True)]
    ends = right[0] - left[-1] * product
    return combine([responses[_MASKS - 1], ends, *inner], [BASE, _CHAIN_START, *links])


def _read(payload: object, count: int) -> tuple[list[Cipher], list[Point], list[Point], list[int]]:
    shuffled, commitments, links, proof = read_list(payload, 4)
    return (
        read_ciphers(shuffled, count, read_factor),
        [read_factor(item) for item in read_list(commitments, count)],
        [read_factor(item) for item in read_list(links, count - 1)],
        read_scalars(proof, 1 + _MASKS + count),
    )


def _count(ciphers: Sequence[Cipher], refusal: type[Exception]) -> int:
    if not 1 <= len(ciphers) <= MAX_CARDS:
        raise refusal(
            Sentence(
                "proof.shuffle-size",
                "a shuffle takes 1 to {most} cards, not {size}",
                most=MAX_CARDS,
                size=len(ciphers),
            )
        )
    return len(ciphers)


def _subject(key: Point, ciphers: Sequence[Cipher], context: bytes) -> bytes:
    return digest("shuffle", context, key, digest_ciphers(ciphers))


def _statement(subject: bytes, shuffled: Sequence[Cipher], commitments: Sequence[Point]) -> bytes:
    return digest("statement", subject, digest_ciphers(shuffled), *commitments)


@cache
def _generators(count: int) -> tuple[Point, ...]:
    return tuple(point_from("shuffle place", place) for place in range(count))


def _dot(*vectors: Iterable[int]) -> int:
    return sum(map(prod, zip(*vectors, strict=True))) % ORDER
