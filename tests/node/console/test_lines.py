"""The JSON and plain consoles, on real pipes."""

import asyncio
import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from engines import GAMES
from engines.sentences import Sentence
from node.console import json_lines, plain
from node.failure import Failure
from node.view import events
from node.view.commands import MAX_LINE
from node.view.events import Asked, Told
from tests.node.console.scripted import ADA, ANN, LOBBY, Scripted, a_move, finished, my_turn

ROOT = Path(__file__).parents[3]
CHATTER = """
import asyncio, sys
from engines.sentences import Sentence
from node.console import json_lines, plain
from node.view.events import Chatted, Snapshot

class Chatter:
    snapshot = Snapshot()
    submit = close_input = lambda *_: None

    async def run(self, report):
        for _ in range(int(sys.argv[1])):
            report(Chatted("李雷", "♥"))
            await asyncio.sleep(0.01)

asyncio.run(plain.attend(Chatter(), read_input=True, ascii_only=False))
"""


@pytest.fixture
def objects(capsys):
    async def run(snapshot, *script):
        await json_lines.attend(Scripted(snapshot, *script, stay=False), read_input=False)
        out = capsys.readouterr().out
        assert out.isascii()
        return [json.loads(line) for line in out.splitlines()]

    return run


@pytest.fixture
def spoken(capsys):
    async def run(snapshot, *script, ascii_only=False):
        session = Scripted(snapshot, *script, stay=False)
        await plain.attend(session, read_input=False, ascii_only=ascii_only)
        return capsys.readouterr().out

    return run


def chatter(lines, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [sys.executable, "-c", CHATTER, str(lines)], cwd=ROOT, **pipes, **options
    )


async def test_json_has_exactly_the_fixed_objects(objects):
    save = Path("game.save")
    assert await objects(
        my_turn(seats=(ANN, events.Sitter("李雷"))),
        events.Listening("127.0.0.1:1883", "3fa9c1"),
        events.Started(save, resumed=False),
        Told(("Something for people.",)),
        events.Moved(4, 1, "take d2 1"),
        events.Rolled(5, (1, 2, 4)),
        events.Refused("no such cell", "take z9 1"),
        events.Refused(Sentence("cell.unknown", "no such cell"), ""),
        events.Asked("look", "sofa"),
        events.Ended((3, 4), (1,), "ab12", None),
    ) == [
        {"event": "listening", "address": "127.0.0.1:1883", "table": "3fa9c1"},
        {
            "event": "start",
            "game": "shelfie",
            "seat": 0,
            "names": ["Ann", "李雷"],
            "save": "game.save",
        },
        {"event": "move", "step": 4, "seat": 1, "text": "take d2 1"},
        {"event": "roll", "step": 5, "dice": [1, 2, 4]},
        {"event": "error", "message": "no such cell", "code": "refused"},
        {"event": "error", "message": "no such cell", "code": "cell.unknown"},
        {
            "event": "error",
            "message": "look at scoring, goals, card, bag, a cell such as d4, or a player",
            "code": "shelfie.look.unknown",
        },
        {"event": "end", "scores": [3, 4], "winners": [1], "head": "ab12", "save": None},
    ]


@pytest.mark.parametrize("game", GAMES)
async def test_a_json_turn_has_the_view_and_legal_moves(objects, game):
    snapshot = my_turn(game)
    [turn] = await objects(snapshot, events.YourTurn(0))
    assert list(turn) == ["event", "seat", "view", "moves"]
    assert turn["view"] and 1 <= len(turn["moves"]) <= 200
    for text in turn["moves"]:
        snapshot.view.check(snapshot.notation().parse(text))


async def test_json_answers_what_is_asked_or_says_why_not(objects):
    snapshot = my_turn()
    preview, look, hints = await objects(
        snapshot,
        Asked("preview", a_move(snapshot)),
        Asked("look", "nonsense"),
        events.Hints((events.Hint("take d2 1", 0.5),)),
    )
    assert (preview["event"], preview["command"]) == ("answer", "preview") and preview["lines"]
    assert look["event"] == "error"
    assert hints == {"event": "hints", "best": [{"text": "take d2 1", "chance": 0.5}]}


@pytest.mark.parametrize(
    ("data", "lines"),
    [
        (b"one\n\ntwo", ["one", "", "two"]),
        (b"\xef\xbb\xbfone\r\ntwo\r\n", ["one", "two"]),
        ("say 李\r\n".encode("utf-16"), ["say 李"]),
        (b"\x80\x00x\nok\n", ["\ufffd\x00x", "ok"]),
        (b"x" * 1_000_000 + b"\nok\n", ["x" * (MAX_LINE + 1), "ok"]),
        (("李" * MAX_LINE + "\r\n").encode() * 3, ["李" * MAX_LINE] * 3),
        (b"", []),
    ],
    ids=["plain", "bom", "utf-16", "binary", "endless", "longest", "empty"],
)
async def test_any_input_arrives_as_lines(data, lines, tmp_path, monkeypatch):
    (tmp_path / "input").write_bytes(data)
    session = Scripted(LOBBY)
    with (tmp_path / "input").open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        await asyncio.wait_for(json_lines.attend(session, read_input=True), 30)
    assert session.lines == lines and session.input_closed


async def test_a_failure_comes_through():
    session = Scripted(LOBBY)
    session.stop(Failure("the table is full"))
    with pytest.raises(Failure, match="the table is full"):
        await json_lines.attend(session, read_input=False)


def test_input_that_stays_open_does_not_hold_up_the_exit():
    with chatter(5) as process:
        assert process.wait(60) == 0
        assert process.stderr.read() == b""


def test_a_closed_pipe_ends_the_program_quietly():
    with chatter(10**6) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.wait(60) == 0
        assert process.stderr.read() == b""


def test_what_the_locale_cannot_print_gets_a_stand_in():
    with chatter(1, env={**os.environ, "PYTHONIOENCODING": "ascii"}) as process:
        assert process.communicate(timeout=60)[0].strip() == b"???? says: H"


@pytest.mark.parametrize(
    ("modules", "heavy"),
    [
        ("json_lines plain replay", {"numba", "numpy", "prompt_toolkit"}),
        ("screens.full screens.start screens.replay", {"numba", "numpy"}),
    ],
)
def test_a_console_starts_without_what_it_does_not_need(modules, heavy):
    code = "".join(f"import node.console.{name}; " for name in modules.split())
    code += "import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not heavy & set(loaded)


async def test_plain_tells_of_the_lobby_only_when_it_changes(spoken):
    fuller = replace(LOBBY, seats=(*LOBBY.seats[:3], events.Sitter("Cy")))
    out = await spoken(LOBBY, LOBBY, fuller, fuller)
    assert out.count("nodealer join 192.168.1.20") == 1
    assert out.count("At the table") == 2
    assert "Ann, Bob and Ada (bot, normal). 1 seat free." in out


@pytest.mark.parametrize("game", GAMES)
async def test_plain_reads_out_the_position_once_a_turn_without_drawings(spoken, game):
    turn, mine = events.YourTurn(0), Told(("Ann moves.",), mover=0)
    first, second = (await spoken(my_turn(game), turn, mine, turn)).split("Ann moves.\n")
    assert len(first.splitlines()) > 3 and len(second.splitlines()) == 1
    assert second.startswith("Your turn, Ann. ")
    assert not any("─" <= sign <= "▟" or sign == "\x1b" for sign in first)


async def test_plain_repeats_only_the_last_of_the_past(spoken):
    past = [Told((f"Thing {number}.",), past=True) for number in range(100)]
    out = await spoken(my_turn(), *past, events.Started(None, resumed=True), events.YourTurn(0))
    assert "Thing 99." in out and "Thing 50." not in out
    assert out.index("goes on") < out.index("Thing 99.") < out.index("Your turn")


async def test_plain_keeps_a_secret_until_its_owner_has_the_keyboard(spoken):
    told = Told(("Ann draws.",), {0: ("Ann draws ♥5.",)}, mover=1)
    out = await spoken(my_turn(people=(0, 1)), told, events.YourTurn(0), ascii_only=True)
    assert out.index("Ann draws.") < out.index("Pass the keyboard to Ann") < out.index("draws H5")


async def test_plain_mentions_only_a_wait_that_lasts(capsys, monkeypatch):
    monkeypatch.setattr(plain, "_PATIENCE", 0.01)
    waits = [my_turn(waiting=events.Wait((name,), 0)) for name in ("Cy", "Bob", "Bob")]
    session = Scripted(*waits)
    asyncio.get_running_loop().call_later(0.5, session.stop)
    await plain.attend(session, read_input=False, ascii_only=False)
    assert capsys.readouterr().out == "Waiting for Bob.\n"


async def test_plain_ends_with_the_breakdown_and_the_winners(spoken):
    out = await spoken(finished(seats=(ANN, ADA)), events.Ended((40, 40), (0, 1), "", None))
    assert "Ada: common goals" in out and "Final scores: Ann 40, Ada 40." in out
    assert "Ann and Ada share the win!" in out


async def test_plain_prints_no_escape_codes(spoken):
    out = await spoken(events.Snapshot(), events.Chatted("\x1b[2JEve", "one\ntwo\x07\x9b"))
    assert out == "[2JEve says: one two\n"


async def test_the_clock_is_told_when_it_starts_or_stops_and_read_out_near_its_end(objects, spoken):
    faces = [(30, True), (29, True), (29, False), (29, True), (10, True), (9, True)]
    first, *rest = (my_turn(clock=events.Countdown(0, *face)) for face in faces)
    told = await objects(first, events.YourTurn(0), *rest)
    clocks = [(each["seconds"], each["running"]) for each in told if each["event"] == "clock"]
    assert clocks == [(30, True), (29, False), (29, True)]
    assert [each["clock"] for each in told if each["event"] == "turn"] == [30]
    lines = (await spoken(first, events.YourTurn(0), *rest)).splitlines()
    assert lines[-2:] == ["Ann has 30 seconds left.", "Ann has 10 seconds left."]


async def test_plain_sums_up_what_a_late_watcher_has_missed_once(spoken):
    past = [(events.Moved(n, 0, "a move"), events.Told((f"Move {n}.",), past=True)) for n in (1, 2)]
    out = await spoken(my_turn(), *past[0], *past[1], events.Notice("Now."))
    assert "The last things that happened:\nMove 1.\nMove 2.\n" in out
