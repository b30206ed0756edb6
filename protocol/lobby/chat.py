"""Chat in the lobby, which gets to those who were not listening just then.

A line goes out once as `chat`. Its speaker keeps listing what it has `said`, a listener names what
it has `missed`, and that comes `again`. A node that knows only `chat` thus shows nothing twice.
"""

from collections import defaultdict, deque
from collections.abc import Callable

from engines.terms import Plain
from protocol.chat import watcher
from protocol.effects import Effects, Said, Send
from protocol.gate import Allowance, chat_allowance
from protocol.letters import Letter
from protocol.text import MAX_CHAT, chat_line, is_name
from protocol.wire import COUNT, HASH, Many, read

KINDS = ("chat", "said", "missed", "again")
_KEPT = 200  # of our own lines
_REMEMBERED = 4096  # of everybody else's
_AT_ONCE = 8  # as many as a listener's allowance lets through


class LobbyChat:
    def __init__(self, key: bytes, write: Callable[..., Send]) -> None:
        """`write(kind, *fields)` makes our next letter."""
        self._key, self._write = key, write
        self._own: dict[int, tuple[str, str]] = {}  # by the serial number of its `chat`
        self._heard: deque[tuple[bytes, int]] = deque(maxlen=_REMEMBERED)
        self._lines: dict[str | None, Allowance] = defaultdict(chat_allowance)
        self._mending = {seated: Allowance(per_second=8, burst=16) for seated in (True, False)}

    def say(self, serial: int, name: str, text: str) -> Effects:
        """`serial` is that of our next letter."""
        self._own = dict([*self._own.items(), (serial, (name, text))][-_KEPT:])
        yield self._write("chat", name, text)

    def remind(self) -> Effects:
        if self._own:
            yield self._write("said", list(self._own))

    def receive(self, letter: Letter, serial: int, seated: str | None, now: float) -> Effects:
        """`seated` is the name of the writer's seat. All without one share their allowances."""
        mending = self._mending[seated is not None]
        match letter.kind:
            case "chat":
                yield from self._show(letter.key, (serial, *letter.payload), seated, now)
            case "again":
                yield from self._show(letter.key, letter.payload, seated, now)
            case "said":
                (said,) = read(letter.payload, (Many(COUNT, _KEPT),))
                heard = {line for key, line in self._heard if key == letter.key}
                if (missed := [line for line in said if line not in heard]) and mending.spend(now):
                    yield self._write("missed", letter.key, missed[:_AT_ONCE])
            case "missed":
                key, missed = read(letter.payload, (HASH, Many(COUNT, _AT_ONCE)))
                for line in missed if key == self._key else ():
                    if line in self._own and mending.spend(now):
                        yield self._write("again", line, *self._own[line])

    def _show(self, key: bytes, fields: Plain, seated: str | None, now: float) -> Effects:
        line, name, text = read(fields, (COUNT, str, str))
        is_new = (key, line) not in self._heard
        if is_new and is_name(name) and len(text) <= MAX_CHAT and self._lines[seated].spend(now):
            self._heard.append((key, line))
            yield Said(seated or watcher(name), chat_line(text))
