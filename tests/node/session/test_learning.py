"""`learn`, on the full screen, in lines and for programs."""

import json
import subprocess
import sys
from contextlib import asynccontextmanager
from functools import partial

import pytest

from engines import GAMES
from engines.lessons.course import read_course
from node.console.screens import full
from node.console.screens.lesson import lesson_rows
from node.saves.reader import has_played
from node.session.desk.options import Options
from node.session.lessons.tutor import learn
from node.session.openings import play
from node.session.seating import Seating
from node.session.sitting import Sitting
from node.view.events import LessonView, Notice, YourTurn
from tests.node.console.emulator import ENTER, F4, running
from tests.node.in_process import nodealer
from tests.packages import on_the_path, write_package

RULE_ROW = 18  # under a board of its whole height


def command(folder, *words):
    return [sys.executable, "-m", "node", *words, "--data-dir", str(folder), "--bind", "127.0.0.1"]


@asynccontextmanager
async def learning(game, folder):
    options = Options(folder, "Ann", level="1", bind="127.0.0.1", person=True)
    sitting = Sitting(options, partial(learn, Seating(game, 2, 1)))
    async with running(full.attend, sitting) as terminal:
        await terminal.shows("Lesson 1 of")
        yield sitting, terminal


def words_on(terminal):
    return " ".join(terminal.text.split())


@pytest.mark.parametrize("game", GAMES)
async def test_a_person_goes_through_every_lesson_unasked_and_on_to_a_game(game, tmp_path):
    read = set()
    async with learning(game, tmp_path) as (sitting, terminal):
        while lesson := (shown := sitting.snapshot).lesson:
            wanted = [text.replace("`", "") for text in (lesson.text, lesson.task)]
            await terminal.until(lambda: all(text in words_on(terminal) for text in wanted))  # noqa: B023
            assert lesson.title in terminal.rows[RULE_ROW]
            assert not (tmp_path / "saves").exists()
            read.add(lesson.text)
            terminal.type(*lesson.moves[:1], ENTER)
            await terminal.until(lambda: sitting.snapshot is not shown)
        await terminal.until(lambda: sitting.snapshot.phase == "playing")
        assert [(seat.name, seat.bot) for seat in sitting.snapshot.seats] == [
            ("Ann", False),
            ("Ada", True),
        ]
    steps = [step for lesson in read_course(GAMES[game]).lessons for step in lesson.steps]
    assert read > {step.text for step in steps}


async def test_a_wrong_move_is_answered_and_a_lesson_can_be_hinted_skipped_and_gone_back_to(
    tmp_path,
):
    async with learning("shelfie", tmp_path) as (sitting, terminal):
        before = sitting.snapshot.view
        terminal.type("d2 2", ENTER)
        await terminal.shows("two fill your shelf faster")
        assert sitting.snapshot.view is before
        await terminal.click("[ Skip ]")
        await terminal.shows("Lesson 2 of")
        terminal.type(F4)
        await terminal.shows("Try take d4 c4 1.")
        terminal.type("resign", ENTER)
        await terminal.shows("resign is not for a lesson")
        terminal.type("hint please", ENTER)
        await terminal.shows("type hint by itself")
        terminal.type("back", ENTER)
        await terminal.shows("Lesson 1 of")
        terminal.type("quit", ENTER)
        assert await terminal.result() is None


@pytest.mark.parametrize("game", GAMES)
def test_the_words_leave_the_board_whole_when_they_are_a_third_longer(game):
    def longer(text):
        return " ".join([*text.split(), *text[: len(text) // 3].replace("`", "").split()])

    for step in (step for lesson in read_course(GAMES[game]).lessons for step in lesson.steps):
        answers = [mistake.answer for mistake in step.mistakes] + [step.otherwise or ""]
        for text in (step.text, *answers):
            lesson = LessonView(1, 1, "", longer(text), longer(step.task or "Press Enter."), (), ())
            assert len(lesson_rows(lesson, [], 78, 4)) <= 4, text


def test_a_program_is_offered_only_what_is_accepted_and_is_told_when_it_has_learnt(tmp_path):
    pipe, events = subprocess.PIPE, []
    words = command(tmp_path, "learn", "crazy", "--json")
    with subprocess.Popen(words, stdin=pipe, stdout=pipe, text=True) as node:
        for event in map(json.loads, node.stdout):
            if event["event"] == "turn":
                is_first = all(earlier["event"] != "turn" for earlier in events)
                print(*["roll"] * is_first, event["moves"][-1], sep="\n", file=node.stdin)
                node.stdin.flush()
            events.append(event)
    kinds = [event["event"] for event in events]
    assert (node.returncode, kinds[:4]) == (0, ["start", "lesson", "turn", "error"])
    assert (events[2]["moves"], events[3]["code"]) == (
        ["build s5 s6"],
        "lesson.crazy.building.1.wrong-2",
    )
    assert (events[-1], kinds.count("error"), "end" in kinds) == ({"event": "learnt"}, 1, False)
    assert next(event["dice"] for event in events if event["event"] == "roll") == [2, 3, 6]


def test_a_script_gives_only_moves_even_many_on_a_line_and_may_stop_anywhere(tmp_path):
    lines = "summon spearman c; end\nsummon hero d summon militia a\nc2 c3\nadvance\n"
    words = command(tmp_path, "learn", "lands")
    done = subprocess.run(words, input=lines, capture_output=True, text=True, check=True)
    assert done.stdout.endswith("Kill the Rat on d5, and lose nobody.\n")
    assert "Not done" not in done.stdout
    assert "Press Enter" not in done.stdout


def test_a_game_from_another_package_brings_its_own_lessons_or_says_that_it_has_none(tmp_path):
    write_package(tmp_path, "others", ["eights = eights:LISTING", "connect4 = connect4:LISTING"])
    with on_the_path(tmp_path):
        taught = nodealer("learn", "eights", "--auto", "1", "--json", data_dir=tmp_path).objects
        refused = nodealer("learn", "connect4", "--auto", "1", data_dir=tmp_path).failure
    moves = [each["text"] for each in taught if each["event"] == "move"]
    assert (moves, taught[-1]) == (["play 4c", "play 8d clubs"], {"event": "learnt"})
    assert refused == "Connect Four has no lessons; `nodealer rules connect4` prints its rules"


async def test_a_first_game_mentions_the_lessons_and_asks_nothing(tmp_path):
    options = Options(tmp_path, "Ann", bind="127.0.0.1", person=True, suggests_lessons=True)
    sitting = Sitting(options, partial(play, Seating("shelfie", 2, 1)))
    assert not has_played(tmp_path, "shelfie")
    sitting.close_input()
    await sitting.run((events := []).append)
    assert any("nodealer learn shelfie" in each.text for each in events if isinstance(each, Notice))
    assert any(isinstance(each, YourTurn) for each in events)
    assert [game for game in GAMES if has_played(tmp_path, game)] == ["shelfie"]
