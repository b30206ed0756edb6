"""Numbered pieces of work, spread over processes.

Of the standard pools, one hangs when a worker dies, and the other cannot stop its workers.
"""

import multiprocessing
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from multiprocessing.connection import wait
from typing import Any, TypeVar

from engines.sentences import Explained, Sentence
from node.failure import Failure

T = TypeVar("T")

_MOST_AWAITED = 60  # Windows cannot wait for more than 63 things at once
_GLANCE_SECONDS = 0.01


def spread(work: Callable[[int], T], count: int, jobs: int) -> Iterator[T]:
    """`work(0)` to `work(count - 1)`, as they finish. Closing the iterator stops the workers."""
    if min(jobs, count) == 1:
        yield from map(work, range(count))
        return
    numbers = iter(range(count))
    with ExitStack() as stack:
        busy = [_hire(work, stack) for _ in range(min(jobs, count))]
        try:
            for hired in busy:
                hired.send(next(numbers))
            while busy:
                pipe = _first_ready(busy)
                if isinstance(result := pipe.recv(), Explained):
                    raise result
                busy.remove(pipe)
                if (number := next(numbers, None)) is not None:
                    pipe.send(number)
                    busy.append(pipe)
                yield result
        except (EOFError, ConnectionError):
            raise Failure(
                Sentence(
                    "arena.worker-died",
                    "a worker process has died; if memory ran out, use fewer --jobs",
                )
            ) from None


def _first_ready(pipes: list[Any]) -> Any:
    """If they are too many to wait for together, they take turns."""
    timeout = _GLANCE_SECONDS if len(pipes) > _MOST_AWAITED else None
    while True:
        for start in range(0, len(pipes), _MOST_AWAITED):
            if ready := wait(pipes[start : start + _MOST_AWAITED], timeout):
                return ready[0]


def _hire(work: Callable[[int], object], stack: ExitStack) -> Any:
    context = multiprocessing.get_context("spawn")  # the one way that every platform has
    ours, theirs = context.Pipe()
    worker = context.Process(target=_serve, args=(work, theirs), daemon=True)
    # The worker inherits this, so that Ctrl-C cannot break into its imports.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        with theirs:
            worker.start()
        stack.enter_context(ours)
        stack.callback(worker.join)
        stack.callback(worker.kill)
    finally:
        signal.signal(signal.SIGINT, handler)
    return ours


def _serve(work: Callable[[int], object], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not inherit it
    with suppress(EOFError, ConnectionError):  # the parent is gone
        while True:
            try:
                pipe.send(work(pipe.recv()))
            except Explained as error:  # such as a bug in a game's rules
                pipe.send(error)
