"""From a finished game to a new lobby, with the same company."""

from engines import GAMES, listing_of
from engines.sentences import Sentence, series
from node.games.loading import origin_of, read_deck, read_terms
from node.net.background import in_thread
from node.session.desk import Desk
from node.session.entering import come_to_table, set_table
from node.session.outcomes import TableFound, TableSet
from node.session.play.bots import known_level
from node.session.play.participant import Participant
from node.session.reach.mesh import addresses_of
from node.session.refusal import Refusal
from protocol.charter import Terms
from protocol.lobby.parties import Chair
from protocol.status import Status

_NO_PASSWORD = Sentence(
    "rematch.no-password", "a rematch at a private table needs its password: resume with --password"
)


async def rematch(desk: Desk, player: Participant, asked: str) -> TableSet | TableFound:
    """Join the rematch that was proposed, or else propose one."""
    if player.channel.lock.key and not desk.options.password:
        raise Refusal(_NO_PASSWORD)
    game = _choose_game(player, asked)
    if proposal := player.rematch:
        _get_ready(desk, player, game)
        brokers = addresses_of(player.mesh.places[proposal.node])
        return await come_to_table(desk, proposal.table, brokers, watching=False)
    terms, chairs = await in_thread(lambda: _same_company(player.status, game, desk.options.level))
    _get_ready(desk, player, game)
    new = await set_table(desk, terms, chairs)

    def propose() -> None:
        new.channel.repeat(player.channel, player.table.propose_rematch(new.channel.table, game))

    propose()
    player.latecomers.on_arrival = propose  # until it had the end, it passed over the proposal
    return new


def _choose_game(player: Participant, asked: str) -> str:
    if asked and asked not in GAMES:
        raise Refusal(
            Sentence(
                "rematch.no-such-game",
                "there is no game '{game}'; the games are {games}",
                game=asked,
                games=series(GAMES),
            )
        )
    if player.rematch is None:
        return asked or player.charter.terms.game
    if asked not in ("", player.rematch.game):
        raise Refusal(
            Sentence(
                "rematch.other-game",
                "a game of {game} is proposed already; `rematch` joins it",
                game=player.rematch.game,
            )
        )
    return player.rematch.game


def _get_ready(desk: Desk, player: Participant, game: str) -> None:
    charter, status = player.charter, player.status
    desk.keep_for_rematch(charter.name_of(status.node), game == charter.terms.game)
    player.contact.reach_everyone(status)  # whoever runs the broker may not be playing again


def _same_company(status: Status, game: str, level: str) -> tuple[Terms, list[Chair | None]]:
    """Our people, a free seat for each other node, and as many of the bots as still fit.

    A bot of a level that we lack gets this `level`.
    """
    charter = status.charter
    same = game == charter.terms.game
    terms = charter.terms if same else read_terms(game, None, None)
    listing = listing_of(*terms.edition)
    terms = terms._replace(origin=origin_of(listing))  # a resumed game may be another copy's
    people = [seat for seat in charter.seats if seat.node == status.node and not seat.bot]
    guests = [None for node in status.others if not status.has_left(node)]
    room = listing.players[-1] - len(people) - len(guests)
    if room < 0:
        raise Refusal(
            Sentence(
                "rematch.too-many",
                "{title} is for {most}, and you are more",
                title=listing.title,
                most=listing.players[-1],
            )
        )
    bots = [s._replace(bot=known_level(s.bot, level)) for s in charter.seats if s.bot][:room]
    chairs = [
        Chair(seat.name, seat.deck if same else read_deck(terms, None, index), seat.bot)
        if seat
        else None
        for index, seat in enumerate([*people, *guests, *bots])
    ]
    return terms, chairs + [None] * (listing.players.start - len(chairs))
