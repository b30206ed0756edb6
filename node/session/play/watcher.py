"""A node that follows a game without a seat."""

from node.session.desk import Desk
from node.session.machines import new_spectator
from node.session.play.follower import Follower
from node.session.reach.channel import Channel
from protocol.charter import Charter
from protocol.chat import watcher
from protocol.effects import Effect, Effects, Played, Served


class Watcher(Follower):
    def __init__(self, desk: Desk, channel: Channel, charter: Charter, seen: int = 0) -> None:
        """`seen` is how many steps the console has been told of already."""
        self._spectator = new_spectator(charter)
        super().__init__(desk, channel, self._spectator)
        self._name, self._seen = desk.options.name, seen

    def say(self, text: str) -> tuple[str, Effects]:
        return watcher(self._name), self._spectator.say(self._name, text)

    def follow(self, effect: Effect) -> None:
        if not (isinstance(effect, Played | Served) and effect.step < self._seen):
            super().follow(effect)
