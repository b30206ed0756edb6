"""Finding tables on the LAN by multicast DNS. Where that is unavailable, nothing happens."""

import asyncio
import re
import secrets
from collections.abc import Callable, Coroutine, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from node.net.addresses import (
    MAX_HOSTS,
    Address,
    as_ip,
    is_host,
    is_loopback,
    own_hosts,
    sole_host,
)
from node.net.background import cancel, preload, silence

if TYPE_CHECKING:
    from zeroconf import ServiceStateChange
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

SERVICE = "_nodealer._tcp.local."
MAX_LOOKUPS = 128
LOOKUP_MILLISECONDS = 3000

_TABLE_ID = re.compile(r"[0-9a-fA-F]{1,128}")
# Hosts travel as text, because address records have no order and cannot hold a broker's name.
_HOST_KEYS = [f"host{n}" for n in range(MAX_HOSTS)]

Found = Callable[[str, list[Address]], None]

silence("zeroconf")


class Discovery:
    """Announces our tables and hears of others'. With a loopback bind it is off."""

    def __init__(self, bind: str | None) -> None:
        self._host = sole_host(bind)
        self._off = self._host is not None and is_loopback(self._host)
        self._zeroconf: AsyncZeroconf | None = None
        self._browsers: list[AsyncServiceBrowser] = []
        self._announced: set[tuple[str, int, tuple[str, ...]]] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    def announce(self, table: str, port: int, hosts: Sequence[str] | None = None) -> None:
        """Say, until `close`, that this table is at the broker on this port, ours by default."""
        # To the others, a broker on our loopback is at our own addresses.
        outside = tuple(host for host in hosts or () if not is_loopback(host))
        if not self._off and (table, port, outside) not in self._announced:
            self._announced.add((table, port, outside))
            self._start(self._register(table, port, outside))

    def browse(self, found: Found) -> None:
        """Call `found` with each table's id and addresses, perhaps twice. Anyone can send them."""
        if not self._off:
            self._start(self._browse(found))

    async def close(self) -> None:
        self._off = True
        await cancel(self._tasks)
        while self._browsers:
            await self._browsers.pop().async_cancel()
        zeroconf, self._zeroconf = self._zeroconf, None
        if zeroconf:
            await zeroconf.async_close()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finish)

    def _finish(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if not task.cancelled():
            task.exception()  # no multicast here, or a malformed record: players can do without

    async def _open(self) -> "AsyncZeroconf":
        await preload("zeroconf.asyncio")
        from zeroconf.asyncio import AsyncZeroconf

        if not self._zeroconf:
            self._zeroconf = AsyncZeroconf(interfaces=own_hosts(self._host))
        return self._zeroconf

    async def _register(self, table: str, port: int, outside: Sequence[str]) -> None:
        zeroconf = await self._open()
        from zeroconf import ServiceInfo

        ours = own_hosts(self._host)
        name = f"nodealer-{secrets.token_hex(8)}"
        service = ServiceInfo(
            SERVICE,
            f"{name}.{SERVICE}",
            port=port,
            properties={"table": table, **dict(zip(_HOST_KEYS, outside or ours, strict=False))},
            server=f"{name}.local.",
            parsed_addresses=ours,
        )
        # The name is random, so we skip the second or more of asking whether it is taken.
        broadcasts = await zeroconf.async_register_service(service, cooperating_responders=True)
        await broadcasts

    async def _browse(self, found: Found) -> None:
        zeroconf = await self._open()
        from zeroconf import DNSQuestionType
        from zeroconf.asyncio import AsyncServiceBrowser

        def changed(name: str, state_change: "ServiceStateChange", **_: object) -> None:
            gone = state_change is state_change.Removed
            if not gone and not self._off and len(self._tasks) < MAX_LOOKUPS:
                self._start(self._look_up(zeroconf, name, found))

        # A unicast answer would reach only one of the programs that share this machine's port.
        browser = AsyncServiceBrowser(
            zeroconf.zeroconf, SERVICE, handlers=[changed], question_type=DNSQuestionType.QM
        )
        self._browsers.append(browser)

    async def _look_up(self, zeroconf: "AsyncZeroconf", name: str, found: Found) -> None:
        service = await zeroconf.async_get_service_info(SERVICE, name, LOOKUP_MILLISECONDS)
        if not service or not service.port:
            return
        record = service.decoded_properties
        table = record.get("table") or ""
        hosts = _hosts_to_try(record, own_hosts(self._host))
        if hosts and _TABLE_ID.fullmatch(table):
            addresses = [Address(host, service.port) for host in hosts]
            asyncio.get_running_loop().call_soon(found, table, addresses)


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
