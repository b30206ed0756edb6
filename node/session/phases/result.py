"""After the last step, until a rematch or the session's end. The log may yet go back."""

import asyncio
import time

from node.session.outcomes import Reopened, Stopped
from node.session.phases.phase import URGENT
from node.session.phases.roles import AsPlayer, AsWatcher
from node.session.play.coaching import suggest_level
from node.session.play.debrief import Debrief
from node.session.rematch import rematch
from node.view.commands import split_command

_LINGER_SECONDS = 15.0  # for a silent peer that may still lack the last step


class PlayersResult(AsPlayer):
    _coaching: asyncio.Task[None] | None = None

    async def enter(self) -> None:
        self._debrief = Debrief(self.desk)
        await self.role.latecomers.attend(self.role.status)
        await self.channel.keep(("finished",))
        self.desk.display.unfinished = None
        self._since = time.monotonic()
        self.role.announce_end()
        self._coaching = self.desk.tasks.spawn(self._suggest_level())

    async def exit(self) -> None:
        self._debrief.stop()
        if self._coaching:
            self._coaching.cancel()
        self.desk.display.show(suggestion=None)
        await super().exit()

    async def attend(self) -> None:
        role, status, keyboard = self.role, self.role.status, self.desk.keyboard
        self._debrief.attend()
        is_next = bool(keyboard.lines) and split_command(keyboard.lines[0])[0] == "review"
        attended = keyboard.attended or self._debrief.is_busy or is_next
        if not role.has_ended:
            self.outcome = Reopened(role)
            return
        # The others are needed for a rematch, or while they lack the last step.
        await self.attend_to_parts(needs_the_others=attended or bool(status.awaited))
        await role.latecomers.attend(status)
        is_awaited = role.latecomers.nodes(status) or status.awaits_card_keys
        if not (attended or (is_awaited and time.monotonic() - self._since <= _LINGER_SECONDS)):
            await self.perform(role.table.beat())  # so that the others need not wait for us
            self.outcome = Stopped()

    def must_wait(self, word: str) -> bool:
        """A script's next line waits for its review."""
        is_early = self._debrief.is_busy and word not in (*URGENT, "withdraw")
        return (is_early and not self.desk.options.person) or super().must_wait(word)

    def review(self, name: str) -> None:
        assert self.channel.save
        self._debrief.ask(self.channel.save.path, name)

    async def intervene(self, word: str, rest: str) -> None:
        if word == "withdraw" and self._debrief.is_busy:
            self._debrief.withdraw()
        else:
            await super().intervene(word, rest)

    async def _suggest_level(self) -> None:
        charter, people = self.role.charter, self.role.people
        if self.desk.keyboard.attended and len(people) == 1 and any(s.bot for s in charter.seats):
            await suggest_level(self.desk, self.channel.table.hex(), charter.names[people[0]])

    async def leave(self) -> None:
        self.outcome = Stopped()

    async def rematch(self, game: str) -> None:
        self.outcome = await rematch(self.desk, self.role, game)


class WatchersResult(AsWatcher):
    async def enter(self) -> None:
        self.role.mesh.locate(self.role.status)
        self.role.announce_end()

    async def attend(self) -> None:
        self.role.mesh.locate(self.role.status)
        if not self.role.has_ended:
            self.outcome = Reopened(self.role)
        elif not self.desk.keyboard.attended:
            self.outcome = Stopped()
