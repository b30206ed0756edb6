"""Giving up our own seats, by `leave`."""

import time

from engines.sentences import Sentence
from node.failure import Failure
from node.session.machines import PlayersMachine
from node.session.refusal import Refusal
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
    def __init__(self, table: PlayersMachine) -> None:
        self._table = table
        self._leaving_since = time.monotonic()  # a resumed node may be leaving already

    def check_leaving(self, status: Status) -> None:
        if not has_company(status):
            raise Refusal(_ALONE)
        if not status.running:
            raise Refusal(_NOT_RUNNING)

    def leave(self, status: Status) -> Effects:
        self.check_leaving(status)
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
