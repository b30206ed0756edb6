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


def best_sharpness(forecasts: Sequence[Forecast], players: int) -> float:
    """The factor on log odds with the least squared error."""

    def error(sharpness: float) -> float:
        policy = replace(RULES_ALONE, sharpness=sharpness)
        return math.fsum((policy.calibrated(p, players) - share) ** 2 for p, share in forecasts)

    return min((step / 50 for step in range(10, 151)), key=error)
