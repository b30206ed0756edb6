"""What a player, and what a spectator, does alike in a game and at its result."""

import asyncio
from abc import abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from itertools import chain
from typing import Generic, Literal, Protocol, TypeVar, cast

from engines.sentences import Sentence
from engines.terms import Move
from node.failure import Failure
from node.session.desk import Desk
from node.session.entering import come_to_table
from node.session.outcomes import (
    Outcome,
    Stopped,
    TableFound,
    TableSet,
    Unseated,
)
from node.session.phases.phase import URGENT, Phase
from node.session.play.follower import Follower, names_of
from node.session.play.participant import Participant
from node.session.play.switches import SWITCHES, set_switch
from node.session.play.watcher import Watcher
from node.session.refusal import GAME_OVER, Refusal
from node.session.scoring import Scoring
from node.session.way_back import WayBack
from node.view import commands
from node.view.events import Asked, Lapsed, Question
from protocol.effects import Dropped, Effect, Effects, Left, Petition

Role = TypeVar("Role", bound=Follower, covariant=True)

_SHOWING = ("goal", "moves", "board", "look", "preview", "recap")
_Showing = Literal["goal", "moves", "board", "look", "preview", "recap"]
_STAYING = Sentence("leave.staying", "You stay in the game.")
_SEAT_MOVED = Sentence("seat.moved", "Your seat has moved to another machine. You can watch on.")
_NO_HEIR = Sentence("leave.no-heir", "nobody is left to take your seat; the game is saved")
_WATCHING = Sentence("command.watching", "you are watching: you can `say`, `look` and `quit`")


class _Cause(Protocol[Role]):
    @property
    def role(self) -> Role: ...


class AtTable(Phase, Generic[Role]):
    def __init__(self, desk: Desk, cause: _Cause[Role]) -> None:
        self.cause, self.role = cause, cause.role
        self._scoring = Scoring(desk.evening, self.role)
        super().__init__(desk, self.role.channel, self._scoring)

    async def run(self) -> Outcome:
        await self._scoring.take_up()
        outcome = await super().run()
        if isinstance(outcome, TableSet | TableFound):
            assert isinstance(self.role, Participant | Watcher)
            outcome = outcome._replace(way_back=WayBack(self.desk, self.role))
            self._scoring.carry_on()
        return outcome

    def look(self) -> None:
        self.role.look()

    def refresh(self) -> None:
        self.role.refresh()
        self.desk.display.show(arrangement=None, score=self._scoring.score)

    def say(self, text: str) -> tuple[str, Effects]:
        return self.role.say(text)

    async def react(self, effect: Effect) -> None:
        self.role.follow(effect)

    def show(self, word: str, rest: str) -> None:
        self.desk.display.report(Asked(cast(_Showing, word), rest))


class AsWatcher(AtTable[Watcher]):
    async def exit(self) -> None:
        if not self.goes_on:
            self.channel.close()

    def must_wait(self, word: str) -> bool:
        return False

    async def obey(self, word: str, rest: str, line: str) -> None:
        if word in _SHOWING:
            self.show(word, rest)
        elif word == "rematch" and (proposal := self.role.rematch):
            self.role.mesh.reach([proposal.node])
            self.outcome = await come_to_table(self.desk, proposal.table, watching=True)
        elif word:
            raise Refusal(_WATCHING)


class AsPlayer(AtTable[Participant]):
    """It hands each line and event to the part for it."""

    _unconfirmed: Callable[[], Awaitable[None]] | None = None
    _asked_seat: int | None = None  # whose person is to confirm it

    async def intervene(self, word: str, rest: str) -> None:
        """With a command that is for a running game."""
        raise Refusal(GAME_OVER)

    def review(self, name: str) -> None:
        raise Refusal(Sentence("review.too-early", "a review comes after the game"))

    @abstractmethod
    async def leave(self) -> None: ...

    @abstractmethod
    async def rematch(self, game: str) -> None: ...

    async def exit(self) -> None:
        if not self.goes_on:
            with closing(self.channel), suppress(Failure):
                if self._is_put_aside():
                    await self.channel.keep(("quit",))
        elif isinstance(self.outcome, Unseated):  # on the same channel
            self.channel.close_save()

    def is_light(self) -> bool:
        role = self.role
        return role.table.is_light() and self.desk.compiler.has_done(role.charter.terms.edition)

    async def react(self, effect: Effect) -> None:
        role, display = self.role, self.desk.display
        match effect:
            case Left(role.status.node, None):
                raise Failure(_NO_HEIR)
            case Left(role.status.node, int(heir)):
                display.farewell = Sentence(
                    "leave.done",
                    "You have left. A bot at {name}'s has your seat.",
                    name=role.charter.name_of(heir),
                )
                display.notify(display.farewell)
                display.unfinished, self.outcome = None, Stopped()
            case Dropped() if role.status.node not in role.status.log.seat_nodes:
                display.notify(_SEAT_MOVED, rings=True)
                await self._watch_on()
            case Dropped(by):
                news = Sentence(
                    "table.dropped",
                    "You were dropped by {names}. You can watch on.",
                    names=names_of(role.charter, by),
                )
                display.notify(news, alarming=True, rings=True)
                await self._watch_on()
            case _:
                await super().react(effect)

    async def attend_to_parts(self, *, needs_the_others: bool) -> None:
        role = self.role
        role.table.seat_bots(role.bots.seats(role.status))
        role.adviser.attend(role.status)
        if self._unconfirmed and role.seat != self._asked_seat:  # the keyboard has moved on
            self._unconfirmed = None
            self.desk.display.report(Lapsed())
        role.voting.attend(role.status, has_person=self._has_person())
        await role.contact.attend(role.status, needs_the_others=needs_the_others)
        while (asked := role.requests.open) and not self._has_say_in(asked):
            await self.perform(role.table.answer(asked.id, allow=True))
        await self._play(role.turns.attend(holding_bots=role.requests.holds_bots()))

    def must_wait(self, word: str) -> bool:
        role = self.role
        if word in URGENT:
            return False
        if self.desk.options.person:
            return role.turns.busy and role.status.seat_to_play is not None
        return role.adviser.thinking or role.turns.busy or self.is_early_in_a_script(word)

    def is_early_in_a_script(self, word: str) -> bool:
        return False

    async def obey(self, word: str, rest: str, line: str) -> None:
        role, turns = self.role, self.role.turns
        match word:
            case _ if deed := self._unconfirmed:
                self._unconfirmed = None
                if commands.is_yes(line):
                    await deed()
                else:
                    self.desk.display.notify(_STAYING)
            case _ if turns.asking:
                await self._play(turns.answer(line))
            case _ if word in _SHOWING:
                self.show(word, rest)
            case "hint":
                role.adviser.ask(role.status, role.person_due)
            case "bot":
                turns.give_to_bot(rest or self.desk.options.level)
            case "back":
                turns.take_back()
            case _ if word in SWITCHES:
                set_switch(self.desk, word, rest.lower())
            case "drop" | "keep":
                role.voting.vote(role.status, rest, against=word == "drop")
            case "allow" | "deny":
                await self.perform(role.requests.answer(allow=word == "allow"))
            case "undo" | "resign" | "withdraw" | "nudge":
                await self.intervene(word, rest)
            case "leave":
                await self.leave()
            case "rematch":
                await self.rematch(rest.lower())
            case "review":
                self.review(rest)
            case _ if word in commands.WORDS:
                raise Refusal(Sentence("command.for-lobby", "`{word}` is for the lobby", word=word))
            case _:
                await self._play(turns.take(line))

    async def confirm(self, question: str, deed: Callable[[], Awaitable[None]]) -> None:
        """A person is asked before a deed that would cost them their seat."""
        if self.desk.options.person:
            self._unconfirmed, self._asked_seat = deed, self.role.seat
            self.desk.display.report(Question(question))
        else:
            await deed()

    async def _watch_on(self) -> None:
        await self.channel.keep(("dropped",))
        charter, seen = self.role.charter, self.role.status.log.steps
        self.outcome = Unseated(Watcher(self.desk, self.channel, charter, seen))
        self.desk.display.unfinished = None

    def _has_say_in(self, petition: Petition) -> bool:
        """Whoever has let a bot play minds no undo, but may well mind who sits down."""
        if petition.kind == "undo":
            return self._has_person()
        return bool(self.role.people) and not self.desk.keyboard.closed

    def _has_person(self) -> bool:
        bots = self.role.bots
        return not (self.desk.keyboard.closed or all(map(bots.has, bots.people)))

    async def _play(self, move: Move | None) -> None:
        if move:
            await self.perform(chain(self.role.turns.marks(), self.role.table.play(move)))
            self.desk.tasks.wake()

    def _is_put_aside(self) -> bool:
        """Whether a game with others is stopping unfinished, by `quit` or an interrupt."""
        task, is_shared = asyncio.current_task(), len(self.role.charter.members) > 1
        is_meant = self.outcome is not None or bool(task and task.cancelling())
        return is_meant and is_shared and self.desk.display.unfinished is not None
