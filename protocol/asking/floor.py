"""A player's side of all asking: it hears the letters, and says when our own stance is due."""

from collections.abc import Mapping
from typing import Any

from protocol.asking.agenda import Agenda
from protocol.asking.calls import Calls
from protocol.asking.stance import Stance, Stances
from protocol.effects import Effects
from protocol.gate import Allowance
from protocol.keys import Keys
from protocol.letters import Letter
from protocol.log import Log
from protocol.membership.reseat import Reseat
from protocol.peers import BEAT_SECONDS, Peers

_IDLE_SECONDS = 3.0  # between two stances that have nothing to say


class Floor:
    def __init__(
        self, log: Log, peers: Peers, vote: Reseat, node: int, voices: Mapping[int, Keys]
    ) -> None:
        self._peers, self._node = peers, node
        self.stances = Stances(log, peers)
        self.agenda = Agenda(log, peers, vote, self.stances, node, voices)
        self.calls = Calls(log, peers, self.stances, node, voices)
        self.clock = 0
        self._last: tuple[float, Any] = (float("-inf"), None)

    def hear(self, letter: Letter, now: float) -> Effects:
        if letter.kind == "apply":
            yield from self.agenda.hear_stranger(letter, now)
        elif (node := self.stances.hear(letter)) is not None and node != self._node:
            stance = self.stances.latest[node]
            yield from self.calls.hear(node, stance.nudge, now)
            yield from self.agenda.hear(node, stance, now)

    def stance_due(self, now: float, news: Allowance, *, is_leaving: bool) -> Stance | None:
        """At once if it is news, to us or to a node that has just started."""
        stance = Stance() if is_leaving else self.agenda.stance()
        stance = self.calls.added_to(stance._replace(clock=self.clock), now)
        (time, told), telling = self._last, (stance, self._peers.runs)
        is_due = now - time >= (_IDLE_SECONDS if stance.is_idle else BEAT_SECONDS)
        if not (is_due or (telling != told and news.spend(now))):
            return None
        self._last = (now, telling)
        return stance
