"""The trained networks. Self-play is given its own, so training never imports this."""

from pathlib import Path

from ai.crazy.prior import best_move
from ai.crazy.value import value
from ai.network import NeuralNet
from engines.compiler import compiled, inlined
from engines.crazy.record import Tabletop

DUEL = NeuralNet.read(Path(__file__).with_name("duel.npz"))
CROWD = NeuralNet.read(Path(__file__).with_name("crowd.npz"))


@inlined
def network_for(table: Tabletop) -> NeuralNet:
    return DUEL if table.players == 2 else CROWD


@compiled
def chance_of(table: Tabletop, seat: int) -> float:
    return value(table, seat, network_for(table))


@compiled
def likeliest_move(table: Tabletop) -> int:
    return best_move(table, network_for(table))
