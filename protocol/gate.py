"""The first look at all that arrives: what is unreadable, repeated or too frequent stops here."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from engines.sentences import Sentence
from engines.terms import Plain
from protocol.letters import Letter, is_letter, read_letter
from protocol.log import Log
from protocol.messages import NOTES, STRANGER, Message
from protocol.wire import COUNT, MAX_ITEMS, Blob, Frame, Many, Unreadable, read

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


class Hearsay(NamedTuple):
    """A relay from a node that we have yet to see admitted, or from a stranger."""

    frames: tuple[bytes, ...]


class Gate:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._recent: dict[int, None] = {}
        # Kept apart by author, so that one with many runs cannot crowd out another's.
        self._serials = defaultdict[bytes, dict[tuple[bytes, str | bytes], int]](dict)
        self._letters = Allowance(per_second=50, burst=100)
        self._notes = defaultdict[bytes, Allowance](lambda: Allowance(per_second=100, burst=200))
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

    def admit(self, data: bytes, now: float) -> Message | Note | Letter | Hearsay | None:
        """None for a mere repeat, except of chat, which wants a receipt. Raises Unreadable."""
        if not self.remember(data):
            return None
        frame, charter = Frame.read(data), self._log.charter
        is_stranger = charter.node_of(frame.key) is None
        if is_stranger and not self._letters.spend(now):
            raise Unreadable(Sentence("wire.letter-flood", "there are too many letters"))
        if is_letter(frame):
            letter = read_letter(frame, charter.table)
            if letter.kind == "chat":
                del self._recent[hash(data)]
            return letter
        if is_stranger:
            del self._recent[hash(data)]  # it may be a newcomer's, and readable when it comes again
            note = Message.open(data, charter, frame)
            if note.kind != "relay":
                raise Unreadable(STRANGER)
            return Hearsay(read(note.payload, (RUN, COUNT, Many(bytes, MAX_ITEMS)))[2])
        message = Message.read(data, charter, frame)
        if message.kind not in NOTES:
            return message
        run, serial, content = read(message.payload, (RUN, COUNT, object))
        if message.kind == "chat":
            del self._recent[hash(data)]
            return Note(message, run, content)
        serials = self._serials[frame.key]
        if serial <= serials.get((run, message.kind), -1):
            return None
        if not self._notes[frame.key].spend(now):
            raise Unreadable(Sentence("wire.note-flood", "there are too many notes"))
        remember(serials, (run, message.kind), serial)
        return Note(message, run, content)


def remember(memory: dict[Any, Any], key: Any, value: Any = None) -> None:
    """In a memory of bounded size, which forgets the oldest."""
    memory[key] = value
    if len(memory) > _REMEMBERED:
        del memory[next(iter(memory))]
