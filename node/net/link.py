"""A lasting link to one broker: it redials by itself, and never makes its user wait."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable, Collection, Sequence

import aiomqtt

from node.failure import Failure
from node.net.addresses import Address
from node.net.background import cancel
from node.net.connection import Connection, Deliver, first_connection, open_connection

MAX_QUEUED_BYTES = 8 * 1024 * 1024
MAX_QUEUED_MESSAGES = 4096
FIRST_PAUSE_SECONDS = 0.1
LONGEST_PAUSE_SECONDS = 1.0
SUBSCRIBE_SECONDS = 8.0
FLUSH_SECONDS = 1.0


class Link:
    """Stays connected to one of a broker's addresses, and subscribed to `topics`.

    `topics` is a live view: call `wake` when it changes. While `is_linked` says that another link
    has reached one of the addresses, this one stands by, so that messages do not come twice.
    """

    def __init__(
        self,
        addresses: Sequence[Address],
        topics: Collection[str],
        deliver: Deliver,
        is_linked: Callable[[Address], bool],
        connection: Connection | None = None,
    ) -> None:
        self.up = asyncio.Event()
        self.addresses = addresses
        self.failures: dict[Address, type[Failure]] = {}  # the latest, since it was last connected
        self._topics = topics
        self._deliver = deliver
        self._is_linked = is_linked
        self._connection = connection
        self._outbox: deque[tuple[str, bytes]] = deque()
        self._queued_bytes = 0
        self._work = asyncio.Event()
        self._idle = False  # all topics are subscribed to, and all messages handed over
        self._leaving = False
        self._task = asyncio.create_task(self._stay_connected())

    @property
    def address(self) -> Address | None:
        """Where the link is connected now."""
        return self._connection.address if self._connection else None

    def pulse(self) -> bool:
        """Whether the broker has been heard since the last call."""
        return bool(self._connection and self._connection.pulse())

    def redial_if_from(self, gone: Collection[str]) -> None:
        """A connection from an address that the machine has lost would take seconds to fail."""
        if self._connection and self._connection.source in gone:
            self._connection.abort()

    def wake(self) -> None:
        self._idle = False
        self._work.set()

    def publish(self, topic: str, payload: bytes) -> None:
        """Send or queue a message, or drop it if the link is down or too far behind."""
        if self._idle and self._connection and self._connection.has_room.is_set():
            self._connection.send(topic, payload)
        elif (
            self._connection
            and len(self._outbox) < MAX_QUEUED_MESSAGES
            and self._queued_bytes + len(payload) <= MAX_QUEUED_BYTES
        ):
            self._outbox.append((topic, payload))
            self._queued_bytes += len(payload)
            self.wake()

    async def close(self) -> None:
        """Send what is queued, if the broker takes it promptly, and stop."""
        self._leaving = True
        self.wake()
        try:
            if self._connection:
                await asyncio.wait([self._task], timeout=FLUSH_SECONDS)
        finally:
            self.stop()
        await asyncio.wait([self._task])

    def stop(self) -> None:
        self._hang_up()
        self._task.cancel()

    async def _stay_connected(self) -> None:
        while True:
            if self._connection:
                await self._use(self._connection)
                if self._leaving:
                    return
                await asyncio.sleep(FIRST_PAUSE_SECONDS)  # it may drop us again at once
            connection = await first_connection(map(self._keep_dialling, self.addresses))
            if self._is_linked(connection.address):  # another link got there meanwhile
                connection.abort()
            else:
                self._connection = connection
                self.failures.clear()

    async def _keep_dialling(self, address: Address) -> Connection:
        """Each address has its own pace, so that a silent one does not slow the others."""
        pause = FIRST_PAUSE_SECONDS
        while True:
            if not any(map(self._is_linked, self.addresses)):
                try:
                    return await open_connection(address, self._deliver)
                except Failure as failure:
                    self.failures[address] = type(failure)
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    async def _use(self, connection: Connection) -> None:
        sender = asyncio.create_task(self._send(connection))
        try:
            await connection.closed.wait()
        finally:
            self._hang_up()
            await cancel([sender])

    def _hang_up(self) -> None:
        if self._connection:
            self._connection.abort()
        self._connection, self._idle = None, False
        self.up.clear()
        self._outbox.clear()
        self._queued_bytes = 0

    async def _send(self, connection: Connection) -> None:
        subscribed: set[str] = set()
        try:
            while True:
                self._work.clear()
                # Subscriptions go first, so that the reply to a message finds us listening.
                await self._follow_topics(connection, subscribed)
                self.up.set()
                if self._outbox:
                    await self._publish_next(connection)
                elif self._leaving:
                    return await connection.leave()
                else:
                    self._idle = not self._work.is_set()
                    await self._work.wait()
        except (aiomqtt.MqttError, TimeoutError):
            connection.abort()

    async def _follow_topics(self, connection: Connection, subscribed: set[str]) -> None:
        while changed := subscribed.symmetric_difference(self._topics):
            topic = changed.pop()
            change = connection.unsubscribe if topic in subscribed else connection.subscribe
            with contextlib.suppress(ValueError):  # not a filter that MQTT allows
                async with asyncio.timeout(SUBSCRIBE_SECONDS):
                    await change(topic)
            subscribed ^= {topic}

    async def _publish_next(self, connection: Connection) -> None:
        topic, payload = self._outbox.popleft()
        self._queued_bytes -= len(payload)
        connection.send(topic, payload)
        await connection.has_room.wait()
        await asyncio.sleep(0)  # a long queue must not keep the loop from reading
