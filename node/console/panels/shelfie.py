"""My Shelfie's picture: the board over the common goals, and beside them the shelves."""

from typing import NamedTuple

from engines.sentences import Sentence
from node.console.toolkit.canvas import Canvas, fit, pad, width
from node.console.toolkit.text import wrap
from node.view.captions import BOT, YOU, titled
from node.view.language import say
from node.view.shelfie.board import Bookshelf, GoalCard, LivingRoom
from node.view.tableau import Tableau

COLOURS = {
    "C": "fg:#000000 bg:#87c540",
    "B": "fg:#000000 bg:#e4dcc0",
    "G": "fg:#000000 bg:#f0a830",
    "F": "fg:#ffffff bg:#2a56b0",
    "T": "fg:#000000 bg:#62d0d8",
    "P": "fg:#ffffff bg:#c8387c",
}
_SIDE, _ROWS, _COLUMNS, _PLACES = 9, 6, 5, 4  # of the board, of a shelf, and for shelves
_PARTS = (  # short for the parts of a score
    Sentence("shelfie.panel.goal", "goal"),
    Sentence("shelfie.panel.card", "card"),
    Sentence("shelfie.panel.group", "group"),
    Sentence("shelfie.panel.full", "full"),
)
_MARKS = (
    Sentence("shelfie.panel.free", "[C] can be taken"),
    Sentence("shelfie.panel.wanted", "(c) your personal goal wants a cat here"),
    Sentence("shelfie.panel.first", " ★  starts each round"),
)


class Zoom(NamedTuple):
    across: int  # the cells of one tile
    down: int
    width: int  # of the whole picture
    height: int


SMALL, LARGE = Zoom(3, 1, 80, 17), Zoom(5, 2, 120, 28)


def draw(canvas: Canvas, tableau: Tableau[LivingRoom]) -> None:
    _RoomDrawing(canvas, tableau).draw()


class _RoomDrawing:
    def __init__(self, canvas: Canvas, tableau: Tableau[LivingRoom]) -> None:
        self._canvas, self._tableau, self._room = canvas, tableau, tableau.board
        roomy = canvas.width >= LARGE.width and canvas.height >= LARGE.height
        self._zoom = zoom = LARGE if roomy else SMALL
        self._left = max(canvas.width - zoom.width, 0) // 2
        self._board_width = _SIDE * zoom.across + 3
        self._seat_width = (zoom.width - self._board_width) // 2
        self._seat_height = _ROWS * zoom.down + 2

    def draw(self) -> None:
        shelves = self._room.shelves
        self._board()
        for index, goal in enumerate(self._room.goals):
            self._goal(index, goal)
        for place in range(len(shelves)):
            seat = ((self._tableau.seat or 0) + place) % len(shelves)
            x, y = self._place(place)
            self._heading(x, y, seat)
            self._shelf(x, y + 1, shelves[seat], moving=seat == self._room.mover)
            self._score(x + _COLUMNS * self._zoom.across + 1, y + 1, shelves[seat])
        self._bag()
        if self._zoom is LARGE:
            self._legend(4, _SIDE * LARGE.down + 1)
        else:
            self._legend(self._board_width, SMALL.height - 1)
        if len(shelves) < _PLACES:
            self._notes(*self._place(len(shelves)))

    def _place(self, place: int) -> tuple[int, int]:
        return self._board_width + place % 2 * self._seat_width, place // 2 * self._seat_height

    def _put(self, x: int, y: int, text: str, style: str = "", target: str | None = None) -> int:
        return self._canvas.put(self._left + x, y, text, style, target) - self._left

    def _tile(self, x: int, y: int, face: str, style: str, target: str | None = None) -> None:
        """A face is three characters: a letter between two marks."""
        lines = [face] if self._zoom is SMALL else [f"┌{face}┐", "└───┘"]
        for down, line in enumerate(lines):
            self._put(x, y + down, line, style, target)

    def _gap(self, x: int, y: int, wanted: str, target: str | None) -> None:
        """An empty cell of a shelf, with the letter that the personal goal wants there."""
        across, down = self._zoom.across, self._zoom.down
        for row in range(down):
            mark = "" if row else "·" if wanted == "." else "( )"
            self._put(x, y + row, mark.center(across), "class:dim", target)
        if wanted != ".":
            self._put(x + across // 2, y, wanted.lower(), COLOURS[wanted], target)

    def _board(self) -> None:
        across, down, chosen = self._zoom.across, self._zoom.down, self._tableau.chosen
        for row, (names, tiles) in enumerate(zip(self._room.cells, self._room.floor, strict=True)):
            self._put(0, y := 1 + row * down, str(row + 1), "class:dim")
            for column, (name, tile) in enumerate(zip(names, tiles, strict=True)):
                x = 2 + column * across
                self._put(x + across // 2, 0, name[0], "class:dim")
                if name in chosen:
                    face = f"{chosen.index(name) + 1}▶{tile}"
                    self._tile(x, y, face, f"{COLOURS[tile]} class:chosen", name)
                elif name in self._tableau.picks:
                    self._tile(x, y, f"[{tile}]", f"{COLOURS[tile]} bold", name)
                elif tile == ".":
                    self._gap(x, y, ".", None)
                elif tile != " ":
                    self._tile(x, y, f" {tile} ", COLOURS[tile])

    def _goal(self, index: int, goal: GoalCard) -> None:
        x, y = index * self._board_width // 2, _SIDE * self._zoom.down + 1
        y += self._zoom is LARGE
        self._put(x, y, goal.title, "class:title")
        for row, line in enumerate(goal.picture, y + 1):
            for column, shape in enumerate(line):
                self._put(x + 2 * column, row, shape, "class:dim" if shape == "·" else "")
        tokens = [f"({token})" for token in goal.tokens]
        styles = ["class:accent bold", *["class:dim"] * 3]
        if self._zoom is SMALL:
            for row, token in enumerate(tokens):
                self._put(x + 10, y + 1 + row, token, styles[row])
            return
        for row, line in enumerate(wrap(goal.meaning, 12), y + 1):
            self._put(x + 11, row, line)
        for place, token in enumerate(tokens):
            self._put(x + 4 * place, y + 1 + _ROWS, token, styles[place])

    def _heading(self, x: int, y: int, seat: int) -> None:
        tableau = self._tableau
        own, bot = seat == tableau.seat, tableau.bots[seat]
        if self._room.mover == seat:
            self._put(x, y, "▶", "class:accent bold")
        style = "class:mine bold" if own else "class:foe bold"
        x = self._put(x + 1, y, fit(tableau.names[seat], 16), style)
        if self._room.first == seat:
            x = self._put(x, y, " ★", "class:dim")
        if bot or own:
            self._put(x, y, f" {say(BOT if bot else YOU)}", "class:dim")

    def _shelf(self, x: int, y: int, shelf: Bookshelf, *, moving: bool) -> None:
        across, down = self._zoom.across, self._zoom.down
        for column in range(_COLUMNS):
            left, label, style = x + column * across, str(column + 1), "class:dim"
            target = label if moving and label in self._tableau.picks else None
            for row in range(_ROWS):
                wanted, landing = shelf.wanted[row][column], shelf.landing[row][column] != "."
                tile = (shelf.landing if landing else shelf.rows)[row][column]
                if tile == ".":
                    self._gap(left, y + row * down, wanted, target)
                    continue
                edge = "▒" if landing else " "
                verdict = edge if wanted == "." else "✓" if wanted == tile else "×"
                self._tile(left, y + row * down, f"{edge}{tile}{verdict}", COLOURS[tile], target)
            if target:
                style = "class:chosen" if target in self._tableau.chosen else "class:lit"
                label = f"[{label}]"
            self._put(left, y + _ROWS * down, label.center(across, "─"), style, target)

    def _score(self, x: int, y: int, shelf: Bookshelf) -> None:
        for row, (part, value) in enumerate(zip(_PARTS, shelf.points, strict=True)):
            self._put(x, y + row, pad(part, 5), "class:dim")
            self._put(x + 6, y + row, f"{'?' if value is None else value:>2}")
        total = pad(Sentence("shelfie.panel.total", "total"), 5)
        self._put(x, y + _ROWS - 1, f"{total} {shelf.total:2}", "bold")

    def _bag(self) -> None:
        """In corners of the board that hold no tiles: the bag, and word of the last round."""
        bag = Sentence("shelfie.panel.bag", "bag {tiles}", tiles=self._room.bag)
        self._put(self._board_width - 1 - width(bag), _SIDE * self._zoom.down, bag, "class:dim")
        if self._room.last_round:
            for y, line in enumerate(wrap(Sentence("shelfie.panel.last", "last round"), 9), 1):
                self._put(2, y, line, "class:warn bold")

    def _legend(self, x: int, y: int) -> None:
        """In English each name begins with its tile's letter."""
        rests = {
            letter: name[1:] if name.startswith(letter.lower()) else f" {name}"
            for letter, name in self._room.tiles.items()
        }
        is_roomy = x + sum(width(rest) + 3 for rest in rests.values()) <= self._zoom.width
        for letter, rest in rests.items():
            self._put(x, y, letter, COLOURS[letter])
            x = self._put(x + 1, y, rest, "class:dim") + 1 + is_roomy

    def _notes(self, x: int, y: int) -> None:
        """As much explanation as fits where no shelf stands."""
        goals = self._room.goals if self._zoom is SMALL else []
        notes = [(titled(goal.title, goal.meaning), "") for goal in goals]
        for text, style in [*notes, *((mark, "class:dim") for mark in _MARKS)]:
            lines = wrap(text, self._zoom.width - x, indent=1)
            if y + len(lines) >= self._zoom.height - 1:
                return
            for line in lines:
                y += 1
                self._put(x, y, line, style)
