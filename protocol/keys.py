"""A node's secret for one table, and the keys that come from it, one for each purpose."""

from nacl.signing import SigningKey

from protocol.cards.elgamal import public_key
from protocol.cards.group import digest, scalar_from

SECRET_SIZE = 32


class Keys:
    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self.signing = SigningKey(digest("signing key", secret))
        self.public = bytes(self.signing.verify_key)
        self.card_secret = scalar_from("card key", secret)

    @property
    def card_key(self) -> bytes:
        return public_key(self.card_secret)


def table_id_of(host_key: bytes) -> bytes:
    """As random as the host's new key, and it tells guests whose letters to believe."""
    return digest("table id", host_key)[:16]
