"""After the last step, until a rematch or the session's end. The log may yet go back."""

import time

from node.session.outcomes import Reopened, Stopped
from node.session.phases.roles import AsPlayer, AsWatcher
from node.session.rematch import rematch

_LINGER_SECONDS = 15.0  # for a silent peer that may still lack the last step


class PlayersResult(AsPlayer):
    async def enter(self) -> None:
        await self.role.latecomers.attend(self.role.status)
        await self.channel.keep(("finished",))
        self.desk.display.unfinished = None
        self._since = time.monotonic()
        self.role.announce_end()

    async def attend(self) -> None:
        role, status, attended = self.role, self.role.status, self.desk.keyboard.attended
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
