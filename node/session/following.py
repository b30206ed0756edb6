"""The stage of a game, as far as a player and a spectator share it: telling what happens."""

import time
from abc import abstractmethod
from typing import Any, Literal, cast

from engines import GAMES
from engines.game import State
from engines.terms import Chance
from node.session.channel import Channel
from node.session.desk import Desk
from node.session.loop import Loop
from node.session.mesh import Mesh
from node.view.events import Asked, Ended, Moved, Notice, Rolled, Sitter, Told, Wait
from node.view.narrator import Narrator
from protocol.effects import (
    Cheated,
    Effect,
    Forked,
    Left,
    Played,
    Rematch,
    Reseated,
    Rewound,
    Served,
)
from protocol.messages import nodes_in
from protocol.spectator import Spectator
from protocol.table import Table

SHOWING = ("moves", "board", "look", "preview", "recap")
_Showing = Literal["moves", "board", "look", "preview", "recap"]


class Following(Loop):
    def __init__(self, desk: Desk, channel: Channel, table: Table | Spectator) -> None:
        super().__init__(desk, channel, table)
        self.charter, self.log, self.peers = table.charter, table.log, table.peers
        self.narrator = Narrator(table.charter)
        self.mesh = Mesh(desk, channel.table)
        self.seat: int | None = None  # whose view is shown
        self.people: tuple[int, ...] = ()
        self.ended: float | None = None  # when
        self.rematch: Rematch | None = None  # that another node has proposed
        self._awaited = table.awaited
        self._viewed = b""  # the head that the views are of
        self._views: dict[int | None, State[Any]] = {}
        self._wait: tuple[bytes, Wait] | None = None

    @property
    def state(self) -> State[Any]:
        return self.log.referee.state

    def node_at(self, seat: int) -> int:
        return self.log.referee.piles.seat_nodes[seat]

    def view(self, seat: int | None) -> State[Any]:
        """The same object as long as the log stands still, so that consoles can tell."""
        if self._viewed != self.log.head:
            self._viewed, self._views = self.log.head, {}
        if seat not in self._views:
            self._views[seat] = self.state.view(seat)
        return self._views[seat]

    def refresh(self) -> None:
        referee = self.log.referee
        self.desk.show(
            phase="over" if self.log.finished else "playing",
            game=self.charter.terms.game,
            rules_version=self.charter.terms.rules_version,
            variant=self.charter.terms.variant or None,
            seats=tuple(map(self.sitter, range(len(self.charter.seats)))),
            connected=self.desk.network.connected or len(self.charter.members) == 1,
            view=self.view(self.seat),
            seat=self.seat,
            people=self.people,
            rolls=referee.lots.event,
            shuffles=referee.piles.shuffles,
            **self.situation(),
        )

    @abstractmethod
    def situation(self) -> dict[str, Any]:
        """The rest of the snapshot."""

    def sitter(self, seat: int) -> Sitter:
        """A seat that another node runs."""
        chartered, node = self.charter.seats[seat], self.node_at(seat)
        peer = self.peers.latest.get(node)
        bot = seat in nodes_in(peer.beat.bots) if peer else bool(chartered.bot)
        away = not (self.peers.is_here(node) or self.log.finished)
        return Sitter(chartered.name, bot or node != chartered.node, away=away)

    def waiting(self) -> Wait | None:
        nodes, mover = self._awaited(), self.state.mover
        if mover is not None and nodes in ([], [self.node_at(mover)]):
            names: tuple[str, ...] = (self.charter.names[mover],)
        else:
            names = tuple(map(self.charter.name_of, dict.fromkeys(map(self.peers.speaker, nodes))))
        if self.log.finished or not names:
            return None
        if not self._wait or (self._wait[0], self._wait[1].names) != (self.log.head, names):
            self._wait = (self.log.head, Wait(names, time.time()))
        return self._wait[1]

    async def react(self, effect: Effect) -> None:
        report, name = self.desk.report, self.charter.name_of
        match effect:
            case Played(step, seat):
                report(Moved(step, seat, self.narrator.command(effect)))
            case Served(step, Chance(dice=True), outcome):
                report(Rolled(step, tuple(die + 1 for die in outcome)))
            case Reseated():
                report(Notice(self.narrator.reseat(effect)))
            case Rewound(step):
                self.ended = None
                report(Notice(f"The game goes back to step {step}, the last that all share.", True))
            case Forked(by, mutual):
                gone = f"{self.narrator.nodes(by)} went on without you"
                also = " as well, so there are two games now" if mutual else ""
                report(Notice(f"{gone}{also}.", True))
            case Cheated(node, reason) if self.peers.has_left(node):
                whose = f"under the key that {name(node)} left to another node"
                report(Notice(f"A message {whose} was refused: {reason}.", True))
            case Cheated(node, reason):
                report(Notice(f"A message from {name(node)} was refused: {reason}.", True))
            case Left(node, int(heir)):
                report(Notice(f"{name(node)} has left; a bot at {name(heir)}'s takes over."))
            case Rematch(node, _, game):
                self.rematch = effect
                title = GAMES[game].title if game in GAMES else game
                report(Notice(f"{name(node)} proposes a game of {title}: type `rematch` to join."))
        if isinstance(effect, Played | Served):
            self.tell(effect, past=self.is_catching_up())

    def is_catching_up(self) -> bool:
        return False

    def tell(self, fact: Played | Served, *, past: bool) -> None:
        if self.desk.options.narrated:
            private = {seat: self.narrator.lines(fact, seat) for seat in self.people}
            mover = fact.seat if isinstance(fact, Played) else None
            if (public := self.narrator.lines(fact, None)) or any(private.values()):
                self.desk.report(Told(public, private, mover, past))

    def announce_end(self) -> None:
        self.ended = time.monotonic()
        save = self.channel.save
        result = (tuple(self.state.scores()), tuple(self.state.winners()))
        self.desk.report(Ended(*result, self.log.head.hex(), save.path if save else None))

    def show(self, word: str, rest: str) -> None:
        self.desk.report(Asked(cast(_Showing, word), rest))

    def rematch_alert(self) -> str:
        if self.rematch is None:
            return ""
        return f"{self.charter.name_of(self.rematch.node)} proposes a rematch: type `rematch`"
