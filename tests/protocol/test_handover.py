"""Leaving on purpose: the log goes on unchanged, and the seat keeps its cards."""

from protocol.effects import Left
from protocol.gate import Gate
from tests.protocol.room import Room


def leave(room, *numbers):
    for number in numbers:
        room[number].perform(room[number].table.leave())
    room.settle()
    room.wait(4)


def test_the_next_node_plays_on_with_the_leavers_own_cards():
    room = Room("crazy", outdated=[1])
    room.play(5)
    hand, head = room.hand(2), room.log.head
    leave(room, 2)
    assert [node.heard(Left) for node in room.nodes] == [[Left(2, 0)]] * 3
    assert (room.hand(2), room.log.head, room.log.epoch) == (hand, head, 0)
    assert -1 in room.hand(2, seen_by=1)
    room.finish()


def test_the_heir_first_gets_the_leavers_latest_move():
    room = Room("shelfie")
    leaver = room.mover()
    room.deaf = {(leaver.number + 1) % 3}
    room.play()
    move = leaver.table.log.steps[-1]
    room.deaf = set()
    leave(room, leaver.number)
    room.finish()
    assert move in room.log.steps
    assert room.blamed == [set()] * 2


def test_seats_are_passed_on_again_and_survive_a_restart():
    room = Room("shelfie")
    hands = [room.hand(seat) for seat in range(3)]
    leave(room, 0)
    leave(room, 1)
    room.restart(2)
    assert sorted(room[2].table.voices) == [0, 1, 2]
    assert [room.hand(seat) for seat in range(3)] == hands
    room.finish()


def test_a_leaver_whose_heir_leaves_at_the_same_moment_finds_another():
    room = Room("shelfie")
    leave(room, 0, 1)
    assert [node.number for node in room.running] == [2]
    room.finish()


def test_a_leaver_on_an_old_save_learns_that_it_has_left():
    room = Room("shelfie")
    old = bytes(room[1].disk)
    leave(room, 1)
    room[1].disk = bytearray(old)
    room.restart(1)
    assert room[1].table.gone
    room.finish()


def test_dropping_an_heir_drops_the_nodes_that_it_speaks_for():
    room = Room("shelfie")
    leave(room, 1)
    room[2].crash()
    room.drop(2)
    assert room.log.epoch == 0b110
    room.finish()


def test_the_secrets_never_travel_in_the_clear():
    room = Room("shelfie")
    leave(room, 1)
    assert not any(room[1].keys.secret in frame for frame in room.wire)


def test_nobody_can_speak_for_a_node_that_has_not_left():
    room = Room("shelfie")
    room.wait()
    beat = Gate(room.log).admit(next(room[0].table.beat()).frame, room.now)
    content = (beat.content[0], ((0, b""), (1, bytes(64))), *beat.content[2:])
    room.inject(room.forge(beat.message, payload=(beat.run, 10**6, content)), to=[1, 2])
    assert not room[1].table.gone
    assert room[2].table.peers.speaker(1) == 1
