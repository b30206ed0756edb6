"""Real tables whose luck is the same in every run: who starts, the dice, the deal and the bots.

As a program it is nodealer, with the seed in TABLE_SEED.
"""

import os
from random import Random
from types import SimpleNamespace

from node.cli import main
from node.session import entering, machines
from node.session.play import bots
from protocol.cards import shuffle
from protocol.keys import SECRET_SIZE, Keys


def seed_tables(seed, patch=setattr):
    """All chance comes from the nodes' keys, but a shuffle also from the log, which names ports."""
    keys, subject_of, digest, unplaced = Random(seed), shuffle._subject, shuffle.digest, {}

    def note_subject(key, ciphers, context):
        subject = subject_of(key, ciphers, context)
        unplaced[subject] = subject_of(key, ciphers, b"")
        return subject

    def digest_unplaced(label, *parts):
        if label == "shuffle seed":
            secret, subject = parts
            return digest(label, secret, unplaced[subject])
        return digest(label, *parts)

    for module in (entering, machines):
        patch(module, "new_keys", lambda: Keys(keys.randbytes(SECRET_SIZE)))
    patch(bots, "secrets", SimpleNamespace(randbits=Random(f"{seed} bots").getrandbits))
    patch(shuffle, "_subject", note_subject)
    patch(shuffle, "digest", digest_unplaced)


if __name__ == "__main__":
    seed_tables(os.environ["TABLE_SEED"])
    main()
