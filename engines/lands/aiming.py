"""Whom an effect can touch."""

from engines.bits import lowest
from engines.compiler import compiled
from engines.lands.battle import CARDS, Battle, card_at, owner
from engines.lands.board import BOARD, CELLS, COLUMN, COLUMNS, LAND_ROW, ROW, spread
from engines.lands.vocabulary import (
    ALL,
    CREATURE,
    ENEMY,
    FRIEND,
    ITS_ROW,
    ON_CAST,
    OWN_LAND,
    SELF,
)

NO_TARGET = CELLS  # what a move names in place of a cell


@compiled
def cell_of(battle: Battle, source: int) -> int:
    """Where a land is or a creature stands, or NO_TARGET."""
    seat = owner(battle, source)
    if source >= CARDS:
        return LAND_ROW[seat] + (source - CARDS) % COLUMNS
    cells = battle.army[seat]
    while cells:
        if card_at(battle, lowest(cells)) == source:
            return lowest(cells)
        cells &= cells - 1
    return NO_TARGET


@compiled
def fitting(battle: Battle, seat: int, whom: int) -> int:
    """The cells of all the creatures or lands of a kind."""
    if whom in (FRIEND, ENEMY):
        return int(battle.army[seat if whom == FRIEND else 1 - seat])
    if whom == CREATURE:
        return int(battle.army[0] | battle.army[1])
    return battle.standing & ROW << LAND_ROW[seat if whom == OWN_LAND else 1 - seat]


@compiled
def in_range(battle: Battle, source: int, place: int, cell: int) -> int:
    """What fits an effect whose source is in this cell. A spell's is its caster's row of lands."""
    seat, reach = owner(battle, source), battle.reach[source, place]
    origin = ROW << LAND_ROW[seat] if battle.when[source, place] == ON_CAST else 1 << cell
    cells = fitting(battle, seat, battle.whom[source, place])
    return cells & spread(origin, reach, BOARD) if reach else cells


@compiled
def line_through(cell: int, area: int) -> int:
    return ROW << cell - cell % COLUMNS if area == ITS_ROW else COLUMN << cell % COLUMNS


@compiled
def aims(battle: Battle, source: int, when: int, cell: int) -> int:
    """The cells of which a move must name one, or just NO_TARGET if its effects need none."""
    for place in range(battle.effects[source]):
        is_aimed = battle.whom[source, place] > SELF and battle.area[source, place] != ALL
        if is_aimed and battle.when[source, place] == when:
            return in_range(battle, source, place, cell) & ~((source < CARDS) << cell)
    return 1 << NO_TARGET
