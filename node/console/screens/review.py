"""A review on the whole terminal: the graph, and the moments to jump to in the replay."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engines.sentences import Sentence
from node.console.screens.graph import draw_graph
from node.console.screens.replay import ReplayScreen
from node.console.toolkit.canvas import Canvas
from node.console.toolkit.terminal import PRESS, Action, Screen, Terminal
from node.console.toolkit.text import harmless
from node.console.toolkit.widgets import (
    DIM,
    Row,
    Span,
    centre,
    heading,
    key_hint,
    marked,
    paragraph,
    put_row,
    put_rows,
    spaced,
    spinner,
    title_bar,
)
from node.failure import Failure
from node.saves.reviewer import Reviewer
from node.view import review as view
from node.view.language import capital, say
from node.view.review import Review, Reviewee

if TYPE_CHECKING:
    from node.view.reel import Replay

TITLE = Sentence("review.title", "review")
_BAR = 40  # columns
_LOWEST_GRAPH, _TALLEST_GRAPH = 4, 22  # rows, with the axis


class _Moment(NamedTuple):
    position: int  # of the replay
    lines: Sequence[str]


async def show(save: Path, name: str, *, ascii_only: bool) -> None:
    """Raises KeyboardInterrupt on Ctrl-C."""
    screen = ReviewScreen(save, name)
    try:
        await Terminal(screen, ascii_only, None, None).run()
    finally:
        screen.close()


def open_review(below: Screen, save: Path, name: str = "") -> None:
    """Above another screen, which it returns to."""
    below.above = ReviewScreen(save, name)


class ReviewScreen(Screen):
    """It shows its progress until the review is there."""

    def __init__(self, save: Path, name: str) -> None:
        super().__init__()
        self._reviewer = Reviewer(save, name)
        self._work = asyncio.ensure_future(self._reviewer.run())
        self._found: tuple[Review, Replay] | None = None
        self._failure = ""
        self._at = 0  # among the moments

    def close(self) -> None:
        self._work.cancel()
        super().close()

    def takes_text(self) -> bool:
        return False

    def moment(self) -> object:
        if not self._work.done():
            return spinner(time.time())
        try:
            self._found = self._found or self._work.result()
        except Failure as failure:
            self._failure = failure.reason
        return self._failure

    def actions(self) -> Mapping[str, Action]:
        actions: dict[str, Action] = dict.fromkeys(("escape", "c-d"), self.close)
        if not self._found:
            return actions
        count = len(self._moments())
        return actions | {
            **{str(at + 1): partial(self._jump, at) for at in range(count)},
            **dict.fromkeys(("enter", "space"), partial(self._jump, self._at)),
            **dict.fromkeys(("tab", "right"), partial(self._turn, 1)),
            **dict.fromkeys(("s-tab", "left"), partial(self._turn, -1)),
            "up": partial(self.scroll, -1),
            "down": partial(self.scroll, 1),
            "f5": partial(self._jump, count),
        }

    def scroll(self, rows: int) -> None:
        if self._found:
            self._at = max(0, min(self._at + (1 if rows > 0 else -1), len(self._moments()) - 1))

    @property
    def _player(self) -> Reviewee:
        assert self._found
        return self._found[0].players[self._found[0].you]

    def _moments(self) -> list[_Moment]:
        return [
            *(_Moment(move.number - 1, view.mistake_lines(move)) for move in self._player.worst),
            *(_Moment(luck.position, [view.stroke_line(luck)]) for luck in self._player.strokes),
        ]

    def _turn(self, step: int) -> None:
        assert self._found
        review, replay = self._found
        self._found = review._replace(you=(review.you + step) % len(review.players)), replay
        self._at = 0

    def _jump(self, at: int) -> None:
        """Past the last moment, to the start of the game."""
        assert self._found
        position, lines = [*self._moments(), _Moment(0, ())][at]
        self._at = at if lines else self._at
        self.above = screen = ReplayScreen(self._found[1])
        screen.point_out(position, self._player.seat, lines)

    def draw(self, canvas: Canvas) -> None:
        if self._found:
            self._draw_review(canvas, self._found[0])
            return
        title_bar(canvas, [TITLE])
        if self._failure:
            rows = paragraph(capital(self._failure), canvas.width - 4, "class:bad")
        else:
            filled = round(_BAR * (share := self._reviewer.share))
            bar = [Span("█" * filled, "class:good"), Span("░" * (_BAR - filled), DIM)]
            rows = [[Span(view.progress(share))], bar, [Span(spinner(time.time()), "class:accent")]]
        centre(canvas, [*rows, [], key_hint("Esc", Sentence("start.back", "back"), "escape")])

    def _draw_review(self, canvas: Canvas, review: Review) -> None:
        player, moments = self._player, self._moments()
        entries = [self._rows(at, moment) for at, moment in enumerate(moments)]
        mistakes = [row for entry in entries[: len(player.worst)] for row in entry]
        strokes = [row for entry in entries[len(player.worst) :] for row in entry]
        if player.luck is not None:
            strokes = strokes or [_remark(view.NO_STROKES)]
        sections = [
            (view.mistakes_heading(player), mistakes or [_remark(view.NO_MISTAKES)]),
            (view.luck_heading(player), strokes),
        ]
        notes = paragraph(" ".join(map(say, review.notes)), canvas.width - 2, DIM)
        notes = notes if review.notes else []
        spare = canvas.height - 3 - len(notes) - sum(1 + len(rows) for _, rows in sections)
        graph = Canvas(canvas.width, max(_LOWEST_GRAPH, min(spare - spare % 2, _TALLEST_GRAPH)))
        marks = {str(number): moment.position for number, moment in enumerate(moments, 1)}
        draw_graph(graph, review, player.seat, marks)
        title_bar(canvas, [review.title, TITLE])
        heading(canvas, 0, 1, canvas.width, view.chances_heading(review))
        canvas.paste(0, 2, graph)
        put_rows(canvas, 1, top := 2 + graph.height, notes)
        top += len(notes)
        for title, rows in sections:
            heading(canvas, 0, top, canvas.width, title)
            put_rows(canvas, 0, top + 1, rows)
            top += 1 + len(rows)
        put_row(canvas, 1, canvas.height - 1, spaced(_key_hints(review, len(moments)), "   "))

    def _rows(self, at: int, moment: _Moment) -> list[Row]:
        key = f"{PRESS}{at + 1}"
        lead = f" {'▶' if at == self._at else ' '} {at + 1} "
        starts = [Span(lead, "class:accent bold", key), Span(" " * len(lead))]
        return [
            [start, *(span._replace(target=key) for span in marked(harmless(line)))]
            for start, line in zip(starts, moment.lines, strict=False)
        ]


def _remark(text: str) -> Row:
    return [Span("   "), Span(text, DIM)]


def _key_hints(review: Review, moments: int) -> list[Row]:
    keys = "1, Enter" if moments == 1 else f"1-{moments}, Enter"
    jump = key_hint(keys, Sentence("review.jump", "see it in the replay"), "enter")
    turn = key_hint("Tab", Sentence("review.turn", "next player"))
    return [
        *[jump] * bool(moments),
        *[turn] * (len(review.players) > 1),
        key_hint("F5", Sentence("replay.title", "replay")),
        key_hint("Esc", Sentence("page.close", "close"), "escape"),
    ]
