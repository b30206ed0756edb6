"""Whether the chances that a bot gives come true."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from ai.policy import RULES_ALONE


class Forecast(NamedTuple):
    chance: float
    share: float  # of the win, in the end


class Fifth(NamedTuple):
    said: float
    won: float
    positions: int


def fifths(forecasts: Sequence[Forecast]) -> list[Fifth]:
    """Those of the range of chances in which there are any."""
    bins = [[it for it in forecasts if min(4, int(5 * it.chance)) == n] for n in range(5)]
    return [
        Fifth(fmean(it.chance for it in each), fmean(it.share for it in each), len(each))
        for each in bins
        if each
    ]


def best_fit(forecasts: Sequence[Forecast], players: int) -> tuple[float, float]:
    """The sharpness and the optimism, on top of the policy's, with the least squared error."""

    def error(fit: tuple[float, float]) -> float:
        policy = replace(RULES_ALONE, sharpness=fit[0], optimism=fit[1])
        return math.fsum((policy.calibrated(p, players) - share) ** 2 for p, share in forecasts)

    return min(((a / 20, b / 20) for a in range(4, 51) for b in range(-12, 13)), key=error)
