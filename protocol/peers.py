"""Heartbeats: what each other node last said of itself, and how long ago."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engines.sentences import Sentence
from engines.terms import Plain
from protocol.cards.group import digest
from protocol.charter import MAX_MEMBERS, NODE, NODES, Charter, Place
from protocol.effects import Left
from protocol.gate import RUN, Note
from protocol.log import Held, Log
from protocol.wire import HASH, Many, Unreadable, is_signed, read

BEAT_SECONDS = 1.0
SILENT_SECONDS = 3.0  # without a beat, after which a node counts as away
_ALONE_SECONDS = 10.0  # when all are silent it may be our link, and finding another takes a while
_RUNS = 3  # of each node
HELD = Many((NODES, NODE), 64)


class Beat(NamedTuple):
    held: tuple[tuple[int, int], ...]
    voices: tuple[tuple[int, bytes], ...]  # the nodes that it speaks for, with their mandates
    runs: tuple[bytes, ...]  # that it has heard lately: proof that this beat is no recording
    wish: int  # the nodes that it would go on without
    agreed: int  # the epoch that it has agreed to, for good
    rewound: bool  # it has gone back to this head, for a reseat
    bots: int  # the seats that its bots are playing
    place: Place
    card_secrets: tuple[tuple[int, bytes], ...]  # once the game is over

    @classmethod
    def read(cls, content: Plain) -> "Beat":
        voices, secrets = Many((NODE, bytes), MAX_MEMBERS), Many((NODE, HASH), MAX_MEMBERS)
        shape = (
            HELD,
            voices,
            Many(RUN, _RUNS * MAX_MEMBERS),
            NODES,
            NODES,
            bool,
            NODES,
            object,
            secrets,
        )
        beat = cls(*read(read(content, tuple)[: len(shape)], shape))
        return beat._replace(place=Place.read(beat.place))


class Peer(NamedTuple):
    speaker: int  # the node itself, or its heir
    epoch: int
    steps: int
    head: bytes
    beat: Beat

    @property
    def held(self) -> Held:
        return frozenset(self.beat.held)

    @property
    def voices(self) -> set[int]:
        return {node for node, _ in self.beat.voices}

    def lacks(self, log: Log) -> bool:
        return self.steps < len(log) or (self.steps == len(log) and not log.held <= self.held)


def has_caught_up(log: Log, steps: int, held: Held) -> bool:
    return steps < len(log) or (steps == len(log) and held <= log.held)


def mandate_text(charter: Charter, heir: int) -> bytes:
    """What a leaver's key signs, to show that this heir has it."""
    return digest("mandate", charter.hash, heir)


class Peers:
    def __init__(self, log: Log, now: float) -> None:
        self._log = log
        self.latest: dict[int, Peer] = {}  # by the node that is spoken for
        self.out = 0  # the nodes whose word no longer counts
        self.inherited: dict[int, int] = {}  # our own node, by each that has left its keys to us
        self._runs: dict[int, tuple[bytes, ...]] = {}
        self._restarted: set[int] = set()  # since their latest beat
        self._leavers: set[int] = set()  # that have been told of
        self._heard = dict.fromkeys(log.referee.nodes, now)
        self._company = now  # when we last came out of hearing nobody
        self._clock = now
        log.when_unseated(self._forget)

    @property
    def runs(self) -> tuple[bytes, ...]:
        return sum(self._runs.values(), ())

    def meet(self, node: int, run: bytes) -> bool:
        """Note a run, and say whether it is new."""
        known = self._runs.get(node, ())
        if run not in known:
            self._runs[node] = (*known, run)[-_RUNS:]
            self._restarted.add(node)
        return run not in known

    def has_met(self, node: int) -> bool:
        return node in self._runs

    def read(self, note: Note) -> Peer:
        """A beat, with its mandates checked."""
        sent = note.message
        peer = Peer(sent.author, sent.epoch, sent.step, sent.previous, Beat.read(note.content))
        if not all(self._may_speak_for(peer.speaker, *voice) for voice in peer.beat.voices):
            raise Unreadable(Sentence("wire.no-mandate", "it speaks for another without a mandate"))
        return peer

    def hear(self, peer: Peer, now: float, *, is_with_us: bool = True) -> Iterator[Left]:
        """A node that has gone on without us gives no sign of life at our table."""
        voices = peer.voices
        if voices:  # an heir on an old save has lost the keys that were left to it
            self.latest = {
                n: p for n, p in self.latest.items() if p.speaker != peer.speaker or n in voices
            }
        self._restarted.discard(peer.speaker)
        if is_with_us and now - max(self._heard.values()) > SILENT_SECONDS:
            self._company = now
        for node in voices:
            speaker = self.speaker(node)
            if speaker not in (node, *voices) and not self.has_left(speaker):
                continue  # a key that was left to two heirs stays with the first
            if node != peer.speaker and node not in self._leavers:
                self._leavers.add(node)
                yield Left(node, peer.speaker)
            self.latest[node] = peer
            if is_with_us:
                self._heard[node] = now

    def tick(self, now: float) -> None:
        """Time in which we stood still, as on a sleeping laptop, counts against nobody."""
        if (pause := now - self._clock) > SILENT_SECONDS:
            self._heard = {node: min(now, at + pause) for node, at in self._heard.items()}
        self._clock = now
        for node in range(len(self._log.charter.members)):
            self._heard.setdefault(node, now)

    def is_out(self, node: int) -> bool:
        return bool(self.out >> node & 1)

    def speaker(self, node: int) -> int:
        """The node itself, or its heir as long as that remains."""
        peer = self.latest.get(node)
        speaker = node if peer is None or self.is_out(peer.speaker) else peer.speaker
        return self.inherited.get(node, speaker)

    def has_left(self, node: int) -> bool:
        """If so, what it still says under its old key is nobody's word."""
        return self.speaker(node) != node

    def current(self, node: int) -> Peer | None:
        """Its latest beat, unless that is from before a restart, perhaps on an older save."""
        peer = self.latest.get(node)
        return None if peer is None or peer.speaker in self._restarted else peer

    def silence(self, node: int) -> float:
        return self._clock - self._heard.get(node, self._clock)

    def is_here(self, node: int) -> bool:
        return self.silence(node) <= SILENT_SECONDS

    def overdue(self, nodes: Iterable[int], seconds: float) -> list[int]:
        """Those silent for this long, not counting a time when the fault may have been ours."""
        alone = self._clock - max(self._heard.values()) > SILENT_SECONDS
        limit = max(seconds, _ALONE_SECONDS if alone else SILENT_SECONDS)
        return [n for n in nodes if min(self.silence(n), self._clock - self._company) > limit]

    def _forget(self, node: int) -> None:
        self.latest = {n: p for n, p in self.latest.items() if node not in (n, p.speaker)}
        self._heard.pop(node, None)
        self._leavers.discard(node)

    def _may_speak_for(self, speaker: int, node: int, mandate: bytes) -> bool:
        members, text = self._log.charter.members, mandate_text(self._log.charter, speaker)
        well_formed = node < len(members) and len(mandate) == 64
        return node == speaker or (well_formed and is_signed(members[node].key, text, mandate))
