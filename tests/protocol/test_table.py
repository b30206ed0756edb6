"""One game on every node, whatever the network and the power do."""

import pytest

from engines import GAMES, load
from engines.terms import BadMove, Move
from node.saves.format import decode
from protocol.effects import Played, Said, Save, Send
from protocol.intake import MAX_AHEAD
from protocol.keys import Keys
from protocol.messages import NOTES
from protocol.table import Table
from protocol.text import MAX_CHAT
from protocol.wire import Unreadable
from tests.protocol.room import Room


@pytest.mark.parametrize("game", GAMES)
def test_two_nodes_finish_with_one_head_and_one_score(game):
    room = Room(game, 2)
    room.finish()
    ann, bob = (node.table.log.referee.state for node in room.nodes)
    assert (ann.scores(), ann.winners()) == (bob.scores(), bob.winners())


def test_a_node_may_run_several_seats_and_keeps_their_views_apart():
    room = Room("shelfie", 2, seat_nodes=[0, 1, 0])
    state = room[0].table.log.referee.state
    (third_goal,) = state.hand(2)
    assert state.face(third_goal) >= 0
    assert state.view(0).face(third_goal) == -1
    room.finish()


def test_each_message_is_saved_before_it_is_sent():
    room = Room("shelfie")
    node = room.mover()
    saved, sent = list(node.table.play(node.choose()))[:2]
    assert (saved, sent) == (Save(("message", sent.frame)), Send(sent.frame))


def test_our_own_illegal_move_is_refused_before_anything_is_signed():
    room = Room("shelfie")
    node = room.mover()
    before = (bytes(node.disk), len(room.wire))
    with pytest.raises(BadMove):
        node.perform(node.table.play(Move("take", (0, 0))))
    assert (bytes(node.disk), len(room.wire)) == before
    room.play()


def test_a_lost_reveal_is_sent_again_within_the_open_step():
    room = Room("shelfie", tamper=lambda _, message: [] if message.kind == "reveal" else None)
    assert room.mover() is None
    room.wait(8)
    assert room.mover()


def test_a_node_that_heard_nothing_catches_up_from_others_than_the_author():
    room = Room("shelfie")
    author = room.mover()
    room.deaf = {(author.number + 2) % 3}
    room.play()
    author.crash()
    room.deaf = set()
    assert len(room.heads) == 2
    room.wait()
    assert len(room.heads) == 1


def test_messages_in_reverse_order_and_twice_over_make_the_same_log():
    room = Room("shelfie")
    start = bytes(room[2].disk)
    room.play(9)
    frames = [message.frame for message in room.log.since(0)]
    late = room[2]
    late.disk = bytearray(start)
    late.start(room.now)
    for frame in [*reversed(frames), *frames]:
        list(late.table.receive(frame, room.now))
    assert late.table.log.head == room.log.head


def test_steps_too_far_ahead_are_not_buffered():
    room = Room("shelfie")
    known = room.log.steps[0][1]
    for ahead in (MAX_AHEAD, MAX_AHEAD + 1):
        room.inject(room.forge(known, step=len(room.log) + ahead), to=[0])
    assert list(room[0].table.intake._early) == [len(room.log) + MAX_AHEAD]


def test_a_restarted_node_has_its_hand_and_sends_the_move_that_it_had_only_saved():
    room = Room("shelfie")
    node = room.mover()
    hand, steps = room.hand(node.number), len(room.log)
    saved = next(node.table.play(node.choose()))
    node.carry_out(saved)
    room.restart(node.number)
    assert room.log.steps[steps][0].frame == saved.record[1]
    assert room.hand(node.number) == hand
    assert len(room.heads) == 1


def test_a_node_on_an_old_save_signs_nothing_until_it_has_its_later_messages_back():
    room = Room("shelfie")
    node = room.mover()
    old = bytes(node.disk)
    room.play(4)
    node.disk = bytearray(old)
    node.start(room.now)
    assert node.table.log.referee.state.mover == node.number
    assert node.table.seat_to_play() is None
    room.wait()
    room.finish()
    assert room.blamed == [set()] * 3


def test_keys_that_have_no_seat_are_refused_in_a_sentence_that_can_be_translated():
    charter = Room("shelfie", 2).charter
    with pytest.raises(Unreadable) as refusal:
        Table(charter, load("shelfie"), Keys(bytes(32)), bytes(8), now=0.0)
    assert refusal.value.code == "save.never-seated"


def test_a_recorded_heartbeat_does_not_pass_for_a_live_one():
    room = Room("shelfie", 2)
    room.wait()
    recorded = list(room.wire)
    node, other = room.mover(), room[1 - room.mover().number]
    other.crash()
    node.start(room.now)
    for frame in recorded:
        room.inject(frame)
    assert node.table.seat_to_play() is None
    assert node.table.awaited() == [other.number]


def test_card_keys_are_published_after_the_end_and_not_before():
    room = Room("shelfie")
    room.play(5)
    room.wait()
    secrets = [node.keys.card_secret.to_bytes(32, "little") for node in room.nodes]
    assert not any(secret in frame for frame in room.wire for secret in secrets)
    room.finish()
    published = {r[2] for r in decode(bytes(room[0].disk)).records if r[0] == "card secret"}
    assert published == set(secrets)


def test_chat_arrives_once_as_plain_text_and_is_not_in_the_log():
    room = Room("shelfie")
    head = room.log.head
    room[1].perform(room[1].table.say("\x1b[2Jhello\n\u202ethere"))
    room.settle()
    room.inject(room.wire[-1])
    assert room[0].heard(Said) == [Said("Bob", "[2Jhello there")]
    assert room.heads == {head}


def test_chat_past_the_limits_is_dropped():
    room = Room("shelfie")
    for text in ["x" * (MAX_CHAT + 1), *["spam"] * 50]:
        room[1].perform(room[1].table.say(text))
    room.settle()
    assert room[0].heard(Said) == [Said("Bob", "spam")] * 8


def test_every_message_of_the_log_carries_epoch_step_head_and_state():
    room = Room("shelfie")
    room.play(3)
    sent = room.messages
    for message in (message for message in sent if message.kind not in NOTES):
        assert (message.epoch, message.previous) == (0, room.log.heads[message.step])
    moves = [message for message in sent if message.kind == "move"]
    assert len({move.state for move in moves}) == 3
    assert [move.step for move in moves] == [played.step for played in room[0].heard(Played)]
