"""Messages in any order become a log. One that breaks the rules is kept as evidence."""

from collections.abc import Callable, Iterable

from protocol.effects import Effects, Save
from protocol.evidence import DOUBLE, Dossier
from protocol.log import Log
from protocol.messages import Message
from protocol.steps import OUT_OF_TURN, Cheating

MAX_AHEAD = 64  # steps that are buffered; anything later is asked for again


class Intake:
    def __init__(self, log: Log, admits: Callable[[Message], bool]) -> None:
        """`admits` is asked before a message enters the open step."""
        self._log = log
        self._admits = admits
        self._early: dict[int, dict[int, Message]] = {}  # by step, then author
        self._replaced: dict[int, Message] = {}  # by author, its latest to lose its place
        self.dossier = Dossier(log)
        self.evidence = self.dossier.worst
        log.when_unseated(self._forget)

    def take(self, message: Message) -> Effects:
        log = self._log
        if len(log) < message.step <= len(log) + MAX_AHEAD:
            self._early.setdefault(message.step, {})[message.author] = message
        yield from self._place(message, self._admits)
        while due := self._early.pop(len(log), None):
            for early in due.values():
                yield from self._place(early, self._admits)

    def take_saved(self, message: Message) -> Effects:
        """A message or evidence from a file, which was admitted when it was written."""
        return self._place(message, lambda message: True)

    def forget_early(self, authors: Iterable[int]) -> None:
        for author in authors:
            for messages in self._early.values():
                messages.pop(author, None)

    def _forget(self, node: int) -> None:
        self.forget_early([node])
        self._replaced.pop(node, None)
        self.dossier.forget(node)

    def _place(self, message: Message, admits: Callable[[Message], bool]) -> Effects:
        log = self._log
        if not (log.passes_through(message.step, message.previous) and log.is_in_order(message)):
            return
        if twin := _twin(message, log.at(message.step)):
            if twin.body != message.body:
                yield from self.dossier.accuse(DOUBLE, twin, message)
        elif message.step < len(log):
            if message.epoch == log.steps[message.step][0].epoch:
                yield from self.dossier.accuse(OUT_OF_TURN, message)
            else:
                yield from self._pair(message)
        elif admits(message):
            yield from self._add(message)

    def _pair(self, message: Message) -> Effects:
        """A step that gave way to another is not in the log, but a double in it is still one."""
        earlier, self._replaced[message.author] = self._replaced.get(message.author), message
        if not earlier or not _twin(message, [earlier]) or earlier.body == message.body:
            return
        if news := list(self.dossier.accuse(DOUBLE, earlier, message)):
            yield Save(("evidence", earlier.frame))
            yield from news

    def _add(self, message: Message) -> Effects:
        """A sound message is taken even after a refused one, for other nodes may have only that."""
        known = self.evidence.get(message.author)
        refused = _twin(message, known.messages) if known and not known.double else None
        if refused and refused.body == message.body:
            return
        try:
            facts = self._log.add(message)
        except Cheating as cheating:
            yield from self.dossier.accuse(cheating.reason, message)
        else:
            yield Save(("message", message.frame))
            if refused:
                yield from self.dossier.accuse(DOUBLE, message, refused)
            yield from facts


def _twin(message: Message, others: Iterable[Message]) -> Message | None:
    """One of these with the same epoch, step, head and author."""
    return next((other for other in others if other[:4] == message[:4]), None)
