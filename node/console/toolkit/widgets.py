"""The small parts that all screens are made of."""

import re
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from node.console.toolkit.canvas import Canvas, fit, width
from node.console.toolkit.terminal import PRESS
from node.console.toolkit.text import harmless, wrap
from node.view.language import say

DIM = "class:dim"
SEND = "send:"  # a target that stands for a command, such as "send:start"
TYPE = "type:"  # a target that puts text on the command line
_JOINER = "\u2060"
_MARKS = re.compile(r"`([^`]+)`|\*\*([^*]+)\*\*")


class Span(NamedTuple):
    text: str
    style: str = ""
    target: str | None = None


Row = Sequence[Span]


def row_width(row: Row) -> int:
    return sum(width(span.text) for span in row)


def put_row(canvas: Canvas, x: int, y: int, row: Row, room: int | None = None) -> int:
    """Cut short where there is no more room. Returns the column after it."""
    end = canvas.width if room is None else x + room
    for text, style, target in row:
        x = canvas.put(x, y, fit(text, end - x), style, target)
    return x


def put_rows(canvas: Canvas, x: int, y: int, rows: Iterable[Row], room: int | None = None) -> None:
    for offset, row in enumerate(rows):
        put_row(canvas, x, y + offset, row, room)


def centre(canvas: Canvas, rows: Sequence[Row]) -> None:
    """Each row in the middle of its line, and all of them in the middle of the canvas."""
    for y, row in enumerate(rows, max(0, (canvas.height - len(rows)) // 2)):
        put_row(canvas, max(0, (canvas.width - row_width(row)) // 2), y, row)


def paragraph(text: str, cells: int, style: str = "", indent: int | None = None) -> list[Row]:
    return [[Span(line, style)] for line in wrap(text, cells, indent)]


def marked(text: str, style: str = "") -> Row:
    """With `commands` and **stress** shown as such."""
    row, start, text = [], 0, say(text)
    for found in _MARKS.finditer(text):
        inner = Span(found[1], "class:accent") if found[1] else Span(found[2], "bold")
        row += [Span(text[start : found.start()], style), inner]
        start = found.end()
    return [*row, Span(text[start:], style)]


def wrap_marked(text: str, cells: int, indent: int | None = None) -> list[str]:
    """What is within marks is unbreakable meanwhile, so that no mark is split between rows."""
    glued = _MARKS.sub(lambda found: _JOINER.join(found[0].replace(" ", "\xa0")), say(text))
    return [line.replace("\xa0", " ").replace(_JOINER, "") for line in wrap(glued, cells, indent)]


def spaced(rows: Iterable[Row], gap: str = "  ") -> Row:
    """Several rows as one."""
    return [span for row in rows for span in (Span(gap), *row)][1:]


def button(label: str, target: str, style: str = "class:accent") -> Row:
    return [Span(f"[ {say(label)} ]", style, target)]


def key_hint(name: str, meaning: str, key: str = "", style: str = DIM) -> Row:
    """Such as "F1 help", which can be clicked too."""
    target = PRESS + (key or name.lower())
    return [Span(name, "class:accent", target), Span(f" {say(meaning)}", style, target)]


def spinner(now: float) -> str:
    lit = int(now * 4) % 4
    return " ".join("●" if dot == lit else "·" for dot in range(4))


def title_bar(canvas: Canvas, parts: Iterable[str], *asides: str) -> None:
    """The first part names the game and its variants. At the right is the first aside that leaves
    room for all the parts, or else for that one.
    """
    texts = [f" · {say(part)}" for part in parts if part]
    canvas.put(0, 0, " " * canvas.width, "class:bar")
    x = canvas.put(1, 0, "nodealer", "class:bar bold")
    for title, aside in product(("".join(texts), "".join(texts[:1])), filter(None, asides)):
        if (start := canvas.width - width(aside) - 1) > x + width(title):
            canvas.put(x, 0, title, "class:bar")
            canvas.put(start, 0, aside, "class:bar")
            return
    canvas.put(x, 0, fit("".join(texts), canvas.width - x - 1), "class:bar")


def heading(canvas: Canvas, x: int, y: int, cells: int, title: str) -> None:
    canvas.put(x, y, "─" * cells, DIM)
    canvas.put(x + 1, y, f" {say(title)} ", "class:title")


def rule(canvas: Canvas, y: int, status: Row, hints: Sequence[Row]) -> None:
    """A line across, with a status at its left, and as many hints as fit at its right."""
    canvas.put(0, y, "─" * canvas.width, DIM)
    used = put_row(canvas, 1, y, status, canvas.width - 2)
    for count in range(len(hints), 0, -1):
        row = [Span(" "), *spaced(hints[:count]), Span(" ")]
        if (x := canvas.width - 1 - row_width(row)) > used:
            put_row(canvas, x, y, row)
            return


def box(canvas: Canvas, title: str, footer: Row = ()) -> None:
    """A border round the whole canvas."""
    inner, bottom = canvas.width - 2, canvas.height - 1
    for y in range(1, bottom):
        canvas.put(0, y, "│", "class:accent")
        canvas.put(inner + 1, y, "│", "class:accent")
    canvas.put(0, 0, f"╭{'─' * inner}╮", "class:accent")
    canvas.put(0, bottom, f"╰{'─' * inner}╯", "class:accent")
    put_row(canvas, 2, 0, [Span(f" {say(title)} ", "class:title")], inner - 2)
    if footer:
        row = [Span(" "), *footer, Span(" ")]
        put_row(canvas, max(1, inner - row_width(row)), bottom, row, inner)


def text_field(canvas: Canvas, x: int, y: int, text: str, cursor: int, room: int) -> int:
    """A line being typed, slid along to keep the cursor in sight. Returns the column after it."""
    before = harmless(text[max(0, cursor - room) : cursor])
    while before and width(before) >= room:
        before = before[1:]
    if 0 <= y < canvas.height and x + width(before) < canvas.width:
        canvas.cursor = (x + width(before), y)
    return canvas.put(x, y, fit(before + harmless(text[cursor : cursor + room]), room), "bold")
