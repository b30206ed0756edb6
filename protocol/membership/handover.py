"""Leaving on purpose: a node seals its secrets to an heir, which speaks for it from then on."""

from nacl.exceptions import CryptoError
from nacl.public import Box
from nacl.signing import VerifyKey

from engines.sentences import Sentence
from engines.terms import Plain
from protocol.cards.group import digest
from protocol.charter import MAX_MEMBERS, NODE
from protocol.effects import Effects, Left, Save
from protocol.gate import Note
from protocol.keys import SECRET_SIZE, Keys
from protocol.log import Log
from protocol.peers import HELD, Peers, has_caught_up, mandate_text
from protocol.referee import next_node
from protocol.wire import Blob, Many, Unreadable, pack, read, unpack


class Handover:
    """Both sides of it: our own leaving, and the nodes that have left their keys to us."""

    def __init__(self, log: Log, peers: Peers, node: int, keys: Keys) -> None:
        self._log, self._peers, self._node, self._keys = log, peers, node, keys
        self.voices = {node: keys}  # the nodes that we speak for, our own first
        self.heir: int | None = None  # once there is one, we sign nothing more for the log
        self.done = False
        log.unlock(keys.card_secret)
        log.when_unseated(self._forget)

    def adopt(self, secret: bytes) -> int:
        keys, charter = Keys(secret), self._log.charter
        node = charter.node_of(keys.public)
        if node is None or charter.members[node].card_key != keys.card_key:
            raise Unreadable(
                Sentence("handover.foreign-keys", "it holds keys that are not the charter's")
            )
        self.voices[node] = keys
        if node != self._node:
            self._peers.inherited[node] = self._node
        self._log.unlock(keys.card_secret)
        return node

    def mandates(self) -> tuple[tuple[int, bytes], ...]:
        """For our beats. Only a node that has a leaver's key can sign one, so it is the receipt."""
        text = mandate_text(self._log.charter, self._node)
        return tuple(
            (node, b"" if node == self._node else keys.signing.sign(text).signature)
            for node, keys in self.voices.items()
            if self.heir is None
        )

    def choose_heir(self, others: list[int]) -> Effects:
        speakers = {self._peers.speaker(node) for node in others if self._peers.is_here(node)}
        if candidates := sorted(speakers - {self.heir, self._node}):
            self.heir = next_node(self._node, candidates)
            yield Save(("leaving", self.heir))
        else:
            yield Left(self._node, None)

    def offer(self) -> Plain:
        assert self.heir is not None
        secrets = pack([keys.secret for keys in self.voices.values()])
        nonce = digest("handover nonce", self._keys.secret, self.heir, secrets)[: Box.NONCE_SIZE]
        sealed = bytes(self._box(self.heir).encrypt(secrets, nonce))
        return self.heir, list(self.voices), sorted(self._log.held), sealed

    def on_offer(self, note: Note, others: list[int]) -> Effects:
        heir, voices, held, sealed = read(
            note.content, (NODE, Many(NODE, MAX_MEMBERS), HELD, bytes)
        )
        leaver = note.message.author
        # Until we hold all that the leaver has signed, we might sign a second message for it.
        ready = has_caught_up(self._log, note.message.step, frozenset(held))
        if leaver == self.heir:  # it is leaving too and takes no more keys, so this is its answer
            yield from self.finish(leaver) if self._node in voices else self.choose_heir(others)
        elif heir == self._node and self.heir is None and ready:
            # Its own key comes last, as with that we stop listening to it.
            for secret in reversed(self._unseal(leaver, sealed)):
                if secret not in [keys.secret for keys in self.voices.values()]:
                    node = self.adopt(secret)
                    yield Save(("voice", secret))
                    yield Left(node, self._node)

    def finish(self, heir: int) -> Effects:
        self.done = True
        yield Save(("left",))
        yield Left(self._node, heir)

    def _forget(self, node: int) -> None:
        if self._peers.inherited.pop(node, None) is not None:
            del self.voices[node]

    def _unseal(self, leaver: int, sealed: bytes) -> Plain:
        try:
            secrets = unpack(self._box(leaver).decrypt(sealed))
        except CryptoError:
            raise Unreadable(Sentence("handover.not-ours", "it was not sealed for us")) from None
        return read(secrets, Many(Blob(SECRET_SIZE), MAX_MEMBERS))

    def _box(self, other: int) -> Box:
        theirs = VerifyKey(self._log.charter.members[other].key).to_curve25519_public_key()
        return Box(self._keys.signing.to_curve25519_private_key(), theirs)
