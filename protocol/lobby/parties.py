"""Before the charter: a host fills the seats, and guests ask for one."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from engines.sentences import Sentence
from engines.terms import BadSetup, Plain
from protocol.charter import MAX_NODES, Charter, Member, OtherVersion, Place, Seat, Terms
from protocol.effects import Chartered, Effects, Send, TurnedAway
from protocol.gate import Allowance
from protocol.keys import Keys, table_id_of
from protocol.letters import Letter, is_letter, read_letter, write_letter
from protocol.lobby import refusals
from protocol.lobby.chat import KINDS, LobbyChat
from protocol.peers import SILENT_SECONDS
from protocol.text import MAX_CHAT, is_name, printable
from protocol.wire import COUNT, VERSION, Frame, Many, Unreadable, pack, read

REPEAT_SECONDS = 0.5
GONE_SECONDS = 8.0
PATIENCE_SECONDS = 120.0  # with a host who has fallen silent
_SETTLING_SECONDS = 1.5  # in which all that was missed in an absence is made up for
_RUN_SERIALS = 1 << 22  # the letters of one run: over a week's worth


class Listed(NamedTuple):
    """A seat as the lobby shows it."""

    name: str = ""  # empty if it is free
    bot: str = ""
    key: bytes = b""


class LobbyStatus(NamedTuple):
    """All that a node reads of its lobby."""

    terms: Terms | None  # a guest has none until it has heard the host
    seats: tuple[Listed, ...]
    ready: bool
    misses_host: bool = False
    may_be_seated: bool = False  # so a charter may need this guest's keys


class Request(NamedTuple):
    """A seat as it was asked for."""

    terms: Terms
    name: str
    deck: Plain


@dataclass
class Chair:
    name: str
    deck: Plain
    bot: str = ""
    guest: Member | None = None  # else it is the host's to run
    ready: bool = True  # its node has the game compiled
    heard: float = 0.0
    back: float = float("-inf")  # when its guest last came out of a silence


class _Party:
    """What both sides do: write numbered letters, read them once each, and chat."""

    def __init__(self, keys: Keys, table: bytes, run: int) -> None:
        """`run` counts the programs that had these keys before, whose numbers we must pass."""
        self.keys, self.table = keys, table
        self.ready = False
        self._serial = run * _RUN_SERIALS
        self._latest: dict[bytes, int] = {}
        self._letters = Allowance(per_second=100, burst=200)
        self._chat = LobbyChat(keys.public, self._write)
        self._wrote = self._clock = self._woke = float("-inf")

    def listing(self) -> list[Listed]:
        raise NotImplementedError

    def set_ready(self) -> None:
        """Our node has the game compiled."""
        self.ready = True

    def say(self, name: str, text: str) -> Effects:
        yield from self._chat.say(self._serial, name, text)

    def receive(self, data: bytes, now: float) -> Effects:
        with suppress(Unreadable):
            frame = Frame.read(data)
            seated = next((seat.name for seat in self.listing() if seat.key == frame.key), None)
            stranger = seated is None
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
            letter = letter._replace(payload=fields)
            if letter.kind in KINDS:
                yield from self._chat.receive(letter, serial, seated, now)
            else:
                yield from self._on_letter(letter, now)

    def _mind_the_time(self, now: float) -> None:
        if now - self._clock > SILENT_SECONDS:
            self._woke = now
        self._clock = now

    def _silence(self, heard: float) -> float:
        """Time in which we stood still, as on a sleeping laptop, counts against nobody."""
        return self._clock - max(heard, self._woke)

    def _on_charter(self, data: bytes) -> Effects:
        yield from ()

    def _on_letter(self, letter: Letter, now: float) -> Effects:
        raise NotImplementedError

    def _write(self, kind: str, *fields: Plain) -> Send:
        serial, self._serial = self._serial, self._serial + 1
        return Send(write_letter(self.keys, self.table, kind, (serial, *fields)))


class Host(_Party):
    def __init__(
        self,
        keys: Keys,
        place: Place,
        terms: Terms,
        chairs: Sequence[Chair | None],
        check_deck: Callable[[Plain, int], Plain],
        run: int = 0,
    ) -> None:
        """`check_deck(deck, seat)` gives the deck to seat a guest with, or raises BadSetup."""
        super().__init__(keys, table_id_of(keys.public), run)
        self.terms = terms
        self.chairs = list(chairs)
        self._member = Member.of(keys, self.table, place)
        self._check_deck = check_deck
        self._removed: set[bytes] = set()
        self._lapsed: dict[int, bytes] = {}  # free seats, and the silent guests who had them
        self._told: list[Listed] = []

    def listing(self) -> list[Listed]:
        return [
            Listed(chair.name, chair.bot, (chair.guest or self._member).key) if chair else Listed()
            for chair in self.chairs
        ]

    def status(self) -> LobbyStatus:
        return LobbyStatus(self.terms, tuple(self.listing()), self.ready)

    def move_to(self, place: Place) -> None:
        self._member = self._member._replace(place=place)

    def add(self, seat: int, chair: Chair) -> None:
        self.chairs[seat] = chair

    def set_level(self, seat: int, level: str) -> None:
        chair = self.chairs[seat]
        assert chair and chair.bot
        chair.bot = level

    def drop_free_seats(self) -> None:
        self.chairs = [chair for chair in self.chairs if chair]

    def remove(self, seat: int) -> None:
        if (chair := self.chairs[seat]) and chair.guest:
            self._removed.add(chair.guest.key)
        self.chairs[seat] = None

    def close(self) -> Effects:
        yield self._write("refuse", b"", refusals.CLOSED)

    def tick(self, now: float) -> Effects:
        self._mind_the_time(now)
        for seat, chair in enumerate(self.chairs):
            if chair and chair.guest and self._silence(chair.heard) > GONE_SECONDS:
                self.chairs[seat], self._lapsed[seat] = None, chair.guest.key
        if self.listing() != self._told or now - self._wrote >= REPEAT_SECONDS:
            self._told, self._wrote = self.listing(), now
            yield self._write("lobby", VERSION, self.terms.write(), self._told)
            yield from self._chat.remind()
        seated = [chair for chair in self.chairs if chair and _can_begin(chair, now)]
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
                yield self._write("cause", letter.key, refusal.code)
                yield self._write("refuse", letter.key, printable(str(refusal))[:MAX_CHAT])
        yield from self.tick(now)

    def _on_join(self, letter: Letter, seat: int | None, now: float) -> None:
        protocol, rules = read(letter.payload[:2], (COUNT, COUNT))
        if protocol != VERSION:
            raise OtherVersion("protocol", VERSION, protocol)
        if rules != self.terms.rules_version:
            raise OtherVersion("rules", self.terms.rules_version, rules)
        name, entry, deck, ready = read(letter.payload[2:], (str, object, object, bool))
        chair = None if seat is None else self.chairs[seat]
        if seat is None or chair is None:
            seat = self._free_seat(letter.key, name)
            member = self._read_member(entry, letter.key)
            chair = Chair(name, self._check_deck(deck, seat), guest=member)
            was_away = self._lapsed.pop(seat, None) == letter.key
            self.chairs[seat] = chair
        else:
            was_away = now - chair.heard > SILENT_SECONDS
            if entry != chair.guest:  # it has moved
                chair.guest = self._read_member(entry, letter.key)
        chair.ready, chair.heard, chair.back = ready, now, now if was_away else chair.back

    def _read_member(self, entry: Plain, key: bytes) -> Member:
        member = Member.read(entry, self.table)
        if member.key != key:
            raise Unreadable(refusals.FALSE_KEY)
        return member

    def _free_seat(self, key: bytes, name: str) -> int:
        if key in self._removed:
            raise BadSetup(refusals.REMOVED)
        if None not in self.chairs:
            raise BadSetup(refusals.FULL)
        if not is_name(name):
            raise BadSetup(refusals.BAD_NAME)
        if name.casefold() in {seat.name.casefold() for seat in self.listing()}:
            raise BadSetup(refusals.name_taken(name))
        free = [seat for seat, chair in enumerate(self.chairs) if chair is None]
        return min(free, key=lambda seat: (self._lapsed.get(seat) != key, seat in self._lapsed))


def _can_begin(chair: Chair, now: float) -> bool:
    """A silent guest may be dead, and a goodbye may lie behind letters that were held up."""
    is_here = now - chair.heard <= SILENT_SECONDS and now - chair.back >= _SETTLING_SECONDS
    return chair.ready and (is_here or not chair.guest)


class Guest(_Party):
    """It looks on, as a spectator does all along, until `ask_for_seat`."""

    def __init__(
        self, keys: Keys, table: bytes, now: float, run: int = 0, earlier: Sequence[Request] = ()
    ) -> None:
        """`earlier` is what other runs have asked for, any of which the host may have granted."""
        super().__init__(keys, table, run)
        self.terms: Terms | None = None
        self.patience = PATIENCE_SECONDS
        self.may_be_seated = bool(earlier)
        self._requests = list(earlier)
        self._listing: list[Listed] = []
        self._joining: tuple[int, str, Member, Plain] | None = None
        self._heard = now
        self._named: dict[str, float] = {}  # when we last asked under each name
        self._cause: str | None = None  # of the refusal that is to follow
        self._was_ready = self._was_listed = self._has_changed = self._closed = False

    def listing(self) -> list[Listed]:
        return self._listing

    def status(self) -> LobbyStatus:
        seats = tuple(self._listing)
        return LobbyStatus(self.terms, seats, self.ready, self.misses_host, self.may_be_seated)

    def wait_for_host(self, *, for_ever: bool) -> None:
        self.patience = math.inf if for_ever else PATIENCE_SECONDS

    @property
    def misses_host(self) -> bool:
        return self._silence(self._heard) > SILENT_SECONDS

    def ask_for_seat(self, rules_version: int, name: str, place: Place, deck: Plain) -> None:
        assert self.terms
        request = Request(self.terms, name, deck)
        self._has_changed = any(pack(last) != pack(request) for last in self._requests[-1:])
        self._requests.append(request)
        self._joining = (rules_version, name, Member.of(self.keys, self.table, place), deck)
        self._wrote = float("-inf")

    def move_to(self, place: Place) -> None:
        if self._joining:
            rules_version, name, member, deck = self._joining
            self._joining = (rules_version, name, member._replace(place=place), deck)

    def close(self) -> Effects:
        self._closed = True
        yield self._write("bye")

    def tick(self, now: float) -> Effects:
        self._mind_the_time(now)
        if self._silence(self._heard) > (self.patience if self.terms else GONE_SECONDS):
            yield TurnedAway(refusals.NO_ANSWER)
        elif now - self._wrote >= REPEAT_SECONDS or self.ready != self._was_ready:
            self._wrote, self._was_ready = now, self.ready
            yield from self._chat.remind()
            yield from self._join() if self._joining else [self._write("ask")]

    def _join(self) -> Effects:
        assert self._joining
        if self._has_changed:  # a host takes no new name or deck from a guest who stays seated
            self._has_changed = False
            yield self._write("bye")
        self.may_be_seated |= self.ready
        self._named[self._joining[1]] = self._clock
        yield self._write("join", VERSION, *self._joining, self.ready)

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
            if self.keys.public in {seat.key for seat in self._listing}:
                self._was_listed = True
            elif self._closed:
                self.may_be_seated = False
        elif letter.from_host and letter.kind == "cause":
            key, code = read(letter.payload, (bytes, str))
            if key == self.keys.public:
                self._cause = code
        elif letter.from_host and letter.kind == "refuse":
            key, reason = read(letter.payload, (bytes, str))
            if key in (b"", self.keys.public):
                self.may_be_seated = False
                yield TurnedAway(self._explain(printable(reason)) if key else refusals.CLOSED)

    def _explain(self, words: str) -> Sentence:
        """A refusal as a sentence of our own, if we know its cause."""
        code, self._cause = self._cause or self._likely_cause(), None
        name = self._joining[1] if self._joining else ""
        known = (refusals.FULL, refusals.REMOVED, refusals.BAD_NAME, refusals.name_taken(name))
        return next((each for each in known if each.code == code), refusals.other(words))

    def _likely_cause(self) -> str | None:
        """The first release names none. Its answer may be to a name that we have just given up."""
        if all(seat.name for seat in self._listing):
            return refusals.FULL.code if self._listing and not self._was_listed else None
        taken = {seat.name.casefold() for seat in self._listing if seat.key != self.keys.public}
        asked = [name for name, at in self._named.items() if self._clock - at <= SILENT_SECONDS]
        return refusals.NAME_TAKEN if taken.intersection(map(str.casefold, asked)) else None

    def _on_charter(self, data: bytes) -> Effects:
        self.may_be_seated = False
        try:
            charter = Charter.read(data)
        except Unreadable as error:
            yield TurnedAway(refusals.bad_charter(error.reason))
            return
        node = charter.node_of(self.keys.public)
        if node is not None and not self._is_as_asked(charter, node):
            yield TurnedAway(refusals.OTHER_CHARTER)
        else:
            self.may_be_seated = node is not None
            yield Chartered(charter)

    def _is_as_asked(self, charter: Charter, node: int) -> bool:
        """But for its place, which may be an earlier one, and which heartbeats put right."""
        member, ours = charter.members[node], [s for s in charter.seats if s.node == node]
        return member == Member.of(self.keys, self.table, member.place) and any(
            charter.terms == terms
            and [(seat.name, seat.bot) for seat in ours] == [(name, "")]
            and (deck is None or pack(ours[0].deck) == pack(deck))
            for terms, name, deck in self._requests
        )
