"""Back to the same seat after a crash: in the lobby, as the game begins, and later."""

import sys

import pytest

from tests.node.in_process import nodealer
from tests.node.program.harness import one_ending

needs_limits = pytest.mark.skipif(sys.platform != "linux", reason="it limits another process")


def files_of(node):
    return [path for path in node.data_dir.rglob("*") if path.is_file()]


def fill_disk(node):
    import resource

    resource.prlimit(node.process.pid, resource.RLIMIT_FSIZE, (20, 20))


def test_the_same_lines_bring_a_guest_and_a_host_back_to_a_private_lobby(nodes):
    ann = nodes.host("Ann", "shelfie --players 3 --password sesame")
    bob = nodes.join("Bob", ann, "--password sesame")
    bob.expect("notice", saying="Bob sits down")
    bob.kill()
    ann.type("say where are you?")
    assert nodealer("saves", "--json", data_dir=bob.data_dir).objects == []

    bob = nodes.join("Bob", ann, "--password sesame")
    bob.type("say back")
    bob.expect("chat", name="Ann", text="where are you?")
    ann.expect("chat", name="Bob", text="back")
    assert [notice["text"] for notice in ann.all("notice")] == ["Bob sits down."]

    ann.kill()
    port = ann.address.rpartition(":")[2]
    ann = nodes.host("Ann", f"shelfie --players 3 --password sesame --port {port}")
    ann.expect("notice", saying="Bob sits down")
    ann.type("start")
    for node in (ann, bob):
        start = node.expect("start")
        assert (start["names"], [*map(str, files_of(node))]) == (["Ann", "Bob"], [start["save"]])


def test_a_lobby_that_was_quit_leaves_nothing_and_one_that_has_gone_is_passed_over(nodes):
    local = nodes.run("Cat", "play shelfie")
    save = local.expect("start")["save"]
    local.kill()
    ann = nodes.host("Ann", "shelfie --players 4")
    bob, cat = nodes.join("Bob", ann), nodes.join("Cat", ann)
    bob.expect("notice", saying="Bob sits down")
    cat.expect("notice", saying="Cat sits down")
    cat.kill()
    for node in (bob, ann):
        node.type("quit")
        assert (node.wait(), files_of(node)) == (0, [])
    assert nodes.run("Cat", "resume").expect("start")["save"] == save


@needs_limits
def test_a_guest_whose_disk_fills_as_the_game_begins_resumes_once_there_is_room(nodes):
    ann = nodes.host("Ann", "shelfie --players 3 --level greedy")
    bob = nodes.join("Bob", ann)
    bob.expect("notice", saying="Bob sits down")
    fill_disk(bob)
    ann.type("add", "bot greedy")
    assert "make room" in bob.failure()
    ann.expect("start")
    assert list(bob.data_dir.glob("saves/*")) == []
    one_ending(ann, nodes.run("Bob", "resume --auto greedy"))


@needs_limits
def test_a_host_whose_disk_fills_as_the_game_begins_closes_the_table(nodes):
    ann = nodes.host("Ann", "shelfie")
    fill_disk(ann)
    bob = nodes.join("Bob", ann)
    assert "make room" in ann.failure()
    assert bob.failure() == "the host has closed the table"
    assert files_of(ann) == files_of(bob) == []


def test_the_same_join_line_resumes_a_private_game_even_with_its_host_gone(nodes):
    ann = nodes.host("Ann", "shelfie --auto greedy --password sesame")
    line = f"join {ann.address} --password sesame"
    bob = nodes.run("Bob", line)
    turn = bob.play(1)
    bob.kill()
    bob = nodes.run("Bob", line)
    assert bob.expect("turn") == turn

    ann.kill()
    bob.kill()
    bob = nodes.run("Bob", line)
    bob.expect("start")
    ann = nodes.run("Ann", "resume --auto greedy")
    assert bob.expect("turn") == turn

    bob.type("quit")  # whoever joins after that is looking for a new game
    assert bob.wait() == 0
    ann.kill()
    assert "nobody is hosting there" in nodes.run("Bob", line).failure()


def test_the_peers_of_a_damaged_save_supply_what_it_has_lost(nodes):
    ann = nodes.host("Ann", "shelfie --auto greedy")
    bob = nodes.join("Bob", ann)
    turn = bob.play(4)
    bob.kill()
    [save] = bob.data_dir.glob("saves/*")
    damaged = bytearray(save.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    save.write_bytes(damaged)

    bob = nodes.run("Bob", "resume")
    bob.expect("notice", saying="is damaged at byte")
    assert bob.expect("turn") == turn
    assert not any(notice["alarming"] for notice in ann.all("notice"))
