"""The bots of one node: which seats they have, and how they think without holding anything up."""

import asyncio
import secrets
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from ai.levels import BASELINES, level_of, read_bot
from engines.haste import hurried, is_hurried
from engines.sentences import Sentence
from engines.terms import Move
from node.net.background import in_thread
from node.session.desk import Desk
from node.view.captions import level_name
from node.view.events import Notice
from protocol.status import Status

if TYPE_CHECKING:
    from ai.bot import Bot
    from engines.game import State

_Thinker = Callable[["State[Any]", float], Move]  # from a view, within so many seconds

_ANSWER_SECONDS = 0.25
_UNDERSTUDY_SECONDS = 0.7


def known_level(level: str, otherwise: str) -> str:
    """Another program's charter or save may name a bot that this one lacks."""
    try:
        return read_bot(level)
    except ValueError:
        return otherwise


class Bots:
    def __init__(self, status: Status, desk: Desk) -> None:
        options = self._options = desk.options
        self._compiler, self._display = desk.compiler, desk.display
        self.understudied: set[int] = set()  # the seats for which an understudy has chosen a move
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
                        instead=level_name(self._options.level),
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
        (think, seconds), least = await self._thinker(seat, level), 0.0
        if answering:
            seconds = min(seconds, _ANSWER_SECONDS)
            least = 1.5 * seconds
        due = time.monotonic() + least
        move = await in_thread(lambda: think(view, seconds))
        await asyncio.sleep(due - time.monotonic())
        return move

    async def _thinker(self, seat: int, level: str) -> tuple[_Thinker, float]:
        """And its time. Until the search is compiled, only the baselines play as themselves."""
        edition, is_baseline = self._charter.terms.edition, level in BASELINES
        if is_hurried() and not (is_baseline or self._compiler.has_done(edition)):
            self.understudied.add(seat)
            return await in_thread(self._new_understudy), _UNDERSTUDY_SECONDS
        if not is_baseline:
            await self._compiler.wait_for_bots(edition)
        if (seat, level) not in self._bots:
            self._bots[seat, level] = await in_thread(lambda: self._new_bot(level))
            if seat in self.understudied and not is_baseline:
                self._display.notify(
                    Sentence(
                        "bot.ready",
                        "The bots are ready: {name} ({level}) takes over from the stand-in.",
                        name=self._charter.names[seat],
                        level=level_name(level),
                    )
                )
        choose = self._bots[seat, level].choose
        return choose if is_baseline else hurried(False)(choose), level_of(level).seconds

    def _new_bot(self, level: str) -> "Bot":
        """Its imports would hold up a lobby, or the board."""
        from ai.bot import Bot
        from ai.policy import policy_for

        return Bot(policy_for(*self._charter.terms.edition), level, secrets.randbits(64))

    def _new_understudy(self) -> _Thinker:
        from ai.policy import policy_for
        from ai.understudy import understudy_move

        policy = policy_for(*self._charter.terms.edition)
        return partial(understudy_move, policy, secrets.randbits(64))
