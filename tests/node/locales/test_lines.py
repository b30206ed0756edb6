"""What is printed in lines: help, complaints, the commands that end, and the plain console."""

import asyncio
import re
import shutil
import sys
from dataclasses import replace

import pytest

from ai.levels import BASELINES, NAMED
from engines import GAMES
from node.arena import progress
from node.cli.syntax import build_parser
from node.console import plain
from node.console.toolkit.canvas import width
from node.console.toolkit.text import wrap
from node.console.toolkit.widgets import wrap_marked
from node.locales import LANGUAGES
from node.saves.reader import read_saved
from node.saves.recording import Recording
from node.view import events
from node.view.language import say, speak
from node.view.reel import Reel
from tests.node.console.scripted import LOBBY, Scripted
from tests.node.in_process import nodealer
from tests.node.locales import tour
from tests.node.locales.pseudo import untranslated
from tests.node.saves.test_samples import SAMPLES

EVERY = ["pseudo", *sorted(LANGUAGES.keys() - {"en"})]
COMMANDS = re.findall(r"^    (\w+) ", build_parser().format_help(), re.MULTILINE)
KNOWN = " ".join([*COMMANDS, *GAMES, *BASELINES, *NAMED])


@pytest.fixture(autouse=True)
def eighty_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")


@pytest.mark.parametrize("language", EVERY, indirect=True)
def test_help_is_translated_and_fits(language):
    assert len(COMMANDS) > 15
    for command in ([], *([command] for command in COMMANDS)):
        text = nodealer(*command, "--help").output
        assert max(map(width, text.splitlines())) <= 80, command
        if language == "pseudo":
            assert not untranslated(re.sub(r"--[a-z-]+|\b[A-Z_]+\b", "", text), known=KNOWN)


@pytest.mark.parametrize(
    "line",
    [
        "яяя",
        "play",
        "play shelfie яяя",
        "play shelfie --players я",
        "play shelfie --players",
        "play shelfie --pl 2",
        "play shelfie --plain=я",
        "play shelfie --level я",
        "play shelfie --bind я",
        "join --watch --seat",
        "arena shelfie",
    ],
)
def test_a_complaint_about_usage_is_translated(language, line):
    status, _, errors = nodealer(*line.split())
    assert status == 2
    assert not untranslated(re.sub(r"--[a-z]+|\b[A-Z]+\b", "", errors), known=KNOWN)


@pytest.mark.parametrize("language", EVERY, indirect=True)
def test_the_commands_that_print_something(language, tmp_path):
    (tmp_path / "saves").mkdir()
    for number, sample in enumerate(["crazy-finished.save", "shelfie-unfinished.save"]):
        save = shutil.copy(SAMPLES / sample, tmp_path / f"saves/{number}.save")
    for line in ("games", "saves", "history", "cards", "--version", "verify", f"replay {save}"):
        status, text, _ = nodealer(*line.split(maxsplit=1), data_dir=tmp_path)
        text = re.sub(r"\S+\.save|\b[0-9a-f]{6,}\b", "", text)
        assert status == 0
        if language == "pseudo":
            assert not untranslated(text, known=f"{KNOWN} Ann Ada human beast undead alliance"), (
                line
            )
        if line in ("games", "cards"):  # the others are prose, which a terminal wraps
            assert max(map(width, text.splitlines())) <= 80, line


@pytest.mark.parametrize("game", tour.OURS)
async def test_the_console_in_sentences(language, capsys, game):
    *playing, (over, _, _) = tour.moments(game, 2)
    snapshot, told, moves = [moment for moment in playing if moment[2]][-1]
    session = Scripted(
        replace(LOBBY, game=game, seats=(*tour.SEATS[:2], events.Sitter(""))),
        events.Listening("127.0.0.1:1883", "123"),
        *(snapshot, events.Started(None, resumed=False), *told, events.YourTurn(0)),
        *(events.Refused(tour.NEWS, ""), events.Question(tour.NEWS)),
        events.Hints((events.Hint(moves[0], 0.5),)),
        *(events.Asked(word, "") for word in ("recap", "help", "board", "goal")),
        *(over, events.Ended((3, 4), (0, 1), "", None)),
        stay=False,
    )
    await plain.attend(session, read_input=False, ascii_only=False)
    assert not untranslated(capsys.readouterr().out)


async def test_two_front_ends_in_one_process_can_each_have_a_language():
    async def read(tag):
        speak(tag)
        await asyncio.sleep(0)
        return say(GAMES["lands"].title)

    assert await asyncio.gather(read("ru"), read("en")) == ["Пять земель", "Five Lands"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("一二三四五六七", ["一二三四五", "六七"]),
        ("一二三四五。六七", ["一二三四", "五。六七"]),
        ("一二三四（五六）", ["一二三四", "（五六）"]),
        ("一二三四summon五", ["一二三四", "summon五"]),
        ("一 二三四五六七", ["一 二三四", "五六七"]),
    ],
)
def test_chinese_breaks_between_characters_but_not_before_a_closing_sign(text, rows):
    assert wrap(text, 10) == rows


def test_what_is_marked_stays_on_one_row():
    assert wrap_marked("一二**三四五**六", 12) == ["一二", "**三四五**六"]


@pytest.mark.parametrize("language", ["zh"], indirect=True)
def test_the_progress_bar_stays_on_its_row_with_wide_characters(language, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "_REDRAW_SECONDS", 0)
    list(progress.with_bar("abc", 3))
    drawn = capsys.readouterr().err
    assert not drawn.isascii() and max(map(width, drawn.split("\r"))) < 80


@pytest.mark.parametrize("language", ["zh"], indirect=True)
def test_the_arenas_columns_are_straight_with_wide_characters(language):
    lines = nodealer("arena", "shelfie", "random", "random", "--games", 1, "--jobs", 1).output
    assert len({*map(width, lines.split("\n\n")[1].splitlines())}) == 1


@pytest.mark.parametrize("language", ["ru"], indirect=True)
def test_a_list_says_in_its_language_why_a_save_cannot_be_read(language, tmp_path):
    (tmp_path / "saves").mkdir()
    (tmp_path / "saves/1.save").write_bytes(b"")
    assert not re.search("[a-z]", nodealer("saves", data_dir=tmp_path).output)


@pytest.mark.parametrize(
    ("language", "game", "line", "meant"),
    [
        ("ru", "lands", "вперёд 3", "next 3"),
        ("ru", "crazy", "конец", "end"),
        ("zh", "crazy", "结束", "end"),
        ("ru", "crazy", "смотреть шансы", "look odds"),
    ],
    indirect=["language"],
)
def test_a_replays_words_go_before_its_games(language, game, line, meant):
    reel = Reel(Recording(read_saved(next(SAMPLES.glob(f"{game}-*.save")))))
    assert reel.as_meant(line) == meant
