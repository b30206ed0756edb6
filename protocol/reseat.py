"""Going on without a node: a vote, a final agreement, one log among those who stay, and a step.

A node that has agreed signs no ordinary step, and takes nothing more from those who are out. What
the remaining nodes hold between them can then no longer grow. So once they all report the same
head and the same held messages, none of them can get further, and they sign the reseat there.
"""

from collections.abc import Collection, Iterable

from protocol.effects import Effects, Rewound, Save
from protocol.intake import Evidence
from protocol.log import Held, Log
from protocol.messages import Message, covers, mask_of, nodes_in
from protocol.peers import Peer, Peers

_GRACE_SECONDS = 10.0  # for which a vote still binds us after we took it back


class Reseat:
    def __init__(self, log: Log, peers: Peers, mine: Collection[int]) -> None:
        self._log, self._peers, self._mine = log, peers, mine
        self.wish = 0
        self.agreed = 0
        self._wished: dict[int, float] = {}  # when we last voted against each node
        self._rewind: tuple[int, int] | None = None  # the step, and the epoch that it was for

    @property
    def under_way(self) -> bool:
        return self.agreed != self._log.epoch

    @property
    def others(self) -> list[int]:
        """The nodes that are neither ours nor out."""
        everyone = range(len(self._log.charter.members))
        return [n for n in everyone if n not in self._mine and not self.is_out(n)]

    @property
    def rewound(self) -> bool:
        return self._rewind is not None and self._rewind[0] == len(self._log)

    def is_out(self, node: int) -> bool:
        return bool(self.agreed >> node & 1)

    def admits(self, message: Message) -> bool:
        """Whether a message may enter the open step."""
        if self._signed():
            # A larger agreement lifts this. Of four nodes it leaves two, too few for one to
            # split two others.
            return message.epoch == self.agreed
        if self._rewind and self.rewound and not covers(message.epoch, self._rewind[1]):
            return False
        is_reseat = message.kind == "reseat"
        return not is_reseat or message.author in self._mine or covers(self.agreed, message.epoch)

    def vote(self, against: Collection[int], now: float) -> Effects:
        """Vote against these nodes and those they speak for. Agree once all the rest have too."""
        epoch = self._count_votes(against, now) if against or self._wished else self.agreed
        for held_epoch, author in self._log.held:  # an old save learns what it had signed
            epoch |= held_epoch if author in self._mine else 0
        yield from self.agree(epoch | self._log.epoch)

    def _count_votes(self, against: Iterable[int], now: float) -> int:
        """The epoch that we can agree to."""
        speakers = {self._peers.speaker(node) for node in against}
        wished = [node for node in self.others if self._peers.speaker(node) in speakers]
        self.wish = mask_of(wished)
        self._wished.update(dict.fromkeys(wished, now))
        lately = mask_of(n for n, time in self._wished.items() if now - time <= _GRACE_SECONDS)
        epoch = self.agreed
        for peer in self._heard():
            if covers(self.agreed | lately, peer.beat.agreed):
                epoch |= peer.beat.agreed
        return epoch if self.yet_to_vote() else epoch | self.wish

    def yet_to_vote(self) -> list[int]:
        latest = self._peers.latest
        return [
            node
            for node in self.others
            if node not in nodes_in(self.wish)
            and not (
                node in latest
                and covers(latest[node].beat.wish | latest[node].beat.agreed, self.wish)
            )
        ]

    def agree(self, epoch: int) -> Effects:
        if epoch != self.agreed:
            self.agreed = epoch
            self.wish &= ~epoch
            yield Save(("agreed", epoch))

    def mend_fork(self, evidence: Iterable[Evidence]) -> Effects:
        """If a node that is out has split our logs, go back to the step in which it did."""
        log = self._log
        if not self.under_way or self._signed():
            return
        settled = log.settled([*self._mine, *self.others])
        for proof in sorted(evidence, key=lambda proof: proof.step):
            step, first = proof.step, proof.messages[0]
            if not (proof.double and self.is_out(first.author) and step >= settled):
                continue
            if not log.passes_through(step, first.previous) or (self.rewound and step == len(log)):
                continue
            if any(p.is_off(log) or (p.beat.rewound and p.steps == step) for p in self._heard()):
                yield from self.rewind(step)
                return

    def rewind(self, step: int) -> Effects:
        self._rewind = (step, self.agreed)
        self._log.rewind(step)
        yield Save(("rewound", step))
        yield Rewound(step)

    def out_of_step(self) -> list[int]:
        """Whom we wait for before we sign the reseat."""
        if self._signed():
            return []
        return [node for node in self.others if not self._in_step(node)]

    def _in_step(self, node: int) -> bool:
        log, peer = self._log, self._peers.latest.get(node)
        if (self.agreed, node) in log.held:
            return True
        return (
            peer is not None
            and (peer.beat.agreed, peer.head) == (self.agreed, log.head)
            and self._earlier(peer.held) == self._earlier(log.held)
        )

    def _earlier(self, held: Held) -> Held:
        return frozenset(key for key in held if key[0] != self.agreed)

    def _signed(self) -> bool:
        return self.under_way and any((self.agreed, node) in self._log.held for node in self._mine)

    def _heard(self) -> list[Peer]:
        return [self._peers.latest[node] for node in self.others if node in self._peers.latest]
