"""The moves that a bot considers at all: the root of its search.

Standing still is no move of the game. So the shortlist goes through the steps of the whole turn,
and a later step's move bears the loss of leaving idle the creatures that it has passed over. Only
a fight may come out of its turn, and leaves nobody idle.
"""

import math

import numpy as np

from ai.lands.prior import is_sidestep, rate
from ai.lands.steps import idling, is_fight, list_step, suppose
from ai.lands.value import PART, PARTS, emptied
from ai.network import NeuralNet
from ai.search import OPTION, Menu, insert
from engines.compiler import compiled, overwrite, scratch
from engines.lands.battle import BATTLE, Battle
from engines.lands.options import END
from engines.record import MAX_MOVES

_WIDTH = 10
_OUT_OF_TURN = 0.01  # what a fight that could wait is taken to lose


@compiled
def _worth(chance: float) -> float:
    """By log odds, so that a blunder is one in a lost game too. Near 1/2 its slope is 1."""
    return math.log((chance + 1e-3) / (1 - chance + 1e-3)) / 4


@compiled
def _offer(menu: Menu, count: int, code: int, lead: float) -> int:
    """A spell is an option of two steps, and is listed once."""
    for i in range(count):
        if menu[i].code == code:
            return count
    return insert(menu, count, _WIDTH, code, lead)


@compiled
def shortlist(battle: Battle, network: NeuralNet, is_searched: bool, menu: Menu) -> int:
    """The best first, each with its lead over the prior's own choice: 0 or less.

    A move that seems worse than doing nothing is left out, unless a search could show it to be a
    good sacrifice. A sidestep never is one.
    """
    codes, options = scratch(MAX_MOVES, np.int64), scratch(MAX_MOVES, OPTION)
    turn, cache = scratch(1, BATTLE)[0], emptied(scratch(PARTS, PART))
    overwrite(turn, battle)
    count, forgone = 0, 0.0
    while True:
        rated = rate(turn, network, cache, codes[: list_step(turn, codes)], options, 0)
        best, is_gain = options[0].prior, True
        if best == 1 and options[0].code != codes[0]:
            return _offer(menu, 0, options[0].code, 0.0)
        idle, passing = battle.ready & ~turn.ready, best
        for option in options[:rated]:
            lead = _worth(option.prior) - _worth(best)
            if option.code == codes[0]:
                is_gain, passing = False, option.prior
            elif is_gain or (is_searched and not is_sidestep(turn, option.code)):
                if is_fight(option.code):
                    count = _offer(menu, count, option.code, lead - min(forgone, _OUT_OF_TURN))
                else:
                    count = _offer(menu, count, idling(option.code, idle), lead - forgone)
        forgone += _worth(best) - _worth(passing)
        if codes[0] == END:
            return _offer(menu, count, END, -forgone)
        suppose(turn, codes[0])
