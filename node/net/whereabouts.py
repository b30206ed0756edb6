"""This machine's own addresses, which change as it goes from one network to another."""

import asyncio
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

import ifaddr

from engines.sentences import Sentence
from node.net.addresses import ALL_IPV4, EVERYWHERE, LOOPBACK, MAX_HOSTS, as_ip, is_loopback

_VIRTUAL_ADAPTER = re.compile(
    r"^(br-|bridge\d|cni|lx[cd]|podman|ppp|tap|u?tun|veth|virbr|vmnet|wg|zt)"
    r"|docker|hamachi|tailscale|tunnel|vbox|virtual|vmware|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
# Home routers favour the first of these, and containers the last.
_LAN_RANGES = [ip_network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# On an IPv6-only network, a system may give itself one of these for its old programs (RFC 7335).
_STAND_INS = ip_network("192.0.0.0/29")


class _Assigned(NamedTuple):
    adapter: str
    ip: IPv4Address | IPv6Address

    @property
    def rank(self) -> tuple[bool, ...]:
        """The likeliest way to this machine comes first."""
        virtual, ip = bool(_VIRTUAL_ADAPTER.search(self.adapter)), self.ip
        return virtual, ip.is_link_local, ip.version == 6, *(ip not in lan for lan in _LAN_RANGES)


class Whereabouts:
    """Where a node listens, and where others may reach it.

    With no `bind` that is all of IPv4, and IPv6 too only where it is the best there is: an IPv6
    address can often be reached from the internet. A bound node stays with its adapter.
    """

    def __init__(self, bind: str | None) -> None:
        self.listening = bind or ALL_IPV4
        self.is_local = is_loopback(self.listening)  # it never leaves this machine, or moves
        self.is_bound = self.listening not in (ALL_IPV4, EVERYWHERE)
        self.offered: tuple[str, ...] = (self.listening,) if self.is_local else ()
        self.addresses: tuple[str, ...] = ()  # all that the machine has, offered or not
        self.moved = asyncio.Event()  # set at the next move, and then replaced
        self._bind = bind
        self._adapter = ""
        if not self.is_local:
            self._settle(_assigned())

    @property
    def hosts(self) -> tuple[str, ...]:
        """The addresses to give to others, the likeliest first. With no network, a stand-in."""
        return self.offered or (self.home,)

    @property
    def home(self) -> str:
        """Where the node reaches its own broker."""
        return self.listening if self.is_bound else LOOPBACK

    @property
    def interfaces(self) -> tuple[str, ...]:
        """The addresses from which to use multicast."""
        return self.offered if self.is_bound else self.addresses or (LOOPBACK,)

    async def update(self) -> bool:
        """Look at the adapters again, and say whether anything has changed."""
        before = (self.offered, self.addresses)
        if not self.is_local:
            with suppress(OSError):  # adapters may come and go while they are being listed
                self._settle(await asyncio.to_thread(_assigned))
        if (self.offered, self.addresses) == before:
            return False
        self.moved.set()
        self.moved = asyncio.Event()
        return True

    def describe(self) -> str:
        """One sentence, which changes only when a player would want to know."""
        if self.is_bound and not self.offered:
            return Sentence(
                "network.bind-gone",
                "{listening}, where this node listens, is gone: waiting for its network.",
                listening=self.listening,
            )
        if self.is_bound and self.listening != self._bind:
            return Sentence(
                "network.bind-moved",
                "{bind} is gone: listening on {listening}, on the same adapter.",
                bind=self._bind,
                listening=self.listening,
            )
        if self.offered:
            return Sentence(
                "network.moved", "This machine is now at {address}.", address=self.offered[0]
            )
        if self._bind == ALL_IPV4:
            return Sentence(
                "network.no-ipv4",
                "This machine is on no IPv4 network: others can reach it as soon as it joins one.",
            )
        return Sentence(
            "network.none",
            "This machine is on no network: others can reach it as soon as it joins one.",
        )

    def _settle(self, assigned: list[_Assigned]) -> None:
        self.addresses = tuple(dict.fromkeys(str(each.ip) for each in assigned))
        if self.is_bound:
            self._stay_with_adapter(assigned)
            return
        if not self._bind and assigned:
            self.listening = EVERYWHERE if assigned[0].ip.version == 6 else ALL_IPV4
        usable = [ip for ip in self.addresses if ":" not in ip or self.listening == EVERYWHERE]
        self.offered = tuple(usable[:MAX_HOSTS])

    def _stay_with_adapter(self, assigned: list[_Assigned]) -> None:
        asked = as_ip(self._bind or "")
        self._adapter = next((name for name, ip in assigned if ip == asked), self._adapter)
        there = [
            str(ip)
            for name, ip in assigned
            if asked and name == self._adapter and ip.version == asked.version
        ]
        choices = [host for host in (str(asked), self.listening, *there) if host in there]
        self.offered = tuple(choices[:1])
        self.listening = choices[0] if choices else self.listening


def _assigned() -> list[_Assigned]:
    found = (
        _Assigned(adapter.nice_name, ip_address(ip if isinstance(ip, str) else ip[0]))
        for adapter in ifaddr.get_adapters()
        for ip in (each.ip for each in adapter.ips)  # ifaddr gives IPv6 as a tuple
    )
    usable = (each for each in found if _is_usable(each.ip))
    return sorted(usable, key=lambda each: (each.rank, str(each.ip)))


def _is_usable(ip: IPv4Address | IPv6Address) -> bool:
    if ip.is_loopback or ip in _STAND_INS:
        return False
    # A link-local IPv6 address means nothing without an adapter's name, which each machine chooses.
    return ip.version == 4 or (not ip.is_link_local and _is_ready(ip))


def _is_ready(ip: IPv4Address | IPv6Address) -> bool:
    """A new IPv6 address is listed a second or two before the system lets anything use it."""
    with suppress(OSError), socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as sock:
        sock.bind((str(ip), 0))
        return True
    return False
