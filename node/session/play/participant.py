"""A node that has seats at a game, and the parts that it takes."""

from node.session.desk import Desk
from node.session.machines import PlayersMachine
from node.session.play.adviser import Adviser
from node.session.play.alerts import alert_for
from node.session.play.bots import Bots
from node.session.play.follower import Follower
from node.session.play.latecomers import Latecomers
from node.session.play.parting import Parting
from node.session.play.requests import Requests
from node.session.play.turns import Turns
from node.session.play.urging import Urging
from node.session.play.voting import Voting
from node.session.reach.channel import Channel
from node.session.reach.contact import Contact
from node.view.events import Sitter
from protocol.effects import Effect, Effects, Nudged, Resigned, Undone


class Participant(Follower):
    def __init__(self, desk: Desk, channel: Channel, table: PlayersMachine) -> None:
        super().__init__(desk, channel, table)
        status, options, display = self.status, desk.options, desk.display
        self.table = table
        self.bots = Bots(status, desk)
        self.turns = Turns(self, self.bots, desk)
        self.adviser = Adviser(desk)
        self.parting = Parting(table)
        self.voting = Voting(table, display)
        self.requests = Requests(self, table, desk)
        self.urging = Urging(self, table, display)
        self.contact = Contact(desk.lan.network, self.mesh, channel, table, display)
        self.latecomers = Latecomers(channel, table)
        self.people = self.bots.people
        self.seat = self.people[0] if self.people else None
        table.vote_unasked(after=options.drop_after)
        table.seat_bots(self.bots.seats(status))

    def say(self, text: str) -> tuple[str, Effects]:
        return self.charter.name_of(self.status.node), self.table.say(text)

    @property
    def person_due(self) -> int | None:
        seat = self.status.seat_to_play
        return None if seat is None or self.bots.level(seat) else seat

    @property
    def can_skip(self) -> bool:
        return self.turns.thinking.can_skip

    @property
    def request(self) -> str:
        return self.requests.wording

    def look(self) -> None:
        super().look()
        self.bots.look(self.status)
        self.table.seat_understudies(self.bots.understudied)
        self.people = self.bots.people
        if self.seat not in self.people:
            self.seat = next(iter(self.people), None)
        self.bots.out_of_time = self.clock.out_of_time

    def is_running(self) -> bool:
        return super().is_running() and self.status.running and not self.turns.stale.is_holding

    def follow(self, effect: Effect) -> None:
        match effect:
            case Undone(_, seat) | Resigned(_, seat) if seat in self.people:
                self.turns.forget()
            case Undone():
                self.turns.cancel()
            case Nudged():
                self.urging.hear(effect)
        self.requests.follow(effect)
        super().follow(effect)
        self.bots.out_of_time = self.clock.out_of_time

    def sitter(self, seat: int) -> Sitter:
        if self.status.log.seat_nodes[seat] not in self.status.voices:
            return super().sitter(seat)
        return Sitter(self.charter.names[seat], bot=self.bots.has(seat))

    def alert(self) -> str:
        return (
            super().alert()
            or self.requests.alert()
            or self.latecomers.alert(self.status)
            or alert_for(self.status, self._display.snapshot.invitations)
        )
