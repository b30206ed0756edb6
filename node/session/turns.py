"""Who moves for our seats: a line that a person typed, a standing refusal, or a bot."""

import asyncio
from collections import deque
from typing import TYPE_CHECKING, Any

from engines import load
from engines.game import Notation
from engines.terms import BadMove, Move
from node.events import Question, Refused, YourTurn
from node.session.loop import Refusal
from protocol.text import printable

if TYPE_CHECKING:
    from node.session.playing import Playing


class Turns:
    def __init__(self, stage: "Playing") -> None:
        self._stage, self._desk, self._table = stage, stage.desk, stage.table
        self._commands: deque[str] = deque()  # the rest of a line
        self._typed_in = (0, 0, 0)  # the seat that typed it, and in which turn
        self._question: tuple[bytes, Move] | None = None
        self._thought: tuple[tuple[bytes, str], asyncio.Task[Move]] | None = None
        self._announced = b""

    @property
    def person_due(self) -> int | None:
        """The seat for which a person here must move."""
        seat = self._table.seat_to_play()
        return None if seat is None or self._stage.bots.level(seat) else seat

    @property
    def busy(self) -> bool:
        """Whether a typed line has moves left in it, or an offer is about to be declined."""
        return bool(self._commands and not self._question) or self._standing_refusal() is not None

    def notation(self, seat: int) -> Notation[Any]:
        charter = self._table.charter
        return load(charter.terms.game).notation(self._stage.view(seat), charter.names, seat)

    async def take(self, line: str) -> None:
        """A line of moves, or the answer to a question."""
        if self._question:
            (head, move), self._question = self._question, None
            if line.lower() in ("y", "yes") and head == self._table.log.head:
                return await self._play(move)
            self._commands.clear()
            return self._desk.report(Refused("that move was not made", ""))
        if not line:
            return None
        if (seat := self.person_due) is None:
            raise Refusal(self._why_not())
        state = self._stage.state
        self._typed_in = (seat, state.round_number, state.active)
        self._commands = deque(filter(None, map(str.strip, line.split(";"))))
        return await self._next_command(seat)

    @property
    def asking(self) -> bool:
        return self._question is not None

    async def attend(self) -> None:
        state, seat = self._stage.state, self._table.seat_to_play()
        if state.over or self._typed_in[1:] != (state.round_number, state.active):
            self._commands.clear()
        if seat is None or self._question:
            return
        if level := self._stage.bots.level(seat):
            await self._let_bot_play(seat, level)
        elif refusal := self._standing_refusal():
            await self._play(refusal)
        elif self._commands and seat == self._typed_in[0]:
            await self._next_command(seat)
        elif not self.announced:
            self._commands.clear()
            self._announced = self._table.log.head
            self._desk.report(YourTurn(seat))
            self._desk.wake()

    @property
    def announced(self) -> bool:
        return self._announced == self._table.log.head

    def announce_again(self) -> None:
        self._announced = b""

    async def _next_command(self, seat: int) -> None:
        notation = self.notation(seat)
        unplayed = "; ".join(self._commands)
        try:
            first, *rest = notation.split(self._commands.popleft()) if self._commands else [""]
            self._commands.extendleft(reversed(rest))
            notation.view.check(move := notation.parse(first))
        except BadMove as refusal:
            self._commands.clear()
            self._desk.wake()
            return self._desk.report(Refused(printable(str(refusal)), unplayed))
        if self._desk.options.person and (warning := notation.warning(move)):
            self._question = (self._table.log.head, move)
            return self._desk.report(Question(warning))
        return await self._play(move)

    async def _let_bot_play(self, seat: int, level: str) -> None:
        task = (self._table.log.head, level)
        if self._thought is None or self._thought[0] != task:
            answering = self.notation(seat).refusal() is not None
            choice = self._stage.bots.choose(
                self._stage.view(seat), seat, level, answering=answering
            )
            self._thought = (task, self._desk.spawn(choice))
        elif self._thought[1].done():
            await self._play(self._thought[1].result())

    async def _play(self, move: Move) -> None:
        await self._stage.perform(self._table.play(move))
        self._desk.wake()

    def _standing_refusal(self) -> Move | None:
        seat = self.person_due
        if seat is None or self._desk.settings.offers or seat == self._stage.state.active:
            return None  # the active player still hears a counter to their own offer
        return self.notation(seat).refusal()

    def _why_not(self) -> str:
        stage = self._stage
        if stage.log.finished:
            return "the game is over"
        if stage.seat in stage.bots.stand_ins:
            return "a bot is playing your seat; `back` takes it again"
        names = waiting.names if (waiting := stage.waiting()) else ["the table"]
        return f"it is not your turn: waiting for {' and '.join(names)}"
