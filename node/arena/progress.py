"""What a long command shows on standard error while it works."""

import shutil
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from engines import listing_of
from engines.sentences import Sentence
from node.console.toolkit.canvas import pad
from node.games.compiling import compile_game
from node.view.language import say

T = TypeVar("T")

_PATIENCE_SECONDS = 3.0  # after which loading a game must be compiling it
_REDRAW_SECONDS = 0.1
_BAR = 30  # characters


def compile_aloud(game: str, version: int | None = None) -> None:
    line = Sentence(
        "progress.compiling",
        "Getting {title} ready (slow only the first time)...",
        title=listing_of(game, version).title,
    )
    notice = threading.Timer(_PATIENCE_SECONDS, print, [say(line)], {"file": sys.stderr})
    notice.start()
    try:
        compile_game(game, version)
    finally:
        notice.cancel()


def with_bar(items: Iterable[T], total: int) -> Iterator[T]:
    """Pass the items on. On a terminal, a bar counts them, and is wiped at the end."""
    if not sys.stderr.isatty():
        yield from items
        return
    began = drawn = time.monotonic()
    try:
        _overwrite(_bar(0, total, 0))
        for done, item in enumerate(items, 1):
            if (now := time.monotonic()) - drawn >= _REDRAW_SECONDS:
                drawn = now
                _overwrite(_bar(done, total, now - began))
            yield item
    finally:
        _overwrite("")


def _bar(done: int, total: int, seconds: float) -> str:
    line = f"[{'#' * (_BAR * done // total):<{_BAR}}] {done}/{total}"
    if not done:
        return line
    minutes, rest = divmod(round(seconds * (total - done) / done), 60)
    return say(
        Sentence(
            "progress.left",
            "{bar}, {minutes}:{seconds:02} left",
            bar=line,
            minutes=minutes,
            seconds=rest,
        )
    )


def _overwrite(line: str) -> None:
    cells = shutil.get_terminal_size().columns - 1
    print(f"\r{pad(line, cells)}\r", end="", file=sys.stderr, flush=True)
