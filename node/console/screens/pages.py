"""Text that is laid over a screen, and scrolled if it is long."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import get_args

from engines.sentences import Sentence
from node.console.log_lines import styled
from node.console.toolkit.canvas import Canvas, pad, width
from node.console.toolkit.terminal import Action
from node.console.toolkit.widgets import (
    DIM,
    SEND,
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
from node.view.answers import (
    MOST_MOVES,
    Sections,
    answer,
    as_answered,
    help_sections,
    seats_to_ask_for,
    setting_for,
)
from node.view.arrangements import Choice, Setting
from node.view.events import Asked, Hints, SettingWord, Snapshot
from node.view.language import in_words, say
from node.view.logbook import NOTHING_YET, Logbook, LogLine

_BAR = 20  # cells for a certain win
_HELP = Sentence("page.help", "Help")
_KEYS_HELP = (
    (Sentence("keys.mouse", "mouse"), Sentence("keys.click", "click what is lit, or any button")),
    ("← ↑ → ↓", Sentence("keys.arrows", "move among the things that can be picked")),
    (Sentence("keys.space-bar", "Space"), Sentence("keys.space", "pick one")),
    ("Enter", Sentence("keys.enter", "pick the one just moved to, or send the line")),
    ("Esc", Sentence("keys.escape", "clear the line, or close a page")),
    ("Tab", Sentence("keys.tab", "complete a word")),
    ("Ctrl-P, Ctrl-N", Sentence("keys.history", "earlier and later lines")),
    ("F1, F2, F3, F4", Sentence("keys.functions", "help, rules, recap, hint")),
    ("F5", Sentence("keys.goal", "how to win; after the game, its replay")),
    ("F6", Sentence("keys.review", "after the game, its review")),
    ("PgUp", Sentence("keys.log", "the whole log")),
    ("Ctrl-C", Sentence("keys.interrupt", "stop at once; the game is saved")),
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
        hints = [key_hint("Esc", Sentence("page.close", "close"), "escape")]
        if self.overflows:
            first, last, total = self._top + 1, self._top + len(shown), len(rows)
            place = Sentence(
                "page.place", "{first}-{last} of {total}", first=first, last=last, total=total
            )
            turning = [
                key_hint("↑", Sentence("page.up", "up"), "pageup"),
                key_hint("↓", Sentence("page.down", "down"), "pagedown"),
            ]
            hints = [[Span(say(place), DIM)], *turning, *hints]
        box(canvas, say(self._title).strip(), spaced(hints))
        return canvas

    def scroll(self, rows: int) -> None:
        self._top = max(0, self._top + rows)

    def actions(self) -> dict[str, Action]:
        leaf, far = max(1, self._room - 1), 10**6
        steps = {"up": -1, "down": 1, "pageup": -leaf, "pagedown": leaf, "home": -far, "end": far}
        return {key: partial(self.scroll, rows) for key, rows in steps.items()}


def page_for(asked: Asked, snapshot: Snapshot, log: Logbook) -> Page:
    """Raises NoAnswer or BadMove."""
    asked = as_answered(asked, snapshot)
    if asked.command == "help":
        return help_page([*help_sections(snapshot), (Sentence("page.keys", "Keys"), _KEYS_HELP)])
    if asked.command == "recap":
        return log_page(
            Sentence("page.recap", "Since your last turn"), log.recap(snapshot.seat), at_end=False
        )
    if asked.command == "sit":
        return _seats_page(seats_to_ask_for(snapshot))
    if asked.command in get_args(SettingWord):
        return _choices_page(setting_for(asked.command, snapshot))
    lines = answer(asked, snapshot, log, MOST_MOVES)
    if asked.command == "rules":
        return rules_page(lines)
    if asked.command == "moves":
        return _moves_page(lines)
    titles = {
        "score": Sentence("page.score", "The evening's score"),
        "goal": Sentence("page.goal", "How to win"),
        "board": Sentence("page.board", "Board"),
        "look": Sentence("page.look", "Look {argument}", argument=asked.argument),
        "preview": Sentence("page.preview", "Preview {argument}", argument=asked.argument),
    }
    return text_page(titles[asked.command], lines)


def text_page(title: str, lines: Sequence[str]) -> Page:
    return log_page(title, [LogLine(line) for line in lines], at_end=False)


def log_page(title: str, lines: Sequence[LogLine], *, at_end: bool) -> Page:
    def lay_out(cells: int) -> list[Row]:
        shown = lines or [LogLine(NOTHING_YET, "faint")]
        return [row for text, style in map(styled, shown) for row in paragraph(text, cells, style)]

    return Page(title, lay_out, 10**6 if at_end else 0)


def rules_page(markdown: Sequence[str]) -> Page:
    from node.console.toolkit.markdown import markdown_rows

    return Page(Sentence("page.rules", "Rules"), partial(markdown_rows, "\n".join(markdown)))


def help_page(sections: Sections, title: str = _HELP) -> Page:
    column = min(30, max(width(say(usage)) for _, entries in sections for usage, _ in entries) + 2)

    def lay_out(cells: int) -> list[Row]:
        rows: list[Row] = []
        for heading, entries in sections:
            rows += [[], [Span(say(heading), "class:title")]]
            for usage, meaning in in_words(entries):
                left = Span(f"  {pad(usage, max(column, width(usage)))}", "class:accent")
                if width(usage) >= column:
                    rows.append([left])
                    left = Span(" " * (column + 2))
                for line in wrap_marked(meaning, cells - column - 2):
                    rows.append([left, *marked(line)])
                    left = Span(" " * (column + 2))
        return rows[1:]

    return Page(title, lay_out)


def _choices_page(setting: Setting) -> Page:
    def row(choice: Choice) -> Row:
        mark = Span("● " if choice.is_chosen else "○ ", "class:good" if choice.is_chosen else DIM)
        return [mark, Span(say(choice.label), "bold", SEND + choice.line)]

    if not setting.is_ours:
        return text_page(setting.title, [setting.value])
    return Page(setting.title, lambda _: [*map(row, setting.choices)])


def _moves_page(moves: Sequence[str]) -> Page:
    column = max(map(width, moves), default=0) + 3

    def lay_out(cells: int) -> list[Row]:
        across = max(1, (cells + 3) // column)
        entries = [
            [Span(move, target=TYPE + move), Span(" " * (column - width(move)))]
            for move in sorted(moves)
        ]
        return [spaced(entries[at : at + across], "") for at in range(0, len(moves), across)]

    return Page(Sentence("page.moves", "Some moves that you could make"), lay_out)


def _seats_page(seats: Sequence[tuple[str, str]]) -> Page:
    column = max(width(line) for line, _ in seats) + 3
    rows: list[Row] = [
        [Span(line, "bold", SEND + line), Span(" " * (column - width(line))), Span(holder, DIM)]
        for line, holder in seats
    ]
    return Page(Sentence("page.seats", "Pick a seat to ask the players for"), lambda _: rows)


def hints_page(hints: Hints) -> Page:
    def row(text: str, chance: float) -> Row:
        filled = round(chance * _BAR)
        bar = [Span("█" * filled, "class:good"), Span("░" * (_BAR - filled), DIM)]
        return [Span(f"{chance:4.0%} "), *bar, Span("  "), Span(text, "bold", TYPE + text)]

    return Page(
        Sentence("page.hints", "Best move first, with rough chances of winning"),
        lambda _: [row(*hint) for hint in hints.best],
    )
