"""Our search beside OpenSpiel's, which is in C++. Each side has one thread."""

import random
import statistics
import time
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from connect4.game import GAME
from connect4.policy import POLICY

from ai.bot import Bot
from ai.levels import MAX_SIMULATIONS, cores
from ai.policy import policy_for
from benchmarks.figures.report import Row, Run, at_least, share, side_by_side
from engines import GAMES
from engines.terms import Move, Setup
from node.arena.progress import with_bar
from node.arena.workers import spread
from node.cli.bench import mid_game_views, search_rate, seconds_for
from node.failure import Failure

try:
    import pyspiel
except ImportError:
    raise Failure("the peer section needs OpenSpiel: pip install open_spiel") from None

SIMULATIONS = 10_000
MOVE_SECONDS = 0.02
EXPLORATION = 1.4  # on its rewards of -1 to 1, this is our 0.7 on rewards of 0 to 1
MEMORY_MB = 1000
HEARTS_SIMULATIONS = 4000
HEARTS_TARGETS = {"shelfie": 1, "crazy": 0.5, "lands": 0.25}


class Duel(NamedTuple):
    share: float  # ours, of the win
    our_seconds: list[float]  # for each move
    their_seconds: list[float]


def rows(run: Run) -> Iterator[Row]:
    _our_opening_rate(0)  # compiles
    ours, theirs = side_by_side(run.times(31), _our_opening_rate, _their_opening_rate)
    figure = f"Connect Four: {SIMULATIONS:,} simulations from the opening, against `MCTSBot`"
    yield at_least(figure, ours / theirs, 5, _rates(ours, theirs))
    yield _match(run, ours)
    for game in run.games:
        yield _beside_hearts(run, game)


def _rates(ours: float, theirs: float) -> str:
    return f"{ours:,.0f} against {theirs:,.0f} a second"


def _our_opening_rate(seed: int) -> float:
    bot = Bot(POLICY, f"mcts:{SIMULATIONS}", seed)
    opening = GAME.start(Setup(2))
    return SIMULATIONS / seconds_for(lambda: bot.advise(opening, 1))  # advice never stops early


def _their_opening_rate(seed: int) -> float:
    game = pyspiel.load_game("connect_four")
    bot, opening = _their_bot(game, seed, SIMULATIONS, solve=False), game.new_initial_state()
    return SIMULATIONS / seconds_for(lambda: bot.step(opening))


def _their_bot(game: Any, seed: int, simulations: int, *, solve: bool, seconds: float = -1) -> Any:
    playouts = pyspiel.RandomRolloutEvaluator(1, seed)
    settings = (EXPLORATION, simulations, MEMORY_MB, solve, seed, False)
    return pyspiel.MCTSBot(game, playouts, *settings, max_wall_clock_time=seconds)


def _match(run: Run, rate: float) -> Row:
    games, simulations = run.times(200, 2), min(round(rate * MOVE_SECONDS), MAX_SIMULATIONS)
    duels = list(with_bar(spread(partial(_duel, simulations), games, run.jobs or cores()), games))
    ours = statistics.fmean(seconds for duel in duels for seconds in duel.our_seconds)
    theirs = statistics.fmean(seconds for duel in duels for seconds in duel.their_seconds)
    figure = (
        f"Connect Four: wins against `MCTSBot` with its solver, {1000 * MOVE_SECONDS:g} ms a move "
        f"(used on average: {1000 * ours:.1f} ms by us, {1000 * theirs:.1f} ms by it)"
    )
    row = share(figure, sum(duel.share for duel in duels), games, 65)
    return row if ours <= max(theirs, MOVE_SECONDS) else row._replace(met=False)  # we ran over


def _duel(simulations: int, number: int) -> Duel:
    """Each side may stop early once it is sure. A draw is half a win."""
    _our_opening_rate(number)  # a new process loads its machine code off the clock
    game, our_seat = pyspiel.load_game("connect_four"), number % 2
    state, their_state = GAME.start(Setup(2)), game.new_initial_state()
    we = Bot(POLICY, f"mcts:{simulations}", number)
    they = _their_bot(game, number, 10**9, solve=True, seconds=MOVE_SECONDS)
    seconds: tuple[list[float], ...] = ([], [])
    while (seat := state.mover) is not None:
        began = time.perf_counter()
        if seat == our_seat:
            (column,) = we.choose(state.view(seat), MOVE_SECONDS).args
        else:
            column = they.step(their_state)
        seconds[seat].append(time.perf_counter() - began)
        state.apply(Move("drop", (column,)))
        their_state.apply_action(column)
    assert their_state.is_terminal(), "the two engines disagree on the rules"
    return Duel((their_state.returns()[our_seat] + 1) / 2, seconds[our_seat], seconds[1 - our_seat])


def _beside_hearts(run: Run, game: str) -> Row:
    policy, views = policy_for(game), mid_game_views(game, run.times(11))
    ours, theirs = side_by_side(len(views), lambda i: search_rate(policy, views[i]), _hearts_rate)
    figure = f"{GAMES[game].title}: mid-game simulations of `hard`, against `ISMCTSBot` on Hearts"
    return at_least(figure, ours / theirs, HEARTS_TARGETS[game], _rates(ours, theirs))


def _hearts_rate(seed: int) -> float:
    """With 26 of the 52 cards played, or at the first real choice after that."""
    rng, state = random.Random(seed), pyspiel.load_game("hearts").new_initial_state()
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    history, state = state.history(), state.get_game().new_initial_state()
    for index, action in enumerate(history):
        if index >= len(history) - 26 and len(state.legal_actions()) > 1:
            break
        state.apply_action(action)
    playouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.ISMCTSBot(seed, playouts, EXPLORATION, HEARTS_SIMULATIONS)
    return HEARTS_SIMULATIONS / seconds_for(lambda: bot.step(state))
