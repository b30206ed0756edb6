"""Talk at a running table. A line is sent again until each player's node has signed for it."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from engines.sentences import Sentence
from protocol.effects import Effects, Said
from protocol.gate import Allowance, Note, chat_allowance, remember
from protocol.letters import Letter
from protocol.log import Log
from protocol.text import MAX_CHAT, chat_line, is_name
from protocol.wire import COUNT, Blob, Frame, Many, Unreadable, read

_KEPT = 256  # lines that wait for a receipt
_RESENT = 8  # at a time, for one node
_RECEIPTS = 64  # in one letter
_TRIES = 5  # to a node that is here and has never given a receipt, as the first release gives none
_TAG = Blob(8)


def watcher(name: str) -> Sentence:
    """How somebody without a seat is named in chat."""
    return Sentence("chat.watcher", "{name} (watching)", name=name)


class _Line(NamedTuple):
    frame: bytes
    tries: dict[int, int]  # by each node that has yet to sign for it


class Chat:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._lines: deque[tuple[bytes, _Line]] = deque(maxlen=_KEPT)
        self._signers: set[int] = set()  # who has ever given a receipt
        self._shown: dict[bytes, None] = {}
        self._owed: dict[bytes, None] = {}
        self._allowances: dict[int | None, Allowance] = defaultdict(chat_allowance)

    def post(self, frame: bytes, nodes: Iterable[int]) -> None:
        """A line of ours, which these nodes are to get."""
        self._lines.append((_tag(frame), _Line(frame, dict.fromkeys(nodes, 0))))
        remember(self._shown, _tag(frame))

    def unanswered(self, nodes: Iterable[int], is_here: Callable[[int], bool]) -> list[bytes]:
        """The oldest lines that these nodes may lack, to be sent again in this order."""
        due = set()
        for node in filter(is_here, nodes):
            lacking = [line for _, line in self._lines if node in line.tries]
            for line in lacking[:_RESENT]:
                due.add(line.frame)
                line.tries[node] += 1
                if line.tries[node] >= _TRIES and node not in self._signers:
                    del line.tries[node]
        return [line.frame for _, line in self._lines if line.frame in due]

    def receipts(self) -> list[bytes]:
        """For the lines that have come since this was last asked."""
        tags, self._owed = list(self._owed)[:_RECEIPTS], {}
        return tags

    def take_receipts(self, letter: Letter) -> None:
        _, tags = read(letter.payload, (COUNT, Many(_TAG, _RECEIPTS)))
        if (node := self._log.charter.node_of(letter.key)) is not None:
            self._signers.add(node)
            for tag, line in self._lines:
                if tag in tags:
                    line.tries.pop(node, None)

    def hear(self, frame: bytes, said: Note | Letter, now: float) -> Effects:
        """All spectators share one allowance, as anybody can be any number of them."""
        if (tag := _tag(frame)) in self._shown:
            remember(self._owed, tag)
            return
        if isinstance(said, Note):
            author: int | None = said.message.author
            name, text = self._log.charter.name_of(said.message.author), read(said.content, str)
        else:
            _, name, text = read(said.payload, (COUNT, str, str))
            if not is_name(name) or self._log.charter.node_of(said.key) is not None:
                raise Unreadable(
                    Sentence(
                        "chat.bad-name",
                        "its name is not plain text, or it is left over from the lobby",
                    )
                )
            author, name = None, watcher(name)
        if len(text) > MAX_CHAT or not self._allowances[author].spend(now):
            raise Unreadable(Sentence("chat.flood", "there is too much chat"))
        remember(self._shown, tag)
        remember(self._owed, tag)
        yield Said(name, chat_line(text))


def _tag(frame: bytes) -> bytes:
    return Frame.read(frame).signature[: _TAG.size]
