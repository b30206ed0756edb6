"""Keeping a lobby reachable: its host says where it is."""

from collections.abc import Sequence

from node.net.addresses import DEFAULT_PORT, Address, is_loopback
from node.session.desk.display import Display
from node.session.desk.lan import Lan
from node.session.reach.mesh import Mesh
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
    """In local play no port is held, and this does nothing."""

    def __init__(
        self, lan: Lan, mesh: Mesh, display: Display, table: bytes, broker: Address | None
    ) -> None:
        self._lan, self._mesh, self._display = lan, mesh, display
        self._table, self._broker = table, broker
        self._told: Address | None = None

    def attend(self) -> None:
        network, broker = self._lan.network, self._broker
        if not network.port:
            return
        if broker is None or network.is_lost:
            self._mesh.stand_in(for_good=broker is None)
        self._mesh.announce()
        self._mesh.search(False)
        self._display.show(hosting=True)
        if broker and (network.hears(broker) or not network.serving):
            self._invite_to(broker)
        elif network.serving:  # a guest's broker may still be starting, for a rematch
            hosts, port = network.place
            self._show(Address(hosts[0], port), invitations("join", hosts, port))

    def _invite_to(self, broker: Address) -> None:
        hosts = self._lan.network.place.hosts
        # To friends, a broker on our loopback is at our own addresses.
        if is_loopback(hosts[0]) or not is_loopback(broker.host):
            hosts = (broker.host,)
        self._lan.discovery.announce(self._table.hex(), broker.port, [broker.host])
        self._show(broker, invitations("join", hosts, broker.port, short_id(self._table)))

    def _show(self, address: Address, lines: tuple[str, ...]) -> None:
        self._display.show(invitations=lines)
        if address != self._told:
            self._told = address
            self._display.report(Listening(str(address), short_id(self._table)))
