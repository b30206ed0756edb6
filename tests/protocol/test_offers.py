"""What a lobby adds for nodes that know offers, and what it keeps from those that do not."""

import pytest

from protocol.charter import Place, Terms
from protocol.effects import Chartered, TurnedAway
from protocol.letters import write_letter
from protocol.lobby import refusals
from protocol.lobby.chairs import Hold
from protocol.lobby.guest import Guest
from protocol.lobby.offer import Holdup, claim_seat
from protocol.lobby.party import GONE_SECONDS
from protocol.lobby.score import Score, Scorekeeper, Tally
from tests.protocol.hall import HERE, TERMS, Hall, ask, own_chair
from tests.protocol.nodes import charter_for, keys_for

NEWER, DRAUGHTS = Terms("chess", 8), Terms("draughts", 7)
BOTH = (NEWER, TERMS)
BOBS_LAST, ANOTHERS = keys_for(1, 2)


def change(hall, terms):
    hall.host.change([terms], [own_chair("Ann", editions=[terms]), *hall.host.chairs[1:]])
    hall.host.compiled.add(terms.edition)


def assert_all_sign(hall, *guests):
    hall.wait()
    hall.inject(hall.charter().frame)
    assert [hall.told[guest] for guest in guests] == [[Chartered(hall.charter())]] * len(guests)


@pytest.mark.parametrize(
    ("second", "played"),
    [({}, NEWER), ({"old": True}, TERMS), ({"editions": [TERMS]}, TERMS)],
    ids=["new", "released", "with an old deck"],
)
def test_a_table_plays_the_best_edition_that_all_can(second, played):
    hall = Hall(editions=BOTH)
    assert_all_sign(hall, hall.enter("Bob"), hall.enter("Cy", **second))
    assert hall.charter().terms == played


def test_the_best_edition_and_the_clock_come_back_when_an_old_guest_goes():
    hall = Hall(free=3, editions=BOTH)
    hall.host.clock = 30
    bob, cy = hall.enter("Bob"), hall.enter("Cy", old=True)
    assert (bob.offer.terms, bob.offer.agreed_clock) == (TERMS, 0)
    hall.perform(cy, cy.close())
    assert (bob.offer.terms, bob.offer.agreed_clock) == (NEWER, 30)


@pytest.mark.parametrize("offers_lost", range(6))
def test_lost_offers_do_not_make_a_new_guest_an_old_one(offers_lost):
    hall = Hall(free=1, lost=("offer",), editions=BOTH)
    guest = Guest(next(hall.keys), hall.host.table, hall.now)
    hall.told[guest], guest.compiled = [], {NEWER.edition, TERMS.edition}
    hall.wait(offers_lost)
    assert guest.offer is None
    hall.lost = ()
    hall.wait()
    ask(guest, "Bob")
    hall.wait()
    assert hall.charter().terms == NEWER


def test_a_guest_that_was_taken_for_an_old_one_is_not_for_good():
    hall = Hall(editions=BOTH)
    bob = hall.enter("Bob", old=True)
    hall.old.clear()
    hall.wait()
    ask(bob, "Bob")
    hall.wait()
    assert (bob.offer.terms, bob.offer.seats[1].is_old) == (NEWER, False)


def test_an_old_host_is_known_by_two_letters_with_none_between():
    hall = Hall()
    guest = Guest(next(hall.keys), hall.host.table, 0)
    for serial, terms in [(3, None), (4, (TERMS,))]:
        letter = (serial, 1, TERMS.write(), [("Ann", "", hall.host.keys.public), ("", "", b"")])
        list(guest.receive(write_letter(hall.host.keys, guest.table, "lobby", letter), 0))
        assert (guest.offer and guest.offer.editions) == terms


def test_a_guest_who_would_leave_no_edition_is_turned_away():
    hall = Hall(editions=BOTH)
    hall.enter("Bob", editions=[NEWER])
    assert hall.told[hall.enter("Cy", old=True)][0] == TurnedAway(refusals.NO_EDITION)


def test_no_game_begins_until_each_guest_has_followed_a_change():
    hall = Hall()
    bob = hall.enter("Bob")
    change(hall, DRAUGHTS)
    hall.host.chairs.pop()
    hall.wait(3)
    assert (hall.charter(), bob.offer.terms) == (None, DRAUGHTS)
    ask(bob, "Bob", editions=[])
    hall.wait()
    assert (hall.charter(), bob.offer.seats[1].note) == (None, Holdup.UNFIT)
    ask(bob, "Bob")
    hall.wait()
    assert hall.charter() is None
    bob.compiled.add(DRAUGHTS.edition)
    assert_all_sign(hall, bob)
    assert hall.charter().terms == DRAUGHTS


def test_no_game_begins_until_each_guest_knows_the_clock():
    hall = Hall()
    bob = hall.enter("Bob")
    hall.lost, hall.host.clock = ("offer",), 20
    hall.host.chairs.pop()
    hall.wait(3)
    assert hall.charter() is None
    hall.lost = ()
    assert_all_sign(hall, bob)
    assert bob.offer.agreed_clock == 20


@pytest.mark.parametrize("terms", [DRAUGHTS, TERMS._replace(variant="blitz")])
def test_an_old_guest_gets_no_seat_after_a_change_that_it_may_have_missed(terms):
    hall = Hall(free=1)
    bob = hall.look_on(old=True)
    bob.compiled.add(TERMS.edition)
    change(hall, terms)
    ask(bob, "Bob")
    hall.wait()
    assert (hall.charter(), hall.told[bob][0].reason) == (None, refusals.TOO_OLD)
    change(hall, TERMS)
    hall.wait()
    assert hall.charter().names == ["Ann", "Bob"]


def test_a_guest_who_is_picking_a_deck_is_waited_for():
    hall = Hall(free=1)
    bob = hall.look_on()
    bob.compiled, bob.is_picking = {TERMS.edition}, True
    ask(bob, "Bob", "first")
    hall.wait(3)
    assert (hall.charter(), bob.offer.seats[1].note) == (None, Holdup.PICKING)
    ask(bob, "Bob", "second")
    bob.is_picking = False
    assert_all_sign(hall, bob)
    assert hall.charter().seats[1].deck == "second"


def held_for_bob(free=0, place=None):
    return Hall(free, held=[Hold("Bob", BOBS_LAST.public, place)])


def come_with(hall, old_keys, name="Bob"):
    guest = hall.look_on()
    ask(guest, name, claim=claim_seat(old_keys, guest.table, guest.keys.public))
    hall.wait()
    return guest


def test_a_held_seat_goes_to_the_last_tables_key_and_to_no_name():
    hall = held_for_bob()
    copied = claim_seat(BOBS_LAST, hall.host.table, ANOTHERS.public)
    for stranger in (
        hall.enter("Bob"),
        hall.enter("Bob", old=True),
        hall.enter("Bob", claim=copied),
        come_with(hall, ANOTHERS),
    ):
        assert hall.told.pop(stranger)[0] == TurnedAway(refusals.HELD)
    assert (hall.told[come_with(hall, BOBS_LAST)], hall.names()) == ([], ["Ann", "Bob"])


def test_a_held_name_is_not_given_with_a_free_seat():
    hall = held_for_bob(free=1)
    assert hall.told[hall.enter("bob")][0] == TurnedAway(refusals.name_held("bob"))
    hall.enter("Cy")
    assert hall.names() == ["Ann", "", "Cy"]


def test_an_old_node_gets_its_seat_by_its_name_and_the_place_where_it_listens():
    hall = held_for_bob(place=HERE)
    for name, place in [("Cy", HERE), ("Bob", HERE._replace(port=1)), ("Bob", Place((), 4000))]:
        stranger = hall.enter(name, old=True, place=place)
        assert hall.told.pop(stranger)[0] == TurnedAway(refusals.HELD)
    assert_all_sign(hall, hall.enter("Bob", old=True))


def test_a_seat_is_held_again_while_its_player_is_silent_and_until_the_host_frees_it():
    hall = held_for_bob()
    bob = come_with(hall, BOBS_LAST)
    hall.asleep.add(bob)
    hall.wait(GONE_SECONDS + 1)
    cy = hall.enter("Cy", ready=False)
    assert hall.told[cy][0] == TurnedAway(refusals.HELD)
    hall.host.remove(1)
    hall.wait()
    assert hall.names() == ["Ann", "Cy"]


def test_the_score_counts_by_name_and_puts_the_best_first():
    score = Score().after(["Ann", "Bob"], [1]).after(["bob", "Cy", "Ann"], [0, 1])
    assert score == Score(2, (Tally("bob", 2, 2), Tally("Cy", 1, 1), Tally("Ann", 0, 2)))


def test_a_score_can_be_told_however_many_have_played():
    hall = Hall()
    for game in range(50):
        hall.host.score = hall.host.score.after(["Ann", f"Guest {game}"], [0])
    score = hall.look_on().offer.score
    assert (score, score.players[0]) == (hall.host.score, Tally("Ann", 50, 50))


def test_only_a_player_can_tell_the_score_at_a_running_table():
    *players, stranger = keys_for(0, 3)
    charter, score = charter_for("shelfie", players), Score().after(["Ann", "Bob"], [0])
    for keys, heard in [(players[1], score), (stranger, None)]:
        (letter,) = Scorekeeper().tell(keys, charter.table, score, 0.0)
        assert Scorekeeper().hear(letter.frame, charter) == heard


def test_guests_follow_a_host_to_another_table_and_are_not_told_that_it_has_closed():
    hall = Hall()
    bob, old = hall.enter("Bob"), hall.look_on()
    hall.asleep.add(old)
    hall.perform(hall.host, hall.host.send_on(other := bytes(range(16))))
    hall.asleep.clear()
    hall.perform(hall.host, hall.host.close())
    assert [effect.table for effect in hall.told[bob]] == [other]
    assert hall.told[old] == [TurnedAway(refusals.CLOSED)]
