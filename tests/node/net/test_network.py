import asyncio
import signal
import socket
import subprocess
import sys
import threading

import pytest

from node.failure import Failure
from node.net import connection, link, network
from node.net.addresses import Address
from node.net.network import MAX_LINKS, MAX_PACKET
from tests.node.mosquitto import Mosquitto, free_port, needs_mosquitto
from tests.node.net.peers import WELCOME, inbox, publish, raw_client, server, until


def local(port):
    return Address("127.0.0.1", port)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connection, "DIAL_SECONDS", 0.3)


async def test_messages_arrive_whole_and_in_order(node, broker):
    ann, bob = node(), node()
    heard = inbox(bob)
    assert await bob.connect(broker) == await ann.connect(broker) == broker
    sent = [b"", bytes(range(256)) * 768, *(b"%d" % n for n in range(300))]
    for payload in sent:
        ann.publish("t", payload)
    await until(lambda: len(heard) == len(sent))
    assert heard == sent
    assert {type(payload) for payload in heard} == {bytes}


async def test_a_reply_is_heard_by_a_listener_set_just_before_asking(node, broker):
    ann, bob = node(), node()
    bob.listen("ask", lambda topic: bob.publish(topic.decode(), b"reply"))
    await bob.connect(broker)
    await ann.connect(broker)
    replies = []
    for n in range(30):
        ann.listen(f"reply/{n}", replies.append)
        ann.publish("ask", b"reply/%d" % n)
    await until(lambda: len(replies) == 30)


async def test_an_ignored_topic_falls_silent_while_a_wildcard_is_heard(node, broker):
    ann = node()
    ignored, heard = inbox(ann, "old"), inbox(ann, "new/+")
    await ann.connect(broker)
    ann.ignore("old")
    ann.publish("old", b"1")
    ann.publish("new/table", b"2")
    await until(lambda: heard)
    assert (ignored, heard) == ([], [b"2"])


async def test_what_cannot_be_published_is_dropped_and_the_link_goes_on(node, broker):
    ann = node()
    heard = inbox(ann)
    inbox(ann, "not#a/filter")
    ann.publish("t", b"with no link")
    await ann.connect(broker)
    ann.publish("t", bytes(MAX_PACKET))
    ann.publish("t/#", b"not a topic")
    ann.publish("t", b"fine")
    await until(lambda: heard)
    assert heard == [b"fine"]


async def test_closing_sends_what_is_queued(node, broker):
    ann, bob = node(), node()
    inbox(ann)  # her own messages come back unread, which makes a careless close a reset
    heard = inbox(bob)
    await ann.connect(broker)
    await bob.connect(broker)
    for _ in range(100):
        ann.publish("t", bytes(5000))
    await ann.close()
    assert not ann.connected
    await until(lambda: len(heard) == 100)


async def test_a_hosts_last_words_reach_its_guests(node, host, embedded):
    guest = node()
    heard = inbox(guest)
    await guest.connect(embedded)
    for _ in range(100):
        host.publish("t", bytes(20_000))
    await host.close()
    await until(lambda: not guest.connected)
    assert len(heard) == 100


@needs_mosquitto
async def test_a_link_outlives_a_restart_of_mosquitto(node, mosquitto):
    ann = node()
    heard = inbox(ann)
    await ann.connect(mosquitto.address)
    mosquitto.stop()
    await until(lambda: not ann.connected)
    ann.publish("t", b"lost")
    mosquitto.start()
    await until(lambda: ann.connected)
    ann.publish("t", b"again")
    await until(lambda: heard)
    assert heard == [b"again"]


HOST = """
import asyncio, sys
from node.net.network import Network

async def main():
    network = Network("127.0.0.1")
    network.reserve(int(sys.argv[1]))
    await network.serve()
    await asyncio.sleep(60)

asyncio.Runner(loop_factory=asyncio.SelectorEventLoop).run(main())
"""


async def test_a_killed_hosts_port_is_free_at_once_and_its_guests_come_back(node, pytestconfig):
    port, guest, successor = free_port(), node(), node()
    heard = inbox(guest)
    guest.dial(local(port))
    process = subprocess.Popen([sys.executable, "-c", HOST, str(port)], cwd=pytestconfig.rootpath)
    try:
        await until(lambda: guest.connected, seconds=30)
    finally:
        process.kill()
        process.wait()
    assert successor.reserve(port) == port
    with pytest.raises(Failure, match="in use"):
        node().reserve(port)
    await until(lambda: not guest.connected)
    await successor.serve()
    await until(lambda: guest.connected)
    successor.publish("t", b"back")
    await until(lambda: heard == [b"back"])


@needs_mosquitto
@pytest.mark.skipif(sys.platform == "win32", reason="freezes a process with SIGSTOP")
async def test_a_frozen_broker_delays_no_other_link_and_is_noticed(host, mosquitto, monkeypatch):
    monkeypatch.setattr(connection, "KEEPALIVE_SECONDS", 1)
    heard = inbox(host)
    await host.connect(mosquitto.address)
    frozen = host._links[frozenset([mosquitto.address])]
    mosquitto.process.send_signal(signal.SIGSTOP)
    for _ in range(200):
        host.publish("nobody", bytes(190_000))
    assert frozen._queued_bytes <= link.MAX_QUEUED_BYTES < 200 * 190_000
    host.publish("t", b"through")
    await until(lambda: heard)
    await until(lambda: not frozen.up.is_set())
    assert host.connected


@needs_mosquitto
async def test_an_oversized_packet_from_a_lax_broker_is_skipped(node):
    with Mosquitto(max_packet_size=10_000_000) as lax:
        ann = node()
        heard = inbox(ann)
        await ann.connect(lax.address)
        async with raw_client(lax.address) as client:
            client.send(publish("t", bytes(2_000_000)) + publish("t", b"small"))
            await until(lambda: heard)
        assert heard == [b"small"]


async def test_a_port_in_use_is_named(node, host):
    for port in (host.port, node().reserve()):
        with pytest.raises(Failure, match=f"^port {port} is in use"):
            node().reserve(port)


async def test_a_reserved_port_refuses_callers_until_it_is_served(node):
    ann, bob = node(), node()
    assert (ann.port, ann.serving) == (0, False)
    address = local(ann.reserve())
    with pytest.raises(Failure, match="nobody is hosting there"):
        await bob.connect(address)
    await asyncio.gather(ann.serve(), ann.serve())
    assert ann.serving
    assert ann.connected
    assert await bob.connect(address) == address


async def test_the_address_that_answers_is_kept(node, embedded):
    async with server() as silent:
        assert await node().connect(silent, local(node().reserve()), embedded) == embedded


async def test_a_broker_is_reached_by_name(node, host):
    address = Address("localhost", host.port)
    assert await node().connect(address) == address


@pytest.mark.parametrize(
    ("reply", "hang_up", "cause"),
    [
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", True, "not an MQTT broker"),
        (b"SSH-2.0-OpenSSH_9.2\r\n", False, "not an MQTT broker"),
        (b"\xff" * 100, False, "not an MQTT broker"),
        (b"", False, "not an MQTT broker"),
        (b"\x20\x02\x00\x03", True, "turned us away: server unavailable"),
    ],
)
async def test_a_server_that_will_not_do_is_named(node, impatient, reply, hang_up, cause):
    async with server(reply, hang_up) as address:
        with pytest.raises(Failure, match=cause):
            await node().connect(address)


async def test_a_broker_that_turns_to_garbage_is_given_up(node, monkeypatch):
    monkeypatch.setattr(network, "DIAL_SECONDS", 0.3)
    ann = node()
    inbox(ann)
    async with server(WELCOME + b"\x30\x04\x00\x02\xff\xfe") as address:
        with pytest.raises(Failure, match="stopped answering"):
            await ann.connect(address)
    assert not ann._links


@needs_mosquitto
async def test_a_broker_that_wants_a_login_is_named(node):
    with Mosquitto(allow_anonymous="false") as strict, pytest.raises(Failure, match="a login"):
        await node().connect(strict.address)


async def test_an_unknown_name_is_named(node, monkeypatch):
    def unknown(*_, **__):
        raise socket.gaierror(socket.EAI_NONAME, "unknown")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    with pytest.raises(Failure, match="no machine is known as 'attic'"):
        await node().connect(Address("attic", 1883))


async def test_a_stuck_name_server_holds_no_thread_that_exit_waits_for(
    node, impatient, monkeypatch
):
    released, threads = threading.Event(), []

    def stuck(*_, **__):
        threads.append(threading.current_thread())
        released.wait()

    monkeypatch.setattr(socket, "getaddrinfo", stuck)
    try:
        with pytest.raises(Failure, match="no machine is known"):
            await node().connect(Address("attic", 1883))
        assert [thread.daemon for thread in threads] == [True]
    finally:
        released.set()


async def test_one_broker_gets_one_link_however_often_it_is_dialled(node, host, embedded):
    ann, nobody = node(), local(node().reserve())
    heard = inbox(ann)
    ann.dial(nobody, embedded)
    ann.dial(embedded, nobody)
    ann.dial(embedded)
    await asyncio.gather(ann.connect(embedded), ann.connect(embedded))
    await asyncio.sleep(0.3)
    host.publish("t", b"once")
    host.publish("t", b"end")
    await until(lambda: b"end" in heard)
    assert heard == [b"once", b"end"]


async def test_a_message_goes_out_on_every_link(node, host, embedded):
    other, ann = node(), node()
    heard = inbox(host), inbox(other)
    await other.serve()
    await ann.connect(embedded)
    await ann.connect(local(other.port))
    ann.publish("t", b"both")
    await until(lambda: heard == ([b"both"], [b"both"]))


async def test_dialling_is_bounded_and_a_loopback_node_stays_at_home(node, monkeypatch):
    dialled = set()

    async def note(address, _deliver):
        dialled.add(address)
        raise Failure("no")

    monkeypatch.setattr(link, "open_connection", note)
    ann = node()
    ann.dial(Address("10.0.0.7", 1883), Address("attic", 1883), local(0), local(70_000))
    for port in range(1, 1000):
        ann.dial(local(port))
    await asyncio.sleep(0.05)
    assert dialled == {local(port) for port in range(1, MAX_LINKS + 1)}
