"""A session that reports what a test tells it to, and notes the lines that it is given."""

import asyncio
from dataclasses import replace
from functools import cache

from benchmarks.seeded import SeededGame
from node.view.events import Changed, Sitter, Snapshot

ANN, BOB, ADA = Sitter("Ann"), Sitter("Bob"), Sitter("Ada", bot=True, level="normal")
LOBBY = Snapshot(
    phase="lobby",
    game="shelfie",
    table="3fa9c1",
    seats=(ANN, BOB, ADA, Sitter("")),
    hosting=True,
    invitations=("nodealer join 192.168.1.20",),
)


def game_at_my_turn(name="shelfie", seats=(ANN, BOB)):
    game = SeededGame(name, seats, seed=1)
    list(game.deal())
    while game.state.mover != 0:
        list(game.play(game.state.moves()[0]))
    return game


def my_turn(name="shelfie", seats=(ANN, BOB), **changes):
    return replace(game_at_my_turn(name, seats).snapshot(), **changes)


@cache
def finished(**changes):
    game = game_at_my_turn()
    while not game.state.over:
        list(game.play(game.state.moves()[-1]))
    return replace(game.snapshot(), phase="over", **changes)


def a_move(snapshot):
    return snapshot.notation().format(snapshot.view.moves()[0])


class Scripted:
    def __init__(self, snapshot, *script, stay=True):
        """The script has events to report, and snapshots to change to."""
        self.snapshot = snapshot
        self.lines = []
        self.input_closed = self.cancelled = False
        self._script = script
        self._stay = stay
        self._stopped = asyncio.Event()
        self._error = None

    async def run(self, report):
        self._report = report
        self.tell(Changed(), *self._script)
        try:
            if self._stay:
                await self._stopped.wait()
        except asyncio.CancelledError:
            self.cancelled = True
            raise
        if self._error:
            raise self._error

    def tell(self, *script):
        for step in script:
            if isinstance(step, Snapshot):
                self.snapshot, step = step, Changed()
            self._report(step)

    def stop(self, error=None):
        self._error = error
        self._stopped.set()

    def submit(self, line):
        self.lines.append(line)

    def close_input(self):
        self.input_closed = True
        self.stop()
