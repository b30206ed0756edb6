import ifaddr
import pytest

from node.failure import Failure
from node.net.addresses import Address, is_loopback, own_hosts, parse_address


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


def pretend_adapters(monkeypatch, **addresses):
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_lan_comes_before_vpns_and_containers(monkeypatch):
    pretend_adapters(
        monkeypatch,
        lo="127.0.0.1",
        docker0="172.17.0.1",
        virbr0="192.168.122.1",
        eth1="169.254.3.4",
        eth2=("fd00::7", 0, 0),
        wlan0="10.0.0.7",
    )
    assert own_hosts(None) == ["10.0.0.7", "169.254.3.4", "192.168.122.1", "172.17.0.1"]
    assert own_hosts("0.0.0.0") == own_hosts(None)
    assert own_hosts("172.17.0.1") == ["172.17.0.1"]


def test_a_machine_on_no_network_offers_loopback(monkeypatch):
    pretend_adapters(monkeypatch, lo="127.0.0.1")
    assert own_hosts(None) == ["127.0.0.1"]


def test_at_most_eight_addresses_are_offered(monkeypatch):
    pretend_adapters(monkeypatch, **{f"eth{n}": f"10.0.{n}.1" for n in range(20)})
    assert len(own_hosts(None)) == 8
