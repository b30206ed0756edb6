"""Learning that others have gone on without us. It takes the word of all to cost us our seat."""

from collections.abc import Collection

from protocol.effects import Dropped, Effects, Forked
from protocol.membership.reseat import Reseat
from protocol.messages import Message, nodes_in
from protocol.peers import Peer, Peers


class Exclusion:
    def __init__(self, peers: Peers, vote: Reseat, node: int) -> None:
        self._peers, self._vote, self._node = peers, vote, node
        self.dropped = False
        self._signers: set[int] = set()  # of a reseat without us
        self._rivals: set[int] = set()  # nodes that we have put out, and that have put us out
        self._told: set[tuple[int, bool]] = set()

    @property
    def by(self) -> list[int]:
        """The nodes of our table whose beats say that we are out."""
        latest = self._peers.latest
        return [n for n in self._vote.others if n in latest and self.is_claimed_by(latest[n])]

    def is_claimed_by(self, peer: Peer) -> bool:
        return self._node in nodes_in(peer.epoch)

    def notice(self, reseat: Message) -> None:
        """A signature speaks for a node that has gone silent since."""
        if self._node in nodes_in(reseat.epoch):
            self._signers.add(reseat.author)

    def hear_outsider(self, peer: Peer) -> None:
        if self.is_claimed_by(peer):
            self._rivals.add(peer.speaker)

    def forget(self, node: int) -> None:
        self._signers.discard(node)
        self._rivals.discard(node)

    def judge(
        self, voted: Collection[int], cheats: Collection[int], overdue: Collection[int]
    ) -> Effects:
        """A node that we would go on without is no reason to go, and if it is away none to stay."""
        by, away = self.by, [node for node in voted if not self._peers.is_here(node)]
        against_us = {*by, *self._signers, *cheats, *away, *overdue}
        if set(by) - {*voted, *cheats} and against_us >= set(self._vote.others):
            self.dropped = True
            yield Dropped(tuple(by))

    def give_up(self) -> Effects:
        """As a newcomer whose admission has not stood."""
        self.dropped = True
        yield Dropped(tuple(self._vote.others))

    def tell_forks(self) -> Effects:
        for nodes, mutual in ((self.by, False), (sorted(self._rivals), True)):
            if new := [node for node in nodes if (node, mutual) not in self._told]:
                self._told.update((node, mutual) for node in new)
                yield Forked(tuple(new), mutual)
