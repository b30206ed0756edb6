"""The game, for a node without a seat: one that looks on, or is on its way to a seat."""

from dataclasses import replace

from engines.sentences import Sentence
from engines.terms import BadMove
from node.failure import Failure
from node.net.background import in_thread
from node.session.desk.options import WantedSeat
from node.session.outcomes import Admission, Finished, Restored, Unseated
from node.session.phases.roles import AsWatcher, AtTable
from node.session.play.follower import Follower
from node.session.play.participant import Participant
from node.session.play.watcher import Newcomer, Watcher
from node.session.refusal import Refusal
from node.session.reservation import Reservation
from node.session.resuming import arrive
from node.view.events import Asked, Started
from protocol.effects import Admitted, Denied, Dropped, Effect, Fact, Petitioned, TurnedAway
from protocol.motions import Objection

_ABANDONED_SECONDS = 60  # after which a spectator that no person could stop gives up
_ANY_TIME = {"say", "help", "rules", "score", "quit"}
_NOT_ASKING = Sentence("seat.not-asking", "you have asked for no seat")
_ASKING = Sentence("seat.asking-already", "you have asked for a seat; `withdraw` takes that back")
_ARRIVING = Sentence("seat.arriving", "your seat is on its way; wait a moment")
_NOT_SEATED = Sentence("seat.lost", "the table went on before the seat got to you")


class Watching(AsWatcher):
    async def enter(self) -> None:
        self._came_to_sit = bool(self.role.wanted)
        if isinstance(self.cause, Unseated):
            self.refresh()
            self.desk.display.show(invitations=())
            if not self.role.is_silent:
                self.desk.display.report(Started(None, resumed=False))

    async def attend(self) -> None:
        role = self.role
        if role.wanted is not None and (role.status.log.finished or not role.status.behind):
            self._ask_as_told(role.wanted)
        if role.status.log.finished:
            self.outcome = Finished(role)
        else:
            _keep_in_touch(role, self.desk.keyboard.attended)

    def must_wait(self, word: str) -> bool:
        """A script's lines are for the seat that it has come for."""
        return self._came_to_sit and not (self.desk.options.person or word in _ANY_TIME)

    async def obey(self, word: str, rest: str, line: str) -> None:
        match word:
            case "sit" if not rest:
                self.desk.display.report(Asked("sit", ""))
            case "sit" if self.role.petition:
                raise Refusal(_ASKING)
            case "sit":
                self.role.wanted = rest
            case "withdraw" if not self.role.petition:
                raise Refusal(_NOT_ASKING)
            case "withdraw":
                self.role.stop_asking()
                self.refresh()
            case _:
                await super().obey(word, rest, line)

    async def react(self, effect: Effect) -> None:
        match effect:
            case Admitted():
                await self._sit_down(effect)
            case Denied(_, by):
                name = self.role.status.charter.name_of(by)
                self._go_without(Sentence("seat.denied", "{name} has not allowed it", name=name))
            case TurnedAway(reason):
                self._go_without(reason)
            case _:
                await super().react(effect)

    def _ask_as_told(self, seat: str) -> None:
        """Not before we have caught up, as the seats may have changed since the charter."""
        self.role.wanted = None
        self.desk.stop_wanting_a_seat()
        if not seat:
            self.desk.display.report(Asked("sit", ""))
            return
        try:
            self.role.ask_for_seat(seat)
        except (BadMove, Objection) as refusal:
            self._go_without(refusal.reason)
        self.refresh()

    def _go_without(self, why: str) -> None:
        if self._came_to_sit and not self.desk.keyboard.attended:
            raise Failure(Sentence("seat.refused", "you cannot have that seat: {why}", why=why))
        news = Sentence("seat.still-watching", "You cannot have that seat: {why}.", why=why)
        self.desk.display.notify(news, alarming=True)

    async def _sit_down(self, admitted: Admitted) -> None:
        """Its keys have signed nothing for the log yet, and sign nothing until they are saved."""
        desk, channel, charter = self.desk, self.channel, self.role.status.charter
        desk.options = replace(desk.options, name=charter.name_of(admitted.node))
        asked = replace(desk.options, seat=WantedSeat(channel.table, self.role.asked_for))
        brokers = desk.lan.network.brokers
        reservation = Reservation(asked, channel.table, admitted.keys, channel.lock, brokers)
        score = desk.evening.score
        channel.save = await in_thread(lambda: reservation.begin(charter, score, admitted.records))
        desk.display.unfinished = channel.save.path
        self.outcome = await arrive(desk, channel)


class Arriving(AtTable[Newcomer]):
    """The table greets our keys, and only then gives them the seat."""

    async def enter(self) -> None:
        assert isinstance(self.cause, Admission)
        self._past, self._news = [*self.cause.past], self.cause.news

    async def exit(self) -> None:
        if not self.goes_on:
            self.channel.close()

    async def attend(self) -> None:
        role = self.role
        if role.has_seat:
            player = Participant(self.desk, self.channel, role.table)
            for petition in role.status.petitions:  # which were heard of while we had no say
                if not petition.is_answered:
                    player.follow(Petitioned(petition))
            self.outcome = Restored(player, self._past, self._news)
        else:
            _keep_in_touch(role, self.desk.keyboard.attended)

    def must_wait(self, word: str) -> bool:
        return word not in _ANY_TIME

    async def obey(self, word: str, rest: str, line: str) -> None:
        """Any other line waits for the seat."""

    async def react(self, effect: Effect) -> None:
        if isinstance(effect, Dropped):
            await self._watch_on()
        elif isinstance(effect, Fact):
            self._past.append(effect)
        else:
            await super().react(effect)

    async def _watch_on(self) -> None:
        desk, channel = self.desk, self.channel
        await channel.keep(("dropped",))
        channel.close_save()
        desk.display.unfinished = None
        if not (desk.options.seat or desk.keyboard.attended):
            raise Failure(_NOT_SEATED)
        desk.display.notify(
            Sentence("seat.still-watching", "You cannot have that seat: {why}.", why=_NOT_SEATED)
        )
        status = self.role.status
        self.outcome = Unseated(Watcher(desk, channel, status.charter, status.log.steps))


def _keep_in_touch(role: Follower, is_attended: bool) -> None:
    mesh, status = role.mesh, role.status
    mesh.locate(status)
    mesh.attend(status.nodes, status.others, serve=False)
    silence = min((status.nodes[node].silence for node in status.others), default=0)
    if silence > _ABANDONED_SECONDS and not is_attended:
        raise Failure(
            Sentence(
                "watch.abandoned",
                "no player has been heard for {seconds} seconds",
                seconds=_ABANDONED_SECONDS,
            )
        )
