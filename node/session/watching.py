"""The stage of a game, for a spectator."""

from typing import Any

from node.failure import Failure
from node.session import stages
from node.session.channel import Channel
from node.session.desk import Desk
from node.session.following import SHOWING, Following
from node.session.loop import Refusal
from node.view.events import Started
from protocol.effects import Effect, Effects, Played, Served
from protocol.spectator import Spectator

_ABANDONED_SECONDS = 60  # after which a spectator that no person could stop gives up


class Watching(Following):
    def __init__(self, desk: Desk, channel: Channel, spectator: Spectator, seen: int) -> None:
        super().__init__(desk, channel, spectator)
        self._spectator, self._seen = spectator, seen

    async def enter(self) -> None:
        self.refresh()
        self.desk.show(invitations=())
        self.desk.report(Started(None, resumed=False))

    async def exit(self) -> None:
        self.channel.close()

    def situation(self) -> dict[str, Any]:
        return {"my_turn": False, "waiting": self.waiting(), "alert": self.rematch_alert()}

    def is_catching_up(self) -> bool:
        return self._spectator.behind

    async def react(self, effect: Effect) -> None:
        if not (isinstance(effect, Played | Served) and effect.step < self._seen):
            await super().react(effect)

    async def attend(self) -> None:
        self.mesh.locate(self.charter, self.peers)
        if not self.log.finished:
            self.mesh.attend(self.peers, self.log.referee.nodes, serve=False)
            silence = min(map(self.peers.silence, self.log.referee.nodes))
            if silence > _ABANDONED_SECONDS and not self.desk.attended:
                raise Failure(f"no player has been heard for {_ABANDONED_SECONDS} seconds")
        elif self.ended is None:
            self.announce_end()
            self.desk.wake()
        elif not self.desk.attended:
            self.done = True

    def must_wait(self, word: str) -> bool:
        return False

    def say(self, text: str) -> tuple[str, Effects]:
        name = self.desk.options.name
        return f"{name} (watching)", self._spectator.say(name, text)

    async def obey(self, word: str, rest: str, line: str) -> None:
        if word in SHOWING:
            self.show(word, rest)
        elif word == "rematch" and self.rematch:
            self.mesh.reach([self.rematch.node])
            self.following = await stages.visit(self.desk, self.rematch.table, watching=True)
            self.done = True
        elif word:
            raise Refusal("you are watching: you can `say`, `look` and `quit`")
