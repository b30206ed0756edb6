"""The evening's score at a running table: told to latecomers, saved, and counted on at the end."""

from node.net.background import in_thread
from node.saves.reader import explained, read_saved
from node.session.desk.evening import Evening
from node.session.play.follower import Follower
from node.session.play.watcher import Watcher
from protocol.effects import Effects, Save
from protocol.lobby.score import Score, Scorekeeper


class Scoring:
    """It stands in front of the table's machine, and passes everything on."""

    def __init__(self, evening: Evening, role: Follower) -> None:
        self._evening, self._role = evening, role
        self._keeper = Scorekeeper()

    @property
    def score(self) -> Score:
        """With this game, once it is over."""
        status, before = self._role.status, self._evening.score
        if not status.log.finished:
            return before
        return before.after(status.charter.names, status.log.winners)

    async def take_up(self) -> None:
        """A seat that has not come from a lobby has it all in its save."""
        evening, save = self._evening, self._role.channel.save
        if save is None or isinstance(self._role, Watcher):
            evening.keys = None
        elif evening.keys is None:
            saved = await in_thread(lambda: read_saved(save.path, up_to_damage=True))
            evening.keys = saved.keys
            with explained(saved.path):
                for (score,) in saved.fields("score", object)[-1:]:
                    evening.score = Score.read(score)

    def carry_on(self) -> None:
        """To the next table."""
        evening = self._evening
        evening.score, evening.has_begun = self.score, True
        evening.clock = self._role.status.clock or evening.clock

    def receive(self, data: bytes, now: float) -> Effects:
        evening, role = self._evening, self._role
        heard = None if evening.is_hosts else self._keeper.hear(data, role.status.charter)
        if heard and heard.games > evening.score.games:
            evening.score = heard
            yield from [Save(("score", heard))] if role.channel.save else []
        yield from role.machine.receive(data, now)

    def tick(self, now: float) -> Effects:
        evening, role = self._evening, self._role
        if evening.keys:
            yield from self._keeper.tell(evening.keys, role.channel.table, evening.score, now)
        yield from role.machine.tick(now)
