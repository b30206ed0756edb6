"""A list of things to choose from, and a question that takes a line of text."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from node.console.toolkit.canvas import Canvas, pad, width
from node.console.toolkit.terminal import Action
from node.console.toolkit.text import wrap
from node.console.toolkit.widgets import DIM, Row, Span, paragraph, put_rows, row_width, text_field
from node.view.language import say


class Item(NamedTuple):
    label: str
    detail: str = ""
    choose: Action | None = None  # without it, the item is only there to be read
    turn: Callable[[int], None] | None = None  # steps through the values of a setting
    key: str = ""  # tells apart items with one label
    heading: bool = False

    @property
    def target(self) -> str:
        return f"item:{self.key or self.label}"


class Menu:
    """Its items may change at any time; the selection stays with its item."""

    def __init__(self, title: str, items: Callable[[], Sequence[Item]], first: str = "") -> None:
        self.title = title
        self.items = items
        self._selected = Item(first).target

    def selected(self) -> Item | None:
        usable = [item for item in self.items() if item.choose]
        found = next((item for item in usable if item.target == self._selected), None)
        return found or next(iter(usable), None)

    def move(self, step: int) -> None:
        targets = [item.target for item in self.items() if item.choose]
        if here := self.selected():
            self._selected = targets[(targets.index(here.target) + step) % len(targets)]

    def choose(self) -> None:
        if (item := self.selected()) and item.choose:
            item.choose()

    def turn(self, step: int) -> None:
        if (item := self.selected()) and item.turn:
            item.turn(step)

    def click(self, target: str) -> None:
        for item in self.items():
            if item.choose and target in (item.target, f"less:{item.target}"):
                self._selected = item.target
                return self.choose() if target == item.target else self.turn(-1)
        return None


class Prompt(NamedTuple):
    title: str
    advice: str
    accept: Callable[[str], None]  # raises ValueError or Failure with the reason
    text: str = ""
    secret: bool = False


def dotted(*parts: str) -> str:
    return " · ".join(map(say, parts))


def draw_menu(canvas: Canvas, items: Sequence[Item], selected: Item | None) -> None:
    """Scrolled, if need be, to keep the selection in sight."""
    chosen = selected.target if selected else ""
    items = [
        item._replace(label=say(item.label), detail=say(item.detail), key=item.key or item.label)
        for item in items
    ]
    column = min(30, max([18, *(width(item.label) for item in items if item.detail)]) + 2)
    rows: list[Row] = []
    at = 0
    for item in items:
        at = len(rows) if item.target == chosen else at
        rows += _wrapped(_row(item, item.target == chosen, column), canvas.width)
    top = max(0, min(at - canvas.height // 2, len(rows) - canvas.height))
    put_rows(canvas, 0, 0, rows[top : top + canvas.height])


def _wrapped(row: Row, cells: int) -> list[Row]:
    """A long detail goes on below itself."""
    *start, last = row
    if row_width(row) <= cells or not last.text.strip():
        return [row]
    first, *rest = wrap(last.text, cells - row_width(start))
    indent = Span(" " * row_width(start))
    return [[*start, last._replace(text=first)], *([indent, last._replace(text=t)] for t in rest)]


def _row(item: Item, chosen: bool, column: int) -> Row:
    if not item.choose:
        label = (
            item.label if item.heading else f"   {pad(item.label, max(column, width(item.label)))} "
        )
        return [Span(label, "class:title" if item.heading else DIM), Span(item.detail, DIM)]
    text = f" {'▶' if chosen else ' '} {pad(item.label, column)}"
    label_span = Span(text, "class:bar bold" if chosen else "", item.target)
    if item.turn:
        less = Span(" ◀ ", "class:accent", f"less:{item.target}")
        more = Span(" ▶ ", "class:accent", item.target)
        return [label_span, less, Span(item.detail, "bold", item.target), more]
    return [label_span, Span(f" {item.detail}", DIM, item.target)]


def draw_prompt(canvas: Canvas, prompt: Prompt, text: str, cursor: int, refusal: str) -> None:
    advice = paragraph(prompt.advice, canvas.width, DIM)
    put_rows(canvas, 0, 0, advice)
    y = len(advice) + 1
    canvas.put(1, y, ">", "class:accent bold")
    text_field(canvas, 3, y, "*" * len(text) if prompt.secret else text, cursor, canvas.width - 3)
    if refusal:
        put_rows(
            canvas, 1, y + 2, paragraph(f"× {say(refusal)}", canvas.width - 1, "class:bad bold", 2)
        )
