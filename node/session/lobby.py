"""The stage before the game, for the host and for a guest."""

import asyncio
import math
import time
from abc import abstractmethod
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import chain, count

from engines import GAMES, listing_of, load
from engines.seats import read_seat
from engines.terms import Plain
from node.failure import Failure
from node.games.loading import check_table, read_deck
from node.net.addresses import Address
from node.net.background import in_thread
from node.session import stages
from node.session.channel import Channel
from node.session.desk import Desk
from node.session.invitation import Invitation, Lookout
from node.session.loop import Loop, Refusal, read_level
from node.session.reservation import Reservation
from node.view import commands
from node.view.events import Changed, Notice, Sitter, Snapshot
from protocol.advert import Advert, short_id
from protocol.charter import Charter, Terms
from protocol.effects import Chartered, Effect, Effects, TurnedAway
from protocol.lobby.parties import FULL, PATIENCE_SECONDS, TAKEN, Chair, Guest, Host, Request
from protocol.text import MAX_NAME

_HOSTING = {command.word for command in commands.HOSTING}
_FOR_THE_LOBBY = {*_HOSTING, "", "say", "help", "rules", "quit"}
_NOT_BEGUN = "the game has not begun; `help` lists what works in the lobby"
_BOT_NAMES = ("Ada", "Bix", "Cog", "Dot", "Echo")
_GOODBYE_SECONDS = 1.0  # that a guest waits to see its seat freed


def bot_chair(terms: Terms, level: str, seat: int, taken: Sequence[str]) -> Chair:
    names = {name.casefold() for name in taken}
    name = next(name for name in _BOT_NAMES if name.casefold() not in names)
    return Chair(name, read_deck(terms, None, seat), level)


class Lobby(Loop):
    def __init__(self, desk: Desk, reservation: Reservation, party: Host | Guest) -> None:
        super().__init__(desk, Channel(desk, reservation.table, reservation.lock), party)
        self.name = desk.options.name
        self.reservation = reservation
        self._party = party
        self._compiling: asyncio.Task[None] | None = None

    async def enter(self) -> None:
        """After a rematch, nothing of the old game may stay on the screen."""
        desk = self.desk
        desk.snapshot = Snapshot(table=short_id(self.channel.table) if desk.network.port else "")
        self.refresh()
        desk.report(Changed())

    def refresh(self) -> None:
        if terms := self._party.terms:
            listing, before = self._party.listing(), self.desk.snapshot.seats
            self.desk.show(
                phase="lobby" if self.desk.network.port else "opening",
                game=terms.game if terms.game in GAMES else "",
                rules_version=terms.rules_version,
                variant=terms.variant or None,
                seats=tuple(Sitter(seat.name, bool(seat.bot), seat.bot) for seat in listing),
                connected=self.desk.network.connected or not self.desk.network.port,
            )
            if before:
                self._tell_who_came_and_went(before, self.desk.snapshot.seats)

    def _tell_who_came_and_went(self, before: Sequence[Sitter], now: Sequence[Sitter]) -> None:
        were, are = ({sitter.name for sitter in seats} - {""} for seats in (before, now))
        for names, news in ((were - are, "has gone"), (are - were, "sits down")):
            for name in sorted(names):
                self.desk.report(Notice(f"{name} {news}."))

    def compile(self, game: tuple[str, int]) -> None:
        """The table starts once every node has its game ready, so no heartbeat waits for that."""
        if self._compiling is None:
            self._compiling = self.desk.spawn(self.desk.prepare(game))
        elif self._compiling.done() and not self._party.ready:
            self._compiling.result()
            self._party.ready = True
            self.desk.wake()

    async def react(self, effect: Effect) -> None:
        match effect:
            case TurnedAway(reason):
                raise Failure(reason)
            case Chartered(charter):
                await self.begin(charter)
                self.done = True

    @abstractmethod
    async def begin(self, charter: Charter) -> None: ...

    async def exit(self) -> None:
        if self.following is None:
            with closing(self.channel), closing(self.reservation), suppress(Failure):
                await self.channel.perform(self._party.close())
                if await self.is_out():
                    self.reservation.give_up()

    async def is_out(self) -> bool:
        """Having said goodbye: whether no game can need our keys."""
        return True

    def must_wait(self, word: str) -> bool:
        """A script's lines are for the game, unless they are the lobby's own."""
        if not self.desk.network.port:
            return word != "quit" or not self.desk.options.person
        return not (self.desk.options.person or word in _FOR_THE_LOBBY)

    def say(self, text: str) -> tuple[str, Effects]:
        return self.name, self._party.say(self.name, text)

    async def obey(self, word: str, rest: str, line: str) -> None:
        if word:
            raise Refusal("only the host can do that" if word in _HOSTING else _NOT_BEGUN)


class Hosting(Lobby):
    """Local play is this too, with every seat taken and no link."""

    def __init__(
        self,
        desk: Desk,
        reservation: Reservation,
        terms: Terms,
        chairs: Sequence[Chair | None],
        broker: Address | None = None,
    ) -> None:
        keys, run = reservation.keys, reservation.run
        self._host = Host(keys, desk.place, terms, chairs, self._check_deck, run)
        self._invitation = Invitation(desk, reservation.table, broker)
        super().__init__(desk, reservation, self._host)

    async def enter(self) -> None:
        await super().enter()
        self._invitation.attend()

    async def attend(self) -> None:
        host = self._host
        self._invitation.attend()
        host.move_to(self.desk.place)
        self.compile(host.terms.edition)
        advert = Advert(
            table=host.table,
            game=host.terms.game,
            rules_version=host.terms.rules_version,
            host=self.name,
            seats=len(host.chairs),
            taken=len(host.chairs) - host.chairs.count(None),
            started=False,
            password_check=self.channel.lock.check,
        )
        self.channel.advertise(advert)

    async def begin(self, charter: Charter) -> None:
        self.following = await stages.play(self.desk, self.channel, charter, self.reservation)

    async def obey(self, word: str, rest: str, line: str) -> None:
        match word:
            case "add":
                self._add_bot(read_level(rest or self.desk.options.level))
            case "level":
                _, chair, words = self._chair(rest)
                if not chair.bot:
                    raise Refusal(f"{chair.name} is not a bot")
                chair.bot = read_level(" ".join(words))
            case "remove":
                seat, _, _ = self._chair(rest)
                if seat == 0:
                    raise Refusal("that is your own seat; `quit` closes the table")
                self._host.remove(seat)
            case "start":
                self._start_early()
            case _:
                await super().obey(word, rest, line)
        self.refresh()
        self.desk.wake()

    def _add_bot(self, level: str) -> None:
        chairs = self._host.chairs
        if None not in chairs:
            raise Refusal("no seat is free")
        seat = chairs.index(None)
        chairs[seat] = bot_chair(self._host.terms, level, seat, self.desk.snapshot.names)

    def _start_early(self) -> None:
        chairs, least = self._host.chairs, listing_of(*self._host.terms.edition).players.start
        if len(chairs) - chairs.count(None) < least:
            raise Refusal(f"the game needs {least} players: wait for a friend, or `add` a bot")
        chairs[:] = filter(None, chairs)

    def _chair(self, text: str) -> tuple[int, Chair, list[str]]:
        seated = [(seat, chair) for seat, chair in enumerate(self._host.chairs) if chair]
        index, words = read_seat(text.split(), [chair.name for _, chair in seated])
        return *seated[index], words

    def _check_deck(self, deck: Plain, seat: int) -> Plain:
        terms = self._host.terms
        if deck is None or not listing_of(*terms.edition).has_decks:
            return read_deck(terms, None, seat)
        load(*terms.edition).write_deck(
            terms.cards, deck
        )  # it refuses what is no deck of these cards
        return deck


class Visiting(Lobby):
    def __init__(self, desk: Desk, reservation: Reservation, *, watching: bool) -> None:
        keys, table, earlier = reservation.keys, reservation.table, reservation.earlier
        self._guest = Guest(keys, table, time.monotonic(), reservation.run, earlier)
        self._watching = watching
        self._asked = False
        self._lookout = Lookout(desk, table)
        super().__init__(desk, reservation, self._guest)
        self.name = earlier[-1].name if earlier else self.name

    def refresh(self) -> None:
        super().refresh()
        alert = "No word from the host, who may be asleep. Wait, or `quit`"
        self.desk.show(alert=alert if self._guest.misses_host else "")

    async def is_out(self) -> bool:
        """The host may have begun the game before our goodbye got there."""
        deadline = time.monotonic() + _GOODBYE_SECONDS
        while self._guest.may_be_seated and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
            await self.channel.perform(self.channel.deliver(self._guest.receive))
        return not self._guest.may_be_seated

    def say(self, text: str) -> tuple[str, Effects]:
        shown = f"{self.name} (watching)" if self._watching else self.name
        return shown, self._guest.say(self.name, text)

    async def react(self, effect: Effect) -> None:
        name_is_taken = isinstance(effect, TurnedAway) and effect.reason.endswith(TAKEN)
        if name_is_taken and not self.desk.options.name_is_fixed:
            self._asked = False  # another guest has asked for it at the same moment
        else:
            await super().react(effect)

    async def attend(self) -> None:
        self._lookout.attend()
        self._guest.move_to(self.desk.place)
        self._guest.patience = math.inf if self.desk.attended else PATIENCE_SECONDS
        if terms := self._guest.terms:
            check_table(terms)
            if not (self._asked or self._watching):
                await self._ask(terms)
            self.compile(terms.edition)

    async def begin(self, charter: Charter) -> None:
        check_table(charter.terms)
        if not self._watching and not self._guest.may_be_seated:
            raise Failure(FULL)
        await self.desk.prepare(charter.terms.edition)
        if self._watching:
            self.following = stages.watch(self.desk, self.channel, charter)
        else:
            self.following = await stages.play(self.desk, self.channel, charter, self.reservation)

    async def _ask(self, terms: Terms) -> None:
        options, earlier = self.desk.options, self.reservation.earlier
        deck = earlier[-1].deck if earlier else None
        if options.deck:
            deck = await in_thread(lambda: read_deck(terms, options.deck, 0))
        if not options.name_is_fixed and (name := self._free_name()) != self.name:
            self.desk.report(Notice(f"{self.name} is taken, so you are {name}."))
            self.name = name
        await in_thread(lambda: self.reservation.keep(Request(terms, self.name, deck)))
        self._guest.ask_for_seat(terms.rules_version, self.name, self.desk.place, deck)
        self._asked = True
        self.desk.wake()

    def _free_name(self) -> str:
        own_key, wanted = self._guest.keys.public, self.desk.options.name
        taken = {seat.name.casefold() for seat in self._guest.listing() if seat.key != own_key}
        numbered = (f"{wanted[: MAX_NAME // 2 - 1]}{number}" for number in count(2))
        return next(name for name in chain([self.name], numbered) if name.casefold() not in taken)
