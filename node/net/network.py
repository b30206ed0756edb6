"""A node's whole view of MQTT: its links to brokers, and perhaps a broker of its own."""

import asyncio
from collections.abc import Callable, Collection, Hashable, Sequence
from contextlib import suppress
from functools import partial

from paho.mqtt.client import topic_matches_sub

from engines.sentences import Sentence
from node.failure import Failure
from node.net.addresses import MAX_HOSTS, Address, is_host, is_loopback
from node.net.background import preload
from node.net.census import Census
from node.net.connection import (
    DIAL_SECONDS,
    MAX_PACKET,
    NobodyThere,
    Unreachable,
    first_connection,
    open_connection,
)
from node.net.link import Link
from node.net.station import Station
from node.net.whereabouts import Whereabouts
from protocol.charter import Place

MAX_LINKS = 32  # that `dial` makes
PULSE_SECONDS = 0.5
LOST_PULSES = 6  # counted, not timed, so that a stall of our own is held against no broker
_HEADER_BYTES = 8  # the most that MQTT adds to a topic and its payload


class Network:
    """Publishes and listens on every link at once. A message may be lost, or come twice.

    A link that `connect` or `dial` makes is filed under its addresses, and lasts. One that `follow`
    makes is filed under a name, and lasts until it is given other addresses or is folded away.
    """

    def __init__(self, bind: str | None) -> None:
        self.serving = False
        self.whereabouts = Whereabouts(bind)
        self._station = Station(self.whereabouts)
        self._home: Address | None = None  # of our own broker, while it runs
        self._serves_for_good = False
        self._spare = False  # our own broker is to be stopped
        self._starting = asyncio.Lock()
        self._links: dict[Hashable, Link] = {}
        self._quiet: dict[Address, int] = {}  # pulses since each live broker was heard
        self._census: Census | None = None
        self._listeners: dict[str, Callable[[bytes], None]] = {}
        self._closed = False

    @property
    def port(self) -> int:
        return self._station.port

    @property
    def connected(self) -> bool:
        return any(link.up.is_set() for link in self._links.values())

    @property
    def is_lost(self) -> bool:
        """No broker answers any more, whatever has become of the other nodes."""
        return not self._quiet

    @property
    def place(self) -> Place:
        return Place(self.whereabouts.hosts, self.port) if self.port else Place()

    @property
    def brokers(self) -> list[Address]:
        """The live ones, but for our own."""
        return [address for address in self._quiet if address != self._home]

    def hears(self, address: Address) -> bool:
        return address in self._quiet

    def cannot_reach(self, name: Hashable) -> bool:
        """Whether our calls under this name get no answer, not even a refusal."""
        link, ours = self._links.get(name), self.whereabouts.addresses
        if not link or link.address:
            return False
        # Two machines may both own an address, such as Docker's. There we only call ourselves.
        failures = {link.failures.get(at) for at in link.addresses if at.host not in ours}
        return failures == {Unreachable}

    async def keep_watch(self, moved: Callable[[], None] = lambda: None) -> None:
        """Follow the machine's addresses, and listen for the brokers' pulse, until cancelled."""
        whereabouts = self.whereabouts
        while True:
            await asyncio.sleep(PULSE_SECONDS)
            self._take_pulse()
            had, listening = set(whereabouts.addresses), whereabouts.listening
            if await whereabouts.update():
                for link in self._links.values():
                    link.redial_if_from(had.difference(whereabouts.addresses))
                moved()
            if self.port and (self._spare or whereabouts.listening != listening):
                with suppress(Failure):  # the address has gone again
                    await self._hold_afresh()

    # Our own broker

    def reserve(self, port: int = 0) -> int:
        """Hold a port for our own broker: this one, or with 0 any. Returns the port held."""
        return self._station.reserve(port)

    async def serve(self, *, for_good: bool = True) -> None:
        """Start the embedded broker on the reserved port, and link to it."""
        self._serves_for_good |= for_good
        self._spare = False
        await preload("node.net.broker")
        async with self._starting:
            if not (self.serving or self._closed):
                await self._start_broker()

    async def _start_broker(self) -> None:
        await self._station.start()
        self._home = Address(self.whereabouts.home, self.port)
        await self.connect(self._home)
        self.dial(self._home)  # in case the link that got there is one that may be folded away
        self.serving = True

    async def _stop_broker(self) -> None:
        """And let go of its port."""
        self.serving = False
        if self._home:
            self.hang_up(self._home)
        await self._station.stop()
        self._home = None

    async def _hold_afresh(self) -> None:
        """A socket can neither stop listening nor change its address, so it is replaced."""
        async with self._starting:
            goes_on, self._spare = self.serving and not self._spare, False
            await self._stop_broker()
            self._station.reserve_again()
            if goes_on:
                await self._start_broker()

    # Links

    async def connect(self, *addresses: Address) -> Address:
        """Keep a lasting link to the first of these that answers, or fail within seconds."""
        if not addresses:
            raise Failure(Sentence("address.none", "there is no address to connect to"))
        deadline = asyncio.get_running_loop().time() + DIAL_SECONDS + 0.5
        address = next(filter(self._is_linked, addresses), None) or await self._link(addresses)
        key = next(key for key, link in self._links.items() if link.address == address)
        try:
            async with asyncio.timeout_at(deadline):
                await self._links[key].up.wait()
        except TimeoutError:
            self._unlink(key)
            raise Failure(
                Sentence(
                    "broker.stopped",
                    "the broker at {address} let us in, then stopped answering",
                    address=address,
                )
            ) from None
        self._quiet[address] = 0
        return address

    def dial(self, *addresses: Address) -> None:
        """Keep a link to whichever of one peer's addresses answers, trying quietly for ever."""
        usable = self._usable(addresses)
        if sum(map(_lasts, self._links)) < MAX_LINKS:
            self._add_link(frozenset(usable), usable)

    def follow(self, name: Hashable, addresses: Sequence[Address]) -> None:
        """Like `dial`, but in place of the addresses that were given under this name before."""
        usable, link = self._usable(addresses), self._links.get(name)
        if link and link.address not in usable and set(link.addresses) != set(usable):
            self._unlink(name)
        self._add_link(name, usable)

    def hang_up(self, address: Address) -> None:
        """End the link that `connect` made."""
        self._unlink(frozenset([address]))
        self._quiet.pop(address, None)

    def fold(self, rank: Callable[[Address], int], keep: Collection[Hashable] = ()) -> None:
        """Call this while all is well, and the links that add nothing go, with our own broker.

        A link gives way only to one of a lower `rank`. So if all nodes rank the brokers alike, no
        two of them can each give up the one that the other is counting on. A broker that is no
        node's has a rank below 0, and is relied on only if our link to it is a lasting one.
        """
        loose = {key for key in self._links if not _lasts(key) and key not in keep}
        own = frozenset([self._home])
        if self.serving and not self._serves_for_good and len(self._quiet) > 1:
            loose.add(own)
        if not loose:
            self._census = None
        elif not self._census:
            self._census = Census()
        elif self._census.is_over:
            for key in self._spare_links(self._census, rank, loose):
                if key == own:
                    self._spare = True
                else:
                    self._unlink(key)
            self._census = None

    def stop_folding(self) -> None:
        self._census = None

    # Messages

    def listen(self, topic: str, receive: Callable[[bytes], None]) -> None:
        """Call `receive`, in place of any before it, with each message on this topic."""
        self._listeners[topic] = receive
        self._wake_links()

    def ignore(self, topic: str) -> None:
        self._listeners.pop(topic, None)
        self._wake_links()

    def publish(self, topic: str, payload: bytes) -> None:
        """Send on every live link. What is over the cap is dropped, or brokers would cut us off."""
        if len(topic.encode(errors="replace")) + len(payload) + _HEADER_BYTES <= MAX_PACKET:
            for link in self._links.values():
                link.publish(topic, payload)

    async def close(self) -> None:
        """Flush what is queued, through our own broker too, and stop."""
        self._closed = True
        self._listeners.clear()
        async with self._starting:
            await asyncio.gather(*(link.close() for link in self._links.values()))
            await self._stop_broker()

    async def _link(self, addresses: Sequence[Address]) -> Address:
        attempts = (open_connection(a, partial(self._deliver, frozenset([a]))) for a in addresses)
        connection = await first_connection(attempts)
        address = connection.address
        if self._closed:
            connection.abort()
            raise Failure(Sentence("network.closed", "the network is closed"))
        if self._is_linked(address):  # another link got there meanwhile
            connection.abort()
            return address
        key = frozenset([address])
        self._unlink(key)
        deliver = partial(self._deliver, key)
        self._links[key] = Link([address], self._listeners, deliver, self._is_linked, connection)
        return address

    def _add_link(self, key: Hashable, addresses: Sequence[Address]) -> None:
        if addresses and key not in self._links and not self._closed:
            deliver = partial(self._deliver, key)
            self._links[key] = Link(addresses, self._listeners, deliver, self._is_linked)

    def _unlink(self, key: Hashable) -> None:
        if link := self._links.pop(key, None):
            link.stop()

    def _spare_links(
        self, census: Census, rank: Callable[[Address], int], loose: set[Hashable]
    ) -> set[Hashable]:
        order = {
            key: (rank(link.address), key in loose)
            for key, link in self._links.items()
            if link.address
        }
        spare, reliable = set(loose), list[Hashable]()
        for key in sorted(order, key=order.__getitem__):
            if key not in loose or not any(census.covers(better, key) for better in reliable):
                spare.discard(key)
                if order[key][0] >= 0 or _lasts(key):
                    reliable.append(key)
        return spare

    def _take_pulse(self) -> None:
        links = self._links.values()
        gone = {at for link in links for at, why in link.failures.items() if why is NobodyThere}
        self._quiet = {
            address: pulses + 1
            for address, pulses in self._quiet.items()
            if pulses + 1 < LOST_PULSES and (address not in gone or self._is_linked(address))
        }
        self._quiet |= {link.address: 0 for link in links if link.address and link.pulse()}

    def _usable(self, addresses: Sequence[Address]) -> list[Address]:
        return list(filter(self._may_dial, dict.fromkeys(addresses)))[:MAX_HOSTS]

    def _may_dial(self, address: Address) -> bool:
        if self.whereabouts.is_local and not is_loopback(address.host):
            return False
        return is_host(address.host) and 0 < address.port < 65536

    def _is_linked(self, address: Address) -> bool:
        return any(link.address == address for link in self._links.values())

    def _wake_links(self) -> None:
        for link in self._links.values():
            link.wake()

    def _deliver(self, link: Hashable, topic: str, payload: bytes) -> None:
        if self._census:
            self._census.note(link, payload)
        for wanted, receive in list(self._listeners.items()):
            if wanted == topic or topic_matches_sub(wanted, topic):
                receive(payload)


def _lasts(key: Hashable) -> bool:
    return isinstance(key, frozenset)
