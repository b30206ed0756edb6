"""The search of every rung, with the network of the version of the rules that is being played."""

import math
from pathlib import Path

import numpy as np

from ai.lands.ground import lands_left
from ai.lands.memo import KEPT, Trail, key_of, recall, remember
from ai.lands.playout import play_on
from ai.lands.prior import rate
from ai.lands.shortlist import shortlist
from ai.lands.steps import list_step, make_move
from ai.lands.value import PART, PARTS, emptied
from ai.network import NeuralNet
from ai.search import Menu, Rewards, Work, search
from engines.compiler import compiled, inlined, scratch
from engines.lands.battle import Battle
from engines.record import MAX_MOVES
from engines.rng import Rng, deal_unseen

_SPRINT = NeuralNet.read(Path(__file__).with_name("sprint.npz"))
_STANDARD = NeuralNet.read(Path(__file__).with_name("standard.npz"))

_EXPLORATION = 0.05
# By rules version. A fast game turns on single steps, so its tree grows sooner and wider.
_TRUST = (5.0, 1.5)  # the simulations that a prior counts for
_RIPE = (1, 4)  # the visits after which a position's steps are tried, and not left to the playout
_FEWEST = (2, 1)  # of them that are tried, whatever their priors
_HOPELESS = 0.2  # a move whose prior is so far behind is never played
_WIDENING = 0.025  # nor is one tried that is behind by this times the square root of the visits


@inlined
def _network(battle: Battle) -> NeuralNet:
    return _SPRINT if battle.version == 1 else _STANDARD


@compiled
def _worth_trying(battle: Battle, menu: Menu, count: int, fewest: int, most_lag: float) -> int:
    """Turn a sorted menu's chances into priors, and count those that are near enough the best."""
    best = menu[0].prior
    for i in range(count):
        if i >= fewest and menu[i].prior < best - most_lag:
            return i
        menu[i].prior = _TRUST[battle.version - 1] * (menu[i].prior - best)
    return count


@compiled
def candidates(battle: Battle, depth: int, visits: int, menu: Menu) -> int:
    """The root's. A rung that does not search gets them all, as it may overlook the best.

    But with one land left, anybody pays attention.
    """
    count = shortlist(battle, _network(battle), visits > 1, menu)
    if visits == 1:
        is_alert = lands_left(battle, battle.active) == 1
        return _worth_trying(battle, menu, 1 if is_alert else count, 1, _HOPELESS)
    width, most_lag = 2 + int(math.sqrt(visits) / 2), _WIDENING * math.sqrt(visits)
    return _worth_trying(battle, menu, min(count, width), 1, min(most_lag, _HOPELESS))


@compiled
def _later_candidates(battle: Battle, depth: int, visits: int, menu: Menu) -> int:
    version = battle.version - 1
    if visits < _RIPE[version]:
        return 0
    key = key_of(battle)
    count = recall(menu, key, visits)
    if not count:
        codes, cache = scratch(MAX_MOVES, np.int64), emptied(scratch(PARTS, PART))
        steps = codes[: list_step(battle, codes)]
        count = rate(battle, _network(battle), cache, steps, menu[:KEPT], 0)
        remember(menu, key, visits, count)
    if menu[0].prior == 1:  # it wins at once, and trying the others would only blur that
        count = 1
    return _worth_trying(battle, menu, count, _FEWEST[version], _WIDENING * math.sqrt(visits))


@compiled
def _playout(battle: Battle, view: Battle, trail: Trail, rng: Rng, rewards: Rewards) -> None:
    chance = play_on(battle, _network(battle), trail, rng)
    rewards[battle.active], rewards[1 - battle.active] = chance, 1 - chance


@compiled
def grow(work: Work, simulations: int) -> None:
    search(work, simulations, _EXPLORATION, deal_unseen, _later_candidates, make_move, _playout)
