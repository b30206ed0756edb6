"""What the pieces are called, on the screen and in commands."""

from collections import Counter
from collections.abc import Iterable, Sequence

from engines.crazy.dice import ROLLS
from engines.crazy.parts import Building
from engines.crazy.pieces import ANY_OF_RANK, ANY_OF_SUIT, JOKER, MARKET, RANKS
from engines.english import counted, listed

RESOURCE_NAMES = ("gold", "stone", "wood", "VP")
KIND_NAMES = ("mine", "quarry", "sawmill", "castle", "market")
SUIT_NAMES = ("diamond", "spade", "club", "heart")
SUIT_SIGNS = "♦♠♣♥"
RANK_SIGNS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
EVENT_NAMES = ("bandit", "inspector", "arsonist", "tax audit", "alchemy", "bribe")
EVENT_VERBS = ("steal", "demolish", "burn", "audit", "swap", "bribe")


def percent(odds: int) -> str:
    return f"{odds / ROLLS:.0%}" if odds != 1 else "0.5%"


def card_name(card: int) -> str:
    return "★" if card >= JOKER else SUIT_SIGNS[card // RANKS] + RANK_SIGNS[card % RANKS]


def card_names(cards: Iterable[int]) -> str:
    return " ".join("joker" if card >= JOKER else card_name(card) for card in cards)


def card_word(card: int) -> str:
    """A card as it is typed."""
    if card >= JOKER:
        return "joker" if card == JOKER else "joker2"
    return SUIT_NAMES[card // RANKS][0] + RANK_SIGNS[card % RANKS].lower()


def wish_name(wish: int) -> str:
    if wish >= ANY_OF_RANK:
        return f"any {RANK_SIGNS[wish - ANY_OF_RANK]}"
    return f"any {SUIT_NAMES[wish - ANY_OF_SUIT]}" if wish >= ANY_OF_SUIT else card_names([wish])


def wish_names(wishes: Iterable[int]) -> list[str]:
    """Several cards of one suit are counted, as in `3 clubs`."""
    names = []
    for wish, times in Counter(wishes).items():
        if times > 1 and ANY_OF_SUIT <= wish < ANY_OF_RANK:
            names.append(counted(times, SUIT_NAMES[wish - ANY_OF_SUIT]))
        else:
            names += [wish_name(wish)] * times
    return names


def wish_word(wish: int) -> str:
    return wish_name(wish).lower() if wish >= ANY_OF_SUIT else card_word(wish)


def piles(goods: Sequence[int]) -> list[str]:
    return [f"{units} {name}" for units, name in zip(goods, RESOURCE_NAMES, strict=True) if units]


def goods_name(goods: Sequence[int]) -> str:
    return listed(piles(goods))


def building_cards(building: Building) -> str:
    """Such as `♥5 ★6`, where a joker stands for the six, or `4×Q` for a market."""
    if building.kind == MARKET:
        jokers = sum(card >= JOKER for card in building.cards)
        return f"4×{RANK_SIGNS[building.low - 1]}{'★' * jokers}"
    return " ".join(
        card_name(card) + (RANK_SIGNS[meant % RANKS] if card >= JOKER else "")
        for card, meant in zip(building.cards, building.declared() or (), strict=True)
    )


def building_name(building: Building) -> str:
    return f"{KIND_NAMES[building.kind]} {building_cards(building)}"


def building_words(building: Building) -> str:
    """The cards as they are typed after `build`."""
    return " ".join(
        card_word(card) + (f"={card_word(meant)}" if card >= JOKER else "")
        for card, meant in zip(building.cards, building.declared() or (), strict=True)
    )
