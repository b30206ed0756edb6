"""What the console asks of My Shelfie: a picture, picking, and the position in words."""

from engines.english import counted, listed
from engines.seats import read_seat
from engines.shelfie.record import EMPTY
from engines.shelfie.shelf import COLUMNS, LETTERS
from engines.shelfie.state import ShelfieState
from engines.shelfie.words import CELL_NUMBERS, GOALS, TILE_NAMES, cell_name
from engines.terms import Malformed
from node.console.panels.panel import Panel
from node.console.panels.shelfie.drawing import Drawing
from node.console.panels.shelfie.picking import Picking
from node.console.panels.shelfie.pictures import PICTURES
from node.console.toolkit.canvas import Canvas

_NAMES = dict(zip(LETTERS, TILE_NAMES, strict=True))


class ShelfiePanel(Panel[ShelfieState]):
    commands = (
        ("d4 2", "take the tile on d4, and drop it into column 2 of your shelf"),
        ("d4 d5 d6 2", "take up to three in a line; the first that you name lands lowest"),
        ("look goals", "the common goals; you can also look at your card, a cell or a player"),
    )

    def draw(self, canvas: Canvas, typed: str) -> None:
        picking = Picking(self.view, self.seat, typed)
        Drawing(canvas, self.view, picking).draw(self.names, self.seat, self.bots)

    def pick(self, typed: str, target: str) -> str:
        return Picking(self.view, self.seat, typed).after(target)

    def completions(self, typed: str) -> list[str]:
        whole_words = typed.rpartition(" ")[0]
        words = Picking(self.view, self.seat, whole_words).next_words()
        return ["take", *words] if words and not whole_words.strip() else words

    def spoken(self) -> list[str]:
        lines = self._goals()
        for seat in range(self.view.players):
            lines += self._player(seat)
        return lines + self._board()

    def look(self, what: str) -> list[str]:
        words = what.lower().split()
        thing = " ".join(words)
        if thing in CELL_NUMBERS:
            return [self._cell(CELL_NUMBERS[thing])]
        if thing in ("goal", "goals"):
            return self._goals()
        if thing == "card" and self.seat is not None:
            return self._card(self.seat)
        if thing == "bag":
            tiles = zip(TILE_NAMES, self.view.record.bag.tolist(), strict=True)
            return [f"In the bag: {', '.join(f'{name} {count}' for name, count in tiles)}."]
        for goal, picture in zip(GOALS, PICTURES, strict=True):
            if thing in (goal.name, goal.title):
                return [f"{goal.title}: {goal.meaning}.", *map(" ".join, picture)]
        try:
            return self._player(read_seat(words, self.names)[0])
        except Malformed:
            raise Malformed("look at goals, card, bag, a cell such as d4, or a player") from None

    def breakdown(self) -> list[tuple[str, list[int]]]:
        points = [self.view.points(seat) for seat in range(self.view.players)]
        return [(part, [parts[part] for parts in points]) for part in points[0]]

    def _cell(self, cell: int) -> str:
        if (tile := self.view.record.board[cell]) == EMPTY:
            return f"{cell_name(cell)} has no tile."
        side = "a" if cell in self.view.free_cells() else "no"
        return f"{cell_name(cell)} has a {TILE_NAMES[tile]}, with {side} free side."

    def _board(self) -> list[str]:
        free, board = self.view.free_cells(), "".join(self.view.board())
        tiles = {cell: f"{cell_name(cell)} {_NAMES[t]}" for cell, t in enumerate(board) if t != "."}
        kinds = {
            "Free tiles": [tiles[cell] for cell in free],
            "Enclosed tiles": [tiles[cell] for cell in tiles if cell not in free],
        }
        return [f"{kind}: {', '.join(found)}." for kind, found in kinds.items() if found]

    def _goals(self) -> list[str]:
        lines = []
        for index, goal in enumerate(GOALS[goal] for goal in self.view.goals()):
            tokens = listed(map(str, self.view.stack(index)), none="none")
            lines.append(f"Common goal {goal.title}: {goal.meaning}. Tokens left: {tokens}.")
        return lines

    def _player(self, seat: int) -> list[str]:
        name, points = self.names[seat], self.view.points(seat)
        parts = ", ".join(f"{part} {value}" for part, value in points.items() if value)
        total = counted(sum(points.values()), "point")
        lines = [f"{name} has {total}{f': {parts}' if parts else ''}."]
        rows = self.view.shelf(seat)[::-1]
        for column in range(COLUMNS):
            if tiles := [_NAMES[row[column]] for row in rows if row[column] != "."]:
                lines.append(f"{name}'s column {column + 1}, from the bottom: {', '.join(tiles)}.")
        return lines + self._card(seat)

    def _card(self, seat: int) -> list[str]:
        if (card := self.view.card(seat)) is None:
            return []
        wishes = [
            f"{_NAMES[letter]} in column {column} at height {level}"
            for level, row in enumerate(reversed(card), 1)
            for column, letter in enumerate(row, 1)
            if letter != "."
        ]
        return [f"{self.names[seat]}'s personal goal: {', '.join(wishes)}."]
