"""The board: filling it from the bag, and which tiles can be taken from it.

A move's code has the shelf's column in bits 0 to 2, the number of tiles in bits 3 and 4, and from
bit 8 a byte for each cell of the board, in the order in which its tiles are dropped.
"""

from collections.abc import Sequence

import numpy as np

from engines.bits import lowest
from engines.compiler import compiled
from engines.record import CHANCE, NOBODY, Ints, ask, ask_for
from engines.shelfie.record import EMPTY, SIDE, Room
from engines.shelfie.shelf import TYPES

MOST_TILES = 3  # in one move

_PLAN = """
    ...34....
    ...224...
    ..32223..
    .42222223
    422222224
    32222224.
    ..32223..
    ...422...
    ....43...
"""
# By cell: the least number of players for which it is used.
PLAYERS_NEEDED = np.array([int(mark) for mark in "".join(_PLAN.split()).replace(".", "9")])


def encode(cells: Sequence[int], column: int) -> int:
    return column | len(cells) << 3 | sum(cell << 8 * i for i, cell in enumerate(cells, 1))


@compiled
def column_of(code: int) -> int:
    return code & 7


@compiled
def count_of(code: int) -> int:
    return code >> 3 & 3


@compiled
def cell_of(code: int, i: int) -> int:
    return code >> 8 * (i + 1) & 0xFF


@compiled
def lift(room: Room, cell: int) -> int:
    """Take a tile off the board, and return its type."""
    tile: int = room.board[cell]
    room.board[cell] = EMPTY
    room.occupied[cell // SIDE + 1] &= ~(1 << cell % SIDE)
    return tile


@compiled
def free_in_row(room: Room, row: int) -> int:
    """A bit for each tile of a row that has a free side."""
    above, here, below = room.occupied[row], room.occupied[row + 1], room.occupied[row + 2]
    return int(here & ~(above & below & here << 1 & here >> 1))


@compiled
def needs_refill(room: Room) -> bool:
    for row in range(1, SIDE + 1):
        if room.occupied[row] & (room.occupied[row] >> 1 | room.occupied[row + 1]):
            return False
    return True


@compiled
def ask_for_tiles(room: Room) -> None:
    """Put the leftovers back, and ask for a draw for each cell while the bag lasts."""
    for cell in range(SIDE * SIDE):
        if room.board[cell] != EMPTY:
            room.bag[lift(room, cell)] += 1
    left = 0
    for tile in range(TYPES):
        left += room.bag[tile]
    ask(room, CHANCE, NOBODY)
    for cell in range(SIDE * SIDE):
        if PLAYERS_NEEDED[cell] <= room.players and room.asked < left:
            ask_for(room, left - room.asked, NOBODY)


@compiled
def lay_tiles(room: Room) -> None:
    """Fill the board in reading order. A draw of n means the nth tile of the bag, sorted."""
    laid = 0
    for cell in range(SIDE * SIDE):
        if PLAYERS_NEEDED[cell] <= room.players and laid < room.asked:
            tile, place = 0, room.ask[laid]
            while place >= room.bag[tile]:
                place -= room.bag[tile]
                tile += 1
            room.bag[tile] -= 1
            room.board[cell] = tile
            room.occupied[cell // SIDE + 1] |= 1 << cell % SIDE
            laid += 1


@compiled
def list_takes(room: Room, column: int, most: int, codes: Ints, count: int) -> int:
    """Add to `count` codes every take of up to `most` tiles, in each order that differs."""
    for row in range(SIDE):
        here = free_in_row(room, row)
        below = free_in_row(room, row + 1) if row + 1 < SIDE else 0
        further = free_in_row(room, row + 2) if row + 2 < SIDE else 0
        for tiles, step, starts in (
            (1, 1, here),
            (2, 1, here & here >> 1),
            (2, SIDE, here & below),
            (3, 1, here & here >> 1 & here >> 2),
            (3, SIDE, here & below & further),
        ):
            while starts and tiles <= most:
                cell = row * SIDE + lowest(starts)
                count = _list_orders(room, column | tiles << 3, cell, step, codes, count)
                starts &= starts - 1
    return count


# The first `_ORDER_COUNTS[n]` of these are the orders of n tiles.
_ORDERS = np.array([[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]])
_ORDER_COUNTS = (0, 1, 2, 6)


@compiled
def _list_orders(room: Room, stem: int, start: int, step: int, codes: Ints, count: int) -> int:
    tiles = count_of(stem)
    for order in range(_ORDER_COUNTS[tiles]):
        code, repeat = stem, False
        for i in range(tiles):
            cell = start + _ORDERS[order, i] * step
            for j in range(i):  # swapping two tiles of one type changes nothing
                earlier = cell_of(code, j)
                repeat |= earlier > cell and room.board[earlier] == room.board[cell]
            code |= cell << 8 * (i + 1)
        if not repeat and count < len(codes):
            codes[count] = code
            count += 1
    return count
