"""A game in progress: judging moves, and reading the position."""

from collections.abc import Sequence
from itertools import pairwise

from engines.compiled import CompiledRules, CompiledState
from engines.record import NOBODY, UNKNOWN
from engines.sentences import Sentence, all_of, one_of
from engines.shelfie.board import (
    MOST_TILES,
    PLAYERS_NEEDED,
    cell_of,
    column_of,
    count_of,
    encode,
    free_in_row,
)
from engines.shelfie.common import TOKENS
from engines.shelfie.personal import CARDS
from engines.shelfie.record import EMPTY, SIDE, Room
from engines.shelfie.rules import list_moves, play, resume
from engines.shelfie.scoring import card_points, score, standing, token_points
from engines.shelfie.shelf import COLUMNS, LETTERS, ROWS, filled, group_points, height, write_shelf
from engines.shelfie.words import SCORE_PARTS, cell_name
from engines.terms import Illegal, Malformed, Move, Plain


def take(cells: Sequence[int], column: int) -> Move:
    """The game's only move. The tile of the first cell lands lowest."""
    return Move("take", (*cells, column))


class ShelfieState(CompiledState[Room]):
    rules = CompiledRules(list_moves, play, resume)

    @property
    def finisher(self) -> int | None:
        return None if self.record.finisher == NOBODY else int(self.record.finisher)

    def goals(self) -> list[int]:
        """The common goals in play: none until they are drawn."""
        drawn = 0 if self.record.first == NOBODY else self.record.goal_count
        return [int(goal) for goal in self.record.goal[:drawn]]

    def tokens(self, seat: int) -> list[int]:
        """What a seat has won of each common goal, or 0."""
        return [int(token) for token in self.record.token[seat, : len(self.goals())]]

    def stack(self, index: int) -> list[int]:
        """The tokens left on a common goal, top first."""
        won = self.record.token[:, index].tolist()
        return [token for token in TOKENS[self.players].tolist() if token and token not in won]

    def board(self) -> list[str]:
        letters = "".join(f"{LETTERS}."[tile] for tile in self.record.board.tolist())
        return [letters[first : first + SIDE] for first in range(0, SIDE * SIDE, SIDE)]

    def shelf(self, seat: int) -> list[str]:
        return write_shelf(self.record.shelf[seat])

    def card(self, seat: int) -> list[str] | None:
        """A seat's personal goal, if it has been dealt and this copy knows it."""
        known = self.holder(seat) == seat and self.face(seat) != UNKNOWN
        return write_shelf(CARDS[self.face(seat)]) if known else None

    def space(self, seat: int) -> list[int]:
        """How many more tiles fit each column of a shelf."""
        cells = filled(self.record.shelf[seat])
        return [ROWS - height(cells, column) for column in range(COLUMNS)]

    def cells_in_use(self) -> list[int]:
        cells: list[int] = (self.players >= PLAYERS_NEEDED).nonzero()[0].tolist()
        return cells

    def free_cells(self) -> list[int]:
        """Where the tiles with a free side are."""
        rows = [free_in_row(self.record, row) for row in range(SIDE)]
        return [cell for cell in range(SIDE * SIDE) if rows[cell // SIDE] >> cell % SIDE & 1]

    def takes(self) -> list[frozenset[int]]:
        """The cells whose tiles may be taken together, given room on the shelf."""
        free = set(self.free_cells())
        lines = {
            frozenset(range(cell, cell + tiles * step, step))
            for cell in free
            for step in (1, SIDE)
            for tiles in range(1, MOST_TILES + 1)
            if step == SIDE or cell % SIDE + tiles <= SIDE
        }
        return [line for line in lines if line <= free]

    def points(self, seat: int) -> dict[str, int]:
        """The parts of a score. A personal goal that this copy does not know counts 0."""
        tokens, card = token_points(self.record, seat), card_points(self.record, seat)
        groups, first = group_points(self.record.shelf[seat]), int(self.finisher == seat)
        return dict(zip(SCORE_PARTS, (tokens, card, groups, first), strict=True))

    def scores(self) -> list[int]:
        return [score(self.record, seat) for seat in range(self.players)]

    def winners(self) -> list[int]:
        standings = [standing(self.record, seat) for seat in range(self.players)]
        return [seat for seat in range(self.players) if standings[seat] == max(standings)]

    def move_for(self, code: int) -> Move:
        return take([cell_of(code, i) for i in range(count_of(code))], column_of(code))

    def check_cells(self, cells: Sequence[int]) -> None:
        """Raise Illegal unless the tiles on these cells may be taken together."""
        if not 1 <= len(cells) <= MOST_TILES:
            raise Illegal(
                Sentence(
                    "shelfie.tile-count",
                    "take 1 to {most} tiles, not {taken}",
                    most=MOST_TILES,
                    taken=len(cells),
                )
            )
        for cell in cells:
            if not 0 <= cell < SIDE * SIDE:
                raise Illegal(Sentence("shelfie.off-the-board", "the board's cells are a1 to i9"))
            if cells.count(cell) > 1:
                raise Illegal(
                    Sentence(
                        "shelfie.named-twice",
                        "{cell} is named twice; name each tile once",
                        cell=cell_name(cell),
                    )
                )
            self._check_free(cell)
        in_a_row = len({cell // SIDE for cell in cells}) == 1
        if any(b - a != (1 if in_a_row else SIDE) for a, b in pairwise(sorted(cells))):
            names = all_of([cell_name(cell) for cell in cells])
            raise Illegal(
                Sentence(
                    "shelfie.not-in-line",
                    "{cells} are not in one unbroken row or column; take neighbours",
                    cells=names,
                )
            )

    def _check_free(self, cell: int) -> None:
        free = self.free_cells()
        if cell not in free:
            row, column = divmod(cell, SIDE)
            nearest = min(free, key=lambda to: abs(to // SIDE - row) + abs(to % SIDE - column))
            name, other = cell_name(cell), cell_name(nearest)
            if self.record.board[cell] == EMPTY:
                raise Illegal(
                    Sentence(
                        "shelfie.no-tile",
                        "{cell} has no tile; the nearest free tile is {nearest}",
                        cell=name,
                        nearest=other,
                    )
                )
            raise Illegal(
                Sentence(
                    "shelfie.no-free-side",
                    "{cell} has no free side; the nearest free tile is {nearest}",
                    cell=name,
                    nearest=other,
                )
            )

    def _check_fit(self, tiles: int, column: int) -> None:
        if not 0 <= column < COLUMNS:
            raise Illegal(
                Sentence(
                    "shelfie.no-such-column", "the shelf's columns are 1 to {last}", last=COLUMNS
                )
            )
        space = self.space(self.active)
        if space[column] >= tiles:
            return
        if roomy := [str(other + 1) for other in range(COLUMNS) if space[other] >= tiles]:
            cure = Sentence("shelfie.use-column", "use column {columns}", columns=one_of(roomy))
        else:
            cure = Sentence("shelfie.take-fewer", "take at most {most}", most=max(space))
        if not space[column]:
            raise Illegal(
                Sentence(
                    "shelfie.column-full",
                    "column {column} is full; {cure}",
                    column=column + 1,
                    cure=cure,
                )
            )
        raise Illegal(
            Sentence(
                "shelfie.no-room",
                "column {column} has room for {count} tile; {cure}",
                "column {column} has room for {count} tiles; {cure}",
                column=column + 1,
                count=space[column],
                cure=cure,
            )
        )

    def _check(self, move: Move) -> None:
        if move.verb != "take" or not move.args or move.cards:
            raise Malformed(
                Sentence(
                    "shelfie.not-a-take",
                    "a move takes tiles from the board into one column, and shows no card",
                )
            )
        *cells, column = move.args
        self.check_cells(cells)
        self._check_fit(len(cells), column)

    def _apply(self, move: Move) -> None:
        play(self.record, encode(move.args[:-1], move.args[-1]))

    def _public(self) -> Plain:
        room, seats = self.record, range(self.players)
        return [
            int(room.first),
            int(room.finisher),
            self.goals(),
            [self.tokens(seat) for seat in seats],
            room.bag.tolist(),
            room.board.tolist(),
            room.shelf[: self.players].tolist(),
        ]
