"""How tables are found on a broker. An advert is unsigned, and only ever a hint."""

from typing import NamedTuple

from protocol.charter import MAX_NODES
from protocol.origin import package_name
from protocol.text import printable
from protocol.wire import COUNT, TOO_LARGE, VERSION, Blob, Unreadable, pack, read, unpack

ADVERTS = "nodealer/adverts"
_MAX_SIZE = 512


def topic_of(table: bytes) -> str:
    return f"nodealer/tables/{table.hex()}"


def short_id(table: bytes) -> str:
    return table.hex()[:6]


class Advert(NamedTuple):
    """Later versions may add fields at the end, and keep these, so that all can name a mismatch."""

    table: bytes
    game: str
    rules_version: int
    host: str
    seats: int
    taken: int
    started: bool
    password_check: bytes
    version: int = VERSION
    package: str = ""  # that the game comes from, if it is not nodealer's own
    newer: tuple[int, ...] = ()  # rules versions that a lobby offers too

    @property
    def locked(self) -> bool:
        return bool(self.password_check)

    def write(self) -> bytes:
        return pack(self)

    @classmethod
    def read(cls, data: bytes) -> "Advert":
        if len(data) > _MAX_SIZE:
            raise Unreadable(TOO_LARGE)
        seats = range(MAX_NODES + 1)
        shape = (Blob(16), str, COUNT, str, seats, seats, bool, bytes, COUNT)
        fields = read(unpack(data, items=32), tuple)
        package, newer = [*fields[len(shape) :], "", ()][:2]
        versions = tuple(v for v in newer if type(v) is int) if type(newer) is tuple else ()
        advert = cls(*read(fields[: len(shape)], shape))
        advert = advert._replace(package=package_name(package), newer=versions)
        return advert._replace(game=printable(advert.game)[:32], host=printable(advert.host)[:32])
