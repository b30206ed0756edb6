"""Our search beside OpenSpiel's, which is in C++. Each side has one thread."""

import math
import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ai.bot import Bot
from ai.levels import MAX_SIMULATIONS, cores
from benchmarks.figures.report import Row, Run, at_least, share, side_by_side
from engines.terms import Move, Setup
from node.arena.progress import with_bar
from node.arena.workers import spread
from node.failure import Failure

try:
    import pyspiel
    from connect4.game import GAME
    from connect4.policy import POLICY
    from hearts.policy import POLICY as HEARTS
    from hearts.state import HeartsState

    from benchmarks.figures.twins import Twins, code_of
except ImportError:
    needed = "open_spiel ./examples/connect4 ./examples/hearts"
    raise Failure(f"the peer section needs more packages: pip install {needed}") from None

SIMULATIONS = 10_000
MOVE_SECONDS = 0.02
EXPLORATION = 1.4  # on its rewards of -1 to 1, this is our 0.7 on rewards of 0 to 1
MEMORY_MB = 1000
HEARTS_EXPLORATION = 10  # on its rewards of 0 to 26


class Duel(NamedTuple):
    share: float  # ours, of the win
    our_seconds: list[float]  # for each move
    their_seconds: list[float]


def rows(run: Run) -> Iterator[Row]:
    _our_opening_rate(0)  # compiles
    ours, theirs = side_by_side(run.times(31), _our_opening_rate, _their_opening_rate)
    figure = f"Connect Four: {SIMULATIONS:,} simulations from the opening, against `MCTSBot`"
    yield at_least(figure, ours / theirs, 10, _rates(ours, theirs))
    yield _match(run, ours)
    yield from _hearts_rows(run)


def _rate(search: Callable[[], object]) -> float:
    """By processor time, which other work on the machine disturbs less than the clock."""
    began = time.process_time()
    search()
    return SIMULATIONS / (time.process_time() - began)


def _rates(ours: float, theirs: float) -> str:
    return f"{ours:,.0f} against {theirs:,.0f} a second"


def _our_opening_rate(seed: int) -> float:
    bot = Bot(POLICY, f"mcts:{SIMULATIONS}", seed)
    opening = GAME.start(Setup(2))
    return _rate(lambda: bot.advise(opening, 1))  # advice never stops early


def _their_opening_rate(seed: int) -> float:
    game = pyspiel.load_game("connect_four")
    bot, opening = _their_bot(game, seed, SIMULATIONS, solve=False), game.new_initial_state()
    return _rate(lambda: bot.step(opening))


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


def _hearts_rows(run: Run) -> Iterator[Row]:
    """Both sides search the same positions, which are spread evenly over the first 40 cards."""
    count = run.times(40)
    positions = [_hearts_position(seed, 40 * seed // count) for seed in range(count)]

    def ours(number: int) -> float:
        bot, state = Bot(HEARTS, f"mcts:{SIMULATIONS}", number), positions[number].ours
        return _rate(lambda: bot.advise(state.view(state.mover), 1))

    def theirs(number: int) -> float:
        bot = _their_hearts_bot(number, SIMULATIONS)
        return _rate(lambda: bot.step(positions[number].theirs))

    ours(0)  # compiles
    rates = side_by_side(count, ours, theirs)
    figure = f"Hearts: {SIMULATIONS:,} simulations from the same positions, against `ISMCTSBot`"
    yield at_least(figure, rates[0] / rates[1], 4, _rates(*rates))
    yield _hearts_match(run, rates)


def _hearts_position(seed: int, played: int) -> Twins:
    """The first real choice once this many cards are played at random."""
    twins, rng = Twins(seed), random.Random(seed)
    while twins.ours.record.played < played or len(twins.ours.codes()) not in range(2, 14):
        twins.make_any(rng)
        if twins.over:
            twins = Twins(rng.getrandbits(32))
    return twins


def _their_hearts_bot(seed: int, simulations: int) -> Any:
    playouts = pyspiel.RandomRolloutEvaluator(1, seed)
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT  # by default it would draw lots
    return pyspiel.ISMCTSBot(
        seed, playouts, HEARTS_EXPLORATION, simulations, final_policy_type=most_visited
    )


def _hearts_match(run: Run, rates: Sequence[float]) -> Row:
    """Each side gets the simulations that it runs in a move's time, so load changes no result."""
    deals, simulations = run.times(200, 4), [round(rate * MOVE_SECONDS) for rate in rates]
    play = partial(_hearts_deal, simulations)
    results = list(with_bar(spread(play, deals, run.jobs or cores()), deals))
    points, seconds = np.mean(results, axis=0)
    leads = [theirs - ours for (ours, theirs), _ in results]
    lead, margin = statistics.fmean(leads), 1.96 * statistics.stdev(leads) / math.sqrt(deals)
    return Row(
        f"Hearts: points a deal against `ISMCTSBot`, {1000 * MOVE_SECONDS:g} ms a move "
        f"(used in a deal: {1000 * seconds[0]:.0f} ms by us, {1000 * seconds[1]:.0f} ms by it)",
        f"{points[0]:.2f} against {points[1]:.2f} in {2 * deals} deals: {lead:.2f} fewer "
        f"(95% interval {lead - margin:.2f} to {lead + margin:.2f})",
        "fewer, in no more time",
        bool(lead > margin and seconds[0] <= seconds[1]),
    )


def _hearts_deal(simulations: Sequence[int], number: int) -> tuple[list[float], list[float]]:
    """A seat's mean points and seconds, ours and theirs. The sides alternate round the table, and
    then change places for the same cards.

    All pass by one rule of thumb, as OpenSpiel 2.0.2 crashes when it searches a pass.
    """
    Bot(HEARTS, "mcts:2", 0).choose(_hearts_position(0, 0).ours)  # loads its code off the clock
    points, seconds = [0.0, 0.0], [0.0, 0.0]
    for turned in range(2):
        twins, habit = Twins(number), Bot(HEARTS, "greedy", number)
        we = Bot(HEARTS, f"mcts:{simulations[0]}", number)
        they = _their_hearts_bot(number, simulations[1])
        while not twins.over:
            view = twins.ours.view(seat := twins.ours.due())
            side, began = (seat + turned) % 2, time.process_time()
            if view.record.to_choose:
                twins.make(_code(habit.choose(view), view))
                continue
            code = code_of(they.step(twins.theirs)) if side else _code(we.choose(view), view)
            seconds[side] += (time.process_time() - began) / 4
            twins.make(code)
        for seat, taken in enumerate(twins.their_points()):
            points[(seat + turned) % 2] += taken / 4
    return points, seconds


def _code(move: Move, view: HeartsState) -> int:
    return sum(1 << view.face(slot) for slot in move.args or move.cards)
