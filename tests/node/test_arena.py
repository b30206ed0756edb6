import json
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from multiprocessing.connection import wait
from pathlib import Path

import psutil
import pytest

from node.arena import contest as contest_module
from node.arena.contest import Contest, Outcome, Standings, interval
from node.arena.progress import with_bar
from node.arena.workers import _first_ready, spread
from node.cli import run
from node.cli.arguments import read_arguments
from node.failure import Failure
from node.games.loading import read_deck, read_terms

ROOT = Path(__file__).parents[2]


@pytest.fixture
def arena(capsys):
    def command(line, *more):
        status = run(read_arguments(["arena", "--jobs", "1", *line.split(), *more]))
        return status, *capsys.readouterr()

    return command


def contest(game, *bots, **fields):
    return Contest(read_terms(game, None, None), bots, **fields)


def test_a_seed_gives_one_result_on_any_number_of_processes(arena):
    line = "shelfie easy easy mcts:3 --games 9 --json --seed"
    status, alone, _ = arena(line, "7")
    assert status == 0
    assert arena(line, "7", "--jobs", "2")[1] == alone
    assert not multiprocessing.active_children()


def test_each_seed_and_each_number_is_another_game():
    series = [contest("crazy", "random", "random", seed=seed) for seed in (0, 1)]
    outcomes = [one.play(number) for one in series for number in (0, 2)]
    assert len({tuple(sorted(outcome.verbs.items())) for outcome in outcomes}) == 4


def test_json_has_the_fixed_fields_and_wins_in_the_order_of_the_bots(arena):
    result = json.loads(arena("shelfie random greedy --games 6 --json")[1])
    assert list(result) == ["games", "wins", "first_player_wins", "median_rounds", "hit_limit"]
    assert (result["games"], result["wins"], result["hit_limit"]) == (6, [0, 6], 0)


def test_the_table_gives_each_bot_its_interval(arena):
    lines = [
        " ".join(line.split()) for line in arena("shelfie greedy random --games 10")[1].split("\n")
    ]
    assert "greedy 10 100.0% 72.2% to 100.0%" in lines
    assert "random 0 0.0% 0.0% to 27.8%" in lines


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_bot_has_every_seat_in_turn(players):
    series = contest("shelfie", *["random"] * players)
    seatings = [series.seating(number) for number in range(players)]
    for line in (*seatings, *zip(*seatings, strict=True)):
        assert sorted(line) == list(range(players))


def test_a_deck_follows_its_bot_and_a_default_deck_stays_in_its_seat():
    terms = read_terms("lands", None, None)
    decks = [read_deck(terms, name, 0) for name in ("undead", "beast")]

    def start(decks, number):
        return Contest(terms, ["random"] * 2, decks).start(number).array.tobytes()

    assert start(decks, 0) != start(decks, 1) == start(decks[::-1], 0)
    assert start((), 0) == start((), 1)


def test_a_designer_sees_a_row_for_each_deck(arena):
    out = arena("lands greedy random --games 2 --deck undead --deck beast")[1]
    assert "\nundead (greedy) " in out and "\nbeast (random) " in out


def test_a_variant_is_played():
    plain, variant = (
        Contest(read_terms("shelfie", name, None), ["random"] * 2).start(0).array.tobytes()
        for name in (None, "first-game")
    )
    assert plain != variant


def test_a_shared_win_is_split_evenly_among_the_bots_in_those_seats(monkeypatch):
    def tie(state, bots, seed):
        state.winners = lambda: [0, 1]
        return 0

    monkeypatch.setattr(contest_module, "play_match", tie)
    outcome = contest("shelfie", "easy", "greedy", "random").play(1)
    assert (outcome.shares, outcome.first) == ((0, 0.5, 0.5), 1)


def test_standings_add_up_exactly():
    thirds = [Outcome((Fraction(1, 3),) * 3, 0, rounds, False, Counter()) for rounds in (9, 12, 13)]
    outright = Outcome((Fraction(0), Fraction(1), Fraction(0)), 1, 100, True, Counter())
    assert Standings.of([*thirds, outright]) == (4, [1, 2, 1], 2, 12.5, 1)


@pytest.mark.parametrize(
    ("wins", "games", "published"),
    [  # Newcombe, "Two-sided confidence intervals for the single proportion" (1998), method 3
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_intervals_are_wilsons(wins, games, published):
    assert interval(wins, games) == pytest.approx(published, abs=5e-5)


def test_a_contest_takes_a_games_own_scripts_and_no_other_names():
    assert len(contest("crazy", "racer", "builder").run(2, jobs=1)) == 2
    with pytest.raises(Failure, match="no bot is called 'racer'"):
        contest("shelfie", "racer", "random").run(2, jobs=1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("shelfie normal", "2 to 4 players, not 1"),
        ("lands easy easy easy", "2 players, not 3"),
        ("shelfie easy expert", "no bot is called 'expert'"),
        ("shelfie easy easy --games 0", "'0' is not a number from 1"),
        ("lands easy easy --deck beast", "1 of --deck for 2 seats"),
        ("crazy easy easy --variant house", "no variant 'house'"),
    ],
)
def test_wrong_usage_names_its_cause(arena, capsys, line, cause):
    with pytest.raises(SystemExit, match="2"):
        arena(line)
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "cause"),
    [("--deck beast --deck dragons", "dragons"), ("--cards none.toml", "cannot read none.toml")],
)
def test_a_bad_deck_or_card_set_is_one_line(arena, options, cause):
    status, out, err = arena(f"lands easy easy {options}")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


def test_a_worker_that_dies_is_a_failure_and_not_a_hang():
    with pytest.raises(Failure, match="worker process has died"):
        list(spread(os._exit, 4, 2))
    assert not multiprocessing.active_children()


def test_workers_who_are_too_many_to_wait_for_together_are_all_heard(monkeypatch):
    def wait_for_few(pipes, timeout):
        assert len(pipes) <= 2
        return wait(pipes, timeout)

    monkeypatch.setattr("node.arena.workers._MOST_AWAITED", 2)
    monkeypatch.setattr("node.arena.workers.wait", wait_for_few)
    assert sorted(spread(abs, 40, 5)) == list(range(40))


def test_the_last_of_more_workers_than_windows_can_wait_for_is_heard():
    ours, theirs = zip(*(multiprocessing.Pipe() for _ in range(70)), strict=True)
    threading.Timer(0.1, theirs[-1].send, ["done"]).start()
    assert _first_ready(list(ours)).recv() == "done"


def test_the_bar_shows_on_a_terminal_only_and_is_wiped(capsys, monkeypatch):
    assert list(with_bar("abc", 3)) == ["a", "b", "c"]
    assert not capsys.readouterr().err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert list(with_bar("abc", 3)) == ["a", "b", "c"]
    first, *_, last = filter(None, capsys.readouterr().err.split("\r"))
    assert "0/3" in first and last.isspace()


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
def test_ctrl_c_stops_every_worker_without_a_word():
    def workers():
        children = psutil.Process(program.pid).children()
        return [child for child in children if "--multiprocessing-fork" in child.cmdline()]

    command = [sys.executable, "-m", "node", "arena", "shelfie", "hard", "hard", "--jobs", "2"]
    program = subprocess.Popen(
        command, cwd=ROOT, stderr=subprocess.PIPE, text=True, start_new_session=True
    )
    while len(hired := workers()) < 2:
        time.sleep(0.02)
    while program.poll() is None:  # it is deaf for the moment that starting a worker takes
        time.sleep(0.2)
        os.killpg(program.pid, signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            program.wait(5)
    assert program.returncode == 130
    assert all(line.startswith("Getting") for line in program.communicate()[1].splitlines())
    assert not any(worker.is_running() for worker in hired)
