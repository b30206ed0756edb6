"""Many tables of real sessions on one Mosquitto. No host moves until every table has begun."""

import asyncio
import multiprocessing
import time
from collections.abc import Iterator, Sequence
from functools import partial
from multiprocessing.synchronize import Barrier
from pathlib import Path

from benchmarks.figures.report import Row, Run
from benchmarks.figures.sessions import guest_sitting, host_sitting
from benchmarks.mosquitto import Mosquitto
from engines import GAMES
from node.arena.workers import spread
from node.console.standard import run_async
from node.games.compiling import compile_game
from node.net.addresses import Address
from node.net.background import cancel, in_thread
from node.view.events import Ended, Event, Listening, Started

TABLES, PROCESSES, MOST_NODES = 50, 4, 3
PATIENCE_SECONDS = 300  # for all tables to begin, and again for all to finish


def rows(run: Run) -> Iterator[Row]:
    games = [run.games[table % len(run.games)] for table in range(run.times(TABLES))]
    processes, began = min(PROCESSES, len(games)), time.perf_counter()
    all_begun = multiprocessing.get_context("spawn").Barrier(processes, timeout=PATIENCE_SECONDS)
    with Mosquitto() as broker:
        work = partial(_run_share, run.folder, broker.address, games, all_begun)
        finished = sum(spread(work, processes, processes))
    measured = (
        f"{finished} of {len(games)}, with {sum(map(_nodes, games))} `greedy` nodes "
        f"in {processes} processes, in {time.perf_counter() - began:.0f} s"
    )
    figure = "Tables in play at once on one Mosquitto that finish, each with one head"
    yield Row(figure, measured, f"all of {TABLES}", finished == len(games) >= TABLES)


def _nodes(game: str) -> int:
    return min(GAMES[game].players[-1], MOST_NODES)


def _run_share(
    folder: Path, broker: Address, games: Sequence[str], all_begun: Barrier, number: int
) -> int:
    ours = games[number :: all_begun.parties]
    for game in set(ours):
        compile_game(game)
    return run_async(_play([_Table(folder, broker, game) for game in ours], all_begun))


async def _play(tables: Sequence["_Table"], all_begun: Barrier) -> int:
    playing = [asyncio.create_task(table.play()) for table in tables]
    begun = [asyncio.create_task(table.begun.wait()) for table in tables]
    await asyncio.wait_for(asyncio.gather(*begun), PATIENCE_SECONDS)
    await in_thread(all_begun.wait)
    for table in tables:
        table.host.submit("bot greedy")
    done, stuck = await asyncio.wait(playing, timeout=PATIENCE_SECONDS)
    await cancel(stuck)
    return sum(task.result() for task in done)


class _Table:
    def __init__(self, folder: Path, broker: Address, game: str) -> None:
        self.host = host_sitting(folder, game, _nodes(game), broker)
        self.begun = asyncio.Event()
        self._guest = partial(guest_sitting, folder, broker=broker, auto="greedy")
        self._nodes = _nodes(game)
        self._sessions = asyncio.TaskGroup()
        self._heads: list[str] = []

    async def play(self) -> bool:
        try:
            async with self._sessions:
                self._sessions.create_task(self.host.run(self._report))
        finally:
            self.begun.set()  # a table that fails holds nobody up
        return len(self._heads) == self._nodes and len(set(self._heads)) == 1

    def _report(self, event: Event) -> None:
        match event:
            case Listening(_, table):
                for number in range(1, self._nodes):
                    self._sessions.create_task(self._guest(number, table=table).run(self._report))
            case Started() if self.host.snapshot.phase == "playing":
                self.begun.set()
            case Ended(head=head):
                self._heads.append(head)
