"""A package's rules change, or have a bug, under games that are being played."""

import os

import pytest

from tests.node.program.harness import ROOT
from tests.packages import write_package

RULES = """
from dataclasses import dataclass
from engines.plain import Rules

@dataclass
class Nim(Rules):
    turn: object
    heap: int = 9
    last: object = None
    most = 2

    @classmethod
    def start(cls, table):
        return cls(table.players[0])

    def moves(self, table):
        return [("take", n) for n in range(min(self.most, self.heap), 0, -1)]

    def play(self, table, move):
        self.heap, self.last = self.heap - move[1], self.turn
        self.turn = table.after(self.turn) if self.heap else None

    def scores(self, table):
        return [int(not self.heap and player == self.last) for player in table.players]
"""
SECOND = "\nclass Bolder(Nim):\n    most = 3\n"


@pytest.fixture
def release(tmp_path):
    """Install the package with these rules, and return the environment of a node that has it."""

    def release(rules, *classes):
        listings = [
            f"Listing('Nim', players=range(2, 3), game='nim.rules:{name}', rules_version={number})"
            for number, name in enumerate(classes, 1)
            if name
        ]
        listing = f"from engines import Listing\nALL = [{', '.join(listings)}]"
        files = {"nim/__init__.py": listing, "nim/rules.py": rules}
        write_package(site := tmp_path / "site", "nodealer-nim", ["nim = nim:ALL"], files)
        return {
            "PYTHONPATH": os.pathsep.join(map(str, (ROOT, site))),
            "PYTHONDONTWRITEBYTECODE": "1",
        }

    return release


def test_a_save_of_version_1_resumes_under_its_own_rules_beside_version_2(nodes, release):
    old = nodes.run("Ann", "play nim --level easy", **release(RULES, "Nim"))
    assert old.play(1)["moves"] == ["take 2", "take 1"]
    old.type("quit")
    assert old.wait() == 0

    only_new = release(RULES + SECOND, None, "Bolder")
    failure = nodes.run("Ann", "resume", save := old.all("start")[0]["save"], **only_new).failure()
    assert "install a release of the package 'nodealer-nim' that has version 1" in failure
    edited = release(RULES.replace("heap: int = 9", "heap: int = 8"), "Nim")
    assert "played with other rules" in nodes.run("Ann", "resume", save, **edited).failure()
    assert "install the package 'nodealer-nim'" in nodes.run("Ann", "verify", save).failure()

    commented = release(f"{RULES}# It may score otherwise, for all that a hash can tell.", "Nim")
    verifying = nodes.run("Ann", "verify", save, **commented)
    assert (verifying.wait(), verifying.events[0]["other_rules"]) == (0, True)

    both = release(RULES + SECOND, "Nim", "Bolder")
    resumed, new = nodes.run("Ann", "resume", **both), nodes.run("Bob", "play nim", **both)
    assert new.expect("turn")["moves"] == ["take 3", "take 2", "take 1"]
    assert resumed.expect("turn")["moves"] == ["take 2", "take 1"]
    resumed.type("hint")
    assert "take 3" not in str(resumed.expect("hints"))
    resumed.type("bot hard")
    resumed.expect("end")
    assert "take 3" not in [move["text"] for move in resumed.all("move")]


def test_a_bug_in_the_rules_stops_a_bots_game_with_one_line(nodes, release):
    buggy = release(RULES.replace("self.heap - move[1],", "[0][self.heap < 9] or 8,"), "Nim")
    failure = nodes.run("Ann", "play nim --auto random --level random", **buggy).failure()
    assert "'nodealer-nim' to mend: IndexError" in failure and "(rules.py, line" in failure
