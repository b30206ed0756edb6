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
_CELLS = [[cell_name(row * SIDE + column) for column in range(SIDE)] for row in range(SIDE)]
_BARE = ["." * COLUMNS] * ROWS


class Bookshelf(NamedTuple):
    """Its grids are rows from the top, with a tile's letter or "." for each cell."""

    rows: Sequence[str]
    wanted: Sequence[str]  # by the personal goal, if that is known
    landing: Sequence[str]  # where the tiles that are only picked would land
    points: Sequence[int | None]  # for goals, the card, groups and a full shelf; None if unknown
    total: int
    tokens: Sequence[int]  # won of each common goal, or 0


class GoalCard(NamedTuple):
    title: str
    meaning: str
    picture: Sequence[str]
    tokens: Sequence[int]  # top first


class LivingRoom(NamedTuple):
    """The targets are the names of its cells, and the numbers of the mover's columns."""

    cells: Sequence[Sequence[str]]
    floor: Sequence[str]  # rows of letters; "." has no tile, and a space is for more players
    goals: Sequence[GoalCard]
    shelves: Sequence[Bookshelf]
    tiles: Mapping[str, str]  # each letter's name
    parts: Sequence[str]  # the names of a shelf's points
    bag: int
    first: int
    mover: int | None
    last_round: bool


def living_room(view: ShelfieState, picking: TilePicking) -> LivingRoom:
    in_use = set(view.cells_in_use())
    floor = [
        "".join(tile if y * SIDE + x in in_use else " " for x, tile in enumerate(row))
        for y, row in enumerate(view.board())
    ]
    return LivingRoom(
        cells=_CELLS,
        floor=floor,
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
    card, landing = view.card(seat), [*_BARE]
    if seat == view.mover and (column := picking.column) is not None:
        for row, tile in landings(view, picking.cells, column).items():
            landing[row] = ("." * column + tile).ljust(COLUMNS, ".")
    goals, personal, *others = points = [int(part) for part in view.points(seat).values()]
    known = [goals, personal if card else None, *others]
    return Bookshelf(
        view.shelf(seat), card or _BARE, landing, known, sum(points), view.tokens(seat)
    )
