"""What stands in for a screen that is slow to make."""

import asyncio
import time
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from engines.sentences import Sentence
from node.console.toolkit.canvas import Canvas
from node.console.toolkit.terminal import Action, Screen
from node.console.toolkit.widgets import Span, centre, key_hint, paragraph, spinner, title_bar
from node.failure import Failure
from node.net.background import in_thread
from node.view.language import capital

T = TypeVar("T")


class Pending(Screen, Generic[T]):
    """It lies above a screen, and gives way to the one made from its work, or says why not."""

    def __init__(
        self, below: Screen, busy: str, work: Callable[[], T], then: Callable[[T], Screen]
    ) -> None:
        super().__init__()
        self._below, self._busy, self._then = below, busy, then
        self._work = asyncio.ensure_future(in_thread(work))
        self._failure = ""

    def takes_text(self) -> bool:
        return False

    def actions(self) -> Mapping[str, Action]:
        return {"escape": self._give_up}

    def _give_up(self) -> None:
        self._work.cancel()
        self.finished = True

    def moment(self) -> object:
        if not self._work.done():
            return spinner(time.time())
        try:
            self._below.above = self._then(self._work.result())
        except Failure as failure:
            self._failure = failure.reason
        return self._failure

    def draw(self, canvas: Canvas) -> None:
        title_bar(canvas, [])
        if self._failure:
            rows = paragraph(capital(self._failure), canvas.width - 4, "class:bad")
        else:
            rows = [[Span(self._busy)], [], [Span(spinner(time.time()), "class:accent")]]
        centre(canvas, [*rows, [], key_hint("Esc", Sentence("start.back", "back"), "escape")])
