"""How strong each rung is, in Elo points."""

from ai.levels import RUNGS, SPELLINGS

NORMAL_RATING = 1150  # in every game
_ASSUMED = (550, 700, 850, 1000, 1150, 1300, 1450, 1600)
MEASURED: dict[str, tuple[int, ...]] = {}  # by `python -m benchmarks.figures strength`


def rating_of(game: str, level: str) -> int | None:
    """None for a bot that is no rung. In a game that is not measured, the steps are assumed."""
    if level not in SPELLINGS:
        return None
    return MEASURED.get(game, _ASSUMED)[RUNGS[SPELLINGS[level]] - 1]
