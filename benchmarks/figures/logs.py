"""What a long log costs. One node plays four seats of Crazy Development, once wasting time."""

import math
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from ai.bot import Bot
from ai.policy import policy_for
from benchmarks.figures.report import Row, Run, at_most, side_by_side
from benchmarks.figures.sessions import dawdle, new_sitting
from engines.crazy.record import MAX_OFFERS
from node.cli.bench import seconds_for
from node.console.standard import run_async
from node.failure import Failure
from node.saves.reader import read_saved
from node.saves.records import audit
from node.session import openings
from node.session.machines import new_table
from node.session.seating import Seating
from node.view.events import Event, Moved, Refused, Started, YourTurn

STRETCH = 10


def rows(run: Run) -> Iterator[Row]:
    games = sorted((_record(run.folder) for _ in range(run.times(5))), key=_verify)
    usual = games[len(games) // 2]
    usual_steps = _verify(usual)
    long = _record(run.folder, STRETCH * usual_steps, (STRETCH + 1) * usual_steps)
    long_steps = _verify(long)
    for name, work in (("Resuming", _resume), ("Verifying", _verify)):
        sides = (partial(_seconds, work, path) for path in (long, usual))
        slow, quick = side_by_side(run.times(7), *sides)
        figure = f"{name} a log of {long_steps:,} steps, against a usual one of {usual_steps}"
        times = f"{1000 * slow:.0f} ms against {1000 * quick:.0f} ms"
        yield at_most(figure, slow / quick, round(long_steps / usual_steps, 1), times)
    yield _steadiness(long)


def _steadiness(path: Path) -> Row:
    """A shuffle weighs more in a short log than in a long one, which could hide a rising cost."""
    saved, times = read_saved(path), []

    def timed_records() -> Iterator[tuple[object, ...]]:
        for record in saved.records:
            began = time.perf_counter()
            yield record
            times.append(time.perf_counter() - began)

    assert saved.keys
    list(new_table(saved.charter, saved.keys).restore(timed_records()))
    tenth = len(times) // 10
    early, late = (statistics.median(times[i * tenth : (i + 1) * tenth]) for i in (1, 7))
    figure = "Resuming: a message in the eighth tenth of the long log, against one in the second"
    return Row(figure, f"{late / early:.2f}× ({1e6 * late:.0f} µs against {1e6 * early:.0f} µs)")


def _seconds(work: Callable[[Path], int], path: Path, repeat: int) -> float:
    return seconds_for(lambda: work(path))


def _verify(path: Path) -> int:
    return len(audit(read_saved(path)).log)


def _resume(path: Path) -> int:
    saved = read_saved(path)
    assert saved.keys
    table = new_table(saved.charter, saved.keys)
    list(table.restore(saved.records))
    return table.status().log.steps


def _record(folder: Path, wasted_steps: int = 0, most_steps: float = math.inf) -> Path:
    """The save of a game that `greedy` plays once this many steps have led nowhere."""
    sitting = new_sitting(folder, "Ann", partial(openings.play, Seating("crazy", 4, bots=0)))
    bot, steps, saves = Bot(policy_for("crazy"), "greedy", seed=0), [0], []

    def report(event: Event) -> None:
        snapshot = sitting.snapshot
        match event:
            case YourTurn() if steps[-1] >= most_steps:
                sitting.submit("quit")
            case YourTurn() if steps[-1] < wasted_steps:
                sitting.submit(dawdle(snapshot, MAX_OFFERS))
            case YourTurn() if snapshot.view:
                sitting.submit(snapshot.notation().format(bot.choose(snapshot.view)))
            case Moved(step):
                steps.append(step)
            case Started(Path() as save):
                saves.append(save)
            case Refused(message):
                raise Failure(message)

    run_async(sitting.run(report))
    return saves[0]
