"""The loop that every stage runs, and the commands that work in all of them."""

import asyncio
import time
from abc import ABC, abstractmethod
from typing import Protocol

from ai.levels import read_bot
from engines.terms import BadMove, BadSetup
from node.session.channel import Channel
from node.session.desk import Desk, Stage
from node.view.commands import split_command
from node.view.events import Asked, Chatted, Refused
from protocol.effects import Effect, Effects, Said
from protocol.gate import chat_allowance
from protocol.text import MAX_CHAT, printable

_TICK_SECONDS = 0.25
_LULL_SECONDS = 0.02  # that other work waits after mail with nothing to tell, as more may follow
URGENT = ("say", "drop", "keep")  # they overtake a script's lines that wait for their turn


class Refusal(Exception):
    """A command cannot be carried out. The message says why."""


def read_level(text: str) -> str:
    try:
        return read_bot(text)
    except ValueError as error:
        raise Refusal(str(error)) from None


class Machine(Protocol):
    def receive(self, data: bytes, now: float) -> Effects: ...
    def tick(self, now: float) -> Effects: ...


class Loop(ABC):
    """Between two awaits nothing else touches the machine, so a stage may read it freely."""

    def __init__(self, desk: Desk, channel: Channel, machine: Machine) -> None:
        self.desk, self.channel = desk, channel
        self.done = False
        self.following: Stage | None = None
        self._machine = machine
        self._chat = chat_allowance()
        self._ticked = float("-inf")

    async def run(self) -> Stage | None:
        try:
            await self.enter()
            while not self.done:
                await self._go_round()
        finally:
            await self.exit()
        return self.following

    async def perform(self, effects: Effects) -> None:
        await self._tell(await self.channel.perform(effects, self.is_light))

    def is_light(self) -> bool:
        """Whether the machine can take its next message with no proof to make or check."""
        return False

    @abstractmethod
    async def enter(self) -> None: ...

    @abstractmethod
    async def exit(self) -> None:
        """Also on a failure or an interrupt."""

    @abstractmethod
    def refresh(self) -> None:
        """Bring the snapshot up to date."""

    @abstractmethod
    async def react(self, effect: Effect) -> None: ...

    @abstractmethod
    async def attend(self) -> None:
        """Do what is due without anyone asking."""

    @abstractmethod
    def must_wait(self, word: str) -> bool:
        """Whether a line that starts like this has come too early."""

    @abstractmethod
    async def obey(self, word: str, rest: str, line: str) -> None:
        """Carry out any other line, or raise Refusal or BadMove."""

    @abstractmethod
    def say(self, text: str) -> tuple[str, Effects]:
        """Our name, and the effects of saying this."""

    async def _go_round(self) -> None:
        """A typed line goes first, as somebody is waiting to see it done."""
        if (line := self._next_line()) is not None:
            self.desk.lines.remove(line)
            await self._carry_out(line)
        self.desk.heed()
        ticks = not self.channel.has_mail or time.monotonic() - self._ticked >= _TICK_SECONDS
        has_news = ticks or line is not None
        if not self.done:
            told = await self.channel.perform(self._take_in(ticks), self.is_light)
            if has_news := has_news or bool(told):
                await self._tell(told)
        if has_news and not self.done:
            await self.attend()
        if self.done or self.channel.has_mail or self._next_line() is not None:
            await asyncio.sleep(0)  # light work awaits nothing
        else:
            await self.desk.rest(_TICK_SECONDS if has_news else _LULL_SECONDS)

    def _take_in(self, ticks: bool) -> Effects:
        yield from self.channel.deliver(self._machine.receive)
        if ticks:
            self._ticked = time.monotonic()
            yield from self._machine.tick(self._ticked)

    async def _tell(self, told: list[Effect]) -> None:
        self.refresh()
        for effect in told:
            if isinstance(effect, Said):
                self.desk.report(Chatted(*effect))
            else:
                await self.react(effect)

    def _next_line(self) -> str | None:
        for place, line in enumerate(self.desk.lines):
            word = split_command(line)[0]
            if (place == 0 or word in URGENT) and not self.must_wait(word):
                return line
        return None

    async def _carry_out(self, line: str) -> None:
        word, rest = split_command(line)
        try:
            match word:
                case "help" | "rules":
                    self.desk.report(Asked(word, rest))
                case "quit":
                    self.done = True
                case "say":
                    await self._say(printable(rest))
                case _:
                    await self.obey(word, rest, line)
        except (Refusal, BadMove, BadSetup) as refusal:
            self.desk.report(Refused(printable(str(refusal)), line))

    async def _say(self, text: str) -> None:
        if not 0 < len(text) <= MAX_CHAT:
            raise Refusal(f"say something of at most {MAX_CHAT} characters: say good game")
        if not self._chat.spend(time.monotonic()):
            raise Refusal("that is too much chat at once; wait a second")
        name, effects = self.say(text)
        await self.perform(effects)
        self.desk.report(Chatted(name, text))
