"""How strong each rung is, in Elo points."""

from ai.levels import RUNGS, SPELLINGS

NORMAL_RATING = 1150  # in every game
_ASSUMED = (550, 700, 850, 1000, 1150, 1300, 1450, 1600)
# By `python -m benchmarks.figures strength`.
MEASURED: dict[str, tuple[int, ...]] = {
    "shelfie": (60, 330, 630, 920, 1150, 1210, 1250, 1270),
    "crazy": (710, 810, 880, 1050, 1150, 1170, 1180, 1190),
    "lands": (430, 680, 800, 910, 1150, 1250, 1340, 1410),
}


def rating_of(game: str, level: str) -> int | None:
    """None for a bot that is no rung. In a game that is not measured, the steps are assumed."""
    if level not in SPELLINGS:
        return None
    return MEASURED.get(game, _ASSUMED)[RUNGS[SPELLINGS[level]] - 1]
