"""Whole games at phone size, by taps on what is lit, against a terminal player and a bot."""

import os
from random import Random
from threading import Thread

from tests.node.program.harness import ROOT
from tests.packages import write_package

SLOW = ("offer", "counter", "draw")  # moves that would only make the test longer
TOO_WIDE = """[...document.querySelectorAll("#app, .top, #board, .dock, .dock .button, .result")]
    .filter((part) => part.scrollWidth > part.clientWidth + 8).map((part) => part.innerText)"""


def play_at_the_terminal(node, turns_before_a_bot=None):
    rng, turns = Random(1), 0
    while (event := node.expect("turn", "end"))["event"] == "turn":
        turns += 1
        moves = [move for move in event["moves"] if not move.startswith(SLOW)] or event["moves"]
        node.type("bot greedy" if turns == turns_before_a_bot else rng.choice(moves))


def play_out(ann, bob, **how):
    """Returns the phone's moves, as the terminal saw them."""
    terminal = Thread(target=play_at_the_terminal, args=[ann], kwargs=how, daemon=True)
    terminal.start()
    rng = Random(1)
    while bob.move(rng):
        assert bob.page.evaluate(TOO_WIDE) == []
    terminal.join()
    (start,), (end,) = ann.all("start"), ann.all("end")
    assert bob.page.locator(".scores tfoot td").all_inner_texts() == [*map(str, end["scores"])]
    assert bob.page.locator(".scores [role=img]").count() == len(end["winners"])
    assert not end.get("resigned")
    return [m["text"] for m in ann.all("move") if m["seat"] == start["names"].index("Bob")]


def test_my_shelfie(sit):
    assert len(play_out(*sit("shelfie --players 3 --bots 1 --level greedy"))) >= 10


def test_crazy_development_in_the_longest_language(sit):
    assert "roll" in play_out(*sit("crazy --players 3 --bots 1 --level greedy", locale="ru"))


def test_five_lands_where_a_bot_takes_over_from_the_terminal_player(sit):
    ann, bob = sit("lands")
    assert "end" in play_out(ann, bob, turns_before_a_bot=4)
    assert len(ann.all("turn")) == 4


def test_a_game_from_another_package_has_its_moves_as_buttons(sit, tmp_path):
    write_package(tmp_path / "site", "nodealer-eights", ["eights = eights:LISTING"])
    path = os.pathsep.join(map(str, [tmp_path / "site", ROOT / "examples" / "eights"]))
    ann, bob = sit("eights --players 3 --bots 1 --level easy", PYTHONPATH=path)
    assert len(play_out(ann, bob)) >= 3
    assert bob.page.locator(".outline .player").count() == 3
