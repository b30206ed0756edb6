"""One table's way to the world: its topic, its lock and its save."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from engines.terms import Plain
from node.net.network import Network
from node.saves.writer import SaveFile
from node.session.desk.tasks import Tasks
from protocol.advert import ADVERTS, Advert, topic_of
from protocol.effects import Chartered, Effect, Effects, Save, Send, TurnedAway
from protocol.password import Lock
from protocol.wire import MAX_FRAME

_INBOX_FRAMES = 2048
_INBOX_BYTES = 16 * 1024 * 1024
_BATCH = 64
_LIGHT_FRAMES, _LIGHT_BYTES = 8, 4096  # the most mail that is read on the event loop
_QUICK_SYNC_SECONDS = 0.004  # a disk that takes longer is waited for on the worker
_ECHOES = 16  # of our own frames, remembered so that they wake nobody when they come back
_ADVERT_SECONDS = 0.5


class Channel:
    def __init__(self, network: Network, tasks: Tasks, table: bytes, lock: Lock) -> None:
        self.table, self.lock = table, lock
        self.save: SaveFile | None = None
        self._network, self._tasks = network, tasks
        self._topic = topic_of(table)
        self._inbox: deque[bytes] = deque()
        self._received = self._taken = 0  # in bytes; each is written by one thread alone
        self._sent: deque[bytes] = deque(maxlen=_ECHOES)
        self._advertised = float("-inf")
        self._repeated: list[tuple[str, bytes]] = []
        network.listen(self._topic, self._receive)

    @property
    def has_mail(self) -> bool:
        return bool(self._inbox)

    def deliver(self, receive: Callable[[bytes, float], Effects]) -> Effects:
        """Feed a machine with some of the frames that have come."""
        for _ in range(min(len(self._inbox), _BATCH)):
            data = self._inbox.popleft()
            self._taken += len(data)
            yield from receive(self.lock.open(data), time.monotonic())

    async def perform(
        self, effects: Effects, is_light: Callable[[], bool] = lambda: False
    ) -> list[Effect]:
        """Run the protocol, and return what it has to tell.

        Going to the worker thread and back takes as long as judging a move. So the work stays on
        the event loop while `is_light` says that what comes next needs no proofs.
        """
        loop = asyncio.get_running_loop()
        told: list[Effect] = []

        def may_stay() -> bool:
            return is_light() and self._is_light()

        def publish(data: bytes) -> None:
            loop.call_soon_threadsafe(self._publish, data)

        if not self._carry_out(effects, self._publish, told, may_stay):
            rest = partial(self._carry_out, effects, publish, told, lambda: True)
            await loop.run_in_executor(self._tasks.worker, rest)
        return told

    async def keep(self, *records: tuple[Plain, ...]) -> None:
        """Save records that are the node's own business."""
        await self.perform(map(Save, records))

    def repeat(self, other: "Channel", effects: Effects) -> None:
        """Send these on another channel with each advert of ours, as any one may be lost."""
        frames = [effect.frame for effect in effects if isinstance(effect, Send)]
        self._repeated = [(other._topic, other.lock.seal(frame)) for frame in frames]

    def advertise(self, advert: Advert) -> None:
        if time.monotonic() - self._advertised >= _ADVERT_SECONDS:
            self._advertised = time.monotonic()
            repeated = () if advert.started else self._repeated
            for topic, data in [(ADVERTS, advert.write()), *repeated]:
                self._network.publish(topic, data)

    def close(self) -> None:
        self._network.ignore(self._topic)
        self.close_save()

    def close_save(self) -> None:
        self._tasks.worker.submit(self._close_save)  # after whatever is still being written

    def _close_save(self) -> None:
        if self.save:
            self.save.close()
        self.save = None

    def _receive(self, data: bytes) -> None:
        """In a flood, what does not fit is dropped. Heartbeats bring back what mattered."""
        room = len(self._inbox) < _INBOX_FRAMES and self._received - self._taken < _INBOX_BYTES
        if room and len(data) <= MAX_FRAME + Lock.OVERHEAD and data not in self._sent:
            self._received += len(data)
            self._inbox.append(data)
            self._tasks.wake()

    def _publish(self, data: bytes) -> None:
        self._sent.append(data)
        self._network.publish(self._topic, data)

    def _is_light(self) -> bool:
        little = len(self._inbox) <= _LIGHT_FRAMES and self._received - self._taken <= _LIGHT_BYTES
        return little and (not self.save or self.save.sync_seconds < _QUICK_SYNC_SECONDS)

    def _carry_out(
        self,
        effects: Effects,
        publish: Callable[[bytes], None],
        told: list[Effect],
        may_go_on: Callable[[], bool],
    ) -> bool:
        """Says whether it got to the end."""
        while may_go_on():
            match effect := next(effects, None):
                case None:
                    return True
                case Save(record):
                    assert self.save
                    self.save.append(record)
                case Send(frame):
                    if self.save:
                        self.save.sync()
                    publish(self.lock.seal(frame))
                case _:
                    told.append(effect)
                    if isinstance(effect, Chartered | TurnedAway):
                        return True  # the frames after it are for the next phase
        return False
