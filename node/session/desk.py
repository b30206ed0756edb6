"""What lasts through all the stages of a session, and the side that a console sees."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol, TypeVar

from ai.levels import is_expert
from engines.terms import BadSetup
from node.failure import Failure
from node.games.compiling import prepare_bots, prepare_rules
from node.net.background import cancel, in_thread
from node.net.discovery import Discovery
from node.net.network import Network
from node.saves.settings import Settings
from node.view.commands import MAX_LINE
from node.view.events import Changed, Event, Notice, Refused, Snapshot
from protocol.charter import Place

T = TypeVar("T")

_PATIENCE_SECONDS = 1.5  # after which loading a game is probably compiling it
_MAX_LINES = 10_000


@dataclass(frozen=True)
class Options:
    data_dir: Path
    name: str
    name_is_fixed: bool = True  # else a guest adds a number to a name that is taken
    level: str = "normal"
    auto: str | None = None
    deck: str | None = None
    bind: str | None = None
    password: str | None = None
    drop_after: float | None = None
    person: bool = False  # somebody is typing, rather than a script or a program
    narrated: bool = True
    pace: float = 0.0  # the least time that a bot's move takes


class Stage(Protocol):
    async def run(self) -> "Stage | None":
        """Returns the next stage, if there is one."""


class Desk:
    """A `Session`."""

    def __init__(self, options: Options, opening: Callable[["Desk"], Awaitable[Stage]]) -> None:
        self.options = options
        self.settings = Settings(options.data_dir)
        self.network = Network(options.bind)
        self.discovery = Discovery(self.network.whereabouts)
        self.snapshot = Snapshot()
        self.lines: deque[str] = deque()
        self.input_closed = options.auto is not None
        self.unfinished: Path | None = None  # the save to go on from
        self.farewell = ""  # a last notice, which a full screen would take with it
        self.worker = ThreadPoolExecutor(1, "table")  # for proofs and disk syncs
        self.report: Callable[[Event], None] = lambda event: None
        self._opening = opening
        self._woken = asyncio.Event()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._bots_compiled: dict[tuple[tuple[str, int], str], asyncio.Task[None]] = {}  # by game

    async def run(self, report: Callable[[Event], None]) -> None:
        self.report = report
        try:
            stage: Stage | None = await self._opening(self)
            if self.network.port:
                self.spawn(self._follow_network())
            while stage:
                stage = await stage.run()
        except BadSetup as error:
            raise Failure(str(error)) from None
        finally:
            await cancel(self._tasks)
            await asyncio.gather(self.network.close(), self.discovery.close())
            await in_thread(self.worker.shutdown)  # it has the save to close

    def submit(self, line: str) -> None:
        if len(line) > MAX_LINE:
            self.report(Refused(f"a line is at most {MAX_LINE} characters", ""))
        elif len(self.lines) >= _MAX_LINES:
            self.report(Refused(f"{_MAX_LINES} lines are waiting already", line))
        else:
            self.lines.append(line.strip())
            self.wake()

    def close_input(self) -> None:
        self.input_closed = True
        self.wake()

    @property
    def attended(self) -> bool:
        """Whether a person can still type."""
        return self.options.person and not self.input_closed

    @property
    def place(self) -> Place:
        return self.network.place

    def keep_for_rematch(self, name: str, same_game: bool) -> None:
        deck = self.options.deck if same_game else None
        self.options = replace(self.options, name=name, name_is_fixed=False, deck=deck)

    def show(self, **changes: Any) -> None:
        if (fields := vars(self.snapshot) | changes) != vars(self.snapshot):
            self.snapshot = Snapshot(**fields)
            self.report(Changed())

    def wake(self) -> None:
        self._woken.set()

    def heed(self) -> None:
        """The stage is about to see to all that it was woken for."""
        self._woken.clear()

    async def rest(self, seconds: float) -> None:
        """Until there is something to do."""
        timer = asyncio.get_running_loop().call_later(seconds, self.wake)
        await self._woken.wait()
        timer.cancel()

    def spawn(self, work: Awaitable[T]) -> "asyncio.Task[T]":
        """Start work that wakes the stage when it is done, and ends with the session."""
        task: asyncio.Task[T] = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: self.wake())
        return task

    async def prepare(self, game: tuple[str, int]) -> None:
        """Get a game's rules ready, and set about its bots."""
        await self._wait_aloud(self.spawn(in_thread(lambda: prepare_rules(*game))), "the game")
        if (game, "plain") not in self._bots_compiled:
            plain = self._bots_compiled[game, "plain"] = self.spawn(prepare_bots(*game, "plain"))
            self._bots_compiled[game, "expert"] = self.spawn(self._prepare_experts(game, plain))

    def is_compiled(self, game: tuple[str, int]) -> bool:
        """Until then, any move may have to wait for the compiler."""
        return self._bots_compiled[game, "plain"].done()

    async def wait_for_bots(self, game: tuple[str, int], level: str) -> None:
        tier = "expert" if is_expert(level) else "plain"
        await self._wait_aloud(self._bots_compiled[game, tier], "the bots")

    async def _follow_network(self) -> None:
        whereabouts = self.network.whereabouts
        told = whereabouts.describe() if whereabouts.offered else ""

        def tell() -> None:
            nonlocal told
            if (news := whereabouts.describe()) != told:
                told = news
                self.report(Notice(news))

        tell()
        await self.network.keep_watch(tell)

    async def _prepare_experts(self, game: tuple[str, int], plain: "asyncio.Task[None]") -> None:
        await asyncio.wait([plain])
        await prepare_bots(*game, "expert")

    async def _wait_aloud(self, compiling: "asyncio.Task[None]", what: str) -> None:
        """Say so if it takes long. The task goes on if the waiting is cancelled."""
        if not compiling.done():
            await asyncio.wait([compiling], timeout=_PATIENCE_SECONDS)
        if not compiling.done():
            self.show(busy=f"Getting {what} ready (slow only the first time)")
            try:
                await asyncio.wait([compiling])
            finally:
                self.show(busy="")
        compiling.result()
