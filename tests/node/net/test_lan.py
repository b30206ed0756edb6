"""Discovery and default addresses, which are tested only between network namespaces."""

import contextlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from node.net.discovery import Discovery
from node.net.whereabouts import Whereabouts
from tests.node.namespaces import lan, needs_namespaces
from tests.node.program.harness import Nodes

ROOT = Path(__file__).parents[3]
ALL = "0.0.0.0"


@contextlib.contextmanager
def running(machine, *arguments):
    """Yields a way to read the node's line. The node must then end cleanly and silently."""
    command = [*machine.prefix, sys.executable, "-Wd", "-m", "tests.node.net.lan_node", *arguments]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
        try:
            yield lambda: json.loads(process.stdout.readline() or process.stderr.read())
            assert process.communicate(timeout=20) == ("", "")
            assert process.returncode == 0
        finally:
            process.kill()


def run(machine, *arguments):
    with running(machine, *arguments) as line:
        return line()


@needs_namespaces
def test_a_table_is_found_and_joined_though_its_first_address_is_unreachable():
    with lan(2) as (ann, bob):
        decoy = ann.add_unreachable_interface()
        with running(ann, "host", ALL, "a1") as hosts:
            assert hosts() == [decoy, ann.address]
            addresses = [f"{decoy}:1883", f"{ann.address}:1883"]
            assert run(bob, "browse", ALL, "1") == {"a1": addresses}
            assert run(ann, "browse", ALL, "1") == {"a1": addresses}
            assert run(bob, "ask", ALL, *addresses) == [addresses[1], "a1"]


@needs_namespaces
def test_a_browser_hears_later_tables_but_no_address_that_leads_back_to_itself():
    tables = ["a1", "b2@club.example", "c3@localhost", "d4@224.0.0.1", "e5@\x1b[2J", "not-hex"]
    with lan(2) as (ann, bob):
        for machine in (ann, bob):
            machine.add_unreachable_interface("172.17.0.1", "docker0")
        with running(bob, "browse", ALL, "3") as found, running(ann, "host", ALL, *tables) as hosts:
            assert hosts() == [ann.address, "172.17.0.1"]
            here = [f"{ann.address}:1883"]
            assert found() == {"a1": here, "b2": ["club.example:1883"], "c3": here}


@needs_namespaces
def test_a_bound_node_listens_and_announces_there_alone():
    with lan(3) as (ann, bob, cat):
        decoy = ann.add_unreachable_interface()
        bob.add_unreachable_interface("192.168.98.1")
        with (
            running(ann, "host", decoy, "a1") as hid,
            running(bob, "host", bob.address, "b2") as up,
        ):
            assert (hid(), up()) == ([decoy], [bob.address])
            assert run(cat, "browse", ALL, "1") == {"b2": [f"{bob.address}:1883"]}
            assert "nobody is hosting there" in run(cat, "ask", ALL, f"{ann.address}:1883")


@needs_namespaces
def test_silence_is_blamed_on_a_firewall_and_a_foreign_bind_is_named():
    with lan(1) as (ann,), running(ann, "ask", ALL, "10.78.0.1") as failure:
        assert "not an address of this machine" in run(ann, "host", "10.77.0.99")
        assert "firewall" in failure()


@needs_namespaces
def test_a_machine_with_no_network_can_still_host():
    with lan(1) as (ann,):
        ann.ip("link delete eth0")
        with running(ann, "host", ALL, "a1") as hosts:
            assert hosts() == ["127.0.0.1"]
            assert run(ann, "ask", ALL, "127.0.0.1") == ["127.0.0.1:1883", "a1"]


@needs_namespaces
def test_a_start_screen_opened_with_no_network_lists_a_table_wherever_it_goes(tmp_path):
    with lan(2) as (ann, bob), Nodes(tmp_path) as nodes:
        bob.move()
        nodes.run("Ann", "host shelfie", on=ann).expect("listening")
        with running(bob, "find", ALL) as listed:
            assert listed() == []
            bob.move(bob.address)
            assert listed() == [f"{ann.address}:1883"]
            ann.move("10.77.0.99")
            assert (listed() or listed()) == ["10.77.0.99:1883"]


async def test_discovery_is_off_on_loopback(monkeypatch):
    monkeypatch.setattr(Discovery, "_keep_up", lambda *_: pytest.fail("discovery started"))
    discovery = Discovery(Whereabouts("127.0.0.1"))
    discovery.announce("a1", 1883)
    discovery.browse(print)
    await discovery.close()


def test_the_slow_libraries_are_not_imported_until_needed():
    code = "import sys, node.net.network, node.net.discovery; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "node.net.link" in loaded
    assert not {"amqtt", "zeroconf"} & set(loaded)
