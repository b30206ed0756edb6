"""Fitting an `ai.network.NeuralNet` to examples: cross-entropy, by Adam."""

import numpy as np

from ai.network import NARROW, SIGNAL, WIDE, Floats, NeuralNet, Signals
from engines.compiler import compiled, scratch

BATCH = 512
MOMENTUM, MEMORY = 0.9, 0.999


def untrained(inputs: int, at_once: int) -> NeuralNet:
    """A network with random weights. `at_once` is how many of its inputs are not 0."""
    random = np.random.default_rng(0)
    shapes = [(inputs, WIDE, at_once), (WIDE, NARROW, WIDE), (NARROW, 1, NARROW)]
    layers = [random.normal(0, busy**-0.5, (rows + 1, units)) for rows, units, busy in shapes]
    return NeuralNet(*(layer.astype(np.float32) for layer in layers))


class Scale:
    """Features of all sizes are learnt best once they have mean 0 and spread 1."""

    def __init__(self, sample: Floats) -> None:
        self._mean, self._spread = sample.mean(axis=0), np.maximum(sample.std(axis=0), 0.3)

    def apply(self, rows: Floats) -> Floats:
        scaled: Floats = (rows - self._mean) / self._spread
        return scaled

    def for_scaled(self, network: NeuralNet) -> NeuralNet:
        """The same function, of features that the scale has been applied to."""
        weights, biases = network.first[:-1], network.first[-1]
        first = np.vstack([weights * self._spread[:, None], biases + self._mean @ weights])
        return network._replace(first=first)

    def for_raw(self, network: NeuralNet) -> NeuralNet:
        weights = network.first[:-1] / self._spread[:, None]
        first = np.vstack([weights, network.first[-1] - self._mean @ weights])
        return network._replace(first=first)


class Unscaled:
    """In place of a `Scale`, for signals."""

    def apply(self, rows: Signals) -> Signals:
        return rows

    def for_scaled(self, network: NeuralNet) -> NeuralNet:
        return network

    for_raw = for_scaled


class Learner:
    """An example is a row of all its features, or of SIGNALs that ends in some of level 0."""

    def __init__(self, start: NeuralNet, damping: float = 0.0) -> None:
        self._damping = damping
        self._random = np.random.default_rng(0)
        self._layers = [layer.copy() for layer in start]
        self._slopes = [np.zeros_like(layer) for layer in start]
        self._squares = [np.zeros_like(layer) for layer in start]
        self._steps = 0

    def network(self) -> NeuralNet:
        return NeuralNet(*(layer.copy() for layer in self._layers))

    def learn(self, rows: Floats | Signals, targets: Floats, rate: float) -> None:
        """One pass over the examples, in a random order."""
        order = self._random.permutation(len(rows))
        for first in range(0, len(order) - BATCH + 1, BATCH):
            batch = order[first : first + BATCH]
            self._step(rows.take(batch, axis=0), targets[batch], rate)

    def _step(self, rows: Floats | Signals, targets: Floats, rate: float) -> None:
        signals = [rows]
        for layer in self._layers:
            sums = _times(signals[-1], layer[:-1]) + layer[-1]
            signals.append(np.maximum(sums, 0))
        error = (0.5 + 0.5 * np.tanh(sums / 2) - targets[:, None]) / BATCH
        self._steps += 1
        rate *= (1 - MEMORY**self._steps) ** 0.5 / (1 - MOMENTUM**self._steps)
        for depth, layer in reversed(list(enumerate(self._layers))):
            slope = _slope(signals[depth], error, layer)
            if depth:
                error = error @ layer[:-1].T * (signals[depth] > 0)
            _descend(layer, slope, self._slopes[depth], self._squares[depth], rate, self._damping)


def _times(rows: Floats | Signals, weights: Floats) -> Floats:
    if rows.dtype != SIGNAL:
        return rows @ weights
    sums = np.zeros((len(rows), WIDE), np.float32)
    _gather(rows, weights, sums)
    return sums


def _slope(rows: Floats | Signals, error: Floats, layer: Floats) -> Floats:
    slope = np.zeros_like(layer)
    slope[-1] = error.sum(axis=0)
    if rows.dtype == SIGNAL:
        _scatter(rows, error, slope)
    else:
        slope[:-1] = rows.T @ error
    return slope


@compiled
def _gather(rows: Signals, weights: Floats, sums: Floats) -> None:
    """Here and in `_scatter`, a row on the stack lets the compiler use whole vectors."""
    total = scratch(WIDE, np.float32)
    for example in range(len(rows)):
        for unit in range(WIDE):
            total[unit] = 0
        for signal in rows[example]:
            source, level = np.uint64(signal.input), signal.level
            if level:
                for unit in range(WIDE):
                    total[unit] += level * weights[source, unit]
        for unit in range(WIDE):
            sums[example, unit] = total[unit]


@compiled
def _scatter(rows: Signals, error: Floats, slope: Floats) -> None:
    blame = scratch(WIDE, np.float32)
    for example in range(len(rows)):
        for unit in range(WIDE):
            blame[unit] = error[example, unit]
        for signal in rows[example]:
            source, level = np.uint64(signal.input), signal.level
            if level:
                for unit in range(WIDE):
                    slope[source, unit] += level * blame[unit]


@compiled
def _descend(
    layer: Floats, slope: Floats, slopes: Floats, squares: Floats, rate: float, damping: float
) -> None:
    """The floors keep a weight that is seldom used from denormal numbers, which are slow."""
    tiny, pace = np.float32(1e-16), np.float32(rate)
    floor = tiny + np.float32(damping * damping)
    for row in range(layer.shape[0]):
        for unit in range(layer.shape[1]):
            new, mean, square = slope[row, unit], slopes[row, unit], squares[row, unit]
            mean += np.float32(1 - MOMENTUM) * (new + tiny - mean)
            square += np.float32(1 - MEMORY) * (new * new + tiny - square)
            slopes[row, unit], squares[row, unit] = mean, square
            layer[row, unit] -= pace * mean / np.sqrt(square + floor)
