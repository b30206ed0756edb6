"""The shared random-play suite, for every game, in a process that has bounds checks on."""

import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from engines import GAMES, load
from tests.engines.suite import play_checked_game

ROOT = Path(__file__).parents[2]


def play_every_setup(name):
    pieces = import_module(f"tests.engines.{name}.pieces")
    assert {setup.players for setup in pieces.SETUPS} == set(GAMES[name].players)
    assert {setup.variant or "" for setup in pieces.SETUPS} == {*GAMES[name].variant_choices}
    for seed, setup in enumerate(pieces.SETUPS * 2):
        play_checked_game(load(name), setup, seed, pieces.conserved)
    for seed, setup in enumerate(getattr(pieces, "SPRINT_SETUPS", ())):
        play_checked_game(load(name, 1), setup, seed, pieces.conserved)


def with_bounds_checks(code):
    """numba reads the flag when it is imported, so this needs a process of its own."""
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("name", GAMES)
def test_random_games_keep_every_promise_of_the_interface(name):
    code = f"from tests.engines.test_every_game import *; play_every_setup({name!r})"
    result = with_bounds_checks(code)
    assert result.returncode == 0, result.stderr


def test_a_planted_overrun_is_caught_even_though_the_unchecked_code_is_cached():
    overrun = (
        "from connect4.game import GAME, Setup; from engines.record import ask_for;"
        "grid = GAME.start(Setup(2)).record; ask_for(grid, 1, 0); ask_for(grid, 1, 0)"
    )
    exec(overrun)
    assert "IndexError" in with_bounds_checks(overrun).stderr
