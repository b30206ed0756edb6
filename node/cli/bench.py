"""`nodealer bench`: how fast the bots think on this machine."""

import asyncio
import json
import random
import statistics
import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ai.bot import Bot
from ai.compiled import CompiledPolicy
from ai.match import play_match
from ai.policy import Policy, policy_for
from ai.search import Work
from engines import GAMES
from engines.game import State
from engines.listing import BrokenGame
from engines.sentences import Sentence
from node.arena.contest import Contest, Diarist
from node.arena.progress import compile_aloud, with_bar
from node.cli.printing import complain
from node.console.standard import run_async
from node.console.toolkit.canvas import pad, width
from node.games.loading import read_terms
from node.net.background import in_thread

_POSITIONS = 5
_DECISIONS = {"normal": 5, "hard": 3}  # in this many of the positions
_SEARCH_SECONDS = 0.5  # of each of `hard`'s searches that is timed for its rate
_TICK_SECONDS = 0.001

# For each key of the JSON: its label in the table, and its format there.
_FIGURES = {
    "simulations_per_second": (Sentence("bench.rate", "simulations a second, one thread"), ",.0f"),
    "two_threads_speedup": (Sentence("bench.threads", "two threads, as a multiple of one"), ".2f"),
    "normal_decision_ms": (Sentence("bench.normal", "a searched decision of normal, ms"), ".0f"),
    "hard_decision_ms": (Sentence("bench.hard", "a searched decision of hard, ms"), ".0f"),
    "event_loop_lag_ms": (Sentence("bench.lag", "worst event-loop lag meanwhile, ms"), ".1f"),
}


def bench(args: Namespace) -> None:
    games = [*filter(_has_a_compiled_search, GAMES)]
    for game in games:
        compile_aloud(game)
    by_game = dict(zip(games, list(with_bar(map(_measure, games), len(games))), strict=True))
    figures = {key: {game: by_game[game][key] for game in games} for key in _FIGURES}
    if args.json:
        print(json.dumps(figures))
        return
    labels = ["", *(label for label, _ in _FIGURES.values())]
    lines = [pad(label, max(map(width, labels))) for label in labels]
    for game in games:
        cells = [game, *(f"{figures[key][game]:{form}}" for key, (_, form) in _FIGURES.items())]
        room = max(map(len, cells)) + 1
        lines = [f"{line} {cell:>{room}}" for line, cell in zip(lines, cells, strict=True)]
    print(*lines, sep="\n")


def _has_a_compiled_search(game: str) -> bool:
    try:
        return isinstance(policy_for(game), CompiledPolicy)
    except BrokenGame as broken:
        complain(broken.reason)
        return False


def mid_game_views(game: str, count: int) -> list[State[Any]]:
    """From each of some games of `greedy`, a real choice in or near the middle round."""
    policy = policy_for(game)
    normal = Bot(policy, "normal", seed=0)
    contest = Contest(read_terms(game, None, None), ["greedy"] * GAMES[game].players.start)
    views = []
    for seed in range(count):
        bots = [Diarist(policy, name, seed) for name in contest.bots]
        play_match(state := contest.start(seed), bots, seed)
        choices = [view for bot in bots for view, _ in bot.diary if len(normal.options(view)) > 1]
        random.Random(seed).shuffle(choices)  # or it would always be the first of a turn
        middle = (state.round_number + 1) / 2
        views.append(min(choices, key=lambda view: abs(view.round_number - middle)))
    return views


def search_rate(policy: Policy, view: State[Any], threads: int = 1) -> float:
    """Simulations a second of `hard`'s search, its setting up included."""
    strides = list[int]()
    assert isinstance(policy, CompiledPolicy)

    def grow(work: Work, simulations: int) -> None:
        policy.grow(work, simulations)
        strides.append(simulations)

    bot = Bot(replace(policy, grow=grow), "hard", seed=0, threads=threads)
    seconds = seconds_for(lambda: bot.advise(view, 1, _SEARCH_SECONDS))
    return sum(strides) / seconds


def seconds_for(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _measure(game: str) -> dict[str, float]:
    policy, views = policy_for(game), mid_game_views(game, _POSITIONS)
    rates = [(search_rate(policy, view, 1), search_rate(policy, view, 2)) for view in views]
    (normal, hard), lag = run_async(
        _with_lag(lambda: [_decision(policy, level, views[:n]) for level, n in _DECISIONS.items()])
    )
    figures = (
        round(statistics.median(one for one, _ in rates)),
        round(statistics.median(two / one for one, two in rates), 2),
        *(round(1000 * seconds, 1) for seconds in (normal, hard, lag)),
    )
    return dict(zip(_FIGURES, figures, strict=True))


def _decision(policy: Policy, level: str, views: Sequence[State[Any]]) -> float:
    """Mean seconds, with no cap on time. Each bot is new, so `hard` spends all that it may."""
    seconds = seconds_for(lambda: [Bot(policy, level, seed=0).choose(view) for view in views])
    return seconds / len(views)


async def _with_lag(work: Callable[[], list[float]]) -> tuple[list[float], float]:
    """Work as a node's bots do. Also returns the most that a timer was late meanwhile."""
    working, lag = asyncio.ensure_future(in_thread(work)), 0.0
    while not working.done():
        due = time.perf_counter() + _TICK_SECONDS
        await asyncio.sleep(_TICK_SECONDS)
        lag = max(lag, time.perf_counter() - due)
    return working.result(), lag
