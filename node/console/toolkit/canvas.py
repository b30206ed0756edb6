"""A grid of terminal cells to draw on, which keeps columns straight whatever the text.

Whatever here takes text takes a sentence too, and puts it into words before it is measured.
"""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from wcwidth import wcwidth

from node.view.language import say
from protocol.text import JOINERS


class Cell(NamedTuple):
    text: str = " "  # empty in the second half of a wide character
    style: str = ""
    target: str | None = None


@lru_cache(maxsize=4096)
def _cells(character: str) -> int:
    """As prompt-toolkit measures it, which the line consoles need not import."""
    return max(0, wcwidth(character))


def _is_accent(character: str) -> bool:
    """Variation selectors are left out, as terminals disagree on what they do to a width."""
    is_mark = unicodedata.category(character) == "Mn" and not "\ufe00" <= character <= "\ufe0f"
    return is_mark or character in JOINERS


def width(text: str) -> int:
    return sum(map(_cells, say(text)))


def fit(text: str, cells: int) -> str:
    """The text, cut short with an ellipsis if it is wider than this."""
    if width(text := say(text)) <= cells:
        return text
    text = text[: 4 * cells]  # so that a very long text costs no more than a long one
    while text and width(text) >= cells:
        text = text[:-1]
    return f"{text}…" if cells > 0 else ""


def pad(text: str, cells: int) -> str:
    """The text, cut or padded to exactly this width."""
    text = fit(text, cells)
    return text + " " * (cells - width(text))


def flush_right(text: str, cells: int) -> str:
    """The text, with spaces before it if it is narrower than this."""
    return " " * (cells - width(text)) + say(text)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.rows = [[Cell()] * width for _ in range(height)]
        self.cursor: tuple[int, int] | None = None

    def put(self, x: int, y: int, text: str, style: str = "", target: str | None = None) -> int:
        """Write from column x, dropping what falls outside. Returns the column after the text."""
        for character in say(text):
            cells = _cells(character)
            if cells and 0 <= y < self.height and 0 <= x <= self.width - cells:
                self._clear(x, y)
                self._clear(x + cells - 1, y)
                halves = [Cell(character, style, target), Cell("", style, target)]
                self.rows[y][x : x + cells] = halves[:cells]
            elif not cells and _is_accent(character):
                self._accent(x - 1, y, character)
            x += cells
        return x

    def paste(self, x: int, y: int, other: "Canvas") -> None:
        """Lay a smaller canvas, which must fit, over this one."""
        for row, cells in zip(self.rows[y:], other.rows, strict=False):
            row[x : x + other.width] = cells
        if other.cursor:
            self.cursor = (x + other.cursor[0], y + other.cursor[1])

    def _accent(self, x: int, y: int, mark: str) -> None:
        if 0 <= y < self.height and 0 <= x < self.width:
            row = self.rows[y]
            x -= not row[x].text
            row[x] = row[x]._replace(text=(row[x].text + mark)[:4])

    def _clear(self, x: int, y: int) -> None:
        """Blank both halves of a wide character that is about to lose one."""
        row = self.rows[y]
        first = x if row[x].text else x - 1
        if first + 1 < self.width and not row[first + 1].text:
            row[first] = row[first + 1] = Cell()

    def lines(self) -> list[str]:
        return ["".join(cell.text for cell in row).rstrip() for row in self.rows]

    def targets(self) -> set[str]:
        return {cell.target for row in self.rows for cell in row if cell.target is not None}
