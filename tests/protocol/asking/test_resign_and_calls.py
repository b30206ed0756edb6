"""Resigning, nudging and withdrawing an offer."""

import pytest

from protocol.effects import Expired, Nudged
from protocol.motions import Objection
from tests.protocol.room import Room


def test_a_resignation_ends_a_duel_with_one_result_everywhere():
    room = Room("shelfie", 2)
    onlooker = room.watch()
    room.play(12)
    waiting = 1 - room.mover().number
    room.do(waiting, "resign", waiting, "normal")
    room.wait()
    logs = [machine.status().log for machine in (room[0].table, room[1].table, onlooker.spectator)]
    assert {(log.finished, log.winners, log.resigned) for log in logs} == {
        (True, (1 - waiting,), (waiting,))
    }
    assert len({log.scores for log in logs}) == 1


def test_at_a_larger_table_a_bot_plays_on_and_the_seat_cannot_win():
    played = Room("shelfie")
    played.finish()
    (winner,) = played[0].table.status().log.winners
    room = Room("shelfie")
    room.wait()
    room.do(winner, "resign", winner, "easy")
    room.restart(winner)
    assert room[winner].table.charter.seats[winner].bot == "easy"
    scores = dict(enumerate(played.state.scores()))
    del scores[winner]
    standing = room.log.referee.roster.final_score(played.state)
    assert standing.winners == tuple(s for s in scores if scores[s] == max(scores.values()))
    room.finish()


def test_the_last_seat_that_has_not_resigned_wins():
    room = Room("shelfie")
    room.wait()
    for node in (2, 0):
        room.do(node, "resign", node, "easy")
    assert room[1].table.status().log.winners == (1,)


def test_nobody_can_resign_for_another():
    room = Room("shelfie", 2)
    room.wait()
    room[0].table.floor.agenda._is_in_order = lambda item: True
    room.do(0, "resign", 1, "easy")
    room.wait()
    assert not room.log.finished


def test_a_resignation_lapses_when_a_silent_node_turns_out_to_be_the_first_release():
    room = Room("shelfie", 2, outdated=[1])
    room[1].crash()
    room.restart(0)
    room.do(0, "resign", 0, "easy")
    room.restart(1)
    assert (len(room[0].heard(Expired)), room[0].table.status().petitions) == (1, ())


def test_a_nudge_reaches_only_the_mover_and_not_twice_in_a_row():
    room = Room("shelfie")
    room.wait()
    mover = room.mover().number
    other = (mover + 1) % 3
    room.do(other, "nudge")
    room.wait(4)
    assert [node.heard(Nudged) for node in room.nodes if node.heard(Nudged)] == [
        [Nudged(other, mover)]
    ]
    with pytest.raises(Objection, match="just nudged"):
        room.do(other, "nudge")


def test_only_the_seat_that_made_an_offer_can_withdraw_it():
    room = Room("crazy")
    room.wait()
    while room.state.mover == room.state.active:
        room.play()
    active, asked = room.state.active, room.state.mover
    room.do(3 - active - asked, "withdraw")
    assert not room[asked].table.status().is_withdrawn
    room.do(active, "withdraw")
    assert room[asked].table.status().is_withdrawn
    room.play()
    assert not room[asked].table.status().is_withdrawn
