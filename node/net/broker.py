"""The embedded broker: amqtt, behind the limits that an open port on a LAN needs.

amqtt decodes packets, admits clients, keeps subscriptions and routes messages. The loop that reads
each client is ours. amqtt's own has no size cap or idle cut-off, queues without limit, and loses
messages that come just before a DISCONNECT. This module is slow to import.
"""

import asyncio
import contextlib
import secrets
import socket
from collections import deque
from collections.abc import AsyncIterator
from typing import Any

from amqtt.adapters import BufferReader
from amqtt.broker import Broker as AmqttBroker
from amqtt.mqtt import packet_class
from amqtt.mqtt.packet import CONNECT, PINGREQ, PUBLISH, SUBSCRIBE, UNSUBSCRIBE, MQTTFixedHeader
from amqtt.mqtt.puback import PubackPacket

from node.net.background import cancel, silence
from node.net.connection import MAX_PACKET
from node.net.ports import start_listening

MAX_CLIENTS = 128
MAX_CLIENTS_PER_HOST = 32
MAX_SUBSCRIPTIONS = 64
MAX_CONTROL_PACKET = 1024  # anything but a PUBLISH
MAX_BACKLOG = 4 * 1024 * 1024
CONNECT_SECONDS = 5.0
IDLE_SECONDS = 30.0  # for a client that states no keep-alive
FLUSH_SECONDS = 0.5

_REFUSED = 0x80
_KEEP_ALIVES = 1.5  # of silence, after which a client is cut off: MQTT 3.1.1, section 3.1.2.10
_GRACE_SECONDS = 0.1

silence("amqtt", "transitions")


class _Misbehaved(Exception):
    """A client broke MQTT's rules or our limits."""


@contextlib.asynccontextmanager
async def _deadline(seconds: float) -> AsyncIterator[None]:
    """A timeout, but if our own loop was held up, what came in the meantime is read first."""
    loop = asyncio.get_running_loop()
    async with asyncio.timeout(None) as timeout:
        alarm = loop.call_later(seconds, lambda: timeout.reschedule(loop.time() + _GRACE_SECONDS))
        try:
            yield
        finally:
            alarm.cancel()


class _Client:
    """One client's socket. To amqtt it is a reader, and a writer that never makes it wait."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.peer: tuple[str, int] = (writer.get_extra_info("peername") or ("", 0))[:2]
        self.topics: set[str] = set()
        self.read = reader.readexactly
        self._writer = writer
        self._finished = False

    async def next_packet(self, seconds: float) -> tuple[MQTTFixedHeader, BufferReader]:
        """A header and its whole body, so that a false length cannot reach into the next packet."""
        async with _deadline(seconds):
            header = await MQTTFixedHeader.from_stream(self)
            if header is None:
                raise EOFError
            limit = MAX_PACKET if header.packet_type == PUBLISH else MAX_CONTROL_PACKET
            if header.remaining_length > limit:
                raise _Misbehaved
            return header, BufferReader(await self.read(header.remaining_length))

    def write(self, packet: bytes) -> None:
        """Send a whole packet, or drop it if the client is too far behind."""
        transport = self._writer.transport
        if self._finished or transport.is_closing():
            return
        if transport.get_write_buffer_size() < MAX_BACKLOG:
            transport.write(packet)

    async def drain(self) -> None:
        """A slow client must not hold up the others."""

    async def close(self) -> None:
        """Say that nothing follows the backlog. Closing outright could reset it away unread."""
        self._finished = True
        with contextlib.suppress(OSError):
            self._writer.write_eof()

    def abort(self) -> None:
        self._writer.transport.abort()

    def get_peer_info(self) -> tuple[str, int]:
        return self.peer

    def get_ssl_info(self) -> None:
        return None


class Broker:
    """Serves MQTT 3.1.1 at QoS 0. It keeps nothing: no retained messages, wills or sessions."""

    def __init__(self) -> None:
        self._amqtt = AmqttBroker({"listeners": {"default": {"type": "external"}}, "plugins": {}})
        self._clients: dict[asyncio.Task[None], _Client] = {}
        self._server: asyncio.Server | None = None

    async def start(self, sock: socket.socket) -> None:
        start_listening(sock)
        self._server = await asyncio.start_server(self._accept, sock=sock)

    async def close(self) -> None:
        """Give the clients a moment to take their backlogs, and stop."""
        if self._server:
            self._server.close()
            self._server = None
        for client in list(self._clients.values()):
            await client.close()
        if self._clients:
            await asyncio.wait(self._clients, timeout=FLUSH_SECONDS)
        await cancel(self._clients)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        client = _Client(reader, writer)
        neighbours = sum(other.peer[0] == client.peer[0] for other in self._clients.values())
        full = len(self._clients) >= MAX_CLIENTS or neighbours >= MAX_CLIENTS_PER_HOST
        if full or not self._server:
            client.abort()
            return
        with contextlib.suppress(OSError):  # it may have gone already
            writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        task = asyncio.create_task(self._attend(client))
        self._clients[task] = client
        task.add_done_callback(lambda task: self._clients.pop(task).abort())

    async def _attend(self, client: _Client) -> None:
        # Whatever goes wrong, and amqtt raises all sorts on garbage, ends this client alone.
        with contextlib.suppress(Exception):
            handler = await self._admit(client)
            try:
                await handler.mqtt_connack_authorize(True)
                while True:
                    await self._answer(client, handler)
                    await asyncio.sleep(0)  # a flood that is already buffered must take turns
            finally:
                await self._amqtt._delete_session(handler.session.client_id)

    async def _admit(self, client: _Client) -> Any:
        """Take the client's CONNECT, and return amqtt's handler for its new session."""
        header, body = await client.next_packet(CONNECT_SECONDS)
        if header.packet_type != CONNECT:
            raise _Misbehaved
        connect = BufferReader(header.to_bytes() + await body.read())
        handler, session = await self._amqtt._initialize_client_session(
            connect, client, *client.peer
        )
        session.client_id = secrets.token_hex(16)  # so that nobody can take a session over
        session.transitions.connect()
        handler.attach(session, client, client)
        self._amqtt.sessions[session.client_id] = session, handler
        return handler

    async def _answer(self, client: _Client, handler: Any) -> None:
        """Deal with one packet in full. Until then, the client's next ones wait in TCP."""
        patience = _KEEP_ALIVES * handler.session.keep_alive or IDLE_SECONDS
        header, body = await client.next_packet(patience)
        packet = await packet_class(header).from_stream(body, fixed_header=header)
        if header.packet_type == PUBLISH:
            await self._route(client, handler.session, packet)
        elif header.packet_type == SUBSCRIBE:
            topics = [topic for topic, _qos in packet.payload.topics]
            codes = [await self._subscribe(client, handler.session, topic) for topic in topics]
            await handler.mqtt_acknowledge_subscription(packet.variable_header.packet_id, codes)
        elif header.packet_type == UNSUBSCRIBE:
            for topic in client.topics.intersection(packet.payload.topics):
                self._unsubscribe(client, handler.session, topic)
            await handler.mqtt_acknowledge_unsubscription(packet.variable_header.packet_id)
        elif header.packet_type == PINGREQ:
            await handler.handle_pingreq(packet)
        else:
            raise EOFError  # a DISCONNECT, or something that a client has no reason to send

    async def _route(self, client: _Client, session: Any, packet: Any) -> None:
        topic = packet.topic_name
        if packet.qos > 1 or not topic or not topic.isprintable() or "#" in topic or "+" in topic:
            raise _Misbehaved
        sends: deque[asyncio.Task[Any]] = deque()
        await self._amqtt._broadcast_message(session, topic, packet.data)
        await self._amqtt._run_broadcast(sends)
        await asyncio.gather(*sends, return_exceptions=True)
        if packet.qos:
            client.write(PubackPacket.build(packet.packet_id).to_bytes())

    async def _subscribe(self, client: _Client, session: Any, topic: str) -> int:
        if len(client.topics | {topic}) > MAX_SUBSCRIPTIONS:
            return _REFUSED
        code: int = await self._amqtt.add_subscription((topic, 0), session)
        if code != _REFUSED:
            client.topics.add(topic)
        return code

    def _unsubscribe(self, client: _Client, session: Any, topic: str) -> None:
        client.topics.remove(topic)
        self._amqtt._del_subscription(topic, session)
        if not self._amqtt.subscriptions[topic]:  # amqtt would keep the empty entry for ever
            del self._amqtt.subscriptions[topic]
