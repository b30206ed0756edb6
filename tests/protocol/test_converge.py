"""However a cheat has split the honest nodes, they come to one log."""

import pytest

from protocol.effects import Rewound
from tests.protocol.adversary import twin_of
from tests.protocol.room import Room
from tests.protocol.test_cheats import split_the_log
from tests.protocol.test_reseat import silent_from

ANN, BOB, CY, DI = range(4)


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


def test_a_node_on_an_old_save_that_is_fed_a_twin_finds_its_way_back():
    room = Room("shelfie")
    room.wait()
    room.play_until_turn_of(CY)
    old, twin, split = bytes(room[ANN].disk), room.signed_move(CY, -1), len(room.log)
    room.inject(room.signed_move(CY, 0))
    room.play(8)
    room[CY].crash()
    room[ANN].disk = bytearray(old)
    room[ANN].start(room.now)
    room.inject(twin, to=[ANN])
    assert len(room[ANN].table.log) > split
    room.wait(5)
    room.drop(CY)
    room.wait(20)
    assert len(room.heads) == 1, [(n.table.awaited(), n.table.cheats) for n in room.running]
    room.finish()


def test_an_old_save_that_forgot_its_agreement_still_meets_the_node_that_signed():
    """Nobody is dishonest."""
    room = Room("shelfie")
    room.wait()
    room.play_until_turn_of(CY)
    old, move = bytes(room[ANN].disk), room.signed_move(CY)
    room[CY].crash()
    room[BOB].table.against = {CY}
    room.wait()
    room[ANN].table.against = {CY}
    room[ANN].perform(room[ANN].table.tick(room.now))  # agrees, says so, and dies
    room[ANN].crash()
    room.settle()
    assert room[BOB].table.log.held == {(1 << CY, BOB)}
    room[ANN].disk = bytearray(old)
    room[ANN].start(room.now)
    room.inject(move, to=[ANN])  # Cy, who knows of no vote, is back for a moment
    room.wait(3)
    room.drop(CY)
    room.wait(20)
    assert len(room.heads) == 1, [n.table.awaited() for n in room.running]
    room.finish()


def test_rewinds_cannot_be_chained_past_what_all_have_built_on():
    room = Room("crazy", 4)
    room.wait()
    room.leave(CY)  # to Di, who now has two keys
    room.play(8)
    while room.log.steps[-1][0].kind != "reveal":
        room.play()
    log, honest = room[ANN].table.log, [room[ANN], room[BOB]]
    settled = log.settled([ANN, BOB, DI])
    spoken = [m for m in log.since(0) if m.author == CY]
    heads = list(log.heads)
    cheat = room[DI]
    cheat.send, room.deaf = lambda node, frame: None, {DI}
    real = cheat.table
    room.inject(twin_of(spoken[-1].frame, room[CY].keys), to=[ANN, BOB])
    for node in honest:
        node.table.against = {CY}
    room.inject(room.false_beat(DI, wish=1 << CY), to=[ANN, BOB])
    room.wait()
    assert [node.table.reseat.agreed for node in honest] == [1 << CY] * 2
    for message in reversed(spoken):
        twin = twin_of(message.frame, room[CY].keys)
        room.inject(real._note("relay", [twin]).frame, to=[ANN, BOB])
        at = {"step": message.step, "previous": heads[message.step]}
        room.inject(room.false_beat(DI, wish=1 << CY, rewound=True, **at), to=[ANN, BOB])
    went = [rewound.step for node in honest for rewound in node.heard(Rewound)]
    assert min(went, default=settled) >= settled, (settled, went)


def test_a_double_in_a_step_that_a_reseat_replaced_is_proof_to_all():
    room = Room("shelfie", 4, tamper=silent_from("reveal", author=DI))
    room.wait()
    epoch, cheat = 1 << DI, room[CY]
    room[DI].crash()
    reveal = next(m for m in room.log.at(len(room.log)) if m.author == CY)
    signature, beat = room.signed_reseat(CY, epoch), room.false_beat(CY, agreed=epoch)
    cheat.crash()
    room.inject(beat)
    room.drop(DI)
    assert {(epoch, ANN), (epoch, BOB)} <= room.log.held
    room.deaf = {ANN}
    room.inject(signature, to=[BOB])
    room.deaf = set()
    room.inject(twin_of(reveal.frame, cheat.keys), to=[ANN])
    room.wait(5)
    assert [node.table.log.epoch for node in room.running] == [epoch] * 2
    assert room.blamed == [{CY}] * 2
    room.restart(BOB)
    assert room[BOB].table.halted
