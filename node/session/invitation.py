"""Keeping a lobby reachable: the host says where it is, and a guest who has lost it looks again."""

from collections.abc import Sequence

from node.net.addresses import DEFAULT_PORT, Address, is_loopback
from node.session.desk import Desk
from node.session.mesh import Mesh
from node.view.events import Listening
from protocol.advert import short_id


def invitations(command: str, hosts: Sequence[str], port: int, table: str = "") -> tuple[str, ...]:
    """The exact lines for friends to type."""
    option = f" --table {table}" if table else ""
    return tuple(f"nodealer {command} {_as_typed(host, port)}{option}" for host in hosts[:3])


def _as_typed(host: str, port: int) -> str:
    if port == DEFAULT_PORT:
        return host
    # To a shell, the brackets of an IPv6 address would be a pattern.
    return f'"{Address(host, port)}"' if ":" in host else str(Address(host, port))


class Invitation:
    """The host's side. In local play no port is held, and this does nothing."""

    def __init__(self, desk: Desk, table: bytes, broker: Address | None) -> None:
        self._desk, self._table, self._broker = desk, table, broker
        self._mesh = Mesh(desk, table)
        self._told: Address | None = None

    def attend(self) -> None:
        network, broker = self._desk.network, self._broker
        if not network.port:
            return
        if broker is None or network.is_lost:
            self._mesh.stand_in(for_good=broker is None)
        self._mesh.announce()
        self._mesh.search(False)
        if broker and (network.hears(broker) or not network.serving):
            self._invite_to(broker)
        else:
            hosts, port = network.place
            self._show(Address(hosts[0], port), invitations("join", hosts, port))

    def _invite_to(self, broker: Address) -> None:
        hosts = self._desk.place.hosts
        # To friends, a broker on our loopback is at our own addresses.
        if is_loopback(hosts[0]) or not is_loopback(broker.host):
            hosts = (broker.host,)
        self._desk.discovery.announce(self._table.hex(), broker.port, [broker.host])
        self._show(broker, invitations("join", hosts, broker.port, short_id(self._table)))

    def _show(self, address: Address, lines: tuple[str, ...]) -> None:
        self._desk.show(hosting=True, invitations=lines)
        if address != self._told:
            self._told = address
            self._desk.report(Listening(str(address), short_id(self._table)))


class Lookout:
    """A guest's side."""

    def __init__(self, desk: Desk, table: bytes) -> None:
        self._desk, self._mesh = desk, Mesh(desk, table)

    def attend(self) -> None:
        """After a game our own broker may be running, and then no link ever seems lost."""
        network = self._desk.network
        self._mesh.search(network.is_lost or network.serving)
