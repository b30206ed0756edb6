"""A QR code on the whole terminal, with the links that go with it."""

from collections.abc import Mapping

from engines.sentences import Sentence
from node.console.toolkit.canvas import Canvas
from node.console.toolkit.terminal import Action, Screen
from node.console.toolkit.widgets import (
    DIM,
    Row,
    Span,
    key_hint,
    marked,
    paragraph,
    put_row,
    put_rows,
    title_bar,
    wrap_marked,
)
from node.view import links
from node.view.events import SeatLink, Serving

_INK = "fg:#000000 bg:#ffffff"  # a camera needs dark on light, whatever the terminal's colours
_LINK = "class:accent bold"


class CodeScreen(Screen):
    def __init__(self, shown: Serving | SeatLink, *, ascii_only: bool) -> None:
        super().__init__()
        self._shown, self._ascii_only = shown, ascii_only

    def takes_text(self) -> bool:
        return False

    def actions(self) -> Mapping[str, Action]:
        return dict.fromkeys(("escape", "enter", "space", "c-d"), self.close)

    def draw(self, canvas: Canvas) -> None:
        """The longest link has a line to itself, so that it can be copied or clicked."""
        *beside, (about, link) = links.described(self._shown)
        below = [*paragraph(about, canvas.width - 2), *paragraph(link, canvas.width - 2, _LINK, 0)]
        code = () if self._ascii_only else self._shown.code
        code = code if len(code) + len(below) + 2 <= canvas.height else ()
        left = 1 + (len(code[0]) + 2 if code else 0)
        rows: list[Row] = []
        for text, address in beside:
            rows += map(marked, wrap_marked(text, canvas.width - left - 1, 0))
            rows += (
                [*paragraph(address, canvas.width - left - 1, _LINK, 0), []] if address else [[]]
            )
        title_bar(canvas, [Sentence("web.title", "in the browser")])
        put_rows(canvas, 1, 1, [[Span(line, _INK)] for line in code])
        put_rows(canvas, left, 2, rows)
        put_rows(canvas, 1, canvas.height - 1 - len(below), below)
        close = key_hint("Esc", Sentence("web.to-table", "go to the table"), "escape", DIM)
        put_row(canvas, 1, canvas.height - 1, close)
