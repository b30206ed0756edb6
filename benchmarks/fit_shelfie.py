"""Fit My Shelfie's evaluation by self-play, and write ai/shelfie/weights.py.

    python -m benchmarks.fit_shelfie [--rounds N] [--games N] [--afresh]

Each round plays duels in which both seats make the move that evaluates best. Ridge regression
then fits the lead in each position to its TD(lambda) return, over this round and earlier ones.
"""

import argparse
from pathlib import Path

import numpy as np

from ai.search import OPTION, Menu
from ai.shelfie import weights as weights_file
from ai.shelfie.evaluation import worth
from ai.shelfie.features import BLEND, FEATURES, KNOTS, TABLES, Floats, horizon, walk
from ai.shelfie.ranking import best_moves
from engines.compiler import allocating, compiled
from engines.record import MAX_MOVES, NOTHING
from engines.rng import Rng, below, new_rng, serve
from engines.shelfie.game import GAME
from engines.shelfie.record import Room
from engines.shelfie.rules import play, resume
from engines.shelfie.scoring import score
from engines.terms import Setup

LAMBDA = 0.6
MEMORY = 0.7  # the share of the earlier rounds' evidence that a round keeps
RIDGE = 5.0
EVALUATED = 60  # moves in each position
STRAY = 12  # one move in this many is any of the best few, so that slips get a value too
LONGEST_GAME = 60
UNKNOWNS = FEATURES * len(KNOTS)


@compiled
def _count(counts: Floats, feature: int, amount: float) -> float:
    counts[feature] += amount
    return 0.0


@allocating
def _describe(room: Room, row: Floats) -> None:
    """Seat 0's features less seat 1's, each spread over the knots around its horizon."""
    row[:] = 0
    for seat in range(2):
        counts, blend = np.zeros(FEATURES), BLEND[horizon(room, seat)]
        walk(room, seat, counts, _count)
        for feature in np.flatnonzero(counts):
            for knot in range(len(KNOTS)):
                row[feature * len(KNOTS) + knot] += (1 - 2 * seat) * counts[feature] * blend[knot]


@allocating
def _duel(room: Room, rng: Rng, weights: Floats, menu: Menu, gram: Floats, moments: Floats) -> None:
    """Play one game, and add its positions to the normal equations."""
    rows, leads = np.empty((LONGEST_GAME, UNKNOWNS)), np.empty((LONGEST_GAME, 2))
    strayed, moves = np.zeros(LONGEST_GAME, np.bool_), 0
    serve(room, rng, resume)
    while room.awaits != NOTHING:
        _describe(room, rows[moves])
        leads[moves, 0] = score(room, 0) - score(room, 1)
        leads[moves, 1] = worth(room, 0, weights) - worth(room, 1, weights)
        count = best_moves(room, menu, EVALUATED, 8, False, weights)
        strayed[moves] = below(rng, STRAY) == 0
        play(room, menu[below(rng, count) if strayed[moves] else 0].code)
        serve(room, rng, resume)
        moves += 1
    outcome = float(score(room, 0) - score(room, 1))
    for move in range(moves - 1, -1, -1):
        if strayed[move]:  # what followed says nothing of good play
            outcome = leads[move, 1]
            continue
        used = np.flatnonzero(rows[move])
        for i in used:
            moments[i] += rows[move, i] * (outcome - leads[move, 0])
            for j in used:
                gram[i, j] += rows[move, i] * rows[move, j]
        outcome = LAMBDA * outcome + (1 - LAMBDA) * leads[move, 1]


def fit(knots: Floats, rounds: int, games: int) -> Floats:
    start, rng, menu = GAME.start(Setup(2)), new_rng(0), np.zeros(MAX_MOVES, OPTION)
    gram, moments = np.zeros((UNKNOWNS, UNKNOWNS)), np.zeros(UNKNOWNS)
    for number in range(1, rounds + 1):
        weights, points = BLEND @ knots.T, 0
        for _ in range(games):
            state = start.copy()
            _duel(state.record, rng, weights, menu, gram, moments)
            points += sum(state.scores())
        knots.flat[:] = np.linalg.solve(gram + RIDGE * np.eye(UNKNOWNS), moments)
        gram, moments = gram * MEMORY, moments * MEMORY
        print(f"round {number}: {points / games / 2:.2f} points a shelf", flush=True)
    return knots


def write(knots: Floats) -> None:
    rows = [f"({', '.join(f'{round(weight * 100):4}' for weight in row)})," for row in knots]
    lines = [
        '"""Written by benchmarks/fit_shelfie.py: by feature, its weight at each knot."""',
        "",
        "# fmt: off",
        "HUNDREDTHS = [",
    ]
    for title, length in TABLES.items():
        table, rows = rows[:length], rows[length:]
        lines.append(f"    # {title}")
        lines += [f"    {' '.join(table[i : i + 3])}" for i in range(0, length, 3)]
    Path(weights_file.__file__).write_text("\n".join([*lines, "]", ""]), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit My Shelfie's evaluation by self-play.")
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--games", type=int, default=5000, help="in each round")
    parser.add_argument("--afresh", action="store_true", help="start from no weights at all")
    options = parser.parse_args()
    knots = np.array(weights_file.HUNDREDTHS) / 100
    if options.afresh:
        knots = np.zeros((FEATURES, len(KNOTS)))
    write(fit(knots, options.rounds, options.games))


if __name__ == "__main__":
    main()
