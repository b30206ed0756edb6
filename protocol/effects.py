"""What the protocol asks of its node, and what it has to tell.

Effects are carried out in order, and all that was saved is synced before anything is sent.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from engines.sentences import Sentence
from engines.terms import Move, Plain, Request
from protocol.charter import Charter
from protocol.keys import Keys

if TYPE_CHECKING:
    from engines.game import State


class Save(NamedTuple):
    record: tuple[Plain, ...]  # its kind, then its fields


class Send(NamedTuple):
    frame: bytes


class Chartered(NamedTuple):
    """The lobby is over."""

    charter: Charter


class TurnedAway(NamedTuple):
    reason: Sentence


class Played(NamedTuple):
    step: int
    seat: int
    move: Move
    before: "State[Any]"
    after: "State[Any]"


class Served(NamedTuple):
    step: int
    request: Request
    outcome: tuple[int, ...]
    before: "State[Any]"
    after: "State[Any]"


class Reseated(NamedTuple):
    step: int
    out: tuple[int, ...]  # the nodes that went in this step with a seat or a hand
    signers: tuple[int, ...]
    fork: bool  # half of the nodes or fewer signed, so the others may have gone on too


class Undone(NamedTuple):
    """The moves from step `to` on no longer stand."""

    step: int
    seat: int  # that asked
    to: int
    after: "State[Any]"
    exposed: tuple[int, ...]  # slots that are back in its hand, and stay open


class Resigned(NamedTuple):
    step: int
    seat: int
    charter: Charter  # in which a bot has the seat, if the game goes on


class Retired(NamedTuple):
    """A leaver's seats come under its heir's own key."""

    step: int
    node: int
    heir: int
    seats: tuple[int, ...]


class SeatTaken(NamedTuple):
    """A newcomer has this seat now."""

    step: int
    seat: int
    was: str  # the name that it had
    charter: Charter


class NoShow(NamedTuple):
    """A newcomer was put out before it had got its seat."""

    step: int
    name: str


class Petition(NamedTuple):
    """A request that is open."""

    id: bytes
    kind: str  # "undo" or "seat"; or "resign", which only its own node shows
    seat: int
    name: str  # of whoever asks
    is_ours: bool
    is_answered: bool  # by us
    awaited: tuple[int, ...]  # the other nodes that have yet to allow it
    to: int | None = None  # the step that an undo goes back to


class Petitioned(NamedTuple):
    petition: Petition


class Denied(NamedTuple):
    petition: Petition
    by: int  # the asker's own node, if it was taken back


class Expired(NamedTuple):
    """The game has moved on, or the asker has gone."""

    petition: Petition


class Nudged(NamedTuple):
    by: int
    seat: int


class Understudied(NamedTuple):
    """A simpler bot has moved for this seat, as the real one was not compiled yet."""

    seat: int


class Admitted(NamedTuple):
    """A spectator is a member now. These begin its save, from which a table goes on."""

    keys: Keys
    node: int
    records: list[tuple[Plain, ...]]


class Rewound(NamedTuple):
    """The log went back to the last step that all remaining nodes share."""

    step: int


class Cheated(NamedTuple):
    node: int
    reason: str


class Left(NamedTuple):
    node: int
    heir: int | None  # None: this node is leaving, and nobody remains to take its seats


class Dropped(NamedTuple):
    """These nodes have gone on without this one."""

    by: tuple[int, ...]


class Forked(NamedTuple):
    """These nodes say that they have gone on without this one, which keeps its own game."""

    by: tuple[int, ...]
    mutual: bool  # it has gone on without them too


class Said(NamedTuple):
    name: str
    text: str


class Rematch(NamedTuple):
    node: int
    table: bytes
    game: str


Fact = Played | Served | Reseated | Undone | Resigned | Retired | SeatTaken | NoShow
Effect = (
    Save
    | Send
    | Chartered
    | TurnedAway
    | Fact
    | Rewound
    | Cheated
    | Left
    | Dropped
    | Forked
    | Said
    | Rematch
    | Petitioned
    | Denied
    | Expired
    | Nudged
    | Understudied
    | Admitted
)
Effects = Iterator[Effect]
