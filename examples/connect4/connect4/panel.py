"""The grid as a picture. A column is a target, which the mouse or the arrow keys can pick."""

from typing import Any

from node.console.panels import Canvas, Tableau

_DISCS = {"X": "fg:#ffffff bg:#d03030 bold", "O": "fg:#000000 bg:#f0c020 bold", ".": "class:dim"}
_ACROSS, _DOWN = 5, 2  # the cells of one disc
_WIDTH, _HEIGHT = 60, 14


def draw(canvas: Canvas, tableau: Tableau[dict[str, Any]]) -> None:
    rows = tableau.board["grid"]
    left, top = (canvas.width - _WIDTH) // 2, (canvas.height - _HEIGHT) // 2
    for column, discs in enumerate(zip(*rows, strict=True)):
        x, name = left + column * _ACROSS, str(column + 1)
        target = name if name in tableau.picks else None
        style = "class:chosen" if name in tableau.chosen else "class:lit" if target else "class:dim"
        canvas.put(x, top, f" {name} ", style, target)
        for row, disc in enumerate(discs, 1):
            canvas.put(x, top + row * _DOWN, f" {disc} ", _DISCS[disc])
    for seat, disc in enumerate("XO"):
        y = top + (seat + 1) * _DOWN
        x = canvas.put(left + (len(rows[0]) + 1) * _ACROSS, y, f" {disc} ", _DISCS[disc])
        canvas.put(x + 1, y, tableau.names[seat], "bold" if seat == tableau.seat else "")
