"""Tune the numbers of Five Lands' `greedy` by self-play, and print them for its `weights.py`.

python -m benchmarks.tune_greedy [--rules N] [--steps N]
"""

import argparse
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from ai.lands.greedy.script import next_move
from ai.lands.greedy.weights import Weights, weights_for
from ai.lands.steps import make_move
from ai.search import OPTION
from engines.compiler import compiled, scratch
from engines.lands.battle import DECK_SIZES, Battle
from engines.lands.game import FiveLands
from engines.lands.rules import result, resume
from engines.lands.state import LandsState
from engines.record import MAX_MOVES, NOTHING
from engines.rng import Rng, new_rng, serve
from engines.terms import Setup

HASTE = 0.97  # what is left of a result's worth after a round
FIXED = [Weights._fields.index(name) for name in ("inertia", "jitter")]


@compiled
def play(battle: Battle, south: Weights, north: Weights, rng: Rng) -> float:
    """South's lead. A slow win is worth less, so that a won game is not dragged out."""
    menu = scratch(MAX_MOVES, OPTION)
    serve(battle, rng, resume)
    while battle.awaits != NOTHING:
        make_move(battle, next_move(battle, north if battle.active else south, menu, rng), rng)
    return float((result(battle, 0) - 0.5) * HASTE ** (battle.round_number - 20))


def tune(games: Sequence[LandsState], steps: int) -> Weights:
    """Simultaneous perturbation (SPSA): two opposite changes play, and the winner pulls."""
    rng, signs = new_rng(0), np.random.default_rng(0)
    values = np.array(weights_for(games[0].record))
    for step in range(steps):
        change = (0.1 + 0.2 * np.abs(values)) * signs.choice([-1, 1], len(values))
        change[FIXED] = 0
        up, down = Weights(*(values + change).tolist()), Weights(*(values - change).tolist())
        lead = fmean(
            play(game.copy().record, up, down, rng) - play(game.copy().record, down, up, rng)
            for game in games
        )
        values += change * lead * (1 - 0.9 * step / steps)
    return Weights(*values.tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description="Tune the numbers of Five Lands' greedy.")
    parser.add_argument("--rules", type=int, choices=DECK_SIZES, default=2)
    parser.add_argument("--steps", type=int, default=1000)
    args = parser.parse_args()
    game = FiveLands(args.rules)
    cards = game.read_cards(None)
    mirrors = [game.start(Setup(2, cards=cards, decks=(it, it))) for it in cards["decks"].values()]
    for name, value in tune(mirrors * 12, args.steps)._asdict().items():
        print(f"{name}={value:.2f},")


if __name__ == "__main__":
    main()
