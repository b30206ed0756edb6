"""Resources, cards and buildings as data."""

from collections.abc import Sequence
from typing import NamedTuple

from engines.crazy.parts import Building
from engines.crazy.phrases import card_word
from engines.crazy.pieces import JOKER, RANKS, VP
from engines.crazy.record import GOAL
from engines.crazy.state import CrazyState
from engines.crazy.story import production
from engines.crazy.words import (
    RANK_SIGNS,
    RESOURCE_NAMES,
    SUIT_SIGNS,
    building_cards,
    building_name,
    card_names,
    percent,
)


class Stock(NamedTuple):
    target: str
    sign: str
    name: str
    units: int
    goal: int | None
    change: int  # that the typed move would make


class CardFace(NamedTuple):
    """A card, what a joker stands for, or all that an offer says of a card that it asks for."""

    label: str
    suit: int | None  # after the four suits, the jokers
    rank: str
    is_wild: bool = False


class Built(NamedTuple):
    target: str
    name: str
    cards: str
    odds: str
    produced: str  # why it did on the latest roll, if it did
    word: str  # to look at it by
    kind: int
    faces: Sequence[CardFace]


def stocks_of(target: str, now: Sequence[int], then: Sequence[int]) -> list[Stock]:
    return [
        Stock(
            f"{target} {n}",
            SUIT_SIGNS[n],
            name,
            now[n],
            GOAL if n == VP else None,
            then[n] - now[n],
        )
        for n, name in enumerate(RESOURCE_NAMES)
    ]


def face_of(card: int) -> CardFace:
    suit, place = divmod(card, RANKS)
    return CardFace(card_names([card]), suit, RANK_SIGNS[place] * (card < JOKER))


def as_built(view: CrazyState, building: Building) -> Built:
    harvested = any(view.harvest) and building.owner == view.record.roller
    meanings = zip(building.cards, building.declared() or (), strict=True)
    return Built(
        target=f"building {building.cards[0]}",
        name=building_name(building),
        cards=building_cards(building),
        odds=percent(building.odds) if building.odds else "",
        produced=(harvested and production(building, view.dice)) or "",
        word=card_word(building.cards[0]),
        kind=building.kind,
        faces=[face_of(meant)._replace(is_wild=card >= JOKER) for card, meant in meanings],
    )
