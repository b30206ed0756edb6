"""A game's panel, drawn again only when there is something new to draw."""

from typing import Any

from node.console.panels.panel import Panel
from node.console.toolkit.canvas import Canvas


class Board:
    def __init__(self) -> None:
        self._drawn: tuple[object, ...] = ()
        self._canvas = Canvas(0, 0)

    def draw(self, panel: Panel[Any], width: int, height: int, typed: str) -> Canvas:
        """The canvas is kept for next time, so it is not to be drawn on."""
        wanted = (panel.view, panel.names, panel.seat, panel.bots, width, height, typed)
        if wanted != self._drawn:
            self._drawn, self._canvas = wanted, Canvas(width, height)
            panel.draw(self._canvas, typed)
        return self._canvas
