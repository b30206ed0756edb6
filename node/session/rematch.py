"""From a finished game to a new lobby, with the same company."""

from ai.levels import SPELLINGS
from engines import listing_of
from engines.sentences import Sentence
from node.games.editions import decks_like, in_each, with_older
from node.games.loading import origin_of, read_terms
from node.net.background import in_thread
from node.session.arranging import fitted, read_game, with_default_decks
from node.session.desk import Desk
from node.session.entering import come_to_table, set_table
from node.session.outcomes import Proposal, TableFound, TableSet
from node.session.play.bots import known_level
from node.session.play.participant import Participant
from node.session.reach.mesh import addresses_of
from node.session.refusal import Refusal
from node.session.seating import Layout
from protocol.charter import Seat, Terms
from protocol.effects import Rematch
from protocol.lobby.chairs import Chair, Hold
from protocol.status import Status

_NO_PASSWORD = Sentence(
    "rematch.no-password", "a rematch at a private table needs its password: resume with --password"
)
_NO_SEAT = Sentence("rematch.no-seat", "your seat has moved: a rematch is for a player to propose")


async def rematch(desk: Desk, player: Participant, asked: str) -> TableSet | TableFound:
    """Join the rematch that was proposed, or else propose one."""
    if player.channel.lock.key and not desk.options.password:
        raise Refusal(_NO_PASSWORD)
    *words, last = asked.split() or [""]
    level = SPELLINGS.get(last, "")
    game = _choose_game(player, " ".join(words) if level else asked)
    if proposal := player.rematch:
        _get_ready(desk, player, game)
        brokers = addresses_of(player.mesh.places[proposal.node])
        return await come_to_table(desk, proposal.table, brokers, watching=False)
    layout = await in_thread(lambda: _same_company(desk, player.status, game, level))
    _get_ready(desk, player, game)
    new = await set_table(desk, layout)
    ours, told = Proposal(game), ""

    def propose(has_one_come: bool) -> None:
        """Again for another game, and for a node that passed it over until it had the end."""
        nonlocal told
        if has_one_come or told != ours.game:
            told, table = ours.game, new.channel.table
            new.channel.repeat(player.channel, player.table.propose_rematch(table, told))

    def give_way(other: Rematch) -> None:
        if other.node < player.status.node:
            ours.winner = (other.table, addresses_of(player.mesh.places[other.node]))
            desk.tasks.wake()

    propose(has_one_come=False)
    player.latecomers.on_round, player.latecomers.on_proposal = propose, give_way
    return new._replace(proposal=ours)


def _choose_game(player: Participant, asked: str) -> str:
    asked = asked and read_game(asked)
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


def _same_company(desk: Desk, status: Status, game: str, wanted: str) -> Layout:
    """Our people, a seat held for each other node, and as many of the bots as still fit.

    The bots get the level that is wanted, or keep theirs. One that we lack becomes our own.
    """
    charter, terms, level = status.charter, status.charter.terms, desk.options.level
    is_same = game == terms.game
    editions = _again(desk, terms) if is_same else with_older(read_terms(game, None, None))

    def own(seat: Seat, bot: str) -> Chair:
        decks = decks_like(editions, terms, seat.deck) if is_same else None
        return Chair(seat.name, decks, bot)

    resigned = status.log.resigned  # a bot has had such a seat since, but its player is here
    seats = [s._replace(bot="") if n in resigned else s for n, s in enumerate(charter.seats)]
    guests = [node for node in status.others if not status.has_left(node)]
    people = [own(seat, "") for seat in seats if seat.node == status.node and not seat.bot]
    holds = [_hold_for(status, seat) for seat in seats if seat.node in guests and not seat.bot]
    bots = [own(seat, wanted or known_level(seat.bot, level)) for seat in seats if seat.bot]
    if not people:
        raise Refusal(_NO_SEAT)
    chairs = fitted([*people, *holds, *bots], listing_of(*editions[0].edition))
    return Layout(editions, chairs if is_same else with_default_decks(chairs, editions))


def _again(desk: Desk, terms: Terms) -> list[Terms]:
    """All that the last lobby offered and we have, as its company may not come back whole."""

    def ours(each: Terms) -> Terms:
        """A resumed game may be another copy's."""
        return each._replace(origin=origin_of(listing_of(*each.edition)))

    offered = desk.evening.editions
    return [*in_each(offered if terms in offered else [terms], ours).values()]


def _hold_for(status: Status, seat: Seat) -> Hold:
    member = status.charter.members[seat.node]
    place = status.nodes[seat.node].place or member.place
    return Hold(seat.name, member.key, place if seat.node in status.outdated else None)
