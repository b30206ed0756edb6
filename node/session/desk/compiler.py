"""Getting games and their bots ready behind a session, and saying so if it takes long."""

import asyncio

from ai.levels import is_expert
from engines.sentences import Sentence
from node.games.compiling import prepare_bots, prepare_rules
from node.net.background import in_thread
from node.session.desk.display import Display
from node.session.desk.tasks import Tasks

_Edition = tuple[str, int]  # a game's name and rules version

_PATIENCE_SECONDS = 1.5  # after which loading a game is probably compiling it
_RULES = Sentence("busy.rules", "Getting the game ready (slow only the first time)")
_BOTS = Sentence("busy.bots", "Getting the bots ready (slow only the first time)")


class Compiler:
    def __init__(self, tasks: Tasks, display: Display) -> None:
        self._spawn, self._display = tasks.spawn, display
        self._bots: dict[tuple[_Edition, str], asyncio.Task[None]] = {}  # by game and tier

    async def prepare(self, game: _Edition) -> None:
        """Get a game's rules ready, and set about its bots."""
        await self._wait_aloud(self._spawn(in_thread(lambda: prepare_rules(*game))), _RULES)
        if (game, "plain") not in self._bots:
            plain = self._bots[game, "plain"] = self._spawn(prepare_bots(*game, "plain"))
            self._bots[game, "expert"] = self._spawn(self._prepare_experts(game, plain))

    def has_done(self, game: _Edition) -> bool:
        """Until then, any move may have to wait for the compiler."""
        return self._bots[game, "plain"].done()

    async def wait_for_bots(self, game: _Edition, level: str) -> None:
        await self._wait_aloud(self._bots[game, "expert" if is_expert(level) else "plain"], _BOTS)

    async def _prepare_experts(self, game: _Edition, plain: "asyncio.Task[None]") -> None:
        await asyncio.wait([plain])
        await prepare_bots(*game, "expert")

    async def _wait_aloud(self, compiling: "asyncio.Task[None]", busy: Sentence) -> None:
        """The task goes on if the waiting is cancelled."""
        if not compiling.done():
            await asyncio.wait([compiling], timeout=_PATIENCE_SECONDS)
        if not compiling.done():
            self._display.show(busy=busy)
            try:
                await asyncio.wait([compiling])
            finally:
                self._display.show(busy="")
        compiling.result()
