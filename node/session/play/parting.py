"""Going on without a node: our own, by `leave`, or another, by `drop`."""

import time

from engines.seats import read_seat
from engines.sentences import Sentence
from node.failure import Failure
from node.session.desk.display import Display
from node.session.machines import PlayersMachine
from node.session.play.alerts import command_for
from node.session.refusal import GAME_OVER, Refusal
from protocol.effects import Effects
from protocol.status import Status

_LEAVING_SECONDS = 20.0
_ALONE = Sentence("leave.alone", "no other node is here to take your seat; `quit` saves the game")
_NOT_RUNNING = Sentence(
    "leave.not-running", "the table must be running before you can leave; `quit` works now"
)


def has_company(status: Status) -> bool:
    return any(map(status.is_here, status.others))


class Parting:
    def __init__(self, table: PlayersMachine, display: Display) -> None:
        self._table, self._notify = table, display.notify
        self._leaving_since = time.monotonic()  # a resumed node may be leaving already

    def leave(self, status: Status) -> Effects:
        if not has_company(status):
            raise Refusal(_ALONE)
        if not status.running:
            raise Refusal(_NOT_RUNNING)
        self._leaving_since = time.monotonic()
        return self._table.leave()

    def attend(self, status: Status) -> None:
        if status.heir is not None and time.monotonic() - self._leaving_since > _LEAVING_SECONDS:
            raise Failure(
                Sentence(
                    "leave.not-taken",
                    "{name} has not taken your seat; resume to try again, or be dropped",
                    name=status.charter.name_of(status.heir),
                )
            )

    def vote(self, status: Status, text: str, *, against: bool) -> None:
        if status.log.finished and not (status.awaited or status.ballot.against):
            raise Refusal(GAME_OVER)
        node = _node_named(status, text, "drop" if against else "keep")
        name = status.charter.name_of(node)
        if against:
            self._notify(Sentence("vote.drop", "You vote to go on without {name}.", name=name))
        elif node in status.ballot.against:
            self._notify(Sentence("vote.keep", "You vote to wait for {name}.", name=name))
        else:
            raise Refusal(Sentence("vote.none", "you have not voted to drop {name}", name=name))
        self._table.vote(node, against=against)


def _node_named(status: Status, text: str, word: str) -> int:
    """Naming a bot must not drop the person whose machine it runs on."""
    charter = status.charter
    seat, _ = read_seat(text.split(), charter.names)
    name, node = charter.names[seat], status.log.seat_nodes[seat]
    if charter.seats[seat].node in status.ballot.out:
        raise Refusal(
            Sentence("vote.agreed", "it is already agreed to go on without {name}", name=name)
        )
    if cheats := [cheat for cheat in status.ballot.cheats if charter.name_of(cheat) == name]:
        return cheats[0]  # if it has left, its heir stays
    if node in status.voices:
        raise Refusal(
            Sentence(
                "vote.own-seat",
                "{name} is played on this machine; `leave` gives up your own seat",
                name=name,
            )
        )
    node = status.speaker(node)
    if (owner := charter.name_of(node)) != name:
        raise Refusal(
            Sentence(
                "vote.bot",
                "{name} is a bot at {owner}'s; {command} is for both",
                name=name,
                owner=owner,
                command=command_for(word, charter, node),
            )
        )
    return node
