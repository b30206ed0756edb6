"""Where a channel does its work, and in which order."""

import threading

import pytest

from node.net.network import Network
from node.saves.writer import SaveFile
from node.session.desk.tasks import Tasks
from node.session.reach import channel as channels
from node.session.reach.channel import Channel
from protocol.advert import topic_of
from protocol.effects import Said, Save, Send
from protocol.password import Lock

TABLE = bytes(16)


@pytest.fixture
async def network():
    return Network("127.0.0.1")


@pytest.fixture
def channel(network, tmp_path):
    tasks = Tasks()
    channel = Channel(network, tasks, TABLE, Lock())
    channel.save = SaveFile.create(tmp_path / "game.save")
    yield channel
    channel.close()
    tasks.worker.shutdown()


def place():
    return "loop" if threading.current_thread() is threading.main_thread() else "worker"


async def places(channel, lightness):
    """Where each effect is made, if the machine says this before each."""
    answers = iter(lightness)
    effects = (Said("", place()) for _ in lightness)
    return [said.text for said in await channel.perform(effects, lambda: next(answers, True))]


async def test_work_leaves_the_event_loop_before_its_first_proof_and_stays_away(channel):
    assert await places(channel, [True, True]) == ["loop", "loop"]
    assert await places(channel, [True, False, True]) == ["loop", "worker", "worker"]


@pytest.mark.parametrize("mail", [[b"junk"] * 50, [bytes(50_000)]])
async def test_a_flood_or_a_long_frame_is_read_off_the_event_loop(network, channel, mail):
    for data in mail:
        network._deliver(None, topic_of(TABLE), data)
    assert await places(channel, [True]) == ["worker"]


async def test_a_slow_disk_is_waited_for_off_the_event_loop(channel, monkeypatch):
    monkeypatch.setattr(channels, "_QUICK_SYNC_SECONDS", 1e-9)
    assert await places(channel, [True]) == ["loop"]
    await channel.perform(iter([Save(("message", b"frame")), Send(b"frame")]))
    assert await places(channel, [True]) == ["worker"]


@pytest.mark.parametrize("light", [True, False])
async def test_a_frame_is_synced_before_it_is_sent(network, channel, monkeypatch, light):
    order = []
    monkeypatch.setattr(channel.save, "sync", lambda: order.append("synced"))
    monkeypatch.setattr(network, "publish", lambda topic, data: order.append(data))
    await channel.perform(iter([Save(("message", b"frame")), Send(b"frame")]), lambda: light)
    assert order == ["synced", b"frame"]


async def test_the_brokers_echo_is_no_mail(network, channel):
    await channel.perform(iter([Send(b"ours")]), lambda: True)
    network._deliver(None, topic_of(TABLE), b"ours")
    assert not channel.has_mail
    network._deliver(None, topic_of(TABLE), b"theirs")
    assert channel.has_mail
