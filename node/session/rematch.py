"""From a finished game to a new lobby, with the same company."""

from typing import TYPE_CHECKING

from engines import GAMES, listing_of
from node.games.loading import read_deck, read_terms
from node.net.background import in_thread
from node.session import stages
from node.session.bots import known_level
from node.session.desk import Stage
from node.session.loop import Refusal
from node.session.mesh import addresses_of
from protocol.charter import Terms
from protocol.lobby.parties import Chair
from protocol.table import Table

if TYPE_CHECKING:
    from node.session.playing import Playing


async def rematch(stage: "Playing", asked: str) -> Stage:
    """Join the rematch that was proposed, or else propose one."""
    desk, table = stage.desk, stage.table
    game = _choose_game(stage, asked)
    if stage.rematch:
        _get_ready(stage, game)
        brokers = addresses_of(stage.mesh.places[stage.rematch.node])
        return await stages.visit(desk, stage.rematch.table, brokers, watching=False)
    terms, chairs = await in_thread(lambda: _same_company(table, game, desk.options.level))
    _get_ready(stage, game)
    hosting = await stages.host(desk, terms, chairs)

    def propose() -> None:
        hosting.channel.repeat(stage.channel, table.propose_rematch(hosting.channel.table, game))

    propose()
    stage.latecomers.on_arrival = propose  # until it had the end, it passed over the proposal
    return hosting


def _choose_game(stage: "Playing", asked: str) -> str:
    if not stage.log.finished:
        raise Refusal("a rematch comes after the game")
    if stage.channel.lock.key and not stage.desk.options.password:
        raise Refusal("a rematch at a private table needs its password: resume with --password")
    if asked and asked not in GAMES:
        raise Refusal(f"there is no game '{asked}'; the games are {', '.join(GAMES)}")
    if stage.rematch is None:
        return asked or stage.charter.terms.game
    if asked not in ("", stage.rematch.game):
        raise Refusal(f"a game of {stage.rematch.game} is proposed already; `rematch` joins it")
    return stage.rematch.game


def _get_ready(stage: "Playing", game: str) -> None:
    charter = stage.charter
    stage.desk.keep_for_rematch(charter.name_of(stage.table.node), game == charter.terms.game)
    stage.contact.reach_everyone()  # whoever runs the broker may not be playing again


def _same_company(
    table: Table, game: str, level: str = "normal"
) -> tuple[Terms, list[Chair | None]]:
    """Our people, a free seat for each other node, and as many of the bots as still fit.

    A bot of a level that we lack gets this `level`.
    """
    charter = table.charter
    same = game == charter.terms.game
    terms = charter.terms if same else read_terms(game, None, None)
    listing = listing_of(*terms.edition)
    people = [seat for seat in charter.seats if seat.node == table.node and not seat.bot]
    guests = [None for node in table.reseat.others if table.peers.speaker(node) == node]
    room = listing.players[-1] - len(people) - len(guests)
    if room < 0:
        raise Refusal(f"{listing.title} is for {listing.players[-1]}, and you are more")
    bots = [s._replace(bot=known_level(s.bot, level)) for s in charter.seats if s.bot][:room]
    chairs = [
        Chair(seat.name, seat.deck if same else read_deck(terms, None, index), seat.bot)
        if seat
        else None
        for index, seat in enumerate([*people, *guests, *bots])
    ]
    return terms, chairs + [None] * (listing.players.start - len(chairs))
