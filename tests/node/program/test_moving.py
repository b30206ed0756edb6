"""Tables whose machines change their addresses, with nothing typed to help."""

import asyncio
from pathlib import Path

from tests.node.namespaces import CALLS, MULTICAST_DNS, lan, needs_firewall, needs_namespaces
from tests.node.net.peers import until
from tests.node.program.harness import Nodes, one_ending

pytestmark = needs_namespaces


@needs_firewall
def test_players_behind_firewalls_and_a_spectator_follow_the_host_to_a_hotspot(tmp_path):
    with lan(3) as machines, Nodes(tmp_path) as nodes:
        here, there, elsewhere = machines
        there.block(CALLS)
        ann = nodes.host("Ann", "shelfie --auto greedy", on=here)
        cat = nodes.join("Cat", ann, "--watch", on=elsewhere)
        bob = nodes.join("Bob", ann, on=there)
        bob.play(1)
        cat.expect("move")
        for machine in machines:
            machine.move()
        for node in (ann, bob, cat):
            node.expect("notice", saying="on no network")
        for number, machine in enumerate(machines, 1):
            machine.move(f"10.88.0.{number}")
        bob.expect("notice", saying="now at 10.88.0.2")
        bob.type(bob.all("turn")[-1]["moves"][0])
        cat.expect("move", **bob.expect("move"))
        bob.type("bot greedy")
        one_ending(ann, bob, cat)


def test_a_lobby_opened_with_no_network_follows_its_host_from_ipv4_to_ipv6(tmp_path):
    with lan(2) as (here, there), Nodes(tmp_path) as nodes:
        here.move()
        ann = nodes.run("Ann", "host shelfie --players 3", on=here)
        ann.expect("notice", saying="on no network")
        here.move(here.address)
        ann.expect("listening", address=f"{here.address}:1883")
        bob = nodes.run("Bob", "join --auto greedy", on=there)
        ann.expect("notice", saying="Bob sits down")
        here.move("fd00::1")
        there.move("fd00::2")
        ann.expect("listening", address="[fd00::1]:1883")
        ann.type("add greedy", "bot greedy")
        one_ending(ann, bob)


def test_a_host_whose_bound_address_goes_moves_with_that_adapter_alone(tmp_path):
    with lan(2) as (here, there), Nodes(tmp_path) as nodes:
        other = here.add_unreachable_interface()
        ann = nodes.host("Ann", f"shelfie --auto greedy --bind {here.address}", on=here)
        bob = nodes.join("Bob", ann, on=there)
        bob.play(0)
        there.move()
        here.move("10.77.0.99")
        ann.expect("notice", saying=f"{here.address} is gone: listening on 10.77.0.99")
        port = ann.address.partition(":")[2]
        assert "nobody is hosting" in nodes.run("Cat", f"tables {other}:{port}", on=here).failure()
        assert nodes.run("Cat", f"tables 10.77.0.99:{port}", on=here).wait() == 0
        there.move("10.77.0.98")
        bob.type("bot greedy")
        one_ending(ann, bob)


@needs_firewall
def test_with_no_multicast_a_host_that_has_moved_calls_its_guest_who_saves_the_new_place(tmp_path):
    with lan(2) as (here, there), Nodes(tmp_path) as nodes:
        for machine in (here, there):
            machine.block(MULTICAST_DNS)
        ann = nodes.host("Ann", "shelfie --auto greedy", on=here)
        bob = nodes.join("Bob", ann, on=there)
        bob.play(0)
        here.move("10.77.0.99")
        bob.type(bob.all("turn")[-1]["moves"][0])
        bob.expect("turn")
        save = Path(bob.all("start")[0]["save"])
        asyncio.run(until(lambda: b"10.77.0.99" in save.read_bytes()))  # from Ann's next heartbeat
        ann.kill()
        bob.kill()
        there.block(CALLS)
        ann = nodes.run("Ann", "resume --auto greedy", on=here)
        bob = nodes.run("Bob", "resume --auto greedy", on=there)
        one_ending(ann, bob)


@needs_firewall
def test_a_node_that_takes_no_calls_and_cannot_reach_the_host_is_given_a_broker(tmp_path):
    with lan(3) as (here, there, elsewhere), Nodes(tmp_path) as nodes:
        ann = nodes.host("Ann", "shelfie --players 3 --auto greedy", on=here)
        bob = nodes.join("Bob", ann, on=there)
        cat = nodes.join("Cat", ann, "--auto greedy", on=elsewhere)
        bob.play(0)
        elsewhere.block(CALLS)
        here.block(f"ip saddr {elsewhere.address}")
        bob.type("bot greedy")
        one_ending(ann, bob, cat)


def test_a_lobby_whose_outside_broker_goes_moves_to_the_hosts_own(tmp_path):
    with lan(3) as (here, there, club), Nodes(tmp_path) as nodes:
        server = nodes.host("Server", "shelfie", on=club)
        ann = nodes.host("Ann", f"shelfie --players 3 --broker {server.address}", on=here)
        bob = nodes.join("Bob", ann, "--auto greedy", on=there)
        ann.expect("notice", saying="Bob sits down")
        server.kill()
        assert ann.expect("listening")["address"].startswith(f"{here.address}:")
        ann.type("add greedy", "bot greedy")
        one_ending(ann, bob)
