"""The command line."""

import subprocess
import sys
from pathlib import Path

import pytest

from engines import GAMES
from node.cli.arguments import read_arguments
from tests.node.in_process import nodealer


@pytest.mark.parametrize(
    ("line", "players", "bots"),
    [
        ("play shelfie", 2, 1),
        ("play SHELFIE --players 4", 4, 3),
        ("play crazy --bots 3", 4, 3),
        ("play crazy --players 3 --bots 0", 3, 0),
        ("host shelfie", 2, 0),
        ("host shelfie --bots 2", 3, 2),
    ],
)
def test_seats_and_bots_have_their_defaults(line, players, bots):
    args = read_arguments(line.split())
    assert (args.players, args.bots) == (players, bots)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play chess", "invalid choice"),
        ("play shelfie --players 5", "for 2 to 4 players, not 5"),
        ("play lands --players 3", "for 2 players, not 3"),
        ("play shelfie --players 2 --bots 2", "0 to 1 bots"),
        ("play shelfie --bots -1", "0 to 1 bots"),
        ("play shelfie --level genius", "no bot is called 'genius'"),
        ("play shelfie --variant speed", "first-game, house"),
        ("play shelfie --deck human", "not played with --deck"),
        ("play shelfie --plain --json", "not allowed with"),
        ("--json play shelfie --plain", "not allowed with"),
        ("play shelfie --name \x1b", "visible character"),
        ("play shelfie --name " + "n" * 17, "at most 16"),
        ("host shelfie --clock 4", "not a number from 5 to 3600"),
        ("play shelfie --pace nan", "not a number"),
        ("host lands --deck human --deck beast", "2 of --deck for 1"),
        ("host shelfie --port 65536", "0 to 65535"),
        ("host shelfie --bind everywhere", "everywhere"),
        ("host shelfie --bind fe80::1", "link-local IPv6"),
        ("host shelfie --drop-after -1", "not a number"),
        ("join 127.0.0.1:port", "not a port"),
        ("join 127.0.0.1 --deck human --deck beast", "one --deck"),
        ("export only-one", "OUT"),
    ],
)
def test_wrong_usage_gets_one_line_and_status_2(line, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        read_arguments(line.split())
    output, errors = capsys.readouterr()
    assert (output, errors.count("\n")) == ("", 1)
    assert cause in errors


def test_options_hold_before_or_after_the_command(tmp_path):
    options = ["--json", "--name", "Ann", "--data-dir", str(tmp_path)]
    for words in ([*options, "play", "shelfie"], ["play", "shelfie", *options]):
        args = read_arguments(words)
        assert (args.json, args.name, args.data_dir) == (True, "Ann", tmp_path)


def test_the_data_folder_is_the_option_or_else_the_variable(tmp_path, monkeypatch):
    monkeypatch.setenv("NODEALER_DATA_DIR", str(tmp_path))
    assert read_arguments(["saves"]).data_dir == tmp_path
    assert read_arguments(["saves", "--data-dir=~/games"]).data_dir == Path.home() / "games"


@pytest.mark.parametrize("game", GAMES)
def test_rules_are_printed_under_the_games_title(game):
    assert GAMES[game].title in nodealer("rules", game).output.splitlines()[0]


def test_help_and_the_lobby_need_no_numba():
    code = (
        "import sys, node.cli.host, node.cli.join, node.cli.saves; sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=True)
