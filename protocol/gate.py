"""The first look at all that arrives: what is unreadable, repeated or too frequent stops here."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from engines.terms import Plain
from protocol.charter import Charter
from protocol.effects import Effects, Rematch, Said
from protocol.letters import Letter, is_letter, read_letter
from protocol.messages import NOTES, Message
from protocol.text import MAX_CHAT, is_name, printable
from protocol.wire import COUNT, Blob, Frame, Unreadable, read

RUN = Blob(8)  # random for each start of a program, so that its serial numbers can start at 0
_REMEMBERED = 4096


class Allowance:
    """A token bucket."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._tokens, self._time = float(burst), float("-inf")

    def spend(self, now: float) -> bool:
        self._tokens = min(self._burst, self._tokens + (now - self._time) * self._per_second)
        self._time = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True


def chat_allowance() -> Allowance:
    return Allowance(per_second=1, burst=8)


class Note(NamedTuple):
    """Signed by a node of the table, but not part of the log."""

    message: Message
    run: bytes
    content: Plain


def read_rematch(note: Note) -> Rematch:
    table, game = read(note.content, (Blob(16), str))
    return Rematch(note.message.author, table, printable(game)[:32])


class Gate:
    def __init__(self, charter: Charter) -> None:
        self._charter = charter
        self._recent: dict[int, None] = {}
        self._serials: dict[tuple[int, bytes, str], int] = {}
        self._letters = Allowance(per_second=50, burst=100)
        self._notes = [Allowance(per_second=100, burst=200) for _ in charter.members]
        self._chat: dict[int | None, Allowance] = defaultdict(chat_allowance)
        self.dropped = 0

    @contextmanager
    def dropping_junk(self) -> Iterator[None]:
        try:
            yield
        except Unreadable:
            self.dropped += 1

    def remember(self, data: bytes) -> bool:
        """Note a frame, and say whether it is new. Links repeat, and brokers echo."""
        if hash(data) in self._recent:
            return False
        _put(self._recent, hash(data), None)
        return True

    def admit(self, data: bytes, now: float) -> Message | Note | Letter | None:
        """None for a mere repeat. Raises Unreadable."""
        if not self.remember(data):
            return None
        frame = Frame.read(data)
        if is_letter(frame):
            if not self._letters.spend(now):
                raise Unreadable("there are too many letters")
            return read_letter(frame, self._charter.table)
        message = Message.read(data, self._charter, frame)
        if message.kind not in NOTES:
            return message
        run, serial, content = read(message.payload, (RUN, COUNT, object))
        series = (message.author, run, message.kind)
        if serial <= self._serials.get(series, -1):
            return None
        if not self._notes[message.author].spend(now):
            raise Unreadable("there are too many notes")
        _put(self._serials, series, serial)
        return Note(message, run, content)

    def chat(self, said: Note | Letter, now: float) -> Effects:
        """All spectators share one allowance, as anybody can be any number of them."""
        if isinstance(said, Note):
            author: int | None = said.message.author
            name, text = self._charter.name_of(said.message.author), read(said.content, str)
        else:
            _, name, text = read(said.payload, (COUNT, str, str))
            if not is_name(name):
                raise Unreadable("its name is not plain text")
            author, name = None, f"{name} (watching)"
        if len(text) > MAX_CHAT or not self._chat[author].spend(now):
            raise Unreadable("there is too much chat")
        yield Said(name, printable(text))


def _put(memory: dict[Any, Any], key: Any, value: Any) -> None:
    memory[key] = value
    if len(memory) > _REMEMBERED:
        del memory[next(iter(memory))]
