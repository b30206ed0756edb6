"""The ways from one stage to the next.

Stages are imported where they are entered: they lead to each other in a circle, and a lobby must
open before numba is loaded.
"""

import secrets
import time
from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from engines import load
from node.net.addresses import Address
from node.net.background import in_thread
from node.saves.reader import SUFFIX, saves_folder
from node.saves.writer import SaveFile
from node.session.channel import Channel
from node.session.desk import Desk, Stage
from protocol.advert import short_id
from protocol.charter import Charter, Terms
from protocol.keys import SECRET_SIZE, Keys, table_id_of
from protocol.lobby import Chair
from protocol.password import Lock
from protocol.spectator import Spectator
from protocol.table import Table

if TYPE_CHECKING:
    from node.session.lobby import Hosting, Visiting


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
    path = saves_folder(desk.options.data_dir) / f"{name}-{table.node}{SUFFIX}"
    channel.save = await in_thread(lambda: SaveFile.create(path))
    channel.save.go_on_from(path.stat().st_size)
    await channel.keep(
        ("keys", keys.secret, channel.lock.key),
        ("options", {"level": desk.options.level, "bind": desk.options.bind}),
        *(("broker", (broker,)) for broker in brokers),
    )
    return Playing(desk, channel, table, past=None)


def watch(desk: Desk, channel: Channel, charter: Charter, seen: int = 0) -> Stage:
    """`seen` is how many steps the console has been told of already."""
    from node.session.watching import Watching

    spectator = Spectator(charter, load(charter.terms.game), new_keys(), time.monotonic())
    return Watching(desk, channel, spectator, seen)
