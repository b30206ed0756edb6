"""The seats for which a simpler bot has moved, while its node was compiling the real one.

Each node says so of its own, so that nobody rates such a game. It is no part of the log.
"""

from collections.abc import Collection, Iterable

from engines.terms import Plain
from protocol.charter import NODES
from protocol.effects import Effects, Save, Understudied
from protocol.letters import Letter
from protocol.log import Log
from protocol.messages import mask_of, nodes_in
from protocol.wire import COUNT, read


class Understudies:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._seats: set[int] = set()

    def note(self, seats: Iterable[int]) -> Effects:
        for seat in sorted({*seats} - self._seats):
            self._seats.add(seat)
            yield Save(("understudy", seat))
            yield Understudied(seat)

    def restore(self, seat: Plain) -> None:
        self._seats.add(read(seat, COUNT))

    def at(self, nodes: Collection[int]) -> int:
        """A bit for each that these nodes run."""
        return mask_of(self._seats.intersection(self._seats_of(nodes)))

    def hear(self, letter: Letter) -> Effects:
        if (node := self._log.charter.node_of(letter.key)) is not None:
            _, seats = read(read(letter.payload, tuple)[:2], (COUNT, NODES))
            yield from self.note({*nodes_in(seats)}.intersection(self._seats_of([node])))

    def _seats_of(self, nodes: Collection[int]) -> list[int]:
        runners = enumerate(self._log.referee.piles.seat_nodes)
        return [seat for seat, node in runners if node in nodes]
