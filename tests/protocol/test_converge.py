"""However a cheat has split the honest nodes, they come to one log."""

import pytest

from protocol.effects import Rewound
from tests.protocol.adversary import twin_of
from tests.protocol.room import Room
from tests.protocol.test_cheats import split_the_log
from tests.protocol.test_reseat import silent_from


def has_published(room, node):
    return any(node.keys.card_secret.to_bytes(32, "little") in frame for frame in room.wire)


@pytest.mark.parametrize("more_first", [True, False], ids=["more before", "more after"])
def test_they_go_back_to_the_split_whatever_else_the_cheat_has_doubled(more_first):
    room = Room("shelfie")
    room.play()
    cheat, split = room.mover(), len(room.log)
    more = [twin_of(m.frame, cheat.keys) for m in room.log.since(0) if m.author == cheat.number]
    room.deaf = {0, 1, 2}
    split_the_log(room)
    if more_first:
        for frame in more:
            room.inject(frame, to=[room.running[0].number])
    room.deaf = set()
    room.wait(3)
    for frame in more:
        room.inject(frame)
    room.drop(cheat.number)
    assert [node.heard(Rewound) for node in room.running] == [[Rewound(split)]] * 2
    room.finish()


class Stall:
    """Of four nodes one is lost. The mover has one of the others sign for that, and moves on."""

    def __init__(self):
        self.room = room = Room("shelfie", 4)
        room.wait()
        self.cheat = cheat = room.mover()
        self.signer, self.other, lost = (node for node in room.nodes if node is not cheat)
        self.epoch, self.step = 1 << lost.number, len(room.log)
        move = room.log.sign(cheat.keys, cheat.number, 0, "move", (*room.state.moves()[0], ()))
        self.signature = room.signed_reseat(cheat.number, self.epoch)
        room.inject(room.false_beat(cheat.number, wish=self.epoch), to=[self.other.number])
        room.inject(room.false_beat(cheat.number, agreed=self.epoch), to=[self.signer.number])
        self.beat = room.false_beat(cheat.number, agreed=self.epoch)
        cheat.crash()
        lost.crash()
        room.drop(lost.number)
        assert room.log.held == {(self.epoch, self.signer.number)}
        room.inject(move, to=[self.other.number])


def test_a_node_that_was_moved_past_a_signed_reseat_goes_back_to_it():
    stall = Stall()
    stall.room.inject(stall.signature, to=[stall.signer.number])
    stall.room.wait()
    assert stall.other.heard(Rewound) == [Rewound(stall.step)]
    assert [node.table.log.epoch for node in stall.room.running] == [stall.epoch] * 2


def test_if_the_cheat_will_not_sign_both_wait_for_it_alone_and_can_drop_it():
    stall = Stall()
    room, cheat = stall.room, stall.cheat.number
    room.inject(stall.beat)
    room.wait()
    assert [node.table.awaited() for node in room.running] == [[cheat]] * 2
    room.drop(cheat)
    room.finish()


def test_a_node_that_signed_later_goes_back_to_where_all_the_others_have():
    room = Room("shelfie", 4)
    room.wait()
    cheat = room.mover()
    early, late, lost = (node for node in room.nodes if node is not cheat)
    epoch, step = 1 << lost.number, len(room.log)
    signature = room.signed_reseat(cheat.number, epoch)
    lost.crash()
    room.inject(room.false_beat(cheat.number, wish=epoch))
    cheat.send, room.deaf = lambda node, frame: None, {cheat.number}
    for node in (early, late):
        node.table.against = {lost.number}
    room.wait()
    cheat.perform(cheat.table.play(cheat.choose()))
    room.inject(cheat.table.log.steps[step][0].frame, to=[early.number, late.number])
    room.wait()
    room.deaf = {cheat.number, early.number}
    room.inject(room.false_beat(cheat.number, agreed=epoch), to=[late.number])
    assert (len(late.table.log), late.table.log.held) == (step + 1, {(epoch, late.number)})
    cheat.crash()
    room.inject(signature, to=[early.number])
    room.deaf = set()
    room.wait()
    assert [node.table.log.steps[step][0].kind for node in room.running] == ["reseat"] * 2
    assert room.blamed == [set()] * 2


def test_a_double_in_the_last_step_ends_on_one_head_with_no_card_key_out_before():
    room = Room("shelfie", tamper=silent_from("show", author=1))
    while room.mover():
        room.play()
    cheat, step, keys = room[1], room.log.referee.step, room[1].keys
    showing = cheat.table.log.referee.step.compose(1, room.log.context(0, 1), keys)
    frame = room.log.sign(keys, 1, 0, step.kind, showing)
    cheat.crash()
    room.inject(frame, to=[0])
    room.inject(twin_of(frame, keys), to=[2])
    room.wait(3)
    assert (len(room.heads), room.blamed) == (2, [{1}] * 2)
    assert not any(has_published(room, node) for node in room.running)
    room.drop(1)
    room.finish()
    assert all(has_published(room, node) for node in room.running)


def test_a_card_key_waits_for_a_node_that_may_have_another_ending():
    room = Room("shelfie", tamper=silent_from("show", author=2))
    while room.mover():
        room.play()
    room.inject(room[2].table.log.at(len(room.log))[-1].frame)
    room[2].crash()
    room.wait()
    assert room.log.finished
    assert (has_published(room, room[0]), room[0].table.awaited()) == (False, [2])


def test_an_old_save_from_before_a_reseat_follows_it():
    room = Room("shelfie")
    old = bytes(room[0].disk)
    room[2].crash()
    room.drop(2)
    room.play(3)
    room[0].disk = bytearray(old)
    room.restart(0)
    room.finish()
    assert room.blamed == [set()] * 2
