"""Each game's part of the screen."""

from typing import Any

from engines import listing_of
from node.console.panels.panel import Panel


def panel_for(game: str, version: int | None = None) -> type[Panel[Any]]:
    listing = listing_of(game, version)
    panel: type[Panel[Any]] = listing.fetch(listing.panel)
    return panel
