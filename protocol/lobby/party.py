"""What a host and a guest both do: write numbered letters, read them once each, and chat."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from engines.terms import Plain
from protocol.effects import Effects, Send
from protocol.gate import Allowance
from protocol.keys import Keys
from protocol.letters import Letter, is_letter, read_letter, write_letter
from protocol.lobby.chat import KINDS, LobbyChat
from protocol.lobby.offer import Listed, Offer
from protocol.peers import SILENT_SECONDS
from protocol.wire import COUNT, Frame, Unreadable, read

REPEAT_SECONDS = 0.5
GONE_SECONDS = 8.0
_RUN_SERIALS = 1 << 22  # the letters of one run: over a week's worth


class LobbyStatus(NamedTuple):
    """All that a node reads of its lobby."""

    offer: Offer | None  # a guest has none until it has heard the host
    misses_host: bool = False
    may_be_seated: bool = False  # so a charter may need this guest's keys

    @property
    def seats(self) -> tuple[Listed, ...]:
        return self.offer.seats if self.offer else ()


class Party(ABC):
    def __init__(self, keys: Keys, table: bytes, run: int) -> None:
        """`run` counts the programs that had these keys before, whose numbers we must pass."""
        self.keys, self.table = keys, table
        self.compiled: set[tuple[str, int]] = set()  # the editions that our node has ready
        self._serial = run * _RUN_SERIALS
        self._latest: dict[bytes, int] = {}
        self._letters = Allowance(per_second=100, burst=200)
        self._chat = LobbyChat(keys.public, self._write)
        self._wrote = self._now = self._woke = float("-inf")

    @abstractmethod
    def listing(self) -> Sequence[Listed]: ...

    def say(self, name: str, text: str) -> Effects:
        yield from self._chat.say(self._serial, name, text)

    def receive(self, data: bytes, now: float) -> Effects:
        with suppress(Unreadable):
            frame = Frame.read(data)
            seated = next((seat.name for seat in self.listing() if seat.key == frame.key), None)
            stranger = seated is None
            if frame.key == self.keys.public or not is_letter(frame):
                return
            if stranger and not self._letters.spend(now):
                return
            letter = read_letter(frame, self.table)
            if letter.kind == "charter":
                yield from self._on_charter(data) if letter.from_host else ()
                return
            (serial,), fields = read(read(letter.payload, tuple)[:1], (COUNT,)), letter.payload[1:]
            if serial <= self._latest.get(letter.key, -1):
                return
            if len(self._latest) < 1024 or not stranger or letter.from_host:
                self._latest[letter.key] = serial
            letter = letter._replace(payload=fields)
            if letter.kind in KINDS:
                yield from self._chat.receive(letter, serial, seated, now)
            else:
                yield from self._on_letter(letter, serial, now)

    def _mind_the_time(self, now: float) -> None:
        if now - self._now > SILENT_SECONDS:
            self._woke = now
        self._now = now

    def _silence(self, heard: float) -> float:
        """Time in which we stood still, as on a sleeping laptop, counts against nobody."""
        return self._now - max(heard, self._woke)

    def _on_charter(self, data: bytes) -> Effects:
        yield from ()

    @abstractmethod
    def _on_letter(self, letter: Letter, serial: int, now: float) -> Effects: ...

    def _write(self, kind: str, *fields: Plain) -> Send:
        serial, self._serial = self._serial, self._serial + 1
        return Send(write_letter(self.keys, self.table, kind, (serial, *fields)))
