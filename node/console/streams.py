"""Standard input and output, for the consoles that work in lines."""

import asyncio
import codecs
import errno
import os
import sys
import threading
import time
from collections.abc import Callable, Coroutine, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, TextIO

from node.commands import MAX_LINE
from node.console.text import encodable
from node.events import Event, Session
from node.failure import Failure

_CHUNK = 4096


class Output:
    """Lines on standard output, each flushed at once."""

    def __init__(self) -> None:
        self._error: OSError | None = None
        self._work: asyncio.Task[None] | None = None

    def write(self, line: str) -> None:
        if self._error or sys.stdout is None:
            return
        try:
            print(encodable(line, sys.stdout.encoding or "utf-8"), flush=True)
        except OSError as error:
            self._error = error
            # Python flushes once more as it exits, and would complain of what is left.
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, sys.stdout.fileno())
            os.close(nowhere)
            if self._work:
                self._work.cancel()

    async def during(self, work: Coroutine[Any, Any, None]) -> None:
        """Do the work, but stop quietly once nobody reads the output."""
        self._work = asyncio.create_task(work)
        try:
            await self._work
        except asyncio.CancelledError:
            if not self._error:
                raise
        # Windows reports a closed pipe as EINVAL.
        if self._error and self._error.errno not in (errno.EPIPE, errno.EINVAL):
            raise Failure(f"cannot write to standard output: {self._error.strerror}")


async def relay(
    session: Session, report: Callable[[Event], None], output: Output, *, read_input: bool
) -> None:
    """Run a session on the lines of standard input."""
    if read_input:
        read_lines(session.submit, session.close_input)
    await output.during(session.run(report))


def read_lines(take: Callable[[str], None], end: Callable[[], None]) -> None:
    """From now on, hand each line of standard input to the event loop, and then its end."""
    loop, stream = asyncio.get_running_loop(), sys.stdin
    taken = threading.Semaphore(0)

    def read() -> None:
        with suppress(RuntimeError):  # the loop has closed, so nobody wants more
            for line in _lines(stream):
                loop.call_soon_threadsafe(take, line)
                # One line at a time, or a flood of them would starve the loop.
                loop.call_soon_threadsafe(taken.release)
                taken.acquire()
            loop.call_soon_threadsafe(end)

    # Begun by the loop, so that work which is started just after this comes first.
    loop.call_soon(threading.Thread(target=read, name="stdin", daemon=True).start)


def _lines(stream: TextIO | None) -> Iterator[str]:
    """A line that is too long is cut to one character over the limit, to be refused."""
    if stream is None:
        return
    encoding = stream.encoding if stream.isatty() else "utf-8"
    rest = ""
    for text in _decoded(_chunks(stream), encoding):
        *whole, rest = (rest + text).split("\n")
        rest = rest[: MAX_LINE + 2]
        for line in whole:
            yield line.removesuffix("\r").removeprefix("\ufeff")[: MAX_LINE + 1]
    if rest:
        yield rest.removesuffix("\r").removeprefix("\ufeff")[: MAX_LINE + 1]


def _decoded(chunks: Iterator[bytes], encoding: str) -> Iterable[str]:
    first = next(chunks, b"")
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    return codecs.iterdecode(chain([first], chunks), encoding, "replace")


def _chunks(stream: Any) -> Iterator[bytes]:
    """Unbuffered, because a thread that holds the buffer's lock makes Python abort at exit."""
    with suppress(OSError, ValueError):
        while (chunk := stream.buffer.raw.read(_CHUNK)) != b"":
            if chunk is None:  # whoever started us left the stream non-blocking
                time.sleep(0.02)
            else:
                yield chunk
