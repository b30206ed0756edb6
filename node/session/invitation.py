"""Keeping a lobby reachable: the host says where it is, and a guest who has lost it looks again."""

from node.events import Listening
from node.net.addresses import Address, is_loopback
from node.session.desk import Desk
from node.session.mesh import Mesh, invitations
from protocol.advert import short_id
from protocol.charter import Place


class Invitation:
    """The host's side. In local play no port is held, and this does nothing."""

    def __init__(self, desk: Desk, table: bytes, broker: Address | None) -> None:
        self._desk, self._table, self._broker = desk, table, broker
        self._place = Place()

    def attend(self) -> None:
        if self._desk.place != self._place:
            self._place = self._desk.place
            self._invite()

    def _invite(self) -> None:
        desk, broker, table = self._desk, self._broker, short_id(self._table)
        hosts, port = self._place
        address = broker or Address(hosts[0], port)
        # To friends, a broker on our loopback is at our own addresses.
        if broker and (is_loopback(hosts[0]) or not is_loopback(broker.host)):
            hosts = (broker.host,)
        desk.discovery.announce(self._table.hex(), address.port, hosts if broker else None)
        lines = invitations("join", hosts, address.port, table if broker else "")
        desk.show(hosting=True, invitations=lines)
        desk.report(Listening(str(address), table))


class Lookout:
    """A guest's side."""

    def __init__(self, desk: Desk, table: bytes) -> None:
        self._desk, self._mesh = desk, Mesh(desk, table)

    def attend(self) -> None:
        if not self._desk.network.connected:
            self._mesh.reach((), serve=False)
