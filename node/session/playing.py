"""The stage of a game, for a node with seats. It hands each line and event to the part for it."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import Any

from node.failure import Failure
from node.session import stages
from node.session.adviser import Adviser
from node.session.alerts import alert_for
from node.session.bots import Bots
from node.session.channel import Channel
from node.session.contact import Contact
from node.session.desk import Desk
from node.session.following import SHOWING, Following
from node.session.latecomers import Latecomers
from node.session.loop import URGENT, Refusal
from node.session.parting import Parting
from node.session.rematch import rematch
from node.session.turns import Turns
from node.view import commands
from node.view.events import Notice, Sitter, Started
from protocol.effects import Dropped, Effect, Effects, Fact, Left, Played, Save, Served
from protocol.messages import mask_of
from protocol.table import Table

_RECAP = 200  # facts that a resumed game tells again
_LINGER_SECONDS = 15.0  # for a silent peer that may still lack the last step
_ANY_TIME = {"", "help", "rules", "offers", "bot", "back", "quit"}


class Playing(Following):
    def __init__(
        self,
        desk: Desk,
        channel: Channel,
        table: Table,
        past: Sequence[Fact] | None,
        news: Sequence[Notice] = (),
    ) -> None:
        """`past` is None for a new game. `news` is told after it."""
        super().__init__(desk, channel, table)
        self.table = table
        self.bots = Bots(table, desk)
        self.turns = Turns(self)
        self.contact = Contact(desk, channel, table, self.mesh)
        self.latecomers = Latecomers(channel, table)
        self.people = self.bots.people
        self.seat = self.people[0] if self.people else None
        self._adviser = Adviser(desk, table.log)
        self._parting = Parting(desk, table)
        self._past, self._news = past, [*news, *self.bots.news()]
        table.drop_after, table.place = desk.options.drop_after, desk.place
        table.bots = mask_of(self.bots.seats())

    async def enter(self) -> None:
        assert self.channel.save
        told = await self.channel.perform(self._begin()) if self._past is None else []
        self.desk.unfinished = self.channel.save.path
        self.refresh()
        self.desk.show(hosting=False, invitations=())
        self.desk.report(Started(self.channel.save.path, resumed=self._past is not None))
        for effect in told:
            await self.react(effect)
        if self._past is not None:
            for fact in self._past[-_RECAP:]:
                if isinstance(fact, Played | Served):
                    self.tell(fact, past=True)
            await self.contact.come_back()
        for notice in self._news:
            self.desk.report(notice)

    def _begin(self) -> Effects:
        """A save is made with its charter in it."""
        saved = Save(("charter", self.charter.frame))
        return (effect for effect in self.table.begin() if effect != saved)

    async def exit(self) -> None:
        if self.following is None:
            with closing(self.channel), suppress(Failure):
                if self._is_put_aside():
                    await self.channel.keep(("quit",))
        elif self.table.gone:  # we go on as a spectator, on the same channel
            self.channel.close_save()
        else:
            self.desk.spawn(self.latecomers.serve())

    def _is_put_aside(self) -> bool:
        """Whether a game with others is stopping unfinished, by `quit` or an interrupt."""
        task = asyncio.current_task()
        is_meant = self.done or bool(task and task.cancelling())
        return is_meant and self.desk.unfinished is not None and len(self.charter.members) > 1

    def is_light(self) -> bool:
        step = self.log.referee.step
        is_plain = step and step.kind in ("move", "reveal") and not self.table.reseat.under_way
        return bool(is_plain) and self.desk.is_compiled(self.charter.terms.edition)

    def refresh(self) -> None:
        if (seat := self.turns.person_due) is not None:
            self.seat = seat
        super().refresh()

    def situation(self) -> dict[str, Any]:
        my_turn = self.turns.person_due is not None
        return {
            "my_turn": my_turn,
            "waiting": None if my_turn else self.waiting(),
            "alert": self.rematch_alert()
            or self.latecomers.alert()
            or alert_for(self.table, self.desk.snapshot.invitations),
        }

    def sitter(self, seat: int) -> Sitter:
        if self.node_at(seat) not in self.table.voices:
            return super().sitter(seat)
        return Sitter(self.charter.names[seat], bot=self.bots.level(seat) is not None)

    async def react(self, effect: Effect) -> None:
        match effect:
            case Left(self.table.node, None):
                raise Failure("nobody is left to take your seat; the game is saved")
            case Left(self.table.node, int(heir)):
                name = self.charter.name_of(heir)
                self.desk.farewell = f"You have left. A bot at {name}'s has your seat."
                self.desk.report(Notice(self.desk.farewell))
                self.desk.unfinished, self.done = None, True
            case Dropped(by):
                names = self.narrator.nodes(by)
                self.desk.report(Notice(f"You were dropped by {names}. You can watch on.", True))
                await self.channel.keep(("dropped",))
                self.following = stages.watch(self.desk, self.channel, self.charter, len(self.log))
                self.desk.unfinished, self.done = None, True
            case _:
                await super().react(effect)

    async def attend(self) -> None:
        self.table.bots = mask_of(self.bots.seats())
        self._adviser.attend()
        await self.contact.attend()
        await self.turns.attend()
        if self.log.finished:
            await self._wind_up()
        else:
            self._parting.attend()
            self.done |= self._has_run_out_of_input()

    def _has_run_out_of_input(self) -> bool:
        working = self.desk.lines or self._adviser.thinking or self.turns.busy
        asked = self.turns.person_due is not None and self.turns.announced
        return self.desk.input_closed and asked and not working

    async def _wind_up(self) -> None:
        await self.latecomers.attend()
        if self.ended is None:
            await self.channel.keep(("finished",))
            self.desk.unfinished = None
            self.announce_end()
            self.desk.wake()  # a script may have lines for after the game
        elif not self.desk.attended:
            waited = time.monotonic() - self.ended
            if waited > _LINGER_SECONDS or not (
                self.latecomers.nodes or self.table.awaits_card_keys
            ):
                await self.perform(self.table.beat())  # so that the others need not wait for us
                self.done = True

    def must_wait(self, word: str) -> bool:
        if word in URGENT:
            return False
        if self.desk.options.person:
            return self.turns.busy and self.table.seat_to_play() is not None
        return self._adviser.thinking or self.turns.busy or self._is_early_in_a_script(word)

    def _is_early_in_a_script(self, word: str) -> bool:
        """A script's lines wait for its turn, as long as no other node's player is awaited."""
        if self.log.finished:
            return self.ended is None
        if self.turns.person_due is not None:
            return not self.turns.announced
        if word == "leave":
            return self._parting.has_company and not self.table.running
        mover = self.state.mover
        theirs = mover is not None and self.node_at(mover) not in self.table.voices
        return not (word in _ANY_TIME or theirs or self.seat in self.bots.stand_ins)

    def say(self, text: str) -> tuple[str, Effects]:
        return self.charter.name_of(self.table.node), self.table.say(text)

    async def obey(self, word: str, rest: str, line: str) -> None:
        match word:
            case _ if self.turns.asking:
                await self.turns.answer(line)
            case _ if word in SHOWING:
                self.show(word, rest)
            case "hint":
                self._adviser.ask(self.turns.person_due)
            case "bot":
                self.turns.give_to_bot(rest or self.desk.options.level)
            case "back":
                self.turns.take_back()
            case "offers":
                self.turns.set_offers(rest.lower())
            case "drop" | "keep":
                self._parting.vote(rest, against=word == "drop")
            case "leave" if self.log.finished:
                self.done = True
            case "leave":
                await self.perform(self._parting.leave())
            case "rematch":
                self.following, self.done = await rematch(self, rest.lower()), True
            case _ if word in commands.WORDS:
                raise Refusal(f"`{word}` is for the lobby")
            case _:
                await self.turns.take(line)
