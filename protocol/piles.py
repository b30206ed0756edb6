"""The hidden slots of a game as ciphers, and the steps that shuffle, deal, show and pass them.

A card in a deck is under the sum of all remaining nodes' keys; one in a hand, under its holder's.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from engines.terms import UNKNOWN, Plain
from protocol.cards import proofs
from protocol.cards.elgamal import Cipher, decrypt, plain, public_key, strip
from protocol.cards.group import Point, card_point, total
from protocol.cards.shuffle import check_shuffle, prove_shuffle
from protocol.chance import Lots, permuted
from protocol.keys import Keys
from protocol.steps import Procedure, Step
from protocol.wire import Many, pack, read

if TYPE_CHECKING:
    from engines.game import State


class Piles:
    def __init__(
        self, state: "State[Any]", lots: Lots, keys: Sequence[Point], seat_nodes: Sequence[int]
    ) -> None:
        self.state = state
        self.keys = dict(enumerate(keys))  # of the remaining nodes
        self.seat_nodes = list(seat_nodes)
        self.ciphers: dict[int, Cipher] = {}  # by slot
        self.lost: set[int] = set()  # slots under a key that has gone
        self.moving: dict[int, int] = {}  # slots still under the key of their seat's last node
        self.shuffles = 0
        self._lots = lots
        self._secrets: dict[Point, int] = {}  # by card key
        self._cards = {card_point(card): card for pack in state.packs() for card in pack}

    def node_holding(self, slot: int) -> int | None:
        seat = self.state.holder(slot)
        return None if seat is None else self.moving.get(slot, self.seat_nodes[seat])

    def unlock(self, secret: int) -> None:
        """See the hands under this key, now and from now on."""
        self._secrets[public_key(secret)] = secret
        self._look()

    def restore(self, state: "State[Any]", ciphers: dict[int, Cipher]) -> None:
        self.state, self.ciphers = state, ciphers
        self._look()

    def add_key(self, node: int, key: Point) -> None:
        """The decks must come under it too, so they are rebuilt."""
        self.keys[node] = key
        self.lose(slot for slot in self.ciphers if self.node_holding(slot) is None)

    def lose(self, slots: Iterable[int]) -> None:
        self.lost.update(slots)
        self.state.forget(sorted(self.lost))
        self.moving = {slot: node for slot, node in self.moving.items() if slot not in self.lost}

    def give(self, seat: int, node: int) -> None:
        """Its hand follows in `move_hands`."""
        hidden = self.ciphers.keys() - self.lost
        hand = [slot for slot in self.state.hand(seat) if slot in hidden]
        self.moving = dict.fromkeys(hand, self.seat_nodes[seat]) | self.moving
        self.seat_nodes[seat] = node

    def move_hands(self) -> Procedure[None]:
        for slot in sorted(self.moving):
            seat = self.state.holder(slot)
            assert seat is not None
            yield from self.hand_over(slot, seat)
            del self.moving[slot]

    def shuffle(self, slots: Sequence[int], seat: int | None) -> Procedure[None]:
        node = None if seat is None else self.seat_nodes[seat]
        ciphers = [self.ciphers.get(slot) or plain(self.state.face(slot)) for slot in slots]
        mixed = yield from self.mix(ciphers, list(self.keys) if node is None else [node])
        self.state.learn(dict.fromkeys(slots, UNKNOWN))
        self._keep(dict(zip(slots, mixed, strict=True)), node)

    def mix(self, ciphers: Sequence[Cipher], nodes: Sequence[int]) -> Procedure[list[Cipher]]:
        """Each of these nodes shuffles in turn, and then a public seed does."""
        key = total(self.keys[node] for node in nodes)
        for node in nodes:
            ciphers = (yield _shuffle_step(node, key, ciphers))[node]
        seed = yield from self._lots.cast()
        self.shuffles += 1
        return [ciphers[index] for index in permuted(seed, len(ciphers))]

    def deal(self, cards: Sequence[tuple[int, int]]) -> Procedure[None]:
        """Every node but its receiver takes its key off each hidden card."""
        receivers = {slot: self.seat_nodes[seat] for slot, seat in cards if slot in self.ciphers}
        ciphers = [self.ciphers[slot] for slot in receivers]
        givers = [self.keys.keys() - {node} for node in receivers.values()]
        stripped = yield from self.take_keys_off(ciphers, givers)
        for (slot, node), cipher in zip(receivers.items(), stripped, strict=True):
            self._keep({slot: cipher}, node)

    def take_keys_off(
        self, ciphers: Sequence[Cipher], givers: Sequence[set[int]]
    ) -> Procedure[list[Cipher]]:
        """One step in which, for each cipher, these nodes give their decryption shares."""
        due = {
            node: [cipher for cipher, nodes in zip(ciphers, givers, strict=True) if node in nodes]
            for node in self.keys
        }
        given = yield Step(
            "shares",
            [node for node in due if due[node]],
            lambda node, context, sent: proofs.check_shares(
                self.keys[node], due[node], sent, context
            ),
            lambda node, context, keys: proofs.prove_shares(keys.card_secret, due[node], context),
        )
        shares = {node: iter(given[node]) for node in given}
        return [
            strip(cipher, [next(shares[node]) for node in nodes])
            for cipher, nodes in zip(ciphers, givers, strict=True)
        ]

    def show(self, slots: Sequence[int]) -> Procedure[None]:
        due = {node: [slot for slot in slots if self._is_with(slot, node)] for node in self.keys}
        shown = yield Step(
            "show",
            [node for node in due if due[node]],
            lambda node, context, sent: self.check_showing(node, context, sent, due[node]),
            lambda node, context, keys: self.prove_showing(keys, context, due[node]),
        )
        for faces in shown.values():
            self.open(faces)

    def prove_showing(self, keys: Keys, context: bytes, slots: Sequence[int]) -> Plain:
        """The faces of those of these slots that are hidden, and a proof of them."""
        hidden = [slot for slot in slots if slot in self.ciphers]
        if not hidden:
            return ()
        faces = [self.state.face(slot) for slot in hidden]
        ciphers = [self.ciphers[slot] for slot in hidden]
        return faces, proofs.prove_shown(keys.card_secret, ciphers, faces, context)

    def check_showing(
        self, node: int, context: bytes, sent: Plain, slots: Sequence[int]
    ) -> dict[int, int]:
        hidden = [slot for slot in slots if slot in self.ciphers]
        if not hidden:
            read(sent, ())
            return {}
        faces, proof = read(sent, (Many(range(len(self._cards)), len(hidden)), object))
        ciphers = [self.ciphers[slot] for slot in hidden]
        proofs.check_shown(self.keys[node], ciphers, faces, proof, context)
        return dict(zip(hidden, faces, strict=True))

    def open(self, faces: Mapping[int, int]) -> None:
        self.state.learn(faces)
        for slot in faces:
            del self.ciphers[slot]

    def hand_over(self, slot: int, seat: int) -> Procedure[None]:
        giver, receiver = self.node_holding(slot), self.seat_nodes[seat]
        if slot not in self.ciphers or giver is None or giver == receiver:
            return
        cipher, key = self.ciphers[slot], self.keys[receiver]
        passed = yield Step(
            "pass",
            [giver],
            lambda node, context, sent: proofs.check_pass(
                self.keys[node], cipher, key, sent, context
            ),
            lambda node, context, keys: proofs.prove_pass(keys.card_secret, cipher, key, context),
        )
        self._keep({slot: passed[giver]}, receiver)

    def _is_with(self, slot: int, node: int) -> bool:
        """Whether this slot is hidden under this node's key alone."""
        return slot in self.ciphers and slot not in self.lost and self.node_holding(slot) == node

    def _look(self) -> None:
        for node in self.keys:
            self._keep({s: c for s, c in self.ciphers.items() if self._is_with(s, node)}, node)

    def _keep(self, ciphers: Mapping[int, Cipher], holder: int | None) -> None:
        self.ciphers.update(ciphers)
        if holder is not None and (secret := self._secrets.get(self.keys[holder])):
            self.state.learn({s: self._cards[decrypt(secret, c)] for s, c in ciphers.items()})


def _shuffle_step(node: int, key: Point, ciphers: Sequence[Cipher]) -> Step:
    """Its author skips the check, which is the costliest of all and comes after the sending."""
    own: dict[bytes, bytes] = {}  # by context

    def compose(node: int, context: bytes, keys: Keys) -> Plain:
        payload = prove_shuffle(keys.card_secret, key, ciphers, context)
        own[context] = pack(payload)
        return payload

    def check(node: int, context: bytes, sent: Plain) -> list[Cipher]:
        if context in own and own[context] == pack(sent):
            return [Cipher(*halves) for halves in sent[0]]
        return check_shuffle(key, ciphers, sent, context)

    return Step("shuffle", [node], check, compose)
