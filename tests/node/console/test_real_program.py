"""The whole program, in tmux and under the example bot."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from engines import GAMES

ROOT = Path(__file__).parents[3]
PATIENCE = 240  # seconds: a game may have to be compiled first
needs_tmux = pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")


@pytest.fixture
def nodealer(tmp_path):
    def command(*arguments):
        options = ["--data-dir", str(tmp_path), "--bind", "127.0.0.1", "--name", "Ann"]
        return [sys.executable, "-m", "node", *arguments, *options]

    return command


class Tmux:
    def __init__(self, socket):
        self._socket = socket

    def __call__(self, *arguments):
        command = ["tmux", "-u", "-f", os.devnull, "-L", self._socket, *arguments]
        return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")

    def start(self, command):
        """Afterwards the shell says how it ended, and whether the terminal is as it was."""
        same = '[ "$before" = "$(stty -g)" ] && echo restored'
        script = f"before=$(stty -g); {shlex.join(command)}; echo status $? $({same}); read x"
        self("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", f"trap : INT; {script}")

    def shows(self, pattern):
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(pattern, screen := self("capture-pane", "-p"))):
            assert time.monotonic() < deadline, screen
            time.sleep(0.05)
        return found

    def value(self, template):
        return self("display-message", "-p", template).strip()

    def is_back_to_normal(self):
        return self.value("#{alternate_on} #{mouse_any_flag} #{cursor_flag}") == "0 0 1"


@pytest.fixture
def tmux(request):
    terminal = Tmux(f"nodealer-{os.getpid()}-{request.node.name}")
    yield terminal
    terminal("kill-server")


@needs_tmux
def test_a_move_is_picked_and_played_and_the_window_may_change(tmux, nodealer):
    tmux.start(nodealer("play", "shelfie", "--level", "random"))
    tmux.shows("Your turn, Ann")
    tmux("send-keys", "questions off", "Enter")  # in some deals, the move spoils her goal
    tmux.shows("You will not be asked")
    tmux("send-keys", "Down", "Enter")
    tmux.shows("> take")
    tmux("resize-window", "-x", "50", "-y", "12")
    tmux.shows("needs a window")
    tmux("resize-window", "-x", "120", "-y", "40")
    tmux.shows("PgUp log")
    tmux("send-keys", "3", "Enter")
    tmux.shows(r"Ann takes .* column 3")
    tmux("send-keys", "quit", "Enter")
    tmux.shows("status 0 restored")
    assert tmux.is_back_to_normal()


@needs_tmux
def test_what_fails_after_the_start_screen_leads_back_to_it(tmux, nodealer):
    tmux.start(nodealer())
    tmux.shows("Join by address")
    tmux("send-keys", "Down", "Down", "Enter", "127.0.0.1:1", "Enter")
    tmux.shows(r"(?s)× .*nobody is hosting.*Play against bots.*Quit")
    tmux("send-keys", "C-d")
    tmux.shows("status 0 restored")


@needs_tmux
def test_ctrl_c_restores_the_terminal_and_says_how_to_go_on(tmux, nodealer):
    tmux.start(nodealer("play", "shelfie"))
    tmux.shows("Your turn, Ann")
    tmux("send-keys", "C-c")
    tmux.shows(r"(?s)nodealer resume.*status 130 restored")
    assert tmux.is_back_to_normal()


@needs_tmux
def test_being_terminated_in_the_lobby_restores_the_terminal(tmux, nodealer, tmp_path):
    noting_its_id = ["sh", "-c", 'echo $$ > "$0"; exec "$@"', str(tmp_path / "id")]
    tmux.start([*noting_its_id, *nodealer("host", "shelfie", "--port", "0")])
    tmux.shows("free seat")
    os.kill(int((tmp_path / "id").read_text()), signal.SIGTERM)
    tmux.shows(r"status \d+ restored")
    assert tmux.is_back_to_normal()


@pytest.mark.parametrize("game", GAMES)
def test_the_example_bot_plays_a_whole_game(game, nodealer):
    command = [sys.executable, "docs/example_bot.py", *nodealer("play", game, "--level", "greedy")]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    assert re.fullmatch(r"Scores: \[-?\d+, -?\d+\]\. Winning seats: \[[01, ]+\]\.\n", done.stdout)
