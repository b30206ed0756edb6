"""The bots of Five Lands. A rung is an amount of search, or with none a rate of oversights."""

from copy import copy
from dataclasses import replace

import numpy as np

from ai.compiled import CompiledPolicy
from ai.lands.greedy.script import next_move
from ai.lands.greedy.weights import weights_for
from ai.lands.memo import new_trail
from ai.lands.search import candidates, grow
from ai.levels import by_level
from ai.search import OPTION
from engines.lands.battle import Battle
from engines.record import MAX_MOVES
from engines.rng import Rng


def greedy(view: Battle, rng: Rng) -> int:
    """The script gets a copy, as it leaves marks."""
    return next_move(copy(view), weights_for(view), np.empty(MAX_MOVES, OPTION), rng)


STANDARD = CompiledPolicy(
    grow,
    candidates,
    for_playouts=new_trail,
    simulations=by_level(1, 1, 1, 1, 8, 24, 72, 600),
    oversights=by_level(0.8, 0.58, 0.38),
    paced=("hard",),
    review_simulations=100,
    scripts={"greedy": greedy},
    doubt=0.02,
    sharpness=1.2,
)
SPRINT = replace(
    STANDARD,
    simulations=by_level(1, 1, 1, 2, 5, 24, 200, 16_000),
    oversights=by_level(0.86, 0.66, 0.29, 0.19),
    sharpness=1.0,
)
