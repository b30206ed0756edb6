"""Whether the lessons are enough to beat rung 1, and how long a review takes."""

import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures.report import Row, Run, share
from benchmarks.pupils import share_won
from engines import GAMES
from node.saves.reviewing import Reviewing

_PUPIL_GAMES = {"shelfie": 40, "crazy": 40, "lands": 200}
_SAMPLES = Path(__file__).parents[2] / "tests/node/saves/samples"
_REVIEW_SECONDS = 20


def rows(run: Run) -> Iterator[Row]:
    for game in filter(_PUPIL_GAMES.__contains__, run.games):
        title, games = GAMES[game].title, run.times(_PUPIL_GAMES[game])
        wins = sum(share_won(game, "1", seed) for seed in range(games))
        yield share(f"{title}: the lessons' pupil against `1`", wins, games, 50)
        began = time.process_time()
        list(Reviewing(_SAMPLES / f"{game}-finished.save").work())
        seconds = time.process_time() - began
        measured, target = f"{seconds:.1f} s of the processor", f"under {_REVIEW_SECONDS} s"
        yield Row(f"{title}: a review of a duel", measured, target, seconds < _REVIEW_SECONDS)
