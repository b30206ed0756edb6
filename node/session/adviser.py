"""Hints at the table, worked out while the game goes on."""

import asyncio
from typing import Any

from engines.game import State
from node.net.background import in_thread
from node.session.desk import Desk
from node.session.loop import Refusal
from node.view.events import Hints
from node.view.hints import hints_for
from protocol.log import Log


class Adviser:
    def __init__(self, desk: Desk, log: Log) -> None:
        self._desk, self._log = desk, log
        self._search: asyncio.Task[Hints] | None = None
        self._head = b""  # the position that the search is for

    @property
    def thinking(self) -> bool:
        return self._search is not None

    def ask(self, seat: int | None) -> None:
        """For the seat whose person must move, if there is one."""
        if seat is None:
            raise Refusal("a hint is for your own turn")
        if not self.thinking:
            search = self._think(self._log.referee.state.view(seat))
            self._search, self._head = self._desk.spawn(search), self._log.head
            self._desk.show(busy="Thinking")

    async def _think(self, view: State[Any]) -> Hints:
        charter = self._log.charter
        await self._desk.wait_for_bots(charter.terms.edition, "hard")
        return await in_thread(lambda: hints_for(charter.terms.edition, view, charter.names))

    def attend(self) -> None:
        if self._search is None:
            return
        if self._head == self._log.head:  # else the player has moved without waiting for it
            if not self._search.done():
                return
            self._desk.report(self._search.result())
        self._search = None
        self._desk.show(busy="")
        self._desk.wake()
