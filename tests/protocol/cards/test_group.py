from hashlib import blake2b, sha512

import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocol.cards.elgamal import decrypt, plain, public_key, read_ciphers, reencrypt, strip
from protocol.cards.group import (
    BASE,
    IDENTITY,
    ORDER,
    BadProof,
    add,
    card_point,
    digest,
    mul,
    read_point,
    read_scalars,
    scalar_from,
    sub,
    total,
)
from tests.protocol.cards.tampering import OUTSIDERS, SMALL_ORDER, encoded

SCALARS = st.integers(-2 * ORDER, 2 * ORDER) | st.sampled_from([0, 1, -1, ORDER])
FRAME = b"\0\0\0\x05sdeal" + b"\0\0\0\x03bab" + b"\0\0\0\x04i-12"


def test_the_base_gives_the_public_key_of_rfc_8032s_first_vector():
    seed = bytes.fromhex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60")
    clamped = int.from_bytes(sha512(seed).digest()[:32], "little") & (2**254 - 8) | 2**254
    expected = "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"
    assert public_key(clamped).hex() == expected


@given(SCALARS, SCALARS, st.sampled_from([BASE, IDENTITY, card_point(0)]))
def test_points_follow_their_scalars_through_zero_and_the_identity(x, y, point):
    assert add(mul(x, point), mul(y, point)) == mul(x + y, point)
    assert sub(mul(x, point), mul(y, point)) == mul(x - y, point)
    assert mul(x, mul(y, point)) == mul(x * y, point)


def test_a_total_is_repeated_addition():
    assert total([]) == IDENTITY
    assert total([BASE] * 3) == mul(3, BASE)


@pytest.mark.parametrize(("order", "point"), SMALL_ORDER.items())
def test_the_small_order_points_used_in_these_tests_have_their_order(order, point):
    assert total([point] * order) == IDENTITY != total([point] * (order // 2))


@pytest.mark.parametrize("point", OUTSIDERS.values(), ids=OUTSIDERS)
def test_a_point_outside_the_group_is_neither_read_nor_multiplied(point):
    for use in (read_point, lambda p: mul(0, p), lambda p: mul(8, p)):
        with pytest.raises(BadProof, match="not in the group"):
            use(point)


@pytest.mark.parametrize("value", [IDENTITY, BASE[1:], BASE + b"\0", "X" * 32, list(BASE), None])
def test_the_identity_and_other_shapes_are_not_read_as_points(value):
    with pytest.raises(BadProof):
        read_point(value)


def test_a_scalar_must_be_below_the_order():
    assert read_scalars([encoded(0), encoded(ORDER - 1)], 2) == [0, ORDER - 1]
    with pytest.raises(BadProof, match="below the group's order"):
        read_scalars([encoded(ORDER)], 1)


def test_hashes_are_blake2b_of_the_documented_frame():
    assert digest("deal", b"ab", -12) == blake2b(FRAME, digest_size=32).digest()
    wide = int.from_bytes(blake2b(FRAME).digest(), "little")
    assert scalar_from("deal", b"ab", -12) == 1 + wide % (ORDER - 1)


def test_parts_that_join_to_the_same_bytes_hash_differently():
    splits = [("a", b"12"), ("a", b"1", b"2"), ("a", 12), ("a", 1, 2), ("a12",), ("a", b"12", b"")]
    assert len({digest(*split) for split in splits}) == len(splits)


def test_cards_are_distinct_points_and_no_progression():
    points = [read_point(card_point(card)) for card in range(200)]
    assert len(set(points)) == 200
    assert len(set(map(sub, points[1:], points))) == 199


def test_card_points_keep_their_wire_form():
    assert card_point(0).hex() == "1ada4363d5ce0abf7d9c6a92984a5ad60ca4cd9787bbe3472c2415c6b52de8fb"


def test_a_card_opens_to_all_keys_and_not_to_all_but_one():
    secrets = [scalar_from("node", node) for node in range(4)]
    cipher = reencrypt(plain(7), total(map(public_key, secrets)), scalar_from("mask"))
    for holder in secrets:
        others = [secret for secret in secrets if secret != holder]
        held = strip(cipher, (mul(secret, cipher.a) for secret in others))
        assert decrypt(holder, held) == card_point(7)
        guesses = {held.b, *(decrypt(secret, held) for secret in [*others, sum(others)])}
        assert guesses.isdisjoint(map(card_point, range(54)))


def test_ciphers_are_read_from_lists_or_tuples():
    pair = (BASE, card_point(1))
    assert read_ciphers((pair, list(pair)), 2) == [pair, pair]


@pytest.mark.parametrize(
    "value", [[], [[BASE, BASE]] * 2, [[BASE]], [plain(1)], [[BASE, SMALL_ORDER[2]]], b"x"]
)
def test_ciphers_of_a_wrong_count_or_with_a_bad_half_are_refused(value):
    with pytest.raises(BadProof):
        read_ciphers(value, 1)
