"""A seeded storm over the real protocol code, after which the game must finish.

    python -m tests.protocol.simulator FIRST_SEED COUNT

One seed decides everything, so a failing run repeats exactly.
"""

import heapq
import math
import random
import sys
from collections import Counter
from contextlib import ExitStack, contextmanager
from itertools import count
from unittest.mock import patch

from engines import GAMES, load
from node.saves.format import decode
from protocol.audit import Audit
from protocol.effects import Cheated, Dropped, Left, Reseated, Rewound, Save
from protocol.messages import NOTES, Message
from protocol.spectator import Spectator
from protocol.wire import pack
from tests.protocol.nodes import Node, charter_for, forge, keys_for
from tests.protocol.secrecy import check_knows_only_its_own

TICK = 0.25
DEADLINE = 400  # simulated seconds for the game to finish in, once the storm is over
PURE = [  # every node checks every proof, and again on every restart: once is enough here
    "protocol.wire.is_signed",
    "protocol.cards.piles.check_shuffle",
    "protocol.cards.proofs.check_shares",
    "protocol.cards.proofs.check_shown",
    "protocol.cards.rebuild.check_blinding",
]


class Crash(Exception):
    pass


class FaultyNode(Node):
    crash_chance = 0.0
    gone_for_good = False

    def perform(self, effects):
        try:
            super().perform(effects)
        except Crash:
            self.crash()

    def carry_out(self, effect):
        self._perhaps_crash(effect)
        super().carry_out(effect)
        self._perhaps_crash(effect)

    def _perhaps_crash(self, effect):
        if self.rng.random() < self.crash_chance * (3 if isinstance(effect, Save) else 1):
            raise Crash


class Simulation:
    def __init__(self, seed, node_class=FaultyNode):
        self.rng = rng = random.Random(seed)
        self.game = list(GAMES)[seed % len(GAMES)]
        seats = rng.choice(GAMES[self.game].players)
        keys = keys_for(seed, 5)
        size = max(2, seats - (rng.random() < 0.25))  # else the host has a second seat
        self.charter = charter_for(self.game, keys[:size], [s % size for s in range(seats)])
        self.nodes = [node_class(self.charter, own, rng, self.send) for own in keys[:size]]
        self.spectator = Spectator(self.charter, load(self.game), keys[4], 0.0)
        self.cheat = rng.choice(self.nodes) if rng.random() < 0.4 else None
        self.now, self.storming, self.calm_since = 0.0, False, math.inf
        self.in_flight, self.order = [], count()
        self.cut_off, self.condemned, self.leavers = set(), set(), set()
        self.loss, self.delay = rng.choice([0.05, 0.2, 0.4]), rng.choice([0.05, 0.5, 2.5])
        self.keeper = None  # of the messages that an old save has lost
        self.faults, self.checked = Counter(), set()

    def run(self):
        rng = self.rng
        for node in self.nodes:
            node.start(self.now)
        calm_steps = rng.choice([0, 0, rng.randrange(50), rng.randrange(200)])
        while len(self.nodes[0].table.log) < calm_steps and not self.nodes[0].table.log.finished:
            self.tick()
        self.storming, end = True, self.now + rng.uniform(20, 120)
        crash_chance = rng.choice([0, 0.002, 0.01])
        for node in self.nodes:
            node.crash_chance = crash_chance
        while self.now < end:
            self.cause_trouble()
            self.tick()
        self.check_secrets(try_keys=True)
        self.storming, self.cut_off, self.calm_since = False, set(), self.now
        for node in self.nodes:
            node.crash_chance = 0
        while not self.has_finished():
            assert self.now < end + DEADLINE, f"the game hangs:\n{self.describe()}"
            self.tick()
        self.check_logs()
        told = Counter(type(effect) for node in self.nodes for effect in node.told)
        return self.faults + Counter(
            k.__name__ for k in (Cheated, Dropped, Left, Reseated, Rewound) if told[k]
        )

    # The network

    def send(self, sender, frame):
        versions = [frame]
        if sender and sender is self.cheat and self.storming and self.rng.random() < 0.3:
            versions = self.lies(frame)
        for receiver in [*self.nodes, None]:  # None is the spectator
            if (sender in self.cut_off) == (receiver in self.cut_off):
                self.post(sender, receiver, self.rng.choice(versions))

    def post(self, sender, receiver, frame):
        rng = self.rng
        copies = (
            rng.choices([0, 1, 2], [self.loss, 0.9 - self.loss, 0.1])[0] if self.storming else 1
        )
        for _ in range(copies):
            delay = rng.uniform(0, self.delay) if self.storming else 0.001
            heapq.heappush(
                self.in_flight, (self.now + delay, next(self.order), sender, receiver, frame)
            )

    def lies(self, frame):
        """Versions of one of the dishonest node's messages, for each receiver to get one of."""
        node, charter = self.cheat, self.charter
        if frame == charter.frame or not frame.endswith(node.keys.public):
            return [frame]
        message = Message.read(frame, charter)
        changes = {"payload": self.rng.choice([None, (), ("pass", (), (), ()), (bytes(32),) * 2])}
        if message.kind in NOTES:
            if self.rng.random() < 0.98:
                return [frame, forge(node.keys, charter, frame, **changes), frame[:-9]]
            changes["kind"] = "move"  # most likely out of turn
        elif message.kind == "reveal" and self.rng.random() < 0.7:
            changes = {"payload": (message.payload[0], self.rng.randbytes(32))}
        elif message.kind == "move" and self.rng.random() < 0.7:
            log = node.table.log
            context = log.context(log.epoch, node.number)
            changes = {"payload": log.referee.compose_move(node.choose(), context, node.keys)}
        self.faults["lie"] += 1
        return [frame, forge(node.keys, charter, frame, **changes)]

    # Time

    def tick(self):
        until = self.now + TICK
        while self.in_flight and self.in_flight[0][0] <= until:
            self.now, _, _, receiver, frame = heapq.heappop(self.in_flight)
            if receiver is None:
                self.for_spectator(self.spectator.receive(frame, self.now))
            elif receiver.table and not receiver.table.gone:
                receiver.perform(receiver.table.receive(frame, self.now))
                self.perhaps_play(receiver, eagerness=0 if self.storming else 0.4)
        self.now = until
        self.for_spectator(self.spectator.tick(self.now))
        for node in self.nodes:
            self.attend(node)
        self.check_secrets(try_keys=self.storming and self.rng.random() < 0.005)
        blamed = {effect.node for node in self.nodes for effect in node.heard(Cheated)}
        assert blamed <= {self.cheat and self.cheat.number}, f"an honest node is blamed: {blamed}"

    def attend(self, node):
        if not (node.table or node.gone_for_good) and (
            not self.storming or self.rng.random() < 0.2
        ):
            self.faults["restart"] += 1
            node.start(self.now)
        if (table := node.table) and not table.gone:
            if node.number not in self.condemned:
                table.against = self.condemned | table.intake.evidence.keys()
                table.drop_after = None if self.now < self.calm_since + 10 else 8
            node.perform(table.tick(self.now))
            self.perhaps_play(node, eagerness=0.6)

    def perhaps_play(self, node, eagerness):
        while (
            node.table and node.table.seat_to_play() is not None and self.rng.random() < eagerness
        ):
            node.perform(node.table.play(node.choose()))

    def for_spectator(self, effects):
        for effect in effects:
            if hasattr(effect, "frame"):
                self.send(None, effect.frame)

    def cause_trouble(self):
        rng, node = self.rng, self.rng.choice(self.nodes)
        trouble = rng.choices(
            [None, "crash", "partition", "old save", "leave", "vanish", "evict"],
            [1000, 10, 20, 8, 4, 2, 1],
        )[0]
        if trouble is None or node.table is None or node.table.gone:
            return
        spare = self.staying() - {node}
        if trouble == "partition":
            self.cut_off = set() if self.cut_off else {n for n in self.nodes if rng.random() < 0.5}
        elif trouble == "crash":
            node.crash()
        elif not spare or node is self.keeper:
            return
        elif trouble == "old save":
            # A message that no other player holds, but a spectator does, is beyond recall.
            own = [
                r[1] for r in self.records(node) if r[0] == "message" and node.keys.public in r[1]
            ]
            keeper = self.keeper or min(spare, key=self.nodes.index)
            if not all(frame in keeper.disk[: keeper.synced] for frame in own):
                return
            self.keeper = keeper
            self.restore_old_save(node)
        elif trouble == "leave":
            if not node.table.running or node is self.cheat:
                return
            self.leavers.add(node)
            node.perform(node.table.leave())
        elif trouble == "vanish":
            node.crash()
            node.gone_for_good = True
            if rng.random() < 0.8:  # else it is left to --drop-after
                self.condemned.add(node.number)
        elif trouble == "evict":
            self.condemned.add(node.number)
        self.faults[trouble] += 1

    def restore_old_save(self, node):
        """Finding an old copy takes a while, in which all that the node had sent has arrived."""
        node.crash()
        first = node.disk.find(self.charter.frame) + len(self.charter.frame) + 4
        del node.disk[self.rng.randint(min(first, len(node.disk)), len(node.disk)) :]
        node.synced = len(node.disk)
        self.in_flight = [parcel for parcel in self.in_flight if parcel[2] is not node]
        heapq.heapify(self.in_flight)

    # The demands

    def staying(self):
        """The honest nodes that are to see the game through."""
        return {
            node
            for node in self.nodes
            if not (node.gone_for_good or node is self.cheat or node.number in self.condemned)
            and node not in self.leavers
        }

    def records(self, node):
        return decode(bytes(node.disk)).records

    def honest_tables(self):
        return [
            node.table
            for node in self.nodes
            if node.table and node is not self.cheat and node.number not in self.condemned
            if node.table.heir is None and not node.table.gone
        ]

    def has_finished(self):
        logs = [self.spectator.log, *(table.log for table in self.honest_tables())]
        everyone_is_back = all(node.table or node.gone_for_good for node in self.nodes)
        return everyone_is_back and len({log.head for log in logs}) == 1 and logs[0].finished

    def check_secrets(self, try_keys):
        for table in self.honest_tables():
            position = (table.node, table.log.head, len(table.voices))
            if try_keys or position not in self.checked:
                self.checked.add(position)
                check_knows_only_its_own(table, try_keys=try_keys)

    def check_logs(self):
        assert self.honest_tables(), "no honest node is left"
        for table in self.honest_tables():
            saved = Audit(self.charter, load(self.game), self.records(self.nodes[table.node]), {})
            assert saved.log.head == table.log.head, "the save is not the log"

    def describe(self):
        lines = [f"condemned {self.condemned}, cheat {self.cheat and self.cheat.number}"]
        lines.append(f"spectator: step {len(self.spectator.log)}, epoch {self.spectator.log.epoch}")
        for table in filter(None, (node.table for node in self.nodes)):
            log, vote = table.log, table.reseat
            lines.append(
                f"node {table.node}: step {len(log)} {log.head.hex()[:4]}, epoch {log.epoch}, "
                f"agreed {vote.agreed}, wish {vote.wish}, holds {set(log.held)}, "
                f"awaits {table.awaited()}, voices {list(table.voices)}, heir {table.heir}"
            )
        return "\n".join([*lines, str(self.faults)])


@contextmanager
def proofs_checked_once():
    def remembering(check):
        results = {}

        def remembered(*args):
            if (key := pack(args)) not in results:
                results[key] = check(*args)
            return results[key]

        return remembered

    with ExitStack() as patches:
        for name in PURE:
            module, _, function = name.rpartition(".")
            patches.enter_context(patch(name, remembering(getattr(sys.modules[module], function))))
        yield


def simulate(seed, node_class=FaultyNode):
    """Returns which faults the run had, or raises with its seed."""
    try:
        with proofs_checked_once():
            return Simulation(seed, node_class).run()
    except Exception as error:
        error.add_note(f"To repeat: python -m tests.protocol.simulator {seed} 1")
        raise


if __name__ == "__main__":
    first, how_many = map(int, sys.argv[1:])
    faults = sum((simulate(seed) for seed in range(first, first + how_many)), Counter())
    print(f"{how_many} seeds passed, with {dict(faults.most_common())}")
