"""What a position is worth: each seat's final score as the network expects it, and its chances."""

import math

from ai.network import SIGNAL, NeuralNet, chance
from ai.search import Rewards
from ai.shelfie.encoding import MOST_SIGNALS, encode, horizon
from engines.compiler import compiled, scratch
from engines.shelfie.record import Room
from engines.shelfie.scoring import score, standing

# The network's 0 to 1 stands for the points to come. They can be under 0, as groups can merge.
LEAST_GAIN, GAIN_SPAN = -8, 72


@compiled
def is_settled(room: Room, seat: int) -> bool:
    return horizon(room, seat) == 0


@compiled
def worth(room: Room, seat: int, network: NeuralNet) -> float:
    if is_settled(room, seat):
        return float(score(room, seat))
    row = scratch(MOST_SIGNALS, SIGNAL)
    gain = LEAST_GAIN + GAIN_SPAN * chance(network, row[: encode(room, seat, row)])
    return score(room, seat) + gain


@compiled
def chances(room: Room, network: NeuralNet, rewards: Rewards) -> None:
    """Each seat's chance of winning."""
    best, tiles = 0, 0
    for seat in range(room.players):
        best, tiles = max(best, standing(room, seat)), max(tiles, horizon(room, seat))
    spread, total = 0.5 + 0.9 * math.sqrt(tiles), 0.0  # a lead this big wins e to 1
    for seat in range(room.players):
        if tiles:
            rewards[seat] = math.exp(worth(room, seat, network) / spread)
        else:
            rewards[seat] = standing(room, seat) == best
        total += rewards[seat]
    for seat in range(room.players):
        rewards[seat] /= total
