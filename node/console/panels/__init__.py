"""Each game's part of the screen.

A panel is a function `draw(canvas, tableau)`, which a game's listing names. It draws on 80×17 cells
or more, and lays the tableau's targets on the cells that stand for them. Every sentence in the
tableau is in words already.
"""

from collections.abc import Callable
from typing import Any

from engines.listing import OUR_PACKAGE, Listing
from node.console.panels import default
from node.console.toolkit.canvas import Canvas
from node.view.language import in_words
from node.view.tableau import Tableau

__all__ = ["Canvas", "Tableau"]


def draw_panel(canvas: Canvas, listing: Listing, tableau: Tableau[Any]) -> None:
    draw: Callable[[Canvas, Tableau[Any]], None] = default.draw
    if listing.panel:
        draw = listing.fetch(listing.panel)
    try:
        draw(canvas, in_words(tableau))
    except Exception as error:
        if listing.package == OUR_PACKAGE or not listing.panel:
            raise
        raise listing.broken(error) from error
