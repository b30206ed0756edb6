"""From strangers on a topic to a charter that each of them asked for."""

import pytest

from protocol.cards.group import add
from protocol.charter import Charter, Member, Place, Seat, Terms
from protocol.effects import Chartered, Said, TurnedAway
from protocol.letters import write_letter
from protocol.lobby import refusals
from protocol.lobby.guest import PATIENCE_SECONDS, Guest, Request
from protocol.lobby.party import GONE_SECONDS
from protocol.wire import Unreadable, pack, unpack
from tests.protocol.hall import TERMS, Hall, ask, own_chair
from tests.protocol.nodes import keys_for


def test_the_charter_comes_when_the_seats_are_full_and_every_game_is_ready():
    hall = Hall()
    bob, cy = hall.enter("Bob", deck="mine"), hall.enter("Cy", ready=False)
    assert (hall.names(), hall.told[hall.host]) == (["Ann", "Bob", "Cy"], [])
    cy.compiled.add(TERMS.edition)
    hall.wait()
    charter = hall.told[hall.host][0].charter
    assert charter.seats == (Seat("Ann", 0), Seat("Bob", 1, "", "mine"), Seat("Cy", 2))
    hall.inject(charter.frame)
    assert hall.told[bob] == hall.told[cy] == [Chartered(charter)]


@pytest.mark.parametrize(
    ("guest", "reason"),
    [
        ({"name": "aNN"}, "the name aNN is taken"),
        ({"name": "\x1b[31m"}, "not plain text"),
        (
            {"name": "Bob", "old": True, "editions": [Terms("chess", 8)]},
            "the table has rules version 7, and this program has 8",
        ),
        ({"name": "Bob", "deck": "marked"}, "that deck is marked"),
    ],
)
def test_a_guest_is_turned_away_with_the_reason(guest, reason):
    hall = Hall()
    assert reason in hall.told[hall.enter(**guest)][0].reason
    assert hall.names() == ["Ann", "", ""]


def test_another_protocol_version_is_named_with_ours():
    hall = Hall()
    guest = Guest(next(hall.keys), hall.host.table, 0)
    hall.told[guest] = []
    hall.inject(write_letter(guest.keys, guest.table, "join", (0, 99, 7, "a form to come")))
    assert hall.told[guest] == [
        TurnedAway("the table has protocol version 1, and this program has 99")
    ]


def test_a_full_table_says_so():
    hall = Hall(free=1)
    hall.enter("Bob", ready=False)
    assert hall.told[hall.enter("Cy")] == [TurnedAway(refusals.FULL)]


@pytest.mark.parametrize("lost", [(), ("cause", "offer")], ids=["new host", "released host"])
@pytest.mark.parametrize(
    ("free", "guest", "code"),
    [
        (2, {"name": "bOB"}, "lobby.name-taken"),
        (1, {"name": "Cy"}, "lobby.full"),
        (1, {"name": "Bob"}, "lobby.full"),
        (2, {"name": "Cy", "deck": "marked"}, "lobby.refused"),
    ],
)
def test_a_guest_knows_why_it_is_turned_away_without_reading_the_words(lost, free, guest, code):
    hall = Hall(free, lost)
    hall.enter("Bob", ready=False)
    reason = hall.told[hall.enter(**guest)][0].reason
    sent = next(letter.payload for letter in hall.letters if letter.kind == "refuse")
    assert (reason.code, reason) == (code, sent[2])
    assert len(sent) == 3  # the release drops any other shape


@pytest.mark.parametrize(("lost", "code"), [((), "lobby.removed"), (("cause",), "lobby.refused")])
def test_a_guest_who_was_removed_is_not_told_that_the_table_is_full(lost, code):
    hall = Hall(1, lost)
    bob = hall.enter("Bob", ready=False)
    hall.host.compiled.clear()
    hall.host.remove(1)
    hall.host.chairs[1] = own_chair("Ada", "easy")
    hall.wait()
    assert (hall.told[bob][0].reason.code, hall.told[bob][0].reason) == (code, refusals.REMOVED)


def test_a_released_hosts_late_answer_is_put_down_to_the_name_just_given_up_and_only_briefly():
    hall = Hall(lost=("cause",))
    guest = hall.enter("Ann")
    ask(guest, "Ann2", "marked")
    hall.wait(6)
    codes = [turned.reason.code for turned in hall.told[guest]]
    assert (codes[1], codes[-1]) == ("lobby.name-taken", "lobby.refused")


def test_a_guest_who_says_goodbye_or_falls_silent_frees_the_seat():
    hall = Hall(free=3)
    bob, cy = hall.enter("Bob"), hall.enter("Cy")
    hall.perform(bob, bob.close())
    assert hall.names() == ["Ann", "", "Cy", ""]
    del hall.told[bob], hall.told[cy]
    hall.wait(GONE_SECONDS + 1)
    assert hall.names() == ["Ann", "", "", ""]


def test_a_removed_guest_is_told_and_does_not_get_back_in():
    hall = Hall()
    bob = hall.enter("Bob")
    hall.host.remove(1)
    hall.wait()
    assert hall.told[bob] == [TurnedAway("the host has taken you off the table")]
    assert hall.names() == ["Ann", "", ""]


def test_only_the_host_can_turn_a_guest_away_or_propose_a_charter():
    hall = Hall()
    bob, stranger = hall.enter("Bob"), next(hall.keys)
    hall.inject(write_letter(stranger, hall.host.table, "refuse", (1, b"", "go home")))
    hall.inject(write_letter(stranger, hall.host.table, "charter", (1, TERMS, (), ())))
    assert hall.told[bob] == []


@pytest.mark.parametrize("change", ["deck", "terms", "commitment", "bot"])
def test_a_guest_signs_no_charter_but_the_one_it_asked_for(change):
    hall = Hall()
    bob = hall.enter("Bob", deck="mine")
    member = hall.host.chairs[1].guest.member
    charter = Charter.propose(
        hall.host.keys,
        TERMS._replace(variant="odd") if change == "terms" else TERMS,
        [
            Member.of(hall.host.keys, hall.host.table, Place()),
            member._replace(commitment=bytes(32)) if change == "commitment" else member,
        ],
        [
            Seat("Ann", 0),
            Seat("Bob", 1, "easy" * (change == "bot"), "worse" if change == "deck" else "mine"),
        ],
    )
    hall.inject(charter.frame)
    assert hall.told[bob] == [TurnedAway("the host's charter is not what the lobby showed")]


def test_chat_in_the_lobby_comes_once_and_under_the_name_of_the_seat():
    hall = Hall()
    (letter,) = hall.enter("Bob").say("Ann", "hello")
    hall.inject(letter.frame)
    hall.inject(letter.frame)
    assert hall.told[hall.host] == [Said("Bob", "hello")]


def test_a_signing_key_outside_the_group_is_refused():
    (keys,), table = keys_for(0, 1), bytes(16)
    order_two = b"\xec" + b"\xff" * 30 + b"\x7f"
    keys.public = add(keys.public, order_two)
    with pytest.raises(Unreadable, match="not in the group"):
        Member.read(unpack(pack(Member.of(keys, table, Place()))), table)


def test_a_lobby_outlasts_its_hosts_nap():
    hall = Hall()
    bob = hall.enter("Bob")
    hall.nap(hall.host, 60)
    assert bob.misses_host
    hall.perform(hall.host, hall.host.tick(hall.now))  # before it has heard anybody
    assert (hall.names(), hall.told[bob], bob.misses_host) == (["Ann", "Bob", ""], [], False)


def test_a_guest_gives_up_on_a_host_who_stays_away_and_soon_on_one_who_was_never_there():
    hall = Hall()
    bob, late = hall.enter("Bob"), Guest(next(hall.keys), hall.host.table, hall.now)
    hall.told[late] = []
    hall.nap(hall.host, GONE_SECONDS + 2)
    assert (hall.told[bob], hall.told[late]) == (
        [],
        [TurnedAway("the table's host does not answer")],
    )
    hall.nap(hall.host, PATIENCE_SECONDS)
    assert hall.told[bob][0] == hall.told[late][0]
    assert bob.may_be_seated


def test_a_guest_wakes_to_the_same_seat_which_others_take_last():
    hall = Hall(free=3)
    bob = hall.enter("Bob")
    hall.asleep.add(bob)
    hall.wait(PATIENCE_SECONDS + 1)
    hall.enter("Cy")
    hall.asleep.clear()
    hall.perform(bob, bob.tick(hall.now))
    assert (hall.names(), hall.told[bob]) == (["Ann", "Bob", "Cy", ""], [])


def test_no_game_begins_while_a_guest_is_silent_or_has_only_just_come_back():
    hall = Hall()
    bob = hall.enter("Bob")
    hall.asleep.add(bob)
    hall.wait(3)
    hall.enter("Cy")
    hall.asleep.clear()
    hall.wait()
    assert (hall.names(), hall.told[hall.host]) == (["Ann", "Bob", "Cy"], [])
    hall.wait(2)
    assert hall.told[hall.host][0].charter.names == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize("lost", [(), ("offer",)], ids=["new host", "released host"])
@pytest.mark.parametrize("deck", ["mine", "another"])
def test_a_crashed_guest_is_heard_at_once_and_with_its_new_place_and_deck(deck, lost):
    hall = Hall(lost=lost)
    bob = hall.come_back(hall.enter("Bob", deck="mine"), [Request(TERMS, "Bob", "mine")])
    hall.wait(1 if not lost else 7)
    ask(bob, "Bob", deck, place=(moved := Place(("127.0.0.2",), 5000)))
    hall.perform(bob, bob.tick(hall.now))
    chair = hall.host.chairs[1]
    assert (chair.name, chair.decks[7].cards, chair.guest.member.place) == ("Bob", deck, moved)
    assert hall.told[bob] == []


def test_a_crashed_guest_signs_the_charter_that_it_had_asked_for_and_no_other():
    hall = Hall(free=1)
    bob = hall.enter("Bob", deck="mine")
    charter = hall.told[hall.host][0].charter
    for deck, outcome in [("mine", Chartered), ("another", TurnedAway)]:
        bob = hall.come_back(bob, [Request(TERMS, "Bob", deck)])
        assert [type(effect) for effect in bob.receive(charter.frame, hall.now)] == [outcome]


def test_a_guests_keys_may_be_needed_until_the_host_has_heard_its_goodbye():
    hall = Hall(free=3)
    bob, cy = hall.enter("Bob"), hall.enter("Cy")
    hall.perform(bob, bob.close())
    list(cy.close())  # and it is lost
    hall.perform(hall.host, hall.host.tick(hall.now + 1))
    assert (bob.may_be_seated, cy.may_be_seated) == (False, True)


@pytest.mark.parametrize("sleeper", range(3))
def test_chat_gets_to_a_sleeper_once_and_in_order_and_is_never_chat_twice(sleeper):
    hall = Hall(free=3)
    parties = {"Ann": hall.host, "Bob": hall.enter("Bob"), "Cy": hall.enter("Cy")}
    speakers = dict(parties)
    hall.asleep.add(speakers.pop(list(parties)[sleeper]))
    lines = [f"line {number}" for number in range(20)]
    for line in lines:
        for name, speaker in speakers.items():
            hall.perform(speaker, speaker.say(name, line))
        hall.wait()
    hall.asleep.clear()
    hall.wait(20)
    for party in parties.values():
        for name, speaker in speakers.items():
            heard = [said.text for said in hall.told[party] if said.name.split()[0] == name]
            assert heard == ([] if speaker is party else lines)
    assert [letter.kind for letter in hall.letters].count("chat") == 2 * len(lines)


def test_strangers_who_chatter_do_not_drown_out_a_guest():
    hall = Hall()
    bob, stranger = hall.enter("Bob"), next(hall.keys)
    for serial in range(50):
        hall.inject(write_letter(stranger, bob.table, "chat", (serial, "Eve", "noise")))
    hall.perform(bob, bob.say("Bob", "hello"))
    assert hall.told[hall.host][-1] == Said("Bob", "hello")
