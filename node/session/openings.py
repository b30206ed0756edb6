"""The ways to a new game: play, host and join."""

from collections.abc import Awaitable, Callable

from engines.sentences import Sentence
from node.failure import Failure
from node.games.loading import older_set_note
from node.net.addresses import DEFAULT_PORT, Address
from node.net.background import in_thread
from node.net.finder import Found
from node.session.desk import Desk
from node.session.entering import come_to_table, set_table
from node.session.outcomes import Outcome, TableFound, TableSet
from node.session.seating import Layout, Seating

_WRONG_PASSWORD = Sentence("join.wrong-password", "the password is wrong")
_NO_PASSWORD = Sentence("join.no-password", "this table has no password")


async def play(seating: Seating, desk: Desk) -> TableSet:
    return await set_table(desk, await _lay_out(seating, desk, local=True))


async def with_broker(opening: Callable[[Desk], Awaitable[Outcome]], desk: Desk) -> Outcome:
    """A local game that other nodes on this machine can come to."""
    desk.lan.network.reserve()
    await desk.lan.network.serve()
    return await opening(desk)


async def host(seating: Seating, port: int | None, broker: Address | None, desk: Desk) -> TableSet:
    network = desk.lan.network
    usual = 0 if broker else DEFAULT_PORT
    try:
        network.reserve(usual if port is None else port)
    except Failure as failure:
        if failure.code != "port.in-use":
            raise
        raise Failure(
            Sentence(
                "host.port-in-use",
                "{why}; choose another with --port, or --port 0 for any",
                why=failure.reason,
            )
        ) from None
    await (network.connect(broker) if broker else network.serve())
    return await set_table(desk, await _lay_out(seating, desk, local=False), broker)


async def _lay_out(seating: Seating, desk: Desk, *, local: bool) -> Layout:
    layout = await in_thread(lambda: seating.lay_out(desk.options, local=local))
    if not seating.cards and (note := older_set_note(layout.editions[0])):
        desk.display.notify(note)
    return layout


async def join(found: Found, watching: bool, desk: Desk) -> TableFound:
    desk.lan.network.reserve()
    await desk.lan.network.connect(found.address)
    outcome = await come_to_table(desk, found.advert.table, [found.address], watching=watching)
    if outcome.channel.lock.check != found.advert.password_check:
        raise Failure(_WRONG_PASSWORD if found.advert.locked else _NO_PASSWORD)
    return outcome
