"""Whole games between processes, and what a program that holds a seat can rely on."""

import re
from importlib import resources
from pathlib import Path

from tests.node.in_process import nodealer, verified
from tests.node.mosquitto import Mosquitto, needs_mosquitto
from tests.node.program.harness import one_ending

FIELDS = {
    "listening": {"address", "table"},
    "start": {"game", "seat", "names", "save"},
    "turn": {"seat", "view", "moves"},
    "move": {"step", "seat", "text"},
    "roll": {"step", "dice"},
    "error": {"message", "code"},
    "end": {"scores", "winners", "head", "save"},
}


def assert_fields_are_as_fixed(node, *kinds):
    for kind in kinds:
        assert {frozenset(event) - {"event"} for event in node.all(kind)} == {
            frozenset(FIELDS[kind])
        }


def test_three_nodes_and_a_bot_play_my_shelfie_on_the_embedded_broker(nodes):
    ann = nodes.host("Ann", "shelfie --players 4 --bots 1 --level greedy")
    guests = [nodes.join(name, ann, "--auto greedy") for name in ("Bob", "Cat")]
    start, turn = ann.expect("start"), ann.expect("turn")
    assert re.fullmatch(r"127\.0\.0\.1:\d+", ann.address)
    assert (start["game"], start["seat"], turn["seat"]) == ("shelfie", 0, 0)
    assert sorted(start["names"]) == ["Ada", "Ann", "Bob", "Cat"]
    assert [player["card"] is None for player in turn["view"]["players"]] == [False, *[True] * 3]

    save = Path(start["save"])
    before = verified(save)
    for line in ("take a1 1", "take", "gibberish", "back", "drop ann", "rematch", "x" * 2000):
        ann.type(line)
        assert ann.expect("error", "move", "turn")["event"] == "error"
    assert verified(save) == before
    ann.type(turn["moves"][0])
    assert ann.expect("move", "error") == {
        "event": "move",
        "step": before["steps"],
        "seat": 0,
        "text": turn["moves"][0],
    }

    ann.type("bot greedy")
    end = one_ending(ann, *guests)
    assert_fields_are_as_fixed(ann, "listening", "start", "turn", "move", "error", "end")
    assert all(guest.all("move") == ann.all("move") for guest in guests)
    assert [end["scores"][seat] for seat in end["winners"]] == [max(end["scores"])]
    checked = verified(save)
    assert (checked["finished"], checked["head"]) == (True, end["head"])
    assert checked["scores"] == end["scores"]


@needs_mosquitto
def test_three_nodes_and_a_bot_play_on_mosquitto_and_lose_nothing_when_it_restarts(nodes):
    with Mosquitto() as broker:
        line = f"shelfie --players 4 --bots 1 --level greedy --broker {broker.address}"
        ann = nodes.host("Ann", line)
        assert ann.address == str(broker.address)
        guests = [nodes.join(name, ann, "--auto greedy") for name in ("Bob", "Cat")]
        turn = ann.play(2)
        broker.stop()
        ann.type(turn["moves"][0])
        ann.expect("move", seat=0)
        broker.start()
        spectator = nodes.join("Eve", ann, "--watch")  # who knows of no other broker
        spectator.expect("move", **ann.all("move")[-1])
        ann.type("bot greedy")
        one_ending(ann, *guests, spectator)
    assert all(node.all("move") == ann.all("move") for node in (*guests, spectator))


def hastiest(moves):
    """Bots alone may all shun the last card, and so play for a hundred rounds."""
    verbs = ("draw", "buy", "roll", "pass", "decline", "")
    return next(move for verb in verbs for move in moves if move.startswith(verb))


def test_four_nodes_play_crazy_development(nodes):
    ann = nodes.host("Ann", "crazy --players 4")
    guests = [nodes.join(name, ann, "--auto greedy") for name in ("Bob", "Cat", "Dan")]
    while (event := ann.expect("turn", "error", "end"))["event"] == "turn":
        ann.type(hastiest(event["moves"]))
    assert event["event"] == "end"
    assert len(one_ending(ann, *guests)["scores"]) == 4
    assert_fields_are_as_fixed(ann, "roll")
    assert all(guest.all("roll") == ann.all("roll") for guest in guests)
    assert {die for roll in ann.all("roll") for die in roll["dice"]} <= {1, 2, 3, 4, 5, 6}


def test_five_lands_is_played_with_the_hosts_cards_and_a_guests_deck_file(nodes, tmp_path):
    starter = (resources.files("engines.lands") / "standard.toml").read_text(encoding="utf-8")
    cards, deck = tmp_path / "cards.toml", tmp_path / "pack.txt"
    cards.write_text(starter.replace("Wolf", "Dingo"), encoding="utf-8")
    deck_list = nodealer("deck", "beast", "--cards", cards).output
    deck.write_text(deck_list, encoding="utf-8-sig", newline="\r\n")

    ann = nodes.host("Ann", "lands --deck undead --cards", cards)
    cards.unlink()
    bob = nodes.join("Bob", ann, "--auto greedy --deck", deck)
    own, theirs = ann.expect("turn")["view"]["players"]
    assert "Skeleton" in own["deck_list"]
    assert "Dingo" in theirs["deck_list"]
    assert (len(own["hand"]), theirs["hand"]) == (own["hand_size"], [])
    ann.type("bot greedy")
    end = one_ending(ann, bob)
    assert verified(bob.ending()["save"])["head"] == end["head"]


def test_piped_lines_play_in_plain_words_and_wait_for_their_turn(nodes):
    ann = nodes.run("Ann", "play shelfie --level greedy", style="--plain")
    ann.type("take a1 1", "hint", "bot greedy")
    ann.close_input()
    assert (ann.wait(), ann.errors) == (0, [])
    text = "\n".join(ann.lines)
    assert re.search("(?s)Your turn, Ann.*Not done: .*to win.*plays your seat.*Final scores", text)
    assert "\x1b" not in text


def test_back_takes_the_seat_from_a_bot_that_has_not_moved_yet(nodes):
    ann = nodes.run("Ann", "play shelfie --bots 0 --pace 60")
    turn = ann.expect("turn")
    ann.type("bot", turn["moves"][0])
    ann.expect("error", saying="a bot is playing your seat")
    ann.type("back")
    assert ann.expect("turn", "move") == turn
    ann.type(turn["moves"][0])
    assert ann.expect("move", "error")["seat"] == turn["seat"]
