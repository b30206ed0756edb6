"""What one node says of itself or of others costs nobody else a seat, a vote or the game."""

import pytest

from engines import load
from protocol.effects import Cheated, Dropped, Forked, Rematch, Rewound, Send
from protocol.messages import Message
from protocol.spectator import Spectator
from tests.protocol.nodes import keys_for
from tests.protocol.room import Room

ANN, BOB, CY, DI = range(4)


class Onlooker:
    """A spectator that hears what is sent from now on."""

    def __init__(self, room):
        self.room, self.told, self._heard = room, [], len(room.wire)
        self.spectator = Spectator(room.charter, load("shelfie"), keys_for(9, 1)[0], room.now)

    def hear(self, frame):
        self.told += self.spectator.receive(frame, self.room.now)

    def watch(self, seconds, lies=list):
        for _ in range(seconds):
            for frame in lies():
                self.hear(frame)
            self.room.wait(1)
            for effect in self.spectator.tick(self.room.now):
                if isinstance(effect, Send):
                    self.room.inject(effect.frame)
            for frame in self.room.wire[self._heard :]:
                self.hear(frame)
            self._heard = len(self.room.wire)
        return self.spectator.log.head


def test_a_beat_that_says_we_are_out_evicts_nobody_while_another_node_is_silent():
    room = Room("shelfie")
    room.wait()
    room[CY].crash()
    room.wait(20)
    room.inject(room.false_beat(BOB, epoch=1 << ANN), to=[ANN])
    room[ANN].perform(room[ANN].table.tick(room.now))
    room.restart(CY)
    assert room[ANN].heard(Dropped) == []
    room.finish()


def test_a_node_that_goes_on_alone_evicts_nobody_and_both_sides_are_told_of_the_fork():
    room = Room("shelfie")
    room.wait()
    room[CY].crash()
    room[BOB].table.against = {ANN, CY}
    room.wait(6)
    assert (room[ANN].heard(Dropped), room[ANN].heard(Forked)) == ([], [Forked((BOB,), False)])
    room.restart(CY)
    room.drop(BOB)
    assert room[ANN].heard(Forked)[1:] == [Forked((BOB,), True)]
    assert {node for fork in room[BOB].heard(Forked) for node in fork.by} == {ANN, CY}


def test_both_sides_of_a_duel_that_went_on_apart_are_told_when_they_meet():
    room = Room("shelfie", 2)
    room.deaf = {ANN, BOB}
    room.drop(ANN, BOB)
    room.deaf = set()
    room.wait(9)
    assert [node.heard(Forked) for node in room.nodes] == [
        [Forked((BOB,), True)],
        [Forked((ANN,), True)],
    ]


def test_a_signature_speaks_for_a_node_that_has_gone_since_it_dropped_us():
    room = Room("shelfie")
    room[CY].crash()
    room.drop(CY)
    room[BOB].crash()
    room.restart(CY)
    room.wait()
    assert room[CY].heard(Dropped) == [Dropped((ANN,))]


def test_one_of_two_that_were_dropped_gives_up_once_it_would_not_wait_for_the_other():
    room = Room("shelfie", 4)
    room[CY].crash()
    room[DI].crash()
    room.drop(CY, DI)
    room.restart(CY)
    room.wait(5)
    assert (room[CY].heard(Forked), room[CY].table.gone) == ([Forked((ANN, BOB), False)], False)
    room.drop(DI)
    assert room[CY].heard(Dropped) == [Dropped((ANN, BOB))]


def test_a_claim_to_have_agreed_does_not_make_one_hasty_vote_final():
    room = Room("shelfie", 4)
    room[ANN].table.against = {DI}
    room.wait()
    room.inject(room.false_beat(BOB, agreed=1 << DI), to=[ANN])
    assert room[ANN].table.reseat.agreed == 0


def test_a_peer_that_keeps_restarting_cannot_make_us_flood_the_table():
    room = Room("shelfie")
    room.wait()
    beat = Message.read(room.false_beat(BOB), room.charter)
    sent = len(room.wire)
    for run in range(150):
        room.inject(room.forge(beat, payload=(run.to_bytes(8), *beat.payload[1:])), to=[ANN])
    assert len(room.wire) - sent < 60


@pytest.mark.parametrize("lie", [{"epoch": 1 << ANN}, {"previous": bytes(32)}], ids=str)
def test_a_spectator_does_not_turn_back_or_away_on_one_nodes_word(lie):
    room = Room("shelfie")
    onlooker = Onlooker(room)
    room.play(4)
    onlooker.watch(3)
    onlooker.hear(room.false_beat(BOB, **lie))
    room.finish()
    assert onlooker.watch(2) == room.log.head
    assert Rewound not in map(type, onlooker.told)


def test_a_late_spectator_is_answered_by_the_others_if_the_first_node_will_not():
    room = Room("shelfie")
    room.play(4)
    room[ANN].table._relays.for_watcher = lambda *_, **__: []
    assert Onlooker(room).watch(3) == room.log.head


def test_a_spectator_that_followed_a_node_going_on_alone_comes_back_to_the_others():
    room = Room("shelfie")
    onlooker = Onlooker(room)
    onlooker.watch(2)
    room[ANN].crash()
    room[BOB].crash()
    onlooker.watch(5)
    room[CY].table.against = {ANN, BOB}
    onlooker.watch(2)
    assert onlooker.spectator.log.epoch == 0b011
    for node in (ANN, BOB):
        room[node].start(room.now)
    room.drop(CY)
    assert onlooker.watch(10) == room[ANN].table.log.head


def test_a_rematch_is_told_once_the_game_is_over_and_not_before():
    room = Room("shelfie")
    onlooker = Onlooker(room)
    room[BOB].perform(room[BOB].table.propose_rematch(bytes(16), "crazy"))
    onlooker.watch(2)
    proposal = Rematch(BOB, bytes(16), "crazy")
    assert proposal not in [*room[ANN].told, *onlooker.told]
    room.finish()
    onlooker.watch(2)
    assert (room[ANN].told.count(proposal), onlooker.told.count(proposal)) == (1, 1)


def test_a_node_whose_old_save_was_lied_to_is_blamed_but_can_go_on_without_the_liar():
    """The limit that the security page states: only the liar held the message that was lost."""
    room = Room("shelfie", 2)
    room.wait()
    node, liar = room.mover(), room[1 - room.mover().number]
    moves, saves = room.state.moves(), [bytes(node.disk), bytes(liar.disk)]
    node.perform(node.table.play(moves[0]))
    withheld = room.wire[-1]
    room.settle()
    node.disk, liar.disk = map(bytearray, saves)
    liar.start(room.now)
    room.restart(node.number)
    node.perform(node.table.play(moves[1]))
    room.inject(withheld)
    assert [cheat.node for cheat in node.heard(Cheated)] == [node.number]
    liar.crash()
    room.drop(liar.number)
    room.finish()


def test_a_spectator_counts_a_dropped_cheat_with_two_keys_once():
    room = Room("shelfie", 4)
    room.wait()
    room.leave(CY)  # to Di
    room.play_until_turn_of(DI)
    onlooker = Onlooker(room)
    onlooker.watch(3)
    onlooker.hear(room.signed_move(DI))  # to the spectator alone; the players see it stall
    tables = {number: room[number].table for number in (CY, DI)}
    room[DI].crash()
    room.drop(DI)
    room.play(4)

    def lies():
        for n, table in tables.items():
            yield table._note("beat", table._beat()._replace(voices=((n, b""),))).frame

    assert room.log.epoch == 0b1100
    assert onlooker.watch(20, lies) == room.log.head


def test_a_spectator_does_not_count_recorded_beats_of_a_node_that_is_long_gone():
    room = Room("shelfie", 4)
    room.wait(30)
    recorded = iter([m.frame for m in room.messages if (m.kind, m.author) == ("beat", DI)])
    room[DI].crash()
    room.drop(DI)
    room.play_until_turn_of(CY)
    onlooker = Onlooker(room)
    onlooker.watch(5)
    onlooker.hear(room.signed_move(CY))
    table = room[CY].table
    room[CY].crash()
    room.drop(CY)
    room.play(4)

    def lies():
        return [next(recorded), table._note("beat", table._beat()).frame]

    assert onlooker.watch(20, lies) == room.log.head


def test_one_hasty_vote_and_one_lie_do_not_cost_a_seat():
    room = Room("shelfie")
    room.wait()
    room[ANN].table.against = {CY}  # who is here, and has put nobody out
    room.inject(room.false_beat(BOB, epoch=1 << ANN), to=[ANN])
    room[ANN].perform(room[ANN].table.tick(room.now))
    assert room[ANN].heard(Dropped) == []
