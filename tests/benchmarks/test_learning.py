import numpy as np
import pytest

from ai.network import Network, chance
from benchmarks.fit_crazy import examples, fit
from benchmarks.learning import Learner


def test_a_network_learns_a_rule_that_no_straight_line_gives():
    rng = np.random.default_rng(0)
    rows = rng.uniform((0, -500), (2, 500), (20_000, 2)).astype(np.float32)
    targets = np.where((rows[:, 0] > 1) == (rows[:, 1] > 0), 0.9, 0.2).astype(np.float32)
    learner = Learner(rows)
    for _ in range(10):
        learner.learn(rows, targets, 0.01)
    corners = np.array([(0.3, -300), (0.3, 300), (1.7, -300), (1.7, 300)], np.float32)
    for network in (learner.network(), Learner(rows[:999], learner.network()).network()):
        estimates = [chance(network, corner) for corner in corners]
        assert estimates == pytest.approx([0.9, 0.2, 0.2, 0.9], abs=0.05)


def test_training_writes_a_network_and_goes_on_from_it(tmp_path, monkeypatch):
    monkeypatch.setattr("benchmarks.fit_crazy.EXAMPLES", 2000)
    networks = []
    for _ in range(2):
        fit(tmp_path / "crowd.npz", (3, 4), rounds=1, first_rate=1e-3)
        networks.append(Network.read(tmp_path / "crowd.npz"))
    assert 0 < np.abs(networks[0].last - networks[1].last).max() < 0.02
    _, targets, _ = examples(networks[1], (3,), np.ones(1, np.uint64))
    assert len(targets) > 1000 and 0 <= targets.min() < 0.5 < targets.max() <= 1
