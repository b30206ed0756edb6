"""Taking a seat in a running game, and retiring the keys that had it."""

import pytest

from node.view.narrator import Narrator
from protocol.charter import Place
from protocol.effects import (
    Admitted,
    Denied,
    Dropped,
    Fact,
    Left,
    Petitioned,
    Reseated,
    SeatTaken,
    TurnedAway,
)
from protocol.motions import Objection
from tests.protocol.room import Room
from tests.protocol.secrecy import check_knows_only_its_own, slots_opened_by

ANN, BOB, CY = range(3)


def started(game="crazy", size=3, **options):
    room = Room(game, size, **options)
    room.wait()
    room.play(6)
    return room


def check_secrets(room):
    for node in room.running:
        check_knows_only_its_own(node.table, try_keys=True)


@pytest.mark.parametrize("game", ["shelfie", "crazy"])
def test_a_latecomer_takes_a_second_seat_from_its_node_with_the_hand_as_it_was(game):
    room = started(game, 2, seat_nodes=[ANN, BOB, ANN])
    hands = [room.hand(seat) for seat in range(3)]
    zed = room.take_seat(2, "Zed")
    assert [room.hand(seat) for seat in range(3)] == hands
    assert room.log.referee.piles.seat_nodes == [ANN, BOB, zed.number]
    assert [node.table.charter.names for node in room.running] == [["Ann", "Bob", "Zed"]] * 3
    assert (room[BOB].heard(SeatTaken)[0].was, room[BOB].heard(Reseated)) == ("Cy", [])
    assert set(room.hand(2, seen_by=BOB)) == {-1}
    old_keys = [room[ANN].keys.card_secret, room[BOB].keys.card_secret]
    opened = slots_opened_by(old_keys, room.log.referee.piles)
    assert {room.state.holder(slot) for slot in opened} == {ANN, BOB}  # and no deck
    check_secrets(room)
    room.finish()


def test_nothing_happens_until_every_node_allows_it():
    room = started()
    zed = room.apply(CY, "Zed")
    room.answer(ANN, CY)
    room.play(2)
    room.wait()
    assert (zed.heard(Admitted), zed.spectator.status().petitions[0].awaited) == ([], (BOB,))
    room.answer(BOB, allow=False)
    assert [denied.by for denied in zed.heard(Denied)] == [BOB]
    assert [node.table.status().petitions for node in room.running] == [()] * 3


def test_a_player_moves_to_another_machine_and_the_old_keys_are_retired():
    room = started()
    hand = room.hand(BOB)
    bob = room.take_seat(BOB, "Bob")
    assert (room.hand(BOB), room.log.epoch) == (hand, 1 << BOB)
    assert (bool(room[BOB].heard(Dropped)), room[ANN].heard(Reseated)) == (True, [])
    assert slots_opened_by([room[BOB].keys.card_secret], room.log.referee.piles) == set()
    room.restart(bob.number)
    room.finish()


@pytest.mark.parametrize("game", ["shelfie", "crazy", "lands"])
def test_allowing_a_lost_players_seat_drops_the_old_node_and_deals_anew(game):
    room = started(game, 2)
    hand, size = room.hand(ANN), len(room.hand(BOB))
    room[BOB].crash()
    bob = room.take_seat(BOB, "Bob")
    assert (room.hand(ANN), len(room.hand(BOB))) == (hand, size)
    assert (room.log.referee.nodes, -1 in room.hand(BOB)) == ([ANN, bob.number], False)
    room.finish()


def test_allowing_a_seat_that_a_silent_node_only_runs_does_not_drop_that_node():
    room = started("shelfie", 2, seat_nodes=[ANN, BOB, ANN])
    room.do(ANN, "resign", 2, "easy")
    room[ANN].crash()
    room.apply(2, "Zed")
    room.answer()
    room.wait(10)
    assert room.log.epoch == 0


def test_two_lost_nodes_come_back_at_once():
    room = started("shelfie")
    room[ANN].crash()
    room[CY].crash()
    waiting = [room.apply(ANN, "Ann"), room.apply(CY, "Cy")]
    while waiting:
        room.answer()
        room.wait(8)
        (admitted,) = [latecomer for latecomer in waiting if latecomer.heard(Admitted)]
        room.sit(admitted)
        waiting.remove(admitted)
    assert sorted(room.log.referee.piles.seat_nodes) == [BOB, 3, 4]
    room.finish()


def test_of_two_who_ask_for_one_seat_the_second_is_told_that_it_has_gone():
    room = started("shelfie", 2)
    first, second = room.apply(BOB, "Eve"), room.apply(BOB, "Fay")
    room.answer()
    room.wait(12)
    room.sit(first)
    assert [away.reason.code for away in second.heard(TurnedAway)] == ["seat.just-taken"]
    assert room.log.charter.names == ["Ann", "Eve"]


def test_a_spectator_catches_up_when_no_node_of_the_charter_is_left():
    room = started("shelfie", 2)
    for seat, name in enumerate(["Eve", "Fay"]):
        room.take_seat(seat, name)
    room.play(2)
    assert room.log.referee.nodes == [2, 3]
    assert room.watch().spectator.log.head == room.log.head


def test_an_old_save_also_asks_a_node_that_it_had_not_heard_of():
    room = started("shelfie", 2, seat_nodes=[ANN, BOB, ANN])
    old = bytes(room[BOB].disk)
    zed = room.take_seat(2, "Zed")
    zed.crash()
    room[BOB].disk = bytearray(old)
    room.restart(BOB)
    assert (room[BOB].table.may_speak, room[BOB].table.awaited()) == (False, [zed.number])
    room.restart(zed.number)
    room.finish()


def test_a_newcomer_that_vanishes_costs_nobody_a_seat_or_a_card():
    room = started()
    hands = [room.hand(seat) for seat in range(3)]
    zed = room.apply(BOB, "Zed")
    room.answer()
    assert zed.heard(Admitted)
    room.wait(25)
    assert (room.log.referee.nodes, room.log.charter.names) == ([0, 1, 2], ["Ann", "Bob", "Cy"])
    narrator = Narrator(room.charter)
    news = [narrator.follow(fact) for fact in room[ANN].heard(Fact)]
    assert list(filter(None, news)) == ["Zed never sat down; play goes on."]
    assert [room.hand(seat) for seat in range(3)] == hands
    room.finish()


def test_a_holder_that_vanishes_before_it_has_passed_the_hand_on_is_voted_out_unasked():
    def keep_back(room, message):
        return [] if message.kind == "pass" and room[BOB].crash() is None else None

    room = started(tamper=keep_back)
    room[BOB].perform = lambda effects: [room[BOB].carry_out(e) for e in effects if room[BOB].table]
    room.take_seat(BOB, "Bob")
    room.wait(25)
    assert (room.log.epoch, -1 in room.hand(BOB)) == (1 << BOB, False)
    room.finish()


def test_a_name_that_another_seat_has_is_refused():
    room = started("shelfie")
    with pytest.raises(Objection, match="another seat is called ann"):
        room.watch().spectator.ask_for_seat(BOB, "ann", Place(), room.now)


def test_with_the_first_release_at_the_table_nobody_is_asked_and_the_latecomer_is_told():
    room = started("shelfie", outdated=[CY])
    zed = room.apply(BOB, "Zed")
    room.wait(8)
    assert [away.reason.code for away in zed.heard(TurnedAway)] == ["table.older-version"]
    assert not room[ANN].heard(Petitioned)


def test_a_latecomer_learns_the_clock():
    room = started("shelfie", 2)
    for node in (ANN, BOB):
        room.do(node, "keep_time", 30)
    assert room.take_seat(BOB, "Zed").table.status().clock == 30


@pytest.mark.parametrize("size", [2, 3])
def test_a_leavers_keys_are_retired_and_can_do_no_more_harm(size):
    room = started("crazy", size)
    hand, heir = room.hand(BOB), (BOB + 1) % size
    room.leave(BOB)
    assert room[BOB].heard(Left) == [Left(BOB, heir)]
    assert (room.hand(BOB), room.log.epoch) == (hand, 1 << BOB)
    assert slots_opened_by([room[BOB].keys.card_secret], room.log.referee.piles) == set()
    room.inject(room.forge(room.log.steps[0][BOB], payload=None))
    assert not any(room.blamed)
    room.finish()
