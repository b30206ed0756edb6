"""Keeping a running table reachable, for its own nodes and for spectators."""

from collections import Counter

from node.net.background import in_thread
from node.net.network import Network
from node.saves.reader import explained, read_saved
from node.session.desk.display import Display
from node.session.machines import PlayersMachine
from node.session.reach.channel import Channel
from node.session.reach.invitation import invitations
from node.session.reach.mesh import Mesh, addresses_of
from node.view.events import Listening
from protocol.advert import Advert, short_id
from protocol.charter import NODE, Charter, Place
from protocol.status import Status

_MAX_MOVES = 32  # that are saved of each node, so that one which keeps moving cannot fill our disk


class Contact:
    """In local play no port is held, and this does nothing."""

    def __init__(
        self,
        network: Network,
        mesh: Mesh,
        channel: Channel,
        table: PlayersMachine,
        display: Display,
    ) -> None:
        self._network, self._mesh, self._channel = network, mesh, channel
        self._table, self._display = table, display
        status = table.status()
        self._saved = {node: member.place for node, member in enumerate(status.charter.members)}
        self._moves: Counter[int] = Counter()
        self._resumed = False
        mesh.locate(status)
        self._say_where_we_are()

    async def come_back(self, status: Status) -> None:
        """After a resume, any broker may be gone, and any node may have moved."""
        if self._network.port:
            self._saved |= await in_thread(self._read_places)
            self._mesh.places |= self._saved
            await self._mesh.serve(for_good=True)
            self.reach_everyone(status)
            self._resumed = True
            self._say_where_we_are()

    def reach_everyone(self, status: Status) -> None:
        if self._network.port:
            self._mesh.stand_in()
            self._mesh.reach({*map(status.speaker, status.others)})

    async def attend(self, status: Status, *, needs_the_others: bool) -> None:
        mesh = self._mesh
        if not self._network.port:
            return
        if self._place != self._network.place:
            self._say_where_we_are()
        mesh.locate(status)
        mesh.places[status.node] = self._place
        if needs_the_others:
            out = [node for node in status.ballot.out if status.speaker(node) != status.node]
            mesh.attend(status.nodes, status.others, out)
        await self._save_places(status.node)
        if status.is_first:
            self._channel.advertise(self._advert(status.charter))

    def _say_where_we_are(self) -> None:
        place = self._place = self._network.place
        self._table.move_to(place)
        if self._resumed:
            address = str(addresses_of(place)[0])
            self._display.show(invitations=invitations("resume --broker", *place))
            self._display.report(Listening(address, short_id(self._channel.table)))

    async def _save_places(self, own: int) -> None:
        for node, place in list(self._mesh.places.items()):
            if node != own and place != self._saved.get(node) and self._moves[node] < _MAX_MOVES:
                self._saved[node] = place
                self._moves[node] += 1
                await self._channel.keep(("place", node, place))

    def _read_places(self) -> dict[int, Place]:
        assert self._channel.save
        saved = read_saved(self._channel.save.path)
        rows = saved.fields("place", NODE, object)
        with explained(saved.path):
            return {node: Place.read(place) for node, place in rows}

    def _advert(self, charter: Charter) -> Advert:
        return Advert(
            table=charter.table,
            game=charter.terms.game,
            rules_version=charter.terms.rules_version,
            host=charter.name_of(0),
            seats=len(charter.seats),
            taken=len(charter.seats),
            started=True,
            password_check=self._channel.lock.check,
            package=charter.terms.package,
        )
