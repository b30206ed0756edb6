"""The bots of one node: which seats they have, and how they think without holding anything up."""

import asyncio
import secrets
import time
from collections.abc import Iterator
from typing import Any

from ai.bot import Bot
from ai.levels import level_of, read_bot
from ai.policy import policy_for
from engines.game import State
from engines.terms import Move
from node.net.background import in_thread
from node.session.desk import Desk
from node.view.events import Notice
from protocol.table import Table

_ANSWER_SECONDS = 0.25


def known_level(level: str, otherwise: str) -> str:
    """Another program's charter or save may name a bot that this one lacks."""
    try:
        return read_bot(level)
    except ValueError:
        return otherwise


class Bots:
    def __init__(self, table: Table, desk: Desk) -> None:
        self._table, self._desk = table, desk
        self._options = options = desk.options
        self._bots: dict[tuple[int, str], Bot] = {}
        seats = enumerate(table.charter.seats)
        self.people = tuple(i for i, seat in seats if seat.node == table.node and not seat.bot)
        self.stand_ins = dict.fromkeys(self.people, options.auto) if options.auto else {}

    def level(self, seat: int) -> str | None:
        """Who plays one of our seats; None for a person."""
        if seat in self.people:
            return self.stand_ins.get(seat)
        chartered, usual = self._table.charter.seats[seat], self._options.level
        return known_level(chartered.bot, usual) if chartered.node == self._table.node else usual

    def news(self) -> Iterator[Notice]:
        """Of our bots that cannot play as the charter says."""
        for name, node, level, _ in self._table.charter.seats:
            if node == self._table.node and level and not known_level(level, ""):
                instead = f"{name} plays as {self._options.level}"
                yield Notice(f"This nodealer has no bot called '{level}', so {instead}.")

    def seats(self) -> list[int]:
        nodes = enumerate(self._table.log.referee.piles.seat_nodes)
        return [seat for seat, node in nodes if node in self._table.voices and self.level(seat)]

    async def choose(self, view: State[Any], seat: int, level: str, *, answering: bool) -> Move:
        """An answer to an offer takes the same time either way, as time would tell of cards."""
        game = self._table.charter.terms.edition
        if level != "random":
            await self._desk.wait_for_bots(game, level)
        if (seat, level) not in self._bots:
            policy = await in_thread(lambda: policy_for(*game))  # a slow import
            self._bots[seat, level] = Bot(policy, level, secrets.randbits(64))
        bot, seconds, least = self._bots[seat, level], level_of(level).seconds, self._options.pace
        if answering:
            seconds = min(seconds, _ANSWER_SECONDS)
            least = max(least, 1.5 * seconds)
        due = time.monotonic() + least
        move = await in_thread(lambda: bot.choose(view, seconds))
        await asyncio.sleep(due - time.monotonic())
        return move
