"""Getting games and their bots ready behind a session, and saying so if it takes long."""

import asyncio
from contextlib import suppress
from typing import TypeVar

from engines.sentences import Sentence
from engines.terms import BadSetup
from node.games.compiling import prepare_bots, prepare_rules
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
        self._bots: dict[_Edition, asyncio.Task[None] | None] = {}  # None if they were ready

    async def prepare(self, game: _Edition) -> None:
        """Get a game's rules ready, and set about its bots."""
        rules = self._spawn(in_thread(lambda: prepare_rules(*game)))
        lacking = await self._wait_aloud(rules, _RULES)
        if game not in self._bots:
            self._bots[game] = self._spawn(self._prepare_bots(game)) if lacking else None

    def has_done(self, game: _Edition) -> bool:
        """Until then there are no bots, and a move may be slow to judge."""
        return (task := self._bots[game]) is None or task.done()

    async def wait_for_bots(self, game: _Edition) -> None:
        if (task := self._bots[game]) and not task.done():
            await self._wait_aloud(task, _BOTS)

    async def _prepare_bots(self, game: _Edition) -> None:
        with suppress(BadSetup):  # a broken bot says so when it is to move
            await prepare_bots(*game)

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
