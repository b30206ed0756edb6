"""Which package a table's rules come from, if they are not nodealer's own.

A node with an edited copy of the rules would look like a cheat, so it is refused in the lobby.
Only the name and a hash travel: no node ever fetches or runs another's code.
"""

import re
from typing import NamedTuple

from engines.terms import Plain
from protocol.wire import HASH, read

_PACKAGE = re.compile(r"[A-Za-z0-9][\w.-]{0,63}", re.ASCII)


def package_name(value: Plain) -> str:
    """A stranger's word, which a person may go on to type after `pip install`. Empty if unfit."""
    return value if isinstance(value, str) and _PACKAGE.fullmatch(value) else ""


class Origin(NamedTuple):
    package: str
    fingerprint: bytes

    @classmethod
    def read(cls, value: Plain) -> "Origin":
        package, fingerprint = read(value, (str, HASH))
        return cls(package_name(package), fingerprint)
