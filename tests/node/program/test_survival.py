"""Tables that outlive their nodes."""

import shlex
import signal
import sys

import pytest

from tests.node.in_process import nodealer, verified
from tests.node.program.harness import one_ending

needs_many_loopbacks = pytest.mark.skipif(sys.platform == "darwin", reason="it has only 127.0.0.1")


def steps_told(*nodes):
    return [move["step"] for node in nodes for move in node.all("move")]


def test_a_killed_guest_and_a_killed_host_come_back_to_their_seats(nodes):
    ann = nodes.host("Ann", "shelfie --players 3 --bots 1 --level greedy --auto greedy")
    bob = nodes.join("Bob", ann)
    start, turn = bob.expect("start"), bob.play(2)
    assert turn["view"]["players"][start["seat"]]["card"] is not None
    assert "in use by another nodealer" in nodealer("resume", data_dir=bob.data_dir).failure
    bob.kill()

    bob_again = nodes.run("Bob", "resume")
    assert bob_again.expect("start") == start
    assert bob_again.expect("turn", "move") == turn

    ann.kill()
    bob_again.type("bot greedy")
    bob_again.expect("move", seat=start["seat"])  # while there is nobody to hear it
    ann_again = nodes.run("Ann", "resume --auto greedy")
    one_ending(ann_again, bob_again)
    assert steps_told(bob, bob_again) == steps_told(ann, ann_again)


def test_the_others_go_on_without_a_dead_host_who_can_come_back_to_watch(nodes):
    ann = nodes.host("Ann", "shelfie --players 4 --bots 1 --level greedy --auto greedy")
    bob = nodes.join("Bob", ann, "--level greedy")
    cat = nodes.join("Cat", ann, "--level greedy --auto greedy --drop-after 1")
    own_card = bob.play(1)["view"]["players"][bob.all("start")[0]["seat"]]["card"]
    ann.expect("move", **bob.all("move")[-1])
    ann.kill()

    bob.type("drop ada")
    bob.expect("error", saying="Ada is a bot at Ann's; `drop ann`")
    bob.type("drop ann")
    for node in (bob, cat):
        node.expect("notice", saying="goes on without Ann")
    turn = bob.play(1)
    assert turn["view"]["players"][turn["seat"]]["card"] == own_card

    ann_again = nodes.run("Ann", "resume --auto greedy")
    ann_again.expect("notice", saying="You were dropped by")
    ann_again.expect("move", **bob.all("move")[-1])
    bob.type("bot greedy")
    one_ending(bob, cat, ann_again)
    assert steps_told(ann, ann_again) == steps_told(bob)
    [reseat] = verified(cat.ending()["save"])["reseats"]
    assert (reseat["out"], sorted(reseat["signers"])) == (["Ann"], ["Bob", "Cat"])
    assert not reseat["fork"]
    assert "no unfinished game" in nodealer("resume", data_dir=ann.data_dir).failure


def test_the_last_node_can_play_on_alone_which_is_a_fork(nodes):
    ann = nodes.host("Ann", "shelfie --auto greedy")
    bob = nodes.join("Bob", ann, "--level greedy")
    bob.play(1)
    ann.kill()
    bob.type("drop ann", "bot")
    save = bob.ending()["save"]
    assert [reseat["fork"] for reseat in verified(save)["reseats"]] == [True]
    assert "Bob went on without Ann. That is a fork" in nodealer("verify", save).output


def test_a_host_who_leaves_hands_on_the_seat_with_its_card(nodes):
    ann = nodes.host("Ann", "shelfie --players 3")
    guests = [nodes.join(name, ann, "--auto greedy --level greedy") for name in ("Bob", "Cat")]
    card = ann.play(1)["view"]["players"][0]["card"]
    ann.type("leave")
    ann.expect("notice", saying="You have left")
    assert (ann.wait(), ann.errors) == (0, [])

    one_ending(*guests)
    for guest in guests:
        guest.expect("notice", saying="Ann has left")
    save = guests[0].ending()["save"]
    assert verified(save)["reseats"] == []
    assert nodealer("replay", save, "--json").objects[-1]["view"]["players"][0]["card"] == card
    own_save = ann.all("start")[0]["save"]
    assert "you have left" in nodealer("resume", own_save, data_dir=ann.data_dir).failure


@needs_many_loopbacks
def test_a_whole_table_stops_and_goes_on_at_other_addresses(nodes):
    ann = nodes.host("Ann", "shelfie --auto greedy")
    bob = nodes.join("Bob", ann)
    turn = bob.play(2)
    bob.type("quit")
    ann.process.send_signal(signal.SIGTERM)
    assert (ann.wait(), bob.wait()) == (1 if sys.platform == "win32" else 130, 0)  # Windows kills

    ann = nodes.run("Ann", "resume --auto greedy", bind="127.0.0.2")
    address = ann.expect("listening")["address"]
    assert address.startswith("127.0.0.2:")
    bob = nodes.run("Bob", f"resume --broker {address}", bind="127.0.0.3")
    assert bob.expect("turn") == turn
    bob.type("bot greedy")
    one_ending(ann, bob)


def test_ctrl_c_says_how_to_go_on_with_a_local_game(nodes):
    ann = nodes.run("Ann Lee", "play shelfie --level greedy")
    turn = ann.play(2)
    assert ann.interrupt() == 130
    [advice] = ann.errors
    command, save = shlex.split(advice.partition("To go on: nodealer ")[2])

    again = nodes.run("elsewhere", command, save)
    assert again.expect("turn", "move") == turn
    again.type("bot")
    assert again.ending()["save"] == save
