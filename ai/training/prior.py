"""Fitting a cheap prior, which is linear in its weights, to the choices of the value network."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ai.network import Floats
from ai.search import Menu

Position = TypeVar("Position")

_STEPS, _RIDGE = 8, 1.0


def fit_prior(
    positions: Iterable[Position],
    terms: int,
    priors: Callable[[Position, Floats], Menu],
    values: Callable[[Position], Menu],
) -> Floats:
    """The weights with which a softmax of the priors is most like one of the values.

    Both list the same moves, in any order. The prior's terms are found by giving it one weight at
    a time, so a game writes it only once.
    """
    units, blocks, logits = np.eye(terms, dtype=np.float32), [], []
    for position in positions:
        blocks.append(np.array([_by_code(priors(position, unit)) for unit in units]).T)
        logits.append(_by_code(values(position)))
    lengths = np.array([len(block) for block in blocks])
    starts, rows = np.cumsum(lengths) - lengths, np.concatenate(blocks)

    def softmax(scores: NDArray[Any]) -> NDArray[Any]:
        odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(lengths))
        shares: NDArray[Any] = odds / np.add.reduceat(odds, starts).repeat(lengths)
        return shares

    wanted, weights = softmax(np.concatenate(logits)), np.zeros(terms)
    for step in range(_STEPS):  # Newton's. The first are halved, as they would overshoot
        shares = softmax(rows @ weights)
        means = np.add.reduceat(weighted := rows * shares[:, None], starts)
        curvature = weighted.T @ rows - means.T @ means + _RIDGE * np.eye(terms)
        slope = rows.T @ (wanted - shares) - _RIDGE * weights
        weights += np.linalg.solve(curvature, slope) * (0.5 if step < _STEPS // 2 else 1)
    return weights.astype(np.float32)


def _by_code(menu: Menu) -> NDArray[np.float64]:
    priors: NDArray[np.float64] = menu["prior"][menu["code"].argsort()]
    return priors
