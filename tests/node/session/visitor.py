"""A person at a session that runs in the test's own process."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

from node.net.addresses import parse_address
from node.net.finder import find_table
from node.session import openings
from node.session.desk.options import Options
from node.session.seating import Seating
from node.session.sitting import Sitting
from node.view.events import Changed, Listening, Notice, Started, YourTurn

PATIENCE = 240  # seconds: a first start compiles its game, perhaps on a busy machine
LOOPBACK = "127.0.0.1"


class Visitor:
    def __init__(self, sitting):
        self.sitting = sitting
        self.events = []
        self.snapshots = []
        self._read = 0
        self._news = asyncio.Event()
        self.running = asyncio.create_task(sitting.run(self._report))
        self.running.add_done_callback(lambda _: self._news.set())

    @property
    def snapshot(self):
        return self.sitting.snapshot

    def type(self, *lines):
        for line in lines:
            self.sitting.submit(line)

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (result := condition()):
                if self.running.done():
                    raise AssertionError(
                        f"it ended with {self.running.result()}: {self.events[-5:]}"
                    )
                self._news.clear()
                await self._news.wait()
        return result

    async def expect(self, *kinds):
        """The next event of one of these kinds."""

        def find():
            while self._read < len(self.events):
                event, self._read = self.events[self._read], self._read + 1
                if isinstance(event, kinds):
                    return [event]
            return None

        return (await self.until(find))[0]

    async def hear(self, code):
        """The next notice with this code."""
        while getattr((notice := await self.expect(Notice)).text, "code", "") != code:
            pass
        return notice

    def moves(self):
        return [self.snapshot.notation().format(move) for move in self.snapshot.view.moves()]

    async def play(self, turns):
        """Take some turns, and wait for the next."""
        for _ in range(turns):
            await self.expect(YourTurn)
            self.type(self.moves()[0])
        return await self.expect(YourTurn)

    def _report(self, event):
        if isinstance(event, Changed):
            self.snapshots.append(self.snapshot)
        else:
            self.events.append(event)
        self._news.set()


@asynccontextmanager
async def seated(opening, data_dir, name="Ann", *, questions=False, **options):
    """By default no costly move is asked about, as most tests play any move at all."""
    options = {"level": "greedy", "person": True, "bind": LOOPBACK} | options
    sitting = Sitting(Options(data_dir, name, **options), opening)
    sitting.desk.settings.remember(questions=questions)
    visitor = Visitor(sitting)
    try:
        yield visitor
    finally:
        visitor.running.cancel()
        await asyncio.wait([visitor.running])
        if not visitor.running.cancelled():
            visitor.running.result()


def local(game, players=2, bots=1):
    return partial(openings.play, Seating(game, players, bots))


def hosting(game, players=2, bots=0):
    return partial(openings.host, Seating(game, players, bots), 0, None)


async def joining(host, *, watching=False):
    [*_, listening] = await host.until(lambda: host.all(Listening))
    address = parse_address(listening.address)
    found = await find_table(LOOPBACK, address, listening.table, watching=watching)
    return partial(openings.join, found, watching)


@asynccontextmanager
async def duel(game, data_dir, **options):
    """Ann and Bob, with the one who is to move first in front."""
    async with (
        seated(hosting(game), data_dir, **options) as ann,
        seated(await joining(ann), data_dir, "Bob", **options) as bob,
    ):
        await ann.until(lambda: ann.snapshot.view and ann.snapshot.view.mover is not None)
        first, second = (bob, ann) if ann.snapshot.view.mover else (ann, bob)
        await first.expect(YourTurn)
        await second.expect(Started)
        yield first, second
