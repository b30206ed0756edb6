"""Five Lands' picture: the board, and beside it the players."""

from node.console.panels.lands.sidebar import Sidebar
from node.console.panels.lands.tiles import LABEL, Tiles
from node.console.toolkit.canvas import Canvas
from node.view.lands.board import Battlefield
from node.view.tableau import Tableau

_NARROWEST_TILE, _WIDEST_TILE, _WIDEST_SIDEBAR = 10, 16, 52
_SIDEBAR_OVERHANG = 4  # rows by which it may be higher than the board


def draw(canvas: Canvas, tableau: Tableau[Battlefield]) -> None:
    rows, columns = len(tableau.board.rows), len(tableau.board.rows[0])
    tile_width = min(_NARROWEST_TILE + (canvas.width - 80) // 10, _WIDEST_TILE)
    tile_height = 3 if canvas.height > 3 * rows and tile_width >= 12 else 2
    board_width, height = LABEL + columns * tile_width + 1, rows * tile_height + 1
    side_width = min(canvas.width - board_width, _WIDEST_SIDEBAR)
    left = (canvas.width - board_width - side_width) // 2
    top = max(0, canvas.height - height) // 2
    Tiles(tableau, (tile_width, tile_height)).draw(canvas, left, top)
    side_height = min(canvas.height, height + _SIDEBAR_OVERHANG)
    side_top = (canvas.height - side_height) // 2
    Sidebar(tableau, side_width).draw(canvas, left + board_width, side_top, side_height)
