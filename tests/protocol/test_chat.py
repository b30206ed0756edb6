"""A line that is shown as said reaches every player, once."""

from protocol.effects import Said
from protocol.letters import is_letter
from protocol.wire import Frame
from tests.protocol.room import Room
from tests.protocol.test_bare_word import Onlooker


def test_lines_said_while_nobody_hears_arrive_later_in_order():
    room = Room("shelfie")
    lines = [Said("Bob", str(number)) for number in range(20)]
    room.deaf = {0, 1, 2}
    for line in lines:
        room[1].perform(room[1].table.say(line.text))
        room.wait(1)
    room.deaf = set()
    room.wait(20)
    assert [node.heard(Said) for node in room.nodes] == [lines, [], lines]


def test_a_line_is_sent_no_more_once_all_have_signed_for_it():
    room = Room("shelfie")
    room[1].perform(room[1].table.say("hello"))
    line = room.wire[-1]
    room.wait(3)
    count = room.wire.count(line)
    room.wait(10)
    assert room.wire.count(line) == count < 4


def test_a_node_that_gives_no_receipts_gets_a_few_tries():
    room = Room("shelfie", 2)
    send = room[0].send
    room[0].send = lambda node, frame: is_letter(Frame.read(frame)) or send(node, frame)
    room[1].perform(room[1].table.say("hello"))
    line = room.wire[-1]
    room.wait(20)
    assert (room.wire.count(line), room[0].heard(Said)) == (6, [Said("Bob", "hello")])


def test_a_spectators_line_is_sent_again_too():
    room = Room("shelfie", 2)
    onlooker = Onlooker(room)
    list(onlooker.spectator.say("Eve", "hello"))
    onlooker.watch(9)
    assert [node.heard(Said) for node in room.nodes] == [[Said("Eve (watching)", "hello")]] * 2
