"""What the standard streams can do, and an event loop that suits every platform."""

import asyncio
import locale
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

T = TypeVar("T")


def is_typed_at() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def wants_full_screen(args: Namespace) -> bool:
    capable = is_typed_at() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return capable and not (args.plain or args.json)


def wants_ascii(args: Namespace) -> bool:
    # In the C locale Python writes UTF-8 all the same, but the terminal may not read it.
    encodings = [sys.stdout.encoding, *([] if sys.platform == "win32" else [locale.getencoding()])]
    return args.ascii or not all("utf" in encoding.lower() for encoding in encodings)


def run_async(work: Coroutine[Any, Any, T]) -> T:
    """Being terminated or hung up on is handled as Ctrl-C is: the work tidies up first."""

    async def guarded() -> T:
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        assert task
        with _stopping_on_signals(lambda: loop.call_soon_threadsafe(task.cancel)):
            return await work

    # aiomqtt needs the selector loop, which is not the default on Windows.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        try:
            return runner.run(guarded())
        except asyncio.CancelledError:
            raise KeyboardInterrupt from None


@contextmanager
def _stopping_on_signals(stop: Callable[[], object]) -> Iterator[None]:
    with ExitStack() as handlers:
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:
                earlier = signal.signal(number, lambda *_: stop())
                handlers.callback(signal.signal, number, earlier)
        yield
