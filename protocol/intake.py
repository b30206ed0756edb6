"""Messages in any order become a log. One that breaks the rules is kept as evidence."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from engines.terms import Plain
from protocol.effects import Cheated, Effects, Save
from protocol.log import Log
from protocol.messages import NOTES, Message
from protocol.steps import Cheating
from protocol.wire import MAX_ITEMS, Many, Unreadable, read

MAX_AHEAD = 64  # steps that are buffered; anything later is asked for again
_DOUBLE = "it signed two messages for one step"
_RELAY_BYTES = 128 * 1024
_RELAY_MESSAGES = 256


class Evidence(NamedTuple):
    reason: str
    messages: tuple[Message, ...]

    @property
    def step(self) -> int:
        return self.messages[0].step

    @property
    def double(self) -> bool:
        """Two messages for one step, which may have split the log."""
        return len(self.messages) == 2


class Intake:
    def __init__(self, log: Log, admits: Callable[[Message], bool]) -> None:
        """`admits` is asked before a message enters the open step."""
        self._log = log
        self._admits = admits
        self._early: dict[int, dict[int, Message]] = {}  # by step, then author
        self.evidence: dict[int, Evidence] = {}  # by culprit

    def take(self, message: Message) -> Effects:
        log = self._log
        if len(log) < message.step <= len(log) + MAX_AHEAD:
            self._early.setdefault(message.step, {})[message.author] = message
        yield from self._place(message)
        while due := self._early.pop(len(log), None):
            for early in due.values():
                yield from self._place(early)

    def take_relayed(self, content: Plain) -> Effects:
        for frame in read(content, Many(bytes, MAX_ITEMS)):
            if frame not in self._log.frames:
                message = Message.read(frame, self._log.charter)
                if message.kind in NOTES:
                    raise Unreadable("a relay carries only messages of the log")
                yield from self.take(message)

    def forget_early(self, authors: Iterable[int]) -> None:
        for author in authors:
            for messages in self._early.values():
                messages.pop(author, None)

    def _place(self, message: Message) -> Effects:
        log = self._log
        if not log.passes_through(message.step, message.previous):
            return
        if twin := _twin(message, log.at(message.step)):
            if twin.body != message.body:
                yield from self._accuse(_DOUBLE, twin, message)
        elif message.step < len(log):
            if message.epoch == log.steps[message.step][0].epoch:
                yield from self._accuse("it is out of turn", message)
        elif self._admits(message):
            yield from self._add(message)

    def _add(self, message: Message) -> Effects:
        """A sound message is taken even after a refused one, for other nodes may have only that."""
        known = self.evidence.get(message.author)
        refused = _twin(message, known.messages) if known and not known.double else None
        if refused and refused.body == message.body:
            return
        try:
            facts = self._log.add(message)
        except Cheating as cheating:
            yield from self._accuse(str(cheating), message)
        else:
            if refused:
                self.evidence[message.author] = Evidence(_DOUBLE, (refused, message))
                yield Cheated(message.author, _DOUBLE)
            yield Save(("message", message.frame))
            yield from facts

    def _accuse(self, reason: str, *messages: Message) -> Effects:
        culprit, evidence = messages[0].author, Evidence(reason, messages)
        known = self.evidence.get(culprit)
        if known is None or self._weight(evidence) > self._weight(known):
            self.evidence[culprit] = evidence
            yield Save(("evidence", messages[-1].frame))
            if known is None or known.reason != reason:
                yield Cheated(culprit, reason)

    def _weight(self, evidence: Evidence) -> tuple[bool, float]:
        """Of all that one node did, keep the first double that can have split the others' logs."""
        others = [node for node in self._log.referee.nodes if node != evidence.messages[0].author]
        live = evidence.double and bool(others) and evidence.step >= self._log.settled(others)
        return evidence.double, -evidence.step if live else float("-inf")


def _twin(message: Message, others: Iterable[Message]) -> Message | None:
    """One of these with the same epoch, step, head and author."""
    return next((other for other in others if other[:4] == message[:4]), None)


def relay_of(messages: Iterable[Message]) -> Sequence[bytes]:
    """As many of these as go in one note."""
    frames: list[bytes] = []
    room = _RELAY_BYTES
    for message in messages:
        room -= len(message.frame)
        if room < 0 or len(frames) == _RELAY_MESSAGES:
            break
        frames.append(message.frame)
    return frames
