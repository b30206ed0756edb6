"""The memory of a node that hosts a whole game on its embedded broker. Needs Linux's /proc."""

import json
import re
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures.report import Row, Run
from benchmarks.figures.sessions import command
from engines import GAMES
from node.failure import Failure

TARGETS_MB = {"normal": 300, "hard": 400}
STEADY_MB = 5  # the log itself must grow, and the allocator wavers


def rows(run: Run) -> Iterator[Row]:
    if not Path("/proc/self/status").exists():
        raise Failure("the memory section runs on Linux only")
    for game in run.games:
        for level, target in TARGETS_MB.items():
            peaks, sizes = zip(*_after_each_move(run.folder, game, level), strict=True)
            node, peak = f"{GAMES[game].title}: a hosting `--json` node with `{level}`", max(peaks)
            yield Row(f"{node}, peak RSS", f"{peak:.0f} MB", f"under {target} MB", peak < target)
            if level == "hard":
                yield _growth(node, sizes)


def _growth(node: str, sizes: tuple[float, ...]) -> Row:
    quarter = len(sizes) // 4
    growth = statistics.median(sizes[-quarter:]) - statistics.median(sizes[:quarter])
    figure = f"{node}, RSS in the last quarter of {len(sizes)} moves against the first"
    return Row(figure, f"{growth:+.1f} MB", f"no growth (under {STEADY_MB} MB)", growth < STEADY_MB)


def _after_each_move(folder: Path, game: str, level: str) -> Iterator[tuple[float, float]]:
    """The peak so far and the present size, in a duel of this level against `normal`."""
    seats = ("--players", "2", "--bots", "1", "--level", level, "--auto", "normal")
    hosting = command(folder, "host", game, *seats, "--port", "0", "--json")
    with subprocess.Popen(hosting, stdout=subprocess.PIPE) as node:
        assert node.stdout
        for line in node.stdout:
            status = Path(f"/proc/{node.pid}/status").read_text(encoding="utf-8")
            kibibytes = re.findall(r"Vm(?:HWM|RSS):\s*(\d+)", status)  # none once it has ended
            if kibibytes and json.loads(line)["event"] == "move":
                peak, size = (int(number) * 1024 / 1e6 for number in kibibytes)
                yield peak, size
    if node.returncode:
        raise Failure(f"the node ended with status {node.returncode}")
