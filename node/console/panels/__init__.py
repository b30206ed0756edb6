"""Each game's part of the screen."""

from importlib import import_module
from typing import Any

from node.console.panels.panel import Panel


def panel_for(game: str) -> type[Panel[Any]]:
    panel: type[Panel[Any]] = import_module(f"node.console.panels.{game}").PANEL
    return panel
