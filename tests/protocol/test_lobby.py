"""From strangers on a topic to a charter that each of them asked for."""

import pytest

from engines.terms import BadSetup
from protocol import lobby
from protocol.cards.group import add
from protocol.charter import Charter, Member, Place, Seat, Terms
from protocol.effects import Chartered, Said, Send, TurnedAway
from protocol.letters import write_letter
from protocol.lobby import GONE_SECONDS, Chair, Guest, Host
from protocol.wire import Unreadable, pack, unpack
from tests.protocol.nodes import keys_for

TERMS = Terms("chess", 7)


def check_deck(deck, seat):
    if deck == "marked":
        raise BadSetup("that deck is marked")
    return deck


class Hall:
    def __init__(self, free=2):
        self.keys = iter(keys_for(0, 9))
        self.host = Host(
            next(self.keys), Place(), TERMS, [Chair("Ann", None), *[None] * free], check_deck
        )
        self.host.ready = True
        self.told = {self.host: []}
        self.now = 0.0

    def enter(self, name, rules=7, deck=None, ready=True):
        guest = Guest(next(self.keys), self.host.table, self.now)
        self.told[guest] = []
        self.wait()
        guest.ready = ready
        guest.ask_for_seat(rules, name, Place(("127.0.0.1",), 4000), deck)
        self.wait()
        return guest

    def perform(self, party, effects):
        for effect in list(effects):
            if isinstance(effect, Send):
                self.inject(effect.frame)
            else:
                self.told[party].append(effect)

    def inject(self, frame):
        for party in list(self.told):
            self.perform(party, party.receive(frame, self.now))

    def wait(self, seconds=1):
        for _ in range(int(seconds)):
            self.now += 1
            for party in list(self.told):
                self.perform(party, party.tick(self.now))

    def names(self):
        return [seat.name for seat in self.host.listing()]


def test_the_charter_comes_when_the_seats_are_full_and_every_game_is_ready():
    hall = Hall()
    bob, cy = hall.enter("Bob", deck="mine"), hall.enter("Cy", ready=False)
    assert (hall.names(), hall.told[hall.host]) == (["Ann", "Bob", "Cy"], [])
    cy.ready = True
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
        ({"name": "Bob", "rules": 8}, "the table has rules version 7, and this program has 8"),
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
    assert hall.told[hall.enter("Cy")] == [TurnedAway(lobby.FULL)]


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
    member = hall.host.chairs[1].guest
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
