"""Getting games and their bots ready behind a session, and saying so if it takes long."""

import asyncio
from contextlib import suppress
from typing import TypeVar

from engines.sentences import Sentence
from engines.terms import BadSetup
from node.games.compiling import prepare_bots, prepare_rules, tier_of
from node.net.background import in_thread
from node.session.desk.display import Display
from node.session.desk.tasks import Tasks

T = TypeVar("T")
_Edition = tuple[str, int]  # a game's name and rules version

_PATIENCE_SECONDS = 1.5  # after which loading a game is probably compiling it
_RULES = Sentence("busy.rules", "Getting the game ready (slow only the first time)")
_BOTS = Sentence("busy.bots", "Getting the bots ready (slow only the first time)")


class Compiler:
    def __init__(self, tasks: Tasks, display: Display) -> None:
        self._spawn, self._display = tasks.spawn, display
        self._bots: dict[_Edition, dict[str, asyncio.Task[None]]] = {}  # the tiers that it lacked

    async def prepare(self, game: _Edition) -> None:
        """Get a game's rules ready, and set about its bots."""
        rules = self._spawn(in_thread(lambda: prepare_rules(*game)))
        lacking = await self._wait_aloud(rules, _RULES)
        if game not in self._bots:
            tiers = self._bots[game] = {}
            for tier in lacking:
                tiers[tier] = self._spawn(self._prepare_bots(game, tier, after=[*tiers.values()]))

    def has_done(self, game: _Edition) -> bool:
        """Until then, a move may be slow to judge."""
        return self._pending(game, "plain") is None

    def has_bot(self, game: _Edition, level: str) -> bool:
        return self._pending(game, tier_of(level)) is None

    async def wait_for_bot(self, game: _Edition, level: str) -> None:
        if pending := self._pending(game, tier_of(level)):
            await self._wait_aloud(pending, _BOTS)

    def _pending(self, game: _Edition, tier: str) -> "asyncio.Task[None] | None":
        task = self._bots[game].get(tier)
        return None if task is None or task.done() else task

    async def _prepare_bots(
        self, game: _Edition, tier: str, after: "list[asyncio.Task[None]]"
    ) -> None:
        for earlier in after:
            await asyncio.wait([earlier])
        with suppress(BadSetup):  # a broken bot says so when it is to move
            await prepare_bots(*game, tier)

    async def _wait_aloud(self, compiling: "asyncio.Task[T]", busy: Sentence) -> T:
        """The task goes on if the waiting is cancelled."""
        if not compiling.done():
            await asyncio.wait([compiling], timeout=_PATIENCE_SECONDS)
        if not compiling.done():
            self._display.show(busy=busy)
            try:
                await asyncio.wait([compiling])
            finally:
                self._display.show(busy="")
        return compiling.result()
