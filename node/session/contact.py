"""Keeping a running table reachable, for its own nodes and for spectators."""

from collections import Counter

from node.net.background import in_thread
from node.saves.reader import explained, read_saved
from node.session.channel import Channel
from node.session.desk import Desk
from node.session.invitation import invitations
from node.session.mesh import Mesh, addresses_of
from node.view.events import Listening
from protocol.advert import Advert, short_id
from protocol.charter import Place
from protocol.table import Table

_MAX_MOVES = 32  # that are saved of each node, so that one which keeps moving cannot fill our disk


class Contact:
    """In local play no port is held, and this does nothing."""

    def __init__(self, desk: Desk, channel: Channel, table: Table, mesh: Mesh) -> None:
        self._desk, self._channel, self._table, self._mesh = desk, channel, table, mesh
        self._saved = {node: member.place for node, member in enumerate(table.charter.members)}
        self._moves: Counter[int] = Counter()
        self._resumed = False
        mesh.locate(table.charter, table.peers)

    async def come_back(self) -> None:
        """After a resume, any broker may be gone, and any node may have moved."""
        if self._desk.network.port:
            self._saved |= await in_thread(self._read_places)
            self._mesh.places |= self._saved
            await self._mesh.serve(for_good=True)
            self.reach_everyone()
            self._resumed = True
            self._say_where_we_are()

    def reach_everyone(self) -> None:
        if self._desk.network.port:
            self._mesh.stand_in()
            self._mesh.reach({*map(self._table.peers.speaker, self._table.reseat.others)})

    async def attend(self) -> None:
        table, mesh, network = self._table, self._mesh, self._desk.network
        if not network.port:
            return
        if table.place != network.place:
            self._say_where_we_are()
        mesh.locate(table.charter, table.peers)
        mesh.places[table.node] = table.place
        if self._needs_the_others():
            mesh.attend(table.peers, table.reseat.others, self._out())
        await self._save_places()
        if table.is_first():
            self._channel.advertise(self._advert())

    def _say_where_we_are(self) -> None:
        desk = self._desk
        place = self._table.place = desk.network.place
        if self._resumed:
            desk.show(invitations=invitations("resume --broker", *place))
            desk.report(Listening(str(addresses_of(place)[0]), short_id(self._channel.table)))

    def _out(self) -> list[int]:
        table = self._table
        out = filter(table.reseat.is_out, range(len(table.charter.members)))
        return [node for node in out if table.peers.speaker(node) != table.node]

    async def _save_places(self) -> None:
        for node, place in list(self._mesh.places.items()):
            is_news = node != self._table.node and place != self._saved[node]
            if is_news and self._moves[node] < _MAX_MOVES:
                self._saved[node] = place
                self._moves[node] += 1
                await self._channel.keep(("place", node, place))

    def _read_places(self) -> dict[int, Place]:
        assert self._channel.save
        saved = read_saved(self._channel.save.path)
        rows = saved.fields("place", range(len(saved.charter.members)), object)
        with explained(saved.path):
            return {node: Place.read(place) for node, place in rows}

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
