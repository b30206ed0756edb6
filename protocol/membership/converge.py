"""From an agreement to go on without a node, to one place in the log at which all sign for it.

A node that has agreed signs no ordinary step. So the remaining logs soon stop growing, and once all
report the same one, they sign there. Two things can keep them apart, and going back mends each: a
double that has split the logs, and a message that is let out late, so that one node moves past the
step at which another has signed.

Only one reseat to an epoch can be completed. An honest node signs for it again only at an earlier
step, and only where all the others have signed, so where an honest one signed first and stayed.
"""

from protocol.effects import Effects, Rewound, Save
from protocol.evidence import Dossier
from protocol.log import Held, Log
from protocol.membership.reseat import Reseat
from protocol.messages import Message, covers, mask_of, nodes_in
from protocol.peers import Peers
from protocol.trails import Trails

_FOLLOW_SECONDS = 5.0  # for the others to come back to a step too, before we go forward with them


class Convergence:
    def __init__(self, log: Log, peers: Peers, trails: Trails, vote: Reseat, node: int) -> None:
        self._log, self._peers, self._trails, self._vote = log, peers, trails, vote
        self._node = node
        # Reseats, taken or not: by their step and previous head, then by epoch and author.
        self._signatures: dict[tuple[int, bytes], dict[tuple[int, int], Message]] = {}
        self._rewind: tuple[int, int, float] | None = None  # to which step, for which epoch, when
        self._floor = 0  # what was settled before we went back, or going back could be repeated

    @property
    def signed(self) -> bool:
        return self._vote.under_way and (self._vote.agreed, self._node) in self._log.held

    @property
    def rewound(self) -> bool:
        return self._rewind is not None and self._rewind[:2] == (len(self._log), self._vote.agreed)

    @property
    def may_sign(self) -> bool:
        return self._is_called_to(len(self._log)) or all(map(self._is_in_step, self._vote.others))

    def awaited(self) -> list[int]:
        log, vote = self._log, self._vote
        if self.may_sign:
            return log.missing(vote.agreed)
        if calls := [step for step in self._signed_steps() if self._is_open_to(step)]:
            return self._short_of(calls[0])
        return [node for node in vote.others if not self._is_in_step(node)]

    def admits(self, message: Message) -> bool:
        """Whether a message may enter the open step."""
        if self.signed or self.rewound:
            return message.epoch == self._vote.agreed
        return message.kind != "reseat" or covers(self._vote.agreed, message.epoch)

    def notice(self, reseat: Message) -> Effects:
        """One under our own key tells an old save what it had agreed to. An inherited key is not
        our own: its leaver has it too.
        """
        log, place = self._log, (reseat.step, reseat.previous)
        if not (log.passes_through(*place) and log.is_in_order(reseat)):
            return
        members = mask_of(log.charter.members_at(reseat.step))
        if not (covers(members, reseat.epoch) and covers(reseat.epoch, log.epoch_at(reseat.step))):
            return
        settled = log.settled(log.referee.nodes)
        self._signatures = {at: held for at, held in self._signatures.items() if at[0] >= settled}
        self._signatures.setdefault(place, {}).setdefault((reseat.epoch, reseat.author), reseat)
        if reseat.author == self._node and self._node not in nodes_in(reseat.epoch):
            yield from self._vote.agree(self._vote.agreed | reseat.epoch)

    def untaken(self) -> list[Message]:
        """Signatures for the open step that came before we could take them."""
        signatures = self._signers(len(self._log)).values()
        return [message for message in signatures if message.frame not in self._log.frames]

    def go_back(self, dossier: Dossier, now: float) -> Effects:
        if self._rewind and now - self._rewind[2] > _FOLLOW_SECONDS:
            self._rewind = None
        call = next(filter(self._is_called_to, self._signed_steps()), None)
        if call is None and (fork := self._fork(dossier)) is not None:
            yield from self.rewind(fork, now)
        elif call is not None and call < len(self._log):
            yield from self.rewind(call, now)

    def rewind(self, step: int, now: float) -> Effects:
        self._floor = min(step, self._settled())
        self._vote.agreed_at = min(self._vote.agreed_at, step)
        self._log.rewind(step)
        self._rewind = (step, self._vote.agreed, now)
        yield Save(("rewound", step))
        yield Rewound(step)

    # Where others have signed

    def _signers(self, step: int) -> dict[int, Message]:
        signatures = self._signatures.get((step, self._log.heads[step]), {})
        return {
            node: message
            for (epoch, node), message in signatures.items()
            if epoch == self._vote.agreed and not self._peers.is_out(node)
        }

    def _signed_steps(self) -> list[int]:
        steps = [step for step, head in self._signatures if self._log.passes_through(step, head)]
        return sorted(filter(self._signers, steps))

    def _is_called_to(self, step: int) -> bool:
        signers = self._signers(step)
        if self._node in signers:
            return True
        others = set(self._others_at(step))
        if others and others <= signers.keys() and (len(signers) > 1 or not self.signed):
            return step >= self._settled()
        return self._is_open_to(step) and not self._short_of(step)

    def _is_open_to(self, step: int) -> bool:
        """One signature can take us back only over what we learnt after we had agreed."""
        is_signed = not self._signers(step).keys().isdisjoint(self._vote.others)
        is_free = not (self.signed or self._log.finished)
        return is_signed and is_free and step >= max(self._vote.agreed_at, self._settled())

    def _short_of(self, step: int) -> list[int]:
        """Those who have neither signed at this step, nor said that they have come so far."""

        def has_come(node: int) -> bool:
            peer = self._peers.current(node)
            if peer is None or self._trails.is_off(peer.speaker):
                return False
            return peer.beat.agreed == self._vote.agreed and peer.steps >= step

        others = self._others_at(step)
        return [node for node in others if node not in self._signers(step) and not has_come(node)]

    def _others_at(self, step: int) -> list[int]:
        return [node for node in self._vote.others if node in self._log.charter.members_at(step)]

    def _is_in_step(self, node: int) -> bool:
        log, agreed, peer = self._log, self._vote.agreed, self._peers.current(node)
        if (agreed, node) in log.held:
            return True
        return (
            peer is not None
            and (peer.beat.agreed, peer.head) == (agreed, log.head)
            and self._earlier(peer.held) == self._earlier(log.held)
        )

    def _earlier(self, held: Held) -> Held:
        return frozenset(key for key in held if key[0] != self._vote.agreed)

    # Where the logs have split

    def _fork(self, dossier: Dossier) -> int | None:
        log = self._log
        for peer in filter(None, map(self._peers.current, self._vote.others)):
            step = self._trails.parting(peer.speaker)
            if peer.beat.rewound and log.passes_through(peer.steps, peer.head):
                step = peer.steps
            if step is None or (step == len(log) and not self._earlier(log.held)):
                continue
            if step >= self._settled() and self._is_contested(step, dossier):
                return step
        return None

    def _is_contested(self, step: int, dossier: Dossier) -> bool:
        """A node's word that its log differs is not enough: the step must have two versions."""
        head = self._log.heads[step]
        signers = {node for _, node in self._signatures.get((step, head), {})}
        return self._node in signers or any(map(self._peers.is_out, dossier.doubles_after(head)))

    def _settled(self) -> int:
        """No node goes back past a step that all who remain have built on. Nor to before all who
        are going had come: with nobody to put out there, it would play on in the old epoch.
        """
        log, going = self._log, nodes_in(self._vote.agreed & ~self._log.epoch)
        remaining = [node for node in log.referee.nodes if not self._peers.is_out(node)]
        came = [step for node, (_, step) in enumerate(log.charter.arrivals) if node in going]
        return max(self._floor, log.settled(remaining), min(came, default=-1) + 1)
