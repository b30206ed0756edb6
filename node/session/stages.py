"""The ways from one stage to the next.

Stages are imported where they are entered: they lead to each other in a circle, and a lobby must
open before numba is loaded.
"""

import secrets
import time
from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from engines import GAMES, load
from node.loading import read_deck, read_terms
from node.net.addresses import Address
from node.net.background import in_thread
from node.saves.reader import SUFFIX
from node.saves.writer import SaveFile
from node.session.channel import Channel, broker_record
from node.session.desk import Desk, Stage
from node.session.loop import Refusal
from protocol.advert import short_id
from protocol.charter import Charter, Terms
from protocol.effects import Save
from protocol.keys import SECRET_SIZE, Keys, table_id_of
from protocol.lobby import Chair
from protocol.password import Lock
from protocol.spectator import Spectator
from protocol.table import Table

if TYPE_CHECKING:
    from node.session.lobby import Hosting, Visiting
    from node.session.playing import Playing


def new_keys() -> Keys:
    return Keys(secrets.token_bytes(SECRET_SIZE))


def new_table(charter: Charter, keys: Keys) -> Table:
    return Table(charter, load(charter.terms.game), keys, secrets.token_bytes(8), time.monotonic())


async def open_channel(desk: Desk, table: bytes) -> Channel:
    password = desk.options.password
    lock = await in_thread(lambda: Lock.from_password(password, table)) if password else Lock()
    return Channel(desk, table, lock)


async def host(
    desk: Desk, terms: Terms, chairs: Sequence[Chair | None], broker: Address | None = None
) -> "Hosting":
    from node.session.lobby import Hosting

    keys = new_keys()
    channel = await open_channel(desk, table_id_of(keys.public))
    return Hosting(desk, channel, keys, terms, chairs, broker)


async def visit(
    desk: Desk, table: bytes, brokers: Sequence[Address] = (), *, watching: bool
) -> "Visiting":
    from node.session.lobby import Visiting

    return Visiting(desk, await open_channel(desk, table), brokers, watching=watching)


async def play(
    desk: Desk, channel: Channel, charter: Charter, keys: Keys, brokers: Sequence[Address]
) -> Stage:
    from node.session.playing import Playing

    table = new_table(charter, keys)
    name = f"{datetime.now():%Y%m%d-%H%M}-{charter.terms.game}-{short_id(charter.table)}"
    path = desk.options.data_dir / "saves" / f"{name}-{table.node}{SUFFIX}"
    channel.save = await in_thread(lambda: SaveFile.create(path))
    options = {"level": desk.options.level, "bind": desk.options.bind}
    records = [Save(("keys", keys.secret, channel.lock.key)), Save(("options", options))]
    await channel.perform(iter([*records, *(broker_record([broker]) for broker in brokers)]))
    return Playing(desk, channel, table, past=None)


async def watch(desk: Desk, channel: Channel, charter: Charter) -> Stage:
    from node.session.watching import Watching

    spectator = Spectator(charter, load(charter.terms.game), new_keys(), time.monotonic())
    return Watching(desk, channel, spectator)


async def rematch(stage: "Playing", game: str) -> Stage:
    """Join the rematch that was proposed, or else open one with the same company."""
    desk, proposed = stage.desk, stage.rematch
    if stage.channel.lock.key and not desk.options.password:
        raise Refusal("a rematch at a private table needs its password: resume with --password")
    if game and game not in GAMES:
        raise Refusal(f"there is no game '{game}'; the games are {', '.join(GAMES)}")
    if proposed and game not in ("", proposed.game):
        raise Refusal(f"a game of {proposed.game} is proposed already; `rematch` joins it")
    game = proposed.game if proposed else game or stage.charter.terms.game
    if not proposed:
        terms, chairs = await in_thread(lambda: _same_company(stage, game))
    desk.keep_for_rematch(stage.charter.name_of(stage.table.node), game == stage.charter.terms.game)
    if desk.network.port:  # whoever runs the broker may not be playing again
        stage.mesh.reach(stage.places(stage.table.reseat.others))
    if proposed:
        return await visit(desk, proposed.table, watching=False)
    hosting = await host(desk, terms, chairs)
    await stage.perform(stage.table.propose_rematch(hosting.channel.table, game))
    return hosting


def _same_company(stage: "Playing", game: str) -> tuple[Terms, list[Chair | None]]:
    charter, table, listing = stage.charter, stage.table, GAMES[game]
    same = game == charter.terms.game
    terms = charter.terms if same else read_terms(game, None, None)
    guests = [node for node in table.reseat.others if table.peers.speaker(node) == node]
    people = [charter.seats[seat] for seat in stage.people]
    if len(people) + len(guests) > listing.players[-1]:
        raise Refusal(f"{listing.title} is for {listing.players[-1]}, and you are more")
    bots = [seat for seat in charter.seats if seat.bot][
        : listing.players[-1] - len(people) - len(guests)
    ]
    chairs: list[Chair | None] = [
        Chair(seat.name, seat.deck if same else read_deck(terms, None, index), seat.bot)
        for index, seat in enumerate([*people, *bots])
    ]
    chairs[len(people) : len(people)] = [None] * len(guests)
    return terms, chairs + [None] * (listing.players.start - len(chairs))
