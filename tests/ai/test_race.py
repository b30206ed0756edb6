"""The race between the root's moves, run on trees whose rewards are given."""

import math
import threading

import numpy as np
import pytest

from ai.race import LAPS, race


class Given:
    """All trees share their luck, as real ones do, and each has a little noise of its own."""

    stride = 256
    on_growth = staticmethod(lambda: None)

    def __init__(self, worth, luck=0.2, noise=0.05, prior=0.0, seed=0):
        shared = np.random.default_rng(0).uniform(-luck, luck, 10_000)
        own = np.random.default_rng([round(worth * 1000), seed]).uniform(-noise, noise, 10_000)
        self.worth, self.prior, self.visits = worth, prior, 0
        self._all = worth + shared + own

    @property
    def rewards(self):
        return self._all[: self.visits]

    def make_room(self, visits):
        self._room = visits

    def grow(self, simulations):
        assert self.visits + simulations <= self._room
        self.on_growth()
        self.visits += simulations

    def fell(self):
        self._room = 0


def run(trees, simulations, doubt=1, **changes):
    settings = {"threads": 1, "seconds": math.inf, "finalists": 2, "stop_early": True, **changes}
    return race(trees, simulations, doubt=doubt, **settings)


@pytest.mark.parametrize("moves", [1, 2, 3, 7, 48])
@pytest.mark.parametrize("simulations", [1, 2, 5, 47, 100, 1001])
def test_a_race_that_may_not_stop_early_spends_exactly_its_simulations(moves, simulations):
    ranked = run([Given(n / 100) for n in range(moves)], simulations, stop_early=False)
    assert sum(tree.visits for tree in ranked) == simulations
    assert len(ranked) == min(moves, simulations)


def test_the_best_moves_come_first_and_get_most_of_the_simulations():
    ranked = run([Given(worth / 100) for worth in (40, 52, 20, 50, 30, 10, 45, 35)], 4000)
    assert [tree.worth for tree in ranked] == [0.52, 0.5, 0.45, 0.4, 0.35, 0.3, 0.2, 0.1]
    assert ranked[0].visits + ranked[1].visits > 2000 > 10 * ranked[-1].visits


def test_luck_that_all_moves_share_does_not_hide_a_small_lead():
    trees = [Given(0.5, luck=0.5, noise=0.01), Given(0.51, luck=0.5, noise=0.01)]
    assert run(trees, 800, doubt=0)[0].worth == 0.51
    assert trees[0].visits == 800 / LAPS / 2


def test_a_lag_that_a_deeper_search_could_make_up_does_not_end_the_race():
    assert sum(tree.visits for tree in run([Given(0.5), Given(0.55)], 800, doubt=0.1)) == 800


def test_two_ways_to_one_position_are_not_weighed_for_long():
    assert sum(tree.visits for tree in run([Given(0.5), Given(0.5)], 800)) == 800 / LAPS


def test_a_prior_decides_a_short_race_but_not_a_long_one():
    def winner(simulations):
        return run([Given(0.5), Given(0.6, prior=-5)], simulations)[0].worth

    assert [winner(20), winner(2000)] == [0.5, 0.6]


def test_two_threads_grow_two_trees_at_once(monkeypatch):
    both = threading.Barrier(2, timeout=60)
    monkeypatch.setattr(Given, "on_growth", both.wait)
    ranked = run([Given(0.5), Given(0.6)], 2, threads=2)
    assert [tree.visits for tree in ranked] == [1, 1]


@pytest.mark.parametrize("threads", [1, 2])
def test_a_race_that_is_out_of_time_still_ranks_as_many_moves_as_it_has_finalists(threads):
    trees = [Given(worth / 100) for worth in (40, 52, 20, 50, 30)]
    ranked = run(trees, 4000, seconds=-1, finalists=3, threads=threads)
    assert [tree.worth for tree in ranked] == [0.52, 0.4, 0.2]
