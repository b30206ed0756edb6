"""From the command to a bot's first move with an empty cache, alone and at a LAN table."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import psutil

from benchmarks.figures.report import Row, Run, at_most
from benchmarks.figures.sessions import command
from engines import GAMES
from node.failure import Failure

TARGET = 12


class Taken(NamedTuple):
    clock: float
    processor: float  # of the node that runs the bot, without its compiler


def empty_cache(folder: Path) -> dict[str, str]:
    return {"NODEALER_CACHE_DIR": tempfile.mkdtemp(dir=folder), "NODEALER_WAIT_FOR_BOTS": ""}


def rows(run: Run) -> Iterator[Row]:
    for game in run.games:
        for where, measure in (("alone", _alone), ("at a table of two nodes", _at_a_table)):
            figure = f"{GAMES[game].title}: the first move of a bot with an empty cache, {where}"
            yield from _against_numba(figure, run.times(5), partial(measure, run.folder, game))


def _against_numba(figure: str, repeats: int, measure: Callable[[], Taken]) -> Iterator[Row]:
    pairs = [(measure(), _import_numba()) for _ in range(repeats)]
    for index, kind in enumerate(Taken._fields):
        ours, floor = (median(pair[side][index] for pair in pairs) for side in (0, 1))
        sides = f"{ours:.2f} s against {floor:.2f} s for `import numba`"
        yield at_most(f"{figure}, in {kind} time", ours / floor, TARGET, sides)


def _import_numba() -> Taken:
    began = time.perf_counter()
    program = [sys.executable, "-c", "import numba, time; print(time.process_time())"]
    processor = float(subprocess.check_output(program))
    return Taken(time.perf_counter() - began, processor)


def _alone(folder: Path, game: str) -> Taken:
    began = time.perf_counter()
    with _node(folder, "play", game, "--players", "2", "--auto", "random") as node:
        _next(node, event="move", seat=1)
        return _taken(node, began)


def _at_a_table(folder: Path, game: str) -> Taken:
    """The guest starts once the host listens. The clock stops as it sees the host's bot move."""
    began = time.perf_counter()
    with ExitStack() as nodes:
        words = ["host", game, "--players", "2", "--port", "0", "--auto", "normal"]
        host = nodes.enter_context(_node(folder, *words, "--name", "Ann"))
        words = ["join", _next(host, event="listening")["address"], "--auto", "random"]
        guest = nodes.enter_context(_node(folder, *words, "--name", "Bob"))
        _next(guest, event="move", seat=0)
        return _taken(host, began)


def _taken(node: "subprocess.Popen[bytes]", began: float) -> Taken:
    used = psutil.Process(node.pid).cpu_times()
    return Taken(time.perf_counter() - began, used.user + used.system)


def _next(node: "subprocess.Popen[bytes]", **fields: Any) -> dict[str, Any]:
    for line in node.stdout or ():
        event: dict[str, Any] = json.loads(line)
        if fields.items() <= event.items():
            return event
    raise Failure(f"a node ended before it told of {fields}")


@contextmanager
def _node(folder: Path, *words: str) -> Iterator["subprocess.Popen[bytes]"]:
    program = command(Path(tempfile.mkdtemp(dir=folder)), *words, "--json")
    environment = os.environ | empty_cache(folder)
    with subprocess.Popen(program, stdout=subprocess.PIPE, env=environment) as node:
        try:
            yield node
        finally:
            node.kill()
