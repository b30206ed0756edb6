"""Before the charter: a host fills the seats, and guests ask for one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from engines.terms import BadSetup, Plain
from protocol.charter import MAX_NODES, Charter, Member, OtherVersion, Place, Seat, Terms
from protocol.effects import Chartered, Effects, Said, Send, TurnedAway
from protocol.gate import Allowance, chat_allowance
from protocol.keys import Keys, table_id_of
from protocol.letters import Letter, is_letter, read_letter, write_letter
from protocol.text import MAX_CHAT, is_name, printable
from protocol.wire import COUNT, VERSION, Frame, Many, Unreadable, pack, read

REPEAT_SECONDS = 0.5
GONE_SECONDS = 8.0
FULL = "the table is full; --watch lets you look on"
TAKEN = "is taken at this table: choose another with --name"


class Listed(NamedTuple):
    """A seat as the lobby shows it."""

    name: str = ""  # empty if it is free
    bot: str = ""
    key: bytes = b""


@dataclass
class Chair:
    name: str
    deck: Plain
    bot: str = ""
    guest: Member | None = None  # else it is the host's to run
    ready: bool = True  # its node has the game compiled
    heard: float = 0.0


class _Party:
    """What both sides do: write numbered letters, read them once each, and chat."""

    def __init__(self, keys: Keys, table: bytes) -> None:
        self.keys, self.table = keys, table
        self.ready = False  # the node's to set
        self._serials = count()
        self._latest: dict[bytes, int] = {}
        self._letters = Allowance(per_second=100, burst=200)
        self._chat = chat_allowance()
        self._wrote = float("-inf")

    def listing(self) -> list[Listed]:
        raise NotImplementedError

    def say(self, name: str, text: str) -> Effects:
        yield self._write("chat", name, text)

    def receive(self, data: bytes, now: float) -> Effects:
        with suppress(Unreadable):
            frame = Frame.read(data)
            stranger = frame.key not in {seat.key for seat in self.listing()}
            if frame.key == self.keys.public or not is_letter(frame):
                return
            if stranger and not self._letters.spend(now):
                return
            letter = read_letter(frame, self.table)
            if letter.kind == "charter":
                yield from self._on_charter(data) if letter.from_host else ()
                return
            (serial,), fields = read(read(letter.payload, tuple)[:1], (COUNT,)), letter.payload[1:]
            if serial <= self._latest.get(letter.key, -1):
                return
            if len(self._latest) < 1024 or not stranger:
                self._latest[letter.key] = serial
            if letter.kind == "chat":
                yield from self._on_chat(letter.key, fields, now)
            else:
                yield from self._on_letter(letter._replace(payload=fields), now)

    def _on_chat(self, key: bytes, fields: Plain, now: float) -> Effects:
        name, text = read(fields, (str, str))
        seated = next((seat.name for seat in self.listing() if seat.key == key), None)
        if is_name(name) and len(text) <= MAX_CHAT and self._chat.spend(now):
            yield Said(seated or f"{name} (watching)", printable(text))

    def _on_charter(self, data: bytes) -> Effects:
        yield from ()

    def _on_letter(self, letter: Letter, now: float) -> Effects:
        raise NotImplementedError

    def _write(self, kind: str, *fields: Plain) -> Send:
        return Send(write_letter(self.keys, self.table, kind, (next(self._serials), *fields)))


class Host(_Party):
    def __init__(
        self,
        keys: Keys,
        place: Place,
        terms: Terms,
        chairs: Sequence[Chair | None],
        check_deck: Callable[[Plain, int], Plain],
    ) -> None:
        """`check_deck(deck, seat)` gives the deck to seat a guest with, or raises BadSetup."""
        super().__init__(keys, table_id_of(keys.public))
        self.terms = terms
        self.chairs = list(chairs)  # the node's to change
        self._member = Member.of(keys, self.table, place)
        self._check_deck = check_deck
        self._removed: set[bytes] = set()
        self._told: list[Listed] = []

    def listing(self) -> list[Listed]:
        return [
            Listed(chair.name, chair.bot, (chair.guest or self._member).key) if chair else Listed()
            for chair in self.chairs
        ]

    def remove(self, seat: int) -> None:
        if (chair := self.chairs[seat]) and chair.guest:
            self._removed.add(chair.guest.key)
        self.chairs[seat] = None

    def close(self) -> Effects:
        yield self._write("refuse", b"", "the host has closed the table")

    def tick(self, now: float) -> Effects:
        for seat, chair in enumerate(self.chairs):
            if chair and chair.guest and now - chair.heard > GONE_SECONDS:
                self.chairs[seat] = None
        if self.listing() != self._told or now - self._wrote >= REPEAT_SECONDS:
            self._told, self._wrote = self.listing(), now
            yield self._write("lobby", VERSION, self.terms, self._told)
        seated = [chair for chair in self.chairs if chair and chair.ready]
        if self.ready and len(seated) == len(self.chairs):
            members = [self._member, *(chair.guest for chair in seated if chair.guest)]
            seats = [
                Seat(chair.name, members.index(chair.guest or self._member), chair.bot, chair.deck)
                for chair in seated
            ]
            yield Chartered(Charter.propose(self.keys, self.terms, members, seats))

    def _on_letter(self, letter: Letter, now: float) -> Effects:
        keys = [seat.key for seat in self.listing()]
        seat = keys.index(letter.key) if letter.key in keys else None
        if letter.kind == "bye" and seat is not None:
            self.chairs[seat] = None
        elif letter.kind == "join":
            try:
                self._on_join(letter, seat, now)
            except (BadSetup, Unreadable) as refusal:
                yield self._write("refuse", letter.key, printable(str(refusal))[:MAX_CHAT])
        yield from self.tick(now)

    def _on_join(self, letter: Letter, seat: int | None, now: float) -> None:
        protocol, rules = read(letter.payload[:2], (COUNT, COUNT))
        if protocol != VERSION:
            raise OtherVersion("protocol", VERSION, protocol)
        if rules != self.terms.rules_version:
            raise OtherVersion("rules", self.terms.rules_version, rules)
        name, entry, deck, ready = read(letter.payload[2:], (str, object, object, bool))
        if seat is None:
            seat = self._free_seat(letter.key, name)
            member = Member.read(entry, self.table)
            if member.key != letter.key:
                raise Unreadable("it asks for a seat in another's name")
            self.chairs[seat] = Chair(name, self._check_deck(deck, seat), guest=member)
        if chair := self.chairs[seat]:
            chair.ready, chair.heard = ready, now

    def _free_seat(self, key: bytes, name: str) -> int:
        if key in self._removed:
            raise BadSetup("the host has taken you off the table")
        if None not in self.chairs:
            raise BadSetup(FULL)
        if not is_name(name):
            raise BadSetup("your name is not plain text")
        if name.casefold() in {seat.name.casefold() for seat in self.listing()}:
            raise BadSetup(f"the name {name} {TAKEN}")
        return self.chairs.index(None)


class Guest(_Party):
    """It looks on, as a spectator does all along, until `ask_for_seat`."""

    def __init__(self, keys: Keys, table: bytes, now: float) -> None:
        super().__init__(keys, table)
        self.terms: Terms | None = None
        self._listing: list[Listed] = []
        self._request: tuple[int, str, Member, Plain] | None = None
        self._heard = now
        self._was_ready = False

    def listing(self) -> list[Listed]:
        return self._listing

    def ask_for_seat(self, rules_version: int, name: str, place: Place, deck: Plain) -> None:
        self._request = (rules_version, name, Member.of(self.keys, self.table, place), deck)
        self._wrote = float("-inf")

    def close(self) -> Effects:
        yield self._write("bye")

    def tick(self, now: float) -> Effects:
        if now - self._heard > GONE_SECONDS:
            yield TurnedAway("the table's host does not answer")
        elif now - self._wrote >= REPEAT_SECONDS or self.ready != self._was_ready:
            self._wrote, self._was_ready = now, self.ready
            request = self._request
            yield (
                self._write("join", VERSION, *request, self.ready)
                if request
                else self._write("ask")
            )

    def _on_letter(self, letter: Letter, now: float) -> Effects:
        if letter.from_host and letter.kind == "lobby":
            _, terms, rows = read(
                letter.payload, (COUNT, object, Many((str, str, bytes), MAX_NODES))
            )
            self.terms = self.terms or Terms.read(terms)
            self._listing = [
                Listed(printable(n)[:32], printable(b)[:32], key) for n, b, key in rows
            ]
            self._heard = now
        elif letter.from_host and letter.kind == "refuse":
            key, reason = read(letter.payload, (bytes, str))
            if key in (b"", self.keys.public):
                yield TurnedAway(printable(reason))

    def _on_charter(self, data: bytes) -> Effects:
        try:
            charter = Charter.read(data)
        except Unreadable as error:
            yield TurnedAway(f"the host's charter cannot be signed: {error}")
            return
        node = charter.node_of(self.keys.public)
        if node is not None and not self._is_as_asked(charter, node):
            yield TurnedAway("the host's charter is not what the lobby showed")
        else:
            yield Chartered(charter)

    def _is_as_asked(self, charter: Charter, node: int) -> bool:
        if self._request is None or charter.terms != self.terms:
            return False
        _, name, member, deck = self._request
        ours = [
            (s.name, s.bot, deck is None or pack(s.deck) == pack(deck))
            for s in charter.seats
            if s.node == node
        ]
        return charter.members[node] == member and ours == [(name, "", True)]
