"""The tests' own tables repeat."""

from tests.node.program.harness import Nodes


def test_the_same_seed_gives_the_same_game_at_another_port_and_other_luck_another(
    tmp_path_factory, monkeypatch
):
    def moves():
        with Nodes(tmp_path_factory.mktemp("table")) as nodes:
            ann = nodes.host("Ann", "lands --bots 1 --level random --auto random")
            return [ann.expect("move")["text"] for _ in range(20)]

    first = moves()
    assert moves() == first
    monkeypatch.setenv("LUCK", "other than before")
    assert moves() != first
