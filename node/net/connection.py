"""One connection to a broker: dialling it, saying why that failed, and fitting aiomqtt to it."""

import asyncio
import contextlib
import errno
import math
import secrets
import socket
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import aiomqtt
from paho.mqtt import client as paho
from paho.mqtt.reasoncodes import ReasonCode

from engines.sentences import Sentence
from node.failure import Failure
from node.net.addresses import Address, as_ip
from node.net.background import in_thread, silence

MAX_PACKET = 256 * 1024
DIAL_SECONDS = 3.5
KEEPALIVE_SECONDS = 4  # a ping after this much silence, and as long again for the answer

Deliver = Callable[[str, bytes], None]

silence("mqtt")


class Unreachable(Failure):
    """Nothing answered at all, which says less than any refusal does."""


class NobodyThere(Failure):
    """The machine is there, and the broker is not."""


class Connection(aiomqtt.Client):
    """An aiomqtt client on a socket that is already open, run wholly on the event loop.

    Left to itself, aiomqtt dials in the default executor, where nothing can cancel it. It also
    watches sockets a moment late, by when they may be closed, and leaves them open after errors.
    """

    def __init__(self, address: Address, sock: socket.socket, deliver: Deliver) -> None:
        super().__init__(
            *address,
            identifier=secrets.token_hex(10),
            clean_session=True,
            keepalive=KEEPALIVE_SECONDS,
            timeout=math.inf,
        )
        self.address = address
        self.source: str = sock.getsockname()[0]  # our own end's address
        self.closed = asyncio.Event()
        self.has_room = asyncio.Event()  # all that was sent has gone into the socket
        self.has_room.set()
        self._deliver = deliver
        self._heard = True
        self._asking: asyncio.Task[None] | None = None
        self._welcome: asyncio.Future[ReasonCode | None] = self._loop.create_future()
        capped = _CappedSocket(sock, self._client)
        self._client._create_socket = lambda: capped  # type: ignore[method-assign]
        # With no such callback paho writes at once, in place of waiting for a turn of the loop.
        self._client.on_socket_register_write = None
        self._client._call_socket_register_write = self._await_room  # type: ignore[method-assign]
        self._client.on_publish = None  # making its arguments costs more than the publishing
        self._client.disable_logger()

    def send(self, topic: str, payload: bytes) -> None:
        """Publish at QoS 0. Wait for `has_room` first, or packets pile up in paho without limit."""
        with contextlib.suppress(ValueError):  # not a topic that MQTT allows
            self._client.publish(topic, payload)

    async def greet(self) -> ReasonCode | None:
        """Send CONNECT. Returns the broker's answer, or None if the other end hangs up."""
        self._client_connect()
        return await self._welcome

    async def leave(self) -> None:
        """Disconnect, once the broker has taken all that was sent."""
        await self._ask()  # QoS 0 has no receipt, but a broker answers in order
        self._client.disconnect()
        await self.closed.wait()

    def pulse(self) -> bool:
        """Whether the broker has been heard since the last call. If not, it is asked to speak."""
        heard, self._heard = self._heard, False
        if not heard and (not self._asking or self._asking.done()):
            self._asking = asyncio.create_task(self._ask())
        return heard

    def abort(self) -> None:
        self._client._sock_close()

    async def _ask(self) -> None:
        """Wait for the answer to a request that changes nothing."""
        with contextlib.suppress(aiomqtt.MqttError):
            await self.unsubscribe("nodealer/nothing")
            self._heard = True

    def _step(self, step: Callable[[], object]) -> None:
        try:
            step()
        except Exception:  # paho raises all sorts on malformed packets
            self.abort()

    def _on_socket_open(self, client: paho.Client, userdata: Any, sock: Any) -> None:
        self._loop.add_reader(sock.fileno(), self._step, client.loop_read)
        self._misc_task = self._loop.create_task(self._misc_loop())

    def _await_room(self) -> None:
        client = self._client
        if client._sock and not client._registered_write:
            client._registered_write = True
            self.has_room.clear()
            self._loop.add_writer(client._sock.fileno(), self._step, client.loop_write)

    def _on_socket_unregister_write(self, client: paho.Client, userdata: Any, sock: Any) -> None:
        super()._on_socket_unregister_write(client, userdata, sock)
        self.has_room.set()

    def _on_socket_close(self, client: paho.Client, userdata: Any, sock: Any) -> None:
        super()._on_socket_close(client, userdata, sock)
        self.closed.set()
        if self._asking:
            self._asking.cancel()
        if not self._welcome.done():
            self._welcome.set_result(None)

    def _on_connect(
        self,
        client: Any,
        userdata: Any,
        flags: Any,
        reason_code: ReasonCode,
        properties: Any = None,
    ) -> None:
        # aiomqtt is not told, so it sets no exceptions on futures that nobody awaits.
        if not self._welcome.done():
            self._welcome.set_result(reason_code)

    def _on_message(self, client: paho.Client, userdata: Any, message: paho.MQTTMessage) -> None:
        self._heard = True
        # paho reads one packet in each turn of the loop, so nothing queues up but in TCP.
        self._loop.call_soon(self._deliver, message.topic, bytes(message.payload))


class _CappedSocket:
    """A socket that skips oversized packets, of which paho would gather up to 256 MB."""

    def __init__(self, sock: socket.socket, reader: paho.Client) -> None:
        self._sock = sock
        self._reader = reader
        self._to_skip = 0

    def __getattr__(self, name: str) -> Any:
        return getattr(self._sock, name)

    def recv(self, size: int) -> bytes:
        if size > MAX_PACKET:  # paho has read a header, and asks for the whole body
            self._to_skip = size
            self._forget_header()
        if not self._to_skip:
            return self._sock.recv(size)
        skipped = self._sock.recv(min(self._to_skip, MAX_PACKET))
        if not skipped:
            return b""
        self._to_skip -= len(skipped)
        raise BlockingIOError

    def _forget_header(self) -> None:
        packet = self._reader._in_packet
        packet["command"] = packet["have_remaining"] = packet["remaining_length"] = 0
        packet["remaining_count"] = []
        packet["remaining_mult"] = 1


async def open_connection(address: Address, deliver: Deliver) -> Connection:
    """Dial a broker, or raise a Failure that names the likely cause."""
    deadline = asyncio.get_running_loop().time() + DIAL_SECONDS
    connection = Connection(address, await _open_socket(address, deadline), deliver)
    try:
        await _be_admitted(connection, deadline)
    except BaseException:
        connection.abort()
        raise
    return connection


async def first_connection(attempts: Iterable[Coroutine[Any, Any, Connection]]) -> Connection:
    """Run the attempts at once and keep the first to succeed, or raise the most telling Failure."""
    tasks = [asyncio.create_task(attempt) for attempt in attempts]
    pending = set(tasks)
    winner = None
    try:
        while pending:
            done, pending = await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
            if winner := next((task for task in done if not task.exception()), None):
                return winner.result()
        errors = [error for task in tasks if (error := task.exception())]
        raise min(errors, key=lambda error: isinstance(error, Unreachable))
    finally:
        for task in tasks:
            if task is not winner:
                task.cancel()
                task.add_done_callback(_discard)


def _discard(attempt: asyncio.Task[Connection]) -> None:
    if not attempt.cancelled() and not attempt.exception():
        attempt.result().abort()


async def _be_admitted(connection: Connection, deadline: float) -> None:
    address = connection.address
    try:
        async with asyncio.timeout_at(deadline):
            answer = await connection.greet()
    except TimeoutError:
        raise Failure(
            Sentence(
                "broker.silent",
                "{address} says nothing: it is stuck, or not an MQTT broker",
                address=address,
            )
        ) from None
    if answer is None:
        raise Failure(
            Sentence(
                "broker.hung-up",
                "{address} hung up: it is not an MQTT broker, or it is full",
                address=address,
            )
        )
    if answer in ("Not authorized", "Bad user name or password"):
        raise Failure(
            Sentence(
                "broker.login",
                "the broker at {address} wants a login: it must allow anonymous clients",
                address=address,
            )
        )
    if answer.is_failure:
        raise Failure(
            Sentence(
                "broker.refused",
                "the broker at {address} turned us away: {answer}",
                address=address,
                answer=str(answer).lower(),
            )
        )


async def _open_socket(address: Address, deadline: float) -> socket.socket:
    errors: list[OSError] = []
    for host in await _look_up(address.host, deadline):
        try:
            async with asyncio.timeout_at(deadline):
                return await _dial(host, address.port)
        except OSError as error:
            errors.append(error)
    raise _explain(address, errors[0])


async def _look_up(host: str, deadline: float) -> list[str]:
    """The IP addresses of a host, IPv4 first, because embedded brokers prefer it."""
    if as_ip(host):
        return [host]
    try:
        async with asyncio.timeout_at(deadline):
            found = await in_thread(lambda: socket.getaddrinfo(host, None, type=socket.SOCK_STREAM))
    except (OSError, ValueError):
        raise Unreachable(
            Sentence(
                "address.unknown-name",
                "no machine is known as {host!r}: try its IP address",
                host=host,
            )
        ) from None
    return sorted((str(place[0]) for *_, place in found), key=lambda ip: ":" in ip)


async def _dial(ip: str, port: int) -> socket.socket:
    sock = tcp_socket(ip)
    try:
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await asyncio.get_running_loop().sock_connect(sock, (ip, port))
    except BaseException:
        sock.close()
        raise
    return sock


def tcp_socket(host: str) -> socket.socket:
    """A non-blocking socket of the right family for this host."""
    sock = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    sock.setblocking(False)
    return sock


def _explain(address: Address, error: OSError) -> Failure:
    if isinstance(error, ConnectionRefusedError):
        return NobodyThere(
            Sentence(
                "broker.absent",
                "{address} refused the connection: nobody is hosting there",
                address=address,
            )
        )
    if (ip := as_ip(address.host)) and ip.version == 6 and ip.is_link_local and "%" not in str(ip):
        return Unreachable(
            Sentence(
                "address.link-local",
                "{ip} is a link-local IPv6 address: use one that the host's screen shows",
                ip=ip,
            )
        )
    if error.errno in (errno.ENETUNREACH, errno.EADDRNOTAVAIL):
        return Unreachable(
            Sentence(
                "address.no-route",
                "no route to {address}: this machine is not on that network",
                address=address,
            )
        )
    if isinstance(error, TimeoutError) or error.errno == errno.EHOSTUNREACH:
        return Unreachable(
            Sentence(
                "address.no-answer",
                "no answer from {address}: a firewall blocks it, or the address is wrong",
                address=address,
            )
        )
    return Unreachable(
        Sentence(
            "address.unreachable",
            "cannot reach {address}: {cause}",
            address=address,
            cause=(error.strerror or str(error)).lower(),
        )
    )
