"""Finding tables on the LAN by multicast DNS. Where that is unavailable, nothing happens."""

import asyncio
import re
import secrets
from collections.abc import Callable, Coroutine, Hashable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from node.net.addresses import MAX_HOSTS, Address, as_ip, is_host, is_loopback
from node.net.background import cancel, preload, silence
from node.net.whereabouts import Whereabouts

if TYPE_CHECKING:
    from zeroconf import ServiceStateChange
    from zeroconf.asyncio import AsyncZeroconf

SERVICE = "_nodealer._tcp.local."
MAX_LOOKUPS = 128
LOOKUP_MILLISECONDS = 3000
ROUND_SECONDS = 5.0

_TABLE_ID = re.compile(r"[0-9a-fA-F]{1,128}")
# Hosts travel as text, because address records have no order and cannot hold a broker's name.
_HOST_KEYS = [f"host{n}" for n in range(MAX_HOSTS)]
_BROWSING = "browsing"

Found = Callable[[str, list[Address]], None]
_Work = Callable[["AsyncZeroconf"], Coroutine[Any, Any, None]]

silence("zeroconf")


class Discovery:
    """Announces our tables and hears of others'. With a loopback bind it is off.

    zeroconf's sockets are tied to addresses, and it believes what it has heard for over an hour.
    So each job gets a new zeroconf whenever the machine moves, and a search does every round.
    """

    def __init__(self, whereabouts: Whereabouts) -> None:
        self._whereabouts = whereabouts
        self._off = whereabouts.is_local
        self._found: Found | None = None
        self._jobs: dict[Hashable, list[asyncio.Task[None]]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._closing: set[asyncio.Task[None]] = set()

    def announce(self, table: str, port: int, hosts: Sequence[str] = ()) -> None:
        """Keep saying that this table is at the broker on this port, ours by default."""
        # To the others, a broker on our loopback is at our own addresses.
        outside = tuple(host for host in hosts if not is_loopback(host))
        self._begin((table, port, outside), partial(self._register, table, port, outside), None)

    def withdraw(self, table: str, port: int) -> None:
        """Stop announcing our own broker."""
        self._end((table, port, ()))

    def browse(self, found: Found) -> None:
        """Call `found`, in place of any before it, with each table's id and addresses.

        That happens again in every round. Anyone can send them.
        """
        self._found = found
        self._begin(_BROWSING, self._browse, ROUND_SECONDS)

    def stop_browsing(self) -> None:
        self._found = None
        self._end(_BROWSING)

    async def close(self) -> None:
        self._off, self._found = True, None
        await cancel(self._tasks)
        await asyncio.gather(*self._closing, return_exceptions=True)

    def _begin(self, job: Hashable, work: _Work, seconds: float | None) -> None:
        if not self._off and job not in self._jobs:
            # Not every system lets one socket do multicast in both families.
            rounds = (self._keep_up(work, seconds, ipv6) for ipv6 in (False, True))
            self._jobs[job] = [_start(each, self._tasks) for each in rounds]

    def _end(self, job: Hashable) -> None:
        for task in self._jobs.pop(job, ()):
            task.cancel()

    async def _keep_up(self, work: _Work, seconds: float | None, ipv6: bool) -> None:
        await preload("zeroconf.asyncio")
        while True:
            moved = self._whereabouts.moved
            interfaces = [host for host in self._whereabouts.interfaces if (":" in host) == ipv6]
            if not interfaces:
                await moved.wait()
                continue
            try:
                await self._do_round(work, interfaces, moved, seconds)
            except (OSError, RuntimeError):  # no multicast here, or an address has just gone
                await _wait(moved, ROUND_SECONDS)

    async def _do_round(
        self, work: _Work, interfaces: list[str], moved: asyncio.Event, seconds: float | None
    ) -> None:
        from zeroconf.asyncio import AsyncZeroconf

        zeroconf = AsyncZeroconf(interfaces=interfaces)
        working = asyncio.create_task(work(zeroconf))
        try:
            await _wait(moved, seconds)
        finally:
            _start(_shut(zeroconf, working), self._closing)  # its goodbyes hold nothing up

    async def _register(
        self, table: str, port: int, outside: Sequence[str], zeroconf: "AsyncZeroconf"
    ) -> None:
        from zeroconf import ServiceInfo

        ours = self._whereabouts.hosts
        name = f"nodealer-{secrets.token_hex(8)}"
        service = ServiceInfo(
            SERVICE,
            f"{name}.{SERVICE}",
            port=port,
            properties={"table": table, **dict(zip(_HOST_KEYS, outside or ours, strict=False))},
            server=f"{name}.local.",
            parsed_addresses=list(ours),
        )
        # The name is random, so we skip the second or more of asking whether it is taken.
        broadcasts = await zeroconf.async_register_service(service, cooperating_responders=True)
        await broadcasts

    async def _browse(self, zeroconf: "AsyncZeroconf") -> None:
        from zeroconf import DNSQuestionType
        from zeroconf.asyncio import AsyncServiceBrowser

        lookups: set[asyncio.Task[None]] = set()

        def changed(name: str, state_change: "ServiceStateChange", **_: object) -> None:
            if state_change is not state_change.Removed and len(lookups) < MAX_LOOKUPS:
                _start(self._look_up(zeroconf, name), lookups)

        # A unicast answer would reach only one of the programs that share this machine's port.
        browser = AsyncServiceBrowser(
            zeroconf.zeroconf, SERVICE, handlers=[changed], question_type=DNSQuestionType.QM
        )
        try:
            await asyncio.Event().wait()
        finally:
            await browser.async_cancel()
            await cancel(lookups)

    async def _look_up(self, zeroconf: "AsyncZeroconf", name: str) -> None:
        service = await zeroconf.async_get_service_info(SERVICE, name, LOOKUP_MILLISECONDS)
        if not service or not service.port:
            return
        record = service.decoded_properties
        table = record.get("table") or ""
        hosts = _hosts_to_try(record, (*self._whereabouts.hosts, *self._whereabouts.addresses))
        if hosts and _TABLE_ID.fullmatch(table):
            addresses = [Address(host, service.port) for host in hosts]
            asyncio.get_running_loop().call_soon(self._tell, table, addresses)

    def _tell(self, table: str, addresses: list[Address]) -> None:
        if self._found:
            self._found(table, addresses)


def _start(work: Coroutine[Any, Any, None], tasks: set[asyncio.Task[None]]) -> asyncio.Task[None]:
    def finish(task: asyncio.Task[None]) -> None:
        tasks.remove(task)
        if not task.cancelled():
            task.exception()  # a malformed record, say: players can do without

    task = asyncio.create_task(work)
    tasks.add(task)
    task.add_done_callback(finish)
    return task


async def _wait(event: asyncio.Event, seconds: float | None) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


async def _shut(zeroconf: "AsyncZeroconf", working: asyncio.Task[None]) -> None:
    await cancel([working])
    await zeroconf.async_close()


def _hosts_to_try(record: Mapping[str, str | None], ours: Sequence[str]) -> list[str]:
    named = dict.fromkeys(record.get(key) or "" for key in _HOST_KEYS)
    hosts = [host for host in named if host in ours or _is_another_machine(host)]
    # Two machines may both own an address, such as Docker's. Dialling that would reach ourselves.
    return [host for host in hosts if host not in ours] or hosts


def _is_another_machine(host: str) -> bool:
    ip = as_ip(host)
    if ip and (ip.is_unspecified or ip.is_multicast):
        return False
    return is_host(host) and not is_loopback(host)
