"""The simulator's dishonest nodes. Each runs the honest code, and departs from it as it likes."""

from contextlib import suppress
from itertools import count

from engines import load
from protocol.asking.stance import Stance
from protocol.charter import Place
from protocol.letters import is_letter, write_letter
from protocol.log import Log
from protocol.messages import AMEND, NOTES, Message, mask_of
from protocol.motions import consent_text, id_of
from protocol.peers import Beat
from protocol.steps import Cheating
from protocol.wire import Frame, pack
from tests.protocol.nodes import forge

JUNK = [None, (), ("pass", (), (), ()), (bytes(32),) * 2]


def twin_of(frame, keys, width=1):
    """Another frame that says the same, as msgpack can write the epoch in more bytes."""
    body = Frame.read(frame).body
    start = len(pack([bytes(32)]))
    wide = {1: b"\xcc", 2: b"\xcd\0", 3: b"\xce\0\0\0"}[width]
    body = body[:start] + wide + body[start:]
    return pack((body, keys.signing.sign(body).signature, keys.public))


class Cheat:
    """What the simulator asks of a dishonest node."""

    def __init__(self, sim, node):
        self.sim, self.node, self.rng, self.charter = sim, node, sim.rng, sim.charter
        self.keys = {}  # every key that it has ever held, by node
        if node.number is not None:
            self.keys[node.number] = node.keys

    @property
    def public_keys(self):
        return {keys.public for keys in self.keys.values()}

    def versions(self, frame, receiver):
        """What this receiver gets in place of a frame that the honest code has sent."""
        return [frame]

    def act(self):
        if self.node.table:
            self.keys |= self.node.table.voices

    def _read(self, frame):
        parts = Frame.read(frame)
        return None if is_letter(parts) else Message.open(frame, self.charter, parts)


class Bungler(Cheat):
    """During the storm, it sends some receivers a broken or a different message."""

    def versions(self, frame, receiver):
        rng, keys, message = self.rng, self.node.keys, self._read(frame)
        if not (self.sim.storming and message and message.author == self.node.number):
            return [frame]
        if rng.random() > 0.15:
            return [frame]
        changes = {"payload": rng.choice(JUNK)}
        if message.kind in NOTES:
            if rng.random() < 0.98:
                return [rng.choice([forge(keys, self.charter, frame, **changes), frame[:-9]])]
            changes["kind"] = "move"  # most likely out of turn
        elif message.kind == "reveal" and rng.random() < 0.7:
            changes = {"payload": (message.payload[0], rng.randbytes(32))}
        elif message.kind == "move" and rng.random() < 0.7:
            log = self.node.table.log
            context = log.context(log.epoch, self.node.number)
            changes = {"payload": log.referee.compose_move(self.node.choose(), context, keys)}
        self.sim.faults["bungle"] += 1
        return [forge(keys, self.charter, frame, **changes)]


class Adversary(Cheat):
    """It sees every node's log, keeps every key, and goes on when the storm is over.

    Each run has only a few of the tricks, or the crudest would always get it dropped before a
    subtler one had its chance.
    """

    TRICKS = (
        "false notes",
        "false epochs",
        "doubles",
        "old doubles",
        "last double",
        "leaving",
        "stalling",
        "silences",
        "strays",
        "false stances",
        "false amendments",
    )

    def __init__(self, sim, node):
        super().__init__(sim, node)
        self.tricks = set(self.rng.sample(self.TRICKS, self.rng.choice([1, 2, 2, 3, 5])))
        if "old doubles" in self.tricks and self.rng.random() < 0.7:
            self.tricks.add("doubles")
        self._boldness = self.rng.choice([0.02, 0.1, 0.5])
        self._run, self._serials = self.rng.randbytes(8), count()
        self._shadows = {}  # by victim: a copy of its log that knows our hands
        self._snubbed = {}  # by receiver: which kinds of frame it does not get
        self._runs = []  # that we have heard, to make our beats fresh
        self._stall = None  # the epoch, the victim that is to sign for it, and whether we do too
        self._poisoned = None  # the step of that reveal
        self._two_faced = None  # a move for the step in which we have signed an amendment
        self.overheard = []
        self._stances = []  # the fields of those that we have overheard

    def overhear(self, frame):
        if message := self._read(frame):
            self.overheard.append(message)
            if message.kind == "beat" and message.payload[0] not in self._runs:
                self._runs.append(message.payload[0])
        elif (letter := Frame.read(frame).open())[1] == "stance":
            self._stances.append(Stance(*letter[2][2:]))

    def _tries(self, trick, chance):
        tries = trick in self.tricks and self.rng.random() < chance
        self.sim.faults[trick] += tries
        return tries

    # Changing what the honest code sends

    def versions(self, frame, receiver):
        message = self._read(frame)
        if message is None:
            _, kind, payload = Frame.read(frame).open()
            if kind == "stance" and self._tries("false stances", self._boldness):
                return [self._false_stance(payload)]
            return [] if kind in self._snubbed.get(receiver, ()) else [frame]
        self.keys |= self.node.table.voices
        keys = self.node.table.voices[message.author]
        kind = message.kind if message.kind in NOTES else "logged"
        if message.kind == "move" and not self.sim.condemned and "stalling" in self.tricks:
            self._begin_to_stall()
        if kind in self._snubbed.get(receiver, ()) or self._stall:
            return []
        if kind == "logged":
            table = self.node.table
            if message.kind == "reveal" and self._poisons(message):
                return [forge(keys, self.charter, frame, payload=(message.payload[0], bytes(32)))]
            if message.kind == AMEND and self._tries("false amendments", 0.7):
                self._two_faced = self._moves_instead(message)
            if message.kind == AMEND and self._two_faced and self.rng.random() < 0.5:
                return self.rng.choice([[self._two_faced], [], [frame, self._two_faced]])
            is_last = message.kind == "show" or self._ends_the_game(message)
            if self._tries("doubles", self._boldness / 2) or (
                is_last and self._tries("last double", 1)
            ):
                if self._tries("old doubles", 0.5):
                    self._double_again(table.log, message.author, among=2)
                return [twin_of(frame, keys, 1 + self.sim.everyone.index(receiver) % 3)]
        elif self._tries("false notes", self._boldness):
            return [self._falsified(message, keys)]
        return [frame]

    def _moves_instead(self, amendment):
        log = self.node.table.log
        if len(log) != amendment.step:
            return None
        return self._sound(self.node, amendment.author, amendment.epoch)

    def _false_stance(self, payload):
        """It asks in others' names, denies anything, and gives consents that are not for this."""
        rng, log = self.rng, self.node.table.log
        other = rng.choice(self._stances[-30:] or [Stance()])
        seat, node = rng.randrange(4), rng.randrange(6)
        asks = [
            ("resign", seat, "easy"),
            ("retire", node, self.node.number),
            ("retire", self.node.number, node),
            ("undo", seat, rng.randrange(len(log) + 1), len(log), 0),
            ("undo", seat, max(0, len(log) - 1), len(log), 1),
            ("seat", seat, "Eve", tuple(rng.choice(log.charter.members)), node, 0),
            (rng.choice(JUNK),),
        ]
        lies = {
            "clock": rng.choice([0, 1, 2**32 - 1]),
            "asks": [*other.asks, *rng.sample(asks, 2)][-4:],
            "consents": [(key, node, given) for key, _, given in other.consents],
            "denials": [key for key, _, _ in other.consents],
            "nudge": rng.randrange(9),
            "withdrawn": len(log),
        }
        field = rng.choice([*lies, "asks", "asks"])
        stance = Stance(*payload[2:])._replace(**{field: lies[field]})
        return write_letter(self.node.keys, self.charter.table, "stance", (*payload[:2], *stance))

    def _false_amendment(self, victim, author):
        """With whatever consents were ever given for it, or again one that has been carried."""
        log = victim.table.log
        carried = [message.payload for message in log.since(0) if message.kind == AMEND]
        asked = [motion for stance in self._stances[-50:] for motion in stance.asks]
        motion = self.rng.choice([*asked, ("resign", self.rng.randrange(4), "easy")])
        consents = {
            node: given
            for stance in self._stances
            for key, node, given in stance.consents
            if key == id_of(motion) and node in log.referee.nodes
        }
        text = consent_text(self.charter, id_of(motion), log.referee.amended)
        consents[author] = self.keys[author].signing.sign(text).signature
        made_up = (motion, log.referee.amended, sorted(consents.items()))
        payload = self.rng.choice([made_up, made_up, *carried[-1:]])
        return log.sign(self.keys[author], author, log.epoch, AMEND, payload)

    def _poisons(self, reveal):
        """Before it leaves, it may commit to a value that its heir will not be able to reveal."""
        if "leaving" in self.tricks and self._boldness > 0.3 and self._poisoned is None:
            self._poisoned = reveal.step if reveal.step > 6 else None
        return self._poisoned == reveal.step

    def _ends_the_game(self, message):
        if message.kind != "move" or "last double" not in self.tricks:
            return False
        log = self.node.table.log
        if message.step < len(log):  # under an inherited key, it is taken before it is sent
            return log.finished
        context, state = log.context(message.epoch, message.author), log.referee.state.copy()
        state.apply(log.referee.step.check(message.author, context, message.payload)[0])
        return state.over

    def _falsified(self, note, keys):
        """Any one field of a note, or of its content, has another value of the right form."""
        rng, (run, serial, content) = self.rng, note.payload
        other = rng.choice(self.overheard) if self.overheard else note
        if rng.random() < 0.3:
            changes = rng.choice(
                [
                    {"epoch": self._some_nodes()},
                    {"step": max(0, note.step + rng.choice([-9, -1, 1, 9, 10**6]))},
                    {"previous": rng.randbytes(32)},
                    {"step": other.step, "previous": other.previous},
                    {"state": bytes(32)},
                    {"payload": (rng.randbytes(8), serial, content)},
                    {"payload": (run, 2**32 - 1, content)},
                    {"payload": (run, serial, rng.choice(JUNK))},
                    {"kind": "rematch", "payload": (run, serial, (bytes(16), "chess"))},
                ]
            )
            return forge(keys, self.charter, note.frame, **changes)
        if note.kind == "relay":
            frames = [*content, *(m.frame for m in rng.sample([*self.overheard, note], 1))]
            content = rng.sample(frames, rng.randint(1, len(frames)))
        elif note.kind in ("beat", "handover"):
            place = rng.randrange(min(len(content), len(Beat._fields)))
            content = (*content[:place], self._other(note.kind, place), *content[place + 1 :])
        return forge(keys, self.charter, note.frame, payload=(run, serial, content))

    def _other(self, kind, place):
        rng, node = self.rng, self.rng.randrange(4)
        held = [(rng.choice([0, self._some_nodes()]), n) for n in range(4) if rng.random() < 0.4]
        if kind == "handover":
            return [node, rng.sample(range(4), 2), held, rng.randbytes(90)][place]
        mandates = [
            voice
            for message in self.overheard[-50:]
            if message.kind == "beat"
            for voice in message.payload[2][1]
        ]
        return Beat(
            held=held,
            voices=[*rng.sample(mandates, min(2, len(mandates))), (node, b"")][rng.randrange(2) :],
            runs=self._runs[-12:][rng.randrange(3) :],
            wish=self._some_nodes(),
            agreed=self._some_nodes(),
            rewound=True,
            bots=self._some_nodes(),
            place=Place(("192.0.2.1",), rng.randrange(65536)),
            card_secrets=[(node, rng.choice([bytes(32), rng.randbytes(32)]))],
        )[place]

    def _some_nodes(self):
        size = max(4, len(self.sim.nodes))
        return self.rng.choice([1 << self.rng.randrange(size), self.rng.randrange(1 << size)])

    # Speaking for itself

    def act(self):
        super().act()
        rng, table = self.rng, self.node.table
        victims = [n for n in self.sim.nodes if n.table and not n.table.gone and n is not self.node]
        if not (victims and self.keys):
            return
        victim, author = rng.choice(victims), rng.choice([*self.keys])
        log = victim.table.log
        if self._tries("silences", 0.02):
            kinds = rng.sample(["logged", "beat", "relay", "handover", "stance"], rng.randrange(4))
            self._snubbed[rng.choice(self.sim.everyone)] = kinds
        if (
            table
            and table.running
            and len(log) > 3
            and self._tries("leaving", 1 if self._poisoned else 0.05)
        ):
            self.node.perform(table.leave())
        if table and table.heir is not None and self._tries("leaving", self._boldness / 2):
            self._haunt(victim, author)
        if self._tries("false epochs", self._boldness / 2):
            epoch = rng.choice([1 << victim.number, self._some_nodes()]) & ~(1 << author)
            self._beat(author, victim, rng.choice([victim, None]), epoch=epoch, agreed=epoch)
        if self._tries("old doubles", self._boldness / 10):
            self._double_again(log, author, among=10**6)
        if self._tries("strays", self._boldness / 10):
            self._tell(rng.choice([victim, None]), self._stray(victim, author))
        if self._tries("false amendments", self._boldness / 10):
            self._tell(rng.choice([victim, None]), self._false_amendment(victim, author))
        if self._stall:
            self._go_on_stalling()

    def _double_again(self, log, author, among):
        """One of its last few messages."""
        own = [message for message in log.since(0) if message.author == author][-among:]
        for message in self.rng.sample(own, min(1, len(own))):
            self._tell_all(forge(self.keys[author], self.charter, message.frame, payload=None))

    def _haunt(self, victim, author):
        """It has left, and still has its keys."""
        table, choice = self.node.table, self.rng.random()
        if choice < 0.3:
            self._beat(author, victim, victim, wish=self._some_nodes())
        elif choice < 0.4 and author == table.node and victim.number < len(table.charter.members):
            chosen, table._handover.heir = table.heir, victim.number
            self._tell(victim, table._note("handover", table._handover.offer()).frame)
            table._handover.heir = chosen
        else:
            self._tell(victim, self._stray(victim, author))

    def _stray(self, victim, author):
        """At a victim's head: a sound message, a reseat that nobody voted for, or junk."""
        log, choice = victim.table.log, self.rng.random()
        if choice < 0.4 and (frame := self._sound(victim, author, log.epoch)):
            return frame
        epoch = log.epoch | self._some_nodes() & mask_of(log.referee.nodes) & ~(1 << author)
        if choice < 0.9 and (frame := self._sound(victim, author, epoch)):
            return frame
        return log.sign(self.keys[author], author, log.epoch, "move", self.rng.choice(JUNK))

    def _begin_to_stall(self):
        """As luck has it, a node is lost just when we have a move to keep back."""
        staying = [node for node in self.sim.nodes if node in self.sim.sure_to_stay()]
        if len(staying) == 3 and self.sim.keeper is None:
            lost, signer = self.rng.sample(staying, 2)
            self.sim.faults["stalling"] += 1
            self.sim.lose(lost)
            self.sim.condemned.add(lost.keys.public)
            self._stall = (1 << lost.number, signer, self.rng.random() < 0.5)

    def _go_on_stalling(self):
        """Let one node sign a reseat, and then move another past that step."""
        own, (epoch, signer, signs_too) = self.node.number, self._stall
        staying = [node for node in self.sim.nodes if node in self.sim.staying() and node.table]
        if any(node.table.log.epoch for node in staying):
            self._stall = None
            return
        has_signed = signer.table and (epoch, signer.number) in signer.table.log.held
        for node in staying:
            vote = {"agreed": epoch} if has_signed or node is signer else {"wish": epoch}
            self._beat(own, node, node, **vote)
            if has_signed and node is not signer:
                self._tell(node, self._sound(node, own, 0))
            elif has_signed and signs_too:
                self._tell(node, self._sound(node, own, epoch))

    def _sound(self, victim, author, epoch):
        """A message that would be valid at this victim's head, if there is one."""
        log, keys = self._shadow(victim), self.keys[author]
        with suppress(Cheating):
            step, context = log.referee.step_for(epoch), log.context(epoch, author)
            if author in step.speakers and step.compose:
                return log.sign(keys, author, epoch, step.kind, step.compose(author, context, keys))
            if author in step.speakers:
                state = log.referee.state
                move = self.rng.choice(state.view(state.mover).moves())
                payload = log.referee.compose_move(move, context, keys)
                return log.sign(keys, author, epoch, "move", payload)
        return None

    def _shadow(self, victim):
        theirs, log = victim.table.log, self._shadows.get(victim)
        if log is None or not theirs.passes_through(len(log), log.head):
            log = self._shadows[victim] = Log(self.charter, load(*self.charter.terms.edition))
        for keys in self.keys.values():
            log.unlock(keys.card_secret)
        for step in theirs.steps[len(log) :]:
            for message in step:
                log.add(message)
        return log

    def _beat(self, author, victim, receiver, epoch=None, **fields):
        """A fresh one, which says what this victim would like to hear of our log."""
        log, vote = victim.table.log, victim.table.reseat
        held, voices = sorted(log.held), [(author, b"")]
        beat = Beat(held, voices, self._runs[-12:], 0, vote.agreed, False, 0, Place(), ())
        payload = (self._run, next(self._serials), beat._replace(**fields))
        epoch = log.epoch if epoch is None else epoch
        self._tell(receiver, log.sign(self.keys[author], author, epoch, "beat", payload))

    def _tell(self, receiver, frame):
        if frame:
            self.sim.post(self.node, receiver, frame)

    def _tell_all(self, frame):
        for receiver in self.sim.everyone:
            self._tell(receiver, frame)
