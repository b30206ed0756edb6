"""Five Lands: a card battle on a grid."""

from collections.abc import Mapping, Sequence

import numpy as np

from engines.lands.tapping import choose_lands

__all__ = ["lands_to_tap"]

_MAX_LANDS, _MAX_AMOUNT = 60, 1_000_000


def lands_to_tap(lands: Sequence[Mapping[str, int]], kin: str, need: int) -> list[int] | None:
    """The indices of the untapped lands that pay a need, in tapping order; None if they cannot.

    >>> lands_to_tap([{"human": 1}, {"human": 2}], "human", 2)
    [1]
    """
    if len(lands) > _MAX_LANDS or not all(isinstance(land, Mapping) for land in lands):
        raise ValueError(f"give up to {_MAX_LANDS} lands, each such as {{'human': 1}}")
    for amount in (need, *(amount for land in lands for amount in land.values())):
        if not isinstance(amount, int | np.integer) or not 0 <= amount <= _MAX_AMOUNT:
            raise ValueError(f"{amount!r} is not a whole number from 0 to {_MAX_AMOUNT}")
    output = np.zeros((len(lands), 2), np.int64)  # this kin, and all others together
    for row, land in zip(output, lands, strict=True):
        row[:] = land.get(kin, 0), sum(land.values()) - land.get(kin, 0)
    order = np.zeros(len(lands), np.int64)
    count = choose_lands(output, (1 << len(lands)) - 1, 0, int(need), order)
    return None if count < 0 else [int(land) for land in order[:count]]
