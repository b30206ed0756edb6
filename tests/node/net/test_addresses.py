import pytest

from node.failure import Failure
from node.net.addresses import Address, is_loopback, parse_address


@pytest.mark.parametrize(
    ("typed", "host", "port", "shown"),
    [
        ("192.168.1.7", "192.168.1.7", 1883, "192.168.1.7:1883"),
        (" Attic-PC.local:2000\r\n", "Attic-PC.local", 2000, "Attic-PC.local:2000"),
        ("[::1]:65535", "::1", 65535, "[::1]:65535"),
        ("[fd00::7]", "fd00::7", 1883, "[fd00::7]:1883"),
        ("fd00::7", "fd00::7", 1883, "[fd00::7]:1883"),
    ],
)
def test_an_address_is_read_as_typed_and_shown_in_full(typed, host, port, shown):
    assert parse_address(typed) == Address(host, port) == parse_address(shown)
    assert str(Address(host, port)) == shown


@pytest.mark.parametrize(
    "typed",
    ["", ":1883", "a b", "a..b", "[::1", "a:1:2", "192.168.1", "1.2.3.256", "\x1b[2J", "a" * 999],
)
def test_a_malformed_host_is_refused_in_one_printable_line(typed):
    with pytest.raises(Failure, match="is not an address") as refusal:
        parse_address(typed)
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize("port", ["", "0", "65536", "-1", "http", "²", "9" * 5000])
def test_a_bad_port_is_named_as_the_cause(port):
    with pytest.raises(Failure, match="is not a port"):
        parse_address(f"attic:{port}")


def test_loopback_is_known_by_number_and_by_name():
    assert all(map(is_loopback, ["127.0.0.1", "127.9.9.9", "::1", "LocalHost"]))
    assert not any(map(is_loopback, ["0.0.0.0", "10.0.0.1", "attic", "127.example"]))
