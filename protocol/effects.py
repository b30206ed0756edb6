"""What the protocol asks of its node, and what it has to tell.

Effects are carried out in order, and all that was saved is synced before anything is sent.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from engines.sentences import Sentence
from engines.terms import Move, Plain, Request
from protocol.charter import Charter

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
    out: tuple[int, ...]  # the nodes that went in this step
    signers: tuple[int, ...]
    fork: bool  # half of the nodes or fewer signed, so the others may have gone on too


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


Fact = Played | Served | Reseated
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
)
Effects = Iterator[Effect]
