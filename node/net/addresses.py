"""Where a broker can be reached: addresses as people type them."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple

from engines.sentences import Sentence
from node.failure import Failure

DEFAULT_PORT = 1883
MAX_HOSTS = 8
LOOPBACK = "127.0.0.1"
ALL_IPV4 = "0.0.0.0"
EVERYWHERE = "::"  # IPv6 and IPv4

_HOST_AND_PORT = re.compile(r"(?:\[(?P<ipv6>[^]]*)\]|(?P<host>[^:]*))(?::(?P<port>[^:]*))?")
_NAME = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?")
_MAX_NAME = 253


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """Read HOST[:PORT]. An IPv6 address needs brackets only before a port."""
    text = text.strip()
    parts = _HOST_AND_PORT.fullmatch(text)
    host = (parts["ipv6"] or parts["host"] or "") if parts else text
    port = parts["port"] if parts else None
    if not is_host(host):
        raise Failure(
            Sentence(
                "address.malformed",
                "{text!r} is not an address: write HOST or HOST:PORT",
                text=text[:60],
            )
        )
    if port is None:
        return Address(host, DEFAULT_PORT)
    if not (re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) < 65536):
        raise Failure(
            Sentence(
                "address.bad-port",
                "{port!r} is not a port: use a number from 1 to 65535",
                port=port[:60],
            )
        )
    return Address(host, int(port))


def as_ip(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def is_host(text: str) -> bool:
    """Whether this is an IP address or has the form of a machine's name."""
    if len(text) > _MAX_NAME or not text.isprintable():
        return False
    if as_ip(text):
        return True
    # The system would read a mistyped 192.168.1 as 192.168.0.1.
    return bool(_NAME.fullmatch(text)) and not text.replace(".", "").isdigit()


def is_loopback(host: str) -> bool:
    ip = as_ip(host)
    return ip.is_loopback if ip else host.lower().rstrip(".") == "localhost"
