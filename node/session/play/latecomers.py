"""After the last step: the nodes that may not have it yet, and can only get it from us."""

import asyncio
import time
from collections.abc import Callable, Iterable

from engines.sentences import Sentence
from node.session.machines import GameMachine
from node.session.play.follower import names_of
from node.session.reach.channel import Channel
from protocol.effects import Effects, Rematch
from protocol.messages import mask_of
from protocol.status import Status

_ROUND_SECONDS = 0.25


class Latecomers:
    def __init__(self, channel: Channel, table: GameMachine) -> None:
        self.proposal: Rematch | None = None  # the last that `serve` has heard
        self.on_proposal: Callable[[Rematch], None] = lambda proposal: None
        self.on_round: Callable[[bool], None] = lambda has_one_come: None
        self._channel, self._table = channel, table
        self._seen: set[int] = set()  # the nodes that were heard at the end
        self._saved: list[int] | None = None

    @property
    def are_awaited(self) -> bool:
        return bool(self.nodes(self._table.status()))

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
        """One round of keeping the old table going behind a rematch."""
        before = self.nodes(self._table.status())
        await asyncio.sleep(_ROUND_SECONDS)
        for effect in await self._channel.perform(self._take_in()):
            if isinstance(effect, Rematch):
                self.proposal = effect
                self.on_proposal(effect)
        await self.attend(status := self._table.status())
        self.on_round(self.nodes(status) != before)

    def _take_in(self) -> Effects:
        yield from self._channel.deliver(self._table.receive)
        yield from self._table.tick(time.monotonic())
