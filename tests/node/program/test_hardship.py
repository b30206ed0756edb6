"""Private tables, hostile traffic and a full disk."""

import random
import sys
from pathlib import Path

import msgpack
import pytest

from node.saves.reader import read_saved
from protocol.messages import NOTES, Message
from protocol.wire import MAX_FRAME, Frame, Unreadable
from tests.node.program.harness import one_ending
from tests.node.program.wiretap import Wiretap


def test_a_private_table_admits_only_its_password_and_shows_the_broker_nothing(nodes):
    ann = nodes.host("Ann", "shelfie --password swordfish")
    with Wiretap(ann.address) as stranger:
        wrong, missing = nodes.join("Eve", ann, "--password trout"), nodes.join("Mal", ann)
        assert wrong.failure() == "the password is wrong"
        assert "needs its password" in missing.failure()
        bob = nodes.join("Roberta", ann, "--auto greedy", NODEALER_PASSWORD="swordfish")
        ann.play(1)
        ann.type("say between ourselves")
        bob.expect("chat", text="between ourselves")
        bob.kill()
        bob = nodes.run("Roberta", "resume --auto greedy")  # the save has the key
        ann.type("bot greedy")
        one_ending(ann, bob)
    payloads = [payload for _, payload in stranger.at_tables()]
    assert len(payloads) > 10
    for word in (
        b"Roberta",
        b"between ourselves",
        b"shelfie",
        b"\xa4take",
        b"\xa4beat",
        b"swordfish",
    ):
        assert not any(word in payload for payload in payloads)
    assert b"swordfish" not in Path(bob.ending()["save"]).read_bytes()


def hostile_payloads(genuine):
    rng = random.Random(0)
    yield from (b"", b"\xc1", b"\x91" * 50_000, b"\xdd\xff\xff\xff\xff", b"\x81\x90\x90")
    yield from (rng.randbytes(size) for size in (1, 100, MAX_FRAME, MAX_FRAME + 1000))
    yield msgpack.packb([b"\x93" + b"\x91" * 2000, bytes(64), bytes(32)])
    for frame in genuine:
        place = rng.randrange(len(frame))
        yield frame
        yield frame[:place]
        yield frame[:place] + bytes([frame[place] ^ 1]) + frame[place + 1 :]
    yield from (rng.randbytes(40) for _ in range(3000))


def test_junk_replays_and_floods_stop_nothing_and_blame_nobody(nodes):
    ann = nodes.host("Ann", "shelfie")
    with Wiretap(ann.address) as stranger:
        bob = nodes.join("Bob", ann, "--auto greedy")
        ann.play(2)
        ann.type("say once")
        bob.expect("chat")
        stranger.catch_up()
        topics, genuine = zip(*stranger.at_tables(), strict=True)
        for payload in hostile_payloads(genuine[-100:]):
            stranger.say(topics[0], payload)
        stranger.catch_up()
        ann.type("bot greedy")
        one_ending(ann, bob)
    assert ann.all("move") == bob.all("move")
    assert len(bob.all("chat")) == 1
    assert not any(notice["alarming"] for node in (ann, bob) for notice in node.all("notice"))


def logged_frames(stranger, saved):
    """The messages for the log that the owner of this save has sent."""
    for _, data in stranger.at_tables():
        try:
            kind = Message.read(data, saved.charter).kind
        except Unreadable:
            continue
        if kind not in NOTES and Frame.read(data).key == saved.keys.public:
            yield data


@pytest.mark.skipif(sys.platform != "linux", reason="it sets the limits of another process")
def test_a_full_disk_stops_a_node_before_it_sends_what_it_could_not_save(nodes):
    import resource

    ann = nodes.host("Ann", "shelfie --auto greedy")
    with Wiretap(ann.address) as stranger:
        bob = nodes.join("Bob", ann)
        save, turn = Path(bob.expect("start")["save"]), bob.play(1)
        room = save.stat().st_size + 20  # for only a part of the next record
        resource.prlimit(bob.process.pid, resource.RLIMIT_FSIZE, (room, room))
        bob.type(turn["moves"][0])
        assert bob.failure().startswith(f"cannot write {save}: File too large")
        stranger.catch_up()
    saved = read_saved(save)
    sent = set(logged_frames(stranger, saved))
    assert sent
    assert sent <= {frame for (frame,) in saved.fields("message", bytes)}

    bob = nodes.run("Bob", "resume")
    assert bob.expect("turn") == turn
    bob.type("bot greedy")
    one_ending(ann, bob)
