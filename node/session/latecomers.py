"""After the last step: the nodes that may not have it yet, and can only get it from us."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress

from engines.english import listed
from node.failure import Failure
from node.session.channel import Channel
from protocol.effects import Effects
from protocol.messages import mask_of
from protocol.table import Table

_ROUND_SECONDS = 0.25


class Latecomers:
    def __init__(self, channel: Channel, table: Table) -> None:
        self.on_arrival: Callable[[], None] = lambda: None  # of one of them, during `serve`
        self._channel, self._table = channel, table
        self._seen: set[int] = set()  # the nodes that were heard at the end
        self._saved: list[int] | None = None

    def go_on_with(self, unseen: Iterable[int]) -> None:
        """Only these lacked the end when it was saved."""
        self._saved = list(unseen)
        self._seen = set(self._table.reseat.others) - set(self._saved)

    @property
    def nodes(self) -> list[int]:
        table = self._table
        return [node for node in table.awaited() if node not in self._seen and table.log.finished]

    def alert(self) -> str:
        table = self._table
        away = [table.peers.speaker(node) for node in self.nodes if not table.peers.is_here(node)]
        names = listed(map(table.charter.name_of, dict.fromkeys(away))) if away else ""
        return names and f"{names} may have missed the end: stay until they resume, or `quit`"

    async def attend(self) -> None:
        """Save who they are, so that a plain `resume` knows to come back for them."""
        if self.nodes != self._saved and self._table.reseat.others:
            self._saved = self.nodes
            await self._channel.keep(("unseen", mask_of(self._saved)))

    async def serve(self) -> None:
        """Keep the old table going behind a rematch, until they have all been there."""
        with closing(self._channel), suppress(Failure):  # its troubles are not to end a new game
            while before := self.nodes:
                await asyncio.sleep(_ROUND_SECONDS)
                await self._channel.perform(self._take_in())
                await self.attend()
                if self.nodes != before:
                    self.on_arrival()

    def _take_in(self) -> Effects:
        yield from self._channel.deliver(self._table.receive)
        yield from self._table.tick(time.monotonic())
