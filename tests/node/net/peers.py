"""The other end of a test: a listener, a stand-in server, and MQTT 3.1.1 written out by hand."""

import asyncio
import contextlib

from node.net.addresses import Address

PING, PONG = b"\xc0\x00", b"\xd0\x00"
WELCOME = b"\x20\x02\x00\x00"
DISCONNECT = b"\xe0\x00"


async def until(condition, seconds=10):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.005)


def inbox(network, topic="t"):
    """A list that fills with the topic's messages."""
    heard = []
    network.listen(topic, heard.append)
    return heard


@contextlib.asynccontextmanager
async def server(reply=b"", hang_up=False):
    """Answers a caller's first bytes with `reply`, and then says no more."""
    writers = []

    async def attend(reader, writer):
        writers.append(writer)
        await reader.read(100)
        writer.write(reply)
        if hang_up:
            writer.close()

    listener = await asyncio.start_server(attend, "127.0.0.1", 0)
    try:
        yield Address(*listener.sockets[0].getsockname())
    finally:
        listener.close()
        for writer in writers:
            writer.transport.abort()


def header(first_byte, length):
    encoded = [first_byte]
    while length > 127:
        length, low = divmod(length, 128)
        encoded.append(low | 128)
    return bytes([*encoded, length])


def packet(first_byte, body):
    return header(first_byte, len(body)) + body


def text(string):
    return len(string).to_bytes(2) + string.encode()


def connect(name="raw", clean=True, version=4):
    return packet(0x10, text("MQTT") + bytes([version, 2 * clean, 0, 0]) + text(name))


def publish(topic, payload, retain=False):
    return packet(0x30 | retain, text(topic) + payload)


def subscribe(*topics):
    return packet(0x82, b"\x00\x01" + b"".join(text(topic) + b"\x00" for topic in topics))


class RawClient:
    def __init__(self, reader, writer):
        self._reader = reader
        self.send = writer.write

    async def expect(self, reply):
        async with asyncio.timeout(10):
            assert await self._reader.readexactly(len(reply)) == reply

    async def rest(self, seconds=3):
        """All that comes until the broker hangs up, which it must."""
        async with asyncio.timeout(seconds):
            with contextlib.suppress(ConnectionError):
                return await self._reader.read()
        return b""


@contextlib.asynccontextmanager
async def raw_client(address, greeting=connect()):  # noqa: B008
    reader, writer = await asyncio.open_connection(*address)
    try:
        client = RawClient(reader, writer)
        if greeting:
            client.send(greeting)
            await client.expect(WELCOME)
        yield client
    finally:
        writer.transport.abort()
