"""The page that the QR code leads to, where a guest gives a name, and any password."""

import asyncio
import secrets
import time
from collections.abc import Iterator

from aiohttp.web import WebSocketResponse

from engines.sentences import Sentence
from node.failure import Failure
from node.net.background import in_thread
from node.session.sitting import Sitting
from node.view import captions
from node.view.language import capital
from node.web.guests import NO_TABLE, Guests
from node.web.tab import Message, Tab
from node.web.words import TRUST
from protocol.gate import Allowance
from protocol.password import Lock
from protocol.text import read_whole_name

TRIES_AT_ONCE, SECONDS_A_TRY = 5, 10  # of wrong passwords, from one address
_WRONG = Sentence("join.wrong-password", "the password is wrong")
_TOO_MANY = Sentence(
    "web.too-many-tries", "that is too many tries: wait {seconds} s", seconds=SECONDS_A_TRY
)
_TOO_FAST = Sentence("web.too-many-guests", "too many guests are coming at once: wait a moment")


class Door:
    def __init__(self, host: Sitting, guests: Guests, board: str) -> None:
        self.host, self.guests, self.board = host, guests, board
        self.tabs: set[Tab] = set()
        self._tries: dict[str, Allowance] = {}
        self._arrivals = Allowance(per_second=0.5, burst=12)
        self._checking = asyncio.Lock()  # as a password's key takes 64 MB to make

    @property
    def is_locked(self) -> bool:
        channel = self.host.channel
        return bool(channel.lock.key if channel else self.host.desk.options.password)

    def wake(self) -> None:
        for tab in self.tabs:
            tab.wake()

    async def enter(self, address: str, name: str, password: str, *, watching: bool) -> str:
        """Gives the path to go to. Whoever watches with no name gets the board. Raises Failure."""
        try:
            name = "" if watching and not name.strip() else read_whole_name(name)
        except ValueError as error:
            raise Failure(error.args[0]) from None
        if not (self.host.channel and self.host.desk.lan.network.port):
            raise Failure(NO_TABLE)
        if self.is_locked:
            await self._check(address, password)
        if not name:
            return f"/s/{self.board}" if self.is_locked else "/tv"
        if not self._arrivals.spend(time.monotonic()):
            raise Failure(_TOO_FAST)
        known = password if self.is_locked else None
        return f"/s/{self.guests.admit(name, known, watching=watching)}"

    async def _check(self, address: str, password: str) -> None:
        """A node that has resumed has only the key, so it is keys that are compared."""
        tries = self._tries.setdefault(address, Allowance(1 / SECONDS_A_TRY, TRIES_AT_ONCE))
        if not tries.spend(time.monotonic()):
            raise Failure(_TOO_MANY)
        async with self._checking:
            channel = self.host.channel
            assert channel
            lock = await in_thread(lambda: Lock.from_password(password, channel.table))
        if not secrets.compare_digest(lock.key, channel.lock.key):
            raise Failure(_WRONG)
        self._tries.pop(address, None)


class DoorTab(Tab):
    def __init__(self, language: str, door: Door, address: str, *, watch_only: bool) -> None:
        super().__init__(language)
        self._door, self._address, self._watch_only = door, address, watch_only
        self._refusal = self._link = self._recalled = ""
        self._told: Message | None = None

    async def run(self, socket: WebSocketResponse) -> None:
        self._door.tabs.add(self)
        try:
            await super().run(socket)
        finally:
            self._door.tabs.discard(self)

    async def obey(self, message: Message) -> bool:
        match message:
            case {"type": "recall", "link": str(link)}:
                self._recalled = link
            case {"type": "enter"} if self._link:  # a second tap takes no second seat
                pass
            case {"type": "enter", "name": str(name), "password": str(password)}:
                watching = self._watch_only or bool(message.get("watch"))
                name = "" if self._watch_only else name
                try:
                    enter = self._door.enter(self._address, name, password, watching=watching)
                    self._link = await enter
                except Failure as failure:
                    self._told, self._refusal = None, failure.reason
            case _:
                return False
        return True

    def news(self, *, afresh: bool) -> Iterator[Message]:
        news = {"type": "go", "link": self._link} if self._link else self._seen()
        if news != self._told or afresh:
            self._told = news
            yield news

    def _seen(self) -> Message:
        """Of a private table it tells no more than its advert does."""
        snapshot, is_locked = self._door.host.snapshot, self._door.is_locked
        name = self._door.guests.names.get(self._recalled.removeprefix("/s/"))
        free = Sentence("role.free", "free seat")
        seats = [
            {"name": s.name, "role": captions.role(s) if s.name else free} for s in snapshot.seats
        ]
        return {
            "type": "door",
            "title": captions.game_title(snapshot.game, snapshot.variant),
            "host": next(iter(snapshot.names), ""),
            "locked": is_locked,
            "watch_only": self._watch_only,
            "seats": [] if is_locked else seats,
            "trust": TRUST,
            "refusal": capital(self._refusal),
            "back": name and {"name": name, "link": self._recalled},
        }


class NowhereTab(Tab):
    """At a link that is wrong, or whose seat has gone."""

    async def obey(self, message: Message) -> bool:
        return True

    def news(self, *, afresh: bool) -> Iterator[Message]:
        text = Sentence("web.wrong-link", "This link leads to no seat here.")
        yield {"type": "closed", "text": text, "again": False}
