"""Before the game: what the host and a guest do alike."""

import asyncio
from abc import abstractmethod
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import cast, get_args

from engines import GAMES
from engines.sentences import Sentence
from node.failure import Failure
from node.games.editions import deck_names
from node.net.addresses import Address
from node.net.background import in_thread
from node.session.desk import Desk
from node.session.entering import come_to_table
from node.session.machines import new_table
from node.session.outcomes import Outcome, Seated, TableFound, TableSet, Unseated
from node.session.phases.phase import Phase
from node.session.play.participant import Participant
from node.session.reach.mesh import Mesh
from node.session.refusal import Refusal
from node.view import commands
from node.view.arrangements import news_between
from node.view.events import Arrangement, Asked, Changed, SettingWord, Sitter, Snapshot
from protocol.advert import short_id
from protocol.charter import Charter, Terms
from protocol.effects import Chartered, Effect, Effects, TurnedAway
from protocol.lobby.guest import Guest
from protocol.lobby.host import Host
from protocol.lobby.offer import Offer
from protocol.text import printable

_SETTINGS = get_args(SettingWord)
_FOR_THE_LOBBY = {*commands.LOBBY_WORDS, *commands.ANYWHERE_WORDS, ""}
_TWO_REMATCHES = Sentence("lobby.merged", "Two rematches were proposed at once: all go to one.")
_NOT_BEGUN = Sentence(
    "lobby.not-begun", "the game has not begun; `help` lists what works in the lobby"
)


class Lobby(Phase):
    def __init__(self, desk: Desk, cause: TableSet | TableFound, party: Host | Guest) -> None:
        super().__init__(desk, cause.channel, party)
        self.name = desk.options.name
        self.reservation = cause.reservation
        self.network, self.display = desk.lan.network, desk.display
        self.mesh = Mesh(desk.lan, desk.tasks, cause.channel.table)
        self.status = party.status()
        self.way_back = cause.way_back
        self._party = party
        self._compiling: dict[tuple[str, int], asyncio.Task[None]] = {}
        self._told: Offer | None = None

    @abstractmethod
    async def may_give_up_keys(self) -> bool:
        """Having said goodbye: whether no game can need our keys."""

    @abstractmethod
    async def arrange(self, word: str, rest: str) -> None:
        """Carry out one of the lobby's own commands."""

    async def run(self) -> Outcome:
        outcome = await super().run()
        if isinstance(outcome, TableFound):
            return outcome._replace(way_back=self.way_back)
        if self.way_back:
            self.way_back.close()
        return outcome

    async def enter(self) -> None:
        """After a rematch, nothing of the old game may stay on the screen."""
        table = short_id(self.channel.table) if self.network.port else ""
        self.display.snapshot = Snapshot(table=table, score=self.desk.evening.score)
        self.desk.evening.is_hosts, self.desk.evening.keys = False, None
        self._show()
        self.display.report(Changed())

    def look(self) -> None:
        self.status = self._party.status()

    def refresh(self) -> None:
        self._show()
        if (offer := self.status.offer) and offer != self._told:
            before, self._told = self._told, offer
            for news in news_between(before, offer):
                self.display.notify(news)

    def _show(self) -> None:
        if (offer := self.status.offer) is None:
            return
        evening, terms = self.desk.evening, offer.terms
        evening.editions = offer.editions
        if offer.score is not None:
            evening.score, evening.is_hosts, evening.clock = offer.score, True, offer.clock
        keys = [seat.key for seat in offer.seats]
        seat = keys.index(own) if (own := self.reservation.keys.public) in keys else None
        decks = tuple(map(printable, deck_names(terms)))
        self.display.show(
            phase="lobby" if self.network.port else "opening",
            game=terms.game if terms.game in GAMES else "",
            rules_version=terms.rules_version,
            variant=terms.variant or None,
            seats=tuple(Sitter(each.sitter, bool(each.bot), each.bot) for each in offer.seats),
            connected=self.network.connected or not self.network.port,
            score=evening.score,
            arrangement=Arrangement(offer, seat, decks),
        )

    def compile(self, terms: Terms) -> None:
        """The table starts once every node has its game ready, so no heartbeat waits for that."""
        edition, tasks = terms.edition, self.desk.tasks
        if (compiling := self._compiling.get(edition)) is None:
            self._compiling[edition] = tasks.spawn(self.desk.compiler.prepare(edition))
        elif compiling.done() and edition not in self._party.compiled:
            compiling.result()
            self._party.compiled.add(edition)
            tasks.wake()

    async def react(self, effect: Effect) -> None:
        match effect:
            case TurnedAway(reason):
                raise Failure(reason)
            case Chartered(charter):
                self.outcome = await self.begin(charter)

    async def begin(self, charter: Charter) -> Seated | Unseated:
        table, score = new_table(charter, self.reservation.keys), self.desk.evening.score
        self.desk.evening.keys = self.reservation.keys
        self.channel.save = await in_thread(lambda: self.reservation.begin(charter, score))
        clock = self.status.offer.agreed_clock if self.status.offer else 0
        return Seated(Participant(self.desk, self.channel, table), clock)

    async def go_over_to(self, table: bytes, brokers: Sequence[Address], *, watching: bool) -> None:
        self.display.notify(_TWO_REMATCHES)
        self.outcome = await come_to_table(self.desk, table, brokers, watching=watching)

    async def exit(self) -> None:
        if not self.goes_on or isinstance(self.outcome, TableFound):
            with closing(self.channel), closing(self.reservation), suppress(Failure):
                await self.channel.perform(self._party.close())
                if await self.may_give_up_keys():
                    self.reservation.give_up()

    def must_wait(self, word: str) -> bool:
        """A script's lines are for the game, unless they are the lobby's own."""
        if not self.network.port:
            return word != "quit" or not self.desk.options.person
        if word in {*commands.LOBBY_WORDS, "score"} and self.status.offer is None:
            return not self.desk.options.person
        return not (self.desk.options.person or word in _FOR_THE_LOBBY)

    def say(self, text: str) -> tuple[str, Effects]:
        return self.name, self._party.say(self.name, text)

    async def obey(self, word: str, rest: str, line: str) -> None:
        if not word:
            return
        if word not in commands.LOBBY_WORDS or self.status.offer is None:
            raise Refusal(_NOT_BEGUN)
        if word in _SETTINGS and not rest:
            self.display.report(Asked(cast(SettingWord, word), ""))
            return
        try:
            await self.arrange(word, rest)
        except Failure as unreadable:
            raise Refusal(unreadable.reason) from None
        self.look()
        self.refresh()
        self.desk.tasks.wake()
