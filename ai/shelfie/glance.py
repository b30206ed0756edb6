"""A quick look at every move, to find the few that are worth evaluating.

Its weights are rounded from a logit model of which move the evaluation ranks first. The best of
its first six moves is on average an eighth of a point behind the best of all.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.search import Menu, insert
from ai.shelfie.distance import distance
from ai.shelfie.features import horizon
from engines.bits import lowest, size
from engines.compiler import compiled, scratch
from engines.record import MAX_MOVES, Ints
from engines.shelfie.board import MOST_TILES, cell_of, count_of, list_takes
from engines.shelfie.common import meets
from engines.shelfie.personal import CARDS
from engines.shelfie.record import Room
from engines.shelfie.shelf import (
    CELLS,
    COLUMNS,
    LARGEST_GROUP,
    RIGHT,
    ROWS,
    TYPES,
    UP,
    beside,
    filled,
    first_group,
    height,
)

# For a tile:
_GROUP = np.array([0.0, 0.0, 1.5, 2.6, 2.6, 3.0, 3.1, 0.5, 1.8])  # by the size that it makes
_MATCH, _MISMATCH, _BESIDE_MATCH = 2.0, -2.0, 1.0  # on the personal goal; beside its open cell
_BLOCK = -0.4  # in a cell that another type's group could have grown into
_TILE_LATE, _TILE_EARLY = -0.2, 0.9  # with no more tiles to come; with a whole shelf to come
# For a move:
_HEIGHT, _FULL_COLUMN, _GOAL = -0.4, 1.1, 3.5

_MOST_TAKES = MAX_MOVES // 2
_SPOTS = TYPES * COLUMNS * RIGHT  # a type and a cell


@compiled
def shortlist(room: Room, menu: Menu, length: int, every_place: bool) -> int:
    """Without `every_place`, short takes that differ only in where their tiles lie count as one."""
    cells, near = filled(room.shelf[room.active]), _fewest_missing(room)
    takes, touching = scratch(_MOST_TAKES, np.int64), scratch(_SPOTS, np.int8)
    worth = scratch(_SPOTS, np.float32)
    _survey(room, touching, worth)
    count, seen = 0, 0
    for take in range(list_takes(room, 0, MOST_TILES, takes, 0)):
        code, tiles = takes[take], count_of(takes[take])
        types = _type(room, code, 0), _type(room, code, 1), _type(room, code, 2)
        if tiles < MOST_TILES and not every_place:
            kinds = 1 << types[0] + (tiles - 1) * (types[1] + 1) * TYPES
            if seen & kinds:
                continue
            seen |= kinds
        for column in range(COLUMNS):
            level = height(cells, column)
            if level + tiles > ROWS:
                continue
            value = _HEIGHT * level + _FULL_COLUMN * (level + tiles == ROWS)
            first, under, group = column * RIGHT + level, -1, 0
            for i in range(MOST_TILES):  # a fixed count spares the mispredicted branches
                spot = np.uint64((first + i) * TYPES + types[i])
                group, under = group * (types[i] == under) + touching[spot] + 1, types[i]
                gain = worth[spot] + _GROUP[np.uint64(min(group, len(_GROUP) - 1))]
                value += gain * (i < tiles)
            if tiles >= near and _meets_a_goal(room, code, 1 << first):
                value += _GOAL
            if count < length or value > menu[count - 1].prior:
                count = insert(menu, count, length, code | column, value)
    return count


@compiled
def _survey(room: Room, touching: Ints, worth: NDArray[np.float32]) -> None:
    """For each empty cell and type: the tiles in the groups beside it, and what else it gains."""
    shelf, card = room.shelf[room.active], CARDS[room.face[room.active]]
    cells, marked, wanted = filled(shelf), filled(card), 0
    each = _TILE_LATE + (_TILE_EARLY - _TILE_LATE) * horizon(room, room.active) / CELLS
    for spot in range(_SPOTS):
        touching[spot], worth[spot] = 0, each
    for tile in range(TYPES):
        left = shelf[tile]
        while left:
            group = first_group(left)
            left ^= group
            gaps = beside(group) & ~cells
            wanted |= gaps * (2 <= size(group) < LARGEST_GROUP)
            _add(touching, tile, gaps, size(group))
    for tile in range(TYPES):
        own = card[tile] & ~cells
        _add(worth, tile, own, _MATCH)
        _add(worth, tile, marked & ~cells ^ own, _MISMATCH)
        _add(worth, tile, beside(own) & ~cells, _BESIDE_MATCH)
        _add(worth, tile, wanted & ~beside(shelf[tile]), _BLOCK)


@compiled
def _add(table: NDArray[Any], tile: int, cells: int, amount: float) -> None:
    while cells:
        table[np.uint64(lowest(cells) * TYPES + tile)] += amount
        cells &= cells - 1


@compiled
def _type(room: Room, code: int, i: int) -> int:
    """Of a take's ith tile. Past its last, any type will do."""
    return max(0, int(room.board[np.uint64(cell_of(code, i))]))


@compiled
def _fewest_missing(room: Room) -> int:
    fewest = MOST_TILES + 1
    for i in range(room.goal_count):
        if not room.token[room.active, i]:
            fewest = min(fewest, distance(room.shelf[room.active], room.goal[i])[0])
    return fewest


@compiled
def _meets_a_goal(room: Room, code: int, first: int) -> bool:
    shelf, met = room.shelf[room.active], False
    _toggle(room, shelf, code, first)
    for i in range(room.goal_count):
        met |= not room.token[room.active, i] and meets(shelf, room.goal[i])
    _toggle(room, shelf, code, first)
    return met


@compiled
def _toggle(room: Room, shelf: Ints, code: int, first: int) -> None:
    for i in range(count_of(code)):
        shelf[room.board[cell_of(code, i)]] ^= first << i * UP
