"""What has happened at a table, as each person at the keyboard may read it."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from engines.sentences import Sentence
from node.view.events import Chatted, Notice, Told

Entry = Told | Chatted | Notice
NOTHING_YET = Sentence("log.empty", "Nothing has happened yet.")
_MOST_ENTRIES = 20_000  # far more than a game has, but chat has no end


class LogLine(NamedTuple):
    text: str
    tone: Literal["", "chat", "notice", "alarm", "outcome", "faint"] = ""


def entry_lines(entry: Entry, seat: int | None) -> list[LogLine]:
    match entry:
        case Chatted(name, text):
            return [
                LogLine(Sentence("log.chat", "{name} says: {text}", name=name, text=text), "chat")
            ]
        case Notice(text, alarming):
            return [LogLine(text, "alarm" if alarming else "notice")]
        case _:
            return [LogLine(text) for text in entry.lines(seat)]


class Logbook:
    def __init__(self) -> None:
        self._entries: list[Entry] = []
        self._earlier: list[Entry] = []  # the talk at the evening's other tables

    def add(self, entry: Entry) -> None:
        self._entries.append(entry)
        del self._entries[:-_MOST_ENTRIES]

    def forget_game(self) -> None:
        """For a rematch: the talk can be looked up, but is no news. Secrets go, as seats change."""
        talk = [entry for entry in self._entries if isinstance(entry, Chatted)]
        self._earlier, self._entries = [*self._earlier, *talk][-_MOST_ENTRIES:], []

    def last_mover(self) -> int | None:
        movers = map(_mover, reversed(self._entries))
        return next((mover for mover in movers if mover is not None), None)

    def lines(self, seat: int | None) -> list[LogLine]:
        return _lines([*self._earlier, *self._entries], seat)

    def backwards(self, seat: int | None) -> Iterator[tuple[LogLine, bool]]:
        """Lines from the newest, each with whether it came after the seat's last move."""
        fresh = True
        for entry in reversed(self._entries):
            fresh = fresh and (seat is None or _mover(entry) != seat)
            for line in reversed(entry_lines(entry, seat)):
                yield line, fresh

    def recap(self, seat: int | None) -> list[LogLine]:
        """All since the seat's last turn, also once it has begun to move again."""
        others_moved = False
        for index in reversed(range(len(self._entries))):
            mover = _mover(self._entries[index])
            if mover is not None and mover == seat and others_moved:
                return _lines(self._entries[index + 1 :], seat)
            others_moved = others_moved or mover not in (None, seat)
        return _lines(self._entries, seat)


def _mover(entry: Entry) -> int | None:
    return entry.mover if isinstance(entry, Told) else None


def _lines(entries: Iterable[Entry], seat: int | None) -> list[LogLine]:
    return [line for entry in entries for line in entry_lines(entry, seat)]
