"""Moves as text, such as `take d4 d5 2`, and the game in words."""

import re
from collections.abc import Sequence

from engines.game import Notation
from engines.sentences import Sentence, all_of, series
from engines.shelfie.board import count_of
from engines.shelfie.scoring import card_points
from engines.shelfie.shelf import COLUMNS, LETTERS
from engines.shelfie.state import ShelfieState, take
from engines.shelfie.words import CELL_NUMBERS, GOALS, TILE_NAMES, cell_name
from engines.terms import Chance, Deal, Malformed, Move, Plain, Show

_WORD = re.compile(r"[a-z][0-9]+|[^\s,]+")
_FILLERS = {"take", "and", "in", "into", "to", "col", "column"}
_COLUMN_NUMBERS = {str(column + 1): column for column in range(COLUMNS)}
_LONGEST_QUOTE = 20


def read_take(text: str) -> tuple[list[int], int | None]:
    """The cells and the column of a move, which may be only begun. Raises Malformed."""
    cells, column = [], None
    for word in _WORD.findall(text.lower()):
        if word in _FILLERS:
            continue
        if word not in CELL_NUMBERS and word not in _COLUMN_NUMBERS:
            raise Malformed(
                Sentence(
                    "shelfie.not-a-cell",
                    "{word!r} is not a cell (a1 to i9) or a column (1 to {last})",
                    word=word[:_LONGEST_QUOTE],
                    last=COLUMNS,
                )
            )
        if column is not None:
            raise Malformed(
                Sentence(
                    "shelfie.column-not-last",
                    "name the tiles first and then one column, as in {example}",
                    example="d4 d5 2",
                )
            )
        if word in CELL_NUMBERS:
            cells.append(CELL_NUMBERS[word])
        else:
            column = _COLUMN_NUMBERS[word]
    return cells, column


def write_take(cells: Sequence[int], column: int | None) -> str:
    ending = [] if column is None else [str(column + 1)]
    return " ".join(["take", *map(cell_name, cells), *ending])


class ShelfieNotation(Notation[ShelfieState]):
    def parse(self, text: str) -> Move:
        cells, column = read_take(text)
        if not cells:
            raise Malformed(
                Sentence(
                    "shelfie.no-tiles",
                    "name 1 to 3 tiles and then a column, as in {example}",
                    example="d4 d5 2",
                )
            )
        if column is None:
            self.view.check_cells(cells)
            raise Malformed(
                Sentence(
                    "shelfie.no-column",
                    "end with a column of your shelf, 1 to {last}",
                    last=COLUMNS,
                )
            )
        return take(cells, column)

    def format(self, move: Move) -> str:
        return write_take(move.args[:-1], move.args[-1])

    def prompt(self) -> str:
        code = max(self.view.codes(), key=lambda code: count_of(code) == 2)
        example = self.format(self.view.move_for(code))
        return Sentence(
            "shelfie.prompt",
            "name 1 to 3 tiles, lowest first, then a column: {example}",
            example=example,
        )

    def preview(self, move: Move) -> list[str]:
        seat, after = self.view.active, self.view.copy()
        after.apply(move)
        before = self.view.points(seat)
        changes = {part: points - before[part] for part, points in after.points(seat).items()}
        gains = series(
            Sentence("shelfie.gain", "{part} {change:+}", part=part, change=change)
            for part, change in changes.items()
            if change
        )
        tiles, column = self._tiles(move), move.args[-1] + 1
        points = gains or Sentence("shelfie.no-gain", "no points yet")
        lines: list[str] = [
            Sentence(
                "shelfie.preview",
                "{tiles} into column {column}: {points}",
                tiles=tiles,
                column=column,
                points=points,
            )
        ]
        if isinstance(after.awaits(), Chance):
            lines.append(Sentence("shelfie.will-refill", "the board will be refilled"))
        return lines

    def tell_move(self, move: Move, after: ShelfieState) -> list[str]:
        seat = self.view.active
        name, cells = self.names[seat], " ".join(map(cell_name, move.args[:-1]))
        lines: list[str] = [
            Sentence(
                "shelfie.takes",
                "{name} takes {tiles} ({cells}) into column {column}.",
                name=name,
                tiles=self._tiles(move),
                cells=cells,
                column=move.args[-1] + 1,
            )
        ]
        tokens = zip(after.goals(), self.view.tokens(seat), after.tokens(seat), strict=True)
        for goal, had, has in tokens:
            if has != had:
                lines.append(
                    Sentence(
                        "shelfie.meets-goal",
                        "{name} meets the goal {goal}, for {count} point.",
                        "{name} meets the goal {goal}, for {count} points.",
                        name=name,
                        goal=GOALS[goal].title,
                        count=has,
                    )
                )
        if after.finisher != self.view.finisher:
            lines.append(
                Sentence(
                    "shelfie.fills-shelf",
                    "{name} fills the shelf first, for 1 point. This round is the last.",
                    name=name,
                )
            )
        return lines

    def tell_served(self, outcome: Sequence[int], after: ShelfieState) -> list[str]:
        match self.view.awaits():
            case Chance() if not self.view.goals():
                goals = [GOALS[goal] for goal in after.goals()]
                lines = [
                    Sentence(
                        "shelfie.common-goal",
                        "Common goal {goal}: {meaning}.",
                        goal=goal.title,
                        meaning=goal.meaning,
                    )
                    for goal in goals
                ]
                return [
                    *lines,
                    Sentence(
                        "shelfie.goes-first", "{name} goes first.", name=self.names[after.active]
                    ),
                ]
            case Chance():
                return [
                    Sentence(
                        "shelfie.board-filled",
                        "The board is filled with {count} tile.",
                        "The board is filled with {count} tiles.",
                        count=len(outcome),
                    )
                ]
            case Deal():
                return [
                    Sentence("shelfie.goals-dealt", "Everyone is dealt a secret personal goal.")
                ]
            case Show():
                return [self._tell_card(seat, after) for seat in range(after.players)]
        return []

    def describe(self) -> dict[str, Plain]:
        view = self.view
        return {
            "round": view.round_number,
            "active": view.active,
            "first": int(view.record.first),
            "finisher": view.finisher,
            "board": view.board(),
            "free": [cell_name(cell) for cell in view.free_cells()],
            "bag": dict(zip(LETTERS, view.record.bag.tolist(), strict=True)),
            "goals": [
                {"name": GOALS[goal].name, "tokens": view.stack(index)}
                for index, goal in enumerate(view.goals())
            ],
            "players": [
                {
                    "name": self.names[seat],
                    "shelf": view.shelf(seat),
                    "card": view.card(seat),
                    "tokens": view.tokens(seat),
                    "score": score,
                }
                for seat, score in enumerate(view.scores())
            ],
        }

    def _tiles(self, move: Move) -> str:
        return all_of([TILE_NAMES[self.view.record.board[cell]] for cell in move.args[:-1]])

    def _tell_card(self, seat: int, after: ShelfieState) -> str:
        name = self.names[seat]
        if after.card(seat) is None:
            return Sentence(
                "shelfie.goal-lost",
                "{name}'s personal goal is lost, and scores nothing.",
                name=name,
            )
        return Sentence(
            "shelfie.shows-goal",
            "{name} shows a personal goal worth {count} point.",
            "{name} shows a personal goal worth {count} points.",
            name=name,
            count=card_points(after.record, seat),
        )
