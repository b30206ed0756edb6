"""From the command to the board on an 80×24 terminal. Needs a Unix pseudo-terminal."""

import os
import pty
import select
import signal
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pyte

from benchmarks.figures.report import Row, Run, at_most, side_by_side
from benchmarks.figures.sessions import command
from engines import GAMES
from node.cli.bench import seconds_for
from node.failure import Failure

COLUMNS, LINES = 80, 24
PATIENCE_SECONDS = 300
BOARD = ("Your turn", "Waiting for Ada")  # one of these stands under a board that is dealt
PROGRESS = "Getting"  # ready, beside a spinner


def rows(run: Run) -> Iterator[Row]:
    for game in run.games:
        yield _later_start(run, game)
    for game in run.games:
        cache = {"NODEALER_CACHE_DIR": str(run.folder / f"cache-{game}")}
        seconds, progress = _first_screen(run.folder, game, cache)
        shown = "no progress shown" if progress is None else f"progress shown at {progress:.1f} s"
        figure = f"{GAMES[game].title}: the board on the first start ever"
        met = seconds < 20 and progress is not None
        yield Row(figure, f"{seconds:.1f} s, {shown}", "under 20 s, with progress", met)


def _later_start(run: Run, game: str) -> Row:
    def import_numba() -> None:
        subprocess.run([sys.executable, "-c", "import numba"], check=True)

    ours, floor = side_by_side(
        run.times(7),
        lambda _: _first_screen(run.folder, game, {})[0],
        lambda _: seconds_for(import_numba),
    )
    figure = f'{GAMES[game].title}: the board once compiled, against `python -c "import numba"`'
    return at_most(figure, ours / floor, 2, f"{ours:.2f} s against {floor:.2f} s")


def _first_screen(folder: Path, game: str, settings: dict[str, str]) -> tuple[float, float | None]:
    """Seconds until the board shows, and until any sign of progress did."""
    began, progress, text = time.perf_counter(), None, ""
    with _terminal(command(folder, "play", game, "--name", "Ann"), settings) as terminal:
        for arrived, text in _screens(terminal):
            if progress is None and PROGRESS in text:
                progress = arrived - began
            if any(sign in text for sign in BOARD):
                return arrived - began, progress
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
