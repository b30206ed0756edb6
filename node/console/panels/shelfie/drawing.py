"""The picture of a game: the board over the common goals, and beside them the shelves."""

import textwrap
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from engines.record import MAX_PLAYERS
from engines.shelfie.record import SIDE
from engines.shelfie.shelf import COLUMNS, LETTERS, ROWS
from engines.shelfie.state import ShelfieState
from engines.shelfie.words import FILES, GOALS, TILE_NAMES, cell_name
from node.console.panels.shelfie.picking import Picking
from node.console.panels.shelfie.pictures import PICTURES
from node.console.toolkit.canvas import Canvas, fit

COLOURS = {
    "C": "fg:#000000 bg:#87c540",
    "B": "fg:#000000 bg:#e4dcc0",
    "G": "fg:#000000 bg:#f0a830",
    "F": "fg:#ffffff bg:#2a56b0",
    "T": "fg:#000000 bg:#62d0d8",
    "P": "fg:#ffffff bg:#c8387c",
}
_PARTS = ("goal", "card", "group", "full")  # short for the parts of a score
_MARKS = (
    "[C] can be taken",
    "(c) your personal goal wants a cat here",
    " ★  starts each round",
)


class Scale(NamedTuple):
    across: int  # the cells of one tile
    down: int
    width: int  # of the whole picture
    height: int


SMALL, LARGE = Scale(3, 1, 80, 17), Scale(5, 2, 120, 28)


class Drawing:
    def __init__(self, canvas: Canvas, view: ShelfieState, picking: Picking) -> None:
        self._canvas, self._view, self._picking = canvas, view, picking
        roomy = canvas.width >= LARGE.width and canvas.height >= LARGE.height
        self._scale = scale = LARGE if roomy else SMALL
        self._left = max(canvas.width - scale.width, 0) // 2
        self._board_width = SIDE * scale.across + 3
        self._seat_width = (scale.width - self._board_width) // 2
        self._seat_height = ROWS * scale.down + 2

    def draw(self, names: Sequence[str], own: int | None, bots: Sequence[bool]) -> None:
        view = self._view
        self._board()
        for index, goal in enumerate(view.goals()):
            self._goal(index, goal)
        for place in range(view.players):
            seat = ((own or 0) + place) % view.players
            x, y = self._place(place)
            self._heading(x, y, seat, names[seat], seat == own, bots[seat])
            self._shelf(x, y + 1, seat)
            self._score(x + COLUMNS * self._scale.across + 1, y + 1, seat)
        self._bag()
        if self._scale is LARGE:
            self._legend(4, SIDE * LARGE.down + 1)
        else:
            self._legend(self._board_width, SMALL.height - 1)
        if view.players < MAX_PLAYERS:
            self._notes(*self._place(view.players))

    def _place(self, place: int) -> tuple[int, int]:
        return self._board_width + place % 2 * self._seat_width, place // 2 * self._seat_height

    def _put(self, x: int, y: int, text: str, style: str = "", target: str | None = None) -> int:
        return self._canvas.put(self._left + x, y, text, style, target) - self._left

    def _tile(self, x: int, y: int, face: str, style: str, target: str | None = None) -> None:
        """A face is three characters: a letter between two marks."""
        lines = [face] if self._scale is SMALL else [f"┌{face}┐", "└───┘"]
        for down, line in enumerate(lines):
            self._put(x, y + down, line, style, target)

    def _gap(self, x: int, y: int, wanted: str, target: str | None) -> None:
        """An empty cell of a shelf, with the letter that the personal goal wants there."""
        across, down = self._scale.across, self._scale.down
        for row in range(down):
            mark = "" if row else "·" if wanted == "." else "( )"
            self._put(x, y + row, mark.center(across), "class:dim", target)
        if wanted != ".":
            self._put(x + across // 2, y, wanted.lower(), COLOURS[wanted], target)

    def _board(self) -> None:
        across, down, picked = self._scale.across, self._scale.down, self._picking.cells
        pickable = self._picking.next_cells()
        for i in range(SIDE):
            self._put(2 + i * across + across // 2, 0, FILES[i], "class:dim")
            self._put(0, 1 + i * down, str(i + 1), "class:dim")
        in_use = self._view.cells_in_use()
        for cell, letter in enumerate("".join(self._view.board())):
            x, y = 2 + cell % SIDE * across, 1 + cell // SIDE * down
            if cell in picked:
                face = f"{picked.index(cell) + 1}▶{letter}"
                self._tile(x, y, face, f"{COLOURS[letter]} class:chosen", cell_name(cell))
            elif cell in pickable:
                self._tile(x, y, f"[{letter}]", f"{COLOURS[letter]} bold", cell_name(cell))
            elif letter != ".":
                self._tile(x, y, f" {letter} ", COLOURS[letter])
            elif cell in in_use:
                self._gap(x, y, ".", None)

    def _goal(self, index: int, goal: int) -> None:
        x, y = index * self._board_width // 2, SIDE * self._scale.down + 1
        y += self._scale is LARGE
        self._put(x, y, GOALS[goal].title, "class:title")
        for row, line in enumerate(PICTURES[goal], y + 1):
            for column, shape in enumerate(line):
                self._put(x + 2 * column, row, shape, "class:dim" if shape == "·" else "")
        tokens = [f"({token})" for token in self._view.stack(index)]
        styles = ["class:accent bold", *["class:dim"] * 3]
        if self._scale is SMALL:
            for row, token in enumerate(tokens):
                self._put(x + 10, y + 1 + row, token, styles[row])
            return
        for row, line in enumerate(textwrap.wrap(GOALS[goal].meaning, 12), y + 1):
            self._put(x + 11, row, line)
        for place, token in enumerate(tokens):
            self._put(x + 4 * place, y + 1 + ROWS, token, styles[place])

    def _heading(self, x: int, y: int, seat: int, name: str, own: bool, bot: bool) -> None:
        if self._view.mover == seat:
            self._put(x, y, "▶", "class:accent bold")
        x = self._put(x + 1, y, fit(name, 16), "class:mine bold" if own else "class:foe bold")
        if self._view.record.first == seat:
            x = self._put(x, y, " ★", "class:dim")
        if bot or own:
            self._put(x, y, " bot" if bot else " you", "class:dim")

    def _shelf(self, x: int, y: int, seat: int) -> None:
        across, down = self._scale.across, self._scale.down
        moving = seat == self._view.mover
        columns = self._picking.next_columns() if moving else []
        ghosts = self._ghosts(seat) if moving else {}
        rows, card = self._view.shelf(seat), self._view.card(seat) or ["." * COLUMNS] * ROWS
        for row, column in product(range(ROWS), range(COLUMNS)):
            left, top = x + column * across, y + row * down
            target = str(column + 1) if column in columns else None
            letter, wanted = ghosts.get((row, column), rows[row][column]), card[row][column]
            if letter == ".":
                self._gap(left, top, wanted, target)
                continue
            edge = "▒" if (row, column) in ghosts else " "
            verdict = edge if wanted == "." else "✓" if wanted == letter else "×"
            self._tile(left, top, f"{edge}{letter}{verdict}", COLOURS[letter], target)
        for column in range(COLUMNS):
            label, style, target = str(column + 1), "class:dim", None
            if column in columns:
                style = "class:chosen" if column == self._picking.column else "class:lit"
                label, target = f"[{label}]", label
            self._put(
                x + column * across, y + ROWS * down, label.center(across, "─"), style, target
            )

    def _ghosts(self, seat: int) -> dict[tuple[int, int], str]:
        """Where the picked tiles would land."""
        if (column := self._picking.column) is None:
            return {}
        board, lowest = "".join(self._view.board()), self._view.space(seat)[column] - 1
        return {(lowest - i, column): board[cell] for i, cell in enumerate(self._picking.cells)}

    def _score(self, x: int, y: int, seat: int) -> None:
        points = self._view.points(seat)
        shown = dict(zip(_PARTS, map(str, points.values()), strict=True))
        if self._view.card(seat) is None:
            shown["card"] = "?"
        for row, (part, value) in enumerate(shown.items()):
            self._put(x, y + row, f"{part:5}", "class:dim")
            self._put(x + 6, y + row, f"{value:>2}")
        self._put(x, y + ROWS - 1, f"total {sum(points.values()):2}", "bold")

    def _bag(self) -> None:
        """In corners of the board that hold no tiles: the bag, and word of the last round."""
        bag = f"bag {self._view.record.bag.sum()}"
        self._put(self._board_width - 1 - len(bag), SIDE * self._scale.down, bag, "class:dim")
        if self._view.finisher is not None and not self._view.over:
            self._put(2, 1, "last", "class:warn bold")
            self._put(2, 2, "round", "class:warn bold")

    def _legend(self, x: int, y: int) -> None:
        for letter, name in zip(LETTERS, TILE_NAMES, strict=True):
            self._put(x, y, letter, COLOURS[letter])
            x = self._put(x + 1, y, name[1:], "class:dim") + 2

    def _notes(self, x: int, y: int) -> None:
        """As much explanation as fits where no shelf stands."""
        goals = [GOALS[goal] for goal in self._view.goals()] if self._scale is SMALL else []
        notes = [(f"{goal.title}: {goal.meaning}", "") for goal in goals]
        for text, style in [*notes, *((mark, "class:dim") for mark in _MARKS)]:
            lines = textwrap.wrap(text, self._scale.width - x, subsequent_indent=" ")
            if y + len(lines) >= self._scale.height - 1:
                return
            for line in lines:
                y += 1
                self._put(x, y, line, style)
