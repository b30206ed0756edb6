import numpy as np
import pytest

from ai.network import SIGNAL, chance
from ai.training.learner import Learner, Scale, untrained


def test_a_network_learns_a_rule_that_no_straight_line_gives():
    rng = np.random.default_rng(0)
    rows = rng.uniform((0, -500), (2, 500), (20_000, 2)).astype(np.float32)
    targets = np.where((rows[:, 0] > 1) == (rows[:, 1] > 0), 0.9, 0.2).astype(np.float32)
    learner, scale, other = Learner(untrained(2, 2)), Scale(rows), Scale(rows[:999])
    for _ in range(10):
        learner.learn(scale.apply(rows), targets, 0.01)
    corners = np.array([(0.3, -300), (0.3, 300), (1.7, -300), (1.7, 300)], np.float32)
    learnt = scale.for_raw(learner.network())
    for network in (learnt, other.for_raw(other.for_scaled(learnt))):
        estimates = [chance(network, corner) for corner in corners]
        assert estimates == pytest.approx([0.9, 0.2, 0.2, 0.9], abs=0.05)


@pytest.mark.parametrize("length", [4, 6])
def test_a_row_of_another_length_than_the_network_is_for_is_refused(length):
    with pytest.raises(AssertionError):
        chance(untrained(5, 5), np.zeros(length, np.float32))


def test_a_list_of_signals_is_learnt_and_judged_like_the_row_that_it_stands_for():
    rng, signals, rows = np.random.default_rng(0), np.zeros((1024, 4), SIGNAL), np.zeros((1024, 20))
    signals["input"][:, :3] = rng.integers(20, size=(1024, 3))
    signals["level"][:, :3] = rng.random((1024, 3))
    np.add.at(rows, (np.arange(1024)[:, None], signals["input"]), signals["level"])
    targets, estimates = (rows[:, :10].sum(axis=1) > 0.7).astype(np.float32), []
    for form in (signals, rows.astype(np.float32)):
        learner = Learner(untrained(20, 3))
        for _ in range(5):
            learner.learn(form, targets, 0.01)
        estimates.append([chance(learner.network(), example) for example in form[:50]])
    assert estimates[0] == pytest.approx(estimates[1], abs=0.01)
    assert np.corrcoef(estimates[0], targets[:50])[0, 1] > 0.5
