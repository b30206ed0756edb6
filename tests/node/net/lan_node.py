"""A small node that tests run inside a network namespace. It prints one JSON value a line."""

import asyncio
import json
import sys

from node.failure import Failure
from node.net.addresses import Address, parse_address
from node.net.discovery import Discovery
from node.net.finder import Finder
from node.net.network import Network


def say(value):
    print(json.dumps(value), flush=True)


async def host(network, discovery, *tables):
    """Each table is ID, or ID@HOST for an outside broker. Serves until standard input closes."""
    network.reserve(1883)
    network.listen("ask", lambda _: network.publish("answer", " ".join(tables).encode()))
    await network.serve()
    for table in tables:
        table, *outside = table.split("@")
        discovery.announce(table, network.port, outside)
    say(network.whereabouts.hosts)
    await asyncio.to_thread(sys.stdin.read)


async def browse(network, discovery, count):
    tables = {}
    discovery.browse(lambda table, found: tables.update({table: list(map(str, found))}))
    while len(tables) < int(count):
        await asyncio.sleep(0.02)
    await asyncio.sleep(0.3)  # time for any that should not be heard
    say(tables)


async def find(network, discovery):
    """What a start screen would list, whenever that changes, until standard input closes."""
    closed, listed = asyncio.ensure_future(asyncio.to_thread(sys.stdin.read)), None
    async with Finder(None, None) as finder:
        while not closed.done():
            if (now := [str(found.address) for found in finder.tables()]) != listed:
                say(listed := now)
            await asyncio.sleep(0.05)


async def ask(network, discovery, *addresses):
    answers = asyncio.Queue()
    network.listen("answer", answers.put_nowait)
    for port in range(1, 9):  # dials into a black hole must delay neither the work nor the exit
        network.dial(Address("10.78.0.1", port))
    address = await network.connect(*map(parse_address, addresses))
    network.publish("ask", b"")
    say([str(address), (await answers.get()).decode()])


async def main(role, bind, *arguments):
    network = Network(bind)
    discovery = Discovery(network.whereabouts)
    try:
        async with asyncio.timeout(40):
            await role(network, discovery, *arguments)
    except Failure as failure:
        say(str(failure))
    await discovery.close()
    await network.close()


if __name__ == "__main__":
    roles = {"host": host, "browse": browse, "find": find, "ask": ask}
    asyncio.run(main(roles[sys.argv[1]], *sys.argv[2:]))
