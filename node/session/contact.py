"""Keeping a running table reachable, for its own nodes and for spectators."""

from node.events import Listening
from node.session.channel import Channel
from node.session.desk import Desk
from node.session.mesh import Mesh, addresses_of, invitations, places_of
from protocol.advert import Advert, short_id
from protocol.charter import Place
from protocol.table import Table

_MAX_PLACES = 32  # so that a node which keeps moving cannot fill our disk


class Contact:
    """In local play no port is held, and this does nothing."""

    def __init__(self, desk: Desk, channel: Channel, table: Table, mesh: Mesh) -> None:
        self._desk, self._channel, self._table, self._mesh = desk, channel, table, mesh
        self._saved = {member.place for member in table.charter.members}

    async def come_back(self) -> None:
        """After a resume, any broker may be gone, and any node may have moved."""
        desk = self._desk
        if desk.network.port:
            await self._mesh.serve()
            self.reach_everyone()
            desk.show(invitations=invitations("resume --broker", *desk.place))
            address = addresses_of(desk.place)[0]
            desk.report(Listening(str(address), short_id(self._channel.table)))

    def reach_everyone(self) -> None:
        if self._desk.network.port:
            self._mesh.reach(self._places())

    async def attend(self) -> None:
        table = self._table
        if not self._desk.network.port:
            return
        if self._needs_the_others() and self._mesh.is_needed(table.reseat.others, table.peers):
            self.reach_everyone()
        for place in set(self._places()) - self._saved:
            if len(self._saved) < _MAX_PLACES:
                self._saved.add(place)
                await self._channel.keep(("broker", addresses_of(place)))
        if table.is_first():
            self._channel.advertise(self._advert())

    def _places(self) -> list[Place]:
        table = self._table
        return places_of(table.reseat.others, table.charter, table.peers)

    def _needs_the_others(self) -> bool:
        """After the game, that is for a rematch, or while they lack the last step."""
        return not self._table.log.finished or self._desk.attended or bool(self._table.awaited())

    def _advert(self) -> Advert:
        charter = self._table.charter
        return Advert(
            table=charter.table,
            game=charter.terms.game,
            rules_version=charter.terms.rules_version,
            host=charter.name_of(0),
            seats=len(charter.seats),
            taken=len(charter.seats),
            started=True,
            password_check=self._channel.lock.check,
        )
