"""A node without a seat. It checks every step as the players do, and holds no key to any card.

It can be shown a step that the players never took, or follow a few who go on alone. So it goes back
when most of the nodes that it hears are on another chain, and never on the word of fewer.
"""

from collections.abc import Iterable
from itertools import count
from typing import TYPE_CHECKING, Any

from engines.terms import Plain
from protocol.asking.applicant import Applicant
from protocol.asking.stance import Stances
from protocol.charter import Charter, Place
from protocol.chat import Chat
from protocol.effects import Effects, Rewound, Save, Send
from protocol.ending import Proposals
from protocol.gate import Gate, Hearsay, Note
from protocol.intake import Intake
from protocol.keys import Keys
from protocol.letters import Letter, write_letter
from protocol.log import Log
from protocol.messages import Message, nodes_in
from protocol.motions import write_motion
from protocol.peers import BEAT_SECONDS, Peers
from protocol.relays import read_hearsay, read_relay
from protocol.status import Progress, Status, presences
from protocol.trails import Trails

if TYPE_CHECKING:
    from engines.game import Game

_GUIDED_SECONDS = 6.0  # the least time between two rewinds, each of which checks the whole log


class Spectator:
    def __init__(self, charter: Charter, game: "Game[Any]", keys: Keys, now: float) -> None:
        self.log = Log(charter, game)
        self.peers = Peers(self.log, now)
        self.gate = Gate(self.log)
        self.intake = Intake(self.log, lambda message: self._may_follow(message.epoch))
        self.behind = True  # until we have had all that happened before we came
        self._keys = keys
        self._trails = Trails(self.log)
        self._chat = Chat(self.log)
        self._stances = Stances(self.log, self.peers)
        self._applicant = Applicant(self.log, self.peers, self._stances, keys)
        self._proposals = Proposals(self.log)
        self._serials, self._rewinds = count(), count()
        self._asked = self._resent = self._rewound = float("-inf")
        self._heirs: dict[int, int] = {}  # ever, as an heir can pose as its leaver again
        self._guide: int | None = None  # after going back, the one node whose relays we take
        self._progress = Progress.of(self.log)

    @property
    def charter(self) -> Charter:
        return self.log.charter

    def status(self) -> Status:
        log = self.log
        if self._progress.head != log.head:
            self._progress = Progress.of(log)
        others, awaited = tuple(log.referee.nodes), tuple(log.missing(log.epoch))
        nodes = presences(self.charter, self.peers)
        asked = (self._applicant.petitions(), self._stances.lacking(others), self._stances.clock)
        return Status(self.charter, self._progress, nodes, others, awaited, *asked, self.behind)

    def ask_for_seat(self, seat: int, name: str, place: Place, now: float) -> None:
        """Raises Objection. What comes of it is `Admitted`, `Denied` or `TurnedAway`."""
        self._applicant.ask(seat, name, place, next(self._serials), now)
        self._resent = float("-inf")

    def stop_asking(self) -> None:
        self._applicant.motion = None

    def say(self, name: str, text: str) -> Effects:
        line = self._letter("chat", name, text)
        self._chat.post(line.frame, self.log.referee.nodes)
        yield line

    def tick(self, now: float) -> Effects:
        self.peers.tick(now)
        self.peers.out = self.log.epoch
        if now - self._rewound > _GUIDED_SECONDS:
            self._guide = None
        if now - self._asked >= BEAT_SECONDS and not self._has_all():
            self._asked = now
            yield self._letter("watch", len(self.log))
        if now - self._resent >= BEAT_SECONDS:
            self._resent = now
            yield from map(Send, self._chat.unanswered(self._speakers(), self.peers.is_here))
            if self._applicant.motion:
                yield self._letter("apply", write_motion(self._applicant.motion))
        yield from self._applicant.review(now)

    def receive(self, data: bytes, now: float) -> Effects:
        with self.gate.dropping_junk():
            for effect in self._receive(data, now):
                if not isinstance(effect, Save):
                    yield effect
        yield from self._applicant.review(now)

    def _receive(self, data: bytes, now: float) -> Effects:
        match self.gate.admit(data, now):
            case Letter(kind="chat") as letter:
                yield from self._chat.hear(data, letter, now)
            case Letter(kind="heard") as letter:
                self._chat.take_receipts(letter)
            case Letter(kind="stance") as letter:
                self._stances.hear(letter)
            case Hearsay(frames) if self._guide is None:
                steps = len(self.log)
                for message in read_hearsay(frames, self.log):
                    yield from self.intake.take(message)
                if len(self.log) > steps:
                    self._asked = float("-inf")
            case Message() as message if self._guide is None:
                yield from self.intake.take(message)
            case Note() as note if not self.peers.has_left(note.message.author):
                yield from self._on_note(note, now)

    def _on_note(self, note: Note, now: float) -> Effects:
        author = note.message.author
        match note.message.kind:
            case "relay":
                steps = len(self.log)
                for message in read_relay(note.content, self.log):
                    self._trails.runs_through(author, message)
                    if self._guide in (None, author):
                        yield from self.intake.take(message)
                if len(self.log) > steps:
                    self._asked = float("-inf")
            case "beat":
                peer = self.peers.read(note)
                self._trails.ends_at(author, peer.steps, peer.head)
                self._heirs |= dict.fromkeys(peer.voices - {author}, author)
                yield from self.peers.hear(peer, now)
                self.behind &= peer.steps > len(self.log)
                if author == self._guide and peer.head == self.log.head:
                    self._guide = None
            case _ if author not in self.log.referee.nodes:
                pass
            case "chat":
                yield from self._chat.hear(note.message.frame, note, now)
            case "rematch":
                self._proposals.hear(note)
        if now - self._rewound > _GUIDED_SECONDS:
            yield from self._turn_back(now)
        yield from self._proposals.tell(now)

    def _speakers(self) -> list[int]:
        """The nodes that are heard, in or out, each with the keys that were left to it."""
        heard = filter(self.peers.is_here, self.peers.latest)
        return [node for node in heard if not self.peers.has_left(node)]

    def _has_all(self) -> bool:
        """A game that is over may still have a longer version."""
        heads = {self.peers.latest[node].head for node in self._speakers()}
        return self.log.finished and heads <= {self.log.head}

    def _turn_back(self, now: float) -> Effects:
        """A cheat can side with the others to be our guide, so each of them gets a turn."""
        trusted = [node for node in self._speakers() if node not in self.intake.evidence]
        off = sorted(filter(self._trails.is_off, trusted))
        on = [node for node in trusted if node not in off and node in self.log.referee.nodes]
        if self._machines(off) > self._machines(on):
            self._guide, self._rewound = off[next(self._rewinds) % len(off)], now
            parting = self._trails.parting(self._guide)
            peer = self.peers.latest[self._guide]
            shared = self.log.last_spoke(self._guide, peer.epoch, peer.steps)
            step = shared if parting is None else parting
            self.log.rewind(step)
            self.intake.forget_early(range(len(self.charter.members)))
            yield Rewound(step)

    def _may_follow(self, epoch: int) -> bool:
        """Where a table splits in two, we stay with the larger part that is still heard."""
        nodes, out = self.log.referee.nodes, nodes_in(epoch)
        seated = self.log.referee.piles.seat_nodes
        heard = [node for node in seated if node in out and self.peers.is_here(node)]
        left_behind = {self.peers.speaker(node) for node in heard} & set(out)
        staying = [node for node in nodes if node not in out]
        return self._machines(left_behind - self.intake.evidence.keys()) < self._machines(staying)

    def _machines(self, nodes: Iterable[int]) -> int:
        return len({self._heirs.get(node, node) for node in nodes})

    def _letter(self, kind: str, *fields: Plain) -> Send:
        payload = (next(self._serials), *fields)
        frame = write_letter(self._keys, self.charter.table, kind, payload)
        self.gate.remember(frame)
        return Send(frame)
