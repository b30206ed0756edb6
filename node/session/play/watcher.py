"""A node that follows a game without a seat, and may ask for one."""

import time

from engines.seats import read_seat
from engines.sentences import Sentence
from node.session.desk import Desk
from node.session.machines import PlayersMachine, new_spectator
from node.session.play.follower import Follower, names_of
from node.session.reach.channel import Channel
from protocol.charter import Charter
from protocol.chat import watcher
from protocol.effects import Effect, Effects, Fact, Petition

_ALLOWED = Sentence("seat.allowed", "All have allowed it: the seat is on its way")


class Watcher(Follower):
    def __init__(self, desk: Desk, channel: Channel, charter: Charter, seen: int = 0) -> None:
        """`seen` is how many steps the console has been told of already."""
        self._spectator = new_spectator(charter)
        super().__init__(desk, channel, self._spectator)
        self._options, self._seen = desk.options, seen
        wanted = desk.options.seat
        self.wanted = wanted.name if wanted and wanted.table == charter.table else None
        self.asked_for = ""  # the seat, as it was typed
        # A program that has come for a seat is told of the game from when it has one.
        self.is_silent = bool(self.wanted) and not desk.options.narrated

    @property
    def petition(self) -> Petition | None:
        return next(iter(self.status.petitions), None)

    def say(self, text: str) -> tuple[str, Effects]:
        name = self._options.name
        return watcher(name), self._spectator.say(name, text)

    def follow(self, effect: Effect) -> None:
        if not (isinstance(effect, Fact) and (self.is_silent or effect.step < self._seen)):
            super().follow(effect)

    def ask_for_seat(self, text: str) -> None:
        """Raises Objection, or BadMove if it names no seat."""
        names = self.status.charter.names
        seat, rest = read_seat(text.split(), names)
        if rest:
            seat, _ = read_seat([text], names)
        name = self._name_for(seat)
        self._spectator.ask_for_seat(seat, name, self._network.place, time.monotonic())
        self.asked_for = text
        self.look()
        if name == names[seat]:
            news = Sentence("seat.asking-own", "You ask to play on as {name}.", name=name)
        else:
            news = Sentence(
                "seat.asking", "You ask for {seat}'s seat, as {name}.", seat=names[seat], name=name
            )
        self._display.notify(news)

    def stop_asking(self) -> None:
        self._spectator.stop_asking()
        self.look()

    def alert(self) -> str:
        if not (petition := self.petition):
            return super().alert()
        if not (awaited := self.awaited_by(petition)):
            return _ALLOWED
        names = names_of(self.status.charter, awaited)
        return Sentence(
            "seat.awaited",
            "Waiting for {names} to let you sit down; `withdraw` stops asking",
            names=names,
        )

    def _name_for(self, seat: int) -> str:
        """Whoever has no name of their own to sit under is taken to be the seat's player."""
        options, seats = self._options, self.status.charter.seats
        taken = {other.name.casefold() for index, other in enumerate(seats) if index != seat}
        is_free = options.name.casefold() not in taken
        is_bots = seats[seat].bot and seat not in self.status.log.resigned
        if options.name_is_fixed or (is_free and (options.name_is_chosen or is_bots)):
            return options.name
        return seats[seat].name


class Newcomer(Follower):
    """A node whose keys the table has admitted, until the seat is its own."""

    def __init__(self, desk: Desk, channel: Channel, table: PlayersMachine) -> None:
        super().__init__(desk, channel, table)
        self.table = table

    @property
    def has_seat(self) -> bool:
        return any(seat.node == self.status.node for seat in self.status.charter.seats)

    def say(self, text: str) -> tuple[str, Effects]:
        return self.status.charter.name_of(self.status.node), self.table.say(text)

    def alert(self) -> str:
        return _ALLOWED
