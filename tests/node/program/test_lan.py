"""Machines of their own, which find each other with no address typed."""

from tests.node.namespaces import lan, needs_namespaces
from tests.node.program.harness import Nodes, one_ending

pytestmark = needs_namespaces


def test_a_table_is_found_with_no_address_and_found_again_after_everyone_has_moved(tmp_path):
    with lan(5) as machines, Nodes(tmp_path) as nodes:
        here, there, elsewhere, *next_week = machines
        here.add_unreachable_interface()
        ann = nodes.run("Ann", "host shelfie --auto greedy", on=here)
        table = ann.expect("listening")["table"]

        listing = nodes.run("Cat", "tables", on=elsewhere)
        assert listing.wait() == 0
        assert [(seen["table"], seen["address"]) for seen in listing.events] == [
            (table, f"{here.address}:1883")
        ]
        bob = nodes.run("Bob", "join", on=there)
        turn = bob.play(2)
        ann.kill()
        bob.kill()

        ann = nodes.run("Ann", "resume --auto greedy", on=next_week[0])
        bob = nodes.run("Bob", "resume", on=next_week[1])
        assert bob.expect("turn") == turn
        bob.type("bot greedy")
        one_ending(ann, bob)


def test_a_search_that_finds_nothing_names_the_likely_cause(tmp_path):
    with lan(1) as [machine], Nodes(tmp_path) as nodes:
        assert "firewall" in nodes.run("Bob", "join", on=machine).failure()
        machine.move()
        assert "on no network" in nodes.run("Bob", "join", on=machine).failure()


def test_a_table_is_found_and_played_where_there_is_only_ipv6(tmp_path):
    with lan(2) as (here, there), Nodes(tmp_path) as nodes:
        here.move("fd00::1")
        there.move("fd00::2")
        ann = nodes.run("Ann", "host shelfie --auto greedy", on=here)
        ann.expect("listening", address="[fd00::1]:1883")
        one_ending(ann, nodes.run("Bob", "join --auto greedy", on=there))


def test_a_host_bound_to_all_of_ipv6_takes_guests_of_both_families(tmp_path):
    with lan(2) as (here, there), Nodes(tmp_path) as nodes:
        here.ip("address add fd00::1/64 dev eth0 nodad")
        there.ip("address add fd00::2/64 dev eth0 nodad")
        ann = nodes.run("Ann", "host shelfie --bind ::", on=here)
        table = ann.expect("listening")["table"]
        for address in ("fd00::1", here.address):
            listing = nodes.run("Bob", f"tables {address}", on=there)
            assert (listing.wait(), [seen["table"] for seen in listing.events]) == (0, [table])
