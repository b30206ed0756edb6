"""Private tables: every frame is encrypted under a key that only the password gives."""

from nacl.exceptions import CryptoError
from nacl.pwhash import argon2id
from nacl.secret import SecretBox

from protocol.cards.group import digest
from protocol.text import printable

_PASSES = 3
_MEMORY = 64 * 1024 * 1024


class Lock:
    """With an empty key, the table is open and frames pass as they are."""

    OVERHEAD = SecretBox.NONCE_SIZE + SecretBox.MACBYTES

    def __init__(self, key: bytes = b"") -> None:
        self.key = key
        self._box = SecretBox(digest("frame key", key)) if key else None

    @classmethod
    def from_password(cls, password: str, table: bytes) -> "Lock":
        """Slow on purpose."""
        typed = printable(password).encode()
        return cls(argon2id.kdf(32, typed, table, opslimit=_PASSES, memlimit=_MEMORY))

    @property
    def check(self) -> bytes:
        """For the advert, so that a wrong password is known at once."""
        return digest("password check", self.key)[:8] if self.key else b""

    def seal(self, frame: bytes) -> bytes:
        if self._box is None:
            return frame
        nonce = digest("frame nonce", self.key, frame)[: SecretBox.NONCE_SIZE]
        return bytes(self._box.encrypt(frame, nonce))

    def open(self, data: bytes) -> bytes:
        """Empty, and so unreadable, unless it was sealed with this key."""
        if self._box is None:
            return data
        try:
            return self._box.decrypt(data)
        except CryptoError:
            return b""
