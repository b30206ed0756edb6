"""What can end a phase. Each carries all that the next phase takes over."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from node.net.addresses import Address
from node.session.play.participant import Participant
from node.session.play.watcher import Newcomer, Watcher
from node.session.reach.channel import Channel
from node.session.reservation import Reservation
from node.session.seating import Layout
from node.view.events import Notice
from protocol.effects import Fact


@dataclass
class Rivalry:
    """Two may propose a rematch at once. The lower node's table stands, and all go there."""

    is_open: bool = True  # our lobby is
    winner: tuple[bytes, Sequence[Address]] | None = None  # a table, and its brokers


class TableSet(NamedTuple):
    """We have a new table of our own."""

    channel: Channel
    reservation: Reservation
    layout: Layout
    broker: Address | None  # somebody else's
    rivalry: Rivalry | None = None


class TableFound(NamedTuple):
    """We have come to another's table."""

    channel: Channel
    reservation: Reservation
    watching: bool


class Seated(NamedTuple):
    """A charter gives us seats, and is saved."""

    role: Participant
    clock: int = 0  # the seconds for a turn that the lobby has agreed on


class Restored(NamedTuple):
    """We have our seats back, from a save."""

    role: Participant
    past: Sequence[Fact]
    news: Sequence[Notice]


class Admission(NamedTuple):
    """A running game has admitted our keys, which are saved."""

    role: Newcomer
    past: Sequence[Fact]
    news: Sequence[Notice]


class Unseated(NamedTuple):
    """A game goes on without us: we came to watch it, or were dropped from it."""

    role: Watcher


class Finished(NamedTuple):
    role: Participant | Watcher


class Reopened(NamedTuple):
    """The log has gone back from its end."""

    role: Participant | Watcher


class Stopped(NamedTuple):
    """By `quit` or `leave`, or as nobody is typing and nothing is left to do."""


Outcome = (
    TableSet | TableFound | Seated | Restored | Admission | Unseated | Finished | Reopened | Stopped
)
