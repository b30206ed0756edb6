"""What the simulator's players ask for besides their moves, and who comes late."""

from contextlib import suppress

from protocol.charter import Place
from protocol.effects import Admitted, Denied, TurnedAway
from protocol.keys import Keys
from protocol.messages import nodes_in
from protocol.motions import Objection


class Wishes:
    def __init__(self, sim, latecomer_class):
        self.sim, self.rng, self._latecomer_class = sim, sim.rng, latecomer_class
        self.applicants = {}  # the seat that each wants, until it has asked
        self.asked_of = set()  # the nodes whose seats have been asked for
        self.excused = set()  # keys that may be put out: seatless, or silent and given up
        self._eagerness = self.rng.choice([0, 0.005, 0.02, 0.05])
        self._regret = self.rng.choice([0, 0.05, 0.3])
        self._undos, self._latecomers = 8, 4  # that are left, as the game must end

    def new_latecomer(self):
        sim, keys = self.sim, Keys(self.rng.randbytes(32))
        return self._latecomer_class(sim.charter, keys, self.rng, sim.send, sim.now)

    def arise(self):
        rng, sim = self.rng, self.sim
        if rng.random() >= self._eagerness:
            return
        node = rng.choice(sim.nodes)
        if rng.random() < 0.1:
            if seats := self._seats_of(node):
                self._ask(node, node.table.resign(rng.choice(seats), "easy"))
        elif self._latecomers:
            self._latecomers -= 1
            self.invite(self.new_latecomer())

    def invite(self, latecomer):
        self.applicants[latecomer] = True
        self.sim.everyone.append(latecomer)

    def regret(self, node, seat):
        if self._undos and node.table and self.rng.random() < self._regret:
            self._undos -= self._ask(node, node.table.undo(seat, self.rng.choice([1, 1, 2])))

    def holds_back(self, node):
        """Most people wait while somebody asks to take a move back."""
        is_asked = any(petition.kind == "undo" for petition in node.table.floor.agenda.petitions())
        return is_asked and self.rng.random() < 0.97

    def attend(self):
        for node in self.sim.nodes:
            for petition in node.table.floor.agenda.petitions() if self._is_playing(node) else ():
                if node.table and not petition.is_answered and self.rng.random() < 0.5:
                    allow = self.rng.random() < 0.93
                    self.sim.run_on(node, node.table.answer(petition.id, allow=allow))
        for latecomer in list(self.applicants):
            self._attend_to(latecomer)
        self._follow_the_agreed()

    def oversee(self, node):
        """Note whom its table votes against unasked, and that it may."""
        table, excused = node.table, self.excused
        unwanted, given_up = table._seatless.unwanted, table.floor.agenda.given_up

        def excusing(nodes, is_fair):
            assert all(map(is_fair, nodes)), "a node is voted out unasked, and for no reason"
            excused.update(table.charter.members[each].key for each in nodes)
            return nodes

        def is_seatless(number):
            return number not in table.log.referee.piles.seat_nodes

        def is_given_up(number):
            return not table.peers.is_here(number)

        table._seatless.unwanted = lambda *args: excusing(unwanted(*args), is_seatless)
        table.floor.agenda.given_up = lambda: (
            [] if self.sim.is_condemned(node) else excusing(given_up(), is_given_up)
        )  # or it would fork

    def _attend_to(self, latecomer):
        sim = self.sim
        latecomer.perform(latecomer.spectator.tick(sim.now))
        if latecomer.number is not None:
            del self.applicants[latecomer]
            sim.nodes.append(latecomer)
            if sim.storming and self.rng.random() < 0.1:
                sim.lose(latecomer)
        elif any(map(latecomer.heard, (Admitted, Denied, TurnedAway))):
            del self.applicants[latecomer]
            sim.everyone.remove(latecomer)
        elif self.applicants[latecomer] and not latecomer.spectator.behind:
            self._apply(latecomer)

    def _apply(self, latecomer):
        """For any seat, as long as one honest node is sure to see the game through."""
        sim, log = self.sim, latecomer.spectator.log
        seat = self.rng.randrange(len(log.charter.seats))
        numbers = {log.referee.piles.seat_nodes[seat], log.charter.seats[seat].node}
        holders = {node for node in sim.nodes if node.number in numbers}
        if sim.keeper in holders or not sim.sure_to_stay() - holders:
            return
        name = self.rng.choice([log.charter.names[seat], f"Late {len(sim.everyone)}"])
        with suppress(Objection):
            latecomer.spectator.ask_for_seat(seat, name, Place(), sim.now)
            self.applicants[latecomer] = False
            self.asked_of |= holders

    def _follow_the_agreed(self):
        """An agreement is final, so those whose own vote had lapsed meanwhile cast it again."""
        for table in self.sim.honest_tables():
            for number in nodes_in(table.reseat.agreed):
                if table.charter.members[number].key in self.excused:
                    self.sim.condemned.add(table.charter.members[number].key)

    def _is_playing(self, node):
        return node.table and not node.table.gone

    def _seats_of(self, node):
        nodes = node.table.log.referee.piles.seat_nodes if self._is_playing(node) else ()
        return [seat for seat, number in enumerate(nodes) if number == node.number]

    def _ask(self, node, effects):
        with suppress(Objection):
            self.sim.run_on(node, effects)
            return True
        return False
