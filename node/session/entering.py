"""The two ways into a lobby, with the keys that a crash has left for it or with new ones."""

from collections.abc import Sequence

from node.net.addresses import Address
from node.net.background import in_thread
from node.saves.drafts import left_drafts
from node.session.desk import Desk
from node.session.desk.options import Options
from node.session.machines import new_keys
from node.session.outcomes import TableFound, TableSet
from node.session.reach.channel import Channel
from node.session.reservation import Reservation
from node.session.returning import draft_for
from node.session.seating import Layout
from protocol.keys import table_id_of
from protocol.lobby.guest import Request
from protocol.password import Lock
from protocol.wire import pack


async def set_table(desk: Desk, layout: Layout, broker: Address | None = None) -> TableSet:
    options, brokers = desk.options, [broker] if broker else []

    def reserve() -> Reservation:
        if not desk.lan.network.port:
            return _new_table(options, brokers)
        request = Request(layout.editions[-1], options.name, None)
        reservation = _crashed_table(options, request, brokers) or _new_table(options, brokers)
        reservation.keep(request)
        return reservation

    reservation = await in_thread(reserve)
    return TableSet(_channel(desk, reservation), reservation, layout, broker)


async def come_to_table(
    desk: Desk,
    table: bytes,
    brokers: Sequence[Address] = (),
    *,
    watching: bool,
    lock: Lock | None = None,
) -> TableFound:
    """With no `lock`, it is made from the password."""
    options = desk.options

    def reserve() -> Reservation:
        if not watching and (draft := draft_for(options, table)):
            return Reservation.take_up(options, draft, brokers)
        return Reservation(options, table, new_keys(), lock or _lock(options, table), brokers)

    reservation = await in_thread(reserve)
    return TableFound(_channel(desk, reservation), reservation, watching)


def _channel(desk: Desk, reservation: Reservation) -> Channel:
    return Channel(desk.lan.network, desk.tasks, reservation.table, reservation.lock)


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
