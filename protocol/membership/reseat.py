"""Deciding to go on without a node: votes that can be taken back, and then a final agreement.

`converge.py` has what follows: finding the place in the log at which to sign the reseat.
"""

from collections import defaultdict
from collections.abc import Collection

from protocol.effects import Effects, Save
from protocol.log import Log
from protocol.messages import covers, mask_of, nodes_in
from protocol.peers import Peers

_GRACE_SECONDS = 10.0  # for which a vote still binds after it was taken back


class Reseat:
    def __init__(self, log: Log, peers: Peers, node: int, mine: Collection[int]) -> None:
        self._log, self._peers, self._node, self._mine = log, peers, node, mine
        self.wish = 0
        self.agreed_at = 0  # how many steps we had then, or have gone back to since
        self._voted: dict[int, dict[int, float]] = defaultdict(dict)  # who, against whom, when
        log.when_unseated(self._forget)

    @property
    def agreed(self) -> int:
        return self._peers.out

    @property
    def under_way(self) -> bool:
        return self.agreed != self._log.epoch

    @property
    def others(self) -> list[int]:
        """The nodes that are neither ours nor out."""
        everyone = range(len(self._log.charter.members))
        return [n for n in everyone if n not in self._mine and not self._peers.is_out(n)]

    def vote(self, against: Collection[int], now: float) -> Effects:
        """Vote against these nodes and those they speak for. Agree once all the rest have too."""
        epoch = self._count_votes(against, now) if against or self._voted else self.agreed
        yield from self.agree(epoch | self._log.epoch)

    def yet_to_vote(self) -> list[int]:
        return [n for n in self._voters(self.wish) if not covers(self._votes_of(n), self.wish)]

    def agree(self, epoch: int) -> Effects:
        if epoch != self.agreed:
            self._peers.out, self.agreed_at = epoch, len(self._log)
            self.wish &= ~epoch
            yield Save(("agreed", epoch))

    def _count_votes(self, against: Collection[int], now: float) -> int:
        """The epoch that we can agree to. A leaver's key can be put out while its heir stays."""
        inherited = [n for n in self._mine if n != self._node and not self._peers.is_out(n)]
        spoken_for = [n for n in self.others if self._peers.speaker(n) in against]
        self.wish = mask_of(n for n in [*self.others, *inherited] if n in [*against, *spoken_for])
        epoch = self.agreed if self.yet_to_vote() else self.agreed | self.wish
        # Somebody may have agreed on votes that were taken back a moment later.
        lately = {n: self._lately(n, self._votes_of(n), now) for n in self.others}
        own = self._lately(self._node, self.wish | self.agreed, now)
        for peer in filter(None, map(self._peers.latest.get, self.others)):
            theirs = peer.beat.agreed
            votes = [own, *(lately[node] for node in self._voters(theirs))]
            if all(covers(vote | self.agreed, theirs) for vote in votes):
                epoch |= theirs
        return epoch

    def _voters(self, against: int) -> list[int]:
        """A newcomer has no say before it is greeted, as some may not know of it at all."""
        gone = [*nodes_in(against), self._log.referee.roster.newcomer]
        return [n for n in self.others if n not in gone and self._peers.speaker(n) not in gone]

    def _forget(self, node: int) -> None:
        self._peers.out &= ~(1 << node)
        self.wish &= ~(1 << node)
        self._voted.clear()

    def _votes_of(self, node: int) -> int:
        peer = self._peers.latest.get(node)
        return peer.beat.wish | peer.beat.agreed if peer else 0

    def _lately(self, voter: int, votes: int, now: float) -> int:
        times = self._voted[voter]
        times.update(dict.fromkeys(nodes_in(votes), now))
        return mask_of(node for node, time in times.items() if now - time <= _GRACE_SECONDS)
