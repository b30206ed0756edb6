"""A node's whole view of MQTT: its links to brokers, and perhaps a broker of its own."""

import asyncio
import socket
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from paho.mqtt.client import topic_matches_sub

from node.failure import Failure
from node.net.addresses import LOOPBACK, MAX_HOSTS, Address, is_host, is_loopback, sole_host
from node.net.background import preload
from node.net.connection import DIAL_SECONDS, MAX_PACKET, first_connection, open_connection
from node.net.link import Link
from node.net.ports import hold_port

if TYPE_CHECKING:
    from node.net.broker import Broker

MAX_LINKS = 32
_HEADER_BYTES = 8  # the most that MQTT adds to a topic and its payload


class Network:
    """Publishes and listens on every link at once. A message may be lost, or come twice."""

    def __init__(self, bind: str | None) -> None:
        self.port = 0
        self.serving = False
        self._host = sole_host(bind)
        self._socket: socket.socket | None = None
        self._broker: Broker | None = None
        self._starting = asyncio.Lock()
        self._links: dict[frozenset[Address], Link] = {}
        self._listeners: dict[str, Callable[[bytes], None]] = {}
        self._closed = False

    @property
    def connected(self) -> bool:
        return any(link.up.is_set() for link in self._links.values())

    def reserve(self, port: int = 0) -> int:
        """Hold a port for our own broker: this one, or with 0 any. Returns the port held."""
        if self._socket and port in (0, self.port):
            return self.port
        if self._broker:
            raise Failure(f"this node's broker already runs on port {self.port}")
        held = hold_port(self._host, port)
        if self._socket:
            self._socket.close()
        self._socket = held
        self.port = int(held.getsockname()[1])
        return self.port

    async def serve(self) -> None:
        """Start the embedded broker on the reserved port, and link to it."""
        await preload("node.net.broker")
        from node.net.broker import Broker

        async with self._starting:
            if self.serving or self._closed:
                return
            self.reserve()
            assert self._socket
            if not self._broker:
                broker = Broker()
                await broker.start(self._socket)
                self._broker = broker
            await self.connect(Address(self._host or LOOPBACK, self.port))
            self.serving = True

    async def connect(self, *addresses: Address) -> Address:
        """Keep a lasting link to the first of these that answers, or fail within seconds."""
        if not addresses:
            raise Failure("there is no address to connect to")
        deadline = asyncio.get_running_loop().time() + DIAL_SECONDS + 0.5
        address = next(filter(self._is_linked, addresses), None) or await self._link(addresses)
        key = next(key for key, link in self._links.items() if link.address == address)
        try:
            async with asyncio.timeout_at(deadline):
                await self._links[key].up.wait()
        except TimeoutError:
            self._unlink(key)
            raise Failure(f"the broker at {address} let us in, then stopped answering") from None
        return address

    def dial(self, *addresses: Address) -> None:
        """Keep a link to whichever of one peer's addresses answers, trying quietly for ever."""
        usable = list(filter(self._may_dial, dict.fromkeys(addresses)))[:MAX_HOSTS]
        key = frozenset(usable)
        if usable and key not in self._links and len(self._links) < MAX_LINKS and not self._closed:
            self._links[key] = Link(usable, self._listeners, self._deliver, self._is_linked)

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
            if self._broker:
                await self._broker.close()
            if self._socket:
                self._socket.close()
            self.serving = False

    async def _link(self, addresses: Sequence[Address]) -> Address:
        attempts = (open_connection(address, self._deliver) for address in addresses)
        connection = await first_connection(attempts)
        address = connection.address
        if self._closed:
            connection.abort()
            raise Failure("the network is closed")
        if self._is_linked(address):  # another link got there meanwhile
            connection.abort()
            return address
        key = frozenset([address])
        self._unlink(key)
        self._links[key] = Link(
            [address], self._listeners, self._deliver, self._is_linked, connection
        )
        return address

    def _unlink(self, key: frozenset[Address]) -> None:
        if link := self._links.pop(key, None):
            link.stop()

    def _may_dial(self, address: Address) -> bool:
        if self._host and is_loopback(self._host) and not is_loopback(address.host):
            return False
        return is_host(address.host) and 0 < address.port < 65536

    def _is_linked(self, address: Address) -> bool:
        return any(link.address == address for link in self._links.values())

    def _wake_links(self) -> None:
        for link in self._links.values():
            link.wake()

    def _deliver(self, topic: str, payload: bytes) -> None:
        for wanted, receive in list(self._listeners.items()):
            if wanted == topic or topic_matches_sub(wanted, topic):
                receive(payload)
