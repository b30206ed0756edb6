"""A page, without a browser: it speaks to a real node over a real socket."""

import asyncio
import time
from contextlib import suppress
from urllib.parse import urljoin, urlsplit

from tests.node.program.harness import PATIENCE


def origin_of(url):
    return f"http://{urlsplit(url).netloc}"


class Phone:
    def __init__(self, client, url, **headers):
        self.url, self.heard = url, []
        self._client, self._headers = client, headers

    async def open(self):
        self.socket = await self._client.ws_connect(
            self.url, origin=origin_of(self.url), headers=self._headers
        )
        self._frames = asyncio.Queue()
        self._reading = asyncio.create_task(self._read(self.socket, self._frames))
        self.table, self.log = None, []
        return self

    async def send(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def expect(self, *kinds, where=lambda message: True):
        deadline = time.monotonic() + PATIENCE
        while True:
            frame = None
            with suppress(TimeoutError):
                frame = await asyncio.wait_for(self._frames.get(), deadline - time.monotonic())
            assert frame, f"no {kinds} after {self.log[-8:]} and {self.heard[-1:]}"
            self.heard.append(message := frame.json())
            if message["type"] == "table":
                self.table = message
            elif message["type"] == "log":
                self.log = self.log * (not message["reset"])
                self.log += [line["text"] for line in message["lines"]]
            if message["type"] in kinds and where(message):
                return message

    async def until(self, wanted):
        """The table, once it is as wanted."""
        if not (self.table and wanted(self.table)):
            await self.expect("table", where=wanted)
        return self.table

    async def turn(self):
        return await self.until(lambda table: table["my_turn"])

    async def submit(self, line):
        """It waits until the line has been taken or dropped."""
        count = len(self.heard)
        await self.send("submit", line=line, stamp=self.table["stamp"], n=count)
        return await self.expect("table", where=lambda table: table["n"] == count)

    async def ask(self, line):
        await self.send("submit", line=line, stamp=self.table["stamp"])
        return await self.expect("sheet")

    async def some_move(self):
        await self.turn()
        return (await self.ask("moves"))["choices"][0]["line"]

    async def move(self):
        line, before = await self.some_move(), self.position
        await self.submit(line)
        while self.position == before:
            if self.table["question"]:
                await self.submit("yes")
            else:
                await self.expect("table")
        return line

    @property
    def position(self):
        return self.table["stamp"].partition(".")[2]

    async def knock(self, name, password="", watch=False):
        await self.send("enter", name=name, password=password, watch=watch)
        return await self.expect("go", "door", where=lambda said: said.get("refusal") != "")

    async def enter(self, name, password="", watch=False):
        """From the door, to the seat that it gives."""
        link = (await self.knock(name, password, watch))["link"]
        await self.socket.close()
        self.url = urljoin(self.url, link)
        return await self.open()

    async def closing_code(self):
        async with asyncio.timeout(PATIENCE):
            await self._reading
        return self.socket.close_code

    async def _read(self, socket, frames):
        """All the time, as a browser does, so that the server's pings are answered."""
        async for frame in socket:
            frames.put_nowait(frame)
        frames.put_nowait(None)
