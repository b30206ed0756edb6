"""Real tables with a disk in memory, for the scripted tests and the simulator."""

import random
from functools import cache

from ai.bot import Bot
from ai.policy import policy_for
from engines import load
from node.games.loading import read_deck, read_terms
from node.saves.format import HEADER, decode, encode
from protocol.charter import Charter, Member, Place, Seat
from protocol.effects import Admitted, Save, Send
from protocol.keys import Keys, table_id_of
from protocol.messages import Message
from protocol.spectator import Spectator
from protocol.table import Table
from protocol.wire import Frame, sign

NAMES = ["Ann", "Bob", "Cy", "Di"]


def keys_for(seed, count):
    return [Keys(random.Random(f"{seed} {node}").randbytes(32)) for node in range(count)]


@cache
def terms_for(game):
    return read_terms(game, None, None)


def charter_for(game, keys, seat_nodes=None):
    """One seat for each node, unless `seat_nodes` says otherwise."""
    table, terms = table_id_of(keys[0].public), terms_for(game)
    members = [Member.of(own, table, Place()) for own in keys]
    seats = [
        Seat(NAMES[seat], node, deck=read_deck(terms, None, seat))
        for seat, node in enumerate(seat_nodes or range(len(keys)))
    ]
    return Charter.propose(keys[0], terms, members, seats)


def forge(keys, charter, frame, **changes):
    """A message signed again, with some of its fields changed."""
    message = Message.open(frame, charter, Frame.read(frame))._replace(**changes)
    return sign(keys.signing, (charter.hash, *message[:7]))


class Node:
    """Carries out effects as the program does: what was saved is synced before each send."""

    def __init__(self, charter, keys, rng, send):
        self.charter, self.keys, self.rng, self.send = charter, keys, rng, send
        self.number = charter.node_of(keys.public)
        self.disk, self.synced = bytearray(HEADER), len(HEADER)
        self.first_size = 0  # of a save that was written whole
        self.told = []
        self.table = None

    def start(self, now):
        records, size = decode(bytes(self.disk))
        del self.disk[size:]
        self.synced = min(self.synced, size)
        game = load(*self.charter.terms.edition)
        self.table = Table(self.charter, game, self.keys, self.rng.randbytes(8), now, self.number)
        self.perform(self.table.restore(records) if records else self.table.begin())

    def crash(self):
        """Of what was not synced, any part may have reached the disk."""
        del self.disk[self.rng.randint(self.synced, len(self.disk)) :]
        self.synced, self.table = len(self.disk), None

    def perform(self, effects):
        for effect in effects:
            self.carry_out(effect)

    def carry_out(self, effect):
        if isinstance(effect, Save):
            self.disk += encode(effect.record)
        elif isinstance(effect, Send):
            self.synced = len(self.disk)
            self.send(self, effect.frame)
        else:
            self.told.append(effect)

    def choose(self):
        """A move for the seat that is due; another one, perhaps, when asked again."""
        view = self.table.log.referee.state.view(self.table.seat_to_play())
        name = "greedy" if self.rng.random() < 0.7 else "random"
        return Bot(policy_for(*self.charter.terms.edition), name, self.rng.random()).choose(view)

    def heard(self, kind):
        return [effect for effect in self.told if isinstance(effect, kind)]


class Latecomer(Node):
    """A spectator, which has a save to start from once it is admitted."""

    def __init__(self, charter, keys, rng, send, now):
        super().__init__(charter, keys, rng, send)
        self.spectator = Spectator(charter, load(*charter.terms.edition), keys, now)

    def carry_out(self, effect):
        if isinstance(effect, Admitted):
            self.number = effect.node
            self.disk += b"".join(map(encode, effect.records))
            self.synced = self.first_size = len(self.disk)
        super().carry_out(effect)
