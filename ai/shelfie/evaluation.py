"""What a position is worth: the points so far, and those that the shelf promises."""

import math

import numpy as np

from ai.search import Rewards
from ai.shelfie.features import BLEND, Floats, horizon, walk
from ai.shelfie.weights import HUNDREDTHS
from engines.compiler import compiled, inlined
from engines.record import NOTHING
from engines.shelfie.record import Room
from engines.shelfie.scoring import score, standing

WEIGHTS = BLEND @ np.array(HUNDREDTHS).T / 100  # by horizon and feature


@compiled
def _weigh(weights: Floats, feature: int, amount: float) -> float:
    return float(weights[feature] * amount)


@compiled
def worth(room: Room, seat: int, weights: Floats) -> float:
    """The seat's final score as expected, give or take a constant that all seats share."""
    return score(room, seat) + walk(room, seat, weights[horizon(room, seat)], _weigh)


@inlined
def chances(room: Room, rewards: Rewards) -> None:
    """Each seat's chance of winning."""
    if room.awaits == NOTHING:
        best = 0
        for seat in range(room.players):
            best = max(best, standing(room, seat))
        for seat in range(room.players):
            rewards[seat] = standing(room, seat) == best
    else:
        spread = 0.5 + 0.9 * math.sqrt(horizon(room, room.active))  # a lead this big wins e to 1
        for seat in range(room.players):
            rewards[seat] = math.exp(worth(room, seat, WEIGHTS) / spread)
    total = 0.0
    for seat in range(room.players):
        total += rewards[seat]
    for seat in range(room.players):
        rewards[seat] /= total
