"""The first look at all that arrives: what is unreadable, repeated or too frequent stops here."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from engines.sentences import Sentence
from engines.terms import Plain
from protocol.charter import Charter
from protocol.letters import Letter, is_letter, read_letter
from protocol.messages import NOTES, Message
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


class Gate:
    def __init__(self, charter: Charter) -> None:
        self._charter = charter
        self._recent: dict[int, None] = {}
        # Kept apart by author, so that one with many runs cannot crowd out another's.
        self._serials: list[dict[tuple[bytes, str], int]] = [{} for _ in charter.members]
        self._keys = {member.key for member in charter.members}
        self._letters = Allowance(per_second=50, burst=100)
        self._notes = [Allowance(per_second=100, burst=200) for _ in charter.members]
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
        remember(self._recent, hash(data))
        return True

    def admit(self, data: bytes, now: float) -> Message | Note | Letter | None:
        """None for a mere repeat, except of chat, which wants a receipt. Raises Unreadable."""
        if not self.remember(data):
            return None
        frame = Frame.read(data)
        if is_letter(frame):
            if frame.key not in self._keys and not self._letters.spend(now):
                raise Unreadable(Sentence("wire.letter-flood", "there are too many letters"))
            letter = read_letter(frame, self._charter.table)
            if letter.kind == "chat":
                del self._recent[hash(data)]
            return letter
        message = Message.read(data, self._charter, frame)
        if message.kind not in NOTES:
            return message
        run, serial, content = read(message.payload, (RUN, COUNT, object))
        if message.kind == "chat":
            del self._recent[hash(data)]
            return Note(message, run, content)
        serials = self._serials[message.author]
        if serial <= serials.get((run, message.kind), -1):
            return None
        if not self._notes[message.author].spend(now):
            raise Unreadable(Sentence("wire.note-flood", "there are too many notes"))
        remember(serials, (run, message.kind), serial)
        return Note(message, run, content)


def remember(memory: dict[Any, Any], key: Any, value: Any = None) -> None:
    """In a memory of bounded size, which forgets the oldest."""
    memory[key] = value
    if len(memory) > _REMEMBERED:
        del memory[next(iter(memory))]
