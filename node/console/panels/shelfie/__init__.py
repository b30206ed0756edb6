"""My Shelfie on the screen."""

from node.console.panels.shelfie.panel import ShelfiePanel

PANEL = ShelfiePanel
