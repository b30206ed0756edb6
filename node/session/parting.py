"""Going on without a node: our own, by `leave`, or another, by `drop`."""

import time

from engines.seats import read_seat
from node.failure import Failure
from node.session.alerts import command_for
from node.session.desk import Desk
from node.session.loop import Refusal
from node.view.events import Notice
from protocol.effects import Effects
from protocol.table import Table

_LEAVING_SECONDS = 20.0


class Parting:
    def __init__(self, desk: Desk, table: Table) -> None:
        self._desk, self._table = desk, table
        self._leaving_since = time.monotonic()  # a resumed node may be leaving already

    @property
    def has_company(self) -> bool:
        return any(map(self._table.peers.is_here, self._table.reseat.others))

    def leave(self) -> Effects:
        table = self._table
        if not self.has_company:
            raise Refusal("no other node is here to take your seat; `quit` saves the game")
        if not table.running:
            raise Refusal("the table must be running before you can leave; `quit` works now")
        self._leaving_since = time.monotonic()
        return table.leave()

    def attend(self) -> None:
        heir = self._table.heir
        if heir is not None and time.monotonic() - self._leaving_since > _LEAVING_SECONDS:
            name = self._table.charter.name_of(heir)
            raise Failure(f"{name} has not taken your seat; resume to try again, or be dropped")

    def vote(self, text: str, *, against: bool) -> None:
        table = self._table
        if table.log.finished and not (table.awaited() or table.against):
            raise Refusal("the game is over")
        node = self._node_named(text, "drop" if against else "keep")
        name = table.charter.name_of(node)
        if against:
            table.against.add(node)
            self._desk.report(Notice(f"You vote to go on without {name}."))
        elif node in table.against:
            table.against.remove(node)
            self._desk.report(Notice(f"You vote to wait for {name}."))
        else:
            raise Refusal(f"you have not voted to drop {name}")

    def _node_named(self, text: str, word: str) -> int:
        """Naming a bot must not drop the person whose machine it runs on."""
        table, charter = self._table, self._table.charter
        seat, _ = read_seat(text.split(), charter.names)
        name, node = charter.names[seat], table.log.referee.piles.seat_nodes[seat]
        if table.reseat.is_out(charter.seats[seat].node):
            raise Refusal(f"it is already agreed to go on without {name}")
        if cheats := [cheat for cheat in table.cheats if charter.name_of(cheat) == name]:
            return cheats[0]  # if it has left, its heir stays
        if node in table.voices:
            raise Refusal(f"{name} is played on this machine; `leave` gives up your own seat")
        node = table.peers.speaker(node)
        if (owner := charter.name_of(node)) != name:
            command = command_for(word, charter, node)
            raise Refusal(f"{name} is a bot at {owner}'s; {command} is for both")
        return node
