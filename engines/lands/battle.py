"""The record of a game. It holds the cards' numbers too, so new cards need no new code."""

from typing import Protocol

from engines.compiler import compiled
from engines.lands.board import CELLS, COLUMNS
from engines.lands.vocabulary import MAX_EFFECTS
from engines.record import Ints, Record, layout

DECK_SIZES = {1: 20, 2: 30}  # by rules version
_ROOM = max(DECK_SIZES.values())
CARDS = 2 * _ROOM  # seat 0 owns the first pack of slots and faces, seat 1 the second
SOURCES = CARDS + 2 * COLUMNS  # what can have effects: each face, and then each land
_MOST_TRIGGERS = 2 * SOURCES  # in one chain, a source has one of its own and one as it dies
MAX_KINS = 8
EMPTY = -1

MAX_HAND = 10
MAX_RESOURCE = 10

# How a game has ended.
UNDECIDED, BY_SIEGE, BY_FAMINE, BY_LIMIT = range(4)

# The numbers on a creature card in every version of the rules.
STATISTICS = (
    *("cost", "need", "attack", "life", "flying"),
    *("shot", "shot_range", "swift", "teleport", "mend"),
    *("strike", "strike_range", "draw", "repair"),
)
EFFECT_PARTS = ("when", "deed", "amount", "whom", "area", "reach")


class Battle(Record, Protocol):
    version: int  # of the rules
    first: int  # the seat that began
    ending: int
    resource: int  # what the active seat has left
    army: Ints  # by seat: the set of cells where its creatures stand
    standing: int  # the set of cells whose lands are not destroyed
    ready: int  # the set of cells whose lands and creatures are untapped
    buried: int  # the set of slots in the graveyards
    played: int  # the set of slots that have been summoned or cast this turn
    woken: int  # those that an effect has untapped this turn
    stunned: int  # those that stay tapped through their owner's next turn
    board: Ints  # by cell: a creature's slot, or EMPTY
    health: Ints  # by cell: the life that a land or creature has left
    deck: Ints  # by seat: slots, from the top
    deck_size: Ints  # by seat
    hand_size: Ints  # by seat
    paid: Ints  # the columns of the lands that the last card tapped, in order

    # The chain of a move's effects, which is empty again before anything is awaited.
    triggered: int  # how long it is
    resolved: int  # how much of it is done
    chain_source: Ints
    chain_when: Ints
    chain_cell: Ints  # where the source was
    aim: int  # the cell that the move named
    owed: Ints  # by seat: the cards to draw once the chain is done

    # What is printed on the lands, by seat and column.
    land_life: Ints
    output: Ints  # and then by kin

    # What is printed on the creatures and spells, by face. An ability that a card lacks is 0.
    spells: int  # the set of faces
    design: Ints  # the first face with the same name
    kin: Ints
    cost: Ints
    need: Ints
    attack: Ints  # this and life are as effects have left them, while the card is on the board
    life: Ints
    printed_attack: Ints
    printed_life: Ints
    armor: Ints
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

    # By source.
    action_cost: Ints
    triggers: Ints  # the set of times at which it has an effect
    effects: Ints  # how many. The rest are by source and place, in the vocabulary's numbers
    when: Ints
    deed: Ints
    amount: Ints
    whom: Ints
    area: Ints
    reach: Ints


BATTLE = layout(
    [
        *[(name, "i1") for name in ("version", "first", "ending", "resource", "aim")],
        ("army", "i8", 2),
        *[(name, "i8") for name in ("standing", "ready", "buried", "played", "woken", "stunned")],
        ("spells", "i8"),
        ("board", "i1", CELLS),
        ("health", "i1", CELLS),
        ("deck", "i1", (2, _ROOM)),
        ("deck_size", "i1", 2),
        ("hand_size", "i1", 2),
        ("paid", "i1", COLUMNS),
        ("triggered", "i2"),
        ("resolved", "i2"),
        ("owed", "i2", 2),
        ("land_life", "i1", (2, COLUMNS)),
        ("output", "i1", (2, COLUMNS, MAX_KINS)),
        *[(name, "i1", CARDS) for name in ("design", "kin", *STATISTICS)],
        *[(name, "i1", CARDS) for name in ("armor", "printed_attack", "printed_life")],
        *[(name, "i1", SOURCES) for name in ("action_cost", "triggers", "effects")],
        *[(name, "i1", (SOURCES, MAX_EFFECTS)) for name in EFFECT_PARTS],
        *[(name, "i1", _MOST_TRIGGERS) for name in ("chain_source", "chain_when", "chain_cell")],
    ],
    slots=CARDS,
    asks=CARDS,
)


@compiled
def owner(battle: Battle, card: int) -> int:
    """The seat of a slot, a face or a land's source."""
    return int(card >= (battle.pack_size if card < CARDS else CARDS + COLUMNS))


@compiled
def card_at(battle: Battle, cell: int) -> int:
    return int(battle.face[battle.board[cell]])


@compiled
def source_at(battle: Battle, cell: int) -> int:
    """Of the creature or the land in a cell."""
    if COLUMNS <= cell < CELLS - COLUMNS:
        return card_at(battle, cell)
    return CARDS + cell % COLUMNS + COLUMNS * (cell >= COLUMNS)
