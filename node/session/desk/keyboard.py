"""The lines that have been typed, until a phase gets to them."""

from collections import deque
from collections.abc import Callable

from engines.sentences import Sentence
from node.view.commands import MAX_LINE
from node.view.events import Refused

_MAX_LINES = 10_000
_TOO_LONG = Sentence("line.too-long", "a line is at most {most} characters", most=MAX_LINE)
_TOO_MANY = Sentence("line.too-many", "{most} lines are waiting already", most=_MAX_LINES)


class Keyboard:
    def __init__(self, *, person: bool, closed: bool) -> None:
        self.lines: deque[str] = deque()
        self.closed = closed  # no more lines will come
        self.has_page: Callable[[], bool] = lambda: False  # the seat is open in a browser
        self.is_fresh = False  # the last line is a page's, which answers no cancelled turn
        self.has_typist = person  # at the terminal, whoever may be at a page

    @property
    def attended(self) -> bool:
        """Whether a person can still type."""
        return (self.has_typist or self.has_page()) and not self.closed

    def take(self, line: str) -> Refused | None:
        if len(line) > MAX_LINE:
            return Refused(_TOO_LONG, "")
        if len(self.lines) >= _MAX_LINES:
            return Refused(_TOO_MANY, line)
        self.lines.append(line.strip())
        return None
