"""From the command to the board on an 80×24 terminal. Needs a Unix pseudo-terminal."""

import os
import pty
import select
import signal
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import pyte

from benchmarks.figures import first_start
from benchmarks.figures.first_start import empty_cache
from benchmarks.figures.report import Row, Run, at_most, side_by_side
from benchmarks.figures.sessions import command
from engines import GAMES
from node.cli.bench import seconds_for
from node.failure import Failure

COLUMNS, LINES = 80, 24
PATIENCE_SECONDS = 300
BOARD = ("Your turn", "Waiting for Ada")  # one of these stands under a board that is dealt


def rows(run: Run) -> Iterator[Row]:
    for game in run.games:
        yield _board(run, game, "once compiled", dict, 2)
        yield _board(
            run, game, "with an empty cache", partial(empty_cache, run.folder), first_start.TARGET
        )
    yield from first_start.rows(run)


def _board(
    run: Run, game: str, when: str, settings: Callable[[], dict[str, str]], target: int
) -> Row:
    def import_numba() -> None:
        subprocess.run([sys.executable, "-c", "import numba"], check=True)

    ours, floor = side_by_side(
        run.times(7),
        lambda _: _first_screen(run.folder, game, settings()),
        lambda _: seconds_for(import_numba),
    )
    figure = f'{GAMES[game].title}: the board {when}, against `python -c "import numba"`'
    return at_most(figure, ours / floor, target, f"{ours:.2f} s against {floor:.2f} s")


def _first_screen(folder: Path, game: str, settings: dict[str, str]) -> float:
    """Seconds until the board shows."""
    began, text = time.perf_counter(), ""
    with _terminal(command(folder, "play", game, "--name", "Ann"), settings) as terminal:
        for arrived, text in _screens(terminal):
            if any(sign in text for sign in BOARD):
                return arrived - began
    raise Failure(f"{game} showed no board: {' '.join(text.split())}")


def _screens(terminal: int) -> Iterator[tuple[float, str]]:
    screen = pyte.Screen(COLUMNS, LINES)
    stream = pyte.ByteStream(screen)
    with suppress(OSError):  # how Linux says that the program has ended
        while select.select([terminal], [], [], PATIENCE_SECONDS)[0]:
            if not (output := os.read(terminal, 65536)):
                return
            arrived = time.perf_counter()
            stream.feed(output)
            yield arrived, "\n".join(screen.display)


@contextmanager
def _terminal(program: list[str], settings: dict[str, str]) -> Iterator[int]:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (LINES, COLUMNS))
    environment = {**os.environ, "TERM": "xterm-256color", **settings}
    node = subprocess.Popen(
        program, stdin=theirs, stdout=theirs, stderr=theirs, env=environment, start_new_session=True
    )
    os.close(theirs)
    try:
        yield ours
    finally:
        os.killpg(node.pid, signal.SIGKILL)  # with the compiler that it may have started
        node.wait()
        os.close(ours)
