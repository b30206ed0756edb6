"""Which move is best: the root's moves race, and after each lap the worst of them drop out.

This is sequential halving, in smaller steps. The moves in a lap get equal simulations on the
same luck, and their trees share nothing. So any thread can grow any tree, no work is done
twice, and the result does not depend on the number of threads.
"""

import math
import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from ai.tree import Tree

LAPS = 8
_FINAL_LAP = 6  # from here on only the finalists are left
_FEWEST_TO_JUDGE = 24  # simulations
_SURE = 3.0  # standard errors
_TRIFLE = 0.003  # a difference in chances that is not worth more thought


def race(
    trees: Sequence[Tree],
    simulations: int,
    *,
    doubt: float,
    threads: int,
    seconds: float,
    finalists: int,
    stop_early: bool,
) -> list[Tree]:
    """Takes the trees in the order of their priors. Returns those that were grown, best first."""
    deadline, left = time.monotonic() + seconds, simulations
    running, beaten = list(trees[:simulations]), list[Tree]()
    field = len(running)
    with ThreadPoolExecutor(threads) as helpers:
        for lap in range(1, LAPS + 1):
            share = max(1, left // (LAPS + 1 - lap) // len(running))
            is_last = lap == LAPS or left < 2 * share * len(running)
            share, spare = divmod(left, len(running)) if is_last else (share, 0)
            due = deque((t, t.visits + share + (i < spare)) for i, t in enumerate(running))
            for tree, visits in due:
                tree.make_room(visits)
            left -= share * len(running) + spare
            jobs = [helpers.submit(_run, due, deadline) for _ in range(1, threads)]
            _run(due, deadline)
            for job in jobs:
                job.result()
            for tree in running[:finalists]:
                if not tree.visits:  # however late it is, there are this many to rank
                    tree.grow(min(tree.stride, share))
            running = sorted((tree for tree in running if tree.visits), key=_score, reverse=True)
            if is_last or time.monotonic() > deadline:
                break
            places = round(field * (finalists / field) ** min(1, lap / _FINAL_LAP))
            leader, *others = running[:places]
            if stop_early:
                others = [tree for tree in others if not _is_settled(tree, leader, doubt)]
            out = [tree for tree in running[1:] if tree not in others]
            for tree in out:
                tree.fell()
            running, beaten = [leader, *others], out + beaten
            if stop_early and not others:
                break
    return running + beaten


def _run(due: deque[tuple[Tree, int]], deadline: float) -> None:
    """Take the trees in turn, each until it has its visits. Any number of threads may do this."""
    while True:
        try:
            tree, visits = due.popleft()
        except IndexError:
            return
        tree.grow(min(tree.stride, visits - tree.visits))
        if time.monotonic() > deadline:
            return
        if tree.visits < visits:
            due.append((tree, visits))


def _score(tree: Tree) -> float:
    return float(tree.rewards.sum() + tree.prior) / tree.visits


def _is_settled(tree: Tree, leader: Tree, doubt: float) -> bool:
    """Whether, luck allowed for, it is too far behind to catch up or too alike to matter."""
    if tree.visits < _FEWEST_TO_JUDGE:
        return False
    lags = leader.rewards - tree.rewards
    lag, luck = lags.mean(), _SURE * lags.std() / math.sqrt(len(lags))
    return bool(lag - luck > doubt or abs(lag) + luck < _TRIFLE)
