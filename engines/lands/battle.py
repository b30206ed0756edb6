"""The record of a game. It holds the cards' numbers too, so new cards need no new code."""

from typing import Protocol

from engines.lands.board import CELLS, COLUMNS
from engines.record import Ints, Record, layout

DECK_SIZE = 20
CARDS = 2 * DECK_SIZE  # seat 0 owns the first pack of slots and faces, seat 1 the second
MAX_KINS = 8
EMPTY = -1

# How a game has ended.
UNDECIDED, BY_SIEGE, BY_FAMINE, BY_LIMIT = range(4)

# The numbers on a creature card.
STATISTICS = (
    *("cost", "need", "attack", "life", "flying"),
    *("shot", "shot_range", "swift", "teleport", "mend"),
    *("strike", "strike_range", "draw", "repair"),
)


class Battle(Record, Protocol):
    first: int  # the seat that began
    ending: int
    resource: int  # what the active seat has left
    army: Ints  # by seat: the set of cells where its creatures stand
    standing: int  # the set of cells whose lands are not destroyed
    ready: int  # the set of cells whose lands and creatures are untapped
    buried: int  # the set of slots in the graveyards
    board: Ints  # by cell: a creature's slot, or EMPTY
    health: Ints  # by cell: the life that a land or creature has left
    deck: Ints  # by seat: slots, from the top
    deck_size: Ints  # by seat
    hand_size: Ints  # by seat
    paid: Ints  # the columns of the lands that the last summon tapped, in order

    # What is printed on the lands, by seat and column.
    land_life: Ints
    output: Ints  # and then by kin

    # What is printed on the creatures, by face. An ability that a card lacks is 0.
    design: Ints  # the first face with the same name
    kin: Ints
    cost: Ints
    need: Ints
    attack: Ints
    life: Ints
    flying: Ints
    shot: Ints
    shot_range: Ints
    swift: Ints
    teleport: Ints
    mend: Ints
    strike: Ints
    strike_range: Ints
    draw: Ints
    repair: Ints


BATTLE = layout(
    [
        ("first", "i1"),
        ("ending", "i1"),
        ("resource", "i1"),
        ("army", "i8", 2),
        ("standing", "i8"),
        ("ready", "i8"),
        ("buried", "i8"),
        ("board", "i1", CELLS),
        ("health", "i1", CELLS),
        ("deck", "i1", (2, DECK_SIZE)),
        ("deck_size", "i1", 2),
        ("hand_size", "i1", 2),
        ("paid", "i1", COLUMNS),
        ("land_life", "i1", (2, COLUMNS)),
        ("output", "i1", (2, COLUMNS, MAX_KINS)),
        *[(name, "i1", CARDS) for name in ("design", "kin", *STATISTICS)],
    ],
    slots=CARDS,
    asks=DECK_SIZE,
)
