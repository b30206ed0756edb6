"""Nodes without a seat: one that has given its last away, and a newcomer before it is greeted.

Such a node has nothing to lose, so it is voted out unasked. That is how old keys are retired.
"""

from collections.abc import Collection

from protocol.log import Log
from protocol.membership.reseat import Reseat
from protocol.peers import Peers
from protocol.trails import Trails

_PATIENCE_SECONDS = 20.0  # with one that has yet to greet, or to pass a hand on


class Seatless:
    def __init__(self, log: Log, peers: Peers, trails: Trails, vote: Reseat, node: int) -> None:
        self._log, self._peers, self._trails, self._vote = log, peers, trails, vote
        self._node = node
        self._still = (b"", 0.0)  # at which head, and since when

    def unwanted(self, cheats: Collection[int], now: float) -> list[int]:
        roster = self._log.referee.roster
        if not roster.seatless or self._log.finished:
            return []
        if self._still[0] != self._log.head:
            self._still = (self._log.head, now)
        is_late = now - self._still[1] > _PATIENCE_SECONDS
        return roster.spent or [
            node
            for node in roster.seatless
            if node in cheats or (is_late and not self._peers.has_left(node))
        ]

    def is_stranded(self, cheats: Collection[int]) -> bool:
        """We are that newcomer, and the table has gone on along a log that never admitted us."""
        if self._node != self._log.referee.roster.newcomer:
            return False
        others = [node for node in self._vote.others if node not in cheats]
        off = list(filter(self._trails.is_off, others))
        return bool(off) and not any(self._peers.is_here(n) for n in others if n not in off)
