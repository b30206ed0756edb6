from collections import Counter
from hashlib import sha256
from math import prod

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocol.cards.elgamal import Cipher, decrypt, halves, plain, public_key, reencrypt
from protocol.cards.group import (
    BASE,
    ORDER,
    BadProof,
    add,
    card_point,
    combine,
    digest,
    mul,
    point_from,
    scalar_from,
    scalars_from,
)
from protocol.cards.shuffle import check_shuffle, prove_shuffle
from tests.protocol.cards.tampering import (
    JUNK,
    OUTSIDERS,
    encoded,
    fields,
    over_the_wire,
    point_paths,
    replaced,
    single_changes,
)

SECRETS = [scalar_from("node", node) for node in range(2)]
KEY = public_key(sum(SECRETS))
CONTEXT = b"step 1"
PILE = [reencrypt(plain(card), KEY, scalar_from("mask", card)) for card in range(3)]
PAYLOAD = over_the_wire(prove_shuffle(SECRETS[0], KEY, PILE, CONTEXT))
ROTATION = [[0, 1, 0], [0, 0, 1], [1, 0, 0]]


def opened(pile):
    cards = {card_point(card): card for card in range(len(pile))}
    return tuple(cards[decrypt(sum(SECRETS), cipher)] for cipher in pile)


def dot(*vectors):
    return sum(map(prod, zip(*vectors, strict=True)))


def shuffle_by(matrix, outputs=None):
    """Another client's prover, written from docs/cryptography.md. It will prove lies too.

    Row i of the matrix says how much of each card's weight goes to place i. The outputs are
    those that fit the matrix, unless others are given.
    """
    places = [point_from("shuffle place", place) for place in range(3)]
    masks, openings, link_masks = (scalars_from(name, b"", 3) for name in "mol")
    if outputs is None:
        columns = list(zip(*PILE, strict=True))
        outputs = [Cipher(*(combine(row, half) for half in columns)) for row in cofactors(matrix)]
    shuffled = [reencrypt(cipher, KEY, mask) for cipher, mask in zip(outputs, masks, strict=True)]
    commitments = [combine(c, [BASE, *places]) for c in zip(openings, *matrix, strict=True)]
    subject = digest("shuffle", CONTEXT, KEY, digest("ciphers", *halves(PILE)))
    statement = digest("statement", subject, digest("ciphers", *halves(shuffled)), *commitments)
    weights = scalars_from("shuffle weight", statement, 3)
    moved = [dot(row, weights) for row in matrix]

    start, link_masks = point_from("shuffle chain"), [0, *link_masks[:2], 0]
    chain = [add(mul(link_masks[i], BASE), mul(prod(moved[:i]), start)) for i in range(3)]
    transcript = digest("shuffle links", statement, *chain[1:])
    folds = scalars_from("shuffle fold", transcript, 3)
    folded = dot(folds, link_masks[1:]) - dot(folds, moved, link_masks[:-1])

    witnesses = [sum(openings), dot(weights, openings), -dot(moved, masks), folded, *moved]
    k = scalars_from("any nonce", b"", 7)
    announcements = [
        mul(k[0], BASE),
        combine([k[1], *k[4:]], [BASE, *places]),
        combine([k[2], *k[4:]], [BASE, *(cipher.a for cipher in shuffled)]),
        combine([k[2], *k[4:]], [KEY, *(cipher.b for cipher in shuffled)]),
        combine([k[3], *map(prod, zip(folds, k[4:], strict=True))], [BASE, *chain]),
    ]
    challenge = scalar_from("shuffle challenge", transcript, *announcements)
    responses = [(nonce + challenge * x) % ORDER for nonce, x in zip(k, witnesses, strict=True)]
    return [shuffled, commitments, chain[1:], [encoded(s) for s in (challenge, *responses)]]


def cofactors(matrix):
    """The transposed inverse of a 3×3 matrix."""
    minors = [
        [
            matrix[i - 2][j - 2] * matrix[i - 1][j - 1]
            - matrix[i - 2][j - 1] * matrix[i - 1][j - 2]
            for j in range(3)
        ]
        for i in range(3)
    ]
    scale = pow(dot(matrix[0], minors[0]), -1, ORDER)
    return [[minor * scale for minor in row] for row in minors]


@pytest.mark.parametrize("count", [1, 2, 54, 64])
def test_nodes_shuffling_in_turn_keep_every_card_and_no_ciphertext(count):
    pile = [plain(card) for card in range(count)]
    for secret in SECRETS:
        payload = prove_shuffle(secret, KEY, pile, CONTEXT)
        before, pile = pile, check_shuffle(KEY, pile, over_the_wire(payload), CONTEXT)
        assert set(halves(pile)).isdisjoint(halves(before))
        assert len(msgpack.packb(payload)) < 16_000
    assert sorted(opened(pile)) == list(range(count))


def test_every_order_is_about_as_likely():
    payloads = (prove_shuffle(secret, KEY, PILE, CONTEXT) for secret in range(1, 121))
    seen = Counter(opened([Cipher(*pair) for pair in payload[0]]) for payload in payloads)
    assert len(seen) == 6
    assert sum((times - 20) ** 2 / 20 for times in seen.values()) < 20.5  # χ², 5 degrees, 0.1%


@pytest.mark.parametrize("count", [0, 65])
def test_a_pile_past_the_limits_is_refused(count):
    pile = [plain(card) for card in range(count)]
    with pytest.raises(ValueError, match=f"1 to 64 cards, not {count}"):
        prove_shuffle(SECRETS[0], KEY, pile, CONTEXT)
    with pytest.raises(BadProof, match=f"1 to 64 cards, not {count}"):
        check_shuffle(KEY, pile, PAYLOAD, CONTEXT)


def test_a_shuffle_made_from_the_documentation_passes():
    assert opened(check_shuffle(KEY, PILE, shuffle_by(ROTATION), CONTEXT)) == (1, 2, 0)


CHEATS = {
    "a swapped card": (ROTATION, [PILE[1], PILE[2], Cipher(PILE[0].a, card_point(9))]),
    "a spoilt card": (ROTATION, [PILE[1], PILE[2], Cipher(BASE, PILE[0].b)]),
    "a doubled card": (ROTATION, [PILE[1], PILE[2], PILE[2]]),
    "a doubled card, committed to": ([[0, 1, 0], [0, 0, 1], [0, 0, 1]], [*PILE[1:], PILE[2]]),
    "scaled cards, which only equation 1 sees": ([[-1, 0, 0], [0, -1, 0], [0, 0, 1]], None),
    "blended cards, which only equation 5 sees": ([[2, -1, 0], [-1, 2, 0], [0, 0, 1]], None),
}


@pytest.mark.parametrize(("matrix", "outputs"), CHEATS.values(), ids=CHEATS)
def test_a_shuffle_that_changes_the_cards_is_refused(matrix, outputs):
    with pytest.raises(BadProof, match="not the cards that went in"):
        check_shuffle(KEY, PILE, shuffle_by(matrix, outputs), CONTEXT)


@pytest.mark.parametrize(
    ("key", "pile", "context"),
    [(BASE, PILE, CONTEXT), (KEY, PILE[::-1], CONTEXT), (KEY, PILE, b"step 2")],
)
def test_a_shuffle_is_refused_for_another_key_pile_or_context(key, pile, context):
    with pytest.raises(BadProof):
        check_shuffle(key, pile, PAYLOAD, context)


def test_any_one_changed_field_is_refused():
    for payload in single_changes(PAYLOAD):
        with pytest.raises(BadProof):
            check_shuffle(KEY, PILE, payload, CONTEXT)


@pytest.mark.parametrize("point", OUTSIDERS.values(), ids=OUTSIDERS)
def test_every_point_is_tested_for_being_in_the_group(point):
    for path in point_paths(PAYLOAD[:-1]):
        with pytest.raises(BadProof, match="not in the group"):
            check_shuffle(KEY, PILE, replaced(PAYLOAD, path, point), CONTEXT)


@given(st.sampled_from([path for path, _ in fields(PAYLOAD)]), JUNK)
def test_junk_in_any_field_raises_only_bad_proof(path, junk):
    with pytest.raises(BadProof):
        check_shuffle(KEY, PILE, replaced(PAYLOAD, path, junk), CONTEXT)


@pytest.mark.parametrize(("secret", "context"), [(SECRETS[1], CONTEXT), (SECRETS[0], b"step 2")])
def test_another_secret_or_context_repeats_no_field(secret, context):
    other = over_the_wire(prove_shuffle(secret, KEY, PILE, context))
    assert {field for _, field in fields(other)}.isdisjoint(field for _, field in fields(PAYLOAD))


def test_the_same_inputs_always_give_the_same_bytes():
    pinned = "490e7f7c891b6dc41f44ea095800786d2793d235e051019317979542948718e0"
    assert sha256(msgpack.packb(PAYLOAD)).hexdigest() == pinned
