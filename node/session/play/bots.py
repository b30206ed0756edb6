"""The bots of one node: which seats they have, and how they think without holding anything up."""

import asyncio
import secrets
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ai.levels import level_of, read_bot
from engines.sentences import Sentence
from engines.terms import Move
from node.net.background import in_thread
from node.session.desk.compiler import Compiler
from node.session.desk.options import Options
from node.view.events import Notice
from protocol.status import Status

if TYPE_CHECKING:
    from ai.bot import Bot
    from engines.game import State

_ANSWER_SECONDS = 0.25


def known_level(level: str, otherwise: str) -> str:
    """Another program's charter or save may name a bot that this one lacks."""
    try:
        return read_bot(level)
    except ValueError:
        return otherwise


class Bots:
    def __init__(self, status: Status, options: Options, compiler: Compiler) -> None:
        self._options, self._compiler = options, compiler
        self._bots: dict[tuple[int, str], Bot] = {}
        self.look(status)
        self.stand_ins = dict.fromkeys(self.people, options.auto) if options.auto else {}
        self.out_of_time: int | None = None  # a person's seat, while a bot ends its turn

    def look(self, status: Status) -> None:
        """A person who has resigned is still at the keyboard."""
        self._charter, self._node = status.charter, status.node
        self.people = tuple(
            index
            for index, seat in enumerate(status.charter.seats)
            if seat.node == status.node and (not seat.bot or index in status.log.resigned)
        )

    def level(self, seat: int) -> str | None:
        """Who plays one of our seats; None for a person."""
        if seat in self.players:
            late = self._options.level if seat == self.out_of_time else None
            return self.stand_ins.get(seat, late)
        chartered, usual = self._charter.seats[seat], self._options.level
        return known_level(chartered.bot, usual) if chartered.node == self._node else usual

    def news(self) -> Iterator[Notice]:
        """Of our bots that cannot play as the charter says."""
        for name, node, level, _ in self._charter.seats:
            if node == self._node and level and not known_level(level, ""):
                yield Notice(
                    Sentence(
                        "bot.lacking",
                        "This nodealer has no bot called '{level}', so {name} plays as {instead}.",
                        level=level,
                        name=name,
                        instead=self._options.level,
                    )
                )

    def seats(self, status: Status) -> list[int]:
        nodes = enumerate(status.log.seat_nodes)
        return [seat for seat, node in nodes if node in status.voices and self.has(seat)]

    @property
    def players(self) -> list[int]:
        """The seats that our people have not resigned to a bot."""
        return [seat for seat in self.people if not self._charter.seats[seat].bot]

    def has(self, seat: int) -> bool:
        """Whether one of our seats is a bot's for longer than a turn."""
        return seat not in self.players or seat in self.stand_ins

    async def choose(self, view: "State[Any]", seat: int, level: str, *, answering: bool) -> Move:
        """An answer to an offer takes the same time either way, as time would tell of cards."""
        if level != "random":
            await self._compiler.wait_for_bots(self._charter.terms.edition, level)
        if (seat, level) not in self._bots:
            self._bots[seat, level] = await in_thread(lambda: self._new_bot(level))
        bot, seconds, least = self._bots[seat, level], level_of(level).seconds, 0.0
        if answering:
            seconds = min(seconds, _ANSWER_SECONDS)
            least = 1.5 * seconds
        due = time.monotonic() + least
        move = await in_thread(lambda: bot.choose(view, seconds))
        await asyncio.sleep(due - time.monotonic())
        return move

    def _new_bot(self, level: str) -> "Bot":
        """Its imports would hold up a lobby, or the board."""
        from ai.bot import Bot
        from ai.policy import policy_for

        return Bot(policy_for(*self._charter.terms.edition), level, secrets.randbits(64))
