"""A leaver keeps its keys. What it signs with them is never taken for its heir's own.

They are retired at once, unless the first release is at the table, as it is here.
"""

import pytest

from protocol.effects import Cheated, Dropped, Left, Said
from protocol.messages import Message
from tests.protocol.room import Room

ANN, BOB, CY = range(3)


def after_leaving(size=3):
    room = Room("shelfie", size, outdated=[BOB] if size == 2 else [ANN])
    room[BOB].perform(room[BOB].table.leave())
    room.wait(3)
    return room


@pytest.mark.parametrize("victim", [ANN, CY], ids=["a third node", "the heir"])
def test_its_reseat_is_nobodys_vote_even_after_a_restart(victim):
    room = after_leaving()
    room.inject(room.signed_reseat(BOB, 1 << victim))
    room.restart(CY)
    assert [(n.table.reseat.agreed, n.heard(Dropped)) for n in room.running] == [(0, [])] * 2
    room.finish()


def test_its_beats_and_chat_count_for_nothing():
    room = after_leaving()
    ghost = room[BOB].table
    ghost._handover.heir = None
    room.inject(room.false_beat(BOB), to=[ANN])
    room.inject(next(ghost.say("boo")).frame)
    assert (room[ANN].table.peers.speaker(BOB), room[ANN].heard(Said)) == (CY, [])


def test_its_double_gets_its_seat_dealt_anew_while_its_heir_stays():
    room = after_leaving()
    hand = room.hand(CY)
    room.inject(room.forge(room.log.steps[0][BOB], payload=None))
    assert [node.table.halted for node in room.running] == [True, True]
    room.drop(BOB)
    assert (room.log.epoch, len(room.running), room.hand(CY)) == (1 << BOB, 2, hand)
    room.finish()


def test_drop_after_puts_out_the_key_alone():
    room = after_leaving()
    for node in room.running:
        node.table.drop_after = 5
    room.inject(room.forge(room.log.steps[0][BOB], payload=None))
    room.wait()
    assert [node.table.log.epoch for node in room.running] == [1 << BOB] * 2


def test_an_heir_that_is_alone_plays_on_past_a_false_move_for_the_inherited_seat():
    room = after_leaving(2)
    while room.state.mover != BOB:
        room.play()
    room.inject(room.log.sign(room[BOB].keys, BOB, 0, "move", None))
    room.finish()
    assert {cheat.node for cheat in room[ANN].heard(Cheated)} == {BOB}


def test_keys_left_to_two_heirs_put_neither_out():
    room = after_leaving()
    ghost = room[BOB].table
    ghost._handover.heir = ANN
    room.inject(ghost._note("handover", ghost._handover.offer()).frame)
    assert Left(BOB, ANN) in room[ANN].told
    room.drop(BOB)
    assert [node.table.log.epoch for node in room.running] == [1 << BOB] * 2
    room.finish()


def test_an_heir_survives_a_leaver_whose_commitment_it_cannot_open():
    """Cy's next commitment is valid, but is not the one that follows from its secret."""
    room = Room("shelfie")
    room.wait()
    cheat = room[CY]

    def other_commitment(room, message):
        if (message.kind, message.author) == ("reveal", CY) and cheat.table:
            cheat.crash()
            return [room.forge(message, payload=(message.payload[0], bytes(32)))]
        return None

    table, room.tamper = cheat.table, other_commitment
    while cheat.table:
        room.play()
    assert room.blamed == [set()] * 2
    table._handover.heir = ANN
    offer = table._note("handover", table._handover.offer())
    room.inject(room.forge(Message.read(offer.frame, room.charter), step=0), to=[ANN])
    assert CY in room[ANN].table.voices
    while room.mover():
        room.play()
    room.restart(ANN)
    room.drop(CY)
    room.finish()


def test_a_leaver_survives_a_reseat_that_its_heir_signs_with_its_key():
    room = Room("shelfie")
    room.wait()
    room.deaf = {BOB}  # which reads the keys, and gives no receipt
    room[ANN].perform(room[ANN].table.leave())
    frame = room.log.sign(room[ANN].keys, ANN, 1 << 3, "reseat", ())
    room.inject(frame, to=[ANN])
    room.restart(ANN)
    assert room[ANN].table.status().ballot.out == ()
