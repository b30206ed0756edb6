"""Standard input and output, for the consoles that work in lines."""

import asyncio
import codecs
import os
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from engines.sentences import Sentence
from node.console.standard import disconnect, is_closed_pipe, is_terminal, is_typed_at
from node.console.toolkit.text import encodable
from node.failure import Failure
from node.net.background import cancel
from node.view.commands import MAX_LINE
from node.view.events import Event, Session
from node.view.meaning import as_meant, is_too_early_to_read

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
            disconnect(sys.stdout)  # Python flushes once more as it exits, and would complain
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
        if self._error and not is_closed_pipe(self._error):
            raise Failure(
                Sentence(
                    "output.unwritable",
                    "cannot write to standard output: {cause}",
                    cause=self._error.strerror,
                )
            )


async def relay(
    session: Session, report: Callable[[Event], None], output: Output, *, read_input: bool
) -> None:
    """Run a session on the lines of standard input."""
    changed, is_script = asyncio.Event(), not is_typed_at()

    def tell(event: Event) -> None:
        report(event)
        changed.set()

    async def pass_on(lines: AsyncIterator[str]) -> None:
        async for line in lines:
            while is_script and is_too_early_to_read(line, session.snapshot):
                changed.clear()
                await changed.wait()
            session.submit(as_meant(line, session.snapshot))
        session.close_input()

    typing = [asyncio.create_task(pass_on(read_lines()))] if read_input else []
    try:
        await output.during(session.run(tell))
    finally:
        await cancel(typing)


def read_lines() -> AsyncIterator[str]:
    """The lines of standard input, which is taken over at once."""
    loop, lines = asyncio.get_running_loop(), _take_input()
    arrived: asyncio.Queue[str | None] = asyncio.Queue()
    taken = threading.Semaphore(0)  # one line at a time, or a flood of them would starve the loop

    def read() -> None:
        with suppress(RuntimeError):  # the loop has closed, so nobody wants more
            for line in chain(lines, [None]):
                loop.call_soon_threadsafe(arrived.put_nowait, line)
                taken.acquire()

    async def each() -> AsyncIterator[str]:
        threading.Thread(target=read, name="stdin", daemon=True).start()
        while (line := await arrived.get()) is not None:
            yield line
            taken.release()

    return each()


def _take_input() -> Iterator[str]:
    """Move standard input to a descriptor that nothing else knows, and return its lines.

    On Windows, whatever touches a pipe waits for a read that is under way. Native libraries, such
    as numpy's, examine standard input as they load, and would hang until a line came.
    """
    if sys.stdin is None:
        return iter(())
    encoding = sys.stdin.encoding if is_terminal(sys.stdin) else "utf-8"
    descriptor = os.dup(sys.stdin.fileno())
    disconnect(sys.stdin)
    return _lines(_decoded(_chunks(descriptor), encoding))


def _lines(texts: Iterable[str]) -> Iterator[str]:
    """A line that is too long is cut to one character over the limit, to be refused."""
    rest = ""
    for text in texts:
        *whole, rest = (rest + text).split("\n")
        rest = rest[: MAX_LINE + 2]
        for line in whole:
            yield line.removesuffix("\r").removeprefix("\ufeff")[: MAX_LINE + 1]
    if rest:
        yield rest.removesuffix("\r").removeprefix("\ufeff")[: MAX_LINE + 1]


def _decoded(chunks: Iterator[bytes], encoding: str) -> Iterator[str]:
    first = next(chunks, b"")
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    yield from codecs.iterdecode(chain([first], chunks), encoding, "replace")


def _chunks(descriptor: int) -> Iterator[bytes]:
    """Unbuffered, because a thread that holds the buffer's lock makes Python abort at exit."""
    with suppress(OSError), open(descriptor, "rb", buffering=0) as stream:
        while (chunk := stream.read(_CHUNK)) != b"":
            if chunk is None:  # whoever started us left the stream non-blocking
                time.sleep(0.02)
            else:
                yield chunk
