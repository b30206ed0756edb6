"""What a set of keys can learn of a table's hidden cards."""

from itertools import combinations

from protocol.cards.elgamal import decrypt
from protocol.cards.group import card_point
from protocol.messages import AMEND, mask_of


def slots_opened_by(secrets, piles):
    """The hidden slots that any sum of these card secrets decrypts to a card."""
    cards = {card_point(card) for pack in piles.state.packs() for card in pack}
    sums = [sum(some) for n in range(len(secrets) + 1) for some in combinations(secrets, n)]
    return {
        slot
        for slot, cipher in piles.ciphers.items()
        if any(decrypt(secret, cipher) in cards for secret in sums)
    }


def check_knows_only_its_own(table, *, try_keys):
    """A node knows the open cards, those its seats have seen, and no others."""
    piles = table.log.referee.piles
    state, hidden = piles.state, piles.ciphers.keys() - piles.lost
    seats = sum(1 << seat for seat, node in enumerate(piles.seat_nodes) if node in table.voices)
    known = {
        slot: state.face(slot) for slot in range(len(state.record.face)) if state.face(slot) >= 0
    }
    assert len(set(known.values())) == len(known), "one card is in two places"
    motions = [step[0].payload[0] for step in table.log.steps if step[0].kind == AMEND]
    taken = mask_of(seat for kind, seat, *_ in motions if kind == "seat")
    # It may have had a seat that was taken, and cannot unlearn those cards. Its keys tell more.
    eyes = seats | taken
    assert all(state.record.seen[slot] & eyes for slot in known), "it knows an unseen card"
    own = {slot for slot in hidden if piles.node_holding(slot) in table.voices}
    assert own <= known.keys(), "it cannot see its own hand"
    if try_keys and not set(piles.keys) <= set(table.voices):
        secrets = [keys.card_secret for keys in table.voices.values()]
        assert slots_opened_by(secrets, piles) - piles.lost == own, "its keys open another's card"
