"""Past games to pick a replay from, under the player's record."""

from collections.abc import Mapping
from functools import partial

from prompt_toolkit.input import Input
from prompt_toolkit.output import Output

from engines.sentences import Sentence
from node.console.screens.pages import Page, help_page
from node.console.screens.replay import open_replay
from node.console.screens.review import TITLE as REVIEW
from node.console.screens.review import open_review
from node.console.toolkit.canvas import Canvas, pad, width
from node.console.toolkit.terminal import Action, Screen, Terminal
from node.console.toolkit.widgets import (
    DIM,
    Row,
    Span,
    heading,
    key_hint,
    marked,
    put_row,
    put_rows,
    spaced,
    title_bar,
)
from node.view import history as view
from node.view.history import History
from node.view.language import in_words

TITLE = Sentence("history.title", "History")
_LEAF = 10


async def browse(
    history: History, *, ascii_only: bool, input: Input | None = None, output: Output | None = None
) -> None:
    """Raises KeyboardInterrupt on Ctrl-C."""
    await Terminal(HistoryScreen(history), ascii_only, input, output).run()


class HistoryScreen(Screen):
    def __init__(self, history: History) -> None:
        super().__init__()
        self._history = history
        self._rows = in_words([view.game_row(game) for game in history.games])
        self._widths = [max(map(width, column)) for column in zip(*self._rows, strict=True)]
        self._at = 0
        self._page: Page | None = None

    def takes_text(self) -> bool:
        return False

    def actions(self) -> Mapping[str, Action]:
        if self._page:
            return self._page.actions() | dict.fromkeys(("escape", "tab", "enter"), self._back)
        far = len(self._rows)
        steps = {"up": -1, "down": 1, "pageup": -_LEAF, "pagedown": _LEAF, "home": -far, "end": far}
        return {
            **{key: partial(self._move, step) for key, step in steps.items()},
            **dict.fromkeys(("enter", "space", "f5"), self._replay),
            **dict.fromkeys(("escape", "c-d"), self._back),
            "f6": self._review,
            "tab": self._open_summary,
        }

    def click(self, target: str) -> None:
        self._at = int(target)
        self._replay()

    def scroll(self, rows: int) -> None:
        if self._page:
            self._page.scroll(rows)
        else:
            self._move(rows)

    def _move(self, step: int) -> None:
        self._at = max(0, min(self._at + step, len(self._rows) - 1))

    def _replay(self) -> None:
        if self._rows:
            open_replay(self, self._history.games[self._at].save)

    def _review(self) -> None:
        if self._rows:
            open_review(self, self._history.games[self._at].save)

    def _open_summary(self) -> None:
        self._page = help_page(view.summary(self._history), view.RECORD_HEADING)

    def _back(self) -> None:
        self.finished, self._page = not self._page, None

    def draw(self, canvas: Canvas) -> None:
        title_bar(canvas, [TITLE])
        if self._page:
            canvas.paste(0, 1, self._page.draw(canvas.width, canvas.height - 1, canvas.height - 1))
            return
        top, is_cut = 1, False
        for title, rows in view.summary(self._history):
            shown = rows[: max(1, (canvas.height - 8) // 4)]
            heading(canvas, 0, top, canvas.width, title)
            put_rows(canvas, 3, top + 1, ([Span(pad(a, 20)), Span(b, DIM)] for a, b in shown))
            top, is_cut = top + len(shown) + 1, is_cut or len(shown) < len(rows)
        heading(canvas, 0, top, canvas.width, view.GAMES_HEADING)
        room = max(1, canvas.height - top - 4)
        first = max(0, min(self._at - room // 2, len(self._rows) - room))
        games = map(self._game_row, range(len(self._rows))[first : first + room])
        put_rows(canvas, 0, top + 1, games if self._rows else [[Span("   "), Span(view.NO_GAMES)]])
        if self._rows:  # in full, as its row may be cut short
            put_row(canvas, 3, canvas.height - 3, [Span(self._rows[self._at][-1], DIM)])
        if skipped := len(self._history.skipped):
            put_row(canvas, 1, canvas.height - 2, marked(view.unread(skipped), "class:warn"))
        put_row(canvas, 1, canvas.height - 1, spaced(self._key_hints(is_cut), "   "))

    def _game_row(self, index: int) -> Row:
        chosen = index == self._at
        text = "  ".join(map(pad, self._rows[index], self._widths)).rstrip()
        style = "class:bar bold" if chosen else ""
        return [Span(f" {'▶' if chosen else ' '} {text}", style, str(index))]

    def _key_hints(self, is_cut: bool) -> list[Row]:
        picking = [
            key_hint("↑ ↓", Sentence("start.move", "move"), "down"),
            key_hint("Enter", Sentence("replay.title", "replay")),
            key_hint("F6", REVIEW),
        ]
        return [
            *(picking if self._rows else []),
            *[key_hint("Tab", Sentence("history.whole-record", "your whole record"))] * is_cut,
            key_hint("Esc", Sentence("page.close", "close"), "escape"),
        ]
