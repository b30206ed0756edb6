"""A seeded storm over the real protocol code, after which the game must finish.

    python -m tests.protocol.simulator FIRST_SEED COUNT

One seed decides everything, so a failing run repeats exactly. Odd seeds have the adversary.
"""

import heapq
import math
import random
import sys
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from unittest.mock import patch

from engines import GAMES, load
from node.saves.format import decode
from node.session.desk.display import Display
from node.session.play.voting import Voting
from node.session.refusal import Refusal
from protocol.audit import Audit
from protocol.effects import (
    Cheated,
    Dropped,
    Left,
    Reseated,
    Resigned,
    Retired,
    Rewound,
    Save,
    SeatTaken,
    Send,
    Undone,
)
from protocol.messages import Message, nodes_in
from protocol.spectator import Spectator
from protocol.wire import Frame, Unreadable, pack
from tests.protocol.adversary import Adversary, Bungler
from tests.protocol.demands import check_save
from tests.protocol.nodes import Latecomer, Node, charter_for, keys_for
from tests.protocol.secrecy import check_knows_only_its_own
from tests.protocol.wishes import Wishes

TICK = 0.25
DEADLINE = 400  # simulated seconds for the game to finish in, once the storm is over
PATIENCE = 25  # seconds that the players wait, in calm, before they drop a node that holds them up
PURE = [  # every node checks every proof, and again on every restart: once is enough here
    "protocol.wire.is_signed",
    "protocol.piles.check_shuffle",
    "protocol.cards.proofs.check_shares",
    "protocol.cards.proofs.check_shown",
    "protocol.cards.proofs.check_pass",
    "protocol.rebuild.check_blinding",
]
COUNTED = (Cheated, Dropped, Left, Reseated, Resigned, Retired, Rewound, SeatTaken, Undone)


class Crash(Exception):
    pass


class FaultyNode(Node):
    crash_chance = 0.0
    gone_for_good = False
    has_published = False  # its card key

    def __init__(self, *args):
        super().__init__(*args)
        self.logged = set()  # ever, as an old save has to get its messages again

    def perform(self, effects):
        try:
            super().perform(effects)
        except Crash:
            self.crash()

    def carry_out(self, effect):
        self._perhaps_crash(effect)
        super().carry_out(effect)
        if isinstance(effect, Send):
            self.has_published |= self.keys.card_secret.to_bytes(32, "little") in effect.frame
        elif isinstance(effect, Save) and effect.record[0] == "message":
            frame = effect.record[1]
            if self.has_published and frame not in self.logged:
                kind = Message.open(frame, self.charter, Frame.read(frame)).kind
                assert kind != "move", "play goes on under a published card key"
            self.logged.add(frame)
        self._perhaps_crash(effect)

    def _perhaps_crash(self, effect):
        if self.rng.random() < self.crash_chance * (3 if isinstance(effect, Save) else 1):
            raise Crash


class FaultyLatecomer(FaultyNode, Latecomer):
    pass


class Simulation:
    """Nodes are known by their keys, as going back can give a newcomer's number to another."""

    def __init__(self, seed, node_class=FaultyNode):
        self.rng = rng = random.Random(seed)
        self.game = list(GAMES)[seed % len(GAMES)]
        players, is_hostile = GAMES[self.game].players, seed % 2
        seats = max(rng.choices(players, k=1 + 2 * is_hostile))  # a duel leaves few ways to lie
        keys = keys_for(seed, 5)
        size = max(2, seats - (rng.random() < 0.25))  # else the host has a second seat
        self.charter = charter_for(self.game, keys[:size], [s % size for s in range(seats)])
        self.nodes = [node_class(self.charter, own, rng, self.send) for own in keys[:size]]
        self.founders = set(self.nodes)
        self.everyone = [*self.nodes, None]  # None is the spectator
        self.spectator = Spectator(self.charter, load(self.game), keys[4], 0.0)
        self.now, self.storming, self.calm_since = 0.0, False, math.inf
        self.wishes = Wishes(self, FaultyLatecomer)
        villain = rng.choice(self.nodes)
        if is_hostile and rng.random() < 0.2:
            self.wishes.invite(villain := self.wishes.new_latecomer())
        self.adversary = Adversary(self, villain) if is_hostile else None
        self.cheat = self.adversary
        if not is_hostile and rng.random() < 0.4:
            self.cheat = Bungler(self, rng.choice(self.nodes))
        self.in_flight, self.order = [], count()
        self.cut_off, self.condemned, self.leavers = set(), set(), set()
        self.loss, self.delay = rng.choice([0.05, 0.2, 0.4]), rng.choice([0.05, 0.5, 2.5])
        self.keeper = None  # of the messages that an old save has lost
        self.faults, self.checked = Counter(), set()
        self.progress = (None, 0.0)  # what the honest nodes last showed, and since when
        self.is_lost_duel = False

    def run(self):
        rng = self.rng
        for node in self.nodes:
            self.start(node)
        calm_steps = rng.choice([0, 0, rng.randrange(50), rng.randrange(200)])
        honest = next(node for node in self.nodes if not self.is_cheat(node))
        while honest.table and max(len(honest.table.log), self.now) < calm_steps:
            if honest.table.log.finished:
                break
            self.tick()
        self.storming, end = True, self.now + rng.uniform(20, 120)
        crash_chance = rng.choice([0, 0.002, 0.01])
        while self.now < end:
            for node in self.nodes:
                node.crash_chance = crash_chance
            self.cause_trouble()
            self.tick()
        self.check_secrets(try_keys=True)
        self.storming, self.cut_off, self.calm_since = False, set(), self.now
        for node in self.nodes:
            node.crash_chance = 0
        while not self.has_finished():
            assert self.now < end + DEADLINE, f"the game hangs\n{self.describe()}"
            self.tick()
            self.read_the_screens()
        if self.is_lost_duel:
            self.faults["lost duel"] += 1
        else:
            self.faults["stranded spectator"] += self.is_spectator_stranded()
            self.check_logs()
        told = Counter(type(effect) for node in self.nodes for effect in node.told)
        return self.faults + Counter(k.__name__ for k in COUNTED if told[k])

    # The network

    def send(self, sender, frame):
        is_lying = self.is_cheat(sender) and self.now > 0
        if self.adversary and not self.is_cheat(sender):
            self.adversary.overhear(frame)
        for receiver in self.everyone:
            if (sender in self.cut_off) == (receiver in self.cut_off):
                for version in self.cheat.versions(frame, receiver) if is_lying else [frame]:
                    self.post(sender, receiver, version)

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

    # Time

    def tick(self):
        until = self.now + TICK
        while self.in_flight and self.in_flight[0][0] <= until:
            self.now, _, _, receiver, frame = heapq.heappop(self.in_flight)
            if receiver is None:
                self.for_spectator(self.spectator.receive(frame, self.now))
            elif receiver in self.wishes.applicants:
                receiver.perform(receiver.spectator.receive(frame, self.now))
            elif receiver.table and not receiver.table.gone:
                self.run_on(receiver, receiver.table.receive(frame, self.now))
                self.perhaps_play(receiver, eagerness=0 if self.storming else 0.4)
        self.now = until
        self.for_spectator(self.spectator.tick(self.now))
        for node in self.nodes:
            self.attend(node)
        if self.now < self.calm_since + 5:
            self.wishes.arise()
        self.wishes.attend()
        if self.cheat and not self.cheat.node.gone_for_good:
            with self.whatever_befalls(self.cheat.node):
                self.cheat.act()
        self.check_secrets(try_keys=self.storming and self.rng.random() < 0.005)
        self.check_the_honest()

    def start(self, node):
        """A newcomer's save may end before its admission, or after that was taken back."""
        try:
            node.start(self.now)
        except Unreadable as error:
            assert error.code == "save.never-seated", error
            self.lose(node)
        if node.table:
            self.wishes.oversee(node)

    def attend(self, node):
        if not (node.table or node.gone_for_good) and (
            not self.storming or self.rng.random() < 0.2
        ):
            self.faults["restart"] += 1
            with self.whatever_befalls(node):
                self.start(node)
        if (table := node.table) and not table.gone:
            if not self.is_condemned(node):
                table.against = {*map(table.charter.node_of, self.condemned)} - {None}
                self.drop_the_named(table)
                is_patient = self.now < self.calm_since + 10 or self.is_cheat(node)
                table.drop_after = None if is_patient else 8
            elif table.exclusion.by and not (self.storming or self.is_cheat(node)):
                away = {n for n in table.reseat.others if not table.peers.is_here(n)}
                table.against = away - set(table.exclusion.by)  # as its screen offers, to watch
                if self.now > self.calm_since + 2 * PATIENCE:  # several that were put out at once
                    self.lose(node)
                    return
            self.run_on(node, table.tick(self.now))
            self.perhaps_play(node, eagerness=0.6)

    def perhaps_play(self, node, eagerness):
        while node.table and (seat := node.table.seat_to_play()) is not None:
            if self.rng.random() >= eagerness or self.wishes.holds_back(node):
                return
            self.run_on(node, node.table.play(node.choose()))
            self.wishes.regret(node, seat)

    def run_on(self, node, effects):
        with self.whatever_befalls(node):
            node.perform(effects)

    @contextmanager
    def whatever_befalls(self, node):
        """The honest code owes nothing to a cheat that runs it, and may choke on its lies."""
        try:
            yield
        except AssertionError:
            if not self.is_cheat(node):
                raise
            node.crash()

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
        spare = self.sure_to_stay() - {node}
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
            if not node.table.running or self.is_cheat(node):
                return
            self.leavers.add(node)
            node.perform(node.table.leave())
        elif trouble == "vanish":
            self.lose(node)
            if rng.random() < 0.8:  # else it is left to --drop-after
                self.condemned.add(node.keys.public)
        elif trouble == "evict":
            self.condemned.add(node.keys.public)
        self.faults[trouble] += 1

    def lose(self, node):
        node.crash()
        node.gone_for_good = True

    def restore_old_save(self, node):
        """Finding an old copy takes a while, in which all that the node had sent has arrived."""
        node.crash()
        first = node.disk.find(self.charter.frame) + len(self.charter.frame) + 4
        # It can ask only nodes that it knows of, or hears of from those.
        admission = node.disk.find(self.keeper.keys.public, first)
        if self.keeper not in self.founders:
            first = len(node.disk) if admission < 0 else admission + 2000
        first = max(first, node.first_size)
        del node.disk[self.rng.randint(min(first, len(node.disk)), len(node.disk)) :]
        node.synced = len(node.disk)
        self.in_flight = [parcel for parcel in self.in_flight if parcel[2] is not node]
        heapq.heapify(self.in_flight)

    # The players

    def drop_the_named(self, table):
        """By typing `drop NAME`, which may be refused."""
        for cheat in {*table.cheats} & {seat.node for seat in table.charter.seats}:
            with suppress(Refusal):
                name = table.charter.name_of(cheat)
                Voting(table, Display()).vote(table.status(), name, against=True)

    def read_the_screens(self):
        """When nothing moves, one of the honest screens must name the cheat, and all drop it."""
        tables = self.honest_tables()
        shown = [(table.log.head, table.reseat.agreed) for table in tables]
        if shown != self.progress[0]:
            self.progress = (shown, self.now)
        if not self.cheat or self.now - self.progress[1] < PATIENCE:
            return
        self.progress = (shown, self.now)
        if len({table.log.head for table in tables}) == 1 and tables[0].log.finished:
            if len(tables) <= len(self.cheat.keys):  # a spectator cannot tell whom to believe
                self.lose(self.cheat.node)
            return
        named = set()
        for table in tables:
            vote = table.reseat
            voters = vote.yet_to_vote() if vote.wish else []
            shown = {*map(table.peers.speaker, [*table.awaited(), *voters]), *nodes_in(vote.wish)}
            named |= {table.charter.members[node].key for node in shown}
        named = (named & self.cheat.public_keys) - self.condemned
        assert named, f"no screen names the node that holds the table up\n{self.describe()}"
        self.faults["named for stalling"] += 1
        self.condemned |= named

    # The demands

    def is_cheat(self, node):
        return self.cheat is not None and node is self.cheat.node

    def is_condemned(self, node):
        return node.keys.public in self.condemned

    def is_seated(self, node):
        return node in self.founders or any(
            taken.charter.node_of(node.keys.public) is not None for taken in node.heard(SeatTaken)
        )

    def staying(self):
        """The honest nodes that are to see the game through, unless they give their seats away."""
        return {
            node
            for node in filter(self.is_seated, self.nodes)
            if not (node.gone_for_good or self.is_cheat(node) or self.is_condemned(node))
            and node not in self.leavers
            and node.keys.public not in self.wishes.excused
        }

    def sure_to_stay(self):
        return self.staying() - self.wishes.asked_of

    def check_the_honest(self):
        honest = [node for node in self.nodes if not self.is_cheat(node)]
        watching = [self.spectator, *(node.spectator for node in self.wishes.applicants)]
        blamed = {effect.node for node in honest for effect in node.heard(Cheated)}
        blamed.update(node for spectator in watching for node in spectator.intake.evidence)
        blamed -= self.cheat.keys.keys() if self.cheat else set()
        assert not blamed, f"an honest node is blamed: {blamed}"
        staying = self.staying()
        tables = [node.table for node in staying if node.table]
        out = {t.charter.members[n].key for t in tables for n in nodes_in(t.reseat.agreed)}
        for node in staying:
            assert node.keys.public not in out, f"an honest node is put out\n{self.describe()}"
            # Of two machines, either can go on without the other.
            self.is_lost_duel |= bool(self.cheat and node.heard(Dropped) and len(staying) == 1)
            assert self.is_lost_duel or not node.heard(Dropped), (
                f"an honest node gives up its seat\n{self.describe()}"
            )

    def records(self, node):
        return decode(bytes(node.disk)).records

    def honest_tables(self):
        return [
            node.table
            for node in filter(self.is_seated, self.nodes)
            if node.table and not self.is_cheat(node) and not self.is_condemned(node)
            if node.table.heir is None and not node.table.gone
        ]

    def has_finished(self):
        logs = [table.log for table in self.honest_tables()]
        logs += [] if self.is_spectator_stranded() else [self.spectator.log]
        everyone_is_back = all(node.table or node.gone_for_good for node in self.nodes)
        is_one = len({log.head for log in logs}) == 1 and logs[0].finished
        return self.is_lost_duel or (everyone_is_back and is_one)

    def is_spectator_stranded(self):
        """On a side of a fork that ended before any of the remaining nodes came."""
        log, tables = self.spectator.log, self.honest_tables()
        return bool(tables) and not any(
            log.charter.node_of(table.charter.members[table.node].key) is not None
            or len(log) > len(table.log)
            or table.log.passes_through(len(log), log.head)
            for table in tables
        )

    def check_secrets(self, try_keys):
        for table in self.honest_tables():
            position = (table.node, table.log.head, len(table.voices))
            if try_keys or position not in self.checked:
                self.checked.add(position)
                check_knows_only_its_own(table, try_keys=try_keys)

    def check_logs(self):
        assert self.honest_tables(), "no honest node is left"
        for table in self.honest_tables():
            node = next(node for node in self.nodes if node.table is table)
            saved = Audit(self.charter, load(self.game), self.records(node), ())
            assert saved.log.head == table.log.head, "the save is not the log"
        if self.adversary:
            check_save(node, self.adversary, self.rng)

    def describe(self):
        condemned = [node.number for node in self.nodes if self.is_condemned(node)]
        lines = [f"condemned {condemned}, the cheat's keys {self.cheat and [*self.cheat.keys]}"]
        lines += [f"its tricks: {sorted(self.adversary.tricks)}"] if self.adversary else []
        lines.append(f"spectator: step {len(self.spectator.log)}, epoch {self.spectator.log.epoch}")
        for table in filter(None, (node.table for node in self.nodes)):
            log, vote = table.log, table.reseat
            lines.append(
                f"node {table.node}: step {len(log)} {log.head.hex()[:4]}, epoch {log.epoch}, "
                f"agreed {vote.agreed}, wish {vote.wish}, holds {set(log.held)}, "
                f"awaits {table.awaited()}, voices {list(table.voices)}, heir {table.heir}, "
                f"over {log.finished}, evidence {list(table.intake.evidence)}, "
                f"seats {log.referee.piles.seat_nodes} of {len(log.charter.members)} nodes, "
                f"open {log.referee.step and log.referee.step.kind}, gone {table.gone}"
            )
        return "\n".join([*lines, str(+self.faults)])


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


def main(first, how_many):
    """Go on after a failure, so that one fault does not hide the others."""
    faults, failed = Counter(), 0
    for seed in range(first, first + how_many):
        try:
            faults += simulate(seed)
        except Exception as error:
            if how_many == 1:
                raise
            failed += 1
            print(f"seed {seed}: {type(error).__name__}: {error}", flush=True)
    print(f"{how_many - failed} of {how_many} seeds passed, with {dict(faults.most_common())}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
