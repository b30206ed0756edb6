"""The end of a simulation: both sides take the steps with the best priors, then it is judged."""

from ai.lands.memo import Trail, key_of
from ai.lands.prior import best_step
from ai.lands.steps import make_move, suppose
from ai.lands.value import PART, PARTS, emptied, value
from ai.network import NeuralNet
from ai.search import note_for
from engines.compiler import compiled, overwrite, scratch
from engines.lands.battle import BATTLE, Battle
from engines.lands.options import END
from engines.record import NOTHING
from engines.rng import Rng

_TURNS = 2  # that it finishes, the one that it starts in included


@compiled
def play_on(battle: Battle, network: NeuralNet, trail: Trail, rng: Rng) -> float:
    """The chance of the seat that is then active.

    The last position is judged by both seats, as each knows a hand that the other does not.
    """
    ended, cache, turns = scratch(1, BATTLE)[0], emptied(scratch(PARTS, PART)), _TURNS
    while turns and battle.awaits != NOTHING:
        key = key_of(battle)
        step = note_for(trail, key, 1)[0]
        if step.key != key:
            step.key, step.code = key, best_step(battle, network, cache)
        if step.code == END:
            overwrite(ended, battle)
            turns -= 1
        make_move(battle, step.code, rng)
    chance = value(battle, network, cache)
    if battle.awaits == NOTHING:
        return chance
    suppose(ended, END)
    return (chance + 1 - value(ended, network, cache)) / 2
