"""Four nodes, each a process, play Crazy Development on one Mosquitto and note the time.

Before each move its node also measures the floor's two parts. A *round trip* is a message of a
move's size from a bare paho client, through the same broker and back. A *sync* appends that much
to a file beside the saves, and calls fsync. The clock is one that all processes share.
"""

import asyncio
import multiprocessing
import os
import socket
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from multiprocessing.synchronize import Event as Flag
from pathlib import Path
from typing import Any, NamedTuple

from nacl import bindings as sodium
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from ai.levels import cores
from benchmarks.figures.report import Row, Run, at_most
from benchmarks.figures.sessions import dawdle, guest_sitting, host_sitting
from benchmarks.mosquitto import Mosquitto
from node.arena.workers import spread
from node.cli.bench import seconds_for
from node.console.standard import run_async
from node.failure import Failure
from node.games.compiling import compile_game
from node.net.addresses import Address
from node.net.background import in_thread
from node.session.sitting import Sitting
from node.view.events import Event, Listening, Moved, Refused, Rolled, Started, YourTurn

NODES = 4
ROUNDS = 8
PAUSE_SECONDS = 0.015  # before each sample of either side, so that it meets a machine at rest
PAYLOAD = bytes(220)
GROUP_OPERATIONS = ("crypto_core_ed25519_", "crypto_scalarmult_ed25519_")  # libsodium's prefixes


class Meter(NamedTuple):
    clock: float
    processor: float  # seconds that this process has worked
    operations: int  # on the group
    in_operations: float  # processor seconds


@dataclass
class Notes:
    """One node's times. The keys are steps of the log."""

    meters: list[Meter] = field(default_factory=list)  # at the start, and once the hands are dealt
    typed: dict[int, float] = field(default_factory=dict)
    moved: dict[int, float] = field(default_factory=dict)
    rolled: dict[int, float] = field(default_factory=dict)
    trips: list[float] = field(default_factory=list)
    syncs: list[float] = field(default_factory=list)


def rows(run: Run) -> Iterator[Row]:
    """With fewer cores than nodes their work queues up, so two nodes are measured too."""
    tables = [_play(run.folder, NODES) for _ in range(run.times(3))]
    yield from _delay_rows(tables)
    yield from _delay_rows([_play(run.folder, 2) for _ in range(run.times(3))])
    yield from _dealing_rows(tables)


def _delay_rows(tables: Sequence[Sequence[Notes]]) -> Iterator[Row]:
    trip = statistics.median(trip for table in tables for node in table for trip in node.trips)
    sync = statistics.median(sync for table in tables for node in table for sync in node.syncs)
    delays = [delay for table in tables for delay in _delays(table)]
    for figure, rolling in (
        ("an offer, refusal or pass, from being typed until it is in every other engine", False),
        ("a roll, from being typed until every node has the dice", True),
    ):
        samples = [seconds for is_roll, seconds in delays if is_roll == rolling]
        median, syncs = statistics.median(samples), 1 + rolling  # the move's, then the reveals'
        sides = (
            f"{1000 * median:.2f} ms, the median of {len(samples)}, against a round trip of "
            f"{1000 * trip:.2f} ms and {syncs} × {1000 * sync:.2f} ms of disk sync"
        )
        yield at_most(f"{len(tables[0])} nodes: {figure}", median / (trip + syncs * sync), 5, sides)


def _delays(table: Sequence[Notes]) -> Iterator[tuple[bool, float]]:
    for mover in table:
        for step, typed in mover.typed.items():
            if step + 1 in mover.rolled:
                yield True, max(node.rolled[step + 1] for node in table) - typed
            else:
                yield False, max(node.moved[step] for node in table if node is not mover) - typed


def _dealing_rows(tables: Sequence[Sequence[Notes]]) -> Iterator[Row]:
    cost = Meter._make(map(statistics.median, zip(*map(_dealing, tables), strict=True)))
    figure = "Four nodes shuffle 54 cards and deal the hands"
    sides = (
        f"{cost.processor:.2f} s in all four, against {cost.in_operations:.2f} s inside their "
        f"{cost.operations:,.0f} calls of libsodium's group operations"
    )
    yield at_most(f"{figure}: processor time", cost.processor / cost.in_operations, 1.5, sides)
    measured = f"{cost.clock:.2f} s, with the four on {cores()} cores"
    yield Row(f"{figure}: by the clock", measured, "about 1 s (under 1.25)", cost.clock < 1.25)


def _dealing(table: Sequence[Notes]) -> Meter:
    """From the last node's signing the charter until the last node has its hand."""
    starts, ends = zip(*(node.meters for node in table), strict=True)
    sums = [sum(end[i] for end in ends) - sum(start[i] for start in starts) for i in (1, 2, 3)]
    return Meter(max(ends).clock - max(starts).clock, *sums)


def _play(folder: Path, nodes: int) -> list[Notes]:
    listening = multiprocessing.get_context("spawn").Event()
    with Mosquitto() as broker:
        return list(spread(partial(_sit, folder, nodes, broker.address, listening), nodes, nodes))


def _sit(folder: Path, nodes: int, broker: Address, listening: Flag, number: int) -> Notes:
    compile_game("crazy")
    if number:
        listening.wait()
        sitting = guest_sitting(folder, number, broker, table="", auto=None)
    else:
        sitting = host_sitting(folder, "crazy", nodes, broker)
    player = _Player(sitting, _Floor(broker, folder / f"floor-{number}"), listening)
    run_async(sitting.run(player.report))
    return player.notes


class _Floor:
    def __init__(self, broker: Address, path: Path) -> None:
        self._topic, self._answered = f"floor/{path.name}", False
        self._file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self._client = client = Client(CallbackAPIVersion.VERSION2)
        client.on_message = lambda *_: setattr(self, "_answered", True)
        client.connect(broker.host, broker.port, keepalive=600)
        connection = client.socket()
        assert isinstance(connection, socket.socket)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.subscribe(self._topic)
        self.round_trip()

    def round_trip(self) -> None:
        self._answered = False
        self._client.publish(self._topic, PAYLOAD)
        while not self._answered:
            if self._client.loop():
                raise Failure("the bare client has lost the broker")

    def sync(self) -> None:
        os.write(self._file, PAYLOAD)
        os.fsync(self._file)


class _Player:
    def __init__(self, sitting: Sitting, floor: _Floor, listening: Flag) -> None:
        self.notes = Notes()
        self._sitting, self._floor, self._listening = sitting, floor, listening
        self._typed = 0.0
        self._operations: list[float] = []
        for name in dir(sodium):
            if name.startswith(GROUP_OPERATIONS) and callable(function := getattr(sodium, name)):
                setattr(sodium, name, partial(self._timed, function))

    def report(self, event: Event) -> None:
        now, notes, snapshot = time.perf_counter(), self.notes, self._sitting.snapshot
        view = snapshot.view
        dealt = len(notes.meters) == 1 and view and view.mover is not None
        if isinstance(event, Started) or dealt:
            spent = self._operations
            notes.meters.append(Meter(now, time.process_time(), len(spent), sum(spent)))
        match event:
            case Listening():
                self._listening.set()
            case Moved(step, seat):
                notes.moved[step] = now
                if seat == snapshot.seat:
                    notes.typed[step] = self._typed
                if view and view.round_number > ROUNDS:
                    self._sitting.submit("quit")
            case Rolled(step):
                notes.rolled[step] = now
            case YourTurn() if view and view.round_number <= ROUNDS:
                self._sitting.desk.tasks.spawn(self._move(dawdle(snapshot, offers=1)))
            case Refused(message):
                raise Failure(message)

    async def _move(self, line: str) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
        await in_thread(self._measure_floor)
        await asyncio.sleep(PAUSE_SECONDS)
        self._typed = time.perf_counter()
        self._sitting.submit(line)

    def _measure_floor(self) -> None:
        self.notes.syncs.append(seconds_for(self._floor.sync))
        self.notes.trips.append(seconds_for(self._floor.round_trip))

    def _timed(self, function: Callable[..., Any], *arguments: bytes) -> Any:
        began = time.thread_time()
        result = function(*arguments)
        self._operations.append(time.thread_time() - began)
        return result
