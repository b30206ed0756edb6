"""Train Crazy Development's evaluation further, and write it to ai/crazy/.

    python -m benchmarks.fit_crazy duel|crowd [--rounds N] [--rate R]

Each round plays games in which the learner makes the move that evaluates best. The network is then
fitted to the TD(lambda) return of each position that a move left. In some games the other seats are
scripts, for a network that has met only itself misjudges rivals who play otherwise.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.crazy.features import describe, feature_count
from ai.crazy.judge import MOST_OPTIONS, plain_move, rate_options, share_of_win
from ai.crazy.scripts import builder, racer
from ai.network import Floats, NeuralNet, chance
from ai.search import OPTION
from ai.training.episode import explore
from ai.training.learner import Learner, Scale, untrained
from engines.compiler import compiled, scratch
from engines.crazy.codes import ROLL, play
from engines.crazy.flow import resume
from engines.crazy.game import GAME
from engines.crazy.record import Tabletop
from engines.record import NOTHING
from engines.rng import Rng, new_rng, serve
from engines.terms import Setup

FOLDER = Path(__file__).parent.parent / "ai/crazy"
TABLES = {"duel": (2,), "crowd": (3, 4)}  # players, game by game
ITSELF, BUILDERS, RACERS = range(3)
RIVALS = (ITSELF, BUILDERS, ITSELF, BUILDERS, ITSELF, BUILDERS, RACERS)  # game by game
EXAMPLES = 150_000  # in each round
LAMBDA = 0.8
HASTE = 0.9997  # what a win keeps of its worth with each position that it is put off
LAST_RATE = 2e-5
LONGEST_GAME = 10_000  # examples

# An example's seat, its own estimate, and the estimate of the best move that could have been made.
_NOTE = np.dtype([("seat", "i8"), ("estimate", "f8"), ("best", "f8"), ("strayed", "?")])


@compiled
def _play(
    table: Tabletop, rivals: int, network: NeuralNet, rng: Rng, rows: Floats, notes: NDArray[Any]
) -> int:
    """One game. Each choice is an example for the mover, and each roll is one for every learner."""
    menu, count = scratch(MOST_OPTIONS, OPTION), 0
    learners = table.players if rivals == ITSELF else 1
    serve(table, rng, resume)
    while table.awaits != NOTHING:
        mover, code, choice = table.seat, plain_move(table), -1
        if mover >= learners:
            code = builder(table, rng) if rivals == BUILDERS else racer(table, rng)
        elif not code:
            options = rate_options(table, network, menu)
            choice = explore(options, 0, rng)
            code = menu[choice].code
        play(table, code)
        if choice > 0:
            notes[count].seat, notes[count].strayed, notes[count].best = mover, True, menu[0].prior
            count += 1
        for seat in range(learners if table.awaits != NOTHING else 0):
            if code == ROLL or (seat == mover and choice >= 0):
                describe(table, seat, rows[count])
                notes[count].seat, notes[count].strayed = seat, False
                notes[count].estimate = chance(network, rows[count])
                count += 1
        serve(table, rng, resume)
    return count


@compiled
def _judge(table: Tabletop, notes: NDArray[Any], targets: Floats) -> None:
    """Work back from the end. What follows a stray move says nothing of the positions before it."""
    for seat in range(table.players):
        outcome = share_of_win(table, seat)
        for i in range(len(notes) - 1, -1, -1):
            if notes[i].strayed:
                outcome, targets[i] = notes[i].best if notes[i].seat == seat else -1.0, -1.0
            elif notes[i].seat == seat:
                targets[i] = outcome * HASTE
                own = notes[i].estimate
                outcome = own if outcome < 0 else LAMBDA * targets[i] + (1 - LAMBDA) * own


def examples(network: NeuralNet, tables: Sequence[int], rng: Rng) -> tuple[Floats, Floats, float]:
    """Rows of features, their targets, and the mean number of rounds in a game."""
    starts = [GAME.start(Setup(players)) for players in tables]
    rows = np.zeros((EXAMPLES + LONGEST_GAME, feature_count(tables[0])), np.float32)
    targets, notes = np.full(len(rows), -1, np.float32), np.zeros(LONGEST_GAME, _NOTE)
    count, rounds = 0, list[int]()
    while count < EXAMPLES:
        state = starts[len(rounds) % len(starts)].copy()
        added = _play(
            state.record, RIVALS[len(rounds) % len(RIVALS)], network, rng, rows[count:], notes
        )
        _judge(state.record, notes[:added], targets[count:])
        count += added
        rounds.append(state.round_number)
    return rows[targets >= 0], targets[targets >= 0], float(np.mean(rounds))


def fit(path: Path, tables: Sequence[int], rounds: int, first_rate: float) -> None:
    """Go on from the network in this file, or with no file start afresh."""
    inputs, rng = feature_count(tables[0]), new_rng(rounds)
    network = NeuralNet.read(path) if path.exists() else untrained(inputs, inputs)
    scale = Scale(examples(network, tables, rng)[0])
    learner = Learner(scale.for_scaled(network) if path.exists() else network)
    for number, rate in enumerate(np.geomspace(first_rate, LAST_RATE, rounds).tolist(), 1):
        rows, targets, length = examples(scale.for_raw(learner.network()), tables, rng)
        learner.learn(scale.apply(rows), targets, rate)
        print(f"round {number}: games of {length:.1f} rounds", flush=True)
    np.savez(path, **scale.for_raw(learner.network())._asdict())


def main() -> None:
    parser = argparse.ArgumentParser(description="Train Crazy Development's evaluation.")
    parser.add_argument("network", choices=TABLES)
    parser.add_argument("--rounds", type=int, default=400, help="each takes about a second")
    parser.add_argument("--rate", type=float, default=1e-3, help="of learning, at first")
    options = parser.parse_args()
    fit(FOLDER / f"{options.network}.npz", TABLES[options.network], options.rounds, options.rate)


if __name__ == "__main__":
    main()
