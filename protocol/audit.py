"""Checking a finished or unfinished log offline, with no private key."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from engines.sentences import Explained, Sentence
from engines.terms import Plain
from protocol.charter import Charter
from protocol.effects import Cheated, Fact, Played, Served, Undone
from protocol.intake import Intake
from protocol.log import Log
from protocol.messages import Message, read_logged
from protocol.steps import Cheating
from protocol.wire import COUNT, Unreadable, read

if TYPE_CHECKING:
    from engines.game import Game


class BadRecord(Explained):
    """A log does not hold. The message says at which step, and why."""


class Audit:
    def __init__(
        self,
        charter: Charter,
        game: "Game[Any]",
        records: Iterable[Plain],
        card_secrets: Iterable[int],
    ) -> None:
        """Raises BadRecord. The facts know the hands of the nodes whose secrets are given."""
        self.log = Log(charter, game)
        self.facts: list[Fact] = []
        self._intake = Intake(self.log, lambda message: True)
        for secret in card_secrets:
            self.log.unlock(secret)
        for kind, *fields in records:
            try:
                self._take(kind, fields)
            except Unreadable as error:
                raise BadRecord(
                    Sentence(
                        "record.unreadable",
                        "step {step}: a message is unreadable: {cause}",
                        step=len(self.log),
                        cause=error.reason,
                    )
                ) from None

    @property
    def cheats(self) -> list[Cheated]:
        """What the evidence in the file proves."""
        return [Cheated(node, proof.reason) for node, proof in self._intake.evidence.items()]

    @property
    def line(self) -> list[Fact]:
        """The facts, without the moves that were taken back and what came of them."""
        line: list[Fact] = []
        for fact in self.facts:
            if isinstance(fact, Undone):
                line = [f for f in line if f.step < fact.to or not isinstance(f, Played | Served)]
            line.append(fact)
        return line

    def _take(self, kind: str, fields: list[Plain]) -> None:
        log = self.log
        match kind, fields:
            case "message", [bytes(frame)]:
                self._add(read_logged(frame, log.charter))
            case "evidence", [bytes(frame)]:
                steps, taken = len(log), len(log.frames)
                list(self._intake.take_saved(read_logged(frame, log.charter)))
                if len(log.frames) != taken:
                    raise BadRecord(
                        Sentence(
                            "record.false-evidence",
                            "step {step}: what is kept as evidence breaks no rule",
                            step=steps,
                        )
                    )
            case "rewound", [step]:
                log.rewind(read(step, COUNT))
                self.facts = [fact for fact in self.facts if fact.step < step]
            case "message" | "evidence" | "rewound", _:
                raise Unreadable(
                    Sentence("record.wrong-form", "it does not have the form of a record")
                )

    def _add(self, message: Message) -> None:
        log = self.log
        step, name = message.step, log.charter.name_of(message.author)
        if (message.step, message.previous) != (len(log), log.head):
            last = len(log) - 1
            raise BadRecord(
                Sentence(
                    "record.out-of-order",
                    "step {step}: {name}'s message does not follow step {last}",
                    step=step,
                    name=name,
                    last=last,
                )
            )
        if (message.epoch, message.author) in log.held:
            raise BadRecord(
                Sentence(
                    "record.repeated",
                    "step {step}: {name}'s message is there twice",
                    step=step,
                    name=name,
                )
            )
        try:
            self.facts += log.add(message)
        except Cheating as cheating:
            raise BadRecord(
                Sentence(
                    "record.refused",
                    "step {step}: {name}'s message is refused: {reason}",
                    step=step,
                    name=name,
                    reason=cheating.reason,
                )
            ) from None
