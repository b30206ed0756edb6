"""One node's part in a game. Frames, moves and the time go in; effects come out.

Every method that returns Effects is a generator, and does its work as it is iterated. So a message
is on its way while we are still checking it, and a test can stop a node between any two effects.
A node reads `status`, and gives its commands through methods. The parts are open only to tests.
"""

from collections.abc import Collection, Iterable
from itertools import count
from typing import TYPE_CHECKING, Any

from engines.sentences import Sentence
from engines.terms import Move, Plain
from protocol.asking.floor import Floor
from protocol.charter import NODES, Charter, Place
from protocol.chat import Chat
from protocol.effects import Effects, Save, Send
from protocol.ending import CardSecrets, Proposals
from protocol.gate import Allowance, Gate, Hearsay, Note
from protocol.intake import Intake
from protocol.keys import Keys
from protocol.letters import Letter, write_letter
from protocol.log import Log
from protocol.membership.converge import Convergence
from protocol.membership.exclusion import Exclusion
from protocol.membership.handover import Handover
from protocol.membership.reseat import Reseat
from protocol.membership.seatless import Seatless
from protocol.messages import AMEND, Message, mask_of, nodes_in, read_logged
from protocol.motions import Resignation
from protocol.peers import BEAT_SECONDS, Beat, Peer, Peers, has_caught_up
from protocol.relays import Relays, read_hearsay, read_relay
from protocol.status import Ballot, Progress, Status, presences
from protocol.trails import Trails
from protocol.understudies import Understudies
from protocol.wire import COUNT, Unreadable, read

if TYPE_CHECKING:
    from engines.game import Game

_NEVER_SEATED = Sentence("save.never-seated", "its player never got a seat")


class Table:
    def __init__(
        self,
        charter: Charter,
        game: "Game[Any]",
        keys: Keys,
        run: bytes,
        now: float,
        joined: int | None = None,
    ) -> None:
        """`run` is 8 random bytes, new for each start. A node that came later has the number
        `joined`. Call `begin` or `restore` next.
        """
        node = charter.node_of(keys.public) if joined is None else joined
        if node is None:
            raise Unreadable(_NEVER_SEATED)
        self.node = node
        self.log = Log(charter, game)
        self.peers = Peers(self.log, now)
        self.gate = Gate(self.log)
        self._handover = Handover(self.log, self.peers, node, keys)
        self.voices = self._handover.voices
        self.reseat = Reseat(self.log, self.peers, node, self.voices)
        self.exclusion = Exclusion(self.peers, self.reseat, node)
        self._trails = Trails(self.log)
        self._converge = Convergence(self.log, self.peers, self._trails, self.reseat, node)
        self.intake = Intake(self.log, self._converge.admits)
        self._relays = Relays(self.log, self._trails)
        self._chat = Chat(self.log)
        self._secrets = CardSecrets(self.log, self.peers, node, self.voices)
        self._proposals = Proposals(self.log)
        self._understudies = Understudies(self.log)
        self._seatless = Seatless(self.log, self.peers, self._trails, self.reseat, node)
        self.floor = Floor(self.log, self.peers, self.reseat, node, self.voices)

        # As the node has told us:
        self.place = charter.members[node].place if joined is None else Place()
        self.bots = 0  # a bit for each seat that our bots are playing
        self._understudied: tuple[int, ...] = ()
        self.against: set[int] = set()  # the nodes that our players would go on without
        self.drop_after: float | None = None

        self._keys, self._run, self._now = keys, run, now
        self._serials = count()
        self._unasked: set[int] = set()  # nodes that may hold messages of ours that we have lost
        self._refused: set[tuple[bytes, int, int]] = set()  # head, epoch and inherited voice
        self._last_beat: tuple[float, Any] = (float("-inf"), None)
        self._news = Allowance(per_second=20, burst=40)  # so that no peer can make us flood
        self._resent = now
        self._passed_over = False
        self._progress = (0, Progress.of(self.log))  # with how many voices' cards
        self.log.when_unseated(lambda node: self.against.discard(node))
        self.log.when_unseated(self.exclusion.forget)

    # What the node asks

    def status(self) -> Status:
        """Ask between two commands, and not while one still has effects to give."""
        log, voices = self.log, tuple(self.voices)
        if (self._progress[0], self._progress[1].head) != (len(voices), log.head):
            self._progress = (len(voices), Progress.of(log))
        return Status(
            self.charter,
            self._progress[1],
            presences(self.charter, self.peers),
            others=tuple(self.reseat.others),
            awaited=tuple(self.awaited()),
            petitions=self.floor.agenda.petitions(),
            outdated=self.floor.stances.lacking(self.reseat.others),
            clock=self.floor.clock,
            voices=voices,
            running=self.running,
            seat_to_play=self.seat_to_play(),
            heir=self.heir,
            ballot=self._ballot(),
            is_first=self.is_first(),
            awaits_card_keys=log.finished and self.awaits_card_keys,
            passed_over=self._passed_over,
            is_withdrawn=self.floor.calls.is_withdrawn,
        )

    def is_light(self) -> bool:
        """Whether the next message has no long proof. This alone is asked between two effects."""
        step = self.log.referee.step
        return step is not None and step.kind in ("move", "reveal") and not self.reseat.under_way

    # How things stand

    @property
    def charter(self) -> Charter:
        return self.log.charter

    def _ballot(self) -> Ballot:
        vote = self.reseat
        return Ballot(
            against=tuple(self.against),
            wish=tuple(nodes_in(vote.wish)),
            yet_to_vote=tuple(vote.yet_to_vote() if vote.wish else ()),
            out=tuple(nodes_in(vote.agreed)),
            going=tuple(nodes_in(vote.agreed & ~self.log.epoch)),
            cheats=tuple(self.cheats),
            excluded_by=tuple(self.exclusion.by),
        )

    @property
    def heir(self) -> int | None:
        """The node that we are leaving our seats to."""
        return self._handover.heir

    @property
    def gone(self) -> bool:
        return self._handover.done or self.exclusion.dropped

    @property
    def cheats(self) -> list[int]:
        """The remaining nodes, ours apart, against which there is evidence. It may be a leaver."""
        return [n for n in self.intake.evidence if n != self.node and not self.peers.is_out(n)]

    @property
    def halted(self) -> bool:
        """Somebody has signed two messages for one step, and is still at the table. A node
        that is alone with a leaver's key has no other log to differ from.
        """
        is_double = any(self.intake.evidence[node].double for node in self.cheats)
        return is_double and bool(self.reseat.others)

    @property
    def may_speak(self) -> bool:
        is_asking = bool(self._unasked) and not self._unasked.isdisjoint(self.reseat.others)
        return not (self.gone or self.heir is not None or is_asking)

    @property
    def running(self) -> bool:
        is_changing = self.reseat.under_way or self.log.referee.roster.spent
        return self.may_speak and not (is_changing or self.halted or self.log.finished)

    def seat_to_play(self) -> int | None:
        """The seat of ours, if any, whose move is due."""
        step = self.log.referee.step
        ours = step and step.kind == "move" and step.speakers[0] in self.voices and self.running
        return self.log.referee.state.mover if ours else None

    def awaited(self) -> list[int]:
        """The other nodes that the table is waiting for."""
        reseat = self.reseat
        if self.log.finished:
            return self._secrets.unconfirmed(reseat.others)
        if unasked := [node for node in reseat.others if node in self._unasked]:
            return unasked
        if reseat.under_way:
            due = self._converge.awaited()
        elif self.log.referee.roster.spent:
            due = reseat.yet_to_vote() if reseat.wish else reseat.others
        else:
            due = self.cheats if self.halted else self.log.missing(self.log.epoch)
        return [node for node in due if node in reseat.others]

    @property
    def awaits_card_keys(self) -> bool:
        return self._secrets.are_due([*filter(self.peers.is_here, self.reseat.others)])

    def is_first(self) -> bool:
        """Whether it falls to us to answer strangers."""
        return not any(n < self.node and self.peers.is_here(n) for n in self.reseat.others)

    # What the node tells us, for the next tick

    def move_to(self, place: Place) -> None:
        self.place = place

    def seat_bots(self, seats: Iterable[int]) -> None:
        """Our bots are playing these seats, and no others."""
        self.bots = mask_of(seats)

    def seat_understudies(self, seats: Iterable[int]) -> None:
        """A simpler bot is choosing moves for these seats of ours, or has done."""
        self._understudied = tuple(seats)

    def vote(self, node: int, *, against: bool) -> None:
        self.against = self.against | {node} if against else self.against - {node}

    def vote_unasked(self, after: float | None) -> None:
        """Against cheats, and nodes that are silent for so many seconds."""
        self.drop_after = after

    # What its players ask for. Each raises Objection before any effect.

    def undo(self, seat: int, lines: int = 1, within_lines: Collection[int] = ()) -> Effects:
        """`within_lines` are the steps of moves that were not the first of their typed line."""
        steps = self.log.referee.takebacks.moves_of(seat)
        starts = [steps[0], *(step for step in steps[1:] if step not in within_lines)]
        self.floor.agenda.ask_undo(seat, starts[-lines:][0], self._run, self._now)
        yield from self._go_on()

    def resign(self, seat: int, level: str) -> Effects:
        self.floor.agenda.ask(Resignation(seat, level), self._now)
        yield from self._go_on()

    def answer(self, petition: bytes, *, allow: bool) -> Effects:
        yield from self.floor.agenda.answer(petition, self._now, allow=allow)
        yield from self._go_on()

    def nudge(self) -> Effects:
        self.floor.calls.nudge(self._now)
        yield from self._go_on()

    def withdraw(self) -> Effects:
        self.floor.calls.withdraw()
        yield from self._go_on()

    # What the node does

    def keep_time(self, seconds: int) -> Effects:
        """After `begin`. The table only remembers the clock, and tells it."""
        if seconds != self.floor.clock:
            self.floor.clock = seconds
            yield Save(("clock", seconds))

    def begin(self) -> Effects:
        yield Save(("charter", self.charter.frame))
        if self.node == 0:
            yield Send(self.charter.frame)
        yield from self._go_on()

    def restore(self, records: Iterable[Plain]) -> Effects:
        """Go through a save, telling its facts again. We sign nothing until we hear our peers."""
        frames = []
        for kind, *fields in records:
            for effect in self._restore(kind, fields):
                if not isinstance(effect, Save):
                    yield effect
            if kind == "message":
                frames += [field for field in fields if isinstance(field, bytes)]
        if self.charter.node_of(self._keys.public) != self.node:
            raise Unreadable(_NEVER_SEATED)
        self.place = self.place if self.place.port else self.charter.members[self.node].place
        others = set(range(len(self.charter.members))) - {self.node}
        if not {self.heir, *nodes_in(self.reseat.agreed)} <= {None, *others}:
            raise Unreadable(Sentence("save.no-such-node", "it names a node that cannot be meant"))
        self._passed_over = not self.log.frames.issuperset(frames)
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
        line = self._note("chat", text)
        self._chat.post(line.frame, self.reseat.others)
        yield line

    def propose_rematch(self, table: bytes, game: str) -> Effects:
        yield self._note("rematch", (table, game))

    def leave(self) -> Effects:
        """Sign nothing from now on, and offer our keys to the next node until it takes them."""
        assert self.running
        yield from self._handover.choose_heir(self.reseat.others)
        yield from self._go_on()

    def tick(self, now: float) -> Effects:
        """Call this several times a second."""
        self._now = now
        self.peers.tick(now)
        yield from self._understudies.note(self._understudied)
        if self._seatless.is_stranded(self.cheats) and not self.gone:
            yield from self.exclusion.give_up()
        if self.exclusion.by and not self.gone:
            yield from self.exclusion.judge(self.against, self.cheats, self._overdue())
        yield from self._go_on()
        if now - self._resent >= BEAT_SECONDS and not self.gone:
            self._resent = now
            if self.node in self.log.referee.piles.seat_nodes:
                yield from self.exclusion.tell_forks()
            yield from self._see_to_chat()
            yield from self._tell_of_understudies()

    def receive(self, data: bytes, now: float) -> Effects:
        self._now = now
        before = self.gate.dropped
        with self.gate.dropping_junk():
            match self.gate.admit(data, now):
                case None:
                    return
                case Message() as message if not self.peers.is_out(message.author):
                    yield from self._take(message)
                case Note() as note if note.message.author in self.reseat.others:
                    yield from self._on_note(note)
                case Note() as note if note.message.author != self.node:
                    yield from self._on_outsiders_note(note)
                case Hearsay(frames):
                    for message in read_hearsay(frames, self.log):
                        yield from () if self.peers.is_out(message.author) else self._take(message)
                case Letter() as letter:
                    yield from self._on_letter(data, letter)
        if self.gate.dropped == before:
            yield from self._go_on()

    def beat(self) -> Effects:
        # A spectator of the first release is stuck at an amendment, and would take later beats for
        # a sign that it must go back. One field more, and it cannot read them.
        amended = self.log.referee.amended
        yield self._note("beat", (*self._beat(), amended) if amended else self._beat())
        if self.heir is not None and not self.gone:
            yield self._note("handover", self._handover.offer())
        for frames in self._relays.of_evidence(self.intake.dossier, self._converge.rewound):
            yield self._note("relay", frames)

    # Speaking

    def _go_on(self) -> Effects:
        if self.gone:
            return
        if self.heir is None:
            yield from self._vote()
        if self.heir is None and self.reseat.under_way and not self._secrets.published:
            yield from self._converge.go_back(self.intake.dossier, self._now)
        if self.node >= len(self.charter.members):  # we have gone back to before we came
            yield from self.exclusion.give_up()
            return
        for message in self._converge.untaken() if self.reseat.under_way else ():
            yield from self.intake.take(message)
        yield from self._sign_all_due()
        yield from self._secrets.publish_if_due(self.reseat.others)
        yield from self._proposals.tell(self._now)
        if len(self.charter.members) > 1 or self.place.port:
            yield from self._tell_stance()  # first, or we would pass for the first release
            yield from self._beat_if_due()

    def _sign_all_due(self) -> Effects:
        log = self.log
        while True:
            if self.heir is None:
                yield from self.floor.agenda.review(self._now)
            if due := self._due():
                node, epoch = due[0], self.reseat.agreed
                step = log.referee.step_for(epoch)
                assert step.compose
                payload = step.compose(node, log.context(epoch, node), self.voices[node])
                yield from self._speak(node, epoch, step.kind, payload)
            elif (amendment := self.floor.agenda.carried()) and self.seat_to_play() is not None:
                yield from self._speak(log.missing(log.epoch)[0], log.epoch, AMEND, amendment)
            else:
                return

    def _due(self) -> list[int]:
        """Our voices that have something automatic to say. Our own is first, as the one that an
        old save can trust.
        """
        if self.reseat.under_way:
            if not (self.may_speak and self._converge.may_sign):
                return []
        elif not self.running or self.seat_to_play() is not None:
            return []
        log, epoch = self.log, self.reseat.agreed
        missing = [n for n in log.missing(epoch) if (log.head, epoch, n) not in self._refused]
        return [node for node in self.voices if node in missing]

    def _speak(self, node: int, epoch: int, kind: str | bytes, payload: Plain) -> Effects:
        head, frame = self.log.head, self.log.sign(self.voices[node], node, epoch, kind, payload)
        taking = self._take(Message.read(frame, self.charter))
        if node == self.node:
            saved = Save(("message", frame))
            yield saved
            yield self._send(frame)
            yield from (effect for effect in taking if effect != saved)
            assert frame in self.log.frames, self.intake.evidence
        else:
            # A leaver may have committed its key to a value that its secret does not give. Our
            # message is then refused, here and everywhere, and is the evidence against that key.
            yield from taking
            yield self._send(frame)
            if frame not in self.log.frames:
                self._refused.add((head, epoch, node))

    def _vote(self) -> Effects:
        if self.node == self.log.referee.roster.newcomer:
            return
        against = {*self.against, *self.floor.agenda.given_up()}
        against.update(self._seatless.unwanted(self.cheats, self._now))
        if self.drop_after is not None:
            against.update(self.cheats)
            if not self.log.finished or self.reseat.wish:
                against.update(self._overdue())
        for effect in self.reseat.vote(against, self._now):
            self.intake.forget_early(nodes_in(self.reseat.agreed))
            yield effect

    def _overdue(self) -> list[int]:
        seconds = self.drop_after
        return [] if seconds is None else self.peers.overdue(self.reseat.others, seconds)

    def _see_to_chat(self) -> Effects:
        if tags := self._chat.receipts():
            yield self._letter("heard", tags)
        speakers = [node for node in self.reseat.others if not self.peers.has_left(node)]
        yield from map(Send, self._chat.unanswered(speakers, self.peers.is_here))

    def _tell_of_understudies(self) -> Effects:
        if self.reseat.others and (seats := self._understudies.at(self.voices)):
            yield self._letter("understudy", seats)

    def _send(self, frame: bytes) -> Send:
        self.gate.remember(frame)
        return Send(frame)

    def _letter(self, kind: str, *fields: Plain) -> Send:
        payload = (next(self._serials), *fields)
        return self._send(write_letter(self._keys, self.charter.table, kind, payload))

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
            rewound=self._converge.rewound,
            bots=self.bots,
            place=self.place,
            card_secrets=self._secrets.own(),
        )

    def _beat_if_due(self) -> Effects:
        """Once a second, and at once when there is news that others may be waiting for."""
        log, vote = self.log, self.reseat
        position = (log.head, log.held) if vote.under_way or log.finished else None
        voices = (len(self.voices), self.heir, self.bots, self._secrets.published)
        news = (position, vote.wish, vote.agreed, self.peers.runs, voices)
        time, told = self._last_beat
        if self._now - time >= BEAT_SECONDS or (news != told and self._news.spend(self._now)):
            self._last_beat = (self._now, news)
            yield from self.beat()

    def _tell_stance(self) -> Effects:
        stance = self.floor.stance_due(self._now, self._news, is_leaving=self.heir is not None)
        if stance is not None:
            yield self._letter("stance", self._run, *stance)

    # Listening

    def _take(self, message: Message) -> Effects:
        if message.kind == "reseat" and self.heir is None:  # else our own key is another's too
            self.exclusion.notice(message)
            yield from self._converge.notice(message)
        members = len(self.charter.members)
        yield from self.intake.take(message)
        self._ask_newcomers(members)

    def _ask_newcomers(self, first: int) -> None:
        """On an old save, they too may hold messages of ours."""
        if not self._unasked.isdisjoint(self.reseat.others):
            self._unasked.update(range(first, len(self.charter.members)))

    def _on_note(self, note: Note) -> Effects:
        author = note.message.author
        match note.message.kind:
            case "relay":
                steps = len(self.log)
                for message in read_relay(note.content, self.log):
                    self._trails.runs_through(author, message)
                    yield from self._take(message)
                if len(self.log) > steps:  # there may be more where that came from
                    self._last_beat = (self._last_beat[0], None)
            case "handover" if not self.gone:
                yield from self._handover.on_offer(note, self.reseat.others)
            case _ if self.peers.has_left(author):
                self.peers.meet(author, note.run)
            case "beat":
                yield from self._on_beat(note.run, self.peers.read(note))
            case "chat":
                yield from self._chat.hear(note.message.frame, note, self._now)
            case "rematch":
                self._proposals.hear(note)

    def _on_beat(self, run: bytes, peer: Peer) -> Effects:
        log, voices = self.log, peer.voices
        if self.peers.meet(peer.speaker, run):
            # Its save may be an old one, and we are about to vouch that we hold nothing later.
            self.intake.forget_early(voices)
        self._trails.ends_at(peer.speaker, peer.steps, peer.head)
        if self._run in peer.beat.runs:
            is_with_us = not self.exclusion.is_claimed_by(peer)
            heard = self.peers.hear(peer, self._now, is_with_us=is_with_us)
            yield from (left for left in heard if left.node != self.node)
            if has_caught_up(log, peer.steps, peer.held) and not self._trails.is_off(peer.speaker):
                self._unasked -= voices
            if self.node in voices and not self.gone:
                yield from self._handover.finish(peer.speaker)
        for node, secret in peer.beat.card_secrets if log.finished else ():
            if node not in self.voices:
                yield from self._secrets.take(node, secret)
        if frames := self._relays.for_peer(peer, self._now, signed=self._converge.signed):
            yield self._note("relay", frames)

    def _on_outsiders_note(self, note: Note) -> Effects:
        """From a node that is out or has left to us. It changes nothing, but must hear of that."""
        author = note.message.author
        self.peers.meet(author, note.run)
        if note.message.kind == "beat" and self.peers.is_out(author):
            peer = self.peers.read(note)
            if self._run in peer.beat.runs and author not in self.voices:
                self.exclusion.hear_outsider(peer)
                if frames := self._relays.for_outsider(peer, self._now):
                    yield self._note("relay", frames)

    def _on_letter(self, data: bytes, letter: Letter) -> Effects:
        match letter.kind:
            case "chat":
                yield from self._chat.hear(data, letter, self._now)
            case "heard":
                self._chat.take_receipts(letter)
            case "stance" | "apply" if self.heir is None:
                yield from self.floor.hear(letter, self._now)
            case "understudy":
                yield from self._understudies.hear(letter)
            case "watch":
                if frames := self._relays.for_watcher(letter, self._now, is_first=self.is_first()):
                    yield self._note("relay", frames)
            case "join" | "ask" if self._relays.strangers.spend(self._now):
                yield Send(self.charter.frame)

    def _restore(self, kind: str, fields: list[Plain]) -> Effects:
        match kind, fields:
            case "message" | "evidence", [bytes(frame)]:
                message = read_logged(frame, self.charter)
                if message.kind == "reseat":
                    yield from self._converge.notice(message)
                yield from self.intake.take_saved(message)
            case "agreed", [epoch]:
                yield from self.reseat.agree(read(epoch, NODES))
            case "rewound", [step]:
                yield from self._converge.rewind(read(step, COUNT), self._now)
            case "clock", [seconds]:
                self.floor.clock = read(seconds, COUNT)
            case "understudy", [seat]:
                self._understudies.restore(seat)
            case "voice", [bytes(secret)]:
                self._handover.adopt(secret)
            case "leaving", [heir]:
                self._handover.heir = read(heir, range(len(self.charter.members)))
            case "left", []:
                self._handover.done = True
            case "card secret", [int(node), bytes(secret)]:
                yield from self._secrets.take(node, secret)
