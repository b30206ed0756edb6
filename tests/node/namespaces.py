"""A LAN of network namespaces, for tests that need several machines, or multicast.

The switch is in a namespace too, so nothing touches this machine's interfaces or can leave it.
"""

import contextlib
import os
import secrets
import shutil
import signal
import subprocess
from dataclasses import dataclass

import pytest

IP = shutil.which("ip") or shutil.which("ip", path="/usr/sbin:/sbin")
NFT = shutil.which("nft") or shutil.which("nft", path="/usr/sbin:/sbin")
CALLS = "tcp flags & (syn|ack) == syn"
MULTICAST_DNS = "udp dport 5353"


def _ip(command):
    done = subprocess.run([IP, *command.split()], capture_output=True, text=True, check=False)
    if done.returncode:
        raise OSError(f"ip {command}: {done.stderr.strip()}")
    return done.stdout


@dataclass(frozen=True)
class Host:
    namespace: str
    address: str

    @property
    def prefix(self):
        """Put this before a command to run it on this host. The process keeps its id."""
        return [IP, "netns", "exec", self.namespace]

    def ip(self, command):
        """Run `ip COMMAND` here. For example, `link set eth0 down` pulls the cable."""
        return _ip(f"-n {self.namespace} {command}")

    def move(self, address=None):
        """Lose every address, as when the Wi-Fi goes, and then take this one of either family."""
        self.ip("address flush dev eth0 scope global")
        if address:
            self.ip(f"address add {address}/{64 if ':' in address else 24} dev eth0")

    def block(self, packets):
        """Drop the incoming packets that this nftables expression matches."""
        chain = f"chain input {{ type filter hook input priority 0; iifname eth0 {packets} drop; }}"
        subprocess.run([*self.prefix, NFT, f"table inet firewall {{ {chain}; }}"], check=True)

    def add_unreachable_interface(self, address="192.168.99.1", name="eth1"):
        """Add an interface that leads nowhere. By default it looks likelier than the real one."""
        self.ip(f"link add {name} type veth peer name {name}-end")
        self.ip(f"address add {address}/24 dev {name}")
        self.ip(f"link set {name}-end up")
        self.ip(f"link set {name} up")
        return address


@contextlib.contextmanager
def lan(size):
    """Yields `size` hosts on one switch. Packets to any other network vanish, as at a firewall."""
    name = f"nodealer-{secrets.token_hex(4)}"
    with contextlib.ExitStack() as stack:
        switch = stack.enter_context(_namespace(f"{name}-switch"))
        _ip(f"-n {switch} link add switch type bridge mcast_snooping 0")
        _ip(f"-n {switch} link set switch up")
        hosts = []
        for n in range(1, size + 1):
            host = Host(stack.enter_context(_namespace(f"{name}-{n}")), f"10.77.0.{n}")
            _plug_in(host, switch, f"port{n}")
            hosts.append(host)
        yield hosts


def _plug_in(host, switch, port):
    _ip(f"-n {switch} link add {port} type veth peer name eth0 netns {host.namespace}")
    _ip(f"-n {switch} link set {port} master switch up")
    host.ip(f"address add {host.address}/24 dev eth0")
    host.ip("link set lo up")
    host.ip("link set eth0 up")
    # A router that does not exist, but whose hardware address is known: a black hole.
    host.ip("neighbour add 10.77.0.254 lladdr 02:00:00:00:00:fe dev eth0")
    host.ip("route add default via 10.77.0.254")


@contextlib.contextmanager
def _namespace(name):
    _ip(f"netns add {name}")
    try:
        yield name
    finally:
        for process in _ip(f"netns pids {name}").split():  # they would keep the namespace alive
            with contextlib.suppress(ProcessLookupError):
                os.kill(int(process), signal.SIGKILL)
        _ip(f"netns delete {name}")


def _can_build_a_lan():
    if not IP:
        return False
    try:
        with lan(1):
            return True
    except OSError:
        return False


needs_namespaces = pytest.mark.skipif(
    not _can_build_a_lan(), reason="network namespaces need Linux, iproute2 and root"
)
needs_firewall = pytest.mark.skipif(
    not NFT and not os.environ.get("CI"), reason="a firewall needs nftables"
)
