"""This program and the released one, at one table and on each other's saves.

Both are driven through the command line alone. The release has bots in My Shelfie only, so that the
others need not be compiled.
"""

import random
import shutil
from pathlib import Path

import pytest

from node.saves.reader import read_saved
from tests.node.in_process import nodealer
from tests.node.program import release
from tests.node.program.harness import Nodes, one_ending
from tests.node.saves.test_samples import SAMPLES

pytestmark = release.needs_release

GAMES = ("shelfie", "crazy", "lands")
RANDOM_TURNS = 30
HASTE = ("draw", "buy", "roll", "pass", "decline", "end", "")  # the verbs that end a game soonest


@pytest.fixture(scope="session")
def released_program(tmp_path_factory):
    return release.install(tmp_path_factory.mktemp("release"))


@pytest.fixture
def released(tmp_path, released_program):
    """It has the same data folders as `nodes`, so one name can change its version."""
    with Nodes(tmp_path, released_program) as released:
        yield released


@pytest.fixture(params=["ours-first", "released-first"])
def versions(request, nodes, released):
    return (nodes, released) if request.param == "ours-first" else (released, nodes)


def play_out(node):
    """At random for a while, to send moves of many kinds, and then in haste."""
    chance = random.Random(0)
    while (event := node.expect("turn", "error", "end"))["event"] == "turn":
        moves = event["moves"]
        hastiest = next(move for verb in HASTE for move in moves if move.startswith(verb))
        node.type(chance.choice(moves) if len(node.all("turn")) <= RANDOM_TURNS else hastiest)
    assert event["event"] == "end", node


def report(version, command, *files):
    """The objects that a command prints."""
    node = version.run("Reader", command, *files)
    assert (node.wait(), node.errors) == (0, []), node
    return node.events


def verified(version, file, head):
    [verdict] = report(version, "verify", file)
    assert (verdict["finished"], verdict["head"], verdict["cheats"]) == (True, head, [])
    return verdict


def alarms(*nodes):
    return [notice["text"] for node in nodes for notice in node.all("notice") if notice["alarming"]]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("we_host", [True, False], ids=["we-host", "it-hosts"])
def test_a_game_is_played_across_versions_and_each_reads_the_others_save(
    nodes, released, game, we_host
):
    if we_host:
        ours = nodes.host("Ann", f"{game} --auto greedy")
        theirs = released.join("Bob", ours)
    else:
        theirs = released.host("Bob", game)
        ours = nodes.join("Ann", theirs, "--auto greedy")
    play_out(theirs)
    head = one_ending(ours, theirs)["head"]
    assert (ours.all("move"), ours.all("roll")) == (theirs.all("move"), theirs.all("roll"))
    assert alarms(ours, theirs) == []
    verified(nodes, theirs.ending()["save"], head)
    verified(released, ours.ending()["save"], head)


@pytest.mark.parametrize("game", GAMES)
def test_a_local_game_goes_on_in_the_other_version(versions, nodes, game):
    first, second = versions
    cards = " --cards sprint" if first is nodes and game == "lands" else ""
    ann = first.run("Ann", f"play {game} --bots 0{cards}")
    turn = ann.play(6)
    ann.type("quit")
    assert ann.wait() == 0

    again = second.run("Ann", "resume")
    assert again.expect("turn", "move")["seat"] == turn["seat"]
    again.type(turn["moves"][0])
    assert again.expect("move", "error")["step"] > ann.all("move")[-1]["step"]


def test_a_private_table_chats_and_goes_on_when_its_nodes_swap_versions(versions, tmp_path):
    first, second = versions
    ann = first.host("Ann", "shelfie --password sesame")
    bob = second.join("Bob", ann, "--password sesame")
    ann.expect("start")
    ann.type("bot greedy")
    turn = bob.play(1)
    seat = turn["seat"]
    card = turn["view"]["players"][seat]["card"]
    for speaker, listener, name in ((ann, bob, "Ann"), (bob, ann, "Bob")):
        speaker.type("say ¡hola, 世界!")
        listener.expect("chat", name=name, text="¡hola, 世界!")
    ann.kill()
    bob.kill()

    ann = second.run("Ann", "resume --auto greedy")
    bob = first.run("Bob", f"resume --broker {ann.expect('listening')['address']}")
    assert bob.expect("turn")["view"]["players"][seat]["card"] == card
    bob.type("bot greedy")
    head = one_ending(ann, bob)["head"]
    assert alarms(ann, bob) == []

    record = tmp_path / "game.record"
    report(first, "export", bob.ending()["save"], record)
    verified(second, record, head)
    assert report(second, "replay", record)[-1]["view"]["players"][seat]["card"] == card


def test_with_a_released_guest_a_bot_gets_the_nearest_level_that_it_knows(nodes, released):
    ann = nodes.host("Ann", "shelfie --players 3 --bots 1 --level 3")
    bob = released.join("Bob", ann)
    bob.expect("start")
    ann.expect("start")
    assert any("plays as easy" in notice["text"] for notice in ann.all("notice"))


def test_a_leaver_hands_its_seat_to_the_other_version(versions):
    first, second = versions
    ann = first.host("Ann", "shelfie")
    bob = second.join("Bob", ann, "--auto greedy --level greedy")
    ann.play(1)
    ann.type("leave")
    assert (ann.wait(), ann.errors) == (0, [])
    end = bob.ending()
    assert alarms(ann, bob) == []
    assert verified(first, end["save"], end["head"])["reseats"] == []


def test_no_key_is_retired_while_the_release_stays_at_the_table(nodes, released):
    ann = nodes.host("Ann", "shelfie --players 3")
    bob = nodes.join("Bob", ann, "--auto greedy --level greedy")
    cat = released.join("Cat", ann, "--auto greedy --level greedy")
    ann.play(1)
    ann.type("leave")
    assert (ann.wait(), ann.errors) == (0, [])
    head = one_ending(bob, cat)["head"]
    assert alarms(ann, bob, cat) == []
    verified(released, bob.ending()["save"], head)


def test_both_versions_vote_together_to_go_on_without_a_dead_host(versions):
    first, second = versions
    ann = first.host("Ann", "shelfie --players 3 --auto greedy")
    bob = first.join("Bob", ann, "--level greedy")
    cat = second.join("Cat", ann, "--level greedy --auto greedy --drop-after 1")
    bob.play(1)
    for node in (ann, cat):
        node.expect("move", **bob.all("move")[-1])
    ann.kill()
    bob.type("drop ann", "bot greedy")
    head = one_ending(bob, cat)["head"]
    assert alarms(bob, cat) == []
    [reseat] = verified(second, bob.ending()["save"], head)["reseats"]
    assert (reseat["out"], sorted(reseat["signers"])) == (["Ann"], ["Bob", "Cat"])


def test_a_spectator_of_the_other_version_sees_a_leaving_and_a_drop_and_blames_nobody(versions):
    """Bob has the spectator's version, or the leaver's key would be retired in a new step."""
    players, spectators = versions
    ann = players.host("Ann", "shelfie --players 4 --level greedy")
    bob = spectators.join("Bob", ann, "--level greedy")
    cat, dan = (players.join(name, ann, "--level greedy") for name in ("Cat", "Dan"))
    for guest in (bob, cat, dan):
        guest.expect("start")
        guest.type("bot greedy")
    ann.play(1)
    eve = spectators.join("Eve", ann, "--watch")
    for node in (bob, cat, dan, eve):
        node.expect("move", **ann.all("move")[-1])

    dan.kill()
    for node in (ann, bob, cat):
        node.type("drop dan")
    ann.expect("turn")  # again, once the seat is dealt anew
    cat.type("leave")
    assert (cat.wait(), cat.errors) == (0, [])
    ann.type("say good game", "bot greedy")
    eve.expect("chat", name="Ann")
    head = one_ending(ann, bob, eve)["head"]
    assert eve.all("move") == ann.all("move")
    assert alarms(ann, bob, eve) == []
    assert len(verified(spectators, ann.ending()["save"], head)["reseats"]) == 1


@pytest.mark.parametrize(
    "game", ["crazy --variant original,tame-jokers", "shelfie --variant first-game,house"]
)
def test_the_release_is_turned_away_from_a_variant_that_it_lacks(nodes, released, game):
    refusal = "the table has rules version 2, and this program has 1"
    ann = nodes.host("Ann", game)
    assert refusal in released.join("Bob", ann).failure()
    cat = nodes.join("Cat", ann, "--auto greedy")
    ann.play(1)
    assert refusal in released.join("Eve", ann, "--watch").failure()
    ann.type("bot greedy")
    verified(nodes, ann.ending()["save"], one_ending(ann, cat)["head"])
    assert alarms(ann, cat) == []


def test_the_release_makes_a_lobby_go_without_the_clock_and_changes_of_game(nodes, released):
    ann = nodes.host("Ann", "shelfie --players 3 --clock 5")
    bob = released.join("Bob", ann)
    ann.expect("notice", saying="The clock is off: the older nodealer of Bob")
    for line, code in [("clock 9", "lobby.no-clock"), ("game crazy", "lobby.cannot-follow")]:
        ann.type(line)
        assert ann.expect("error")["code"] == code
    ann.type("remove bob", "variant house")
    assert "taken you off" in bob.failure()
    assert "the host has changed the game" in released.join("Cat", ann).failure()
    ann.type("variant none", "seats 2")
    dan = released.join("Dan", ann)
    assert dan.expect("start")["names"] == ["Ann", "Dan"]
    assert not read_saved(Path(ann.expect("start")["save"])).fields("clock", int)


def test_only_a_plain_five_lands_table_falls_back_on_the_released_cards(nodes, released):
    refusal = "the table has rules version 2, and this program has 1"
    assert refusal in released.join("Bob", nodes.host("Cat", "lands --cards standard")).failure()
    ann = nodes.host("Ann", "lands --deck undead")
    released.join("Bob", ann, "--deck beast").expect("start")
    ann.expect("notice", saying="`sprint`: the nodealer of Bob")

    dan = nodes.host("Dan", "lands --auto greedy")
    eve = released.join("Eve", dan, "--watch")
    eve.type("say hello")
    dan.expect("chat")
    fay = nodes.join("Fay", dan, "--auto greedy")
    assert refusal in eve.failure()
    one_ending(dan, fay)
    assert alarms(dan, eve, fay) == []


def test_the_release_goes_on_with_a_save_that_has_an_evenings_score(released, tmp_path):
    save = shutil.copy(SAMPLES / "rematch.save", tmp_path)
    released.run("Ann", "resume", save).expect("turn")


def test_with_the_release_seated_each_feature_that_needs_it_says_why_it_is_off(nodes, released):
    ann = nodes.host("Ann", "shelfie")
    bob = released.join("Bob", ann)
    bob.expect("start")
    bob.type("bot greedy")
    turn = ann.expect("turn")
    bob.type("back")
    bob.expect("notice", saying="playing again")
    ann.type(turn["moves"][0])
    bob.expect("turn")
    ann.type("say ready")
    bob.expect("chat")
    bob.type("say so am I")  # behind its heartbeats, which show that it is the release
    ann.expect("chat", name="Bob")
    for command in ("undo", "resign", "nudge"):
        ann.type(command)
        assert "Bob has an older nodealer" in ann.expect("error")["message"]
    for node in (ann, bob):
        node.type("bot greedy")
    verified(released, ann.ending()["save"], one_ending(ann, bob)["head"])
    assert alarms(ann, bob) == []


def test_a_released_spectator_blames_nobody_for_an_undo_a_resignation_or_a_leaving(nodes, released):
    ann = nodes.host("Ann", "shelfie --players 3 --level greedy --pace 0.1")
    bob, cat = (nodes.join(name, ann, "--level greedy --pace 1") for name in ("Bob", "Cat"))
    for guest in (bob, cat):
        guest.expect("start")
        guest.type("bot greedy")
    turn = ann.expect("turn")
    eve = released.join("Eve", ann, "--watch")
    eve.expect("start")
    ann.type(turn["moves"][0], "undo")
    ann.expect("undone")
    cat.type("leave")
    assert (cat.wait(), cat.errors) == (0, [])
    bob.type("resign")
    ann.expect("notice", saying="Bob resigns")
    ann.type("say still there?")
    eve.expect("chat", name="Ann")
    eve.type("say yes")
    ann.expect("chat", text="yes")
    eve.type("quit")
    assert (eve.wait(), eve.errors, alarms(ann, bob, eve)) == (0, [], [])
    assert eve.all("move") == ann.all("move")[: len(eve.all("move"))]


def test_the_release_calls_a_file_with_an_amendment_newer_and_leaves_it_alone(released, tmp_path):
    save, record = Path(shutil.copy(SAMPLES / "night-host.save", tmp_path)), tmp_path / "record"
    assert nodealer("export", save, record).status == 0
    for command, file in (("verify", record), ("resume", save)):
        assert "is from a newer nodealer" in released.run("Reader", command, file).failure()
    assert save.read_bytes() == (SAMPLES / save.name).read_bytes()


def test_nobody_can_come_late_to_a_table_with_the_release(nodes, released):
    ann = nodes.host("Ann", "shelfie --players 3 --bots 1 --level greedy")
    released.join("Bob", ann).expect("start")
    assert "Bob has an older nodealer" in nodes.join("Cat", ann, "--seat Ada").failure()
    assert not ann.all("request")
