"""Taking a seat in a running game: a bot's, or your own from a machine that has no save."""

import time

import pytest

from node.saves.reader import read_saved
from node.saves.records import audit
from tests.node.in_process import nodealer, verified
from tests.node.program.harness import PATIENCE, one_ending


def hand_in(save, seat):
    """By slot, the faces that this save's keys open, once they open them all."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        state = audit(read_saved(save), with_hands=True).log.referee.state
        hand = {slot: state.face(slot) for slot in state.hand(seat)}
        if min(hand.values(), default=0) >= 0:
            return hand
        time.sleep(0.1)
    raise AssertionError(f"{save} does not open the hand {hand}")


def until_it_has_cards(node, save, seat):
    """Play on, and stop at a turn of this node's."""
    turn = node.expect("turn")
    while not (hand := hand_in(save, seat)):
        node.type(turn["moves"][0])
        turn = node.expect("turn")
    return hand


def from_a_new_machine(nodes, host, seat, line=""):
    return nodes.join(f"new-{seat}", host, f"--seat {seat} {line}", named=False)


def allow(node, name):
    node.expect("request", kind="seat", name=name)
    node.type("allow")


@pytest.mark.parametrize("game", ["shelfie", "crazy", "lands"])
def test_a_latecomer_gets_a_bots_hand_is_killed_and_finishes_from_an_empty_folder(nodes, game):
    ann = nodes.host("Ann", f"{game} --bots 1 --level greedy")
    save = ann.data_dir / ann.expect("start")["save"]
    hand = until_it_has_cards(ann, save, 1)

    cat = nodes.join("Cat", ann, "--seat Ada")
    allow(ann, "Cat")
    start = cat.expect("start")
    assert (start["seat"], start["names"]) == (1, ["Ann", "Cat"])
    assert hand_in(cat.data_dir / start["save"], 1) == hand
    cat.kill()

    cat = from_a_new_machine(nodes, ann, "Cat", "--auto greedy")
    allow(ann, "Cat")
    assert cat.expect("start")["names"] == ["Ann", "Cat"]
    ann.type("bot greedy")
    end = one_ending(ann, cat)

    record = cat.data_dir / "record"
    assert nodealer("export", cat.ending()["save"], record).status == 0
    checked = verified(record)
    assert (checked["head"], checked["cheats"]) == (end["head"], [])
    people = [part["name"] for part in checked["parts"] if not part["bot"]]
    assert people == ["Ann", "Cat", "Cat"]
    [past] = nodealer("history", "--json", data_dir=cat.data_dir).objects[0]["games"]
    assert (past["names"], past["seat"], past["winners"]) == (["Ann", "Cat"], 1, end["winners"])
    for file in (record, past["save"]):
        first, *_, last = nodealer("replay", file, "--json").objects
        assert last["names"] == ["Ann", "Cat"] and "Ada" in " ".join(
            first["lines"] + first["names"]
        )


def test_two_lost_players_come_back_at_once(nodes):
    ann = nodes.host("Ann", "shelfie --players 3 --level greedy")
    lost = [nodes.join(name, ann) for name in ("Bob", "Cat")]
    for node in lost:
        node.expect("start")
    for node in lost:
        node.kill()
    back = [from_a_new_machine(nodes, ann, name, "--auto greedy") for name in ("Bob", "Cat")]
    for _ in back:
        ann.expect("request", kind="seat")
        ann.type("allow")
    for node in back:
        node.expect("start")
    ann.type("bot greedy")
    one_ending(ann, *back)
    for node, name in zip(back, ("Bob", "Cat"), strict=True):
        [start] = node.all("start")
        assert start["names"][start["seat"]] == name


def test_a_refusal_says_why_and_after_a_kill_the_same_line_leads_back_to_the_seat(nodes):
    ann = nodes.host("Ann", "shelfie --bots 1 --level greedy --password sesame")
    ann.expect("turn")
    line = "--password sesame --seat Ada"
    eve = nodes.join("Eve", ann, line)
    ann.expect("request", name="Eve")
    ann.type("deny")
    assert eve.failure() == "you cannot have that seat: Ann has not allowed it"
    assert not eve.all("start") and not list(eve.data_dir.glob("saves/*"))

    cat = nodes.join("Cat", ann, line)
    ann.expect("request", name="Cat")
    ann.type("allow")
    start = cat.expect("start")
    cat.kill()
    assert nodes.join("Cat", ann, line).expect("start") == start
    assert len(ann.all("request")) == 2
