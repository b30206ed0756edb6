"""The stage of a game, for a node with seats."""

import asyncio
import time
from collections.abc import Sequence
from typing import Any

from engines.seats import read_seat
from node import commands
from node.events import Hints, Listening, Notice, Sitter, Started
from node.failure import Failure
from node.hints import hints_for
from node.net.background import in_thread
from node.session import stages
from node.session.alerts import alert_for
from node.session.bots import Bots
from node.session.channel import Channel, broker_record
from node.session.desk import Desk
from node.session.following import SHOWING, Following
from node.session.loop import Refusal, read_level
from node.session.mesh import addresses_of, invitations
from node.session.turns import Turns
from protocol.advert import Advert, short_id
from protocol.charter import Place
from protocol.effects import Dropped, Effect, Effects, Fact, Left, Played, Save, Served
from protocol.messages import mask_of
from protocol.table import Table

_RECAP = 200  # facts that a resumed game tells again
_LEAVING_SECONDS = 20.0
_LINGER_SECONDS = 15.0  # for a silent peer that may still lack the last step
_AT_ONCE = {"", "say", "help", "rules", "drop", "keep", "offers", "bot", "back", "quit", "exit"}


class Playing(Following):
    def __init__(
        self, desk: Desk, channel: Channel, table: Table, past: Sequence[Fact] | None
    ) -> None:
        """`past` is None for a new game."""
        super().__init__(desk, channel, table)
        self.table = table
        self.bots = Bots(table, desk.options)
        self.turns = Turns(self)
        self.people = self.bots.people
        self.seat = self.people[0] if self.people else None
        self._past = past
        self._hinting: asyncio.Task[Hints] | None = None
        self._leaving_since = time.monotonic()
        self._places = {member.place for member in table.charter.members}
        table.drop_after, table.place = desk.options.drop_after, desk.place
        table.bots = mask_of(self.bots.seats())

    async def enter(self) -> None:
        desk = self.desk
        assert self.channel.save
        desk.show(hosting=False, invitations=())
        self.refresh()
        if self._past is None:
            told = await self.channel.perform(self.table.begin())
        desk.unfinished = self.channel.save.path
        self.refresh()
        desk.report(Started(self.channel.save.path, resumed=self._past is not None))
        if self._past is None:
            for effect in told:
                await self.react(effect)
            return
        for fact in self._past[-_RECAP:]:
            if isinstance(fact, Played | Served):
                self.tell(fact, past=True)
        if desk.place.port:
            self.mesh.reach(self.places(self.table.reseat.others))
            desk.show(invitations=invitations("resume --broker", *desk.place))
            desk.report(Listening(str(addresses_of(desk.place)[0]), short_id(self.channel.table)))

    async def exit(self) -> None:
        if self.table.gone and self.following:  # we go on as a spectator, on the same channel
            self.channel.close_save()
        else:
            self.channel.close()

    def refresh(self) -> None:
        if (seat := self.turns.person_due) is not None:
            self.seat = seat
        super().refresh()

    def situation(self) -> dict[str, Any]:
        my_turn = self.turns.person_due is not None
        return {
            "my_turn": my_turn,
            "waiting": None if my_turn else self.waiting(),
            "alert": self.rematch_alert() or alert_for(self.table, self.desk.snapshot.invitations),
        }

    def sitter(self, seat: int) -> Sitter:
        if self.node_at(seat) not in self.table.voices:
            return super().sitter(seat)
        return Sitter(self.charter.names[seat], bot=self.bots.level(seat) is not None)

    async def react(self, effect: Effect) -> None:
        match effect:
            case Left(self.table.node, None):
                raise Failure("nobody is left to take your seat; the game is saved")
            case Left(self.table.node, int(heir)):
                name = self.charter.name_of(heir)
                self.desk.report(Notice(f"You have left. A bot at {name}'s has your seat."))
                self.desk.unfinished, self.done = None, True
            case Dropped(by):
                names = self.narrator.nodes(by)
                self.desk.report(
                    Notice(f"You were dropped by {names}. You are watching now.", True)
                )
                self.following = await stages.watch(self.desk, self.channel, self.charter)
                self.desk.unfinished, self.done = None, True
            case _:
                await super().react(effect)

    async def attend(self) -> None:
        table, desk = self.table, self.desk
        table.bots = mask_of(self.bots.seats())
        if self._hinting and self._hinting.done():
            hints, self._hinting = self._hinting.result(), None
            desk.show(busy="")
            desk.report(hints)
            desk.wake()
        await self._keep_in_touch()
        await self.turns.attend()
        if self.log.finished:
            await self._wind_up()
        elif table.heir is not None and time.monotonic() - self._leaving_since > _LEAVING_SECONDS:
            name = self.charter.name_of(table.heir)
            raise Failure(f"{name} has not taken your seat; resume to try again, or be dropped")
        elif desk.input_closed and not (desk.lines or self._hinting or self.turns.busy):
            self.done |= self.turns.person_due is not None and self.turns.announced

    async def _keep_in_touch(self) -> None:
        table, desk, others = self.table, self.desk, self.table.reseat.others
        if not desk.network.port:
            return
        lost = not desk.network.connected or not all(map(self.peers.is_here, others))
        if self.mesh.spread or (lost and (desk.options.person or not self.log.finished)):
            self.mesh.reach(self.places(others))
        for place in set(self.places(others)) - self._places:
            await self._remember(place)
        if table.is_first():
            terms, seats = self.charter.terms, len(self.charter.seats)
            about = (terms.game, terms.rules_version, self.charter.name_of(0), seats, seats)
            self.channel.advertise(
                Advert(self.channel.table, *about, True, self.channel.lock.check)
            )

    async def _remember(self, place: Place) -> None:
        if len(self._places) < 32:
            self._places.add(place)
            await self.perform(iter([broker_record(addresses_of(place))]))

    async def _wind_up(self) -> None:
        if self.ended is None:
            self.announce_end()
            self.desk.unfinished = None
            await self.perform(iter([Save(("finished",))]))
        assert self.ended is not None
        staying = self.desk.options.person and not self.desk.input_closed
        waited = time.monotonic() - self.ended
        if not staying and (waited > _LINGER_SECONDS or not self.table.awaited()):
            await self.perform(self.table.beat())  # so that the others need not wait for us
            self.done = True

    def must_wait(self, word: str) -> bool:
        """A script's lines wait for its turn, as long as no other node's player is awaited."""
        if word in ("say", "drop", "keep"):
            return False
        if self.desk.options.person:
            return self.turns.busy and self.table.seat_to_play() is not None
        if self._hinting or self.turns.busy:
            return True
        if self.log.finished:
            return self.ended is None
        if self.turns.person_due is not None:
            return not self.turns.announced
        if word == "leave":
            return not self.table.running
        mover = self.state.mover
        theirs = mover is not None and self.node_at(mover) not in self.table.voices
        return not (word in _AT_ONCE or theirs or self.seat in self.bots.stand_ins)

    def say(self, text: str) -> tuple[str, Effects]:
        return self.charter.name_of(self.table.node), self.table.say(text)

    async def obey(self, word: str, rest: str, line: str) -> None:
        match word:
            case _ if self.turns.asking:
                await self.turns.take(line)
            case _ if word in SHOWING:
                self.show(word, rest)
            case "hint":
                self._hint()
            case "bot" | "back":
                self._stand_in(
                    read_level(rest or self.desk.options.level) if word == "bot" else None
                )
            case "offers":
                if rest.lower() not in ("on", "off"):
                    raise Refusal("type `offers off` to decline all offers, or `offers on`")
                self.desk.settings.remember(offers=rest.lower() == "on")
                self.desk.report(Notice(f"Offers are {rest.lower()}."))
            case "drop" | "keep":
                self._vote(rest, against=word == "drop")
            case "leave":
                await self._leave()
            case "rematch":
                if not self.log.finished:
                    raise Refusal("a rematch comes after the game")
                self.following = await stages.rematch(self, rest.lower())
                self.done = True
            case _ if word in commands.WORDS:
                raise Refusal(f"`{word}` is for the lobby")
            case _:
                await self.turns.take(line)
        self.refresh()
        self.desk.wake()

    def _hint(self) -> None:
        if (seat := self.turns.person_due) is None:
            raise Refusal("a hint is for your own turn")
        if self._hinting is None:
            game, view = self.charter.terms.game, self.view(seat)
            self._hinting = self.desk.spawn(
                in_thread(lambda: hints_for(game, view, self.charter.names))
            )
            self.desk.show(busy="Thinking")

    def _stand_in(self, level: str | None) -> None:
        stand_ins = self.bots.stand_ins
        if self.seat is None or (level is None and not stand_ins):
            raise Refusal("no bot has a seat of yours")
        if level:
            stand_ins[self.seat] = level
            self.desk.report(Notice(f"A bot ({level}) plays your seat; `back` takes it again."))
        else:
            seat = self.seat if self.seat in stand_ins else next(reversed(stand_ins))
            del stand_ins[seat]
            self.turns.announce_again()
            self.desk.report(Notice(f"{self.charter.names[seat]} is playing again."))

    def _vote(self, name: str, *, against: bool) -> None:
        seat, _ = read_seat(name.split(), self.charter.names)
        node, name = self.node_at(seat), self.charter.names[seat]
        if self.log.finished:
            raise Refusal("the game is over")
        if node in self.table.voices:
            raise Refusal(f"{name} is played on this machine; `leave` gives up your own seat")
        if self.table.reseat.is_out(node):
            raise Refusal(f"it is already agreed to go on without {name}")
        if against:
            self.table.against.add(node)
        else:
            self.table.against.discard(node)
        self.desk.report(
            Notice(f"You vote to {'go on without' if against else 'wait for'} {name}.")
        )

    async def _leave(self) -> None:
        table = self.table
        if self.log.finished:
            self.done = True
        elif not any(map(self.peers.is_here, table.reseat.others)):
            raise Refusal("no other node is here to take your seat; `quit` saves the game")
        elif not table.running:
            raise Refusal("the table must be running before you can leave; `quit` works now")
        else:
            self._leaving_since = time.monotonic()
            await self.perform(table.leave())
