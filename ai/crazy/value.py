"""What a position is worth to a seat, by what that seat knows."""

import math

import numpy as np

from ai.crazy.encoding import MOST_INPUTS, encode, inputs_for
from ai.network import NeuralNet, chance
from engines.compiler import compiled, scratch
from engines.crazy.record import Tabletop, score
from engines.record import NOTHING

_TINY = 1e-6


@compiled
def _share_of_win(table: Tabletop, seat: int) -> float:
    own, winners = score(table, seat), 0
    for player in range(table.players):
        if score(table, player) > own:
            return 0.0
        winners += score(table, player) == own
    return 1 / winners


@compiled
def value(table: Tabletop, seat: int, network: NeuralNet) -> float:
    """The chance of winning, or in a finished game the share."""
    if table.awaits == NOTHING:
        return _share_of_win(table, seat)
    row = scratch(MOST_INPUTS, np.float32)
    encode(table, seat, row)
    return chance(network, row[: inputs_for(table.players)])


@compiled
def log_odds(chance: float) -> float:
    """Lags in these stay plain in a game that is all but decided."""
    return math.log((chance + _TINY) / (1 - chance + _TINY))
