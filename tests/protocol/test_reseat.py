"""Going on without a node that has vanished."""

import pytest

from engines import GAMES, load
from engines.terms import Show
from protocol.effects import Dropped, Reseated, Send
from protocol.spectator import Spectator
from tests.protocol.nodes import keys_for
from tests.protocol.room import Room
from tests.protocol.secrecy import check_knows_only_its_own


def silent_from(kind, author):
    """This node dies just before it would send this kind of message."""

    def tamper(room, message):
        if (message.kind, message.author) == (kind, author):
            room[author].send = lambda node, frame: None
            room.deaf.add(author)
            return []
        return None

    return tamper


@pytest.mark.parametrize("game", GAMES)
def test_the_others_keep_their_hands_and_the_lost_seat_is_dealt_anew(game):
    size = min(3, GAMES[game].players[-1])
    room = Room(game, size)
    room.play(6)
    hands = [room.hand(seat) for seat in range(size)]
    room[1].crash()
    room.drop(1)
    assert room.log.referee.piles.seat_nodes == [0, 2 % size, 2][:size]
    assert [room.hand(seat) for seat in range(size) if seat != 1] == hands[:1] + hands[2:]
    assert len(room.hand(1)) == len(hands[1])
    for node in room.running:
        check_knows_only_its_own(node.table, try_keys=True)
    room.finish()


def test_a_rebuilt_pile_holds_every_card_once():
    room = Room("shelfie", 4)
    room[3].crash()
    room.drop(3)
    room.finish()
    goals = [room.hand(seat)[0] for seat in range(4)]
    assert len(set(goals)) == 4
    assert min(goals) >= 0


def test_nothing_is_final_until_every_remaining_player_has_voted():
    room = Room("shelfie")
    room[0].table.against.add(2)
    room.wait(3)
    assert (room[0].table.reseat.agreed, room[0].table.reseat.yet_to_vote()) == (0, [1])
    room[0].table.against.clear()
    room.wait()
    room.finish()
    assert room.log.epoch == 0


def test_the_open_step_is_finished_if_anyone_holds_what_was_missing():
    room = Room("shelfie")
    lost, steps = room.mover(), len(room.log)
    room.deaf = {(lost.number + 1) % 3}
    room.play()
    lost.crash()
    room.deaf = set()
    room.drop(lost.number)
    assert [step[0].kind for step in room.log.steps[steps : steps + 2]] == ["move", "reseat"]
    room.finish()


def test_two_losses_leave_one_node_to_finish_and_that_is_a_fork():
    room = Room("shelfie")
    for lost in (0, 2):
        room.play(3)
        room[lost].crash()
        room.drop(lost)
    room.finish()
    assert [(r.out, r.signers, r.fork) for r in room[1].heard(Reseated)] == [
        ((0,), (1, 2), False),
        ((2,), (1,), True),
    ]


@pytest.mark.parametrize("kind", ["reseat", "shuffle", "reveal", "blind", "shares"])
def test_a_second_loss_during_the_reseat_or_the_rebuild(kind):
    room = Room("shelfie", 4)
    hands = [room.hand(0), room.hand(1)]
    room.tamper = silent_from(kind, author=2)
    room[3].crash()
    room.drop(3)
    assert room.mover() is None
    room[2].crash()
    room.drop(2)
    assert [room.hand(0), room.hand(1)] == hands
    room.finish()


def test_a_node_lost_before_it_signed_the_charter_is_replaced_too():
    room = Room("shelfie", tamper=silent_from("sign", author=1))
    room[1].crash()
    room.drop(1)
    room.finish()


def test_cards_that_are_unshown_in_the_scoring_score_nothing():
    room = Room("shelfie", tamper=silent_from("show", author=1))
    while room.mover():
        room.play()
    assert room.state.awaits() == Show(room.state.awaits().slots, final=True)
    room[1].crash()
    room.drop(1)
    assert room.log.finished
    assert room.hand(1) == [-1]


def test_an_agreement_is_final_even_after_a_restart():
    room = Room("shelfie", tamper=silent_from("reseat", author=1))
    room[2].crash()
    room.drop(2)
    room.restart(0)
    assert room[0].table.reseat.agreed == 0b100
    assert room[0].table.seat_to_play() is None


def test_drop_after_votes_unasked_but_not_before_its_time():
    room = Room("shelfie")
    for node in room.nodes:
        node.table.drop_after = 5
    room.wait()
    room[0].crash()
    room.wait(4)
    assert room.log.epoch == 0
    room.wait(4)
    assert room.log.epoch == 0b001


def test_a_short_loss_of_the_whole_network_splits_nothing_however_small_drop_after_is():
    room = Room("shelfie")
    for node in room.nodes:
        node.table.drop_after = 1
    room.wait()
    room.deaf = {0, 1, 2}
    room.wait(8)
    room.deaf = set()
    room.wait()
    assert [node.table.reseat.agreed for node in room.nodes] == [0, 0, 0]


def test_time_asleep_counts_against_nobody():
    room = Room("shelfie", 2)
    room[0].table.drop_after = 5
    room.wait()
    room[0].perform(room[0].table.tick(room.now + 3600))
    assert room[0].table.reseat.agreed == 0


def test_a_dropped_node_that_comes_back_is_told_and_can_watch():
    room = Room("shelfie")
    room[2].crash()
    room.drop(2)
    room.play(5)
    room.restart(2)
    assert room[2].heard(Dropped) == [Dropped((0, 1))]

    spectator = Spectator(room.charter, load("shelfie"), keys_for(9, 1)[0], room.now)
    sent = len(room.wire)
    (asking,) = [effect for effect in spectator.tick(room.now) if isinstance(effect, Send)]
    room.inject(asking.frame)
    room.wait(5)
    room.inject(next(spectator.tick(room.now)).frame)
    for frame in room.wire[sent:]:
        list(spectator.receive(frame, room.now))
    assert spectator.log.head == room.log.head
    assert set(spectator.log.referee.state.record.face) == {-1}


def test_one_node_cannot_put_the_others_out():
    room = Room("shelfie")
    room.wait()
    room[2].table.against = {0, 1}
    room.wait(3)
    assert room[2].table.log.epoch == 0b011
    assert [(node.table.gone, node.table.log.epoch) for node in room.nodes[:2]] == [(False, 0)] * 2
