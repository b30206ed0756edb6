"""A position as data: the living room's tiles, the common goals, and each player's shelf."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engines.shelfie.record import SIDE
from engines.shelfie.shelf import COLUMNS, LETTERS, ROWS
from engines.shelfie.state import ShelfieState
from engines.shelfie.words import GOALS, SCORE_PARTS, TILE_NAMES, cell_name
from node.view.shelfie.picking import TilePicking
from node.view.shelfie.pictures import PICTURES

TILES = dict(zip(LETTERS, TILE_NAMES, strict=True))


class Spot(NamedTuple):
    name: str  # which is its target
    tile: str  # a letter, or "." for none; empty if the cell is not used by so few players


class Nook(NamedTuple):
    """A cell of a shelf."""

    tile: str
    wanted: str  # by the personal goal; "." if nothing is, or if the goal is not known
    landing: bool  # the tile is only picked, and would land here


class Bookshelf(NamedTuple):
    rows: Sequence[Sequence[Nook]]  # from the top
    points: Sequence[int | None]  # for goals, the card, groups and a full shelf; None if unknown
    total: int
    tokens: Sequence[int]  # won of each common goal, or 0


class GoalCard(NamedTuple):
    title: str
    meaning: str
    picture: Sequence[str]
    tokens: Sequence[int]  # top first


class LivingRoom(NamedTuple):
    """The targets are its spots, and the numbers of the mover's columns."""

    spots: Sequence[Sequence[Spot]]
    goals: Sequence[GoalCard]
    shelves: Sequence[Bookshelf]
    tiles: Mapping[str, str]  # each letter's name
    parts: Sequence[str]  # the names of a shelf's points
    bag: int
    first: int
    mover: int | None
    last_round: bool


def living_room(view: ShelfieState, picking: TilePicking) -> LivingRoom:
    in_use, tiles = view.cells_in_use(), "".join(view.board())
    spots = [Spot(cell_name(cell), tile * (cell in in_use)) for cell, tile in enumerate(tiles)]
    return LivingRoom(
        spots=[spots[start : start + SIDE] for start in range(0, len(spots), SIDE)],
        goals=[
            GoalCard(GOALS[goal].title, GOALS[goal].meaning, PICTURES[goal], view.stack(index))
            for index, goal in enumerate(view.goals())
        ],
        shelves=[_bookshelf(view, seat, picking) for seat in range(view.players)],
        tiles=TILES,
        parts=SCORE_PARTS,
        bag=int(view.record.bag.sum()),
        first=int(view.record.first),
        mover=view.mover,
        last_round=view.finisher is not None and not view.over,
    )


def landings(view: ShelfieState, cells: Sequence[int], column: int) -> dict[int, str]:
    """The tiles of these cells, by the rows that they would come to in the mover's column."""
    tiles, lowest = "".join(view.board()), view.space(view.active)[column] - 1
    return {lowest - height: tiles[cell] for height, cell in enumerate(cells)}


def _bookshelf(view: ShelfieState, seat: int, picking: TilePicking) -> Bookshelf:
    card = view.card(seat)
    rows = [
        [Nook(tile, wanted, landing=False) for tile, wanted in zip(*pair, strict=True)]
        for pair in zip(view.shelf(seat), card or ["." * COLUMNS] * ROWS, strict=True)
    ]
    if seat == view.mover and (column := picking.column) is not None:
        for row, tile in landings(view, picking.cells, column).items():
            rows[row][column] = Nook(tile, rows[row][column].wanted, landing=True)
    goals, personal, *others = points = [int(part) for part in view.points(seat).values()]
    known = [goals, personal if card else None, *others]
    return Bookshelf(rows, known, sum(points), view.tokens(seat))
