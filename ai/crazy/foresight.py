"""Playing on from a position, as the trained networks would."""

from pathlib import Path

from ai.crazy.judge import best_move, evaluate, share_of_win
from ai.network import NeuralNet
from engines.compiler import compiled, inlined
from engines.crazy.codes import ROLL, play
from engines.crazy.flow import resume
from engines.crazy.record import Tabletop
from engines.record import NOTHING
from engines.rng import Rng, serve

DUEL = NeuralNet.read(Path(__file__).with_name("duel.npz"))
CROWD = NeuralNet.read(Path(__file__).with_name("crowd.npz"))


@inlined
def network_for(table: Tabletop) -> NeuralNet:
    return DUEL if table.players == 2 else CROWD


@compiled
def prospect(table: Tabletop, seat: int) -> float:
    """A seat's chance of winning, or in a finished game its share."""
    if table.awaits == NOTHING:
        return share_of_win(table, seat)
    return evaluate(table, seat, network_for(table))


@compiled
def best_action(table: Tabletop) -> int:
    return best_move(table, network_for(table))


@compiled
def advance(table: Tabletop, code: int, rng: Rng) -> None:
    play(table, code)
    serve(table, rng, resume)


@compiled
def play_on(table: Tabletop, view: Tabletop, rounds: int, rng: Rng) -> None:
    """It stops as the view's active seat is about to roll, which the evaluation was trained on."""
    last = view.round_number + rounds
    while table.awaits != NOTHING:
        code = best_action(table)
        play(table, code)
        if code == ROLL and table.round_number >= last and table.active == view.active:
            break
        serve(table, rng, resume)
