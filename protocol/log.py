"""The hash chain of steps, and the messages held for the one that is open."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from engines.sentences import Sentence
from engines.terms import BadMove, Plain
from protocol.cards.group import BadProof, digest
from protocol.charter import Charter
from protocol.effects import Fact
from protocol.keys import Keys
from protocol.messages import Message, covers
from protocol.referee import Referee
from protocol.steps import OUT_OF_TURN, Cheating
from protocol.text import printable
from protocol.wire import Unreadable, pack, sign

if TYPE_CHECKING:
    from engines.game import Game

Held = frozenset[tuple[int, int]]  # the epoch and the author of each message held


class Log:
    def __init__(self, charter: Charter, game: "Game[Any]") -> None:
        self.charter = charter
        self._game = game
        self._card_secrets: dict[int, int] = {}
        self._begin()

    def _begin(self) -> None:
        self.referee = Referee(self.charter, self._game)
        for node, secret in self._card_secrets.items():
            self.referee.piles.unlock(node, secret)
        self.steps: list[tuple[Message, ...]] = []
        self.heads = [self.charter.hash]  # before each step, and after the last
        self.frames: set[bytes] = set()  # of every message, held ones included
        self._last_spoke = [0] * len(self.charter.members)
        self._open_next()

    def _open_next(self) -> None:
        self._held: dict[tuple[int, int], tuple[Message, Any]] = {}
        self.state_hash = digest("state", pack(self.referee.state.public()))

    def __len__(self) -> int:
        return len(self.steps)

    @property
    def head(self) -> bytes:
        return self.heads[-1]

    @property
    def epoch(self) -> int:
        return self.referee.epoch

    @property
    def finished(self) -> bool:
        return self.referee.step is None

    @property
    def held(self) -> Held:
        return frozenset(self._held)

    def unlock(self, node: int, card_secret: int) -> None:
        self._card_secrets[node] = card_secret
        self.referee.piles.unlock(node, card_secret)

    def passes_through(self, step: int, head: bytes) -> bool:
        return step <= len(self) and self.heads[step] == head

    def settled(self, nodes: Sequence[int]) -> int:
        """How many steps all these nodes have built on, and so are known to share."""
        return min(self._last_spoke[node] for node in nodes)

    def last_spoke(self, node: int, epoch: int, steps: int) -> int:
        """The last step that it has built on, of those that it can have, in this epoch and with
        this many steps.
        """
        step = max(0, min(self._last_spoke[node], steps - 1))
        while step and not (
            covers(epoch, self.steps[step][0].epoch)
            and any(message.author == node for message in self.steps[step])
        ):
            step -= 1
        return step

    def missing(self, epoch: int) -> list[int]:
        """Who has yet to speak in the open step, or in the reseat to this epoch."""
        speakers = [] if self.finished else self.referee.step_for(epoch).speakers
        return [node for node in speakers if (epoch, node) not in self._held]

    def at(self, step: int) -> Sequence[Message]:
        return self.steps[step] if step < len(self) else [held for held, _ in self._held.values()]

    def since(self, first: int) -> Iterator[Message]:
        for step in range(first, len(self) + 1):
            yield from self.at(step)

    def context(self, epoch: int, author: int) -> bytes:
        return digest("context", self.charter.hash, epoch, len(self), author)

    def sign(self, keys: Keys, author: int, epoch: int, kind: str, payload: Plain) -> bytes:
        """A message or a note at our head."""
        place = (self.charter.hash, epoch, len(self), self.head)
        return sign(keys.signing, (*place, author, kind, payload, self.state_hash))

    def add(self, message: Message) -> list[Fact]:
        """Take a new message for the open step. If it is Cheating, nothing has changed."""
        epoch = message.epoch
        self._held[epoch, message.author] = (message, self._judge(message))
        self.frames.add(message.frame)
        if self.missing(epoch):
            return []
        spoken = [self._held[key] for key in sorted(self._held) if key[0] == epoch]
        number, messages = len(self), tuple(message for message, _ in spoken)
        self.steps.append(messages)
        self.heads.append(digest("step", self.head, *(message.body for message in messages)))
        for message in messages:
            self._last_spoke[message.author] = number
        facts = self.referee.complete(number, epoch, {m.author: meaning for m, meaning in spoken})
        self._open_next()
        return facts

    def rewind(self, steps: int) -> None:
        kept = self.steps[:steps]
        self._begin()
        for messages in kept:
            for message in messages:
                self.add(message)

    def _judge(self, message: Message) -> Any:
        step = self.referee.step_for(message.epoch)
        if message.author not in step.speakers:
            raise Cheating(OUT_OF_TURN)
        if message.kind != step.kind:
            raise Cheating(
                Sentence(
                    "cheat.wrong-kind", "it is not the {kind} message that is due", kind=step.kind
                )
            )
        if message.state != self.state_hash:
            raise Cheating(Sentence("cheat.other-state", "its copy of the game differs from ours"))
        try:
            context = self.context(message.epoch, message.author)
            return step.check(message.author, context, message.payload)
        except BadMove as error:
            tame = printable(error.reason)[:200]  # it may quote the move
            rule = error.reason if error.reason == tame else tame
            raise Cheating(
                Sentence("cheat.illegal-move", "its move is illegal: {rule}", rule=rule)
            ) from None
        except (BadProof, Unreadable) as error:
            raise Cheating(error.reason) from None
