"""Work that goes on beside a phase, and the phase's rest until there is something to do."""

import asyncio
from collections.abc import Awaitable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from engines.haste import is_hurried, set_hurried
from node.net.background import cancel

T = TypeVar("T")


class Tasks:
    def __init__(self) -> None:
        # For proofs and disk syncs.
        self.worker = ThreadPoolExecutor(1, "table", set_hurried, (is_hurried(),))
        self._woken = asyncio.Event()
        self._running: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Awaitable[T]) -> "asyncio.Task[T]":
        """Start work that wakes the phase when it is done, and ends with the session."""
        task: asyncio.Task[T] = asyncio.ensure_future(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        task.add_done_callback(lambda _: self.wake())
        return task

    def wake(self) -> None:
        self._woken.set()

    def wake_in(self, seconds: float) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, self.wake)

    def heed(self) -> None:
        """The phase is about to see to all that it was woken for."""
        self._woken.clear()

    async def rest(self, seconds: float) -> None:
        timer = self.wake_in(seconds)
        await self._woken.wait()
        timer.cancel()

    async def cancel(self) -> None:
        await cancel(self._running)
