"""The ways to a new game: play, host and join."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from node.failure import Failure
from node.games.loading import read_deck, read_terms
from node.net.addresses import DEFAULT_PORT, Address
from node.net.background import in_thread
from node.net.finder import Found
from node.session import stages
from node.session.desk import Desk, Options, Stage
from node.session.lobby import bot_chair
from protocol.charter import Terms
from protocol.lobby.parties import Chair


@dataclass(frozen=True)
class Plan:
    """The table that `play` or `host` is to set."""

    game: str
    players: int
    bots: int
    variant: str | None = None
    cards: Path | None = None
    decks: Sequence[str] = ()  # for the seats on this machine, in order

    def chairs(self, options: Options, *, local: bool) -> tuple[Terms, list[Chair | None]]:
        terms = read_terms(self.game, self.variant, self.cards)
        people = self.players - self.bots
        chairs: list[Chair | None] = [None] * self.players
        own_seats = [seat for seat in range(self.players) if local or not 0 < seat < people]
        names: list[str] = []
        for seat, deck in zip_longest(own_seats, self.decks):
            if seat < people:
                chair = Chair(_name_for(seat, options.name), None)
            else:
                chair = bot_chair(terms, options.level, seat, names)
            chair.deck = read_deck(terms, deck, seat)
            chairs[seat] = chair
            names.append(chair.name)
        return terms, chairs


def _name_for(seat: int, own_name: str) -> str:
    """Of a person at this keyboard."""
    if seat == 0:
        return own_name
    name = f"Player {seat + 1}"
    return f"Guest {seat + 1}" if name.casefold() == own_name.casefold() else name


async def play(plan: Plan, desk: Desk) -> Stage:
    terms, chairs = await in_thread(lambda: plan.chairs(desk.options, local=True))
    return await stages.host(desk, terms, chairs)


async def host(plan: Plan, port: int | None, broker: Address | None, desk: Desk) -> Stage:
    network = desk.network
    usual = 0 if broker else DEFAULT_PORT
    try:
        network.reserve(usual if port is None else port)
    except Failure as failure:
        if "in use" in str(failure):
            raise Failure(f"{failure}; choose another with --port, or --port 0 for any") from None
        raise
    await (network.connect(broker) if broker else network.serve())
    terms, chairs = await in_thread(lambda: plan.chairs(desk.options, local=False))
    return await stages.host(desk, terms, chairs, broker)


async def join(found: Found, watching: bool, desk: Desk) -> Stage:
    desk.network.reserve()
    await desk.network.connect(found.address)
    stage = await stages.visit(desk, found.advert.table, [found.address], watching=watching)
    if stage.channel.lock.check != found.advert.password_check:
        wrong = "the password is wrong" if found.advert.locked else "this table has no password"
        raise Failure(wrong)
    return stage
