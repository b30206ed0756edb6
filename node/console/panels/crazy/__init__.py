"""Crazy Development on the screen."""

from node.console.panels.crazy.panel import CrazyPanel

PANEL = CrazyPanel
