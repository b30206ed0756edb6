"""The loop that every phase runs, and the commands that work in all of them.

It feeds the protocol with frames, typed lines and the time, and carries out its effects.
"""

import asyncio
import time
from abc import ABC, abstractmethod

from engines.sentences import Sentence
from engines.terms import BadMove, BadSetup
from node.session.desk import Desk
from node.session.machines import Machine
from node.session.outcomes import Outcome, Stopped
from node.session.reach.channel import Channel
from node.session.refusal import Refusal, check_stands_alone, refused, refused_move
from node.view.commands import is_command, split_command
from node.view.events import Asked, Chatted
from protocol.effects import Effect, Effects, Said
from protocol.gate import chat_allowance
from protocol.motions import Objection
from protocol.text import MAX_CHAT, chat_line

_TICK_SECONDS = 0.25
_LULL_SECONDS = 0.02  # that other work waits after mail with nothing to tell, as more may follow
# These overtake a script's lines that wait for their turn.
URGENT = ("say", "drop", "keep", "allow", "deny")
_CHAT_LENGTH = Sentence(
    "chat.length", "say something of at most {most} characters: say good game", most=MAX_CHAT
)
_CHAT_RATE = Sentence("chat.too-fast", "that is too much chat at once; wait a second")


class Phase(ABC):
    """It goes round until it has an outcome."""

    def __init__(self, desk: Desk, channel: Channel, machine: Machine) -> None:
        self.desk, self.channel = desk, channel
        self.outcome: Outcome | None = None
        self._machine = machine
        self._chat = chat_allowance()
        self._ticked = float("-inf")

    async def run(self) -> Outcome:
        try:
            await self.enter()
            while self.outcome is None:
                await self._go_round()
        finally:
            await self.exit()
        return self.outcome

    @property
    def goes_on(self) -> bool:
        """Whether another phase is to take over what this one holds."""
        return not isinstance(self.outcome, Stopped | None)

    async def perform(self, effects: Effects) -> None:
        await self._tell(await self._run(effects))

    def is_light(self) -> bool:
        """Whether the machine can take its next message with no proof to make or check."""
        return False

    @abstractmethod
    async def enter(self) -> None: ...

    @abstractmethod
    async def exit(self) -> None:
        """Also on a failure or an interrupt."""

    @abstractmethod
    def look(self) -> None:
        """Take the machine's status anew."""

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
        tasks = self.desk.tasks
        if (line := self._next_line()) is not None:
            self.desk.keyboard.lines.remove(line)
            await self._carry_out(line)
        tasks.heed()
        ticks = not self.channel.has_mail or time.monotonic() - self._ticked >= _TICK_SECONDS
        has_news = ticks or line is not None
        if self.outcome is None:
            told = await self._run(self._take_in(ticks))
            if has_news := has_news or bool(told):
                await self._tell(told)
        if has_news and self.outcome is None:
            await self.attend()
        if self.outcome is not None:
            return  # at once: an interrupt now would leave what we hand on with no owner
        if self.channel.has_mail or self._next_line() is not None:
            await asyncio.sleep(0)  # light work awaits nothing
        else:
            await tasks.rest(_TICK_SECONDS if has_news else _LULL_SECONDS)

    def _take_in(self, ticks: bool) -> Effects:
        yield from self.channel.deliver(self._machine.receive)
        if ticks:
            self._ticked = time.monotonic()
            yield from self._machine.tick(self._ticked)

    async def _run(self, effects: Effects) -> list[Effect]:
        told = await self.channel.perform(effects, self.is_light)
        self.look()
        return told

    async def _tell(self, told: list[Effect]) -> None:
        self.refresh()
        for effect in told:
            if isinstance(effect, Said):
                self.desk.display.report(Chatted(*effect))
            else:
                await self.react(effect)

    def _next_line(self) -> str | None:
        for place, line in enumerate(self.desk.keyboard.lines):
            word = split_command(line)[0]
            if (place == 0 or word in URGENT) and not self.must_wait(word):
                return line
        return None

    async def _carry_out(self, line: str) -> None:
        word, rest = split_command(line)
        try:
            check_stands_alone(word, rest, self.desk.display.snapshot)
            match word:
                case "help" | "rules" | "score":
                    self.desk.display.report(Asked(word, rest))
                case "quit":
                    self.outcome = Stopped()
                case "say":
                    await self._say(chat_line(rest))
                case _:
                    await self.obey(word, rest, line)
        except (Refusal, BadMove, BadSetup, Objection) as refusal:
            display = self.desk.display
            if is_command(word, display.snapshot):
                display.report(refused(refusal, line))
            else:
                display.report(refused_move(refusal, line, line, display.snapshot))

    async def _say(self, text: str) -> None:
        if not 0 < len(text) <= MAX_CHAT:
            raise Refusal(_CHAT_LENGTH)
        if not self._chat.spend(time.monotonic()):
            raise Refusal(_CHAT_RATE)
        name, effects = self.say(text)
        await self.perform(effects)
        self.desk.display.report(Chatted(name, text))
