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
