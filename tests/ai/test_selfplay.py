"""The training pipeline, on games whose values are known."""

from dataclasses import replace
from itertools import repeat
from types import SimpleNamespace

import numpy as np
import pytest

from ai.network import NeuralNet, chance
from ai.search import OPTION
from ai.training.__main__ import main, recipes_of
from ai.training.episode import NOTE, write_returns
from ai.training.prior import fit_prior
from ai.training.recipe import Recipe
from ai.training.selfplay import train
from engines.rng import below


def returns(rows, results, trace, is_duel=False):
    """A row is a seat, a value, a regret and what is known."""
    notes, targets = np.array([(*row, False) for row in rows], NOTE), np.zeros(len(rows), "f4")
    write_returns(notes, np.array(results, np.float32), trace, 1.0, is_duel, targets)
    return pytest.approx(targets.tolist())


def test_a_return_blends_the_next_estimate_with_what_came_later():
    rows = [(0, 0.3, 0, 0), (1, 0.5, 0, 0), (0, 0.6, 0, 0)]
    assert returns(rows, [1, 0], 0.5) == [0.8, 0, 1]
    assert returns(rows, [1, 0], 0.5, is_duel=True) == [0.65, 0.2, 1]


def test_an_exploring_move_does_not_count_against_the_positions_before_it():
    assert returns([(0, 0.7, 0, 0), (0, 0.2, 0.5, 0)], [0.2, 0.8], 1.0) == [0.7, 0.2]


def test_what_is_known_of_a_value_is_not_learnt():
    assert returns([(0, 0.5, 0, 0.25)], [0.75, 0.1], 0.5) == [0.5]


def test_self_play_learns_the_odds_of_two_lotteries_and_goes_on_from_its_file(tmp_path):
    game = SimpleNamespace(record=None, round_number=1, scores=lambda: [0], won=False)

    def play(record, number, network, rng, rows, notes):
        rows[0, number % 2], game.won = 1, below(rng, 10) < (2, 9)[number % 2]
        return 1

    recipe = Recipe(
        path=tmp_path / "lottery.npz",
        inputs=2,
        openings=lambda: repeat(game),
        play=play,
        longest_game=1,
        results=lambda game: [game.won, not game.won],
        examples=1024,
        passes=4,
        rounds=8,
        rate=0.02,
    )
    for start, each in ((None, recipe), (recipe.path, replace(recipe, rounds=1, rate=1e-5))):
        assert len(list(train(each, start, recipe.path))) == each.rounds
        odds = [chance(NeuralNet.read(recipe.path), row) for row in np.eye(2, dtype=np.float32)]
        assert odds == pytest.approx([0.2, 0.9], abs=0.06)


def test_a_prior_finds_the_weights_behind_the_values_in_whatever_order_moves_are_listed():
    truth, random = np.array([1.0, -2.0, 0.5]), np.random.default_rng(0)

    def priors(moves, weights):
        return random.permutation(np.array([*enumerate(moves @ weights)], OPTION))

    positions = [random.normal(size=(random.integers(2, 9), 3)) for _ in range(400)]
    found = fit_prior(positions, 3, priors, lambda moves: priors(moves, truth))
    assert found == pytest.approx(truth, abs=0.08)


def test_my_shelfie_is_trained_on_from_the_weights_that_it_ships(tmp_path, monkeypatch):
    monkeypatch.setattr("ai.shelfie.training._PRIOR_POSITIONS", 100)
    [recipe], goal = recipes_of("shelfie"), tmp_path / "weights.npz"
    list(train(replace(recipe, rounds=1, examples=2000, rate=1e-4), recipe.path, goal))
    with np.load(recipe.path) as shipped, np.load(goal) as made:
        assert set(made) == set(shipped)
        assert 0 < np.abs(made["first"] - shipped["first"]).max() < 0.01
        assert np.corrcoef(made["prior"], shipped["prior"])[0, 1] > 0.6


@pytest.mark.parametrize("flags", ["--rounds 0", "--rate nan", "--only other", "--folder nowhere"])
def test_wrong_usage_is_refused(flags):
    with pytest.raises(SystemExit, match="2"):
        main(["shelfie", *flags.split()])
