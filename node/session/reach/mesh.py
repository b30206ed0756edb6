"""Finding each other again, and going back to one broker afterwards.

A second link doubles a node's traffic, so slowness alone must not make one. A node dials whoever
is silent, but starts a broker only when a link is lost: a slow node's port just stays shut.
"""

import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial

from node.failure import Failure
from node.net.addresses import Address
from node.session.desk.lan import Lan
from node.session.desk.tasks import Tasks
from protocol.charter import MAX_NODES, Place
from protocol.status import Presence, Status

Addresses = tuple[Address, ...]  # the ways to one broker

MAX_LEADS = MAX_NODES + 1  # announced brokers that are dialled at once: each node's, and a club's
_RETRY_SECONDS = 3.0


def addresses_of(place: Place) -> Addresses:
    return tuple(Address(host, place.port) for host in place.hosts)


class Mesh:
    """Repeats are harmless, so there is no election. Each node has one link kept for it."""

    def __init__(self, lan: Lan, tasks: Tasks, table: bytes) -> None:
        self.places: dict[int, Place] = {}  # where each node was last known to be
        self._network, self._discovery = lan.network, lan.discovery
        self._spawn, self._table = tasks.spawn, table.hex()
        self._unmet: set[int] = set()  # looked for, and not heard since we started
        self._leads: dict[int, set[Address]] = {}  # by their slots, the stalest first
        self._tried_serving = float("-inf")

    def locate(self, status: Status) -> None:
        for node, member in enumerate(status.charter.members):
            self.places[node] = status.nodes[node].place or self.places.get(node, member.place)

    def attend(
        self,
        known: Sequence[Presence],
        nodes: Sequence[int],
        out: Sequence[int] = (),
        *,
        serve: bool = True,
    ) -> None:
        """`nodes` are at the table. Those that are `out` may be playing on without us."""
        network = self._network
        self._unmet = {node for node in self._unmet if not known[node].heard}
        sought = [n for n in nodes if network.is_lost or n in self._unmet or not known[n].is_here]
        missing, apart = ({known[node].speaker for node in some} for some in (sought, out))
        if serve and (network.is_lost or any(map(self._must_call_us, missing))):
            self.stand_in()
        self._dial(missing | apart)
        self.search(bool(missing or out or network.is_lost))
        self.announce()
        if missing or network.is_lost:
            network.stop_folding()
        else:
            network.fold(partial(self._rank, out), keep=apart)

    def reach(self, nodes: Collection[int]) -> None:
        """Look for these nodes, without waiting for them to fall silent."""
        self._unmet = set(nodes)
        self._dial(nodes)
        self.search(True)

    def search(self, needed: bool) -> None:
        if needed:
            self._discovery.browse(self._on_announcement)
        else:
            self._discovery.stop_browsing()

    def announce(self) -> None:
        network, discovery = self._network, self._discovery
        if network.serving:
            discovery.announce(self._table, network.port)
        else:
            discovery.withdraw(self._table, network.port)

    def stand_in(self, *, for_good: bool = False) -> None:
        """Set about starting our own broker."""
        if time.monotonic() - self._tried_serving > _RETRY_SECONDS:
            self._tried_serving = time.monotonic()
            self._spawn(self.serve(for_good=for_good))

    async def serve(self, *, for_good: bool) -> None:
        with suppress(Failure):  # the other nodes' brokers will have to do
            await self._network.serve(for_good=for_good)

    def _dial(self, nodes: Collection[int]) -> None:
        for node in nodes:
            self._network.follow(node, addresses_of(self.places[node]))

    def _must_call_us(self, node: int) -> bool:
        """A firewall may keep us from a node: calls to it vanish, or the broker that it announces
        is not to be heard.
        """
        network, port = self._network, self.places[node].port
        announced = [at for lead in self._leads.values() for at in lead if at.port == port]
        if any(map(network.hears, announced)):
            return False
        return bool(announced) or network.cannot_reach(node)

    def _rank(self, out: Sequence[int], address: Address) -> int:
        """The same at every node: an outside broker, the nodes' own, and those of nodes now out."""
        owners = (node for node, place in self.places.items() if place.port == address.port)
        return min((MAX_NODES if node in out else node for node in owners), default=-1)

    def _on_announcement(self, table: str, addresses: list[Address]) -> None:
        network, lead = self._network, set(addresses)
        if table == self._table and lead.isdisjoint(addresses_of(network.place)):
            slot = self._slot_for(lead)
            self._leads.pop(slot, None)
            self._leads[slot] = lead
            network.follow(("lead", slot), addresses)

    def _slot_for(self, lead: set[Address]) -> int:
        """The one that it has; else a free one, or the stalest of those that lead nowhere."""
        hears = self._network.hears
        its_own = [slot for slot, known in self._leads.items() if known == lead]
        free = [slot for slot in range(MAX_LEADS) if slot not in self._leads]
        taken = sorted(self._leads, key=lambda slot: any(map(hears, self._leads[slot])))
        return [*its_own, *free, *taken][0]
