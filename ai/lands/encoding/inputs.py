"""The network's inputs, in blocks. Most are 0 or 1, and few are in use at once."""

import math

from engines.compiler import compiled
from engines.lands.battle import MAX_HAND, MAX_RESOURCE
from engines.lands.board import COLUMNS, ROWS
from engines.lands.vocabulary import WHENS

MOST_SIGNALS = 768  # with a full field and a full hand, and three effects on every card
RANKS = ROWS - 2  # of the field, from a side's home row
MEASURES = 6  # of a creature, in FORCES
GRADES = 10  # of attack and of life

# A side is 0 for the seat whose turn it is, and 1 for its enemy. Its creatures are in two camps.
READY, ENEMY, TAPPED = range(3)
SIDES, CAMPS = 2, 3

# Where a card with effects is. Add the side, or for the hand 1 if it cannot be played yet.
ON_FIELD, ON_LAND, IN_HAND = 0, 2, 4

Block = tuple[int, ...]  # its first input, and how far a step along each of five axes goes

_sizes: list[int] = []


def _block(*shape: int) -> Block:
    first, strides = sum(_sizes), [math.prod(shape[axis + 1 :]) for axis in range(5)]
    _sizes.append(math.prod(shape))
    return first, *strides


# For each creature
PLACE = _block(CAMPS, RANKS, COLUMNS)
STRENGTH = _block(SIDES, RANKS, COLUMNS)  # its attack and life
BODY = _block(CAMPS, GRADES, GRADES)  # by attack and life
GAIT = _block(CAMPS, 8, RANKS)  # by how it gets about
ARRIVAL = _block(CAMPS, 8, 3)  # by the moves to the nearest land, and which lands it could destroy
ARMOR = _block(SIDES)
STUNNED = _block(SIDES)  # its attack and life
LANE = _block(SIDES, RANKS, 2)  # no enemy is ahead in its column; nor in those beside it
MENACE = _block(CAMPS, 7, 2)  # by what it could do to lands, and whether it could be killed first
MELEE = _block(CAMPS, 3, 3, 2)  # by what it and its neighbours could do, and whether it guards
STAKE = _block(CAMPS, 3, 3)  # its attack and life, by the same
WOUNDS = _block(CAMPS, 3)  # the life that its neighbours could take, by what they could do
TALENT = _block(CAMPS, 3)  # it mends; it shoots; it has an enemy in range

# For each effect: its size, by where its card is, its time, its purpose, and whether it has an area
EFFECT = _block(6, len(WHENS), 8, 2)

# For each land
LAND = _block(SIDES, COLUMNS, 5)  # by life
GATE = _block(SIDES, 5, 3, 2, 3)  # by occupant, threat, whether help is near, and lands left
APPROACH = _block(SIDES, 5, 3)  # an enemy could destroy it in two moves: by occupant and lands left

# For each side
LANDS = _block(SIDES, COLUMNS)
SIEGES = _block(SIDES, 4, 4, 4)  # by lands in danger, their besiegers, and ways to block
OUTNUMBERED = _block(SIDES, 4, 2)  # by lands that cannot be covered, and whether that is all
ARMY = _block(SIDES, 12)
FORCES = _block(CAMPS * MEASURES)  # sums over creatures, which are learnt far sooner than places
HAND = _block(SIDES, MAX_HAND + 1)
DECK = _block(SIDES, 9)
TOTALS = _block(SIDES, 9)  # of its lands, and of the cards that it has not played

# For the seat whose turn it is
ROUND = _block(15)
MOMENT = _block(6)  # see `describe_reserves`
HELD = _block(3, 2, MAX_RESOURCE + 1)  # for each card: by now, later or never, being a spell, cost
HELD_STRENGTH = _block(3 * 3)  # of each of those three kinds: their attack, life and speed
SUMMONS = _block(4, 4)  # by how many it can make now, and how many of its creatures are untapped
FAMINE = _block(13)  # by how much longer than the enemy it could starve

INPUTS = sum(_sizes)


@compiled
def at(block: Block, a: int, b: int = 0, c: int = 0, d: int = 0, e: int = 0) -> int:
    """An input's number. Indexing an array of them is slower, to run and to compile."""
    return block[0] + a * block[1] + b * block[2] + c * block[3] + d * block[4] + e * block[5]
