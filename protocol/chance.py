"""Commit and reveal: public chance that nobody can foresee or steer while one node is honest."""

from collections.abc import Sequence
from itertools import count

from engines.sentences import Sentence
from engines.terms import Plain
from protocol.cards.group import digest
from protocol.keys import Keys
from protocol.steps import Cheating, Procedure, Step
from protocol.wire import HASH, read


def own_value(keys: Keys, epoch: int, event: int) -> bytes:
    return digest("chance value", keys.secret, epoch, event)


def commitment(table: bytes, key: bytes, epoch: int, event: int, value: bytes) -> bytes:
    return digest("commitment", table, key, epoch, event, value)


def own_commitment(table: bytes, keys: Keys, epoch: int, event: int) -> bytes:
    return commitment(table, keys.public, epoch, event, own_value(keys, epoch, event))


def draw(seed: bytes, bounds: Sequence[int]) -> list[int]:
    """A number under each bound. A word that would favour the small numbers is passed over."""
    words = (int.from_bytes(digest("draw", seed, index)[:8]) for index in count())
    return [next(w for w in words if w < 2**64 - 2**64 % bound) % bound for bound in bounds]


def permuted(seed: bytes, count: int) -> list[int]:
    left = list(range(count))
    return [left.pop(index) for index in draw(seed, range(count, 0, -1))]


class Lots:
    """The commitments that stand, and the number of the chance event that they are for."""

    def __init__(self, table: bytes, keys: Sequence[bytes], commitments: Sequence[bytes]) -> None:
        self._table = table
        self._keys = keys
        self._epoch = 0
        self._commitments = dict(enumerate(commitments))
        self.event = 0

    def renew(self, epoch: int, commitments: dict[int, bytes]) -> None:
        self._epoch, self._commitments = epoch, commitments

    def add_key(self, key: bytes) -> None:
        """A newcomer's, which has no commitment until they are renewed."""
        self._keys = [*self._keys, key]

    def cast(self) -> Procedure[bytes]:
        """One round of reveals, each with the next commitment. Returns a fresh seed."""
        reveals = yield Step("reveal", list(self._commitments), self._check, self._compose)
        seed = digest("outcome", self._table, self.event, *(value for value, _ in reveals.values()))
        self._commitments = {node: following for node, (_, following) in reveals.items()}
        self.event += 1
        return seed

    def _compose(self, node: int, context: bytes, keys: Keys) -> Plain:
        following = own_commitment(self._table, keys, self._epoch, self.event + 1)
        return own_value(keys, self._epoch, self.event), following

    def _check(self, node: int, context: bytes, payload: Plain) -> tuple[bytes, bytes]:
        value, following = read(payload, (HASH, HASH))
        opened = commitment(self._table, self._keys[node], self._epoch, self.event, value)
        if opened != self._commitments[node]:
            raise Cheating(
                Sentence("cheat.false-reveal", "its reveal does not match its commitment")
            )
        return value, following
