"""Fit the numbers of the bots for Five Lands' standard set by self-play, and print them.

python -m benchmarks.fit_lands taste      the script's values, for ai/lands/taste.py
python -m benchmarks.fit_lands weights    the evaluation, for ai/lands/weights.py
"""

import argparse
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.lands.evaluation import FEATURES, features, lateness, south_chance
from ai.lands.script import finish_turn
from ai.lands.taste import Taste, taste_for
from ai.search import OPTION
from engines.compiler import allocating, compiled
from engines.lands.game import GAME
from engines.lands.rules import resume
from engines.record import MAX_MOVES, NOTHING
from engines.rng import Rng, new_rng, serve
from engines.terms import Setup

Floats = NDArray[np.float64]
HASTE = 0.97  # what is left of a result's worth after a round
FIXED = [Taste._fields.index(name) for name in ("inertia", "trust", "jitter")]


def openings(repeats: int) -> NDArray[Any]:
    """Games not yet dealt, of each shipped deck against itself: no side is the stronger."""
    cards = GAME.read_cards(None)
    setups = [Setup(2, cards=cards, decks=(deck, deck)) for deck in cards["decks"].values()]
    arrays = [GAME.start(setup).array for setup in setups]
    return np.concatenate(arrays * repeats, dtype=arrays[0].dtype)


@allocating
def play_round(games: NDArray[Any], south: Taste, north: Taste, rng: Rng) -> int:
    """Play one round of each game. Returns how many go on."""
    menu, going = np.empty(MAX_MOVES, OPTION), 0
    for i in range(len(games)):
        battle = games[i]
        serve(battle, rng, resume)
        for _ in range(2):
            finish_turn(battle, north if battle.active else south, menu, rng)
        going += battle.awaits != NOTHING
    return going


@compiled
def measure(games: NDArray[Any], rows: Floats, chances: Floats) -> None:
    """Write each game's inputs to the evaluation (none if it is over), and its output."""
    for i in range(len(games)):
        battle = games[i]
        chances[i] = south_chance(battle)
        if battle.awaits != NOTHING:
            south, north, late = features(battle, 0), features(battle, 1), lateness(battle)
            for j in range(len(south)):
                rows[i, j, 0] = (south[j] - north[j]) * (1 - late)
                rows[i, j, 1] = (south[j] - north[j]) * late


def measured(games: NDArray[Any]) -> tuple[Floats, Floats]:
    rows, chances = np.zeros((len(games), len(FEATURES), 2)), np.zeros(len(games))
    measure(games, rows, chances)
    return rows.reshape(len(games), -1), chances


def hurried(results: Floats, rounds: NDArray[Any]) -> Floats:
    """A win that takes so many rounds is worth less, so that a won game is not dragged out."""
    return np.asarray(0.5 + (results - 0.5) * HASTE**rounds)


def duel(games: NDArray[Any], south: Taste, north: Taste, rng: Rng) -> float:
    games = games.copy()
    while play_round(games, south, north, rng):
        pass
    return float(hurried(measured(games)[1], games["round_number"] - 20).mean())


def fit_taste(steps: int, rng: Rng) -> None:
    """Simultaneous perturbation (SPSA): two opposite changes play, and the winner pulls."""
    games, signs = openings(12), np.random.default_rng(0)
    values = np.array(taste_for(games[0]))
    for step in range(steps):
        change = (0.1 + 0.2 * np.abs(values)) * signs.choice([-1, 1], len(values))
        change[FIXED] = 0
        up, down = Taste(*(values + change).tolist()), Taste(*(values - change).tolist())
        lead = duel(games, up, down, rng) - duel(games, down, up, rng)
        values += change * lead * (1 - 0.9 * step / steps)
    for name, value in zip(Taste._fields, values, strict=True):
        print(f"{name}: float = {value:.2f}")


def fit_weights(repeats: int, rng: Rng) -> None:
    """Logistic regression, by Newton's method, of the result on the start of each round."""
    games, rounds = openings(repeats), []
    varied = taste_for(games[0])._replace(jitter=0.5)
    while play_round(games, varied, varied, rng):
        rounds.append(measured(games)[0])
    inputs, ends = np.concatenate(rounds), measured(games)[1]
    left = [games["round_number"] - played for played in range(2, len(rounds) + 2)]
    results = np.concatenate([hurried(ends, np.maximum(n, 0)) for n in left])
    live = inputs.any(axis=1)
    inputs, results = inputs[live], results[live]
    weights, ridge = np.zeros(inputs.shape[1]), 100 * np.eye(inputs.shape[1])
    for _ in range(10):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T * (chances * (1 - chances)) @ inputs + ridge
        weights += np.linalg.solve(curvature, inputs.T @ (results - chances) - ridge @ weights)
    for name, (early, late) in zip(FEATURES, weights.reshape(-1, 2), strict=True):
        print(f'    "{name}": ({early:.3f}, {late:.3f}),')


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the numbers of the Five Lands bots.")
    parser.add_argument("what", choices=["taste", "weights"])
    parser.add_argument("--effort", type=int, default=1000, help="steps, or games a pairing")
    options = parser.parse_args()
    fit = fit_taste if options.what == "taste" else fit_weights
    fit(options.effort, new_rng(0))


if __name__ == "__main__":
    main()
