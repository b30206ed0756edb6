"""What one node asks of the one whose move is due: to hurry, or to let an offer go."""

from collections.abc import Mapping

from engines.sentences import Sentence
from protocol.asking.stance import Stance, Stances
from protocol.effects import Effects, Nudged
from protocol.keys import Keys
from protocol.log import Log
from protocol.motions import Objection
from protocol.peers import SILENT_SECONDS, Peers

_NUDGE_SECONDS = 10.0  # between two from one node


class Calls:
    def __init__(
        self, log: Log, peers: Peers, stances: Stances, node: int, voices: Mapping[int, Keys]
    ) -> None:
        self._log, self._peers, self._stances = log, peers, stances
        self._node, self._voices = node, voices
        self._nudged = float("-inf")
        self._nudges = self._withdrawn = 0
        self._rung: dict[int, tuple[int, float]] = {}  # by node: its last nudge that rang, and when

    def nudge(self, now: float) -> None:
        if self._require_mover() in self._voices:
            raise Objection(Sentence("nudge.own", "that move is due here, at your own machine"))
        if now - self._nudged < _NUDGE_SECONDS:
            raise Objection(Sentence("nudge.too-soon", "you have just nudged; give them a moment"))
        self._nudged, self._nudges = now, self._nudges + 1

    def withdraw(self) -> None:
        self._require_mover()
        self._withdrawn = len(self._log)

    def added_to(self, stance: Stance, now: float) -> Stance:
        return stance._replace(
            nudge=self._nudges if now - self._nudged < SILENT_SECONDS else 0,
            withdrawn=self._withdrawn if self._withdrawn == len(self._log) else 0,
        )

    @property
    def is_withdrawn(self) -> bool:
        """The seat whose turn it is takes back what it has put to the mover."""
        state, steps = self._log.referee.state, len(self._log)
        node = self._peers.speaker(self._log.referee.piles.seat_nodes[state.active])
        theirs = self._stances.latest.get(node)
        withdrawn = self._withdrawn if node == self._node else theirs and theirs.withdrawn
        return bool(withdrawn) and withdrawn == steps and state.mover not in (None, state.active)

    def hear(self, node: int, nudge: int, now: float) -> Effects:
        last, rung = self._rung.get(node, (0, float("-inf")))
        mover = self._log.referee.state.mover
        if nudge and nudge != last and now - rung > _NUDGE_SECONDS / 2:
            self._rung[node] = (nudge, now)
            if mover is not None and self._log.referee.piles.seat_nodes[mover] in self._voices:
                yield Nudged(node, mover)

    def _require_mover(self) -> int:
        step = self._log.referee.step
        if step is None or step.kind != "move":
            raise Objection(Sentence("move.none-due", "no move is due now"))
        self._stances.require(set(step.speakers) - self._voices.keys())
        return step.speakers[0]
