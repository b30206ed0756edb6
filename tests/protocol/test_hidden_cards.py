"""Who comes to know which card, through whole games' worth of deals, trades and steals."""

from collections import Counter
from itertools import combinations

import pytest

from engines.crazy.phrases import card_word
from protocol import piles, referee
from protocol.cards.elgamal import decrypt, plain
from protocol.cards.group import BadProof, card_point
from protocol.effects import Served
from tests.protocol.nodes import NAMES, keys_for
from tests.protocol.room import Room
from tests.protocol.secrecy import check_knows_only_its_own, slots_opened_by

UNKNOWN = -1


@pytest.fixture
def bandits(monkeypatch):
    """Every roll is 1 1 1."""
    draw = referee.draw
    monkeypatch.setattr(referee, "draw", lambda s, b: [0, 0, 0] if b == (6, 6, 6) else draw(s, b))


def steal(room, thief, victim):
    """Pass the turn round to the thief, and return the face that it steals."""
    while True:
        mover, before = room.state.active, room.hand(thief)
        room.type("roll")
        if mover == thief:
            room.type(f"steal {NAMES[victim]}")
        while room.state.active == mover:
            room.type("pass")
        if mover == thief:
            (stolen,) = set(room.hand(thief)) - set(before)
            return stolen


def test_all_the_other_nodes_keys_together_open_no_card_of_an_honest_node_or_of_the_deck():
    room = Room("shelfie", 4)
    piles = room.log.referee.piles
    others = [node.keys.card_secret for node in room.nodes[1:]]
    theirs = {slot for seat in (1, 2, 3) for slot in room.state.hand(seat)}
    assert slots_opened_by(others, piles) == theirs
    everything = slots_opened_by([room[0].keys.card_secret, *others], piles)
    assert everything == set(range(12))


def test_each_node_knows_its_own_hand_and_no_other():
    room = Room("crazy")
    for seat in range(3):
        assert [UNKNOWN in room.hand(seat, seen_by=node) for node in range(3)] == [
            node != seat for node in range(3)
        ]
    for node in room.nodes:
        check_knows_only_its_own(node.table, try_keys=True)


def test_not_even_its_owner_sees_into_a_deck():
    room = Room("lands", 2)
    for node in room.nodes:
        opened = slots_opened_by([node.keys.card_secret], node.table.log.referee.piles)
        assert opened == set(room.state.hand(node.number))


def test_traded_cards_change_hands_in_the_open():
    room = Room("crazy")
    ann = room.state.active
    bob, third = (ann + 1) % 3, (ann + 2) % 3
    given, asked = room.hand(ann)[0], room.hand(bob)[0]
    room.type(f"offer {NAMES[bob]} {card_word(given)} for {card_word(asked)}")
    assert room.hand(bob, seen_by=third) == [UNKNOWN] * 5
    room.type("accept")
    assert room.hand(ann, seen_by=third) == [*[UNKNOWN] * 4, asked]
    assert room.hand(bob, seen_by=third) == [*[UNKNOWN] * 4, given]


def test_only_thief_and_victim_learn_a_stolen_card(bandits):
    room = Room("crazy")
    had = room.hand(1)
    stolen = steal(room, thief=0, victim=1)
    assert sorted([stolen, *room.hand(1)]) == had
    assert room.hand(0, seen_by=1) == [*[UNKNOWN] * 5, stolen]
    assert room.hand(1, seen_by=0) == [UNKNOWN] * 4
    assert set(room[2].table.log.referee.state.record.face) == {UNKNOWN, *room.hand(2)}
    for node in room.nodes:
        check_knows_only_its_own(node.table, try_keys=True)
    told = [served.after for served in room[2].heard(Served)]
    assert all(stolen not in state.record.face for state in told[-3:])


def test_a_card_can_be_stolen_twice_and_is_still_shown_truly(bandits):
    room = Room("crazy")
    stolen = steal(room, thief=0, victim=1)
    while stolen not in room.hand(2):
        steal(room, thief=2, victim=0)
    assert stolen not in room.hand(2, seen_by=1)
    assert stolen not in room.hand(0, seen_by=1)
    while room.state.active != 2:
        room.type("roll" if not room.state.record.has_rolled else "pass")
    room.type(f"offer Ann {card_word(stolen)}")
    assert stolen in room.hand(2, seen_by=1)
    assert room.blamed == [set()] * 3


def test_a_demolished_card_is_hidden_again_when_its_hand_is_stolen_from(bandits):
    room = Room("crazy")
    victim = room.state.active
    thief, third = (victim + 1) % 3, (victim + 2) % 3
    pair = next(p for p in combinations(room.hand(victim), 2) if p[0] // 13 == p[1] // 13 < 4)
    room.type(f"build {card_word(pair[0])} {card_word(pair[1])}")
    room.type(f"demolish {card_word(pair[0])}")
    assert room.hand(victim, seen_by=third)[-2:] == list(pair)
    while not set(pair) & set(room.hand(thief)):
        steal(room, thief, victim)
        assert set(room.hand(victim, seen_by=third) + room.hand(thief, seen_by=third)) == {UNKNOWN}
    piles = room[third].table.log.referee.piles
    seen = {decrypt(room[third].keys.card_secret, cipher) for cipher in piles.ciphers.values()}
    assert not seen & {card_point(card) for card in pair}


def test_every_node_but_its_author_checks_a_shuffle(monkeypatch):
    checked, check = [], piles.check_shuffle
    monkeypatch.setattr(piles, "check_shuffle", lambda *a: checked.append(a[3]) or check(*a))
    assert len(Room("shelfie", 3).heads) == 1
    assert list(Counter(checked).values()) == [2, 2, 2]


def test_a_shuffle_in_our_name_that_we_did_not_make_is_checked():
    (keys,) = keys_for(0, 1)
    step = piles._shuffle_step(0, keys.card_key, [plain(card) for card in range(3)])
    shuffled, *proof = step.compose(0, b"context", keys)
    with pytest.raises(BadProof):
        step.check(0, b"context", [shuffled[::-1], *proof])
