"""What cannot be done gets one clear line and status 1."""

import socket

import pytest

from node.failure import Failure
from node.games.loading import check_advert
from protocol.advert import ADVERTS, Advert
from protocol.wire import VERSION
from tests.node.in_process import nodealer
from tests.node.mosquitto import Mosquitto, needs_mosquitto
from tests.node.program.wiretap import Wiretap

RULES = 1


@pytest.fixture
def held_port():
    """Nobody else can take it, and nothing answers there."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_a_port_in_use_is_named(nodes, held_port):
    failure = nodes.run("Ann", f"host shelfie --port {held_port}").failure()
    assert f"port {held_port} is in use" in failure
    assert "--port 0" in failure


@pytest.mark.parametrize("line", ["host shelfie --broker", "join", "tables"])
def test_an_unreachable_broker_is_named(nodes, held_port, line):
    node = nodes.run("Ann", f"{line} 127.0.0.1:{held_port}")
    assert f"127.0.0.1:{held_port}" in node.failure()
    assert node.lines == []


@pytest.mark.parametrize("command", ["join", "tables"])
def test_loopback_has_no_discovery(tmp_path, command):
    assert "no discovery" in nodealer(command, data_dir=tmp_path).failure


@pytest.mark.parametrize("line", ["host shelfie --port 0", "join 127.0.0.1:1"])
def test_a_data_folder_that_cannot_hold_a_save_is_named_before_the_lobby(tmp_path, line):
    (tmp_path / "file").touch()
    assert "cannot make the folder" in nodealer(*line.split(), data_dir=tmp_path / "file").failure


def test_wrong_usage_has_status_2(nodes):
    node = nodes.run("Ann", "play chess")
    assert (node.wait(), len(node.errors), node.lines) == (2, 1, [])


@needs_mosquitto
@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 99}, f"protocol version 99, and this program has {VERSION}"),
        ({"rules_version": 99}, "rules version 99, and this program has 1 and 2"),
        ({"game": "chess"}, "'chess', which this program does not have"),
    ],
)
def test_a_table_of_another_version_is_refused(nodes, changes, cause):
    advert = Advert(bytes(16), "shelfie", RULES, "Ann", 2, 1, False, b"")._replace(**changes)
    with Mosquitto() as broker, Wiretap(broker.address) as stranger:
        bob = nodes.run("Bob", f"join {broker.address} --table 0000")
        stranger.keep_saying(ADVERTS, advert.write())
        assert cause in bob.failure()


def test_a_lobby_is_open_to_a_node_that_has_any_of_its_editions():
    advert = Advert(bytes(16), "lands", 0, "Ann", 2, 1, False, b"", newer=(9, 2))
    check_advert(Advert.read(advert.write()))
    with pytest.raises(Failure, match="rules version 9"):
        check_advert(advert._replace(newer=(9,)))
