"""What the standard streams can do, and an event loop that suits every platform."""

import asyncio
import errno
import io
import locale
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TextIO, TypeVar

T = TypeVar("T")


def prepare_output() -> None:
    """Windows would write files and pipes in a code page, which has the letters of one script."""
    utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if utf8 else None, errors="replace")


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as a bare EINVAL, with no path and no code of its own."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None and error.winerror is None
    return error.errno == errno.EPIPE


def disconnect(stream: TextIO) -> None:
    """Put the null device in a standard stream's place."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, stream.fileno())
    os.close(nowhere)


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":  # where `isatty` holds for any device, and so for NUL
        import ctypes
        import msvcrt

        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)))
    return True


def is_typed_at() -> bool:
    return is_terminal(sys.stdin)


def wants_full_screen(args: Namespace) -> bool:
    capable = is_typed_at() and is_terminal(sys.stdout) and os.environ.get("TERM") != "dumb"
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
