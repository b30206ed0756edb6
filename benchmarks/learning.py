"""Fitting an `ai.network.Network` to examples: cross-entropy, by Adam."""

import numpy as np

from ai.network import NARROW, WIDE, Floats, Network

BATCH = 512
MOMENTUM, MEMORY = 0.9, 0.999


class Learner:
    """It learns on features of mean 0 and spread 1, and folds that into the networks it gives."""

    def __init__(self, sample: Floats, start: Network | None = None) -> None:
        self._random = np.random.default_rng(0)
        self._mean, self._spread = sample.mean(axis=0), np.maximum(sample.std(axis=0), 0.3)
        if start:
            weights, biases = start.first[:-1], start.first[-1]
            first = np.vstack([weights * self._spread[:, None], biases + self._mean @ weights])
            self._layers = [first, start.second.copy(), start.last.copy()]
        else:
            shapes = [(sample.shape[1], WIDE), (WIDE, NARROW), (NARROW, 1)]
            self._layers = [self._random_layer(*shape) for shape in shapes]
        self._slopes = [np.zeros_like(layer) for layer in self._layers]
        self._squares = [np.zeros_like(layer) for layer in self._layers]
        self._steps = 0

    def network(self) -> Network:
        first, second, last = self._layers
        weights = first[:-1] / self._spread[:, None]
        first = np.vstack([weights, first[-1] - self._mean @ weights])
        return Network(first, second.copy(), last.copy())

    def learn(self, rows: Floats, targets: Floats, rate: float) -> None:
        """One pass over the examples, in a random order."""
        order = self._random.permutation(len(rows))
        for first in range(0, len(order) - BATCH + 1, BATCH):
            batch = order[first : first + BATCH]
            self._step((rows[batch] - self._mean) / self._spread, targets[batch], rate)

    def _random_layer(self, inputs: int, units: int) -> Floats:
        return self._random.normal(0, inputs**-0.5, (inputs + 1, units)).astype(np.float32)

    def _step(self, rows: Floats, targets: Floats, rate: float) -> None:
        signals = [rows]
        for layer in self._layers:
            sums = signals[-1] @ layer[:-1] + layer[-1]
            signals.append(np.maximum(sums, 0))
        error = (0.5 + 0.5 * np.tanh(sums / 2) - targets[:, None]) / BATCH
        self._steps += 1
        rate *= (1 - MEMORY**self._steps) ** 0.5 / (1 - MOMENTUM**self._steps)
        for depth, layer in reversed(list(enumerate(self._layers))):
            slope = np.vstack([signals[depth].T @ error, error.sum(axis=0)])
            if depth:
                error = error @ layer[:-1].T * (signals[depth] > 0)
            self._slopes[depth] += (1 - MOMENTUM) * (slope - self._slopes[depth])
            self._squares[depth] += (1 - MEMORY) * (slope * slope - self._squares[depth])
            layer -= rate * self._slopes[depth] / (np.sqrt(self._squares[depth]) + 1e-8)
