"""The program with pipes, files and the null device for its standard streams.

Most of this can go wrong only on Windows; `.ci/platforms` runs it there.
"""

import json
import os
import subprocess
import sys
from subprocess import DEVNULL, PIPE

import pytest

from tests.node.program.harness import LOOPBACK, NODEALER, PATIENCE, ROOT, Node

LATE_IMPORT = """
import asyncio, os
from node.console.streams import read_lines
from node.console.standard import run_async

async def main():
    pipe, lines = os.fstat(0), read_lines()
    await anext(lines)
    second = asyncio.ensure_future(anext(lines))
    await asyncio.sleep(0.2)  # until the thread is reading again
    import numba, numpy.linalg, nacl.bindings
    print("in reach" if os.fstat(0).st_mode == pipe.st_mode else "out of reach")

run_async(main())
"""


@pytest.fixture
def command(tmp_path):
    return lambda line: [*NODEALER, *line.split(), "--bind", LOOPBACK, "--data-dir", tmp_path]


def run(words, **options):
    options = {"stdin": None if "input" in options else DEVNULL, "stdout": PIPE} | options
    return subprocess.run(words, cwd=ROOT, stderr=PIPE, timeout=PATIENCE, check=False, **options)


def test_native_libraries_load_while_input_is_awaited(tmp_path):
    node = Node([sys.executable, "-c", LATE_IMPORT], tmp_path)
    try:
        node.type("the only line")
        assert (node.wait(), node.errors, node.lines) == (0, [], ["out of reach"])
    finally:
        node.kill()


def test_the_null_device_is_no_terminal():
    code = "from node.console.standard import *; sys.exit(is_typed_at() or is_terminal(sys.stdout))"
    done = run([sys.executable, "-c", code], stdout=DEVNULL)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_password_is_not_asked_of_the_null_device(command):
    done = run(command("host shelfie --port 0 --password"))
    assert done.returncode == 1 and b"NODEALER_PASSWORD" in done.stderr


@pytest.mark.parametrize("line", ["rules lands", "saves", "play shelfie --auto greedy --json"])
def test_a_closed_pipe_is_no_error(command, line):
    ours, theirs = os.pipe()
    os.close(ours)
    with os.fdopen(theirs, "wb") as pipe:
        done = run(command(line), stdout=pipe)
    assert done.returncode == 0
    assert b"nodealer:" not in done.stderr and b"Error" not in done.stderr


def test_redirected_output_and_errors_keep_the_letters_of_any_script(command):
    played = run(command("play shelfie --name 李雷 --level greedy"), input="say Привет\n".encode())
    assert "李雷" in played.stdout.decode() and "Привет" in played.stdout.decode()
    assert "李雷" in run(command("saves")).stdout.decode()
    assert "Ωμέγα" in run(command("verify Ωμέγα")).stderr.decode()


def test_an_encoding_that_is_asked_for_is_kept(command):
    done = run(command("verify é"), env=os.environ | {"PYTHONIOENCODING": "cp850"})
    assert "é" in done.stderr.decode("cp850")


@pytest.mark.parametrize(
    ("tag", "line", "script", "verb"),
    [
        ("ru", "play crazy --players 2 --bots 0", "помощь\nтянуть\n", "draw"),
        ("zh", "host lands --port 0", "添加 简单\n帮助\n结束\n", "end"),
    ],
)
def test_a_script_may_be_in_the_chosen_language(command, tag, line, script, verb):
    """Where a bot may start, the game is one in which it can ask nothing of the script."""
    done = run(command(f"{line} --json --lang {tag}"), input=script.encode())
    told = [json.loads(line) for line in done.stdout.splitlines()]
    assert [event for event in told if event["event"] == "error"] == []
    assert [event["command"] for event in told if event["event"] == "answer"] == ["help"]
    seat = next(event["seat"] for event in told if event["event"] == "turn")
    moves = [event["text"] for event in told if event["event"] == "move" and event["seat"] == seat]
    assert [move.split()[0] for move in moves] == [verb]


def test_a_script_may_ask_for_the_links_before_the_page_is_served(command):
    done = run(command("play shelfie --json --web 0"), input=b"web\nquit\n")
    told = [json.loads(line)["event"] for line in done.stdout.splitlines()]
    assert (told.count("web"), told.count("error")) == (2, 0)
