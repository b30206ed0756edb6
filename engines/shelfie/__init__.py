"""My Shelfie. These functions score a real shelf with the game's own code.

`rows` is six strings of five letters from `CBGFTP.`, top row first; anything else raises
ValueError.
"""

from collections.abc import Sequence

from engines.bits import size
from engines.shelfie.common import meets
from engines.shelfie.personal import MATCH_POINTS, matches
from engines.shelfie.shelf import TYPES, filled, group_points, read_shelf
from engines.shelfie.words import GOALS

__all__ = ["adjacency_points", "goals_met", "personal_points"]


def goals_met(rows: Sequence[str]) -> set[str]:
    """The names of the common goals that a shelf meets."""
    shelf = read_shelf(rows)
    return {goal.name for number, goal in enumerate(GOALS) if meets(shelf, number)}


def adjacency_points(rows: Sequence[str]) -> int:
    """The points for a shelf's groups."""
    return group_points(read_shelf(rows))


def personal_points(rows: Sequence[str], card: Sequence[str]) -> int:
    """The points for a personal goal, which is written like a shelf."""
    wanted = read_shelf(card)
    if (marked := size(filled(wanted))) > TYPES:
        raise ValueError(f"a personal goal marks at most {TYPES} cells, not {marked}")
    return int(MATCH_POINTS[matches(read_shelf(rows), wanted)])
