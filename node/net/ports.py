"""Holding a port for a broker that may start much later."""

import errno
import socket
import sys

from engines.sentences import Sentence
from node.failure import Failure
from node.net.addresses import ALL_IPV4, EVERYWHERE, LOOPBACK
from node.net.connection import tcp_socket


def hold_port(host: str, port: int) -> socket.socket:
    """A socket that is bound but not listening."""
    try:
        if host in (ALL_IPV4, EVERYWHERE) and port:
            # macOS and Windows would let us share the port with a program that has it on loopback
            # alone, as Mosquitto does when first installed. Our own link would then go to that.
            _bind(LOOPBACK, port).close()
        return _bind(host, port)
    except (OSError, OverflowError, TypeError) as error:
        raise _explain(host, port, error) from None


def start_listening(sock: socket.socket) -> None:
    """Open a held port to callers."""
    try:
        _allow_reuse(sock, True)  # connections inherit this, so theirs will not block a restart
        sock.listen()
    except OSError as error:
        raise _explain(ALL_IPV4, sock.getsockname()[1], error) from None


def _bind(host: str, port: int) -> socket.socket:
    sock = tcp_socket(host)
    try:
        if host == EVERYWHERE:
            sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, False)
        try:
            sock.bind((host, port))
        except OSError:
            # A killed broker's connections linger on its port. Reuse is a last resort, and is
            # switched off again, because Linux lets all who ask for it share an idle port.
            _allow_reuse(sock, True)
            sock.bind((host, port))
            _allow_reuse(sock, False)
    except BaseException:
        sock.close()
        raise
    return sock


def _allow_reuse(sock: socket.socket, allowed: bool) -> None:
    # Windows ignores lingering connections anyway, and there the option steals ports in use.
    if sys.platform != "win32":
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, allowed)


def _explain(host: str, port: int, error: Exception) -> Failure:
    if isinstance(error, OverflowError):
        return Failure(
            Sentence(
                "port.out-of-range", "{port} is not a port: use a number from 0 to 65535", port=port
            )
        )
    if isinstance(error, PermissionError):
        return Failure(
            Sentence(
                "port.forbidden",
                "the system does not let this program use port {port}: choose another",
                port=port,
            )
        )
    if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
        return Failure(
            Sentence("port.in-use", "port {port} is in use by another program", port=port)
        )
    if isinstance(error, OSError) and error.errno == errno.EAFNOSUPPORT:
        return Failure(
            Sentence(
                "bind.no-ipv6", "cannot listen on {host!r}: this machine has no IPv6", host=host
            )
        )
    if host not in (ALL_IPV4, EVERYWHERE):
        return Failure(
            Sentence(
                "bind.foreign",
                "cannot listen on {host!r}: it is not an address of this machine",
                host=host,
            )
        )
    return Failure(
        Sentence(
            "port.unusable",
            "cannot listen on port {port}: {cause}",
            port=port,
            cause=str(error).lower(),
        )
    )
