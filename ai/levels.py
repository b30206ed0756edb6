"""The bots that can be asked for by name: a ladder of eight rungs, and some yardsticks."""

import os
import re
from typing import NamedTuple, TypeVar

from engines.sentences import Sentence

T = TypeVar("T")


class Level(NamedTuple):
    threads: int  # the most that it uses; their number changes no result
    seconds: float  # the cap on one decision at a table, for slow machines


LEVELS = {  # from rung 1 to rung 8, each by its standard name
    "1": Level(1, 0.1),
    "easy": Level(1, 0.1),
    "3": Level(1, 0.1),
    "4": Level(1, 0.2),
    "normal": Level(1, 0.2),
    "6": Level(2, 0.5),
    "7": Level(4, 1.0),
    "hard": Level(4, 1.5),
}
RUNGS = {level: rung for rung, level in enumerate(LEVELS, 1)}
NAMED = ("easy", "normal", "hard")  # the only levels that the first release knows
SPELLINGS = {level: level for level in NAMED} | {str(rung): level for level, rung in RUNGS.items()}
SCRIPTED = Level(1, 0.05)
CUSTOM = Level(1, 5.0)
BASELINES = ("random", "greedy")
MAX_SIMULATIONS = 1_000_000


def by_level(*values: T) -> dict[str, T]:
    """From rung 1 up, as far as they go."""
    return dict(zip(LEVELS, values, strict=False))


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


def nearest_named(name: str) -> str:
    """The bot that is most like this one, of those that the first release knows."""
    if name not in RUNGS:
        return name
    return min(NAMED, key=lambda level: abs(RUNGS[level] - RUNGS[name]))


def read_bot(text: str) -> str:
    """A bot's name as typed, in its standard form. Raises ValueError for no bot's name."""
    name = text.strip().lower()
    if name in SPELLINGS or name in BASELINES or simulations_in(name):
        return SPELLINGS.get(name, name)
    raise ValueError(
        Sentence(
            "bot.unknown",
            "no bot is called '{text}': use 1 to 8, {words} or mcts:N (1 to {most})",
            text=text,
            words=", ".join([*BASELINES, *NAMED]),
            most=MAX_SIMULATIONS,
        )
    )
