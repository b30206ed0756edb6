"""After a card key has gone: new piles, in which everyone keeps their hand and learns no other."""

from collections.abc import Sequence

from protocol.cards.elgamal import Cipher, plain
from protocol.cards.proofs import check_blinding, prove_blinding
from protocol.piles import Piles
from protocol.steps import Procedure, Step


def lose_keys(piles: Piles, heirs: dict[int, int]) -> None:
    """These nodes are out, and these take their seats. Their hands and the decks are lost."""
    piles.lose([slot for slot in piles.ciphers if piles.node_holding(slot) in (None, *heirs)])
    piles.keys = {node: key for node, key in piles.keys.items() if node not in heirs}
    piles.seat_nodes = [heirs.get(node, node) for node in piles.seat_nodes]


def rebuild(piles: Piles) -> Procedure[None]:
    """Fill the lost slots anew, pack by pack. It can be broken off and begun again at any step."""
    for pack in piles.state.packs():
        lost = [slot for slot in pack if slot in piles.lost]
        if not lost:
            continue
        kept = [slot for slot in pack if slot in piles.ciphers and slot not in piles.lost]
        in_sight = {piles.state.face(slot) for slot in pack if slot not in piles.ciphers}
        unseen = [plain(card) for card in pack if card not in in_sight]
        pile = yield from piles.mix(unseen, list(piles.keys))
        if kept:
            pile = yield from _strike_hands(piles, pile, kept)
        piles.ciphers.update(zip(lost, pile, strict=True))
        holders = [(slot, piles.state.holder(slot)) for slot in lost]
        yield from piles.deal([(slot, seat) for slot, seat in holders if seat is not None])
        piles.lost -= set(lost)


def _strike_hands(piles: Piles, pile: list[Cipher], hands: list[int]) -> Procedure[list[Cipher]]:
    """Decrypt blinded copies of the pile and the hands: equal values mark the cards to strike."""
    blinded = [*pile, *(piles.ciphers[slot] for slot in hands)]
    for node in piles.keys:
        blinded = (yield _blinding_step(node, blinded))[node]
    givers = [set(piles.keys)] * len(pile)
    givers += [{node for node in piles.keys if node == piles.node_holding(slot)} for slot in hands]
    marks = [cipher.b for cipher in (yield from piles.take_keys_off(blinded, givers))]
    in_hands = set(marks[len(pile) :])
    return [cipher for cipher, mark in zip(pile, marks, strict=False) if mark not in in_hands]


def _blinding_step(node: int, ciphers: Sequence[Cipher]) -> Step:
    return Step(
        "blind",
        [node],
        lambda node, context, sent: check_blinding(ciphers, sent, context),
        lambda node, context, keys: prove_blinding(keys.card_secret, ciphers, context),
    )
