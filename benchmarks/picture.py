"""Plays some turns of a seeded game, and saves the full screen as the README's picture.

python -m benchmarks.picture [OUT.svg] [--game GAME] [--light]
"""

import argparse
from collections.abc import Sequence
from html import escape
from itertools import groupby
from pathlib import Path

from prompt_toolkit.styles import Style

from ai.bot import Bot
from ai.policy import policy_for
from benchmarks.seeded import SeededGame
from engines import GAMES
from node.console.screens.full import TableScreen
from node.console.toolkit.canvas import Canvas, Cell
from node.console.toolkit.theme import STYLES
from node.view.events import Sitter

_SEATS = (Sitter("Ann"), Sitter("Bob"), Sitter("Cleo"), Sitter("Ada", bot=True))
_STYLE = Style.from_dict(STYLES)
_WIDE, _HIGH, _MARGIN = 9, 18, 12  # pixels
_FONT = "15px 'DejaVu Sans Mono',Menlo,Consolas,monospace"
_DARK, _LIGHT = ("d8d8d8", "1a1b1e"), ("1c1c1c", "ffffff")  # ink and paper


def screenshot(name: str, rounds: int, seed: int, size: tuple[int, int] = (120, 38)) -> Canvas:
    """The first seat's screen in the given round, with its next move typed."""
    game = SeededGame(name, _SEATS[: GAMES[name].players[-1]], seed)
    bot, state = Bot(policy_for(name), "greedy", seed), game.state
    told = list(game.deal())
    while state.mover is not None and (state.round_number < rounds or state.mover != 0):
        told += game.play(bot.choose(state.view(state.mover)))
    screen, snapshot = TableScreen(lambda line: None), game.snapshot()
    for event in told:
        screen.report(event, snapshot)
    if state.mover == 0:
        screen.buffer.insert_text(snapshot.notation().format(bot.choose(state.view(0))))
    canvas = Canvas(*size)
    screen.draw(canvas)
    return canvas


def svg(canvas: Canvas, *, light: bool = False) -> str:
    ink, paper = _LIGHT if light else _DARK
    wide, high = canvas.width * _WIDE + 2 * _MARGIN, canvas.height * _HIGH + 2 * _MARGIN
    papers, inks = [], []
    for y, row in enumerate(canvas.rows):
        for _, run in groupby(enumerate(row), lambda placed: placed[1].style):
            behind, text = _shapes(list(run), y, ink, paper)
            papers.append(behind)
            inks.append(text)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {wide} {high}" width="{wide}">',
        f'<rect width="{wide}" height="{high}" rx="8" fill="#{paper}"/>',
        f'<g transform="translate({_MARGIN} {_MARGIN})" shape-rendering="crispEdges"',
        f' style="font:{_FONT}">',
        *filter(None, papers + inks),
        "</g></svg>\n",
    ]
    return "\n".join(parts)


def _shapes(run: Sequence[tuple[int, Cell]], y: int, ink: str, paper: str) -> tuple[str, str]:
    """The background and the text of cells that share a style."""
    look = _STYLE.get_attrs_for_style_str(run[0][1].style)
    front, back = _rgb(look.color, ink), _rgb(look.bgcolor, paper)
    if look.reverse:
        front, back = back, front
    left, top, wide = run[0][0] * _WIDE, y * _HIGH, len(run) * _WIDE
    behind = _rectangle(left, top, wide, _HIGH, back) if back != paper else ""
    if look.underline:
        behind += _rectangle(left, top + _HIGH - 2, wide, 1, front)
    # Each character is placed by itself, so that columns stay straight in any font and viewer.
    text = "".join(
        f'<tspan x="{x * _WIDE}">{escape(cell.text)}</tspan>'
        for x, cell in run
        if cell.text.strip()
    )
    weight = ' font-weight="bold"' if look.bold else ""
    return behind, text and f'<text y="{top + 14}" fill="#{front}"{weight}>{text}</text>'


def _rectangle(x: int, y: int, wide: int, high: int, colour: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{wide}" height="{high}" fill="#{colour}"/>'


def _rgb(colour: str | None, default: str) -> str:
    return colour if colour and not colour.startswith(("ansi", "default")) else default


def main() -> None:
    parser = argparse.ArgumentParser(description="Save a picture of a seeded game.")
    parser.add_argument("out", nargs="?", type=Path, default=Path("docs/screenshot.svg"))
    parser.add_argument("--game", choices=GAMES, default="shelfie")
    parser.add_argument("--round", type=int, default=6)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--light", action="store_true")
    options = parser.parse_args()
    canvas = screenshot(options.game, options.round, options.seed)
    options.out.write_text(svg(canvas, light=options.light), encoding="utf-8")


if __name__ == "__main__":
    main()
