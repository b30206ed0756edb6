"""The search of what follows one move, which can be grown a little at a time."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray


class Tree(ABC):
    """In all trees with one seed, the nth simulation meets the same cards and dice."""

    stride: ClassVar[int]  # simulations between two looks at the clock

    def __init__(self, code: int, prior: float) -> None:
        self.code, self.prior = code, prior
        self.visits = 0
        self._rewards = np.zeros(0)

    @property
    def rewards(self) -> NDArray[np.float64]:
        """The mover's, from each simulation so far."""
        return self._rewards[: self.visits]

    def make_room(self, visits: int) -> None:
        """For this many in all."""
        self._rewards = np.concatenate([self.rewards, np.zeros(visits - self.visits)])

    def grow(self, simulations: int) -> None:
        assert self.visits + simulations <= len(self._rewards)
        self._simulate(simulations)
        self.visits += simulations

    @abstractmethod
    def _simulate(self, simulations: int) -> None:
        """Write this many more rewards."""

    @abstractmethod
    def fell(self) -> None:
        """Free the nodes. The rewards stay."""
