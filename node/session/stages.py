"""The ways from one stage to the next.

Stages are imported where they are entered: they lead to each other in a circle, and a lobby must
open before numba is loaded.
"""

import secrets
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from engines import load
from node.net.addresses import Address
from node.net.background import in_thread
from node.saves.drafts import left_drafts
from node.session.channel import Channel
from node.session.desk import Desk, Options, Stage
from node.session.reservation import Reservation, new_keys
from node.session.returning import draft_for
from protocol.charter import Charter, Terms
from protocol.keys import Keys, table_id_of
from protocol.lobby.parties import Chair, Request
from protocol.password import Lock
from protocol.spectator import Spectator
from protocol.table import Table
from protocol.wire import pack

if TYPE_CHECKING:
    from node.session.lobby import Hosting, Visiting


def new_table(charter: Charter, keys: Keys) -> Table:
    return Table(
        charter, load(*charter.terms.edition), keys, secrets.token_bytes(8), time.monotonic()
    )


async def host(
    desk: Desk, terms: Terms, chairs: Sequence[Chair | None], broker: Address | None = None
) -> "Hosting":
    from node.session.lobby import Hosting

    options, brokers = desk.options, [broker] if broker else []

    def reserve() -> Reservation:
        if not desk.network.port:
            return _new_table(options, brokers)
        request = Request(terms, options.name, None)
        reservation = _crashed_table(options, request, brokers) or _new_table(options, brokers)
        reservation.keep(request)
        return reservation

    return Hosting(desk, await in_thread(reserve), terms, chairs, broker)


async def visit(
    desk: Desk, table: bytes, brokers: Sequence[Address] = (), *, watching: bool
) -> "Visiting":
    from node.session.lobby import Visiting

    options = desk.options

    def reserve() -> Reservation:
        if not watching and (draft := draft_for(options, table)):
            return Reservation.take_up(options, draft, brokers)
        return Reservation(options, table, new_keys(), _lock(options, table), brokers)

    return Visiting(desk, await in_thread(reserve), watching=watching)


async def play(desk: Desk, channel: Channel, charter: Charter, reservation: Reservation) -> Stage:
    from node.session.playing import Playing

    table = new_table(charter, reservation.keys)
    channel.save = await in_thread(lambda: reservation.begin(charter))
    return Playing(desk, channel, table, past=None)


def watch(desk: Desk, channel: Channel, charter: Charter, seen: int = 0) -> Stage:
    """`seen` is how many steps the console has been told of already."""
    from node.session.watching import Watching

    spectator = Spectator(charter, load(*charter.terms.edition), new_keys(), time.monotonic())
    return Watching(desk, channel, spectator, seen)


def _lock(options: Options, table: bytes) -> Lock:
    return Lock.from_password(options.password, table) if options.password else Lock()


def _new_table(options: Options, brokers: Sequence[Address]) -> Reservation:
    keys = new_keys()
    table = table_id_of(keys.public)
    return Reservation(options, table, keys, _lock(options, table), brokers)


def _crashed_table(
    options: Options, request: Request, brokers: Sequence[Address]
) -> Reservation | None:
    """The same `host` line opens the same lobby again, for the guests who are still waiting."""
    for draft in left_drafts(options.data_dir):
        is_alike = draft.is_hosts and pack(draft.requests[-1]) == pack(request)
        if is_alike and draft.lock_key == _lock(options, draft.table).key:
            return Reservation.take_up(options, draft, brokers)
    return None
