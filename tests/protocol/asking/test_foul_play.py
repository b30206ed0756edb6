"""What a cheat or a stranger can make of a request for a seat, and of the newcomer's keys."""

import pytest

from protocol.effects import Admitted, Petitioned, Rematch, Rewound
from protocol.letters import write_letter
from protocol.motions import write_motion
from tests.protocol.nodes import forge
from tests.protocol.room import Room

ANN, BOB, CY = range(3)


def started(size, **options):
    room = Room("shelfie", size, **options)
    room.wait()
    room.play(4)
    return room


def ungreeted(room):
    """A newcomer that is admitted and stays away, and the last step that all have built on."""
    zed = room.apply(BOB, "Zed")
    room.answer()
    assert zed.heard(Admitted)
    return zed, room.log.settled(range(zed.number))


def signed_at(room, step, node, **fields):
    frame = room.log.steps[step][0].frame
    return forge(node.keys, room.charter, frame, author=node.number, **fields)


def test_voting_a_newcomer_out_is_no_way_to_take_moves_back():
    room = started(2)
    zed, step = ungreeted(room)
    room.inject(signed_at(room, step, room[BOB], epoch=1 << zed.number, kind="reseat"), to=[ANN])
    room.wait(25)
    assert (room[ANN].heard(Rewound), room.log.epoch) == ([], 1 << zed.number)


def test_nor_is_a_double_by_the_newcomer_in_a_step_before_it_came():
    room = started(3)
    zed, step = ungreeted(room)
    room[CY].table.reseat.agree = lambda epoch: ()  # it votes, and goes no further
    for payload in range(2):
        room.inject(signed_at(room, step, zed, epoch=1, payload=payload), to=[ANN])
    room.wait(25)
    assert room[ANN].table.reseat.under_way
    room.inject(room.false_beat(CY, rewound=True, step=step, previous=room.log.heads[step]))
    assert room[ANN].heard(Rewound) == []


def test_a_reseat_that_would_bring_a_node_back_is_not_kept():
    """With each key that a game has had there would be twice as many to keep."""
    room = started(3)
    room.take_seat(CY, "Zed")
    room.inject(room.log.sign(room[BOB].keys, BOB, 1 << 3, "reseat", ()), to=[ANN])
    assert (len(room.log), room.log.head) not in room[ANN].table._converge._signatures


def hand_over(zed, node):
    zed.table._handover.heir = node.number
    return zed.table._note("handover", zed.table._handover.offer()).frame


def propose(zed, node):
    return zed.table._note("rematch", (bytes(16), "crazy")).frame


def sign_early(zed, node):
    log = node.table.log
    (amendment,) = log.steps[-1]
    fields = {"author": zed.number, "epoch": 1 << amendment.author, "kind": "reseat"}
    return forge(zed.keys, log.charter, amendment.frame, **fields)


@pytest.mark.parametrize("act", [hand_over, propose, sign_early])
def test_nothing_is_left_of_a_newcomer_whose_admission_has_not_stood(act):
    room = started(3)
    cheat = room.mover().number
    shown, other = (room[number] for number in range(3) if number != cheat)
    move, zed = room.signed_move(cheat), room.apply(cheat, "Zed")
    room.answer(other.number)
    room.deaf = {other.number}
    room.answer()
    room[cheat].crash()
    zed.start(room.now)
    room.settle()
    room.inject(act(zed, shown), to=[shown.number])
    room.inject(move, to=[other.number])
    room.deaf, room.onlookers = set(), []
    room.drop(cheat)
    room.wait(10)
    assert shown.heard(Rewound)
    assert [len(node.table.charter.members) for node in room.running] == [3, 3]
    assert other.table.peers.is_here(shown.number)
    assert (list(shown.table.voices), shown.table.peers.inherited) == ([shown.number], {})
    assert set(shown.table.intake.evidence) == {cheat}
    room.finish()
    room.restart(shown.number)
    assert list(shown.table.voices) == [shown.number]
    assert shown.heard(Rematch) == []


@pytest.mark.parametrize("is_denied", [True, False])
def test_a_request_that_is_over_is_not_allowed_unasked_when_it_comes_again(is_denied):
    room = started(2)
    zed = room.apply(BOB, "Zed")
    motion = zed.spectator._applicant.motion
    room.answer(ANN)
    if is_denied:
        room.answer(BOB, allow=False)
    zed.spectator.stop_asking()
    room.wait(40)
    room[BOB].crash()
    for serial in range(1000, 1015):
        letter = (serial, write_motion(motion))
        room.inject(write_letter(zed.keys, room.charter.table, "apply", letter))
        room.wait(1)
    assert room.log.referee.nodes == [ANN, BOB]
    assert len(room[ANN].heard(Petitioned)) == (1 if is_denied else 2)


def test_strangers_who_were_denied_and_go_on_asking_keep_nobody_else_from_being_heard():
    room = started(2)
    for name in "PQRS":
        room.apply(BOB, name).spectator._applicant.review = lambda now: ()
        room.answer(allow=False)
    room.apply(BOB, "Zed")
    room.wait(3)
    assert [petition.name for petition in room[ANN].table.status().petitions] == ["Zed"]


@pytest.mark.parametrize("seconds", [1, 3601, 2**32 - 1])
def test_a_latecomer_takes_no_clock_that_a_lobby_could_not_have_set(seconds):
    room = started(1, seat_nodes=[ANN, ANN])
    room[ANN].table.move_to(room[ANN].table.place._replace(port=1))
    room.do(ANN, "keep_time", seconds)
    assert room.take_seat(BOB, "Zed").table.status().clock == 0
