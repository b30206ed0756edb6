import asyncio
import json
import threading
import time
from dataclasses import replace

import pytest
from connect4.policy import POLICY

from ai.policy import policy_for
from engines import GAMES
from node.cli import bench, run
from node.cli.arguments import read_arguments
from node.console.standard import run_async
from tests.examples.grids import after


@pytest.fixture
def brief(monkeypatch):
    """The real searches, but few and small."""

    def small(game):
        return replace(policy_for(game), simulations={"normal": 50, "hard": 200})

    monkeypatch.setattr(bench, "policy_for", small)
    monkeypatch.setattr(bench, "_POSITIONS", 1)


def test_json_is_one_object_with_a_rate_for_each_game(brief, capsys):
    assert run(read_arguments(["bench", "--json"])) == 0
    rates = json.loads(capsys.readouterr().out)["simulations_per_second"]
    assert list(rates) == ["shelfie", "crazy", "lands"]
    assert all(rate > 0 for rate in rates.values())


def test_the_table_has_a_column_for_each_game_and_fits_a_terminal(brief, capsys):
    assert run(read_arguments(["bench"])) == 0
    heading, *rows = capsys.readouterr().out.splitlines()
    assert heading.split() == ["shelfie", "crazy", "lands"]
    assert rows and all(len(row) == len(heading) < 80 for row in rows)


@pytest.mark.parametrize("game", GAMES)
def test_positions_are_real_choices_from_the_middle_of_a_game(game):
    for view in bench.mid_game_views(game, 3):
        assert view.round_number > 1 and len(view.moves()) > 1
        assert view.record.face.tolist() == view.view(view.mover).record.face.tolist()


@pytest.mark.parametrize("threads", [1, 2])
def test_a_rate_counts_the_simulations_of_all_trees(monkeypatch, threads):
    monkeypatch.setattr(bench, "_SEARCH_SECONDS", float("inf"))
    monkeypatch.setattr(bench, "seconds_for", lambda work: work() and 2.0)
    policy = replace(POLICY, simulations={"hard": 6400})
    assert bench.search_rate(policy, after(""), threads) == 3200


def test_a_stalled_event_loop_shows_as_lag():
    async def stalled():
        loop, released = asyncio.get_running_loop(), threading.Event()

        def work():
            loop.call_soon_threadsafe(time.sleep, 0.05)
            loop.call_soon_threadsafe(released.set)
            return released.wait()

        return await bench._with_lag(work)

    assert run_async(stalled())[1] > 0.04
