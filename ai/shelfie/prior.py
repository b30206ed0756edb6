"""The prior: a quick linear score for every move, to find the few that are worth evaluating."""

from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.network import Floats
from ai.search import Menu, insert
from ai.shelfie.distance import bearing, distance
from ai.shelfie.encoding import horizon
from engines.bits import lowest, size
from engines.compiler import compiled, scratch
from engines.record import MAX_MOVES, Ints
from engines.shelfie.board import MOST_TILES, cell_of, count_of, list_takes
from engines.shelfie.common import GOAL_COUNT, meets
from engines.shelfie.personal import CARDS, matches
from engines.shelfie.record import Room
from engines.shelfie.rules import top_token
from engines.shelfie.shelf import (
    BOTTOM_ROW,
    COLUMNS,
    LARGEST_GROUP,
    RIGHT,
    ROWS,
    TYPES,
    UP,
    WHOLE_SHELF,
    beside,
    filled,
    first_group,
    height,
)

_LARGEST = 8  # of the groups that are told apart
_TABLES = {
    "tile: by the size of the group that it makes": _LARGEST + 1,
    "tile: on the personal goal, against it, or beside its open cell": 3,
    "the same, for each match that is made or still open": 2,
    "tile: in a cell that another type's group could grow into, by its size": LARGEST_GROUP,
    "tile: by the turns to come": 5,
    "tile: by common goal, and whether it helps or harms": GOAL_COUNT * 2,
    "move: by the height of the column": ROWS,
    "move: by the cells that it leaves in the column": 3,
    "move: by the tiles that it takes": MOST_TILES,
    "move: it meets a common goal": 1,
}
_GROUP, _CARD, _STAKE, _BLOCK, _PACE, _BEARING, _HEIGHT, _LEFT, _TILES, _GOAL, TERMS = accumulate(
    _TABLES.values(), initial=0
)

_MOST_TAKES = MAX_MOVES // 2
_SPOTS = TYPES * COLUMNS * RIGHT  # a type and a cell


@compiled
def shortlist(room: Room, weights: Floats, menu: Menu, length: int, every_place: bool) -> int:
    """Without `every_place`, short takes that differ only in where their tiles lie count as one."""
    cells, near = filled(room.shelf[room.active]), _fewest_missing(room)
    takes, touching = scratch(_MOST_TAKES, np.int64), scratch(_SPOTS, np.int8)
    worth = scratch(_SPOTS, np.float32)
    _survey(room, weights, touching, worth)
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
            value = weights[_HEIGHT + level] + weights[_TILES + tiles - 1]
            value += weights[_LEFT + min(ROWS - level - tiles, 2)]
            first, under, group = column * RIGHT + level, -1, 0
            for i in range(MOST_TILES):  # a fixed count spares the mispredicted branches
                spot = np.uint64((first + i) * TYPES + types[i])
                group, under = group * (types[i] == under) + touching[spot] + 1, types[i]
                gain = worth[spot] + weights[np.uint64(_GROUP + min(group, _LARGEST))]
                value += gain * (i < tiles)
            if tiles >= near and _meets_a_goal(room, code, 1 << first):
                value += weights[_GOAL]
            if count < length or value > menu[count - 1].prior:
                count = insert(menu, count, length, code | column, value)
    return count


@compiled
def _survey(room: Room, weights: Floats, touching: Ints, worth: Floats) -> None:
    """For each empty cell and type: the tiles in the groups beside it, and what else it gains."""
    shelf, card = room.shelf[room.active], CARDS[room.face[room.active]]
    cells, marked, to_come = filled(shelf), filled(card), horizon(room, room.active)
    each = weights[_PACE + (to_come > 3) + (to_come > 6) + (to_come > 12) + (to_come > 20)]
    reach = (cells + BOTTOM_ROW & WHOLE_SHELF) * 7 & WHOLE_SHELF  # the cells that one move can fill
    for spot in range(_SPOTS):
        touching[spot], worth[spot] = 0, each
    for tile in range(TYPES):
        left = shelf[tile]
        while left:
            group = first_group(left)
            left ^= group
            gaps = beside(group) & ~cells
            _add(touching, tile, gaps, size(group))
            block = weights[_BLOCK + min(size(group), LARGEST_GROUP) - 1]
            _hinder(worth, tile, gaps & reach, block)
    stake = matches(shelf, card) + size(marked & ~cells) - 4
    for tile in range(TYPES):
        own = card[tile] & ~cells
        _add(worth, tile, own, weights[_CARD] + stake * weights[_STAKE])
        _add(worth, tile, marked & ~cells ^ own, weights[_CARD + 1] + stake * weights[_STAKE + 1])
        _add(worth, tile, beside(own) & ~cells, weights[_CARD + 2])
    helps, harms = scratch(TYPES, np.int64), scratch(TYPES, np.int64)
    for i in range(room.goal_count):
        if not room.token[room.active, i] and distance(shelf, room.goal[i])[0] <= to_come:
            bearing(shelf, room.goal[i], helps, harms)
            token, term = top_token(room, i) / 8, _BEARING + 2 * room.goal[i]
            for tile in range(TYPES):
                _add(worth, tile, helps[tile] & reach, token * weights[term])
                _add(worth, tile, harms[tile] & reach, token * weights[term + 1])


@compiled
def _add(table: NDArray[Any], tile: int, cells: int, amount: float) -> None:
    while cells:
        table[np.uint64(lowest(cells) * TYPES + tile)] += amount
        cells &= cells - 1


@compiled
def _hinder(worth: Floats, tile: int, cells: int, amount: float) -> None:
    """`_add`, for every type but this."""
    while cells:
        for other in range(TYPES):
            worth[np.uint64(lowest(cells) * TYPES + other)] += amount * (other != tile)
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
