"""`review` at the table, for the consoles that work in lines."""

import asyncio
from pathlib import Path

from engines.sentences import Sentence
from node.failure import Failure
from node.saves.reviewer import Reviewer
from node.session.desk import Desk
from node.view.events import Refused, Reviewed
from node.view.review import progress

_STAGES = 4  # of progress, each of which is read out
_BUSY = Sentence("review.busy", "Reviewing the game; `withdraw` stops it")


class Debrief:
    def __init__(self, desk: Desk) -> None:
        self._tasks, self._display = desk.tasks, desk.display
        self._work: tuple[Reviewer, asyncio.Task[None]] | None = None

    @property
    def is_busy(self) -> bool:
        return self._work is not None

    def ask(self, save: Path, name: str) -> None:
        self.stop()
        self._work = (reviewer := Reviewer(save, name)), self._tasks.spawn(self._tell(reviewer))
        self._display.show(busy=_BUSY)

    def attend(self) -> None:
        if self._work is None:
            return
        reviewer, task = self._work
        if task.done():
            task.result()
            self.stop()
        elif stage := int(reviewer.share * _STAGES) % _STAGES:
            self._display.show(busy=progress(stage / _STAGES))

    def withdraw(self) -> None:
        self.stop()
        self._display.notify(Sentence("review.stopped", "The review is stopped."))

    def stop(self) -> None:
        if self._work:
            self._work[1].cancel()
            self._work = None
            self._display.show(busy="")

    async def _tell(self, reviewer: Reviewer) -> None:
        try:
            self._display.report(Reviewed((await reviewer.run())[0]))
        except Failure as failure:
            self._display.report(Refused(failure.reason, ""))
