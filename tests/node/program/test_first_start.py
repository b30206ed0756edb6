"""With an empty cache, nobody waits for the compiler."""

import time

import psutil
import pytest

from node.games.compiling import compile_game
from tests.node.program.harness import PATIENCE, one_ending

STAND_IN = "a simpler bot stands in"


@pytest.fixture
def first_time(tmp_path):
    return {"NODEALER_CACHE_DIR": str(tmp_path / "cache"), "NODEALER_WAIT_FOR_BOTS": ""}


def history_of(nodes, name):
    listing = nodes.run(name, "history")
    assert listing.wait() == 0
    return listing.events[0]


@pytest.mark.parametrize("game", ["shelfie", "crazy", "lands"])
def test_a_stand_in_moves_and_says_so_and_the_compiler_ends_with_a_node_that_is_killed(
    nodes, first_time, game
):
    ann = nodes.run("Ann", f"play {game} --auto random", **first_time)
    ann.expect("notice", saying=STAND_IN)
    (compiler,) = psutil.Process(ann.process.pid).children()
    compiler.suspend()  # so that all that follows is done without it
    try:
        for seat in (1, 0, 1):
            ann.expect("move", seat=seat)
        ann.kill()
    finally:
        compiler.resume()
    assert has_ended(compiler)


def has_ended(process):
    """An orphan stays a zombie where nothing reaps it, as in some containers."""
    for _ in range(PATIENCE * 10):
        try:
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.1)
    return False


def test_python_and_machine_code_share_a_table_and_no_node_rates_the_game(nodes, first_time):
    compile_game("crazy")  # for Bob
    ann = nodes.host("Ann", "crazy --players 3 --bots 1 --auto greedy", **first_time)
    bob = nodes.join("Bob", ann)
    turn = bob.expect("turn")
    while not any(STAND_IN in notice["text"] for notice in bob.all("notice")):
        bob.type(turn["moves"][0])
        turn = bob.expect("turn")
    bob.type("bot greedy")
    ending = one_ending(ann, bob)
    for name in ("Ann", "Bob"):
        (game,) = history_of(nodes, name)["games"]
        assert (game["scores"], game["met_stand_in"]) == (ending["scores"], True)
