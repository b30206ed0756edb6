"""The lobby of another's table, for a guest and for a spectator."""

import asyncio
import time
from dataclasses import replace
from functools import partial
from itertools import chain, count

from engines.sentences import Sentence
from engines.terms import BadSetup, Plain
from node.failure import Failure
from node.games.editions import deck_names, in_each
from node.games.loading import check_table, read_deck
from node.net.background import in_thread
from node.session.arranging import NO_FREE_SEAT
from node.session.desk import Desk
from node.session.outcomes import Outcome, PlayerBack, Seated, TableFound, Unseated, WatcherBack
from node.session.phases.lobby import Lobby
from node.session.play.watcher import Watcher
from node.session.refusal import Refusal
from node.session.reservation import find_old_keys
from protocol.charter import Charter, Terms
from protocol.chat import watcher
from protocol.effects import Effect, Effects, Rematch, TurnedAway
from protocol.lobby import refusals
from protocol.lobby.guest import Guest, Request
from protocol.lobby.offer import Holdup, Offer, claim_seat
from protocol.text import MAX_NAME

_GOODBYE_SECONDS = 1.0  # that a guest waits to see its seat freed
_PICKING_SECONDS = 10.0  # that a game waits for a person who has named no deck
_BROWSING_SECONDS = 60.0  # and for one who is looking at the list
_HOST_ONLY = Sentence("lobby.host-only", "only the host can do that")
_SEATED = Sentence("lobby.seated", "you have a seat")
_WATCHING = Sentence("lobby.watching", "you are watching; `sit` takes a free seat")
_NO_HOST = Sentence("alert.no-host", "No word from the host, who may be asleep. Wait, or `quit`")
_UNFIT_DECK = Sentence("alert.unfit-deck", "Your deck is not for these rules: `deck` lists others")
_NO_SEAT = Sentence(
    "lobby.no-seat",
    "No seat is free for you, so you are watching. `sit` takes one that comes free.",
)
_TOO_LATE = Sentence("lobby.too-late", "The game has begun without you, so you are watching.")
_UNDER_WAY = Sentence(
    "lobby.under-way",
    "the table is full and playing; --seat asks for a seat, and --watch lets you look on",
)


class Visiting(Lobby):
    def __init__(self, desk: Desk, cause: TableFound) -> None:
        reservation, earlier = cause.reservation, cause.reservation.earlier
        keys, table = reservation.keys, reservation.table
        self._guest = Guest(keys, table, time.monotonic(), reservation.run, earlier)
        self._watching = cause.watching
        self._stays = cause.watching or desk.evening.has_begun  # to watch, if it gets no seat
        self._asked: tuple[Terms, ...] | None = None  # the editions that we have asked about
        self._has_asked = False
        self._picking_until = 0.0
        self._lack = ""  # what we would have to install
        super().__init__(desk, cause, self._guest)
        self.name = earlier[-1].name if earlier else self.name

    async def run(self) -> Outcome:
        """A person whose rematch comes to nothing is back at the last game's result."""
        try:
            return await super().run()
        except Failure as failure:
            if not (self.way_back and self.way_back.is_open and self.desk.keyboard.attended):
                raise
            role = await self.way_back.take(self.channel.table)
            news = Sentence("rematch.off", "That rematch is off: {why}.", why=failure.reason)
            self.display.notify(news, alarming=True, rings=True)
            return WatcherBack(role) if isinstance(role, Watcher) else PlayerBack(role)

    def refresh(self) -> None:
        super().refresh()
        key = self.reservation.keys.public
        is_unfit = any(seat.key == key and seat.note == Holdup.UNFIT for seat in self.status.seats)
        trouble = self._lack or (_UNFIT_DECK if is_unfit else "")
        self.display.show(alert=_NO_HOST if self.status.misses_host else trouble)

    async def may_give_up_keys(self) -> bool:
        """The host may have begun the game before our goodbye got there."""
        deadline = time.monotonic() + _GOODBYE_SECONDS
        while (needed := self._guest.status().may_be_seated) and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
            await self.channel.perform(self.channel.deliver(self._guest.receive))
        return not needed

    def say(self, text: str) -> tuple[str, Effects]:
        name, effects = super().say(text)
        return watcher(name) if self._watching else name, effects

    async def react(self, effect: Effect) -> None:
        code = effect.reason.code if isinstance(effect, TurnedAway) else None
        may_stay = self._stays or (code == refusals.HELD.code and self.desk.keyboard.attended)
        if isinstance(effect, Rematch):
            await self.go_over_to(effect.table, (), watching=self._watching)
        elif code == refusals.NAME_TAKEN and not self.desk.options.name_is_fixed:
            self._asked = None  # another guest has asked for it at the same moment
        elif isinstance(effect, TurnedAway) and may_stay and code not in refusals.FINAL:
            await self._watch(effect.reason)
        else:
            await super().react(effect)

    async def _watch(self, why: Sentence) -> None:
        self._watching = self._stays = True
        await self.perform(self._guest.close())
        news = Sentence("lobby.not-seated", "You are watching: {why}.", why=why)
        self.display.notify(_NO_SEAT if why in (refusals.FULL, refusals.HELD) else news)

    async def attend(self) -> None:
        # After a game our own broker may be running, and then no link ever seems lost.
        self.mesh.search(self.network.is_lost or self.network.serving)
        self._guest.move_to(self.network.place)
        self._guest.wait_for_host(for_ever=self.desk.keyboard.attended)
        if offer := self.status.offer:
            if offer.editions != self._asked and not self._watching:
                await self._follow(offer)
            self._get_ready(offer)
        self._guest.is_picking = time.monotonic() < self._picking_until

    def _get_ready(self, offer: Offer) -> None:
        """A person who lacks the game waits, as the host may choose another."""
        try:
            check_table(offer.terms)
        except Failure as lack:
            try:
                in_each(offer.editions, check_table)
            except Failure:
                if not (self.desk.keyboard.attended and (self._stays or self._has_asked)):
                    raise
            self._lack = lack.reason
        else:
            self._lack = ""
            self.compile(offer.terms)

    async def begin(self, charter: Charter) -> Seated | Unseated:
        check_table(charter.terms)
        if not (self._stays or self.status.may_be_seated):
            raise Failure(_UNDER_WAY)
        await self.desk.compiler.prepare(charter.terms.edition)
        if self.status.may_be_seated:
            return await super().begin(charter)
        if not self._watching:
            self.display.notify(_TOO_LATE)
        await in_thread(self.reservation.give_up)
        return Unseated(Watcher(self.desk, self.channel, charter))

    async def obey(self, word: str, rest: str, line: str) -> None:
        if word == "deck" and self._guest.is_picking:
            self._picking_until = time.monotonic() + _BROWSING_SECONDS
        await super().obey(word, rest, line)

    async def arrange(self, word: str, rest: str) -> None:
        offer = self.status.offer
        assert offer
        match word:
            case "sit" if not self._watching:
                raise Refusal(_SEATED)
            case "sit" if all(seat.sitter for seat in offer.seats):
                raise Refusal(NO_FREE_SEAT)
            case "sit":
                self._watching, self._asked = False, None
            case "deck" | "ready" if self._watching:
                raise Refusal(_WATCHING)
            case "deck":
                check_table(offer.terms)
                await in_thread(lambda: read_deck(offer.terms, rest, 0))
                self.desk.options = replace(self.desk.options, deck=rest)
                await self._ask(offer, await in_thread(lambda: self._decks(offer)))
                self._picking_until = 0.0
            case "ready":
                self._picking_until = 0.0
            case _:
                raise Refusal(_HOST_ONLY)

    async def _follow(self, offer: Offer) -> None:
        """Ask for a seat at the game that is on offer now."""
        desk, is_first = self.desk, not (self._has_asked or self._stays)
        try:
            decks = await in_thread(lambda: self._decks(offer))
        except (BadSetup, Failure):
            if is_first:
                raise
            desk.options = replace(desk.options, deck=None)  # it was for another game
            decks = await in_thread(lambda: self._decks(offer)) if _knows(offer) else {}
        is_open = desk.evening.has_begun or not (desk.options.deck or self.reservation.earlier)
        if desk.keyboard.attended and is_open and len(deck_names(offer.terms)) > 1:
            self._picking_until = time.monotonic() + _PICKING_SECONDS
        else:
            self._picking_until = 0.0
        self._guest.is_picking = bool(self._picking_until)
        await self._ask(offer, decks)

    def _decks(self, offer: Offer) -> dict[int, Plain]:
        """For each edition that we can play. None leaves the deck to the host."""
        choice = self.desk.options.deck

        def deck_for(terms: Terms) -> Plain:
            check_table(terms)
            if choice:
                return read_deck(terms, choice, 0)
            earlier = reversed(self.reservation.earlier)
            return next((asked.deck for asked in earlier if asked.terms == terms), None)

        return in_each(offer.editions, deck_for)

    async def _ask(self, offer: Offer, decks: dict[int, Plain]) -> None:
        options, reservation = self.desk.options, self.reservation
        held = {seat.key: seat.name for seat in offer.seats if seat.note == Holdup.HELD}
        old = await in_thread(lambda: find_old_keys(options, held)) if held else None
        if not options.name_is_fixed:
            self._find_name(offer, {reservation.keys.public, old.public if old else b""})
        editions = [terms for terms in offer.editions if terms.rules_version in decks]
        requests = [Request(terms, self.name, decks[terms.rules_version]) for terms in editions]
        for request in requests:
            await in_thread(partial(reservation.keep, request))
        claim = claim_seat(old, reservation.table, reservation.keys.public) if old else b""
        self._guest.ask_for_seat(self.name, self.network.place, requests, claim)
        self._asked, self._has_asked = offer.editions, True
        self.desk.tasks.wake()

    def _find_name(self, offer: Offer, own_keys: set[bytes]) -> None:
        wanted, old = self.desk.options.name, self.name
        taken = {seat.name.casefold() for seat in offer.seats if seat.key not in own_keys}
        numbered = (f"{wanted[: MAX_NAME // 2 - 1]}{number}" for number in count(2))
        self.name = next(name for name in chain([old], numbered) if name.casefold() not in taken)
        if self.name != old:
            self.display.notify(
                Sentence(
                    "lobby.renamed", "{old} is taken, so you are {new}.", old=old, new=self.name
                )
            )


def _knows(offer: Offer) -> bool:
    try:
        return bool(in_each(offer.editions, check_table))
    except Failure:
        return False
