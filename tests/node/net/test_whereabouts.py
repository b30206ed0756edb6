import ifaddr
import pytest

from node.net import whereabouts
from node.net.whereabouts import Whereabouts


@pytest.fixture
def adapters(monkeypatch):
    """Sets what the machine seems to have: one address or a list of them for each adapter."""

    def pretend(**addresses):
        def ips(name, given):
            hosts = given if isinstance(given, list) else [given]
            return [ifaddr.IP((host, 0, 0) if ":" in host else host, 24, name) for host in hosts]

        found = [ifaddr.Adapter(name, name, ips(name, given)) for name, given in addresses.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    monkeypatch.setattr(whereabouts, "_is_ready", lambda ip: True)
    return pretend


def test_the_lan_comes_before_vpns_and_containers(adapters):
    adapters(
        lo="127.0.0.1",
        docker0="172.17.0.1",
        virbr0="192.168.122.1",
        eth1="169.254.3.4",
        eth2="fd00::7",
        wlan0="10.0.0.7",
    )
    likeliest_first = ("10.0.0.7", "169.254.3.4", "192.168.122.1", "172.17.0.1")
    assert Whereabouts(None).hosts == Whereabouts("0.0.0.0").hosts == likeliest_first
    assert Whereabouts("172.17.0.1").hosts == ("172.17.0.1",)


def test_at_most_eight_addresses_are_offered(adapters):
    adapters(**{f"eth{n}": f"10.0.{n}.1" for n in range(20)})
    assert len(Whereabouts(None).hosts) == 8


@pytest.mark.parametrize(
    ("bind", "ipv4", "listening", "hosts"),
    [
        (None, "10.0.0.7", "0.0.0.0", ("10.0.0.7", "172.17.0.1")),
        ("::", "10.0.0.7", "::", ("10.0.0.7", "fd00::7", "172.17.0.1")),
        (None, "169.254.3.4", "::", ("fd00::7", "169.254.3.4", "172.17.0.1")),
        (None, "192.0.0.2", "::", ("fd00::7", "172.17.0.1")),
        ("0.0.0.0", "192.0.0.2", "0.0.0.0", ("172.17.0.1",)),
    ],
)
def test_ipv6_is_used_if_asked_for_or_the_best_there_is(adapters, bind, ipv4, listening, hosts):
    adapters(wlan0=["fe80::7", "fd00::7", ipv4], docker0="172.17.0.1")
    where = Whereabouts(bind)
    assert (where.listening, where.hosts) == (listening, hosts)


async def test_a_machine_on_no_network_offers_loopback_until_it_has_one(adapters):
    adapters(lo=["127.0.0.1", "::1"], wlan0="fe80::7")
    where = Whereabouts(None)
    moved = where.moved
    assert where.hosts == ("127.0.0.1",)
    assert "no network" in where.describe()
    assert not await where.update()
    adapters(wlan0="10.0.0.7")
    assert await where.update()
    assert where.hosts == ("10.0.0.7",)
    assert (moved.is_set(), where.moved.is_set()) == (True, False)


async def test_a_bound_node_stays_with_its_adapter_and_never_takes_another(adapters):
    adapters(wlan0="10.0.0.7", eth0="192.168.1.2")
    where = Whereabouts("10.0.0.7")
    for wlan0, offered, words in [
        (["fd00::7"], (), "10.0.0.7, where this node listens, is gone"),
        (["10.9.0.9"], ("10.9.0.9",), "10.0.0.7 is gone: listening on 10.9.0.9"),
        (["10.9.0.1", "10.9.0.9"], ("10.9.0.9",), "listening on 10.9.0.9"),
        (["10.9.0.9", "10.0.0.7"], ("10.0.0.7",), "now at 10.0.0.7"),
    ]:
        adapters(wlan0=wlan0, eth0="192.168.1.2")
        await where.update()
        assert where.offered == where.interfaces == offered
        assert where.listening == (offered or ["10.0.0.7"])[0]
        assert words in where.describe()
