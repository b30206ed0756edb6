"""Who moves for our seats: a line that a person typed, a standing refusal, or a bot."""

import asyncio
from collections import deque
from typing import TYPE_CHECKING, Any

from engines import load
from engines.english import listed
from engines.game import Notation
from engines.terms import BadMove, Move
from node.session.loop import Refusal, read_level
from node.view.events import Notice, Question, Refused, YourTurn
from protocol.text import printable

if TYPE_CHECKING:
    from node.session.playing import Playing


class Turns:
    def __init__(self, stage: "Playing") -> None:
        self._stage, self._desk, self._table = stage, stage.desk, stage.table
        self._commands: deque[str] = deque()  # the rest of a line
        self._typist, self._typed_in = 0, (0, 0)  # the seat that typed it, and in which turn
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

    @property
    def asking(self) -> bool:
        return self._question is not None

    @property
    def announced(self) -> bool:
        """Whether the console has been told that a move is due here."""
        return self._announced == self._table.log.head

    async def take(self, line: str) -> None:
        """A line of moves, which may be blank."""
        if not line:
            return
        if (seat := self.person_due) is None:
            raise Refusal(self._why_not())
        self._typist, self._typed_in = seat, self._turn()
        self._commands = deque(filter(None, map(str.strip, line.split(";"))))
        if not self._commands:
            raise Refusal("there is no move on that line; `moves` lists some")
        await self._next_command(seat)

    async def answer(self, line: str) -> None:
        assert self._question
        (head, move), self._question = self._question, None
        still_due = head == self._table.log.head and self.person_due is not None
        if line.lower() in ("y", "yes") and still_due:
            await self._play(move)
        else:
            self._commands.clear()
            self._desk.report(Refused("that move was not made", ""))

    def give_to_bot(self, level: str) -> None:
        seat = self._stage.seat
        assert seat is not None
        self._stage.bots.stand_ins[seat] = level = read_level(level)
        self._commands.clear()
        self._desk.report(Notice(f"A bot ({level}) plays your seat; `back` takes it again."))

    def take_back(self) -> None:
        stage, stand_ins = self._stage, self._stage.bots.stand_ins
        if not stand_ins:
            raise Refusal("no bot has a seat of yours")
        seat = stage.seat if stage.seat in stand_ins else next(reversed(stand_ins))
        del stand_ins[seat]
        if self.person_due == seat:
            self._announced = b""
        self._desk.report(Notice(f"{stage.charter.names[seat]} is playing again."))

    def set_offers(self, choice: str) -> None:
        if choice not in ("on", "off"):
            raise Refusal("type `offers off` to decline all offers, or `offers on`")
        self._desk.settings.remember(offers=choice == "on")
        self._desk.report(Notice(f"Offers are {choice}."))

    async def attend(self) -> None:
        seat = self._table.seat_to_play()
        if self._stage.state.over or self._typed_in != self._turn():
            self._commands.clear()
        if seat is None or self._question:
            return
        if level := self._stage.bots.level(seat):
            await self._let_bot_play(seat, level)
        elif refusal := self._standing_refusal():
            await self._play(refusal)
        elif self._commands and seat == self._typist:
            await self._next_command(seat)
        elif not self.announced:
            self._commands.clear()
            self._announced = self._table.log.head
            self._desk.report(YourTurn(seat))
            self._desk.wake()

    async def _next_command(self, seat: int) -> None:
        notation = self._notation(seat)
        unplayed, command = "; ".join(self._commands), self._commands.popleft()
        try:
            first, *rest = notation.split(command) or [command]
            self._commands.extendleft(reversed(rest))
            move = notation.parse(first)
            notation.view.check(move)
        except BadMove as refusal:
            self._commands.clear()
            self._desk.report(Refused(printable(str(refusal)), unplayed))
            self._desk.wake()
            return
        if self._desk.options.person and (warning := notation.warning(move)):
            self._question = (self._table.log.head, move)
            self._desk.report(Question(warning))
        else:
            await self._play(move)

    async def _let_bot_play(self, seat: int, level: str) -> None:
        task = (self._table.log.head, level)
        if self._thought is None or self._thought[0] != task:
            view, answering = self._stage.view(seat), self._notation(seat).refusal() is not None
            choice = self._stage.bots.choose(view, seat, level, answering=answering)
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
        return self._notation(seat).refusal()

    def _turn(self) -> tuple[int, int]:
        return self._stage.state.round_number, self._stage.state.active

    def _notation(self, seat: int) -> Notation[Any]:
        charter = self._table.charter
        return load(*charter.terms.edition).notation(self._stage.view(seat), charter.names, seat)

    def _why_not(self) -> str:
        stage = self._stage
        if stage.log.finished:
            return "the game is over"
        if stage.seat in stage.bots.stand_ins:
            return "a bot is playing your seat; `back` takes it again"
        names = waiting.names if (waiting := stage.waiting()) else ["the table"]
        return f"it is not your turn: waiting for {listed(names)}"
