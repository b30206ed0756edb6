"""Hints at the table, worked out while the game goes on."""

import asyncio

from engines.haste import is_hurried
from engines.sentences import Sentence
from node.net.background import in_thread
from node.session.desk import Desk
from node.session.refusal import Refusal
from node.view.events import Hints
from protocol.status import Status

_NOT_READY = Sentence(
    "hint.not-ready", "hints are not ready yet (slow only the first time); try again in a minute"
)


class Adviser:
    def __init__(self, desk: Desk) -> None:
        self._compiler, self._tasks, self._display = desk.compiler, desk.tasks, desk.display
        self._can_wait = not (desk.options.person and is_hurried())  # a program wants its answer
        self._search: asyncio.Task[Hints] | None = None
        self._head = b""  # the position that the search is for

    @property
    def thinking(self) -> bool:
        return self._search is not None

    def ask(self, status: Status, seat: int | None) -> None:
        """For the seat whose person must move, if there is one."""
        if seat is None:
            raise Refusal(Sentence("hint.not-your-turn", "a hint is for your own turn"))
        if not (self._can_wait or self._compiler.has_done(status.charter.terms.edition)):
            raise Refusal(_NOT_READY)
        if not self.thinking:
            self._search, self._head = self._tasks.spawn(self._think(status, seat)), status.log.head
            self._display.show(busy=Sentence("busy.thinking", "Thinking"))

    def attend(self, status: Status) -> None:
        if self._search is None:
            return
        if self._head == status.log.head:  # else the player has moved without waiting for it
            if not self._search.done():
                return
            self._display.report(self._search.result())
        self._search = None
        self._display.show(busy="")
        self._tasks.wake()

    async def _think(self, status: Status, seat: int) -> Hints:
        edition, names = status.charter.terms.edition, status.charter.names

        def search() -> Hints:
            from node.view.hints import hints_for  # it would hold up a lobby, or the board

            return hints_for(edition, status.log.state.view(seat), names)

        await self._compiler.wait_for_bots(edition)
        return await in_thread(search)
