"""A node without a seat. It checks every step as the players do, and holds no key to any card."""

from itertools import count
from typing import TYPE_CHECKING, Any

from protocol.charter import Charter
from protocol.effects import Effects, Rewound, Save, Send
from protocol.gate import Allowance, Gate, Note, read_rematch
from protocol.intake import Intake
from protocol.keys import Keys
from protocol.letters import Letter, write_letter
from protocol.log import Log
from protocol.messages import Message, covers, nodes_in
from protocol.peers import BEAT_SECONDS, Peer, Peers
from protocol.wire import MAX_ITEMS, Many, read

if TYPE_CHECKING:
    from engines.game import Game


class Spectator:
    def __init__(self, charter: Charter, game: "Game[Any]", keys: Keys, now: float) -> None:
        self.charter = charter
        self.log = Log(charter, game)
        self.peers = Peers(charter, now)
        self.gate = Gate(charter)
        self.intake = Intake(self.log, lambda message: self._may_follow(message.epoch))
        self.behind = True  # until we have had all that happened before we came
        self._keys = keys
        self._serials = count()
        self._out = 0  # whose messages we take only as others relay them
        self._asked = float("-inf")
        self._rewinds = Allowance(per_second=0.2, burst=1)  # each checks the whole log again

    def awaited(self) -> list[int]:
        return self.log.missing(self.log.epoch)

    def say(self, name: str, text: str) -> Effects:
        yield self._letter("chat", name, text)

    def tick(self, now: float) -> Effects:
        self.peers.tick(now)
        if now - self._asked >= BEAT_SECONDS and not self.log.finished:
            self._asked = now
            yield self._letter("watch", len(self.log))

    def receive(self, data: bytes, now: float) -> Effects:
        with self.gate.dropping_junk():
            for effect in self._receive(self.gate.admit(data, now), now):
                if not isinstance(effect, Save):
                    yield effect

    def _receive(self, arrival: Message | Note | Letter | None, now: float) -> Effects:
        match arrival:
            case Letter(kind="chat") | Note(message=Message(kind="chat")):
                yield from self.gate.chat(arrival, now)
            case Message(author=author) if author not in nodes_in(self._out):
                yield from self.intake.take(arrival)
            case Note(message=message) if message.author not in nodes_in(self._out):
                yield from self._on_note(arrival, now)

    def _on_note(self, note: Note, now: float) -> Effects:
        if note.message.kind == "relay":
            for first in read(note.content, Many(bytes, MAX_ITEMS))[:1]:
                message = Message.read(first, self.charter)
                yield from self._turn_back(note.message.author, message.step, message.previous, now)
            steps = len(self.log)
            yield from self.intake.take_relayed(note.content)
            if len(self.log) > steps:
                self._asked = float("-inf")
        elif note.message.kind == "rematch":
            yield read_rematch(note)
        elif note.message.kind == "beat":
            peer = Peer.of(note)
            yield from self.peers.hear(peer, now)
            self.behind &= peer.steps > len(self.log)
            if not covers(self._out | self.log.epoch, peer.epoch) and self._may_follow(peer.epoch):
                yield from self._look_for_reseat(peer.epoch)
            elif peer.epoch == self.log.epoch:
                yield from self._turn_back(peer.speaker, peer.steps, peer.head, now)

    def _turn_back(self, node: int, step: int, head: bytes, now: float) -> Effects:
        """If this node's log has parted from ours, a cheat has shown us a step of our own."""
        parted = step <= len(self.log) and not self.log.passes_through(step, head)
        if parted and self._rewinds.spend(now):
            yield from self._rewind([node])

    def _may_follow(self, epoch: int) -> bool:
        """Where a table splits in two, we stay with the larger part that is still heard."""
        nodes, out = self.log.referee.nodes, nodes_in(epoch)
        left_behind = [node for node in nodes if node in out and self.peers.is_here(node)]
        return len(left_behind) < len([node for node in nodes if node not in out])

    def _look_for_reseat(self, epoch: int) -> Effects:
        """We have missed one, perhaps by taking a step from a node that it put out."""
        self._out |= epoch
        self.intake.forget_early(nodes_in(epoch))
        stay = [node for node in self.log.referee.nodes if node not in nodes_in(epoch)]
        yield from self._rewind(stay)

    def _rewind(self, nodes: list[int]) -> Effects:
        if nodes and (step := self.log.settled(nodes)) < len(self.log):
            self.log.rewind(step)
            yield Rewound(step)

    def _letter(self, kind: str, *fields: str | int) -> Send:
        payload = (next(self._serials), *fields)
        frame = write_letter(self._keys, self.charter.table, kind, payload)
        self.gate.remember(frame)
        return Send(frame)
