"""Train the network of Five Lands' `hard` further by self-play, and write it to ai/lands/.

    python -m benchmarks.fit_lands_network [--rounds N] [--rate R]

Each round plays games in which both seats mostly take the step that evaluates best. The network is
then fitted to the Q(lambda) return of each position (Harutyunyan and others, 2016).
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.lands.inputs import INPUTS, MOST_SIGNALS
from ai.lands.judge import describe, rate
from ai.lands.steps import list_step, make_move, suppose
from ai.network import SIGNAL, Floats, NeuralNet, Signals, chance
from ai.search import OPTION
from ai.training.episode import explore
from ai.training.learner import Learner, untrained
from engines.compiler import compiled, overwrite, scratch
from engines.lands.battle import BATTLE, Battle
from engines.lands.game import SPRINT
from engines.lands.options import END
from engines.lands.rules import result, resume
from engines.record import MAX_MOVES, NOTHING
from engines.rng import Rng, new_rng, serve
from engines.terms import Plain, Setup

PATH = Path(__file__).parent.parent / "ai/lands/network.npz"
EXAMPLES = 40_000  # in each round
KEPT_SIGNALS = 160  # a rare position with more is no example
LONGEST_GAME = 5000  # steps
OPENINGS = 1500
LAMBDA = 0.88
HASTE = 0.997  # what a lead keeps of its worth with each turn that the win is put off
BLUNDERS = (0, 0, 0, 0, 0, 0, 0, 0, 0, 25, 0, 0, 0, 0, 0, 0, 0, 0, 70)  # percent, game by game
LAST_RATE = 2e-5

# Whose step it was, and the estimates of what it left and of what the best step would have.
_NOTE = np.dtype([("seat", "i8"), ("estimate", "f8"), ("best", "f8"), ("is_kept", "?")])


def _variant(cards: Plain, dice: random.Random) -> Plain:
    """The starter set with other numbers, so that the network can judge people's own cards."""
    slowing, toughening = dice.choice([-1, 0, 0, 1, 2, 3]), dice.choice([0, 0, 0, 0, 1, 3])
    creatures = {}
    for name, card in cards["creatures"].items():
        shifts = {"cost": slowing // 2, "need": 0, "attack": 0, "life": 0, "swift": -slowing}
        changed = {
            key: max(int(key == "life"), card[key] + shift + dice.choice([-1, 0, 0, 1]))
            for key, shift in shifts.items()
            if key in card
        }
        creatures[name] = card | changed
    lands = {
        name: land | {"life": land["life"] + dice.randint(-1, 1) + toughening}
        for name, land in cards["lands"].items()
    }
    return cards | {"creatures": creatures, "lands": lands}


def openings() -> Iterator[Any]:
    """Games not yet dealt, without end. One in four has other cards than the starter set."""
    dice, starter, games = random.Random(0), SPRINT.read_cards(None), []
    for number in range(OPENINGS):
        cards = starter if number % 4 else _variant(starter, dice)
        decks = tuple(dice.choices(list(cards["decks"].values()), k=2))
        games.append(SPRINT.start(Setup(2, cards=cards, decks=decks)))
    while True:
        yield dice.choice(games).copy()


@compiled
def _note(battle: Battle, network: NeuralNet, kept: Signals, note: Any) -> None:
    row = scratch(MOST_SIGNALS, SIGNAL)
    length = describe(battle, row)
    note.seat, note.is_kept = battle.active, length <= KEPT_SIGNALS
    note.estimate = note.best = chance(network, row[:length])
    for i in range(min(length, KEPT_SIGNALS)):
        kept[i] = row[i]


@compiled
def _play(
    battle: Battle, blunders: int, network: NeuralNet, rng: Rng, rows: Signals, notes: NDArray[Any]
) -> int:
    """One game. The start of each turn is an example, and so is what each step leaves."""
    codes, menu = scratch(MAX_MOVES, np.int64), scratch(MAX_MOVES, OPTION)
    trial, count, code = scratch(1, BATTLE), 0, END
    serve(battle, rng, resume)
    while battle.awaits != NOTHING:
        if code == END:
            _note(battle, network, rows[count], notes[count])
            count += 1
        options = rate(battle, network, codes[: list_step(battle, codes)], menu, 0)
        choice = explore(options, blunders * battle.active, rng) if menu[0].prior < 1 else 0
        code = menu[choice].code
        overwrite(trial[0], battle)
        suppose(trial[0], code)
        if trial[0].awaits != NOTHING:
            _note(trial[0], network, rows[count], notes[count])
            notes[count].best += menu[0].prior - menu[choice].prior
            count += 1
        make_move(battle, code, rng)
    return count


@compiled
def _judge(battle: Battle, notes: NDArray[Any], targets: Floats) -> None:
    """Work back from the end. What a stray step gave away is added back for those before it."""
    seat = notes[-1].seat
    outcome = result(battle, seat)
    for i in range(len(notes) - 1, -1, -1):
        if notes[i].seat != seat:
            seat, outcome = notes[i].seat, 0.5 + HASTE * (0.5 - outcome)
        targets[i] = outcome
        outcome = min(1.0, max(0.0, notes[i].best + LAMBDA * (outcome - notes[i].estimate)))


def examples(network: NeuralNet, games: Iterator[Any], rng: Rng) -> tuple[Signals, Floats, float]:
    """Rows of signals, their targets, and the mean number of rounds in a game."""
    rows = np.zeros((EXAMPLES + LONGEST_GAME, KEPT_SIGNALS), SIGNAL)
    targets, notes = np.zeros(len(rows), np.float32), np.zeros(len(rows), _NOTE)
    count, rounds = 0, list[int]()
    while count < EXAMPLES:
        state, blunders = next(games), BLUNDERS[len(rounds) % len(BLUNDERS)]
        added = _play(state.record, blunders, network, rng, rows[count:], notes[count:])
        _judge(state.record, notes[count : count + added], targets[count:])
        count += added
        rounds.append(state.round_number)
    kept = np.flatnonzero(notes["is_kept"])
    return rows.take(kept, axis=0), targets[kept], float(np.mean(rounds))


def fit(path: Path, rounds: int, first_rate: float) -> None:
    """Go on from the network in this file, or with no file start afresh."""
    learner = Learner(NeuralNet.read(path) if path.exists() else untrained(INPUTS, KEPT_SIGNALS))
    games, rng = openings(), new_rng(rounds)
    for number, pace in enumerate(np.linspace(first_rate, LAST_RATE, rounds).tolist(), 1):
        rows, targets, length = examples(learner.network(), games, rng)
        learner.learn(rows, targets, pace)
        print(f"round {number}: games of {length:.1f} rounds", flush=True)
    np.savez(path, **learner.network()._asdict())


def main() -> None:
    parser = argparse.ArgumentParser(description="Train Five Lands' network.")
    parser.add_argument("--rounds", type=int, default=400, help="each takes about half a second")
    parser.add_argument("--rate", type=float, default=8e-4, help="of learning, at first")
    options = parser.parse_args()
    fit(PATH, options.rounds, options.rate)


if __name__ == "__main__":
    main()
