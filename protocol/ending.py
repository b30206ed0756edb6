"""After the last step: the card keys that let a replay show all hands, and a rematch."""

from collections.abc import Mapping, Sequence

from protocol.cards.group import write_scalar
from protocol.effects import Effects, Rematch, Save
from protocol.gate import Allowance, Note
from protocol.keys import Keys
from protocol.log import Log
from protocol.peers import Peers
from protocol.text import printable
from protocol.wire import Blob, read


class CardSecrets:
    """Ours are published once all who remain report our final head. Until then the game may yet be
    taken back, and would go on under a key that everyone knows.
    """

    def __init__(self, log: Log, peers: Peers, node: int, voices: Mapping[int, Keys]) -> None:
        self._log, self._peers, self._node, self._voices = log, peers, node, voices
        self._saved: set[int] = set()

    @property
    def published(self) -> bool:
        return self._node in self._saved

    def own(self) -> tuple[tuple[int, bytes], ...]:
        voices = self._voices.items() if self.published and self._log.finished else ()
        return tuple((node, write_scalar(keys.card_secret)) for node, keys in voices)

    def are_due(self, others: Sequence[int]) -> bool:
        """Whether another node's is still to come, now that all have the end."""
        return self.published and any(node not in self._saved for node in others)

    def publish_if_due(self, others: Sequence[int]) -> Effects:
        if self._log.finished and not self.unconfirmed(others):
            for node in self._voices.keys() - self._saved:
                yield from self.take(node, write_scalar(self._voices[node].card_secret))

    def take(self, node: int, secret: bytes) -> Effects:
        if node not in self._saved and self._log.charter.is_card_secret(node, secret):
            self._saved.add(node)
            yield Save(("card secret", node, secret))

    def unconfirmed(self, others: Sequence[int]) -> list[int]:
        latest = self._peers.latest
        return [
            node for node in others if node not in latest or latest[node].head != self._log.head
        ]


class Proposals:
    """A rematch can be proposed before we have the last step, and is told once we do."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._untold: Rematch | None = None
        self._allowance = Allowance(per_second=1, burst=4)
        log.when_unseated(self._forget)

    def hear(self, note: Note) -> None:
        table, game = read(note.content, (Blob(16), str))
        self._untold = Rematch(note.message.author, table, printable(game)[:32])

    def tell(self, now: float) -> Effects:
        if self._untold and self._log.finished and self._allowance.spend(now):
            proposal, self._untold = self._untold, None
            yield proposal

    def _forget(self, node: int) -> None:
        if self._untold and self._untold.node == node:
            self._untold = None
