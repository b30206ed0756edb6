"""A game's panel, drawn again only when there is something new to draw."""

from typing import Any

from engines import Listing
from node.console.panels import draw_panel
from node.console.toolkit.canvas import Canvas
from node.view.language import LANGUAGE
from node.view.tableau import Tableau


class Board:
    def __init__(self) -> None:
        self._drawn: tuple[object, ...] = ()
        self._canvas = Canvas(0, 0)

    def draw(self, listing: Listing, tableau: Tableau[Any], width: int, height: int) -> Canvas:
        """The canvas is kept for next time, so it is not to be drawn on."""
        wanted = (listing, tableau, width, height, LANGUAGE.get())
        if wanted != self._drawn:
            self._drawn, self._canvas = wanted, Canvas(width, height)
            draw_panel(self._canvas, listing, tableau)
        return self._canvas
