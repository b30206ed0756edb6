"""What a section is given, and the rows that it gives back."""

import math
import statistics
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from node.arena.contest import interval

HEADING = "| Figure | Measured | Target | Met |\n|---|---|---|---|"
PAIRINGS = (
    "baselines",
    "ladder",
    "sprint",
    "release",
    "fourfold",
    "crowds",
    "chances",
    "trades",
    "others",
)


class Run(NamedTuple):
    scale: float
    games: Sequence[str]
    pairings: Sequence[str]
    jobs: int  # 0 for all cores
    folder: Path  # empty, for saves and the like

    def times(self, usual: int, multiple_of: int = 1) -> int:
        return multiple_of * math.ceil(usual * self.scale / multiple_of)


class Row(NamedTuple):
    figure: str
    measured: str
    target: str = ""
    met: bool | None = None  # None where there is no target

    def markdown(self) -> str:
        verdict = {True: "yes", False: "**no**", None: ""}[self.met]
        return f"| {self.figure} | {self.measured} | {self.target} | {verdict} |"


def at_least(figure: str, ratio: float, target: float, sides: str) -> Row:
    return Row(figure, f"{ratio:.2f}× ({sides})", f"at least {target:g}×", ratio >= target)


def at_most(figure: str, ratio: float, target: float, sides: str) -> Row:
    return Row(figure, f"{ratio:.2f}× ({sides})", f"at most {target:g}×", ratio <= target)


def share(figure: str, wins: float, games: int, percent: int | None = None) -> Row:
    low, high = interval(wins, games)
    measured = f"{wins / games:.1%} of {games} games (95% interval {low:.1%} to {high:.1%})"
    if percent is None:
        return Row(figure, measured)
    return Row(figure, measured, f"at least {percent}%", 100 * wins >= percent * games)


def side_by_side(repeats: int, *sides: Callable[[int], float]) -> list[float]:
    """Each side's median. They take turns, so that a busy spell of the machine slows all alike."""
    samples = [[side(repeat) for side in sides] for repeat in range(repeats)]
    return [statistics.median(column) for column in zip(*samples, strict=True)]
