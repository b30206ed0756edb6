"""The host of a lobby, who fills the seats and writes the charter.

An old guest keeps the terms of the first `lobby` letter that it hears, and never says which those
were. So that letter's terms never change, and such a guest sits only while they are on offer.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from engines.terms import BadSetup, Plain
from protocol.charter import Charter, Member, OtherVersion, Place, Seat, Terms
from protocol.effects import Chartered, Effects
from protocol.keys import Keys, table_id_of
from protocol.letters import Letter
from protocol.lobby import refusals
from protocol.lobby.chairs import Chair, Decks, Hold, SeatDeck, Spot, Visit
from protocol.lobby.offer import MAX_EDITIONS, Holdup, Listed, Offer
from protocol.lobby.party import GONE_SECONDS, REPEAT_SECONDS, LobbyStatus, Party
from protocol.lobby.score import Score
from protocol.peers import SILENT_SECONDS
from protocol.text import MAX_CHAT, is_name, printable
from protocol.wire import COUNT, VERSION, Many, Unreadable, pack, read

CheckDeck = Callable[[Terms, Plain, int], SeatDeck]


class Host(Party):
    def __init__(
        self,
        keys: Keys,
        place: Place,
        editions: Sequence[Terms],
        chairs: Iterable[Spot],
        check_deck: CheckDeck,
        run: int = 0,
    ) -> None:
        """`check_deck(terms, deck, seat)` gives the deck for a guest's seat, or raises BadSetup."""
        super().__init__(keys, table_id_of(keys.public), run)
        self.editions, self.chairs = tuple(editions), list(chairs)
        self.old_terms = self.editions[-1]
        self.clock, self.score, self.waits = 0, Score(), False
        self._member = Member.of(keys, self.table, place)
        self._check_deck = check_deck
        self._removed: set[bytes] = set()
        self._lapsed: dict[int, bytes] = {}  # free seats, and the silent guests who had them
        self._revision = self._editions_since = self._serial
        self._agreed: tuple[int, int] | None = None  # the edition and the clock of that revision
        self._told: Offer | None = None

    def listing(self) -> list[Listed]:
        version = self.editions[self._choose()].rules_version
        return [self._listed(chair, version) for chair in self.chairs]

    def offer(self) -> Offer:
        seats, chosen = tuple(self.listing()), self._choose()
        offer = Offer(self.editions, seats, chosen, self.clock, self.waits, self.score)
        if (agreed := (chosen, offer.agreed_clock)) != self._agreed:
            self._agreed, self._revision = agreed, max(self._serial, self._revision + 1)
        return offer._replace(revision=self._revision)

    def status(self) -> LobbyStatus:
        return LobbyStatus(self.offer())

    def move_to(self, place: Place) -> None:
        self._member = self._member._replace(place=place)

    def change(self, editions: Sequence[Terms], chairs: Iterable[Spot]) -> None:
        """No old guest may be seated. The others are asked anew what they can play."""
        self.editions, self.chairs, self._agreed = tuple(editions), list(chairs), None
        for chair in self.chairs:
            if isinstance(chair, Chair) and chair.guest:
                assert not chair.guest.is_old
                chair.decks, chair.guest.asked = None, b""
        self._editions_since = self.offer().revision

    def remove(self, seat: int) -> None:
        if isinstance(chair := self.chairs[seat], Chair) and chair.guest:
            self._removed.add(chair.guest.member.key)
        self.chairs[seat] = None

    def send_on(self, table: bytes) -> Effects:
        """Before closing: the guests are to follow us to another table."""
        yield self._write("moved", table)

    def close(self) -> Effects:
        yield self._write("refuse", b"", refusals.CLOSED)

    def tick(self, now: float) -> Effects:
        self._mind_the_time(now)
        self._let_silent_guests_go()
        chairs = [chair for chair in self.chairs if isinstance(chair, Chair)]
        is_full = len(chairs) == len(self.chairs)
        self.waits &= is_full
        offer = self.offer()
        if offer != self._told or now - self._wrote >= REPEAT_SECONDS:
            self._told, self._wrote = offer, now
            rows = [seat[:3] if seat.sitter else Listed()[:3] for seat in offer.seats]
            yield self._write("offer", *offer.write())
            yield self._write("lobby", VERSION, self.old_terms.write(), rows)
            yield from self._chat.remind()
        guests = [chair.guest for chair in chairs if chair.guest]
        if (
            is_full
            and offer.terms.edition in self.compiled
            and not (offer.waits or any(seat.note for seat in offer.seats))
            and all(chair.decks for chair in chairs)
            and all(guest.can_begin(offer.revision, now) for guest in guests)
        ):
            yield Chartered(self._charter(offer.terms, chairs))

    def _let_silent_guests_go(self) -> None:
        for seat, chair in enumerate(self.chairs):
            guest = chair.guest if isinstance(chair, Chair) else None
            if guest and self._silence(guest.heard) > GONE_SECONDS:
                key = self._lapsed[seat] = guest.member.key
                self.chairs[seat] = guest.hold and guest.hold._replace(last=key)

    def _charter(self, terms: Terms, chairs: Sequence[Chair]) -> Charter:
        members, seats = [self._member], []
        for chair in chairs:
            assert chair.decks
            members += [chair.guest.member] if chair.guest else []
            node, deck = len(members) - 1 if chair.guest else 0, chair.decks[terms.rules_version]
            seats.append(Seat(chair.name, node, chair.bot, deck.cards))
        return Charter.propose(self.keys, terms, members, seats)

    def _playable(self) -> list[Terms]:
        """The editions that all can play, but for a guest who would leave none."""
        editions = list(self.editions)
        chairs = [chair for chair in self.chairs if isinstance(chair, Chair)]
        for chair in sorted(chairs, key=lambda chair: bool(chair.guest and not chair.guest.is_old)):
            editions = [e for e in editions if e.rules_version in (chair.decks or ())] or editions
        return editions

    def _choose(self) -> int:
        return self.editions.index(self._playable()[0])

    def _listed(self, chair: Spot, version: int) -> Listed:
        if chair is None:
            return Listed()
        if isinstance(chair, Hold):
            return Listed(chair.name, "", chair.key, chair.place is not None, Holdup.HELD)
        deck, guest = (chair.decks or {}).get(version), chair.guest
        seat = Listed(chair.name, chair.bot, self.keys.public, deck=deck.name if deck else None)
        if guest is None:
            return seat
        is_unfit = chair.decks is not None and deck is None
        note = Holdup.UNFIT if is_unfit else Holdup.PICKING if guest.is_picking else Holdup.NONE
        return seat._replace(key=guest.member.key, is_old=guest.is_old, note=note)

    def _on_letter(self, letter: Letter, serial: int, now: float) -> Effects:
        keys = [seat.key if seat.sitter else b"" for seat in self.listing()]
        seat = keys.index(letter.key) if letter.key in keys else None
        try:
            match letter.kind:
                case "bye" if seat is not None:
                    self.chairs[seat] = None
                case "join":
                    self._on_join(letter, seat, now)
                case "sit":
                    self._on_sit(letter, seat, now)
        except (BadSetup, Unreadable) as refusal:
            yield self._write("cause", letter.key, refusal.code)
            yield self._write("refuse", letter.key, printable(str(refusal))[:MAX_CHAT])
        yield from self.tick(now)

    def _on_join(self, letter: Letter, seat: int | None, now: float) -> None:
        protocol, rules = read(letter.payload[:2], (COUNT, COUNT))
        if protocol != VERSION:
            raise OtherVersion("protocol", VERSION, protocol)
        if rules != self.old_terms.rules_version:
            raise OtherVersion("rules", self.old_terms.rules_version, rules)
        name, entry, deck, ready = read(letter.payload[2:], (str, object, object, bool))
        if self.old_terms not in self.editions and letter.key not in self._removed:
            raise BadSetup(refusals.TOO_OLD)
        if seat is None:
            seat = self._seat(self._read_member(entry, letter.key), name, None, {rules: deck}, now)
        self._hear(seat, entry, now).revision = self._revision if ready else None

    def _on_sit(self, letter: Letter, seat: int | None, now: float) -> None:
        shape = (COUNT, str, object, bytes, Many((COUNT, object), MAX_EDITIONS), bool, bool)
        revision, name, entry, claim, rows, picking, ready = read(letter.payload[:7], shape)
        is_current = revision >= self._editions_since
        if seat is None:
            if not is_current:
                return
            seat = self._seat(self._read_member(entry, letter.key), name, claim, dict(rows), now)
        guest, chair = self._hear(seat, entry, now), self.chairs[seat]
        assert isinstance(chair, Chair)
        guest.is_old, guest.is_picking, guest.revision = False, picking, revision if ready else None
        if is_current and guest.asked != pack(rows):
            chair.decks, guest.asked = {}, pack(rows)
            with suppress(BadSetup):  # the seat shows as unfit
                chair.decks = self._check_decks(dict(rows), seat)

    def _seat(
        self, member: Member, name: str, claim: bytes | None, asked: dict[int, Plain], now: float
    ) -> int:
        """A newcomer. An old one has no claim, and one who has yet to install the game no decks."""
        seat = self._find_seat(name, member, claim)
        decks, hold = self._check_decks(asked, seat), self.chairs[seat]
        if decks and not any(terms.rules_version in decks for terms in self._playable()):
            raise BadSetup(refusals.NO_EDITION)
        guest = Visit(member, claim is None, hold if isinstance(hold, Hold) else None)
        if self._lapsed.pop(seat, None) != member.key:
            guest.heard = now
        self.chairs[seat] = Chair(name, decks, guest=guest)
        return seat

    def _hear(self, seat: int, entry: Plain, now: float) -> Visit:
        chair = self.chairs[seat]
        assert isinstance(chair, Chair) and chair.guest
        guest = chair.guest
        if entry != guest.member:  # it has moved
            guest.member = self._read_member(entry, guest.member.key)
        if now - guest.heard > SILENT_SECONDS:
            guest.back = now
        guest.heard = now
        return guest

    def _check_decks(self, asked: dict[int, Plain], seat: int) -> Decks:
        return {
            terms.rules_version: self._check_deck(terms, asked[terms.rules_version], seat)
            for terms in self.editions
            if terms.rules_version in asked
        }

    def _read_member(self, entry: Plain, key: bytes) -> Member:
        member = Member.read(entry, self.table)
        if member.key != key:
            raise Unreadable(refusals.FALSE_KEY)
        return member

    def _find_seat(self, name: str, member: Member, claim: bytes | None) -> int:
        if member.key in self._removed:
            raise BadSetup(refusals.REMOVED)
        holds = {seat: hold for seat, hold in enumerate(self.chairs) if isinstance(hold, Hold)}
        own = [seat for seat, hold in holds.items() if hold.is_for(name, member, claim, self.table)]
        free = own or [seat for seat, chair in enumerate(self.chairs) if chair is None]
        if not free:
            raise BadSetup(refusals.HELD if holds else refusals.FULL)
        if not is_name(name):
            raise BadSetup(refusals.BAD_NAME)
        for seat, chair in enumerate(self.chairs):
            if chair and seat not in own and chair.name.casefold() == name.casefold():
                raise BadSetup((refusals.name_held if seat in holds else refusals.name_taken)(name))
        lapsed = self._lapsed
        return min(free, key=lambda seat: (lapsed.get(seat) != member.key, seat in lapsed))
