"""Passing messages of the log on: who is owed which, and how often."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from engines.terms import Plain
from protocol.evidence import Dossier
from protocol.gate import Allowance, remember
from protocol.letters import Letter
from protocol.log import Log
from protocol.messages import Message, covers, read_logged
from protocol.peers import Peer
from protocol.trails import Trails
from protocol.wire import COUNT, MAX_ITEMS, Frame, Many, read

_RELAY_BYTES = 128 * 1024
_RELAY_MESSAGES = 256


class Relays:
    def __init__(self, log: Log, trails: Trails) -> None:
        self._log, self._trails = log, trails
        self.strangers = Allowance(per_second=20, burst=20)
        self._allowances = defaultdict[int, Allowance](lambda: Allowance(per_second=20, burst=20))
        self._watchers: dict[bytes, int] = {}  # the steps that each had when it last asked

    def for_peer(self, peer: Peer, now: float, *, signed: bool) -> list[bytes]:
        """If we have `signed` a reseat, one that has moved past it must see the signatures."""
        log = self._log
        if self._trails.is_off(peer.speaker):
            # Going back that far uncovers the double.
            first = log.last_spoke(peer.speaker, peer.epoch, peer.steps)
        elif peer.lacks(log):
            first = peer.steps
        elif signed and peer.steps > len(log):
            first = len(log)
        else:
            return []
        return _fit(log.since(first)) if self._allowances[peer.speaker].spend(now) else []

    def for_outsider(self, peer: Peer, now: float) -> list[bytes]:
        """The reseats that it does not know of, as proof that it is out."""
        reseats = (step for step in self._log.steps if step[0].kind == "reseat")
        unknown = (m for step in reseats for m in step if not covers(peer.epoch, m.epoch))
        return _fit(unknown) if self._allowances[peer.speaker].spend(now) else []

    def for_watcher(self, letter: Letter, now: float, *, is_first: bool) -> list[bytes]:
        """The first node answers at once, and all do if that has not helped."""
        _, steps = read(letter.payload, (COUNT, COUNT))
        is_ours = is_first or self._watchers.get(letter.key) == steps
        remember(self._watchers, letter.key, steps)
        frames = _fit(self._log.since(steps)) if is_ours else []
        return frames if frames and self.strangers.spend(now) else []

    def of_evidence(self, dossier: Dossier, rewound: bool) -> Iterator[list[bytes]]:
        """Against those who are still in, and for the step that we have gone back to."""
        log = self._log
        proofs = [proof for node, proof in dossier.worst.items() if node in log.referee.nodes]
        proofs += dossier.doubles_after(log.head).values() if rewound else ()
        for proof in proofs:
            if log.passes_through(proof.messages[0].step, proof.messages[0].previous):
                yield _fit(proof.messages)


def read_relay(content: Plain, log: Log) -> Iterator[Message]:
    """Its messages that this log lacks; or both of a pair, which may prove a double. Each is read
    when the last has been taken, as that may admit its author.
    """
    frames = read(content, Many(bytes, MAX_ITEMS))
    for frame in [frame for frame in frames if frame not in log.frames or len(frames) == 2]:
        if log.charter.node_of(Frame.read(frame).key) is not None:
            yield read_logged(frame, log.charter)


def read_hearsay(frames: Iterable[bytes], log: Log) -> Iterator[Message]:
    """A stranger's, for only as long as the log takes them."""
    for frame in frames:
        if frame not in log.frames:
            yield read_logged(frame, log.charter)
            if frame not in log.frames:
                return


def _fit(messages: Iterable[Message]) -> list[bytes]:
    """As many of these as go in one note."""
    frames: list[bytes] = []
    room = _RELAY_BYTES
    for message in messages:
        room -= len(message.frame)
        if room < 0 or len(frames) == _RELAY_MESSAGES:
            break
        frames.append(message.frame)
    return frames
