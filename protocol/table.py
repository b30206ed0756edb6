"""One node's part in a game. Frames, moves and the time go in; effects come out.

Every method that returns Effects is a generator, and does its work as it is iterated. So a message
is on its way while we are still checking it, and a test can stop a node between any two effects.
"""

from collections.abc import Iterable
from itertools import count
from typing import TYPE_CHECKING, Any

from engines.terms import Move, Plain
from protocol.cards.group import write_scalar
from protocol.charter import MAX_NODES, NODES, Charter
from protocol.effects import Cheated, Dropped, Effects, Save, Send
from protocol.gate import Allowance, Gate, Note, read_rematch
from protocol.handover import Handover
from protocol.intake import Intake, relay_of
from protocol.keys import Keys
from protocol.letters import Letter
from protocol.log import Log
from protocol.messages import Message, nodes_in
from protocol.peers import BEAT_SECONDS, Beat, Peer, Peers, has_caught_up
from protocol.reseat import Reseat
from protocol.wire import COUNT, Unreadable, read

if TYPE_CHECKING:
    from engines.game import Game


class Table:
    def __init__(
        self, charter: Charter, game: "Game[Any]", keys: Keys, run: bytes, now: float
    ) -> None:
        """`run` is 8 random bytes, new for each start. Call `begin` or `restore` next."""
        node = charter.node_of(keys.public)
        if node is None:
            raise Unreadable("these keys have no seat in this charter")
        self.charter, self.node = charter, node
        self.log = Log(charter, game)
        self.peers = Peers(charter, now)
        self.gate = Gate(charter)
        self._handover = Handover(self.log, self.peers, node, keys)
        self.voices = self._handover.voices
        self.reseat = Reseat(self.log, self.peers, self.voices)
        self.intake = Intake(self.log, self.reseat.admits)

        # The node's to set:
        self.place = charter.members[node].place
        self.bots = 0  # a bit for each seat that our bots are playing
        self.against: set[int] = set()  # the nodes that our players would go on without
        self.drop_after: float | None = None  # vote unasked against cheats, and nodes this silent

        self._keys, self._run, self._now = keys, run, now
        self._serials = count()
        self._unasked: set[int] = set()  # nodes that may hold messages of ours that we have lost
        self._published: set[int] = set()  # nodes whose card secrets are saved
        self._last_beat: tuple[float, Any] = (float("-inf"), None)
        self._relays = [Allowance(per_second=20, burst=20) for _ in range(MAX_NODES + 1)]
        self._dropped = False

    # What the node asks

    @property
    def heir(self) -> int | None:
        """The node that we are leaving our seats to."""
        return self._handover.heir

    @property
    def gone(self) -> bool:
        return self._handover.done or self._dropped

    @property
    def halted(self) -> bool:
        """Somebody has signed two messages for one step, and is still at the table."""
        cheats = [node for node, proof in self.intake.evidence.items() if proof.double]
        return any(node in self.log.referee.nodes for node in cheats)

    @property
    def may_speak(self) -> bool:
        is_asking = bool(self._unasked) and not self._unasked.isdisjoint(self.reseat.others)
        return not (self.gone or self.heir is not None or is_asking)

    @property
    def running(self) -> bool:
        return self.may_speak and not (self.reseat.under_way or self.halted or self.log.finished)

    def seat_to_play(self) -> int | None:
        """The seat of ours, if any, whose move is due."""
        step = self.log.referee.step
        ours = step and step.kind == "move" and step.speakers[0] in self.voices and self.running
        return self.log.referee.state.mover if ours else None

    def awaited(self) -> list[int]:
        """The other nodes that the table is waiting for."""
        reseat = self.reseat
        if self.log.finished:
            latest = self.peers.latest
            return [n for n in reseat.others if n not in latest or latest[n].head != self.log.head]
        if unasked := [node for node in reseat.others if node in self._unasked]:
            return unasked
        if reseat.under_way:
            due = reseat.out_of_step() or self.log.missing(reseat.agreed)
        else:
            due = list(self.intake.evidence) if self.halted else self.log.missing(self.log.epoch)
        return [node for node in due if node in reseat.others]

    def is_first(self) -> bool:
        """Whether it falls to us to answer strangers."""
        return not any(n < self.node and self.peers.is_here(n) for n in self.reseat.others)

    # What the node does

    def begin(self) -> Effects:
        yield Save(("charter", self.charter.frame))
        if self.node == 0:
            yield Send(self.charter.frame)
        yield from self._go_on()

    def restore(self, records: Iterable[Plain]) -> Effects:
        """Go through a save, telling its facts again. We sign nothing until we hear our peers."""
        for kind, *fields in records:
            for effect in self._restore(kind, fields):
                if not isinstance(effect, Save):
                    yield effect
        self._unasked = set(self.reseat.others)

    def play(self, move: Move) -> Effects:
        """Raises BadMove before any effect."""
        log, referee = self.log, self.log.referee
        assert self.seat_to_play() is not None
        referee.state.check(move)
        (node,) = log.missing(log.epoch)
        payload = referee.compose_move(move, log.context(log.epoch, node), self.voices[node])
        yield from self._speak(node, log.epoch, "move", payload)
        yield from self._go_on()

    def say(self, text: str) -> Effects:
        yield self._note("chat", text)

    def propose_rematch(self, table: bytes, game: str) -> Effects:
        yield self._note("rematch", (table, game))

    def leave(self) -> Effects:
        """Sign nothing from now on, and offer our keys to the next node until it takes them."""
        assert self.running
        yield from self._handover.choose_heir(self.reseat.others)
        yield from self._go_on()

    def tick(self, now: float) -> Effects:
        """Call this several times a second, and after setting an attribute."""
        self._now = now
        self.peers.tick(now)
        yield from self._notice_if_dropped()
        yield from self._go_on()

    def receive(self, data: bytes, now: float) -> Effects:
        self._now = now
        before = self.gate.dropped
        with self.gate.dropping_junk():
            match self.gate.admit(data, now):
                case None:
                    return
                case Message() as message if not self.reseat.is_out(message.author):
                    yield from self.intake.take(message)
                case Note() as note if note.message.author in self.reseat.others:
                    yield from self._on_note(note)
                case Note() as note:  # from one that is out or has left, and must hear of it
                    self.peers.meet(note.message.author, note.run)
                case Letter() as letter:
                    yield from self._on_letter(letter)
        if self.gate.dropped == before:
            yield from self._go_on()

    def beat(self) -> Effects:
        yield self._note("beat", self._beat())
        if self.heir is not None and not self.gone:
            yield self._note("handover", self._handover.offer())
        for culprit, evidence in self.intake.evidence.items():
            if culprit in self.log.referee.nodes:
                yield self._note("relay", relay_of(evidence.messages))

    # Speaking

    def _go_on(self) -> Effects:
        if self.gone:
            return
        if self.heir is None:
            yield from self._vote()
            yield from self.reseat.mend_fork(self.intake.evidence.values())
        while due := self._due():
            node, epoch = due[0], self.reseat.agreed
            step = self.log.referee.step_for(epoch)
            assert step.compose
            payload = step.compose(node, self.log.context(epoch, node), self.voices[node])
            yield from self._speak(node, epoch, step.kind, payload)
        for node, secret in self._card_secrets():
            yield from self._take_card_secret(node, secret)
        if len(self.charter.members) > 1 or self.place.port:
            yield from self._beat_if_due()

    def _due(self) -> list[int]:
        """Our voices that have something automatic to say."""
        if self.reseat.under_way:
            if not self.may_speak or self.reseat.out_of_step():
                return []
        elif not self.running or self.seat_to_play() is not None:
            return []
        return [node for node in self.log.missing(self.reseat.agreed) if node in self.voices]

    def _speak(self, node: int, epoch: int, kind: str, payload: Plain) -> Effects:
        frame = self.log.sign(self.voices[node], node, epoch, kind, payload)
        saved = Save(("message", frame))
        yield saved
        yield self._send(frame)
        for effect in self.intake.take(Message.read(frame, self.charter)):
            assert not (isinstance(effect, Cheated) and effect.node == node), effect
            if effect != saved:
                yield effect

    def _vote(self) -> Effects:
        against = set(self.against)
        if self.drop_after is not None:
            against |= self.intake.evidence.keys()
            if not self.log.finished or self.reseat.wish:
                against |= {*self.peers.overdue(self.reseat.others, self.drop_after)}
        for effect in self.reseat.vote(against, self._now):
            self.intake.forget_early(nodes_in(self.reseat.agreed))
            yield effect

    def _send(self, frame: bytes) -> Send:
        self.gate.remember(frame)
        return Send(frame)

    def _note(self, kind: str, content: Plain) -> Send:
        payload = (self._run, next(self._serials), content)
        return self._send(self.log.sign(self._keys, self.node, self.log.epoch, kind, payload))

    def _beat(self) -> Beat:
        vote = self.reseat
        return Beat(
            held=tuple(sorted(self.log.held)),
            voices=self._handover.mandates(),
            runs=self.peers.runs,
            wish=vote.wish,
            agreed=vote.agreed,
            rewound=vote.rewound,
            bots=self.bots,
            place=self.place,
            card_secrets=self._card_secrets(),
        )

    def _card_secrets(self) -> tuple[tuple[int, bytes], ...]:
        """Ours to publish, so that a replay can show all hands: none until the game is over."""
        voices = self.voices.items() if self.log.finished else ()
        return tuple((node, write_scalar(keys.card_secret)) for node, keys in voices)

    def _beat_if_due(self) -> Effects:
        """Once a second, and at once when there is news that others may be waiting for."""
        log, vote = self.log, self.reseat
        position = (log.head, log.held) if vote.under_way or log.finished else None
        news = (position, vote.wish, vote.agreed, self.peers.runs, len(self.voices), self.heir)
        time, told = self._last_beat
        if (news, self.bots) != told or self._now - time >= BEAT_SECONDS:
            self._last_beat = (self._now, (news, self.bots))
            yield from self.beat()

    # Listening

    def _on_note(self, note: Note) -> Effects:
        match note.message.kind:
            case "beat":
                yield from self._on_beat(note.run, Peer.of(note))
            case "relay":
                steps = len(self.log)
                yield from self.intake.take_relayed(note.content)
                if len(self.log) > steps:  # there may be more where that came from
                    self._last_beat = (float("-inf"), None)
            case "chat":
                yield from self.gate.chat(note, self._now)
            case "handover" if not self.gone:
                yield from self._handover.on_offer(note, self.reseat.others)
            case "rematch" if self.log.finished:
                yield read_rematch(note)

    def _on_beat(self, run: bytes, peer: Peer) -> Effects:
        log, voices = self.log, {node for node, _ in peer.beat.voices}
        if self.peers.meet(peer.speaker, run):
            # Its save may be an old one, and we are about to vouch that we hold nothing later.
            self.intake.forget_early(voices)
        if self._run in peer.beat.runs:
            yield from (left for left in self.peers.hear(peer, self._now) if left.node != self.node)
            if has_caught_up(log, peer.steps, peer.held):
                self._unasked -= voices
            if self.node in voices and not self.gone:
                yield from self._handover.finish(peer.speaker)
        for node, secret in peer.beat.card_secrets if log.finished else ():
            yield from self._take_card_secret(node, secret)
        if peer.is_off(log):
            yield from self._relay(peer.speaker, log.settled([peer.speaker]))
        elif peer.lacks(log):
            yield from self._relay(peer.speaker, peer.steps)

    def _on_letter(self, letter: Letter) -> Effects:
        if letter.kind == "chat":
            yield from self.gate.chat(letter, self._now)
        elif letter.kind == "watch" and self.is_first():
            yield from self._relay(MAX_NODES, read(letter.payload, (COUNT, COUNT))[1])
        elif letter.kind in ("join", "ask") and self._relays[MAX_NODES].spend(self._now):
            yield Send(self.charter.frame)

    def _relay(self, asker: int, first: int) -> Effects:
        frames = relay_of(self.log.since(first))
        if frames and self._relays[asker].spend(self._now):
            yield self._note("relay", frames)

    def _take_card_secret(self, node: int, secret: bytes) -> Effects:
        if node not in self._published and self.charter.is_card_secret(node, secret):
            self._published.add(node)
            yield Save(("card secret", node, secret))

    def _notice_if_dropped(self) -> Effects:
        """Give up our seat if most nodes went on without us, or if nobody is left on our side."""
        others, latest = self.reseat.others, self.peers.latest
        by = [
            node for node in others if node in latest and self.node in nodes_in(latest[node].epoch)
        ]
        with_us = [node for node in others if node not in by and self.peers.is_here(node)]
        if by and not self.gone and (not with_us or len(by) > len(with_us) + len(self.voices)):
            self._dropped = True
            yield Dropped(tuple(by))

    def _restore(self, kind: str, fields: list[Plain]) -> Effects:
        match kind, fields:
            case "message" | "evidence", [bytes(frame)]:
                yield from self.intake.take(Message.read(frame, self.charter))
            case "agreed", [epoch]:
                yield from self.reseat.agree(read(epoch, NODES))
            case "rewound", [step]:
                yield from self.reseat.rewind(read(step, COUNT))
            case "voice", [bytes(secret)]:
                self._handover.adopt(secret)
            case "leaving", [heir]:
                self._handover.heir = read(heir, range(len(self.charter.members)))
            case "left", []:
                self._handover.done = True
            case "card secret", [int(node), bytes(secret)]:
                yield from self._take_card_secret(node, secret)
