"""What the lot, a deal or a show has brought, in sentences for the log."""

from collections.abc import Iterator, Sequence

from engines.lands.position import LandsPosition
from engines.record import UNKNOWN
from engines.sentences import Sentence
from engines.terms import Chance, Deal, Show


def tell_request(before: LandsPosition, after: LandsPosition, names: Sequence[str]) -> list[str]:
    match before.awaits():
        case Chance():
            name = names[after.active]
            return [Sentence("lands.goes-first", "{name} is drawn to go first.", name=name)]
        case Deal(cards):
            slots = [slot for slot, _ in cards]
            return [*_returns(after, slots, names), *_losses(after, slots, names)]
        case Show(shown):
            return [*_losses(after, shown, names)]
    return []


def _returns(view: LandsPosition, slots: Sequence[int], names: Sequence[str]) -> Iterator[str]:
    """Other draws go untold: they are routine, and the log is a few lines high."""
    for slot in filter(view.is_open, slots):
        yield Sentence(
            "lands.looter-returns",
            "{name} draws {card}, back from looting.",
            name=names[view.owner(slot)],
            card=view.card(slot).name,
        )


def _losses(view: LandsPosition, slots: Sequence[int], names: Sequence[str]) -> Iterator[str]:
    for slot in slots:
        if slot not in view.graveyard(seat := view.owner(slot)):
            continue
        if view.face(slot) == UNKNOWN:
            yield Sentence(
                "lands.hand-full-unseen",
                "{name}'s hand is full, so it goes to the graveyard.",
                name=names[seat],
            )
        else:
            yield Sentence(
                "lands.hand-full",
                "{name}'s hand is full, so {card} goes to the graveyard.",
                name=names[seat],
                card=view.card(slot).name,
            )
