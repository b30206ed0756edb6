"""Finding tables: by their adverts on a broker, and on the LAN by discovery."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Self

from engines.sentences import Sentence, series
from node.failure import Failure
from node.net.addresses import Address, is_loopback
from node.net.background import cancel
from node.net.discovery import Discovery
from node.net.network import Network
from node.view.events import Sighting
from protocol.advert import ADVERTS, Advert, short_id
from protocol.wire import Unreadable

SEARCH_SECONDS = 5.0
_ROUND_SECONDS = 0.8  # in which every table on a broker has advertised
_STALE_SECONDS = 3.0
_MAX_TABLES = 256
_MAX_NAMED = 8  # in a message


class Found(NamedTuple):
    advert: Advert
    address: Address

    @property
    def sighting(self) -> Sighting:
        ad = self.advert
        where = (short_id(ad.table), str(self.address))
        return Sighting(*where, ad.game, ad.host, ad.seats, ad.taken, ad.started, ad.locked)


class Finder:
    """Listens on one broker, or with no address on every broker that the LAN announces."""

    def __init__(self, bind: str | None, address: Address | None) -> None:
        self._address = address
        self._network = Network(bind)
        self._discovery = Discovery(self._network.whereabouts)
        self._adverts: dict[bytes, tuple[Advert, float]] = {}
        self._reached: dict[tuple[str, Address], None] = {}  # tables and brokers, oldest first
        self._dialling: dict[tuple[str, frozenset[Address]], asyncio.Task[None]] = {}
        self._watching: list[asyncio.Task[None]] = []
        self.trouble = ""  # why an announced table could not be reached

    async def __aenter__(self) -> Self:
        self._network.listen(ADVERTS, self._on_advert)
        if self._address:
            await self._network.connect(self._address)
        else:
            self._watching.append(asyncio.create_task(self._network.keep_watch()))
            self._discovery.browse(self._on_announcement)
        return self

    async def __aexit__(self, *error: object) -> None:
        self._discovery.stop_browsing()
        await cancel([*self._watching, *self._dialling.values()])
        await asyncio.gather(self._network.close(), self._discovery.close())

    @property
    def is_on_a_network(self) -> bool:
        return bool(self._network.whereabouts.offered)

    def tables(self) -> list[Found]:
        self._forget_stale()
        brokers = {table: at for table, at in reversed(self._reached) if self._network.hears(at)}
        return [
            Found(advert, address)
            for advert, _ in self._adverts.values()
            if (address := self._address or brokers.get(advert.table.hex()))
        ]

    async def wait_for(self, wanted: Callable[[Advert], bool], *, only_one: bool) -> None:
        """Until such a table shows, and unless there can be only one, until any others have."""
        deadline = time.monotonic() + SEARCH_SECONDS
        while time.monotonic() < deadline:
            if any(wanted(found.advert) for found in self.tables()):
                await asyncio.sleep(0 if only_one else _ROUND_SECONDS)
                return
            await asyncio.sleep(0.05)

    def _on_advert(self, data: bytes) -> None:
        with suppress(Unreadable):
            advert = Advert.read(data)
            self._forget_stale()
            if advert.table in self._adverts or len(self._adverts) < _MAX_TABLES:
                self._adverts[advert.table] = (advert, time.monotonic())

    def _forget_stale(self) -> None:
        oldest = time.monotonic() - _STALE_SECONDS
        self._adverts = {table: seen for table, seen in self._adverts.items() if seen[1] > oldest}

    def _on_announcement(self, table: str, addresses: list[Address]) -> None:
        key = (table, frozenset(addresses))
        if key not in self._dialling and len(self._dialling) < _MAX_TABLES:
            self._dialling[key] = asyncio.create_task(self._reach(table, addresses))
            self._dialling[key].add_done_callback(lambda _: self._dialling.pop(key))

    async def _reach(self, table: str, addresses: list[Address]) -> None:
        """Discovery repeats itself, so a table that cannot be reached now is tried again."""
        self._hang_up_on_the_silent()
        if len(self._reached) < _MAX_TABLES:
            try:
                self._reached[table, await self._network.connect(*addresses)] = None
            except Failure as failure:
                self.trouble = failure.reason

    def _hang_up_on_the_silent(self) -> None:
        for table, broker in list(self._reached):
            if not self._network.hears(broker):
                del self._reached[table, broker]
                self._network.hang_up(broker)


def _check_reach(bind: str | None, address: Address | None) -> None:
    if address is None and bind and is_loopback(bind):
        raise Failure(
            Sentence(
                "table.no-discovery",
                "there is no discovery on {bind}: give an address, as HOST[:PORT]",
                bind=bind,
            )
        )


async def list_tables(bind: str | None, address: Address | None) -> list[Found]:
    _check_reach(bind, address)
    async with Finder(bind, address) as finder:
        await asyncio.sleep(2 * _ROUND_SECONDS if address else _STALE_SECONDS)
        return finder.tables()


async def find_table(
    bind: str | None, address: Address | None, prefix: str, *, watching: bool, started: bool = False
) -> Found:
    """The one table that is meant, or a Failure that says what there is instead.

    Whoever wants a seat means a lobby, or with `started` a running game, if there is one.
    """

    def named(advert: Advert) -> bool:
        return advert.table.hex().startswith(prefix.lower())

    _check_reach(bind, address)
    async with Finder(bind, address) as finder:
        await finder.wait_for(named, only_one=bool(prefix))
        tables = [found for found in finder.tables() if named(found.advert)]
    if not watching:
        tables = [found for found in tables if found.advert.started == started] or tables[:1]
    if len(tables) > 1:
        adverts = [found.advert for found in tables[:_MAX_NAMED]]
        choices = series(
            Sentence(
                "table.choice",
                "{id} ({host}'s {game})",
                id=short_id(ad.table),
                host=ad.host,
                game=ad.game,
            )
            for ad in adverts
        )
        raise Failure(
            Sentence(
                "table.several",
                "there are several tables; choose with --table: {choices}",
                choices=choices,
            )
        )
    if tables:
        return tables[0]
    raise Failure(_why_none(finder, bind, address, prefix))


def _why_none(finder: Finder, bind: str | None, address: Address | None, prefix: str) -> str:
    tag = f" {prefix}" if prefix else ""
    if address:
        return Sentence(
            "table.none-at-broker",
            "the broker at {address} has no table{tag}",
            address=address,
            tag=tag,
        )
    if finder.trouble:
        return Sentence(
            "table.unreachable", "a table is announced, but {trouble}", trouble=finder.trouble
        )
    if bind and not finder.is_on_a_network:
        return Sentence(
            "table.bind-is-gone",
            "no table{tag} was found: {bind} is on no network of this machine",
            tag=tag,
            bind=bind,
        )
    if not finder.is_on_a_network:
        return Sentence(
            "table.no-network", "no table{tag} was found: this machine is on no network", tag=tag
        )
    return Sentence(
        "table.none-found",
        "no table{tag} was found on the LAN; if one is open, a firewall or the "
        "Wi-Fi blocks discovery: type the line that the host's screen shows",
        tag=tag,
    )
