"""The lie of the land, from one seat's side."""

import numpy as np

from engines.bits import size
from engines.compiler import compiled
from engines.lands.battle import Battle
from engines.lands.board import COLUMN, COLUMNS, LAND_ROW, ROW, ROWS

# By the set of columns that have a land, and by column: how far it is to the nearest of them.
DETOUR = np.array(
    [
        [
            min((abs(land - column) for land in range(COLUMNS) if lands >> land & 1), default=0)
            for column in range(COLUMNS)
        ]
        for lands in range(1 << COLUMNS)
    ]
)


@compiled
def rank(seat: int, cell: int) -> int:
    """How many rows a cell is from a seat's own lands."""
    return ROWS - 1 - cell // COLUMNS if seat else cell // COLUMNS


@compiled
def ahead_of(seat: int, cell: int) -> int:
    """The cells further on in a column."""
    return COLUMN << cell % COLUMNS & ((1 << cell) - 1 if seat else -2 << cell)


@compiled
def lands_of(battle: Battle, seat: int) -> int:
    """As a set of columns."""
    return battle.standing >> LAND_ROW[seat] & ROW


@compiled
def lands_left(battle: Battle, seat: int) -> int:
    return size(lands_of(battle, seat))


@compiled
def land_life(battle: Battle, seat: int) -> int:
    total = 0
    for land in range(LAND_ROW[seat], LAND_ROW[seat] + COLUMNS):
        total += battle.health[land]
    return total
