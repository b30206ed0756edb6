"""The lobby of our own table."""

from ai.levels import nearest_named
from engines.sentences import Sentence
from node.games.editions import check_deck
from node.net.background import in_thread
from node.session.arranging import Arranging
from node.session.desk import Desk
from node.session.outcomes import Proposal, TableSet
from node.session.phases.lobby import Lobby
from node.session.reach.invitation import Invitation
from node.session.refusal import Refusal
from node.view.captions import level_name
from protocol.advert import Advert
from protocol.lobby.chairs import Chair
from protocol.lobby.host import Host

_IS_HOST = Sentence("lobby.is-host", "you are the host, and seated; `start` begins the game")


class Hosting(Lobby):
    """Local play is this too, with every seat taken and no link."""

    def __init__(self, desk: Desk, cause: TableSet) -> None:
        keys, run, place = cause.reservation.keys, cause.reservation.run, desk.lan.network.place
        host = self._host = Host(keys, place, *cause.layout, check_deck, run)
        host.score, host.clock = desk.evening.score, desk.evening.clock
        super().__init__(desk, cause, host)
        self._proposal = cause.proposal or Proposal()
        self._arranging = Arranging(host, desk.options.level)
        table = self.channel.table
        self._invitation = Invitation(desk.lan, self.mesh, desk.display, table, cause.broker)

    async def enter(self) -> None:
        await super().enter()
        self._invitation.attend()

    async def attend(self) -> None:
        if self._proposal.winner:
            table, brokers = self._proposal.winner
            await self.perform(self._host.send_on(table))
            await self.go_over_to(table, brokers, watching=False)
            return
        self._suit_old_guests()
        offer = self._host.offer()
        self._proposal.game = offer.terms.game
        self._invitation.attend()
        self._host.move_to(self.network.place)
        self.compile(offer.terms)
        *newer, oldest = (terms.rules_version for terms in offer.editions)
        advert = Advert(
            table=self.channel.table,
            game=offer.terms.game,
            rules_version=oldest,
            host=self.name,
            seats=len(offer.seats),
            taken=sum(bool(seat.sitter) for seat in offer.seats),
            started=False,
            password_check=self.channel.lock.check,
            package=offer.terms.package,
            newer=tuple(newer),
        )
        self.channel.advertise(advert)

    async def may_give_up_keys(self) -> bool:
        return True

    async def arrange(self, word: str, rest: str) -> None:
        if word in ("sit", "ready"):
            raise Refusal(_IS_HOST)
        await in_thread(lambda: self._arranging.carry_out(word, rest))
        self._suit_old_guests()

    def _suit_old_guests(self) -> None:
        """One of them may host the rematch, and would then have to run our bots."""
        chairs = [chair for chair in self._host.chairs if isinstance(chair, Chair)]
        old = next((chair.name for chair in chairs if chair.guest and chair.guest.is_old), None)
        for chair in chairs:
            if old and chair.bot != nearest_named(chair.bot):
                chair.bot = nearest_named(chair.bot)
                self.display.notify(
                    Sentence(
                        "lobby.old-levels",
                        "{name} has an older nodealer with only three levels,"
                        " so {bot} plays as {level}.",
                        name=old,
                        bot=chair.name,
                        level=level_name(chair.bot),
                    )
                )
