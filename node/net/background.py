"""Work that goes on out of sight: it never prints, stalls the event loop or delays the exit."""

import asyncio
import importlib
import logging
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextvars import copy_context
from typing import Any, TypeVar

T = TypeVar("T")


def silence(*libraries: str) -> None:
    """Keep these libraries' loggers from writing over the screen."""
    for library in libraries:
        logging.getLogger(library).setLevel(logging.CRITICAL + 1)


async def in_thread(work: Callable[[], T]) -> T:
    """Like `asyncio.to_thread`, but work that hangs takes no shared thread and is left at exit."""
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    return await asyncio.wrap_future(outcome)


async def preload(module: str) -> None:
    """Import a slow module on another thread, so that the next `import` of it is instant."""
    await asyncio.to_thread(importlib.import_module, module)


async def cancel(tasks: Iterable[asyncio.Task[Any]]) -> None:
    """Stop these tasks, and wait until they have tidied up."""
    stopping = list(tasks)
    for task in stopping:
        task.cancel()
    await asyncio.gather(*stopping, return_exceptions=True)
