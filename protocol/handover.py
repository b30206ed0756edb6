"""Leaving on purpose: a node seals its secrets to an heir, which speaks for it from then on."""

from collections.abc import Mapping

from nacl.exceptions import CryptoError
from nacl.public import Box
from nacl.signing import VerifyKey

from protocol.cards.group import digest
from protocol.charter import MAX_NODES, Charter
from protocol.keys import SECRET_SIZE, Keys
from protocol.wire import Blob, Many, Unreadable, is_signed, pack, read, unpack


def seal(charter: Charter, own: Keys, heir: int, voices: Mapping[int, Keys]) -> bytes:
    secrets = pack([voices[node].secret for node in sorted(voices)])
    nonce = digest("handover nonce", own.secret, heir, secrets)[: Box.NONCE_SIZE]
    return bytes(_box(own, charter.members[heir].key).encrypt(secrets, nonce))


def unseal(charter: Charter, own: Keys, leaver: int, sealed: bytes) -> dict[int, Keys]:
    try:
        secrets = unpack(_box(own, charter.members[leaver].key).decrypt(sealed))
    except CryptoError:
        raise Unreadable("it was not sealed for us") from None
    voices = {}
    for keys in map(Keys, read(secrets, Many(Blob(SECRET_SIZE), MAX_NODES))):
        node = charter.node_of(keys.public)
        if node is None or charter.members[node].card_key != keys.card_key:
            raise Unreadable("it holds keys that are not the charter's")
        voices[node] = keys
    return voices


def mandate(charter: Charter, leaver: Keys, heir: int) -> bytes:
    """Only a node that has the leaver's key can make this, so it is also the receipt."""
    return leaver.signing.sign(digest("mandate", charter.hash, heir)).signature


def is_mandate(charter: Charter, leaver: int, heir: int, signature: bytes) -> bool:
    if leaver >= len(charter.members) or len(signature) != 64:
        return False
    return is_signed(charter.members[leaver].key, digest("mandate", charter.hash, heir), signature)


def _box(own: Keys, other: bytes) -> Box:
    return Box(own.signing.to_curve25519_private_key(), VerifyKey(other).to_curve25519_public_key())
