"""A session's network: its links and its broker, and the announcements that lead to them."""

import asyncio
from collections.abc import Callable

from node.net.discovery import Discovery
from node.net.network import Network


class Lan:
    def __init__(self, bind: str | None) -> None:
        self.network = Network(bind)
        self.discovery = Discovery(self.network.whereabouts)

    async def follow(self, notify: Callable[[str], None]) -> None:
        """Tell of each move of this machine, until cancelled."""
        whereabouts = self.network.whereabouts
        told = whereabouts.describe() if whereabouts.offered else ""

        def tell() -> None:
            nonlocal told
            if (news := whereabouts.describe()) != told:
                told = news
                notify(news)

        tell()
        await self.network.keep_watch(tell)

    async def close(self) -> None:
        await asyncio.gather(self.network.close(), self.discovery.close())
