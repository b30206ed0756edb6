"""A guest of a lobby, who asks for a seat and signs no charter but one that it asked for.

A host who makes offers sends one right before each `lobby` letter. A guest asks for nothing until
it knows which kind of host it has, and so a host hears `join` from old guests alone.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from engines.sentences import Sentence
from engines.terms import Plain
from protocol.charter import MAX_NODES, Charter, Member, Place, Terms
from protocol.effects import Chartered, Effects, Rematch, TurnedAway
from protocol.keys import Keys
from protocol.letters import Letter
from protocol.lobby import refusals
from protocol.lobby.offer import Listed, Offer
from protocol.lobby.party import GONE_SECONDS, REPEAT_SECONDS, LobbyStatus, Party
from protocol.peers import SILENT_SECONDS
from protocol.text import printable
from protocol.wire import COUNT, VERSION, Blob, Many, Unreadable, pack, read

PATIENCE_SECONDS = 120.0  # with a host who has fallen silent
_DOUBTED = 6  # `lobby` letters with gaps between them, in which offers may have been lost


class Request(NamedTuple):
    """A seat as it was asked for."""

    terms: Terms
    name: str
    deck: Plain


class _Wish(NamedTuple):
    name: str
    member: Member
    claim: bytes
    editions: tuple[Terms, ...]  # that were on offer
    decks: tuple[tuple[int, Plain], ...]  # by the rules versions of those that we can play
    revision: int


class Guest(Party):
    """It looks on, as a spectator does all along, until `ask_for_seat`."""

    def __init__(
        self, keys: Keys, table: bytes, now: float, run: int = 0, earlier: Sequence[Request] = ()
    ) -> None:
        """`earlier` is what other runs have asked for, any of which the host may have granted."""
        super().__init__(keys, table, run)
        self.offer: Offer | None = None
        self.is_picking = False  # a deck, so the game is not to begin
        self.patience = PATIENCE_SECONDS
        self.may_be_seated = bool(earlier)
        self._requests = list(earlier)
        self._wish: _Wish | None = None
        self._heard = now
        self._lobbies: list[int] = []  # the serials of those letters, while the host is in doubt
        self._named: dict[str, float] = {}  # when we last asked under each name
        self._cause: str | None = None  # of the refusal that is to follow
        self._said: object = None
        self._was_listed = self._has_changed = self._closed = self._is_sent_on = False

    def listing(self) -> Sequence[Listed]:
        return self.offer.seats if self.offer else ()

    def status(self) -> LobbyStatus:
        return LobbyStatus(self.offer, self.misses_host, self.may_be_seated)

    def wait_for_host(self, *, for_ever: bool) -> None:
        self.patience = math.inf if for_ever else PATIENCE_SECONDS

    @property
    def misses_host(self) -> bool:
        return self._silence(self._heard) > SILENT_SECONDS

    def ask_for_seat(
        self, name: str, place: Place, requests: Sequence[Request], claim: bytes = b""
    ) -> None:
        """With a request for each edition on offer that we can play."""
        assert self.offer
        last, asked = self._requests[-1:], requests[-1:]
        self._has_changed = bool(last) and pack(last) != pack(asked)
        self._requests += requests
        decks = tuple((request.terms.rules_version, request.deck) for request in requests)
        member, offer = Member.of(self.keys, self.table, place), self.offer
        self._wish = _Wish(name, member, claim, offer.editions, decks, offer.revision)
        self._wrote, self._closed = float("-inf"), False

    def move_to(self, place: Place) -> None:
        if wish := self._wish:
            self._wish = wish._replace(member=wish.member._replace(place=place))

    def close(self) -> Effects:
        """Give up the seat, or the wish for one."""
        self._wish, self._closed = None, True
        yield self._write("bye")

    def tick(self, now: float) -> Effects:
        self._mind_the_time(now)
        if wish := self._wish:
            assert self.offer
            if wish.editions == self.offer.editions:
                self._wish = wish._replace(revision=self.offer.revision)
        news = (self._wish, self._is_ready(), self.is_picking)
        if self._silence(self._heard) > (self.patience if self.offer else GONE_SECONDS):
            yield TurnedAway(refusals.NO_ANSWER)
        elif now - self._wrote >= REPEAT_SECONDS or news != self._said:
            self._wrote, self._said = now, news
            yield from self._chat.remind()
            yield from self._ask(self._wish) if self._wish else [self._write("ask")]

    def _is_ready(self) -> bool:
        if not (self._wish and self.offer) or self.is_picking:
            return False
        terms, wish = self.offer.terms, self._wish
        is_wished = wish.editions == self.offer.editions and terms.rules_version in dict(wish.decks)
        return is_wished and terms.edition in self.compiled

    def _ask(self, wish: _Wish) -> Effects:
        name, member, claim, _, decks, revision = wish
        ready = self._is_ready()
        self.may_be_seated |= ready
        self._named[name] = self._now
        if self._has_new_host:
            yield self._write("sit", revision, name, member, claim, decks, self.is_picking, ready)
            yield self._write("ask")  # which a running table answers with its charter
            return
        if self._has_changed:  # an old host takes no new name or deck from a guest who stays seated
            self._has_changed = False
            yield self._write("bye")
        for version, deck in decks:
            yield self._write("join", VERSION, version, name, member, deck, ready)

    @property
    def _has_new_host(self) -> bool:
        return self.offer is not None and self.offer.score is not None

    def _on_letter(self, letter: Letter, serial: int, now: float) -> Effects:
        match letter.kind if letter.from_host else None:
            case "offer":
                self._take(Offer.read(letter.payload), now)
            case "lobby" if not self._has_new_host:
                self._on_lobby(letter, serial, now)
            case "moved" if not self._is_sent_on:
                (table,) = read(letter.payload, (Blob(16),))
                self._is_sent_on, self.may_be_seated = True, False
                yield Rematch(0, table, "")
            case "cause":
                key, code = read(letter.payload, (bytes, str))
                if key == self.keys.public:
                    self._cause = code
            case "refuse" if not self._is_sent_on:
                key, reason = read(letter.payload, (bytes, str))
                if key == b"" or (key == self.keys.public and not self._closed):
                    self.may_be_seated = False
                    yield TurnedAway(self._explain(printable(reason)) if key else refusals.CLOSED)

    def _on_lobby(self, letter: Letter, serial: int, now: float) -> None:
        _, terms, rows = read(letter.payload, (COUNT, object, Many((str, str, bytes), MAX_NODES)))
        self._heard = now
        if not (self.offer or serial - 1 in self._lobbies or len(self._lobbies) >= _DOUBTED):
            self._lobbies.append(serial)
            return
        seats = [Listed.read((*row, False, "", None)) for row in rows]
        seats[:1] = [host._replace(is_old=True) for host in seats[:1]]
        editions = self.offer.editions if self.offer else (Terms.read(terms),)
        self._take(Offer(editions, tuple(seats)), now)

    def _take(self, offer: Offer, now: float) -> None:
        self.offer, self._heard = offer, now
        if self.keys.public in {seat.key for seat in offer.seats}:
            self._was_listed = True
        elif self._closed:
            self.may_be_seated = False

    def _explain(self, words: str) -> Sentence:
        """A refusal as a sentence of our own, if we know its cause."""
        code, self._cause = self._cause or self._likely_cause(), None
        name = self._wish.name if self._wish else ""
        known = (
            *(refusals.FULL, refusals.HELD, refusals.REMOVED, refusals.NO_EDITION),
            *(refusals.BAD_NAME, refusals.name_taken(name), refusals.name_held(name)),
        )
        return next((each for each in known if each.code == code), refusals.other(words))

    def _likely_cause(self) -> str | None:
        """The first release names none. Its answer may be to a name that we have just given up."""
        seats = self.listing()
        if all(seat.name for seat in seats):
            return refusals.FULL.code if seats and not self._was_listed else None
        taken = {seat.name.casefold() for seat in seats if seat.key != self.keys.public}
        asked = [name for name, at in self._named.items() if self._now - at <= SILENT_SECONDS]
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
