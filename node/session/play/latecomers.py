"""After the last step: the nodes that may not have it yet, and can only get it from us."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress

from engines.sentences import Sentence
from node.failure import Failure
from node.session.machines import GameMachine
from node.session.play.follower import names_of
from node.session.reach.channel import Channel
from protocol.effects import Effects, Rematch
from protocol.messages import mask_of
from protocol.status import Status

_ROUND_SECONDS = 0.25


class Latecomers:
    def __init__(self, channel: Channel, table: GameMachine) -> None:
        self.on_arrival: Callable[[], None] = lambda: None  # of one of them, during `serve`
        self.on_proposal: Callable[[Rematch], None] = lambda proposal: None
        self.is_wanted: Callable[[], bool] = lambda: False  # to hear those, with nobody late
        self._channel, self._table = channel, table
        self._seen: set[int] = set()  # the nodes that were heard at the end
        self._saved: list[int] | None = None

    def go_on_with(self, status: Status, unseen: Iterable[int]) -> None:
        """Only these lacked the end when it was saved."""
        self._saved = list(unseen)
        self._seen = set(status.others) - set(self._saved)

    def nodes(self, status: Status) -> list[int]:
        return [node for node in status.awaited if node not in self._seen and status.log.finished]

    def alert(self, status: Status) -> str:
        away = [status.speaker(node) for node in self.nodes(status) if not status.is_here(node)]
        if not away:
            return ""
        return Sentence(
            "alert.missed-end",
            "{names} may have missed the end: stay until they resume, or `quit`",
            names=names_of(status.charter, dict.fromkeys(away)),
        )

    async def attend(self, status: Status) -> None:
        """Save who they are, so that a plain `resume` knows to come back for them."""
        if (nodes := self.nodes(status)) != self._saved and status.others:
            self._saved = nodes
            await self._channel.keep(("unseen", mask_of(nodes)))

    async def serve(self) -> None:
        """Keep the old table going behind a rematch, until they have all been there."""
        with closing(self._channel), suppress(Failure):  # its troubles are not to end a new game
            while (before := self.nodes(self._table.status())) or self.is_wanted():
                await asyncio.sleep(_ROUND_SECONDS)
                for effect in await self._channel.perform(self._take_in()):
                    if isinstance(effect, Rematch):
                        self.on_proposal(effect)
                await self.attend(status := self._table.status())
                if self.nodes(status) != before:
                    self.on_arrival()

    def _take_in(self) -> Effects:
        yield from self._channel.deliver(self._table.receive)
        yield from self._table.tick(time.monotonic())
