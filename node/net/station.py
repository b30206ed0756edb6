"""A node's own port, held from the start, and the broker that may come to run on it."""

import socket
from contextlib import suppress
from typing import TYPE_CHECKING

from engines.sentences import Sentence
from node.failure import Failure
from node.net.ports import hold_port
from node.net.whereabouts import Whereabouts

if TYPE_CHECKING:
    from node.net.broker import Broker


class Station:
    def __init__(self, whereabouts: Whereabouts) -> None:
        self.port = 0
        self.broker: Broker | None = None
        self._whereabouts = whereabouts
        self._socket: socket.socket | None = None

    def reserve(self, port: int = 0) -> int:
        """Hold this port, or with 0 any. Returns the port held."""
        if self._socket and port in (0, self.port):
            return self.port
        if self.broker:
            raise Failure(
                Sentence(
                    "port.already-serving",
                    "this node's broker already runs on port {port}",
                    port=self.port,
                )
            )
        held = hold_port(self._whereabouts.listening, port)
        if self._socket:
            self._socket.close()
        self._socket = held
        self.port = int(held.getsockname()[1])
        return self.port

    def reserve_again(self) -> None:
        """The port that the others know, or if that has been taken, any."""
        with suppress(Failure):
            self.reserve(self.port)
        self.reserve()

    async def start(self) -> None:
        from node.net.broker import Broker

        self.reserve_again()
        assert self._socket
        if not self.broker:
            broker = Broker()
            await broker.start(self._socket)
            self.broker = broker

    async def stop(self) -> None:
        """And let go of the port."""
        if self.broker:
            await self.broker.close()
        if self._socket:
            self._socket.close()
        self.broker = self._socket = None
