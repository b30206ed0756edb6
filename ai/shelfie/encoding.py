"""What the value network sees of one seat, as a list of signals.

No signal names a type of tile, so what is learnt of cats holds for books.
"""

from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.network import Signals, emit
from ai.shelfie.distance import OUT_OF_REACH, distance, lines_of, shapes_of
from engines.bits import lowest, size
from engines.compiler import compiled, inlined, scratch
from engines.record import CHANCE, MAX_PLAYERS, NOBODY, NOTHING, SCORE, UNKNOWN, Ints
from engines.shelfie.board import MOST_TILES, free_in_row
from engines.shelfie.common import EIGHT_SAME, FOUR_QUADS, GOAL_COUNT, SIX_PAIRS, types_in
from engines.shelfie.personal import CARDS
from engines.shelfie.record import SIDE, Room
from engines.shelfie.rules import top_token
from engines.shelfie.shelf import (
    BOTTOM_ROW,
    CELLS,
    COLUMNS,
    LARGEST_GROUP,
    RIGHT,
    ROWS,
    TYPES,
    WHOLE_SHELF,
    beside,
    count_groups,
    filled,
    height,
)

Stock = NDArray[Any]  # of _STOCK, by type

MOST_SIGNALS = 288
_SUPPLY = np.array([0, 1, 2, 3, 3, 4, 4, *[5] * 16])  # by the tiles of a type on the board
_REFILL, _SUPPLIES = 6, 7  # the supply while the board is being filled; and how many there are
# The best take that has a type: none, it alone, two or three with it, two of it, or three of it.
_ALONE, _IN_TWO, _IN_THREE, _PAIR, _TRIPLE, _UNSEEN = range(1, 7)
_ACCESSES = 2 * (_UNSEEN + 1)  # each by whether the seat is to move
_LOWER_ROWS = 0x0F * BOTTOM_ROW  # a column with room here has room for three
_STOCK = np.dtype([("supply", "i8"), ("access", "i8")])

_TABLES = {
    "group that can grow: by size, and open cells beside it now and later": LARGEST_GROUP * 3 * 3,
    "the same: by size, whether it can grow now, and supply": LARGEST_GROUP * 2 * _SUPPLIES,
    "two groups that one tile would join: by sizes, and whether now": LARGEST_GROUP**2 * 2,
    "column: by its distance from the edge, and height": 3 * (ROWS + 1),
    "its next cell: by the two largest growing groups beside it, and room": 6 * 6 * 3,
    "step between columns: by whether at the edge, and rise": 2 * 9,
    "personal goal: by variant, matches, and cells still open": 2 * 7 * 7,
    "open cell of it: by tiles to go under it, own group beside it, and another's": 6 * 3 * 2,
    "the same: by tiles to go under it, and supply": 4 * _SUPPLIES,
    "tiles to come": CELLS + 1,
    "turn: by players, turns to wait, and place in the round": 3 * MAX_PLAYERS * MAX_PLAYERS,
    "race: by tiles behind the fullest other shelf": 17,
    "race: by the fewest turns that fill this shelf, and another": 8 * 8,
    "tiles on the board: by threes, and whether the seat is to move": 16 * 2,
    "common goal: by goal, and tiles missing": GOAL_COUNT * 18,
    "common goal: by goal, and spare ways": GOAL_COUNT * 4,
    "common goal: by goal, and tiles to come that it does not need": GOAL_COUNT * 12,
    "common goal: by tiles missing, and those that the nearest rival lacks": 9 * 10,
    "common goal: by goal, tiles missing of one type, and supply": GOAL_COUNT * 5 * _SUPPLIES,
    "way to it: by goal, tiles in it, and types in it or tiles to go under it": GOAL_COUNT * 7 * 8,
    "group that can grow now: by size, room above it, and access": LARGEST_GROUP * 3 * _ACCESSES,
    "open cell of the personal goal: by tiles to go under it, and access": 3 * _ACCESSES,
    "tile that a common goal lacks: by tiles missing, to go under, and access": 2 * 3 * _ACCESSES,
    "takes: of two, of three, and whether the seat is to move": 5 * 4 * 2,
    "type: by access": _ACCESSES,
}
(
    _GROUP,
    _FED,
    _JOIN,
    _COLUMN,
    _NEXT,
    _STEP,
    _CARD,
    _OPEN,
    _OPEN_FED,
    _HORIZON,
    _TURN,
    _BEHIND,
    _FINISH,
    _BOARD,
    _GOAL,
    _SPARE,
    _SLACK,
    _RIVAL,
    _GOAL_FED,
    _WAY,
    _GROUP_READY,
    _OPEN_READY,
    _GOAL_READY,
    _TAKES,
    _READY,
    INPUTS,
) = accumulate(_TABLES.values(), initial=0)


@compiled
def encode(room: Room, seat: int, row: Signals) -> int:
    """Returns the number of signals."""
    stock = scratch(TYPES, _STOCK)
    count = _board(room, seat, stock, row)
    count, contested = _groups(room.shelf[seat], stock, row, count)
    count = _personal_goal(room, seat, stock, contested, row, count)
    count = _race(room, seat, row, count)
    for i in range(room.goal_count):
        if not room.token[seat, i]:
            count = _common_goal(room, seat, i, stock, row, count)
    return count


@compiled
def horizon(room: Room, seat: int) -> int:
    """About how many more tiles a seat will get to place."""
    space = CELLS - size(filled(room.shelf[seat]))
    if room.finisher == NOBODY:
        return min(space, CELLS - _fullest_other(room, seat) + 2)
    turns_before = (seat - room.active) % room.players
    turns_left = 0 if room.awaits in (SCORE, NOTHING) else (room.first - room.active) % room.players
    return min(space, MOST_TILES) if turns_before < turns_left else 0


@compiled
def _fullest_other(room: Room, seat: int) -> int:
    most = 0
    for other in range(room.players):
        if other != seat:
            most = max(most, size(filled(room.shelf[other])))
    return most


@compiled
def _board(room: Room, seat: int, stock: Stock, row: Signals) -> int:
    """Also writes, for each type, how much of it there is and how it can be taken."""
    tally, is_mover = 0, seat == room.active
    for cell in range(SIDE * SIDE):
        tally += 1 << 8 * (room.board[cell] + 1)  # a byte for the empty cells, and for each type
    for tile in range(TYPES):
        tiles = min(tally >> 8 * (tile + 1) & 0xFF, len(_SUPPLY) - 1)
        stock[tile].supply = _REFILL if room.awaits == CHANCE else _SUPPLY[tiles]
        stock[tile].access = _UNSEEN if room.awaits == CHANCE else 0
    twos = threes = 0
    below, further = free_in_row(room, 0), free_in_row(room, 1)
    for line in range(SIDE):
        here, below = below, further
        further = free_in_row(room, line + 2) if line + 2 < SIDE else 0
        across, down, first = here & here >> 1, here & below, line * SIDE
        twos += _note_takes(room, stock, first, across, 1, 2)
        twos += _note_takes(room, stock, first, down, SIDE, 2)
        threes += _note_takes(room, stock, first, across & here >> 2, 1, 3)
        threes += _note_takes(room, stock, first, down & further, SIDE, 3)
        _note_takes(room, stock, first, here & ~(across | down), 1, 1)
    fullness = min((SIDE * SIDE - (tally & 0xFF)) // 3, 15)
    count = emit(row, 0, _BOARD + fullness * 2 + is_mover, 1.0)
    count = emit(row, count, _TAKES + (min(twos, 4) * 4 + min(threes, 3)) * 2 + is_mover, 1.0)
    for tile in range(TYPES):
        if stock[tile].access in (_PAIR, _TRIPLE):
            count = emit(row, count, _READY + stock[tile].access * 2 + is_mover, 1.0)
        stock[tile].access = stock[tile].access * 2 + is_mover
    return count


@inlined
def _note_takes(room: Room, stock: Stock, first: int, starts: int, step: int, tiles: int) -> int:
    """Those that start in these cells of a row. Returns how many they are."""
    left = starts
    while left:
        cell, run, before = first + lowest(left), 0, -1
        for i in range(tiles):
            tile = room.board[np.uint64(cell + i * step)]
            run, before = run * (tile == before) + 1, tile
            kind = stock[np.uint64(tile)]
            kind.access = max(kind.access, tiles if run == 1 else _IN_THREE + run - 1)
        left &= left - 1
    return size(starts)


@compiled
def _group_at(cell: int, cells: int) -> int:
    group, grown = 0, cell
    while grown != group:
        group, grown = grown, grown | beside(grown) & cells
    return group


@compiled
def _place(spots: int, tiles: int, largest: Ints, second: Ints) -> None:
    """Enter a group among the two largest of each column in which it has one of these cells."""
    while spots:
        column = lowest(spots) // RIGHT
        second[column] = max(second[column], min(largest[column], tiles))
        largest[column] = max(largest[column], tiles)
        spots &= spots - 1


@compiled
def _groups(shelf: Ints, stock: Stock, row: Signals, count: int) -> tuple[int, int]:
    """Also returns the cells that a group worth growing could grow into."""
    cells = filled(shelf)
    tops, border, wanted = cells + BOTTOM_ROW & WHOLE_SHELF, beside(WHOLE_SHELF ^ cells), 0
    reaches, sizes = scratch(CELLS, np.int64), scratch(CELLS, np.int64)
    largest, second = scratch(COLUMNS, np.int64), scratch(COLUMNS, np.int64)
    for column in range(COLUMNS):
        largest[column] = second[column] = 0
    for tile in range(TYPES):
        seeds, found = shelf[tile] & border, 0
        while seeds:
            group = _group_at(seeds & -seeds, shelf[tile])
            seeds &= ~group
            gaps, kind = beside(group) & ~cells, min(size(group), LARGEST_GROUP) - 1
            now, later = min(size(gaps & tops), 2), min(size(gaps & ~tops), 2)
            count = emit(row, count, _GROUP + (kind * 3 + now) * 3 + later, 1.0)
            fed = (kind * 2 + (now > 0)) * _SUPPLIES + stock[tile].supply
            count = emit(row, count, _FED + fed, 1.0)
            if now:
                spots = gaps & tops
                room = (spots << 1 & WHOLE_SHELF != 0) + (spots & _LOWER_ROWS != 0)
                ready = (kind * 3 + room) * _ACCESSES + stock[tile].access
                count = emit(row, count, _GROUP_READY + ready, 1.0)
            for other in range(found):
                shared = gaps & reaches[other]
                if shared:
                    pair = max(kind, sizes[other]) * LARGEST_GROUP + min(kind, sizes[other])
                    count = emit(row, count, _JOIN + pair * 2 + (shared & tops != 0), 1.0)
            reaches[found], sizes[found], found = gaps, kind, found + 1
            if kind < LARGEST_GROUP - 1:
                wanted |= gaps * (kind > 0)
                _place(gaps & tops, kind + 1, largest, second)
    for column in range(COLUMNS):
        level, inset = height(cells, column), min(column, COLUMNS - 1 - column)
        count = emit(row, count, _COLUMN + inset * (ROWS + 1) + level, 1.0)
        if level < ROWS:
            beside_it, room = largest[column] * 6 + second[column], min(ROWS - level, 3) - 1
            count = emit(row, count, _NEXT + beside_it * 3 + room, 1.0)
        if inset < 2:
            rise = height(cells, column + (1 if column < 2 else -1)) - level
            count = emit(row, count, _STEP + inset * 9 + 4 + max(-4, min(rise, 4)), 1.0)
    return count, wanted


@compiled
def _personal_goal(
    room: Room, seat: int, stock: Stock, contested: int, row: Signals, count: int
) -> int:
    if room.face[seat] == UNKNOWN:
        return count
    shelf, level, matched, still_open = room.shelf[seat], 0.5 if room.house else 1.0, 0, 0
    cells = filled(shelf)
    for tile in range(TYPES):
        cell = CARDS[room.face[seat], tile]
        matched += cell & shelf[tile] != 0
        if not cell & cells:
            under, own = _tiles_under(cell, cells), beside(cell) & shelf[tile]
            touches = (own != 0) + (beside(own) & shelf[tile] != 0)
            is_contested = touches < 2 and cell & contested != 0
            count = emit(row, count, _OPEN + (under * 3 + touches) * 2 + is_contested, level)
            count = emit(
                row, count, _OPEN_FED + min(under, 3) * _SUPPLIES + stock[tile].supply, level
            )
            if under < MOST_TILES:
                ready = under * _ACCESSES + stock[tile].access
                count = emit(row, count, _OPEN_READY + ready, level)
            still_open += 1
    return emit(row, count, _CARD + ((room.house != 0) * 7 + matched) * 7 + still_open, 1.0)


@compiled
def _tiles_under(wanted: int, cells: int) -> int:
    """The other cells that must be filled before these can be."""
    below = wanted
    for _ in range(ROWS - 1):
        below |= below >> 1 & WHOLE_SHELF
    return size(below & ~cells & ~wanted)


@compiled
def _race(room: Room, seat: int, row: Signals, count: int) -> int:
    own, theirs = filled(room.shelf[seat]), 7
    for other in range(room.players):
        if other != seat:
            theirs = min(theirs, _turns_to_fill(filled(room.shelf[other])))
    wait = seat - room.active + room.players * (seat < room.active)
    place = seat - room.first + room.players * (seat < room.first)
    turn = ((room.players - 2) * MAX_PLAYERS + wait) * MAX_PLAYERS + place
    behind = max(-8, min(_fullest_other(room, seat) - size(own), 8))
    count = emit(row, count, _HORIZON + horizon(room, seat), 1.0)
    count = emit(row, count, _TURN + turn, 1.0)
    count = emit(row, count, _BEHIND + 8 + behind, 1.0)
    return emit(row, count, _FINISH + min(_turns_to_fill(own), 7) * 8 + theirs, 1.0)


@compiled
def _turns_to_fill(cells: int) -> int:
    """A column needs one turn if its top cell is empty, and two if its third from below is."""
    return size(~cells & (1 << ROWS - 1 | 1 << ROWS - 1 - MOST_TILES) * BOTTOM_ROW)


@compiled
def _common_goal(room: Room, seat: int, stack: int, stock: Stock, row: Signals, count: int) -> int:
    shelf, goal, level = room.shelf[seat], room.goal[stack], top_token(room, stack) / 8
    missing, spare = distance(shelf, goal)
    if missing == OUT_OF_REACH:
        return count
    nearest = 9
    for other in range(room.players):
        if other != seat and not room.token[other, stack]:
            nearest = min(nearest, distance(room.shelf[other], goal)[0])
    slack = horizon(room, seat) - missing
    slack = max(slack + 2, 0) if slack < 4 else min(4 + slack // 2, 11)
    count = emit(row, count, _GOAL + goal * 18 + min(missing, 17), level)
    count = emit(row, count, _SPARE + goal * 4 + min(spare, 3), level)
    count = emit(row, count, _SLACK + goal * 12 + slack, level)
    count = emit(row, count, _RIVAL + min(missing, 8) * 10 + nearest, level)
    return _ways(shelf, goal, stock, level, row, count)


@compiled
def _ways(shelf: Ints, goal: int, stock: Stock, level: float, row: Signals, count: int) -> int:
    """Each line, shape or type by which a goal has been begun and can still be met."""
    cells, ways = filled(shelf), _WAY + goal * 7 * 8
    lines, is_distinct = lines_of(goal)
    for line in lines:
        tiles, types = size(line & cells), types_in(shelf, line)
        if tiles and (types == tiles if is_distinct else types <= 3):
            count = emit(row, count, ways + tiles * 8 + types, level)
            lacking = size(line) - tiles
            for tile in range(TYPES if is_distinct and 0 < lacking <= 2 else 0):
                if not shelf[tile] & line:
                    under = _tiles_under(line, cells)
                    count = _want(goal, lacking, under, stock[tile], level, row, count)
    for shape in shapes_of(goal):
        begun = shape & cells
        for tile in range(TYPES if begun else 0):
            if shelf[tile] & shape == begun:
                under, lacking = _tiles_under(shape, cells), size(shape ^ begun)
                count = emit(row, count, ways + size(begun) * 8 + min(under, 7), level)
                if lacking <= 2:
                    count = _want(goal, lacking, under, stock[tile], level, row, count)
    for tile in range(TYPES if goal == EIGHT_SAME else 0):
        if 3 <= size(shelf[tile]) < 8:
            count = _want(goal, 7 - size(shelf[tile]), 0, stock[tile], level, row, count)
    if goal in (SIX_PAIRS, FOUR_QUADS):
        done = count_groups(shelf, 2 if goal == SIX_PAIRS else 4)
        count = emit(row, count, ways + min(done, 6) * 8, level)
    return count


@compiled
def _want(
    goal: int, lacking: int, under: int, kind: Any, level: float, row: Signals, count: int
) -> int:
    """A way to a goal needs more of this type."""
    count = emit(row, count, _GOAL_FED + (goal * 5 + lacking) * _SUPPLIES + kind.supply, level)
    lacking += goal == EIGHT_SAME
    if 1 <= lacking <= 2 and under < MOST_TILES:
        ready = ((lacking - 1) * 3 + under) * _ACCESSES + kind.access
        count = emit(row, count, _GOAL_READY + ready, level)
    return count
