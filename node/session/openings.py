"""The ways to a new game: play, host and join."""

from engines.sentences import Sentence
from node.failure import Failure
from node.net.addresses import DEFAULT_PORT, Address
from node.net.background import in_thread
from node.net.finder import Found
from node.session.desk import Desk
from node.session.entering import come_to_table, set_table
from node.session.outcomes import TableFound, TableSet
from node.session.seating import Seating

_WRONG_PASSWORD = Sentence("join.wrong-password", "the password is wrong")
_NO_PASSWORD = Sentence("join.no-password", "this table has no password")


async def play(seating: Seating, desk: Desk) -> TableSet:
    layout = await in_thread(lambda: seating.lay_out(desk.options, local=True))
    return await set_table(desk, layout)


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
    layout = await in_thread(lambda: seating.lay_out(desk.options, local=False))
    return await set_table(desk, layout, broker)


async def join(found: Found, watching: bool, desk: Desk) -> TableFound:
    desk.lan.network.reserve()
    await desk.lan.network.connect(found.address)
    outcome = await come_to_table(desk, found.advert.table, [found.address], watching=watching)
    if outcome.channel.lock.check != found.advert.password_check:
        raise Failure(_WRONG_PASSWORD if found.advert.locked else _NO_PASSWORD)
    return outcome
