"""The example packages, installed with pip and played by real processes."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import entry_points
from importlib.util import find_spec

import pytest

from tests.node.program.harness import ROOT, Nodes, one_ending

pytestmark = pytest.mark.skipif(
    not ((find_spec("pip") and find_spec("hatchling")) or os.environ.get("CI")),
    reason="pip and hatchling are needed to install the examples",
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    examples = [ROOT / "examples" / name for name in ("eights", "connect4", "hearts")]
    subprocess.run([*pip, "--target", site, *examples], check=True)
    return site


@pytest.fixture
def nodes(tmp_path):
    with Nodes(tmp_path) as nodes:
        yield nodes


def having(site):
    return {"PYTHONPATH": os.pathsep.join(map(str, (ROOT, site)))}


def copy_with(site, folder, old, new):
    rules = shutil.copytree(site, folder) / "eights/rules.py"
    rules.write_bytes(rules.read_bytes().replace(b"\r\n", b"\n").replace(old, new))
    return folder


def test_three_nodes_play_crazy_eights_and_one_with_other_rules_is_refused(nodes, site, tmp_path):
    ann = nodes.host("Ann", "eights --players 3 --level greedy", **having(site))
    edited = copy_with(site, tmp_path / "edited", b"size = 7", b"size = 8")
    for line in ("", "--watch"):
        refusal = nodes.join("Eve", ann, line, **having(edited)).failure()
        assert "copy of Crazy Eights differs" in refusal and "'nodealer-eights'" in refusal
    windows = copy_with(site, tmp_path / "windows", b"\n", b"\r\n")
    bob = nodes.join("Bob", ann, "--auto greedy", **having(windows))
    cat = nodes.join("Cat", ann, "--auto easy", **having(site))

    turn = ann.expect("turn")
    hands = turn["view"]["hands"]
    assert len(hands["Ann"]) == 5 and "?" not in hands["Ann"]
    assert {*hands["Bob"], *hands["Cat"]} == {"?"}
    ann.type("play nothing")
    assert ann.expect("error")["code"] == "move.try"
    ann.type("draw", "bot greedy")
    ann.expect("end")
    ann.close_input()
    result = one_ending(ann, bob, cat)
    assert [result["scores"][seat] for seat in result["winners"]] == [0]

    for command in ("verify", "replay"):
        reader = nodes.run("Bob", command, bob.ending()["save"], **having(site))
        assert reader.wait() == 0, reader
    assert reader.events[-1]["position"] == len(ann.all("move"))


@pytest.mark.skipif(
    "eights" in {point.name for point in entry_points(group="nodealer.games")},
    reason="the example is installed for every node here",
)
def test_a_guest_without_the_game_is_told_what_to_install(nodes, site):
    ann = nodes.host("Ann", "eights", **having(site))
    assert "install the package 'nodealer-eights'" in nodes.join("Bob", ann).failure()


def test_two_nodes_play_connect_four(nodes, site):
    ann = nodes.host("Ann", "connect4 --auto normal", **having(site))
    bob = nodes.join("Bob", ann, "--auto random", **having(site))
    assert sum(one_ending(ann, bob)["scores"]) == 1


def test_four_nodes_play_a_deal_of_hearts(nodes, site):
    ann = nodes.host("Ann", "hearts --variant single --auto greedy", **having(site))
    guests = [
        nodes.join(name, ann, "--auto random", **having(site)) for name in ("Bob", "Cat", "Dee")
    ]
    assert sum(one_ending(ann, *guests)["scores"]) in (-26, -78)
