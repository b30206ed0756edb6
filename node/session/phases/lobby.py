"""Before the game, for the host and for a guest."""

import asyncio
import time
from abc import abstractmethod
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import chain, count

from engines import GAMES, listing_of, load
from engines.seats import read_seat
from engines.sentences import Sentence
from engines.terms import Plain
from node.failure import Failure
from node.games.loading import check_table, read_deck
from node.net.background import in_thread
from node.session.desk import Desk
from node.session.machines import new_table
from node.session.outcomes import Seated, TableFound, TableSet, Unseated
from node.session.phases.phase import Phase
from node.session.play.participant import Participant
from node.session.play.watcher import Watcher
from node.session.reach.invitation import Invitation
from node.session.reach.mesh import Mesh
from node.session.refusal import Refusal, read_level
from node.session.seating import bot_chair
from node.view import commands
from node.view.events import Changed, Sitter, Snapshot
from protocol.advert import Advert, short_id
from protocol.charter import Charter, Terms
from protocol.chat import watcher
from protocol.effects import Chartered, Effect, Effects, TurnedAway
from protocol.lobby.parties import Guest, Host, Request
from protocol.lobby.refusals import FULL, NAME_TAKEN
from protocol.text import MAX_NAME

_HOSTING = {command.word for command in commands.HOSTING}
_FOR_THE_LOBBY = {*_HOSTING, "", "say", "help", "rules", "quit"}
_GOODBYE_SECONDS = 1.0  # that a guest waits to see its seat freed
_NOT_BEGUN = Sentence(
    "lobby.not-begun", "the game has not begun; `help` lists what works in the lobby"
)
_HOST_ONLY = Sentence("lobby.host-only", "only the host can do that")
_OWN_SEAT = Sentence("lobby.own-seat", "that is your own seat; `quit` closes the table")
_NO_HOST = Sentence("alert.no-host", "No word from the host, who may be asleep. Wait, or `quit`")


class _Lobby(Phase):
    def __init__(self, desk: Desk, cause: TableSet | TableFound, party: Host | Guest) -> None:
        super().__init__(desk, cause.channel, party)
        self.name = desk.options.name
        self.reservation = cause.reservation
        self.network, self.display = desk.lan.network, desk.display
        self.mesh = Mesh(desk.lan, desk.tasks, cause.channel.table)
        self.status = party.status()
        self._party = party
        self._compiling: asyncio.Task[None] | None = None

    async def enter(self) -> None:
        """After a rematch, nothing of the old game may stay on the screen."""
        table = short_id(self.channel.table) if self.network.port else ""
        self.display.snapshot = Snapshot(table=table)
        self.refresh()
        self.display.report(Changed())

    def look(self) -> None:
        self.status = self._party.status()

    def refresh(self) -> None:
        if terms := self.status.terms:
            before = self.display.snapshot.seats
            seats = tuple(Sitter(seat.name, bool(seat.bot), seat.bot) for seat in self.status.seats)
            self.display.show(
                phase="lobby" if self.network.port else "opening",
                game=terms.game if terms.game in GAMES else "",
                rules_version=terms.rules_version,
                variant=terms.variant or None,
                seats=seats,
                connected=self.network.connected or not self.network.port,
            )
            if before:
                self._tell_who_came_and_went(before, seats)

    def _tell_who_came_and_went(self, before: Sequence[Sitter], now: Sequence[Sitter]) -> None:
        were, are = ({sitter.name for sitter in seats} - {""} for seats in (before, now))
        for name in sorted(were - are):
            self.display.notify(Sentence("lobby.gone", "{name} has gone.", name=name))
        for name in sorted(are - were):
            self.display.notify(Sentence("lobby.sits-down", "{name} sits down.", name=name))

    def compile(self, terms: Terms) -> None:
        """The table starts once every node has its game ready, so no heartbeat waits for that."""
        if self._compiling is None:
            self._compiling = self.desk.tasks.spawn(self.desk.compiler.prepare(terms.edition))
        elif self._compiling.done() and not self.status.ready:
            self._compiling.result()
            self._party.set_ready()
            self.desk.tasks.wake()

    async def react(self, effect: Effect) -> None:
        match effect:
            case TurnedAway(reason):
                raise Failure(reason)
            case Chartered(charter):
                self.outcome = await self.begin(charter)

    async def begin(self, charter: Charter) -> Seated | Unseated:
        table = new_table(charter, self.reservation.keys)
        self.channel.save = await in_thread(lambda: self.reservation.begin(charter))
        return Seated(Participant(self.desk, self.channel, table))

    async def exit(self) -> None:
        if not self.goes_on:
            with closing(self.channel), closing(self.reservation), suppress(Failure):
                await self.channel.perform(self._party.close())
                if await self.is_out():
                    self.reservation.give_up()

    @abstractmethod
    async def is_out(self) -> bool:
        """Having said goodbye: whether no game can need our keys."""

    def must_wait(self, word: str) -> bool:
        """A script's lines are for the game, unless they are the lobby's own."""
        if not self.network.port:
            return word != "quit" or not self.desk.options.person
        return not (self.desk.options.person or word in _FOR_THE_LOBBY)

    def say(self, text: str) -> tuple[str, Effects]:
        return self.name, self._party.say(self.name, text)

    async def obey(self, word: str, rest: str, line: str) -> None:
        if word:
            raise Refusal(_HOST_ONLY if word in _HOSTING else _NOT_BEGUN)


class Hosting(_Lobby):
    """Local play is this too, with every seat taken and no link."""

    def __init__(self, desk: Desk, cause: TableSet) -> None:
        keys, run, place = cause.reservation.keys, cause.reservation.run, desk.lan.network.place
        self._terms = cause.terms
        self._host = Host(keys, place, cause.terms, cause.chairs, self._check_deck, run)
        super().__init__(desk, cause, self._host)
        table = self.channel.table
        self._invitation = Invitation(desk.lan, self.mesh, desk.display, table, cause.broker)

    async def enter(self) -> None:
        await super().enter()
        self._invitation.attend()

    async def attend(self) -> None:
        self._invitation.attend()
        self._host.move_to(self.network.place)
        self.compile(self._terms)
        advert = Advert(
            table=self.channel.table,
            game=self._terms.game,
            rules_version=self._terms.rules_version,
            host=self.name,
            seats=len(self.status.seats),
            taken=len(self._names()),
            started=False,
            password_check=self.channel.lock.check,
            package=self._terms.package,
        )
        self.channel.advertise(advert)

    async def is_out(self) -> bool:
        return True

    async def obey(self, word: str, rest: str, line: str) -> None:
        match word:
            case "add":
                self._add_bot(read_level(rest or self.desk.options.level))
            case "level":
                seat, words = self._read_seat(rest)
                name, level, _ = self.status.seats[seat]
                if not level:
                    raise Refusal(Sentence("lobby.not-a-bot", "{name} is not a bot", name=name))
                self._host.set_level(seat, read_level(" ".join(words)))
            case "remove":
                seat, _ = self._read_seat(rest)
                if seat == 0:
                    raise Refusal(_OWN_SEAT)
                self._host.remove(seat)
            case "start":
                self._start_early()
            case _:
                await super().obey(word, rest, line)
        self.look()
        self.refresh()
        self.desk.tasks.wake()

    def _names(self) -> dict[int, str]:
        """By the seats that are taken."""
        return {seat: listed.name for seat, listed in enumerate(self.status.seats) if listed.name}

    def _add_bot(self, level: str) -> None:
        names = self._names()
        seat = next((seat for seat in range(len(self.status.seats)) if seat not in names), None)
        if seat is None:
            raise Refusal(Sentence("lobby.no-free-seat", "no seat is free"))
        self._host.add(seat, bot_chair(self._terms, level, seat, names.values()))

    def _start_early(self) -> None:
        if len(self._names()) < (least := listing_of(*self._terms.edition).players.start):
            raise Refusal(
                Sentence(
                    "lobby.too-few",
                    "the game needs {least} players: wait for a friend, or `add` a bot",
                    least=least,
                )
            )
        self._host.drop_free_seats()

    def _read_seat(self, text: str) -> tuple[int, list[str]]:
        names = self._names()
        index, words = read_seat(text.split(), [*names.values()])
        return [*names][index], words

    def _check_deck(self, deck: Plain, seat: int) -> Plain:
        terms = self._terms
        if deck is None or not listing_of(*terms.edition).has_decks:
            return read_deck(terms, None, seat)
        load(*terms.edition).write_deck(terms.cards, deck)  # it refuses all but a deck of these
        return deck


class Visiting(_Lobby):
    def __init__(self, desk: Desk, cause: TableFound) -> None:
        reservation, earlier = cause.reservation, cause.reservation.earlier
        keys, table = reservation.keys, reservation.table
        self._guest = Guest(keys, table, time.monotonic(), reservation.run, earlier)
        self._watching = cause.watching
        self._asked = False
        super().__init__(desk, cause, self._guest)
        self.name = earlier[-1].name if earlier else self.name

    def refresh(self) -> None:
        super().refresh()
        self.display.show(alert=_NO_HOST if self.status.misses_host else "")

    async def is_out(self) -> bool:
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
        name_is_taken = isinstance(effect, TurnedAway) and effect.reason.code == NAME_TAKEN
        if name_is_taken and not self.desk.options.name_is_fixed:
            self._asked = False  # another guest has asked for it at the same moment
        else:
            await super().react(effect)

    async def attend(self) -> None:
        # After a game our own broker may be running, and then no link ever seems lost.
        self.mesh.search(self.network.is_lost or self.network.serving)
        self._guest.move_to(self.network.place)
        self._guest.wait_for_host(for_ever=self.desk.keyboard.attended)
        if terms := self.status.terms:
            check_table(terms)
            if not (self._asked or self._watching):
                await self._ask(terms)
            self.compile(terms)

    async def begin(self, charter: Charter) -> Seated | Unseated:
        check_table(charter.terms)
        if not self._watching and not self.status.may_be_seated:
            raise Failure(FULL)
        await self.desk.compiler.prepare(charter.terms.edition)
        if self._watching:
            return Unseated(Watcher(self.desk, self.channel, charter))
        return await super().begin(charter)

    async def _ask(self, terms: Terms) -> None:
        options, earlier = self.desk.options, self.reservation.earlier
        deck = earlier[-1].deck if earlier else None
        if options.deck:
            deck = await in_thread(lambda: read_deck(terms, options.deck, 0))
        if not options.name_is_fixed and (name := self._free_name()) != self.name:
            self.display.notify(
                Sentence(
                    "lobby.renamed", "{old} is taken, so you are {new}.", old=self.name, new=name
                )
            )
            self.name = name
        await in_thread(lambda: self.reservation.keep(Request(terms, self.name, deck)))
        self._guest.ask_for_seat(terms.rules_version, self.name, self.network.place, deck)
        self._asked = True
        self.desk.tasks.wake()

    def _free_name(self) -> str:
        own_key, wanted = self.reservation.keys.public, self.desk.options.name
        taken = {seat.name.casefold() for seat in self.status.seats if seat.key != own_key}
        numbered = (f"{wanted[: MAX_NAME // 2 - 1]}{number}" for number in count(2))
        return next(name for name in chain([self.name], numbered) if name.casefold() not in taken)
