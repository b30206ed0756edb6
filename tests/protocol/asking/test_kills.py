"""A node is killed at every write of a take-back and of a seat change, and nothing is lost."""

from itertools import count

import pytest

from protocol.effects import Admitted, Save, SeatTaken, Undone
from tests.protocol.room import Room
from tests.protocol.simulator import proofs_checked_once


def kill_at(node, point):
    """Points come in pairs: before a write, and when it is on the disk. Returns those passed."""
    passed, carry_out = [], node.carry_out

    def perform(effects):
        for effect in effects:
            for is_written in (False, True) if isinstance(effect, Save) else ():
                passed.append(effect)
                if len(passed) == point + 1:
                    if is_written:
                        carry_out(effect)
                        node.synced = len(node.disk)
                    return node.crash()
            carry_out(effect)
        return None

    node.perform = perform
    return passed


def carry_on(room):
    for _ in range(4):
        for node in room.nodes:
            if node.table is None:
                node.start(room.now)
        room.wait(2)
        room.answer()


def each_point(story):
    with proofs_checked_once():
        for point in count():
            if len(story(point)) <= point:
                return point
    return None


@pytest.mark.parametrize("victim", range(3))
def test_in_a_take_back(victim):
    def story(point):
        room = Room("shelfie")
        room.wait()
        asker, before = room.mover().number, room.state.public()
        room.play()
        passed = kill_at(room[victim], point)
        room.do(asker, "undo", asker)
        carry_on(room)
        if not room[asker].heard(Undone):  # a request does not outlive the program that made it
            assert victim == asker
            room.do(asker, "undo", asker)
            room.answer()
        assert [node.table.log.referee.state.public() for node in room.nodes] == [before] * 3
        assert (len(room.heads), room.blamed) == (1, [set()] * 3)
        return passed

    assert each_point(story) == 2


@pytest.mark.parametrize("victim", ["holder", "other", "newcomer"])
def test_in_a_seat_change(victim):
    def story(point):
        room = Room("shelfie", 2)
        room.wait()
        hands = [room.hand(seat) for seat in range(2)]
        newcomer = room.apply(1, "Bob")
        passed = kill_at({"holder": room[1], "other": room[0]}.get(victim, newcomer), point)
        room.answer()
        while not newcomer.heard(Admitted):
            carry_on(room)
        room.nodes.append(newcomer)
        carry_on(room)
        assert newcomer.heard(SeatTaken)
        assert room[0].table.log.referee.nodes == [0, newcomer.number]
        assert [room.hand(seat) for seat in range(2)] == hands
        assert len({node.table.log.head for node in (room[0], newcomer)}) == 1
        assert (room.mover() is not None, any(room.blamed)) == (True, False)
        return passed

    assert each_point(story) >= 10
