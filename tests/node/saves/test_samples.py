"""Saves that were written once and must load for good. `samples/make.py` made them."""

import json
import re
import shutil
from pathlib import Path

import pytest

from engines import GAMES
from node.saves.reader import read_saved
from node.saves.recording import Recording
from protocol.lobby.score import Score
from tests.node.in_process import nodealer, verified

SAMPLES = Path(__file__).parent / "samples"


def expected(name):
    return json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))[name]


@pytest.mark.parametrize("game", [*GAMES, "lands-2"])
def test_a_finished_sample_verifies_and_replays(game):
    name = f"{game}-finished.save"
    assert verified(SAMPLES / name).items() >= (expected(name) | {"finished": True}).items()
    assert len(nodealer("replay", SAMPLES / name, "--json").objects) > 10


@pytest.mark.parametrize("game", [*GAMES, "lands-2"])
def test_an_unfinished_sample_resumes_and_finishes(game, tmp_path):
    name = f"{game}-unfinished.save"
    save = shutil.copy(SAMPLES / name, tmp_path)
    assert verified(save).items() >= (expected(name) | {"finished": False}).items()
    end = nodealer("resume", save, "--auto", "greedy", "--json", data_dir=tmp_path).objects[-1]
    assert verified(save).items() >= {"finished": True, "head": end["head"]}.items()


def test_the_log_sums_up_each_land_that_fell_in_a_turn_once():
    positions = Recording(read_saved(SAMPLES / "lands-2-finished.save")).positions
    fallen, summed_up = [], 0
    for line in (line for still in positions for line in still.lines):
        if "'s turn, " in line:
            assert set(re.findall(r"\w+ on [a-e][18]", line)) == set(fallen)
            fallen, summed_up = [], summed_up + len(fallen)
        elif not line.startswith("Famine"):
            fallen += re.findall(r"(\w+ on [a-e][18])(?:: it)? falls", line)
    assert summed_up > 0


def test_the_sample_of_a_rematch_has_the_score_of_the_game_that_ann_lost():
    [(score,)] = read_saved(SAMPLES / "rematch.save").fields("score", object)
    assert Score.read(score) == (1, (("Ada", 1, 1), ("Ann", 0, 1)))
