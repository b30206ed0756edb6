"""The game, for a node with seats."""

from collections.abc import Sequence
from dataclasses import replace

from engines.sentences import Sentence
from node.session.outcomes import Finished, Restored, Seated, Stopped
from node.session.phases.roles import AsPlayer
from node.session.play.parting import has_company
from node.session.play.turns import RESIGNED
from node.session.refusal import Refusal
from node.view.commands import WORDS
from node.view.events import Notice, Started
from protocol.effects import Effects, Save

_LEAVE = Sentence(
    "leave.sure", "Leave for good, and give your seat to a bot? `quit` would keep it."
)
_ANY_TIME = {
    *("", "help", "rules", "score", "offers", "bot", "back", "quit"),
    *("resign", "withdraw", "nudge"),
}


class Playing(AsPlayer):
    async def enter(self) -> None:
        assert self.channel.save
        role, display, save = self.role, self.desk.display, self.channel.save.path
        told = await self.channel.perform(self._begin()) if isinstance(self.cause, Seated) else []
        display.unfinished = save
        self.look()
        self.refresh()
        match self.cause:
            case Seated():
                display.show(hosting=False, invitations=())
                display.report(Started(save, resumed=False))
                for effect in told:
                    await self.react(effect)
                self._announce(())
            case Restored(_, past, news):
                display.report(Started(save, resumed=True))
                role.recall(past)
                await role.contact.come_back(role.status)
                self._announce(news)
        if role.status.log.finished:
            self.outcome = Finished(role)

    async def attend(self) -> None:
        role = self.role
        await self.attend_to_parts(needs_the_others=True)
        if role.status.running:
            self.desk.stop_wanting_a_seat()
        if self.desk.options.suggests_lessons and role.turns.announced:
            self._suggest_lessons()
        if role.status.log.finished:
            self.outcome = Finished(role)
        else:
            role.parting.attend(role.status)
            if self._has_run_out_of_input():
                self.outcome = Stopped()

    def is_early_in_a_script(self, word: str) -> bool:
        """A script's lines wait for its turn, as long as no other node's player is awaited."""
        role, status = self.role, self.role.status
        if role.turns.stale.is_owed and word not in WORDS:
            return False
        if role.person_due is not None:
            return not role.turns.announced
        if word == "leave":
            return has_company(status) and not status.running
        if word == "undo" and status.others:
            return False
        mover = status.log.state.mover
        theirs = mover is not None and status.log.seat_nodes[mover] not in status.voices
        return not (word in _ANY_TIME or theirs or role.seat in role.bots.stand_ins)

    async def leave(self) -> None:
        self.role.parting.check_leaving(self.role.status)
        await self.confirm(_LEAVE, self._leave)

    async def _leave(self) -> None:
        await self.perform(self.role.parting.leave(self.role.status))

    async def intervene(self, word: str, rest: str) -> None:
        role = self.role
        if word != "nudge" and not role.bots.players:
            raise Refusal(RESIGNED)
        match word:
            case "undo":
                await self.perform(await role.requests.undo(role.bots.players, rest))
            case "resign":
                await self._ask_to_resign()
            case "withdraw" if (own := role.requests.own) and own.kind == "undo":
                await self.perform(role.table.answer(own.id, allow=False))
            case _:
                effects, news = role.urging.nudge() if word == "nudge" else role.urging.withdraw()
                await self.perform(effects)
                self.desk.display.notify(news)

    async def _ask_to_resign(self) -> None:
        role, status, players = self.role, self.role.status, self.role.bots.players
        seat = role.seat if role.seat in players else players[0]
        name = role.charter.names[seat]
        if len(role.charter.seats) - len(status.log.resigned) > 2:
            question = Sentence(
                "resign.sure", "Resign, {name}? You lose, and a bot plays on.", name=name
            )
        else:
            question = Sentence(
                "resign.sure-duel", "Resign, {name}? That ends the game.", name=name
            )

        async def resign() -> None:
            await self.perform(role.table.resign(seat, self.desk.options.level))

        # What cannot be done is refused at once, with no question before it.
        await (resign() if status.outdated else self.confirm(question, resign))

    async def rematch(self, game: str) -> None:
        raise Refusal(Sentence("rematch.too-early", "a rematch comes after the game"))

    def _begin(self) -> Effects:
        """A save is made with its charter in it."""
        saved = Save(("charter", self.role.charter.frame))
        yield from (effect for effect in self.role.table.begin() if effect != saved)
        if isinstance(self.cause, Seated) and self.cause.clock:
            yield from self.role.table.keep_time(self.cause.clock)

    def _suggest_lessons(self) -> None:
        """At a first turn, where no bot's move pushes it out of sight. It holds nobody up."""
        desk, listing = self.desk, self.desk.display.snapshot.listing
        desk.options = replace(desk.options, suggests_lessons=False)
        if listing.lessons:
            desk.display.notify(
                Sentence(
                    "lesson.suggested",
                    "New to this game? `{command}` teaches it in five minutes.",
                    command=f"nodealer learn {listing.name}",
                )
            )

    def _announce(self, news: Sequence[Notice]) -> None:
        for notice in (*news, *self.role.bots.news()):
            self.desk.display.report(notice)

    def _has_run_out_of_input(self) -> bool:
        keyboard, turns = self.desk.keyboard, self.role.turns
        working = keyboard.lines or self.role.adviser.thinking or turns.busy
        working = working or turns.stale.is_holding or self.role.requests.own is not None
        is_asked = self.role.person_due is not None and turns.announced
        return keyboard.closed and is_asked and not working
