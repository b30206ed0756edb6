import asyncio
import contextlib
import random
import socket
import time

import psutil
import pytest

from node.net import broker as limits
from node.net.network import MAX_PACKET
from tests.node.mosquitto import needs_mosquitto
from tests.node.net.peers import (
    DISCONNECT,
    PING,
    PONG,
    connect,
    header,
    inbox,
    packet,
    publish,
    raw_client,
    subscribe,
    text,
    until,
)

SUBSCRIBED = b"\x90\x03\x00\x01\x00"


def keeping_alive(seconds):
    return packet(0x10, text("MQTT") + b"\x04\x02" + seconds.to_bytes(2) + text("raw"))


async def still_serves(host):
    heard = inbox(host, "check")
    host.publish("check", b"alive")
    await until(lambda: heard)
    return heard == [b"alive"]


async def test_a_packet_over_the_cap_is_refused_on_its_header(broker):
    async with raw_client(broker) as client:
        client.send(header(0x30, MAX_PACKET + 1))
        assert await client.rest() == b""


async def test_a_packet_at_the_cap_is_delivered(host, embedded):
    heard = inbox(host)
    assert await still_serves(host)
    payload = bytes(MAX_PACKET - len(text("t")))
    async with raw_client(embedded) as client:
        client.send(publish("t", payload))
        await until(lambda: heard == [payload])


async def test_a_socket_that_never_sends_connect_is_cut_off(embedded, monkeypatch):
    monkeypatch.setattr(limits, "CONNECT_SECONDS", 0.1)
    async with raw_client(embedded, greeting=None) as client:
        assert await client.rest() == b""


@pytest.mark.parametrize("last_words", [b"", header(0x30, 100) + b"half"])
async def test_an_idle_client_is_cut_off_but_pings_keep_it(embedded, monkeypatch, last_words):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.4)
    async with raw_client(embedded) as client:
        for _ in range(6):
            await asyncio.sleep(0.1)
            client.send(PING)
            await client.expect(PONG)
        client.send(last_words)
        assert await client.rest() == b""


async def test_a_client_may_be_silent_for_one_and_a_half_keep_alives(embedded, monkeypatch):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.1)
    async with raw_client(embedded, keeping_alive(1)) as client:
        last_spoke = time.monotonic()
        client.send(PING)
        assert await client.rest(10) == PONG
        assert time.monotonic() - last_spoke >= 1.5


async def test_a_client_is_not_cut_off_for_the_brokers_own_stall(embedded, monkeypatch):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.3)
    async with raw_client(embedded) as client:
        client.send(PING)
        time.sleep(0.5)
        await client.expect(PONG)


@pytest.mark.parametrize(
    "garbage",
    [
        b"\x00\x00",
        b"\xff" * 8,
        connect(),
        publish("", b"no topic"),
        publish("a/#", b"a wildcard"),
        publish("a\x00", b"a null"),
        packet(0x36, text("t") + b"\x00\x01QoS 3"),
        packet(0x30, b"\xff\xfflonger than its packet"),
        subscribe("t" * 2000),
    ],
    ids=range(9),
)
async def test_a_client_that_breaks_the_rules_is_cut_off_alone(host, embedded, garbage):
    async with raw_client(embedded) as client:
        client.send(garbage + PING)
        assert await client.rest() == b""
    assert await still_serves(host)


async def test_mangled_conversations_leave_nothing_behind(host, embedded):
    chance = random.Random(1)
    for _ in range(150):
        talk = bytearray(
            connect(clean=False) + subscribe("a/+") + publish("a/b", b"x", retain=True)
        )
        for _ in range(chance.randrange(4)):
            talk[chance.randrange(len(talk))] = chance.randrange(256)
        async with raw_client(embedded, greeting=None) as client:
            client.send(talk)
            await asyncio.sleep(0.002)
    assert await still_serves(host)
    amqtt = host._station.broker._amqtt
    await until(lambda: len(amqtt.sessions) == 1)
    assert list(amqtt.subscriptions) == ["check"]


async def test_mqtt_5_is_told_that_its_version_is_refused(embedded):
    async with raw_client(embedded, greeting=None) as client:
        client.send(connect(version=5))
        assert await client.rest() == b"\x20\x02\x00\x01"


async def test_messages_just_before_a_disconnect_are_delivered(host, embedded):
    heard = inbox(host)
    assert await still_serves(host)
    async with raw_client(embedded) as client:
        client.send(packet(0x32, text("t") + b"\x00\x07one") + publish("t", b"two") + DISCONNECT)
        assert await client.rest() == b"\x40\x02\x00\x07"  # the receipt for the one at QoS 1
    await until(lambda: heard == [b"one", b"two"])


async def test_nothing_is_retained(embedded):
    async with raw_client(embedded) as client:
        client.send(publish("t", b"ghost", retain=True) + subscribe("t") + PING)
        await client.expect(SUBSCRIBED + PONG)


async def test_a_client_cannot_take_over_anothers_session(embedded):
    async with raw_client(embedded, connect("same")) as first:
        first.send(subscribe("t"))
        await first.expect(SUBSCRIBED)
        async with raw_client(embedded, connect("same")) as second:
            second.send(publish("t", b"hello"))
            await first.expect(publish("t", b"hello"))


async def test_subscriptions_are_limited_and_forgotten_when_ended(host, embedded):
    topics = [str(n) for n in range(65)]
    async with raw_client(embedded) as client:
        client.send(subscribe(*topics))
        await client.expect(packet(0x90, b"\x00\x01" + bytes(64) + b"\x80"))
        client.send(packet(0xA2, b"\x00\x02" + b"".join(map(text, topics))))
        await client.expect(b"\xb0\x02\x00\x02")
        assert host._station.broker._amqtt.subscriptions == {}


async def test_a_client_that_never_reads_holds_up_nobody_and_has_a_bounded_backlog(host, embedded):
    heard = inbox(host)
    async with raw_client(embedded) as sluggard:
        sluggard.send(subscribe("t"))
        await sluggard.expect(SUBSCRIBED)
        for sent in range(1, 81):
            host.publish("t", bytes(190_000))
            await until(lambda sent=sent: len(heard) == sent)
        transports = [client._writer.transport for client in host._station.broker._clients.values()]
        backlog = max(transport.get_write_buffer_size() for transport in transports)
        assert 0 < backlog <= limits.MAX_BACKLOG + MAX_PACKET


@needs_mosquitto
async def test_a_client_that_never_reads_costs_mosquitto_16_mib_or_so(mosquitto):
    memory = psutil.Process(mosquitto.process.pid).memory_info
    largest = publish("t", bytes(MAX_PACKET - 16))
    async with (
        raw_client(mosquitto.address, connect("sluggard")) as sluggard,
        raw_client(mosquitto.address) as talker,
    ):
        sluggard.send(subscribe("t"))
        await sluggard.expect(SUBSCRIBED)
        before = memory().rss
        for _ in range(400):  # 100 MiB
            talker.send(largest + PING)
            await talker.expect(PONG)
        assert memory().rss - before < 24 * 2**20


async def test_a_burst_of_small_messages_reaches_a_client_that_reads(broker):
    burst = b"".join(publish("t", number.to_bytes(200)) for number in range(500))
    async with raw_client(broker, connect("reader")) as reader, raw_client(broker) as talker:
        reader.send(subscribe("t"))
        await reader.expect(SUBSCRIBED)
        talker.send(burst)
        await reader.expect(burst)


async def test_one_machine_cannot_take_every_connection(host, embedded):
    async with contextlib.AsyncExitStack() as stack:
        for _ in range(31):  # the host's own link makes 32
            await stack.enter_async_context(raw_client(embedded))
        async with raw_client(embedded, greeting=None) as one_more:
            assert await one_more.rest() == b""
        assert await still_serves(host)


async def test_neither_end_holds_back_small_packets(host):
    (link,), (client,) = host._links.values(), host._station.broker._clients.values()
    for sock in (link._connection._client.socket(), client._writer.get_extra_info("socket")):
        assert sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
