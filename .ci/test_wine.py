"""A Windows node, under Wine, and a Linux node. `.ci/platforms games` runs this."""

import os
import subprocess
import sys

import pytest

from engines import GAMES
from tests.node.console.test_real_program import tmux as tmux
from tests.node.in_process import verified
from tests.node.program.harness import LOOPBACK, ROOT, Node, Nodes, one_ending

PYTHON = os.environ["WINDOWS_PYTHON"]
WINE = ("wine", PYTHON)


@pytest.fixture
def linux(tmp_path):
    with Nodes(tmp_path) as nodes:
        yield nodes


@pytest.fixture
def windows(tmp_path):
    with Nodes(tmp_path, (*WINE, "-m", "node")) as nodes:
        yield nodes


def test_the_windows_python_is_one():
    command = [*WINE, "-c", "import sys; print(sys.platform)"]
    told = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert (told.strip(), sys.platform) == ("win32", "linux")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("windows_hosts", [True, False], ids=["windows-hosts", "linux-hosts"])
def test_a_game_ends_on_one_head_and_linux_reads_both_saves(linux, windows, game, windows_hosts):
    host, guest = (windows, linux) if windows_hosts else (linux, windows)
    ann = host.host("Ann", f"{game} --auto easy")
    bob = guest.join("李雷", ann, "--auto easy")
    head = one_ending(ann, bob)["head"]
    assert ann.all("move") == bob.all("move")
    for node in (ann, bob):
        assert node.all("start")[0]["names"] == ["Ann", "李雷"]
        [save] = node.data_dir.glob("saves/*.save")
        assert verified(save)["head"] == head


def test_a_killed_windows_node_comes_back_to_its_seat(linux, windows):
    ann = linux.host("Ann", "shelfie --auto greedy")
    bob = windows.join("Bob", ann)
    turn = bob.play(2)
    bob.kill()
    bob = windows.run("Bob", "resume")
    assert bob.expect("turn") == turn
    bob.type("bot greedy")
    one_ending(ann, bob)


def test_the_example_bot_plays_on_windows_against_linux(linux, tmp_path):
    ann = linux.host("Ann", "shelfie --auto greedy")
    seat = ["join", ann.address, "--name", "Robo", "--bind", LOOPBACK, "--data-dir", str(tmp_path)]
    example = [*WINE, str(ROOT / "docs/example_bot.py"), f"Z:{PYTHON}", "-m", "node"]
    robo = Node([*example, *seat], tmp_path)
    try:
        assert (robo.wait(), robo.errors) == (0, []), robo
    finally:
        robo.kill()
    end = ann.ending()
    assert robo.lines == [f"Scores: {end['scores']}. Winning seats: {end['winners']}."]


@pytest.fixture
def play(windows, tmp_path):
    options = ["--name", "Ann", "--bind", LOOPBACK, "--data-dir", str(tmp_path)]
    return [*windows.program, "play", "shelfie", *options]


def test_a_console_gets_the_full_screen_and_ctrl_c_leaves_it(tmux, play):
    """Wine's console does not obey escape codes, so what is drawn cannot be judged here."""
    tmux.start(play)
    tmux.shows("then a column")
    assert "for the commands" not in tmux("capture-pane", "-p", "-S", "-")  # as in `--plain`
    tmux("send-keys", "C-c")
    tmux.shows(r"(?s)nodealer resume.*status 130")


def test_lines_are_typed_at_a_console_in_any_script(tmux, play):
    tmux.start([*play, "--plain"])
    tmux.shows("Your turn, Ann")
    tmux("send-keys", "say Привет", "Enter")
    tmux.shows("says: Привет")
    tmux("send-keys", "C-c")
    tmux.shows(r"(?s)nodealer resume.*status 130")
