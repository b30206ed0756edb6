"""A whole session, as a console sees it: it runs one phase after another."""

from collections.abc import Awaitable, Callable

from engines.terms import BadSetup
from node.failure import Failure
from node.net.background import in_thread
from node.session.desk import Desk
from node.session.desk.options import Options
from node.session.outcomes import Outcome, Stopped, table_and_key
from node.session.reach.channel import Channel
from node.session.transitions import OPENING, TRANSITIONS, PhaseKind
from node.view.events import Event, Snapshot

Opening = Callable[[Desk], Awaitable[Outcome]]


class Sitting:
    """A `Session`."""

    def __init__(self, options: Options, opening: Opening) -> None:
        self.desk = Desk(options)
        self.channel: Channel | None = None  # of the table that it is at
        self.key = b""  # its public one there, unless it only looks on
        self.before_phase: Callable[[], Awaitable[None]] | None = None
        self._opening = opening

    @property
    def snapshot(self) -> Snapshot:
        return self.desk.display.snapshot

    async def run(self, report: Callable[[Event], None]) -> None:
        desk = self.desk
        desk.display.report = report
        try:
            phase: PhaseKind | None = OPENING
            outcome = await self._opening(desk)
            if desk.lan.network.port:
                desk.tasks.spawn(desk.lan.follow(desk.display.notify))
            while not isinstance(outcome, Stopped):
                self.channel, self.key = table_and_key(outcome)
                if self.before_phase:
                    await self.before_phase()
                phase = TRANSITIONS[phase][type(outcome)]
                outcome = await phase(desk, outcome).run()
        except BadSetup as error:
            raise Failure(error.reason) from None
        finally:
            await desk.tasks.cancel()
            await desk.lan.close()
            await in_thread(desk.tasks.worker.shutdown)  # it has the save to close

    def submit(self, line: str) -> None:
        if refused := self.desk.keyboard.take(line):
            self.desk.display.report(refused)
        self.desk.tasks.wake()

    def close_input(self) -> None:
        self.desk.keyboard.closed = True
        self.desk.tasks.wake()
