"""The search of `hard`, in which a network rates every move and plays both sides.

Below the root it takes a turn in the steps of `steps.py`, so no plan is weighed in several orders.
"""

import math
from pathlib import Path

import numpy as np

from ai.lands.judge import best_step, evaluate, rate
from ai.lands.memo import KEPT, key_of, recall, remember
from ai.lands.steps import idling, is_fight, list_step, make_move, next_actor, suppose
from ai.network import NeuralNet
from ai.search import Menu, Rewards, Work, search
from engines.compiler import compiled, overwrite, scratch
from engines.lands.battle import BATTLE, Battle
from engines.lands.options import END, list_actions, list_summons
from engines.record import MAX_MOVES, NOTHING, Ints
from engines.rng import Rng, deal_unseen

NETWORK = NeuralNet.read(Path(__file__).with_name("network.npz"))

_EXPLORATION = 0.05
_TRUST = 5.0  # the simulations that the evaluation of a move counts for
_TURNS = 2  # a playout finishes this many, the one that it starts in included
_ROOT_WIDTH = 10  # the most moves to try
_HOPELESS = 0.2  # a move that evaluates so far behind the best is not tried at the root
_WIDENING = 0.03  # further down, the same limit is this times the square root of the visits


@compiled
def _priors(menu: Menu, count: int, fewest: int, most_lag: float) -> int:
    """Turn a sorted menu's chances into priors, and say how many of its moves are worth trying."""
    best = menu[0].prior
    for i in range(count):
        if i >= fewest and menu[i].prior < best - most_lag:
            return i
        menu[i].prior = _TRUST * (menu[i].prior - best)
    return count


@compiled
def _pass_over(codes: Ints, cells: int) -> None:
    """These moves come once those creatures have stood still. Only fights may come at any time."""
    for i in range(len(codes)):
        if not is_fight(codes[i]):
            codes[i] = idling(codes[i], cells)


@compiled
def candidates(battle: Battle, depth: int, visits: int, menu: Menu) -> int:
    """The root's. Standing still is no move of the game, so it has the options of every step."""
    codes, actors = scratch(MAX_MOVES, np.int64), battle.army[battle.active] & battle.ready
    count = idle = 0
    while actors != idle:
        cell = next_actor(battle, actors ^ idle)
        first, count = count, list_actions(battle, cell, codes, count)
        _pass_over(codes[first:count], idle)
        idle |= 1 << cell
    first, count = count, list_summons(battle, codes, count)
    _pass_over(codes[first:count], idle)
    codes[count] = END
    count = rate(battle, NETWORK, codes[: count + 1], menu[:_ROOT_WIDTH], 0)
    return _priors(menu, 1 if menu[0].prior == 1 else count, 1, _HOPELESS)


@compiled
def _later_candidates(battle: Battle, depth: int, visits: int, menu: Menu) -> int:
    key = key_of(battle)
    count = recall(menu, key, visits)
    if not count:
        codes = scratch(MAX_MOVES, np.int64)
        count = rate(battle, NETWORK, codes[: list_step(battle, codes)], menu[:KEPT], 0)
        remember(menu, key, visits, count)
    return _priors(menu, count, 2, _WIDENING * math.sqrt(visits))


@compiled
def playout(battle: Battle, view: Battle, effort: int, rng: Rng, rewards: Rewards) -> None:
    """The last position is judged by both seats, as each knows a hand that the other does not."""
    ended, turns = scratch(1, BATTLE), _TURNS
    while turns and battle.awaits != NOTHING:
        code = best_step(battle, NETWORK)
        if code == END:
            overwrite(ended[0], battle)
            turns -= 1
        make_move(battle, code, rng)
    chance = evaluate(battle, NETWORK)
    if battle.awaits != NOTHING:
        suppose(ended[0], END)
        chance = (chance + 1 - evaluate(ended[0], NETWORK)) / 2
    rewards[battle.active], rewards[1 - battle.active] = chance, 1 - chance


@compiled
def grow(work: Work, simulations: int) -> None:
    search(work, simulations, _EXPLORATION, deal_unseen, _later_candidates, make_move, playout)
