"""Every node learns, once, of each seat for which a simpler bot has moved."""

from protocol.effects import Understudied
from tests.protocol.room import Room


def told(room):
    return [node.heard(Understudied) for node in room.nodes]


def test_a_node_that_was_deaf_learns_of_it_even_after_a_restart_of_the_bots_node():
    room = Room("shelfie")
    room.deaf = {2}
    room[1].table.seat_understudies([1])
    room.wait(2)
    assert told(room) == [[Understudied(1)], [Understudied(1)], []]
    room.restart(1)
    room.deaf = set()
    room.wait(3)
    assert room[0].heard(Understudied) == room[2].heard(Understudied) == [Understudied(1)]


def test_a_node_is_believed_only_of_its_own_seats():
    room = Room("shelfie")
    room.inject(room[1].table._letter("understudy", 0b111).frame, to=[0])
    assert told(room) == [[Understudied(1)], [], []]
