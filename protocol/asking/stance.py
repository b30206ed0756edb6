"""The letter in which a node says what it asks for, and what it allows or denies."""

from collections.abc import Iterable
from typing import NamedTuple

from engines.sentences import Sentence, all_of
from engines.terms import Plain
from protocol.charter import NODE
from protocol.gate import RUN, remember
from protocol.letters import Letter
from protocol.lobby import CLOCKS
from protocol.log import Log
from protocol.motions import SIGNATURE, Objection
from protocol.peers import Peers
from protocol.wire import COUNT, HASH, Many, read

MAX_ASKED = 4  # by one node at a time, and by all strangers together
_ANSWERS = 64


class Stance(NamedTuple):
    clock: int = 0  # seconds for a turn
    asks: tuple[Plain, ...] = ()  # motions
    consents: tuple[tuple[bytes, int, bytes], ...] = ()  # a motion's id, a voice, its signature
    denials: tuple[bytes, ...] = ()
    nudge: int = 0  # a number that is new for each nudge
    withdrawn: int = 0  # the step at which an offer of its seat's is not to be answered

    @property
    def is_idle(self) -> bool:
        return not any(self[1:])


_SHAPE = (
    *(COUNT, RUN, COUNT),
    Many(tuple, MAX_ASKED),
    Many((HASH, NODE, SIGNATURE), _ANSWERS),
    Many(HASH, _ANSWERS),
    *(COUNT, COUNT),
)


class Stances:
    """What the other nodes last said. Only a node that sends these knows of motions at all."""

    def __init__(self, log: Log, peers: Peers) -> None:
        self._log, self._peers = log, peers
        self.latest: dict[int, Stance] = {}
        self._knowing: set[bytes] = set()  # the keys that have ever sent one
        self._serials: dict[bytes, dict[bytes, int]] = {}  # by key, then run
        log.when_unseated(lambda node: self.latest.pop(node, None))

    def hear(self, letter: Letter) -> int | None:
        """Returns its author, if its word counts and this is the newest. Raises Unreadable."""
        node = self._log.charter.node_of(letter.key)
        if node is None or self._peers.is_out(node):
            return None
        self._knowing.add(letter.key)
        if self._peers.has_left(node):
            return None
        serial, run, *fields = read(read(letter.payload, tuple)[: len(_SHAPE)], _SHAPE)
        serials = self._serials.setdefault(letter.key, {})
        if serial <= serials.get(run, -1):
            return None
        remember(serials, run, serial)
        self.latest[node] = Stance(*fields)
        return node

    def lacking(self, nodes: Iterable[int]) -> tuple[int, ...]:
        """Those that beat and say none of this, as the first release does."""
        speakers = {self._peers.speaker(node) for node in nodes} & self._peers.latest.keys()
        return tuple(sorted(speakers - self.latest.keys()))

    def is_outdated(self, leaver: int) -> bool:
        """If so, it could not read the receipt for its keys once they were retired."""
        key = self._log.charter.members[leaver].key
        return self._peers.has_met(leaver) and key not in self._knowing

    def require(self, nodes: Iterable[int]) -> None:
        if lacking := self.lacking(nodes):
            raise Objection(
                Sentence(
                    "table.older-version",
                    "that is off at this table, as {names} has an older nodealer",
                    "that is off at this table, as {names} have an older nodealer",
                    names=all_of(map(self._log.charter.name_of, lacking)),
                    count=len(lacking),
                )
            )

    @property
    def clock(self) -> int:
        """The most lenient that is told, so that no one node can hurry a latecomer."""
        told = [self.latest[node].clock for node in self._log.referee.nodes if node in self.latest]
        return max(told, default=0) if all(clock in CLOCKS for clock in told) else 0
