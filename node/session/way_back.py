"""A finished table, kept open behind the lobby of a rematch in case that comes to nothing."""

from contextlib import suppress
from dataclasses import replace

from node.failure import Failure
from node.session.desk import Desk
from node.session.play.participant import Participant
from node.session.play.watcher import Watcher


class WayBack:
    def __init__(self, desk: Desk, role: Participant | Watcher) -> None:
        """Before the evening's score has gone on to the next table."""
        self._desk, self._role = desk, role
        self._evening, self._snapshot = replace(desk.evening), desk.display.snapshot
        self._is_wanted, self._is_taken = True, False
        self._serving = (
            desk.tasks.spawn(self._serve(role)) if isinstance(role, Participant) else None
        )

    @property
    def is_open(self) -> bool:
        return not (self._serving and self._serving.done())

    def close(self) -> None:
        """A player's table goes on until nobody lacks its end."""
        self._is_wanted = False
        if not self._serving:
            self._role.channel.close()

    async def take(self, closed: bytes) -> Participant | Watcher:
        """From the lobby of that table. Another that was proposed meanwhile is on offer."""
        role, self._is_taken = self._role, True
        if self._serving:
            await self._serving
        self._desk.evening, role.rematch = self._evening, None
        self._desk.display.snapshot = replace(self._snapshot, alert="")
        if isinstance(role, Participant):
            proposal, role.latecomers.proposal = role.latecomers.proposal, None
            role.rematch = proposal if proposal and proposal.table != closed else None
        return role

    async def _serve(self, player: Participant) -> None:
        latecomers = player.latecomers
        try:
            with suppress(Failure):  # its troubles are not to end a new game
                while not self._is_taken and (self._is_wanted or latecomers.are_awaited):
                    await latecomers.serve()
        finally:
            if not self._is_taken:
                player.channel.close()
