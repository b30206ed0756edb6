"""Games from other packages: found, told apart by version, and skipped if they are broken."""

import subprocess
import sys

import pytest

from engines import GAMES, Listing, listing_of, load, rules_text
from engines.listing import BrokenGame
from engines.registry import MissingGame
from engines.sources import sources_digest
from tests.node.in_process import nodealer
from tests.packages import on_the_path, write_package

OURS = ["shelfie", "crazy", "lands"]
HEAD = "from engines import Listing\n"


def listed(version=1, game="tests.engines.plain.games:HighCard"):
    return f"Listing('High', players=range(2, 4), game={game!r}, rules_version={version})"


@pytest.fixture
def install(tmp_path):
    def install(package, name, source):
        module = f"{package}_{tmp_path.name}"
        write_package(tmp_path, package, [f"{name} = {module}:GAME"], {f"{module}.py": source})

    with on_the_path(tmp_path):
        yield install


def test_listing_the_games_imports_no_rules_and_no_numba():
    code = "import sys, engines; print(*engines.GAMES); print(*sys.modules)"
    names, modules = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert names.split()[:3] == OURS
    assert not {"numba", "numpy", "engines.plain", "engines.shelfie", "ai"} & {*modules.split()}


def test_a_new_table_takes_the_newest_rules_and_the_older_stay(install):
    install("high", "high", f"{HEAD}GAME = [{listed(3)}, {listed(1)}]")
    assert (GAMES["high"].rules_version, listing_of("high", 1).rules_version) == (3, 1)
    assert rules_text("high").startswith("# High")
    games = nodealer("games", "--json").objects[-1]["games"]
    assert [game["name"] for game in games][:3] == OURS
    high = {"name": "high", "title": "High", "players": [2, 3], "rules": [1, 3], "package": "high"}
    assert high | {"variants": []} in games
    with pytest.raises(MissingGame, match="has 1 and 3: install a release of the package 'high'"):
        load("high", 2)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import absent", "No module named 'absent'"),
        ("def (", "SyntaxError"),
        ("print('hello')\nraise SystemExit(3)", "SystemExit"),
        ("GAME = 7", "neither a Listing"),
        (f"{HEAD}GAME = Listing('X', players=range(1, 9), game='a:b')", "`players` is a range"),
    ],
)
def test_a_broken_package_is_named_and_skipped(install, source, cause):
    install("cracked", "cracked", source)
    install("sound", "sound", f"{HEAD}GAME = {listed()}")
    outcome = nodealer("games", "--json")
    (answer,) = outcome.objects
    assert {*OURS, "sound"} <= {game["name"] for game in answer["games"]} and "cracked" not in GAMES
    for text in (
        outcome.errors,
        answer["skipped"][0]["reason"],
        nodealer("play", "cracked").errors,
    ):
        assert "package 'cracked'" in text and cause in text
    assert outcome.status == 0


def test_rules_that_cannot_be_imported_are_named_when_they_are_wanted(install):
    install("hollow", "hollow", f"{HEAD}GAME = {listed(game='absent:Rules')}")
    with pytest.raises(BrokenGame, match="'hollow' to mend: ModuleNotFoundError"):
        load("hollow")
    assert "'hollow' to mend" in nodealer("arena", "hollow", "easy", "easy").failure


def test_a_bug_that_an_arenas_worker_meets_is_one_line(install):
    install(
        "zero", "zero", f"{HEAD}GAME = {listed(game='tests.engines.plain.games:DividesByZero')}"
    )
    assert "ZeroDivision" in nodealer("arena", "zero", "random", "random", "--jobs", 2).failure


def test_two_claims_to_the_same_rules_are_reported_and_ours_stand(install):
    install("aardvark", "shelfie", f"{HEAD}GAME = {listed()}")
    assert "'nodealer' and 'aardvark' both have 'shelfie'" in nodealer("games").errors
    assert GAMES["shelfie"].title == "My Shelfie"


@pytest.mark.parametrize(
    "wrong",
    [
        {"players": (2, 4)},
        {"game": "no colon"},
        {"variants": "ab"},
        {"rules_version": 0},
        {"extends": 1},
        {"variants": ("short", "wild"), "together": ("short", "wild")},
    ],
)
def test_a_listing_refuses_what_could_not_work(wrong):
    with pytest.raises(ValueError):
        Listing("X", **{"players": range(2, 3), "game": "a:b"} | wrong)


FILES = {
    "__init__.py": "",
    "rules.py": "from . import near\nfrom game.deep import far\nimport game.whole, library\n",
    "near.py": "TABLE = 'table.json'\n",
    "table.json": "[1,\n2]",
    "deep/__init__.py": "from ..back import far\n",
    "back.py": "far = 1\n",
    "whole.py": "",
    "panel.py": "",
    "../library.py": "",
}


def fingerprint(folder, changed=None, newline="\n"):
    for name, text in FILES.items():
        (path := folder / "game" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n" * (name == changed), newline=newline)
    return sources_digest(folder / "game/rules.py", with_ours=False)


def test_a_fingerprint_follows_what_the_rules_use_of_their_package_and_nothing_else(tmp_path):
    usual = fingerprint(tmp_path / "usual")
    assert fingerprint(tmp_path / "windows", newline="\r\n") == usual
    idle = [name for n, name in enumerate(FILES) if fingerprint(tmp_path / str(n), name) == usual]
    assert idle == ["__init__.py", "panel.py", "../library.py"]
