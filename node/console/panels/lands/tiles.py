"""The board: lands as blocks of colour, and creatures as framed cards."""

from collections.abc import Sequence

from engines.sentences import Sentence
from node.console.toolkit.canvas import Canvas, fit, pad, width
from node.view.lands.board import Battlefield, Fighter, Holding, Square
from node.view.lands.cards import SPECIAL
from node.view.language import say
from node.view.tableau import Tableau

LABEL = 2  # the columns taken by the rows' numbers
_LAND, _TAPPED_LAND = "fg:#ffffff bg:#005f00", "fg:#ffffff bg:#585858"
_THREATENED_LAND = "fg:#ffffff bg:#af0000"
_NEAR_FRAME, _FAR_FRAME = "┌┐└┘─│", "╔╗╚╝═║"


def kin_letters(board: Battlefield, kin: str) -> str:
    """The shortest start of a kin's name that tells it from the others in this game."""
    starts = (kin[:length] for length in range(1, len(kin)))
    others = set(board.kins) - {kin}
    return next((start for start in starts if not any(k.startswith(start) for k in others)), kin)


def first_fitting(wordings: Sequence[str], cells: int) -> str:
    """Of several ways to say a thing, from the longest down."""
    return say(next((text for text in wordings if width(text) <= cells), wordings[-1]))


def marked(style: str, target: str, tableau: Tableau[Battlefield]) -> str:
    if target in tableau.chosen:
        return f"{style} class:chosen"
    return f"{style} class:lit" if target in tableau.board.lit else style


class Tiles:
    """Draws the board with the near seat's lands at the bottom, and column a at the left."""

    def __init__(self, tableau: Tableau[Battlefield], size: tuple[int, int]):
        self._tableau, self._board, self._near = tableau, tableau.board, tableau.seat or 0
        self._width, self._height = size

    def draw(self, canvas: Canvas, left: int, top: int) -> None:
        rows = self._board.rows if self._near else self._board.rows[::-1]
        for place, row in enumerate(rows):
            y = top + place * self._height
            canvas.put(left, y + (self._height - 1) // 2, row[0].name[1:], "class:dim")
            for column, square in enumerate(row):
                self._draw_square(canvas, left + LABEL + column * self._width, y, square)
        letters = "".join(square.name[0].center(self._width) for square in rows[0])
        canvas.put(left + LABEL, top + len(rows) * self._height, letters, "class:dim")

    def _draw_square(self, canvas: Canvas, x: int, y: int, square: Square) -> None:
        name, land, creature = square
        if creature:
            lines, style = self._creature(creature)
        else:
            lines, style = self._land(land) if land else self._ground(name)
        target = name if name in self._tableau.picks else None
        if name in self._tableau.chosen:
            style += " class:chosen"
        for offset, line in enumerate(lines):
            canvas.put(x, y + offset, line, style, target)
        if name in self._board.lit:  # only the words are lit: underlined frames are clutter
            offset = 0 if land or creature else (self._height - 1) // 2
            words = lines[offset].strip(f" {_NEAR_FRAME}{_FAR_FRAME}")
            start = x + lines[offset].index(words)
            canvas.put(start, y + offset, words, marked(style, name, self._tableau), target)

    def _ground(self, name: str) -> tuple[list[str], str]:
        lit = name in self._board.lit
        lines = [" " * self._width] * self._height
        lines[(self._height - 1) // 2] = (f"[{name}]" if lit else "·").center(self._width)
        return lines, "class:accent" if lit else "class:dim"

    def _creature(self, unit: Fighter) -> tuple[list[str], str]:
        inside, near = self._width - 2, unit.seat == self._near
        corner, corner2, corner3, corner4, edge, side = list(_NEAR_FRAME if near else _FAR_FRAME)

        def along(text: str, end: str = "") -> str:
            text = fit(text, inside - width(end))
            return text + edge * (inside - width(text) - width(end)) + end

        numbers = f"{'▲' if near else '▼'}{unit.attack}/{unit.life}"
        sleep = ("z" if unit.stunned else edge, "z") if unit.tapped else ("", corner2)
        top = corner + along(unit.name, sleep[0]) + sleep[1]
        signs = [say(badge) for badge in unit.badges]
        rows_of_signs = ["".join(signs[:count]) for count in range(len(signs), -1, -1)]
        if self._height == 2:
            extra = first_fitting(rows_of_signs, inside - width(numbers))
            lines = [top, corner3 + along(numbers, extra) + corner4]
        else:
            wounds = Sentence("lands.panel.wounds", " of {life}", life=unit.full_life)
            numbers = f" {numbers[0]} {numbers[1:]}"
            whole = numbers + say(wounds) * (unit.life < unit.full_life)
            star = SPECIAL * (SPECIAL in signs)
            room = inside - width(star)
            middle = side + pad(first_fitting([whole, numbers], room), room) + star + side
            spaced = " ".join(sign for sign in signs if sign != SPECIAL)
            words = first_fitting([*unit.abilities, spaced], inside)
            lines = [top, middle, corner3 + along(words) + corner4]
        colour = "class:mine" if near else "class:foe"
        return lines, "class:dim" if unit.tapped and near else colour

    def _land(self, land: Holding) -> tuple[list[str], str]:
        inside, threatened = self._width - 1, land.threatened
        if not land.life:
            word = fit(Sentence("lands.panel.destroyed", "destroyed"), inside)
            ruin = word.center(inside - width(word) + len(word), "░")
            return [ruin, *["░" * inside] * (self._height - 1)], "class:dim"
        short = "".join(f"{amount}{kin_letters(self._board, kin)}" for amount, kin in land.produces)
        if self._height == 2:  # the name needs all of its row
            numbers, state = f"♥{land.life} {short}", "z" * land.tapped + "!" * threatened
            signs = first_fitting(
                [land.badge + state, state or land.badge], inside - width(numbers)
            )
            lines = [pad(land.name, inside), pad(numbers, inside - width(signs)) + signs]
        else:
            name = pad(land.name, inside - 2 * land.tapped) + " z" * land.tapped
            room = inside - width(land.badge)
            output = pad(first_fitting([land.output, short], room), room) + land.badge
            alarm = say(Sentence("lands.panel.siege", "siege!")) * threatened
            life = pad(f"♥ {land.life}/{land.full_life}", inside - width(alarm)) + alarm
            lines = [name, output, life]
        return lines, _THREATENED_LAND if threatened else _TAPPED_LAND if land.tapped else _LAND
