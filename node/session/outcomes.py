"""What can end a phase. Each carries all that the next phase takes over."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from node.net.addresses import Address
from node.session.play.participant import Participant
from node.session.play.watcher import Newcomer, Watcher
from node.session.reach.channel import Channel
from node.session.reservation import Reservation
from node.session.seating import Layout, Seating
from node.session.way_back import WayBack
from node.view.events import Notice
from protocol.effects import Fact


@dataclass
class Proposal:
    """Our rematch. If two are proposed at once, the lower node's table stands, and all go there."""

    game: str = ""  # that our lobby has now
    winner: tuple[bytes, Sequence[Address]] | None = None  # a table, and its brokers


class Enrolled(NamedTuple):
    """Somebody wants a game's lessons."""

    game: str
    then: Seating | None = None  # the game that a person may go on to


class TableSet(NamedTuple):
    """We have a new table of our own."""

    channel: Channel
    reservation: Reservation
    layout: Layout
    broker: Address | None  # somebody else's
    proposal: Proposal | None = None
    way_back: WayBack | None = None


class TableFound(NamedTuple):
    """We have come to another's table."""

    channel: Channel
    reservation: Reservation
    watching: bool
    way_back: WayBack | None = None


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


class PlayerBack(NamedTuple):
    """A rematch has come to nothing, and the last game's result is shown again."""

    role: Participant


class WatcherBack(NamedTuple):
    role: Watcher


class Stopped(NamedTuple):
    """By `quit` or `leave`, or as nobody is typing and nothing is left to do."""


Outcome = (
    Enrolled
    | TableSet
    | TableFound
    | Seated
    | Restored
    | Admission
    | Unseated
    | Finished
    | Reopened
    | PlayerBack
    | WatcherBack
    | Stopped
)


def table_and_key(outcome: Outcome) -> tuple[Channel | None, bytes]:
    """The table that it leads to, if any, and our public key there, unless we only look on."""
    if isinstance(outcome, TableSet | TableFound):
        is_watching = isinstance(outcome, TableFound) and outcome.watching
        return outcome.channel, b"" if is_watching else outcome.reservation.keys.public
    match getattr(outcome, "role", None):
        case Participant(channel=channel, status=status) | Newcomer(channel=channel, status=status):
            return channel, status.charter.members[status.node].key
        case Watcher(channel=channel):
            return channel, b""
    return None, b""
