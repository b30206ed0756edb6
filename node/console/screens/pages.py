"""Text that is laid over a screen, and scrolled if it is long."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from node.console.toolkit.canvas import Canvas, pad, width
from node.console.toolkit.terminal import Action
from node.console.toolkit.widgets import (
    DIM,
    TYPE,
    Row,
    Span,
    box,
    key_hint,
    marked,
    paragraph,
    put_rows,
    spaced,
    wrap_marked,
)
from node.view.answers import MOST_MOVES, answer, help_sections
from node.view.events import Asked, Hints, Snapshot
from node.view.logbook import Logbook, Remark

Sections = Sequence[tuple[str, Sequence[tuple[str, str]]]]
_BAR = 20  # cells for a certain win
_KEYS_HELP = (
    ("mouse", "click what is lit, or any button"),
    ("← ↑ → ↓", "move among the things that can be picked"),
    ("Space", "pick one"),
    ("Enter", "pick the one just moved to, or send the line"),
    ("Esc", "clear the line, or close a page"),
    ("Tab", "complete a word"),
    ("Ctrl-P, Ctrl-N", "earlier and later lines"),
    ("F1, F2, F3, F4", "help, rules, recap, hint"),
    ("PgUp", "the whole log"),
    ("Ctrl-C", "stop at once; the game is saved"),
)


class Page:
    def __init__(self, title: str, lay_out: Callable[[int], list[Row]], top: int = 0) -> None:
        self._title = title
        self._rows = lru_cache(maxsize=1)(lay_out)  # for a width
        self._top = top
        self._room = 1
        self.overflows = False

    def draw(self, cells: int, least: int, most: int) -> Canvas:
        """On a canvas of its own, as high as the text needs within these bounds."""
        rows = self._rows(cells - 4)
        canvas = Canvas(cells, min(most, max(least, len(rows) + 2)))
        self._room = max(1, canvas.height - 2)
        self._top = max(0, min(self._top, len(rows) - self._room))
        self.overflows = len(rows) > self._room
        shown = rows[self._top : self._top + self._room]
        put_rows(canvas, 2, 1, shown, cells - 4)
        hints = [key_hint("Esc", "close", "escape")]
        if self.overflows:
            place = f"{self._top + 1}-{self._top + len(shown)} of {len(rows)}"
            turning = [key_hint("↑", "up", "pageup"), key_hint("↓", "down", "pagedown")]
            hints = [[Span(place, DIM)], *turning, *hints]
        box(canvas, self._title, spaced(hints))
        return canvas

    def scroll(self, rows: int) -> None:
        self._top = max(0, self._top + rows)

    def actions(self) -> dict[str, Action]:
        leaf, far = max(1, self._room - 1), 10**6
        steps = {"up": -1, "down": 1, "pageup": -leaf, "pagedown": leaf, "home": -far, "end": far}
        return {key: partial(self.scroll, rows) for key, rows in steps.items()}


def page_for(asked: Asked, snapshot: Snapshot, log: Logbook) -> Page:
    """Raises NoAnswer."""
    if asked.command == "help":
        return help_page([*help_sections(snapshot), ("Keys", _KEYS_HELP)])
    if asked.command == "recap":
        return log_page("Since your last turn", log.recap(snapshot.seat), at_end=False)
    lines = answer(asked, snapshot, log, MOST_MOVES)
    if asked.command == "rules":
        return rules_page(lines)
    if asked.command == "moves":
        return _moves_page(lines)
    return text_page(f"{asked.command.capitalize()} {asked.argument}".strip(), lines)


def text_page(title: str, lines: Sequence[str]) -> Page:
    return log_page(title, [Remark(line) for line in lines], at_end=False)


def log_page(title: str, lines: Sequence[Remark], *, at_end: bool) -> Page:
    def lay_out(cells: int) -> list[Row]:
        shown = lines or [Remark("Nothing has happened yet.", DIM)]
        return [row for text, style in shown for row in paragraph(text, cells, style)]

    return Page(title, lay_out, 10**6 if at_end else 0)


def rules_page(markdown: Sequence[str]) -> Page:
    def lay_out(cells: int) -> list[Row]:
        rows: list[Row] = []
        for kind, text in _blocks(markdown):
            if kind == "prose":
                rows += map(marked, wrap_marked(text, min(cells, 88)))
            else:  # quotes are as wide as backticks, so columns stay in line
                style = "class:title class:accent" if kind == "heading" else ""
                rows += paragraph(text.replace("`", "'"), cells, style)
        return rows

    return Page("Rules", lay_out)


def _blocks(markdown: Sequence[str]) -> list[tuple[str, str]]:
    """Headings, lines to keep as they are, and prose, whose lines are joined to be broken anew."""
    blocks: list[tuple[str, str]] = []
    fenced = False
    for line in markdown:
        goes_on = bool(blocks) and blocks[-1][0] == "prose"
        if line.startswith("```"):
            fenced = not fenced
        elif fenced or not line or (line.startswith("    ") and not goes_on):
            blocks.append(("fixed", line))
        elif line[0] == "|":
            blocks.append(("fixed", _table_row(line)))
        elif line[0] == "#":
            blocks.append(("heading", line.lstrip("# ")))
        elif goes_on and not re.match(r" *([-*]|\d+\.) ", line):
            blocks[-1] = ("prose", f"{blocks[-1][1]} {line.strip()}")
        else:
            blocks.append(("prose", line))
    return blocks


def _table_row(line: str) -> str:
    inner = line.strip("|")[1:]
    if set(inner) <= set("|-: "):
        return "┼".join("─" * len(column) for column in inner.split("|"))
    return inner.replace("|", "│").rstrip()


def help_page(sections: Sections) -> Page:
    column = min(30, max(width(usage) for _, entries in sections for usage, _ in entries) + 2)

    def lay_out(cells: int) -> list[Row]:
        rows: list[Row] = []
        for heading, entries in sections:
            rows += [[], [Span(heading, "class:title")]]
            for usage, meaning in entries:
                left = Span(f"  {pad(usage, max(column, width(usage)))}", "class:accent")
                if width(usage) >= column:
                    rows.append([left])
                    left = Span(" " * (column + 2))
                for line in wrap_marked(meaning, cells - column - 2):
                    rows.append([left, *marked(line)])
                    left = Span(" " * (column + 2))
        return rows[1:]

    return Page("Help", lay_out)


def _moves_page(moves: Sequence[str]) -> Page:
    column = max(map(width, moves), default=0) + 3

    def lay_out(cells: int) -> list[Row]:
        across = max(1, (cells + 3) // column)
        entries = [
            [Span(move, target=TYPE + move), Span(" " * (column - width(move)))]
            for move in sorted(moves)
        ]
        return [spaced(entries[at : at + across], "") for at in range(0, len(moves), across)]

    return Page("Some moves that you could make", lay_out)


def hints_page(hints: Hints) -> Page:
    def row(text: str, chance: float) -> Row:
        filled = round(chance * _BAR)
        bar = [Span("█" * filled, "class:good"), Span("░" * (_BAR - filled), DIM)]
        return [Span(f"{chance:4.0%} "), *bar, Span("  "), Span(text, "bold", TYPE + text)]

    return Page(
        "Best move first, with rough chances of winning",
        lambda _: [row(*hint) for hint in hints.best],
    )
