"""What signed messages of the log prove against their keys."""

from typing import NamedTuple

from engines.sentences import Sentence
from protocol.effects import Cheated, Effects, Save
from protocol.log import Log
from protocol.messages import Message

DOUBLE = Sentence("cheat.double", "it signed two messages for one step")


class Evidence(NamedTuple):
    reason: str
    messages: tuple[Message, ...]  # the refused one last

    @property
    def double(self) -> bool:
        """Two messages for one step, which may have split the log."""
        return len(self.messages) == 2


class Dossier:
    def __init__(self, log: Log) -> None:
        self._log = log
        self.worst: dict[int, Evidence] = {}  # by culprit: its first double, or else first offence
        self._doubles: dict[tuple[bytes, int], Evidence] = {}  # by previous head and culprit

    def doubles_after(self, head: bytes) -> dict[int, Evidence]:
        """By culprit, those in the step that follows this head."""
        return {node: proof for (at, node), proof in self._doubles.items() if at == head}

    def forget(self, node: int) -> None:
        self.worst.pop(node, None)
        self._doubles = {key: proof for key, proof in self._doubles.items() if key[1] != node}

    def accuse(self, reason: str, *messages: Message) -> Effects:
        """Keep what is news. Any unsettled double is, as it may be the one that split the log."""
        evidence, refused = Evidence(reason, messages), messages[-1]
        culprit, known = refused.author, self.worst.get(refused.author)
        is_worse = known is None or evidence.double > known.double
        if not (is_worse or (evidence.double and self._may_have_split(refused))):
            return
        if evidence.double:
            self._doubles[refused.previous, culprit] = evidence
        yield Save(("evidence", refused.frame))
        if is_worse:
            self.worst[culprit] = evidence
            yield Cheated(culprit, reason)

    def _may_have_split(self, twin: Message) -> bool:
        others = [node for node in self._log.referee.nodes if node != twin.author]
        is_new = (twin.previous, twin.author) not in self._doubles
        return is_new and bool(others) and twin.step >= self._log.settled(others)
