"""The bots that can be asked for by name."""

import os
import re
from typing import NamedTuple


class Level(NamedTuple):
    threads: int  # the most that it uses; their number changes no result
    seconds: float  # the cap on one decision at a table, for slow machines


LEVELS = {"easy": Level(1, 0.1), "normal": Level(1, 0.2), "hard": Level(4, 1.5)}
SCRIPTED = Level(1, 0.05)
CUSTOM = Level(1, 5.0)
BASELINES = ("random", "greedy")
EXPERT = 5000  # simulations
MAX_SIMULATIONS = 1_000_000


def cores() -> int:
    """Those that this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def simulations_in(name: str) -> int | None:
    """The number in a name such as `mcts:5000`, if it is within the limit."""
    match = re.fullmatch(r"mcts:([0-9]{1,7})", name)
    return int(match[1]) if match and 1 <= int(match[1]) <= MAX_SIMULATIONS else None


def level_of(name: str) -> Level:
    return LEVELS.get(name) or (CUSTOM if simulations_in(name) else SCRIPTED)


def is_expert(name: str) -> bool:
    """Whether it has simulations enough for a game's dearer search."""
    return name == "hard" or (simulations_in(name) or 0) >= EXPERT


def read_bot(text: str) -> str:
    """A bot's name as typed, in its standard form. Raises ValueError for no bot's name."""
    name = text.strip().lower()
    if name in BASELINES or name in LEVELS or simulations_in(name):
        return name
    known = ", ".join([*BASELINES, *LEVELS])
    raise ValueError(f"no bot is called '{text}': use {known} or mcts:N (1 to {MAX_SIMULATIONS})")
