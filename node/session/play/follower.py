"""What a player and a spectator share: following a game, and telling what happens in it."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from engines import GAMES, load
from engines.sentences import Sentence, all_of
from engines.terms import Chance
from node.session.desk import Desk
from node.session.machines import GameMachine
from node.session.play.clock import Clock
from node.session.reach.channel import Channel
from node.session.reach.mesh import Mesh
from node.view.events import Ended, Moved, Notice, Rolled, Sitter, Told, Wait, WentBack
from node.view.narrator import Narrator
from protocol.charter import Charter
from protocol.effects import (
    Cheated,
    Effect,
    Effects,
    Fact,
    Forked,
    Left,
    Petition,
    Played,
    Rematch,
    Rewound,
    SeatTaken,
    Served,
    Understudied,
    Undone,
)

if TYPE_CHECKING:
    from engines.game import Notation, State

_RECAP = 200  # facts that a resumed game tells again


def names_of(charter: Charter, nodes: Iterable[int]) -> str:
    return all_of(map(charter.name_of, nodes))


class Follower(ABC):
    def __init__(self, desk: Desk, channel: Channel, machine: GameMachine) -> None:
        self.channel, self.machine = channel, machine
        self.status = machine.status()
        self.mesh = Mesh(desk.lan, desk.tasks, channel.table)
        self.seat: int | None = None  # whose view is shown
        self.people: tuple[int, ...] = ()
        self.has_ended = False  # the end has been told, and the log has not gone back since
        self.rematch: Rematch | None = None  # that another node has proposed
        self._display, self._network = desk.display, desk.lan.network
        self.narrator, self._narrated = Narrator(self.charter), desk.options.narrated
        self.clock = Clock()
        self._viewed = b""  # the head that the views are of
        self._views: dict[int | None, State[Any]] = {}
        self._wait: tuple[bytes, Wait] | None = None
        self._withdrawn: int | None = None  # the step that was to answer a withdrawn offer

    @abstractmethod
    def say(self, text: str) -> tuple[str, Effects]:
        """Our name, and the effects of saying this."""

    @property
    def charter(self) -> Charter:
        return self.status.charter

    @property
    def person_due(self) -> int | None:
        """The seat for which a person here must move."""
        return None

    @property
    def can_skip(self) -> bool:
        """Whether a bot here is taking its time for a person's sake."""
        return False

    @property
    def request(self) -> str:
        """The one that `allow` or `deny` would answer."""
        return ""

    def look(self) -> None:
        status = self.status = self.machine.status()
        if not status.behind:
            self.narrator.charter = status.charter
        if status.is_withdrawn:
            self._withdrawn = status.log.steps
        late = self.clock.look(status, self._timed(), time.monotonic(), running=self.is_running())
        if late is not None and late not in self.people:  # ours hear of it as their bot steps in
            name = self.charter.names[late]
            self._display.notify(Sentence("clock.run-out", "{name}'s time is up.", name=name))

    def is_running(self) -> bool:
        """Whether the table waits for nothing but a move."""
        status, log = self.status, self.status.log
        mover = () if log.state.mover is None else (log.seat_nodes[log.state.mover],)
        is_due = status.awaited in ((), mover) and not status.behind
        return is_due and all(map(status.is_here, status.others))

    def _timed(self) -> int | None:
        log, mover = self.status.log, self.status.log.state.mover
        if not self.status.clock or log.finished or mover is None or self.sitter(mover).bot:
            return None
        return None if log.seat_nodes[mover] in self.status.outdated else mover

    def notation(self, seat: int) -> "Notation[Any]":
        charter = self.charter
        return load(*charter.terms.edition).notation(self.view(seat), charter.names, seat)

    def view(self, seat: int | None) -> "State[Any]":
        """The same object as long as the log stands still, so that consoles can tell."""
        log = self.status.log
        if self._viewed != log.head:
            self._viewed, self._views = log.head, {}
        if seat not in self._views:
            self._views[seat] = log.state.view(seat)
        return self._views[seat]

    def refresh(self) -> None:
        log, my_turn = self.status.log, self.person_due is not None
        if my_turn:
            self.seat = self.person_due
        self._display.show(
            phase="over" if log.finished else "playing",
            game=self.charter.terms.game,
            rules_version=self.charter.terms.rules_version,
            variant=self.charter.terms.variant or None,
            seats=tuple(map(self.sitter, range(len(self.charter.seats)))),
            connected=self._network.connected or len(self.charter.members) == 1,
            view=self.view(self.seat),
            seat=self.seat,
            people=self.people,
            my_turn=my_turn,
            waiting=None if my_turn else self.waiting(),
            clock=self.clock.countdown,
            can_skip=self.can_skip,
            request=self.request,
            resigned=log.resigned,
            is_practice=log.is_practice,
            alert=self.alert(),
            rolls=log.rolls,
            shuffles=log.shuffles,
        )

    def sitter(self, seat: int) -> Sitter:
        """A seat that another node runs."""
        chartered, node = self.charter.seats[seat], self.status.log.seat_nodes[seat]
        presence = self.status.nodes[node]
        bot = seat in presence.bots if presence.heard else bool(chartered.bot)
        away = not (presence.is_here or self.status.log.finished)
        return Sitter(chartered.name, bot or node != chartered.node, away=away)

    def waiting(self) -> Wait | None:
        status, log = self.status, self.status.log
        mover = log.state.mover
        if mover is not None and status.awaited in ((), (log.seat_nodes[mover],)):
            names: tuple[str, ...] = (self.charter.names[mover],)
        else:
            speakers = dict.fromkeys(map(status.speaker, status.awaited))
            names = tuple(map(self.charter.name_of, speakers))
        if log.finished or not names:
            return None
        if not self._wait or (self._wait[0], self._wait[1].names) != (log.head, names):
            self._wait = (log.head, Wait(names, time.time()))
        return self._wait[1]

    def awaited_by(self, petition: Petition) -> list[int]:
        """Not the silent machine of the seat that is asked for, which the answers vote out."""
        status, seats = self.status, self.status.log.seat_nodes
        holder = seats[petition.seat] if petition.kind == "seat" else None
        is_lost = holder in status.others and not status.is_here(holder)
        return [node for node in petition.awaited if not (is_lost and node == holder)]

    def alert(self) -> str:
        if self.rematch is None:
            return ""
        name = self.charter.name_of(self.rematch.node)
        return Sentence("alert.rematch", "{name} proposes a rematch: type `rematch`", name=name)

    def follow(self, effect: Effect) -> None:
        display = self._display
        match effect:
            case Played(step, seat):
                display.report(Moved(step, seat, self.narrator.command(effect)))
            case Served(step, Chance(dice=True), outcome):
                display.report(Rolled(step, tuple(die + 1 for die in outcome)))
            case Undone(_, seat, to):
                self.clock.start_again()
                display.report(WentBack(to, seat))
            case SeatTaken(_, seat) if seat == self.status.log.state.active:
                self.clock.start_again()
            case Rewound():
                self.has_ended = False
            case Rematch():
                self.rematch = effect
        if isinstance(effect, Fact):
            self.narrate(effect, past=self.status.behind)
        elif news := self._news_of(effect):
            display.notify(news, alarming=isinstance(effect, Rewound | Forked | Cheated))

    def recall(self, past: Sequence[Fact]) -> None:
        """Tell the last of what a save has, under the names of the time."""
        self.narrator.charter = Charter.read(self.charter.frame)
        told = max(0, len(past) - _RECAP) if self._narrated else len(past)
        for fact in past[:told]:
            self.narrator.follow(fact)
        for fact in past[told:]:
            self.narrate(fact, past=True)

    def narrate(self, fact: Fact, *, past: bool) -> None:
        if news := self.narrator.follow(fact):
            is_recap = past and self._narrated
            self._display.report(Told((news,), past=True) if is_recap else Notice(news))
        elif isinstance(fact, Played) and self._is_withdrawal(fact):
            name = self.charter.names[fact.before.active]
            self._display.notify(
                Sentence("withdraw.heard", "{name} withdraws the offer.", name=name)
            )
        elif self._narrated and isinstance(fact, Played | Served):
            private = {seat: self.narrator.lines(fact, seat) for seat in self.people}
            mover = fact.seat if isinstance(fact, Played) else None
            if (public := self.narrator.lines(fact, None)) or any(private.values()):
                self._display.report(Told(public, private, mover, past))

    def announce_end(self) -> None:
        self.has_ended = True
        log, save = self.status.log, self.channel.save
        result = (log.scores, log.winners)
        self._display.report(Ended(*result, log.head.hex(), save.path if save else None))

    def _is_bot_in_charter(self, seat: int) -> bool:
        return bool(self.charter.seats[seat].bot) and seat not in self.status.log.resigned

    def _is_withdrawal(self, played: Played) -> bool:
        """In the log it is the other seat that declines."""
        return played.step == self._withdrawn and self.narrator.declines(played)

    def _news_of(self, effect: Effect) -> Sentence | None:
        name = self.charter.name_of
        match effect:
            case Rewound(step):
                return Sentence(
                    "table.rewound",
                    "The game goes back to step {step}, the last that all share.",
                    step=step,
                )
            case Forked(by, mutual=True):
                return Sentence(
                    "table.split",
                    "{names} went on without you as well, so there are two games now.",
                    names=names_of(self.charter, by),
                )
            case Forked(by):
                names = names_of(self.charter, by)
                return Sentence("table.forked", "{names} went on without you.", names=names)
            case Cheated(node, reason) if self.status.has_left(node):
                return Sentence(
                    "table.old-key-cheated",
                    "A message under the key that {name} left to another node was refused: {why}.",
                    name=name(node),
                    why=reason,
                )
            case Cheated(node, reason):
                return Sentence(
                    "table.cheated",
                    "A message from {name} was refused: {why}.",
                    name=name(node),
                    why=reason,
                )
            case Left(node, int(heir)):
                return Sentence(
                    "table.left",
                    "{name} has left; a bot at {heir}'s takes over.",
                    name=name(node),
                    heir=name(heir),
                )
            case Understudied(seat) if self._is_bot_in_charter(seat):
                return Sentence(
                    "bot.understudy-unrated",
                    "{name} is still getting ready (only the first time), so a simpler bot "
                    "stands in. This game is not rated.",
                    name=self.charter.names[seat],
                )
            case Understudied(seat):
                return Sentence(
                    "bot.understudy",
                    "The bots are still getting ready, so a simpler one plays for {name}.",
                    name=self.charter.names[seat],
                )
            case Rematch(node, _, game):
                return Sentence(
                    "rematch.proposed",
                    "{name} proposes a game of {title}: type `rematch` to join.",
                    name=name(node),
                    title=GAMES[game].title if game in GAMES else game,
                )
        return None
