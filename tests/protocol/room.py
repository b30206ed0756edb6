"""A few real tables on a network that a test steers by hand."""

import random
from collections import deque

from engines import load
from protocol.charter import Place
from protocol.effects import Admitted, Cheated
from protocol.keys import Keys
from protocol.letters import is_letter
from protocol.messages import NOTES, Message
from protocol.peers import BEAT_SECONDS, Beat
from protocol.wire import Frame
from tests.protocol.nodes import NAMES, Latecomer, Node, charter_for, forge, keys_for


class Room:
    def __init__(
        self, game, size=3, *, seed=0, keys=None, seat_nodes=None, tamper=None, outdated=()
    ):
        """`tamper(room, message)` may return other frames to send in a log message's place. An
        `outdated` node sends no stance, like the first release.
        """
        keys = keys or keys_for(seed, size)
        self.charter = charter_for(game, keys, seat_nodes)
        self.nodes = [Node(self.charter, own, random.Random(seed), self._send) for own in keys]
        self.tamper, self.now = tamper, 0.0
        self.wire, self.deaf, self.outdated = [], set(), outdated
        self.onlookers = []
        self._in_flight = deque()
        for node in self.nodes:
            node.start(self.now)
        self.settle()

    def __getitem__(self, number):
        return self.nodes[number]

    @property
    def running(self):
        return [node for node in self.nodes if node.table and not node.table.gone]

    @property
    def log(self):
        return self.running[0].table.log

    @property
    def state(self):
        return self.log.referee.state

    @property
    def heads(self):
        return {node.table.log.head for node in self.running}

    @property
    def blamed(self):
        """By each running node: whom it has named."""
        return [{cheated.node for cheated in node.heard(Cheated)} for node in self.running]

    def mover(self):
        return next((n for n in self.running if n.table.seat_to_play() is not None), None)

    def _send(self, node, frame):
        frames, parts = None, Frame.read(frame)
        if node.number in self.outdated and is_letter(parts) and parts.open()[1] == "stance":
            return
        if self.tamper and not is_letter(parts):
            message = Message.read(frame, node.table.charter)
            frames = None if message.kind in NOTES else self.tamper(self, message)
        for sent in [frame] if frames is None else frames:
            self.wire.append(sent)
            self._in_flight.append(sent)

    @property
    def messages(self):
        """All that was sent, but for letters."""
        frames = [frame for frame in self.wire if not is_letter(Frame.read(frame))]
        return [Message.read(frame, self.log.charter) for frame in frames]

    def forge(self, message, **changes):
        author = changes.get("author", message.author)
        return forge(self.nodes[author].keys, self.log.charter, message.frame, **changes)

    def false_beat(self, number, **lies):
        """A beat that is fresh and true, but for these fields of the note or of its content."""
        table = self.nodes[number].table
        content = {field: lies.pop(field) for field in Beat._fields if field in lies}
        note = table._note("beat", table._beat()._replace(**content))
        return forge(self.nodes[number].keys, self.charter, note.frame, **lies)

    def signed_reseat(self, number, epoch):
        """At the head that this node had last, whatever it has agreed to."""
        log, keys = self.nodes[number].table.log, self.nodes[number].keys
        payload = log.referee.step_for(epoch).compose(number, log.context(epoch, number), keys)
        return log.sign(keys, number, epoch, "reseat", payload)

    def signed_move(self, number, which=0):
        move = (*self.state.moves()[which], ())
        return self.log.sign(self.nodes[number].keys, number, self.log.epoch, "move", move)

    def inject(self, frame, to=None):
        for node in self.running:
            if to is None or node.number in to:
                node.perform(node.table.receive(frame, self.now))
        self.settle()

    def settle(self):
        while self._in_flight:
            frame = self._in_flight.popleft()
            for node in self.running:
                if node.number not in self.deaf:
                    node.perform(node.table.receive(frame, self.now))
            for onlooker in self.onlookers:
                onlooker.perform(onlooker.spectator.receive(frame, self.now))

    def wait(self, seconds=2):
        for _ in range(seconds):
            self.now += BEAT_SECONDS
            for node in self.running:
                node.perform(node.table.tick(self.now))
            for onlooker in self.onlookers:
                onlooker.perform(onlooker.spectator.tick(self.now))
            self.settle()

    def restart(self, number):
        self.nodes[number].start(self.now)
        self.wait()

    def drop(self, *numbers):
        for node in self.running:
            node.table.against |= {*numbers} - {node.number}
        self.wait(3)

    def play(self, moves=1):
        """Any legal moves."""
        for _ in range(moves):
            node = self.mover()
            node.perform(node.table.play(node.choose()))
            self.settle()

    def play_until_turn_of(self, number):
        while self.log.referee.step.speakers != [number]:
            self.play()

    def leave(self, number):
        self.nodes[number].perform(self.nodes[number].table.leave())
        self.settle()
        self.wait()

    def do(self, number, command, *args, **options):
        node = self.nodes[number]
        node.perform(getattr(node.table, command)(*args, **options))
        self.settle()

    def answer(self, *numbers, allow=True):
        """These nodes, or all, answer every request that is put to them."""
        for node in self.running:
            for petition in node.table.status().petitions if node.table else ():
                if not petition.is_answered and (not numbers or node.number in numbers):
                    self.do(node.number, "answer", petition.id, allow=allow)

    def watch(self):
        """A spectator that has caught up."""
        keys = Keys(random.Random(f"onlooker {len(self.onlookers)}").randbytes(32))
        self.onlookers.append(Latecomer(self.charter, keys, self[0].rng, self._send, self.now))
        self.wait(3)
        return self.onlookers[-1]

    def apply(self, seat, name):
        latecomer = self.watch()
        latecomer.spectator.ask_for_seat(seat, name, Place(), self.now)
        self.wait(1)
        return latecomer

    def sit(self, latecomer):
        """Once it is admitted."""
        self.nodes.append(latecomer)
        latecomer.start(self.now)
        self.wait(3)

    def take_seat(self, seat, name):
        latecomer = self.apply(seat, name)
        self.answer()
        while not latecomer.heard(Admitted):
            assert self.now < 200
            self.wait(1)
        self.sit(latecomer)
        return latecomer

    def type(self, text):
        node = self.mover()
        seat = node.table.seat_to_play()
        view = node.table.log.referee.state.view(seat)
        notation = load(*self.charter.terms.edition).notation(view, NAMES[: view.players], seat)
        node.perform(node.table.play(notation.parse(text)))
        self.settle()

    def finish(self):
        while self.mover():
            self.play()
        self.wait()
        assert self.log.finished
        assert len(self.heads) == 1

    def hand(self, seat, seen_by=None):
        """The faces in a seat's hand, as its own node or another knows them."""
        owner = self.log.referee.piles.seat_nodes[seat] if seen_by is None else seen_by
        node = next(node for node in self.running if owner in node.table.voices)
        state = node.table.log.referee.state
        return sorted(state.face(slot) for slot in state.hand(seat))
