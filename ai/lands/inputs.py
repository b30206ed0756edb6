"""The inputs of the network, in blocks. Most are 0 or 1, and few are in use at once.

They speak of what cards can do and never of their names, so one network serves any card set.
A number that is too large for its block counts as the largest that fits.
"""

import math

import numpy as np

from ai.network import Signals
from engines.compiler import compiled
from engines.lands.board import COLUMNS, ROWS

MOST_SIGNALS = 320  # with a full field and a full hand
RANKS = ROWS - 2  # of the field, from a side's home row

# A side is 0 for the seat whose turn it is, and 1 for its enemy. Its creatures are in two camps.
READY, ENEMY, TAPPED = range(3)
SIDES, CAMPS = 2, 3

Block = tuple[int, ...]  # its first input, and how far a step along each of five axes goes

_sizes: list[int] = []


def _block(*shape: int) -> Block:
    first, strides = sum(_sizes), [math.prod(shape[axis + 1 :]) for axis in range(5)]
    _sizes.append(math.prod(shape))
    return first, *strides


# For each creature
PLACE = _block(CAMPS, RANKS, COLUMNS)
STRENGTH = _block(SIDES, RANKS, COLUMNS)  # its attack and life
BODY = _block(CAMPS, 6, 6)  # by attack and life
GAIT = _block(CAMPS, 8, RANKS)  # by how it gets about
MENACE = _block(CAMPS, 7, 2)  # by what it could do to lands, and whether it could be killed first
MELEE = _block(CAMPS, 3, 3, 2)  # by what it and its neighbours could do, and whether it guards
STAKE = _block(CAMPS, 3, 3)  # its attack and life, by the same
TALENT = _block(CAMPS, 3)  # it mends; it shoots; it has an enemy in range

# For each land
LAND = _block(SIDES, COLUMNS, 5)  # by life
GATE = _block(SIDES, 5, 3, 2, 3)  # by occupant, threat, whether help is near, and lands left

# For each side
LANDS = _block(SIDES, COLUMNS)
SIEGES = _block(SIDES, 4, 4, 4)  # by lands in danger, their besiegers, and ways to block
OUTNUMBERED = _block(SIDES, 4, 2)  # by lands that cannot be covered, and whether that is all
ARMY = _block(SIDES, 8)
HAND = _block(SIDES, 7)
DECK = _block(SIDES, 9)
TOTALS = _block(SIDES, 9)  # of its lands, and of the cards that it has not played

# For the seat whose turn it is
ROUND = _block(8)
MOMENT = _block(5)  # it went first; it has ended; its resource; the limit is near; it draws
HELD = _block(3, 5)  # for each card: by whether it can be summoned now, later or never, and cost
HELD_STRENGTH = _block(3 * 3)  # of each of those three kinds: their attack, life and speed
SUMMONS = _block(4, 4)  # by how many it can make now, and how many of its creatures are untapped
FAMINE = _block(13)  # by how much longer than the enemy it could starve

INPUTS = sum(_sizes)


@compiled
def at(block: Block, a: int, b: int = 0, c: int = 0, d: int = 0, e: int = 0) -> int:
    """An input's number. Indexing an array of them is slower, to run and to compile."""
    return block[0] + a * block[1] + b * block[2] + c * block[3] + d * block[4] + e * block[5]


@compiled
def add(row: Signals, count: int, source: int, level: float) -> int:
    signal = row[np.uint64(count)]
    signal.input, signal.level = source, level
    return count + 1
