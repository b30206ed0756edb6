from functools import partial
from hashlib import sha256

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocol.cards import proofs
from protocol.cards.elgamal import Cipher, decrypt, halves, plain, public_key, reencrypt, strip
from protocol.cards.group import (
    BASE,
    IDENTITY,
    ORDER,
    BadProof,
    add,
    card_point,
    combine,
    digest,
    mul,
    read_scalars,
    scalar_from,
    sub,
)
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

SECRET, OTHER_SECRET = scalar_from("holder"), scalar_from("other")
KEY, OTHER_KEY = public_key(SECRET), public_key(OTHER_SECRET)
CONTEXT = b"step 1"
CARDS = [5, 0, 53]
HAND = [reencrypt(plain(card), KEY, scalar_from("mask", card)) for card in CARDS]

# What each proof's prover takes between the secret and the context, and its checker before the
# payload.
STATEMENTS = {
    "key": ((), (KEY,)),
    "shares": ((HAND,), (KEY, HAND)),
    "shown": ((HAND, CARDS), (KEY, HAND, CARDS)),
    "pass": ((HAND[0], OTHER_KEY), (KEY, HAND[0], OTHER_KEY)),
    "blinding": ((HAND,), (HAND,)),
}
every_proof = pytest.mark.parametrize("kind", STATEMENTS)


def prove(kind, context=CONTEXT, secret=SECRET):
    return over_the_wire(getattr(proofs, f"prove_{kind}")(secret, *STATEMENTS[kind][0], context))


def check(kind, payload, context=CONTEXT):
    return getattr(proofs, f"check_{kind}")(*STATEMENTS[kind][1], payload, context)


def sigma(subject, rows, *witnesses):
    """Another client's prover, written from docs/cryptography.md. It will prove lies too."""
    statement = digest("statement", subject, *(point for row in rows for point in row))
    nonces = [scalar_from("any nonce", index) for index in range(len(witnesses))]
    challenge = scalar_from("challenge", statement, *(combine(nonces, row[1:]) for row in rows))
    responses = [(k + challenge * x) % ORDER for k, x in zip(nonces, witnesses, strict=True)]
    return [encoded(scalar) for scalar in (challenge, *responses)]


def subject_of(kind, ciphers, *more):
    return digest(kind, CONTEXT, digest("ciphers", *halves(ciphers)), *more)


def shares_by(*secrets):
    shares = [mul(secret, cipher.a) for secret, cipher in zip(secrets, HAND, strict=True)]
    rows = [(KEY, BASE), *((share, cipher.a) for share, cipher in zip(shares, HAND, strict=True))]
    return [shares, sigma(subject_of("shares", HAND), rows, secrets[0])]


def pass_of(card, mask=9, mask_of_a=9):
    passed = Cipher(mul(mask_of_a, BASE), add(card_point(card), mul(mask, OTHER_KEY)))
    rows = [
        (KEY, BASE, IDENTITY),
        (passed.a, IDENTITY, BASE),
        (sub(passed.b, HAND[0].b), mul(-1, HAND[0].a), OTHER_KEY),
    ]
    return [[passed], sigma(subject_of("pass", [HAND[0], passed]), rows, SECRET, mask)]


def blinding_by(*factors):
    blinded = [mul(factor, half) for factor, half in zip(factors, halves(HAND), strict=True)]
    rows = list(zip(blinded, halves(HAND), strict=True))
    return [blinded, sigma(digest("blinding", CONTEXT), rows, factors[0])]


@every_proof
def test_an_honest_proof_passes_in_its_own_context_only(kind):
    check(kind, prove(kind))
    with pytest.raises(BadProof):
        check(kind, prove(kind), b"step 2")


def test_proofs_made_from_the_documentation_pass():
    check("key", sigma(digest("key", CONTEXT), [(KEY, BASE)], SECRET))
    rows = [(KEY, BASE), *((mul(SECRET, cipher.a), cipher.a) for cipher in HAND)]
    check("shown", sigma(subject_of("shown", HAND, *CARDS), rows, SECRET))
    check("shares", shares_by(SECRET, SECRET, SECRET))
    check("pass", pass_of(CARDS[0]))
    check("blinding", blinding_by(*[7] * 6))


@pytest.mark.parametrize("kind", ["key", "shares", "shown", "pass"])
def test_a_proof_made_with_another_secret_is_refused(kind):
    with pytest.raises(BadProof):
        check(kind, prove(kind, secret=OTHER_SECRET))


def test_the_identity_is_no_card_key():
    with pytest.raises(BadProof, match="identity"):
        proofs.check_key(IDENTITY, proofs.prove_key(0, CONTEXT), CONTEXT)


@pytest.mark.parametrize("hand", [HAND, [plain(1), HAND[0]], []])
def test_shares_take_off_their_authors_key(hand):
    shares = proofs.check_shares(KEY, hand, proofs.prove_shares(SECRET, hand, CONTEXT), CONTEXT)
    opened = [strip(cipher, [share]).b for cipher, share in zip(hand, shares, strict=True)]
    assert opened == [decrypt(SECRET, cipher) for cipher in hand]


@pytest.mark.parametrize("secrets", [(SECRET, SECRET, 3), (SECRET, 3, SECRET), (3, 3, 3)])
def test_a_false_share_is_refused(secrets):
    with pytest.raises(BadProof, match="share is false"):
        check("shares", shares_by(*secrets))


@pytest.mark.parametrize("cards", [[5, 0, 52], [0, 5, 53], [5, 5, 53]])
def test_a_false_shown_card_is_refused(cards):
    payload = proofs.prove_shown(SECRET, HAND, cards, CONTEXT)
    with pytest.raises(BadProof, match="not the card held"):
        proofs.check_shown(KEY, HAND, cards, payload, CONTEXT)


def test_showing_too_few_cards_is_refused():
    with pytest.raises(BadProof, match="must number 3, not 2"):
        proofs.check_shown(KEY, HAND, CARDS[:2], prove("shown"), CONTEXT)


@pytest.mark.parametrize("cipher", [HAND[0], plain(CARDS[0])])
@pytest.mark.parametrize("receiver", [OTHER_SECRET, SECRET])
def test_a_passed_card_opens_to_its_receiver(cipher, receiver):
    payload = proofs.prove_pass(SECRET, cipher, public_key(receiver), CONTEXT)
    passed = proofs.check_pass(KEY, cipher, public_key(receiver), payload, CONTEXT)
    assert decrypt(receiver, passed) == card_point(CARDS[0])
    assert set(passed).isdisjoint([*cipher, card_point(CARDS[0])])


@pytest.mark.parametrize("payload", [pass_of(CARDS[1]), pass_of(CARDS[0], mask_of_a=10)])
def test_a_pass_of_another_card_or_an_unreadable_one_is_refused(payload):
    with pytest.raises(BadProof, match="not the card held"):
        check("pass", payload)


def test_blinding_keeps_equal_cards_equal_and_hides_which_they_are():
    ciphers = [*HAND, plain(CARDS[0])]
    payload = proofs.prove_blinding(OTHER_SECRET, ciphers, CONTEXT)
    values = [decrypt(SECRET, c) for c in proofs.check_blinding(ciphers, payload, CONTEXT)]
    assert values[0] == values[3]
    assert len(set(values) - set(map(card_point, range(54)))) == 3


@pytest.mark.parametrize("factors", [(7, 7, 7, 7, 8, 8), (7, 8, 7, 8, 7, 8), (0,) * 6])
def test_a_blinding_by_two_scalars_or_by_zero_is_refused(factors):
    with pytest.raises(BadProof):
        check("blinding", blinding_by(*factors))


@every_proof
def test_any_one_changed_field_is_refused(kind):
    for payload in single_changes(prove(kind)):
        with pytest.raises(BadProof):
            check(kind, payload)


@pytest.mark.parametrize("kind", ["shares", "pass", "blinding"])
def test_every_point_is_tested_for_being_in_the_group(kind):
    payload = prove(kind)
    for path in point_paths(payload[:-1]):
        for point in OUTSIDERS.values():
            with pytest.raises(BadProof, match="not in the group"):
                check(kind, replaced(payload, path, point))


@every_proof
@given(junk=JUNK, data=st.data())
def test_junk_in_any_field_raises_only_bad_proof(kind, junk, data):
    payload = prove(kind)
    path, _ = data.draw(st.sampled_from(list(fields(payload))))
    with pytest.raises(BadProof):
        check(kind, replaced(payload, path, junk))


def test_no_nonce_serves_two_statements_or_contexts():
    same_a = [Cipher(cipher.a, BASE) for cipher in HAND]
    provers = [
        partial(proofs.prove_key, SECRET),
        partial(proofs.prove_shown, SECRET, HAND, CARDS),
        partial(proofs.prove_shown, SECRET, HAND, CARDS[::-1]),
        lambda context: proofs.prove_shares(SECRET, HAND, context)[1],
        lambda context: proofs.prove_shares(SECRET, same_a, context)[1],
        lambda context: proofs.prove_pass(SECRET, HAND[0], KEY, context)[1],
        lambda context: proofs.prove_pass(SECRET, HAND[0], OTHER_KEY, context)[1],
    ]
    pairs = [read_scalars(prover(context)[:2], 2) for prover in provers for context in (b"", b"2")]
    assert len({(response - challenge * SECRET) % ORDER for challenge, response in pairs}) == 14


@pytest.mark.parametrize("kind", ["pass", "blinding"])
def test_masks_change_with_the_context_and_the_secret(kind):
    payloads = [prove(kind), prove(kind, b"step 2"), prove(kind, secret=OTHER_SECRET)]
    first = point_paths(payloads[0])[0]
    assert len({dict(fields(payload))[first] for payload in payloads}) == 3


@pytest.mark.parametrize(
    ("kind", "pinned"),
    [
        ("key", "b35701a11fa6aca66b9a9ce855047a0d97da34245f85267c6e143eeb22cc46c0"),
        ("shares", "45604e1eef8c37d98148eb56362020213318e81ff77e1e3810e92be27b8c18d8"),
        ("shown", "b4f167832120d47b9a7e49d91476a0b9c820714e9ce4eda5bc7e6837248d90f7"),
        ("pass", "d43962f167a8a8c88a22ddda8b2853d7f7aceb3a70c6d79e8b6b2a8f8fa88206"),
        ("blinding", "986e495737036aba8a985a80c648e325501b771e736318591b01b295d0d8ec38"),
    ],
)
def test_the_same_inputs_always_give_the_same_bytes(kind, pinned):
    assert sha256(msgpack.packb(prove(kind))).hexdigest() == pinned
