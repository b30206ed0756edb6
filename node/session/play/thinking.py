"""A bot's move in the making: it is ready once it is chosen, and has taken long enough to watch."""

import asyncio

from engines.terms import Move
from node.session.desk import Desk
from node.session.play.bots import Bots
from node.session.play.follower import Follower
from node.session.play.pace import Pace


class Thinking:
    def __init__(self, game: Follower, bots: Bots, desk: Desk) -> None:
        self._game, self._bots, self._tasks = game, bots, desk.tasks
        self._pace, self._person = Pace(desk.options), desk.options.person
        self._thought: tuple[tuple[bytes, str], asyncio.Task[Move]] | None = None

    @property
    def can_skip(self) -> bool:
        status = self._game.status
        seat = status.log.state.active
        is_ours = status.log.seat_nodes[seat] in status.voices and self._bots.level(seat)
        is_watched = self._person and self._game.person_due is None and not status.log.finished
        return bool(is_ours) and is_watched and self._pace.can_skip

    def skip(self) -> None:
        if self.can_skip:
            self._pace.skip()

    def attend(self) -> None:
        mover = self._game.status.log.state.mover
        is_late = mover == self._bots.out_of_time
        if mover is not None and not (self._game.sitter(mover).bot or is_late):
            self._pace.stop_skipping()

    def move(self, seat: int, level: str) -> Move | None:
        game, log = self._game, self._game.status.log
        if self._thought is None or self._thought[0] != (log.head, level):
            answering = game.notation(seat).refusal() is not None
            choice = self._bots.choose(game.view(seat), seat, level, answering=answering)
            self._thought = ((log.head, level), self._tasks.spawn(choice))
            self._tasks.wake_in(self._pace.begin_move((log.state.round_number, log.state.active)))
        thought = self._thought[1]
        return thought.result() if thought.done() and self._pace.is_over else None
