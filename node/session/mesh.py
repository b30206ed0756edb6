"""Finding each other again: when a node or the link is lost, every node becomes a broker."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from node.failure import Failure
from node.net.addresses import DEFAULT_PORT, Address
from node.session.desk import Desk
from protocol.charter import Charter, Place
from protocol.peers import Peers

Addresses = tuple[Address, ...]  # the ways to one broker

_STRAGGLER_SECONDS = 10.0


def invitations(command: str, hosts: Sequence[str], port: int, table: str = "") -> tuple[str, ...]:
    """The exact lines for friends to type."""
    places = [str(Address(host, port)).removesuffix(f":{DEFAULT_PORT}") for host in hosts[:3]]
    option = f" --table {table}" if table else ""
    return tuple(f"nodealer {command} {place}{option}" for place in places)


def addresses_of(place: Place) -> Addresses:
    return tuple(Address(host, place.port) for host in place.hosts)


def places_of(nodes: Iterable[int], charter: Charter, peers: Peers) -> list[Place]:
    """Where these nodes were last known to be."""
    heard = {node: peer.beat.place for node, peer in peers.latest.items()}
    return [heard.get(node, charter.members[node].place) for node in nodes]


class Mesh:
    """Repeats are harmless, so there is no election: all serve, and all dial all."""

    def __init__(self, desk: Desk, table: bytes) -> None:
        self._desk, self._table = desk, table.hex()
        self._spread = False
        self._dialled: set[Place] = set()

    def is_needed(self, nodes: Sequence[int], peers: Peers) -> bool:
        """A mesh multiplies the traffic, so a node that may just be slow is given time.

        As long as any of them is heard, the link is not to blame.
        """
        if self._spread or not self._desk.network.connected:
            return True
        if nodes and not any(map(peers.is_here, nodes)):
            return True
        return any(peers.silence(node) > _STRAGGLER_SECONDS for node in nodes)

    def reach(self, places: Iterable[Place], *, serve: bool = True) -> None:
        desk = self._desk
        for place in set(places) - self._dialled:
            self._dialled.add(place)
            desk.network.dial(*addresses_of(place))
        if not self._spread:
            self._spread = True
            desk.discovery.browse(self._on_announcement)
            if serve:
                desk.spawn(self.serve())

    async def serve(self) -> None:
        with suppress(Failure):  # the other nodes' brokers will have to do
            await self._desk.network.serve()
            self._desk.discovery.announce(self._table, self._desk.network.port)

    def _on_announcement(self, table: str, addresses: list[Address]) -> None:
        own = set(addresses_of(self._desk.place))
        if table == self._table and not own & set(addresses):
            self._desk.network.dial(*addresses)
