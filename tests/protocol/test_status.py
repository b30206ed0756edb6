"""What a node is shown of its table."""

import pytest

from engines import load
from protocol.spectator import Spectator
from protocol.status import Ballot
from protocol.wire import Unreadable
from tests.protocol.nodes import keys_for
from tests.protocol.room import Room

ANN, BOB, CY = range(3)


def test_a_status_stays_as_it_was_taken():
    room = Room("shelfie")
    mover = room.mover()
    before = mover.table.status()
    position = before.log.state.public()
    room.play()
    after = mover.table.status()
    assert before.log.state.public() == position != after.log.state.public()
    assert (before.seat_to_play, after.seat_to_play) == (mover.number, None)
    assert (after.log.steps, after.awaited) == (before.log.steps + 1, (room.mover().number,))


def test_the_state_is_copied_only_when_the_log_has_moved():
    room = Room("shelfie")
    before = room[ANN].table.status()
    room.wait()
    assert room[ANN].table.status().log is before.log


def test_an_heir_is_shown_the_cards_that_were_left_to_it_though_no_step_was_taken():
    room = Room("shelfie", outdated=[ANN])
    room.wait()
    before = room[CY].table.status()
    room[BOB].perform(room[BOB].table.leave())
    room.wait()
    after = room[CY].table.status()
    (goal,) = after.log.state.hand(BOB)
    assert (after.log.head, after.voices) == (before.log.head, (CY, BOB))
    assert before.log.state.face(goal) != after.log.state.face(goal) >= 0
    assert room[ANN].table.status().speaker(BOB) == CY


def test_a_vote_shows_at_both_ends_until_it_is_taken_back():
    room = Room("shelfie")
    room[CY].crash()
    room[ANN].table.vote(CY, against=True)
    room.wait(5)
    assert room[ANN].table.status().ballot == Ballot(against=(CY,), wish=(CY,), yet_to_vote=(BOB,))
    bobs = room[BOB].table.status()
    assert (bobs.nodes[ANN].votes, bobs.is_here(ANN), bobs.is_here(CY)) == ((CY,), True, False)
    room[ANN].table.vote(CY, against=False)
    room.wait()
    assert room[ANN].table.status().ballot == Ballot()


def test_a_spectator_is_shown_the_same_step_and_no_seat():
    room = Room("shelfie")
    room.play(2)
    game = load(*room.charter.terms.edition)
    spectator = Spectator(room.charter, game, keys_for(1, 1)[0], room.now)
    for frame in room.wire:
        list(spectator.receive(frame, room.now))
    seen, played = spectator.status(), room[ANN].table.status()
    assert (seen.log.head, seen.awaited) == (played.log.head, (room.mover().number,))
    assert (seen.voices, seen.others, seen.seat_to_play) == ((), (ANN, BOB, CY), None)


@pytest.mark.parametrize("record", [("leaving", ANN), ("agreed", 1 << ANN), ("agreed", 0b1000)])
def test_a_save_that_puts_out_its_own_node_or_a_missing_one_is_refused(record):
    with pytest.raises(Unreadable) as refusal:
        list(Room("shelfie")[ANN].table.restore([record]))
    assert refusal.value.code == "save.no-such-node"
