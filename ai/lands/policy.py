"""The search of every level but rules 1's `hard`: it tries what the script would regret least.

Most of a turn's moves can be made in any order. So that the search does not weigh one plan many
times over, it keeps the script's order: a move out of that order leaves idle, for the rest of the
simulated turn, the creatures that it has passed over. Only fights may come at any time.
"""

from copy import copy

import numpy as np

from ai.compiled import CompiledPolicy
from ai.lands.evaluation import south_chance
from ai.lands.ground import land_life
from ai.lands.ratings import VICTORY
from ai.lands.script import finish_turn, next_move, rate_actions, rate_cards
from ai.lands.steps import foremost, idling, is_fight, make_move
from ai.lands.taste import taste_for
from ai.search import OPTION, Menu, Rewards, Work, search
from engines.compiler import compiled, scratch
from engines.lands.battle import Battle
from engines.lands.options import END
from engines.record import MAX_MOVES, NOTHING
from engines.rng import Rng, deal_unseen

_EXPLORATION = 0.15  # low, as rewards that come from an evaluation vary little
_HORIZON = 2  # a playout stops at the start of the round this many after its own
_RIPE = 4  # the visits after which a position's moves are tried, in place of the script's
_ROOT_WIDTH, _WIDTH = 12, 7  # the most moves to try; a short search tries fewer at the root
_HASTE = 0.05  # the part of a reward that goes by land life, so that a won game is not dragged out
_MAX_REGRET = 20.0  # in points of the script's rating: a move that loses more is not tried


@compiled
def _regret(menu: Menu, start: int, stop: int, idle: int, forgone: float) -> float:
    """Rate one choice's options by what they lose against its best. Returns what that gains."""
    best = 0.0
    for i in range(start, stop):
        best = max(best, menu[i].prior)
    for i in range(start, stop):
        menu[i].prior -= best
        if not is_fight(menu[i].code):
            menu[i].prior -= forgone
            menu[i].code = idling(menu[i].code, idle)
    return best


@compiled
def _shortlist(menu: Menu, count: int, width: int, trust: float) -> int:
    """Bring the best options to the front, and say how many of them are worth trying."""
    for place in range(min(count, width)):
        best = place
        for i in range(place + 1, count):
            if menu[i].prior > menu[best].prior:
                best = i
        code, prior = menu[best].code, menu[best].prior
        if place and prior < -_MAX_REGRET:
            return place
        menu[best].code, menu[best].prior = menu[place].code, menu[place].prior
        menu[place].code, menu[place].prior = code, prior * trust
    return min(count, width)


@compiled
def candidates(battle: Battle, depth: int, visits: int, menu: Menu) -> int:
    if depth and visits < _RIPE:
        return 0
    actors = battle.army[battle.active] & battle.ready
    taste, count, idle, forgone = taste_for(battle), 0, 0, 0.0
    while actors != idle:
        cell, start = foremost(battle.active, actors ^ idle), count
        count = rate_actions(battle, taste, cell, menu, start)
        gain = _regret(menu, start, count, idle, forgone)
        if gain >= VICTORY:
            while menu[start].prior < 0:
                start += 1
            menu[0].code, menu[0].prior = menu[start].code, 0.0
            return 1
        idle, forgone = idle | 1 << cell, forgone + gain
    start, count = count, rate_cards(battle, taste, menu, count)
    forgone += _regret(menu, start, count, idle, forgone)
    menu[count].code, menu[count].prior = END, -forgone
    width = _WIDTH if depth else min(_ROOT_WIDTH, 2 + visits // 8)
    return _shortlist(menu, count + 1, width, taste.trust)


@compiled
def playout(battle: Battle, view: Battle, effort: int, rng: Rng, rewards: Rewards) -> None:
    taste, menu = taste_for(battle), scratch(MAX_MOVES, OPTION)
    last = battle.round_number + _HORIZON
    while battle.awaits != NOTHING and battle.round_number < last:
        finish_turn(battle, taste, menu, rng)
    south, north = land_life(battle, 0), land_life(battle, 1)
    rewards[0] = (1 - _HASTE) * south_chance(battle) + _HASTE * south / (south + north)
    rewards[1] = 1 - rewards[0]


@compiled
def grow(work: Work, simulations: int) -> None:
    search(work, simulations, _EXPLORATION, deal_unseen, candidates, make_move, playout)


def greedy(view: Battle, rng: Rng) -> int:
    """The script gets a copy, as it leaves marks."""
    return next_move(copy(view), taste_for(view), np.empty(MAX_MOVES, OPTION), rng, True)


POLICY = CompiledPolicy(
    grow,
    candidates,
    simulations={"easy": 2, "normal": 600, "hard": 12_000},
    scripts={"greedy": greedy},
    doubt=0.02,
)
