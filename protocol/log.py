"""The hash chain of steps, and the messages held for the one that is open."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from engines.sentences import Sentence
from engines.terms import BadMove, Plain
from protocol.cards.group import BadProof, digest
from protocol.charter import Charter
from protocol.effects import Fact
from protocol.keys import Keys
from protocol.messages import AMEND, Message, covers, nodes_in
from protocol.motions import Amendment, Objection
from protocol.referee import Referee
from protocol.steps import OUT_OF_TURN, Cheating
from protocol.text import printable
from protocol.wire import Unreadable, pack, sign

if TYPE_CHECKING:
    from engines.game import Game

Held = frozenset[tuple[int, int]]  # the epoch and the author of each message held


class Log:
    def __init__(self, charter: Charter, game: "Game[Any]") -> None:
        """The charter is as the host wrote it."""
        self._founding, self._game = charter, game
        self._card_secrets: set[int] = set()
        self._forgetters: list[Callable[[int], object]] = []
        self._begin()

    def _begin(self) -> None:
        self.referee = Referee(self._founding, self._game)
        for secret in self._card_secrets:
            self.referee.piles.unlock(secret)
        self.steps: list[tuple[Message, ...]] = []
        self.heads = [self.charter.hash]  # before each step, and after the last
        self.frames: set[bytes] = set()  # of every message, held ones included
        self._last_spoke = dict.fromkeys(self.referee.nodes, 0)
        self._open_next()

    def _open_next(self) -> None:
        self._held: dict[tuple[int, int], tuple[Message, Any]] = {}
        self.state_hash = digest("state", pack(self.referee.state.public()))

    def __len__(self) -> int:
        return len(self.steps)

    @property
    def charter(self) -> Charter:
        """As it stands at our head."""
        return self.referee.roster.charter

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

    def unlock(self, card_secret: int) -> None:
        self._card_secrets.add(card_secret)
        self.referee.piles.unlock(card_secret)

    def when_unseated(self, forget: Callable[[int], object]) -> None:
        """Going back can undo an admission, and the number may then be another's."""
        self._forgetters.append(forget)

    def is_in_order(self, message: Message) -> bool:
        """An amendment without the consent of all is no message at all. So one can be nobody's
        evidence at a table with the first release, which could not read it. Nor is anything for a
        step before its author came.
        """
        members = self.charter.members_at(message.step)
        if message.kind != AMEND or message.author not in members:
            return message.author in members
        nodes = set(members).difference(nodes_in(self.epoch_at(message.step)))
        with suppress(Unreadable):
            return Amendment.read(message.payload).has_consent_of(nodes, self.charter)
        return False

    def epoch_at(self, step: int) -> int:
        """As it stood before this step."""
        return self.steps[step - 1][0].epoch if step else 0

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

    def sign(self, keys: Keys, author: int, epoch: int, kind: str | bytes, payload: Plain) -> bytes:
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
        self._last_spoke.setdefault(len(self.charter.members) - 1, number)
        self._open_next()
        return facts

    def rewind(self, steps: int) -> None:
        kept, members = self.steps[:steps], len(self.charter.members)
        self._begin()
        for messages in kept:
            for message in messages:
                self.add(message)
        for node in range(len(self.charter.members), members):
            for forget in self._forgetters:
                forget(node)

    def _judge(self, message: Message) -> Any:
        step = self.referee.step_for(message.epoch)
        if message.author not in step.speakers:
            raise Cheating(OUT_OF_TURN)
        is_amendment = (message.kind, step.kind) == (AMEND, "move")
        if message.kind != step.kind and not is_amendment:
            raise Cheating(
                Sentence(
                    "cheat.wrong-kind", "it is not the {kind} message that is due", kind=step.kind
                )
            )
        if message.state != self.state_hash:
            raise Cheating(Sentence("cheat.other-state", "its copy of the game differs from ours"))
        try:
            if is_amendment:
                return self.referee.check_amendment(message.payload)
            context = self.context(message.epoch, message.author)
            return step.check(message.author, context, message.payload)
        except BadMove as error:
            tame = printable(error.reason)[:200]  # it may quote the move
            rule = error.reason if error.reason == tame else tame
            raise Cheating(
                Sentence("cheat.illegal-move", "its move is illegal: {rule}", rule=rule)
            ) from None
        except (BadProof, Objection, Unreadable) as error:
            raise Cheating(error.reason) from None
