"""The trade that is being put together, or else is on the table, as data."""

from collections.abc import Sequence
from typing import NamedTuple

from engines.crazy.parts import TradeTerms
from engines.crazy.pieces import ANY_OF_RANK, ANY_OF_SUIT
from engines.crazy.words import (
    RANK_SIGNS,
    wish_name,
)
from node.view.crazy.picking import DraftMove
from node.view.crazy.pieces import Built, CardFace, Stock, as_built, face_of, stocks_of


class TradeSide(NamedTuple):
    """What one side of a trade gives."""

    seat: int
    goods: Sequence[Stock]
    faces: Sequence[CardFace]
    buildings: Sequence[Built]


def _wished(wish: int) -> CardFace:
    if wish >= ANY_OF_RANK:
        return CardFace(wish_name(wish), None, RANK_SIGNS[wish - ANY_OF_RANK])
    if wish >= ANY_OF_SUIT:
        return CardFace(wish_name(wish), wish - ANY_OF_SUIT, "")
    return face_of(wish)


def trade_sides(draft: DraftMove) -> list[TradeSide]:
    view, offer = draft.view, draft.view.offer()
    if draft.partner is not None:
        move = draft.read(draft.line)
        terms = TradeTerms.from_args(move.args) if move else TradeTerms(draft.partner)
        offer = view.actor, terms, view.faces(move.cards if move else ())
    if not offer:
        return []
    proposer, terms, cards = offer
    sides = (
        (proposer, terms.gives, map(face_of, cards)),
        (terms.partner, terms.wants, map(_wished, terms.wishes)),
    )
    return [
        TradeSide(
            seat,
            stocks_of(f"less {seat}", goods, goods),
            list(faces),
            [as_built(view, b) for b in view.buildings(seat) if b.cards[0] in terms.buildings],
        )
        for seat, goods, faces in sides
    ]
