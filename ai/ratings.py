"""How strong each rung is, in Elo points."""

from ai.levels import RUNGS, SPELLINGS

NORMAL_RATING = 1150  # in every game
_ASSUMED = (550, 700, 850, 1000, 1150, 1300, 1450, 1600)
# By `python -m benchmarks.figures strength`. Some top steps are assumed: see the docs.
MEASURED: dict[str, tuple[int, ...]] = {
    "shelfie": (60, 330, 630, 920, 1150, 1200, 1270, 1320),
    "crazy": (710, 810, 880, 1050, 1150, 1170, 1190, 1210),
    "lands": (480, 650, 750, 880, 1150, 1270, 1360, 1440),
}


def rating_of(game: str, level: str) -> int | None:
    """None for a bot that is no rung. In a game that is not measured, the steps are assumed."""
    if level not in SPELLINGS:
        return None
    return MEASURED.get(game, _ASSUMED)[RUNGS[SPELLINGS[level]] - 1]
