"""What the pieces are called on the screen. `phrases` has them as they are typed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce

from engines.crazy.dice import ROLLS
from engines.crazy.parts import Building
from engines.crazy.pieces import ANY_OF_RANK, ANY_OF_SUIT, JOKER, MARKET, RANKS, YIELD
from engines.sentences import Sentence, all_of

RESOURCE_NAMES = (
    Sentence("crazy.resource.gold", "gold"),
    Sentence("crazy.resource.stone", "stone"),
    Sentence("crazy.resource.wood", "wood"),
    Sentence("crazy.resource.vp", "VP"),
)
KIND_NAMES = (
    Sentence("crazy.kind.mine", "mine"),
    Sentence("crazy.kind.quarry", "quarry"),
    Sentence("crazy.kind.sawmill", "sawmill"),
    Sentence("crazy.kind.castle", "castle"),
    Sentence("crazy.kind.market", "market"),
)
SUIT_NAMES = (
    Sentence("crazy.suit.diamond", "diamond"),
    Sentence("crazy.suit.spade", "spade"),
    Sentence("crazy.suit.club", "club"),
    Sentence("crazy.suit.heart", "heart"),
)
EVENT_NAMES = (
    Sentence("crazy.event.bandit", "bandit"),
    Sentence("crazy.event.inspector", "inspector"),
    Sentence("crazy.event.arsonist", "arsonist"),
    Sentence("crazy.event.tax-audit", "tax audit"),
    Sentence("crazy.event.alchemy", "alchemy"),
    Sentence("crazy.event.bribe", "bribe"),
)
JOKER_NAME = Sentence("crazy.joker", "joker")
ORIGINAL_RULES = Sentence(
    "crazy.variant.original",
    "Original rules: demolish whenever you are asked for a move, and buy or swap with cards too.",
)
TAME_JOKERS = Sentence(
    "crazy.variant.tame", "Tame jokers: a joker cannot double the card beside it."
)
SUIT_SIGNS = "♦♠♣♥"
RANK_SIGNS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


def percent(odds: int) -> str:
    return f"{odds / ROLLS:.0%}"


def with_chance(thing: str, chance: str) -> str:
    return Sentence("crazy.with-chance", "{thing} ({chance})", thing=thing, chance=chance)


def card_name(card: int) -> str:
    return "★" if card >= JOKER else SUIT_SIGNS[card // RANKS] + RANK_SIGNS[card % RANKS]


def card_names(cards: Iterable[int]) -> str:
    first, *rest = [JOKER_NAME if card >= JOKER else card_name(card) for card in cards] or [""]
    return reduce(lambda a, b: Sentence("crazy.cards", "{a} {b}", a=a, b=b), rest, first)


def suit_count(suit: int, count: int) -> str:
    return (
        Sentence("crazy.count.diamonds", "{count} diamond", "{count} diamonds", count=count),
        Sentence("crazy.count.spades", "{count} spade", "{count} spades", count=count),
        Sentence("crazy.count.clubs", "{count} club", "{count} clubs", count=count),
        Sentence("crazy.count.hearts", "{count} heart", "{count} hearts", count=count),
    )[suit]


def wish_name(wish: int) -> str:
    if wish >= ANY_OF_RANK:
        return Sentence("crazy.any-of-rank", "any {rank}", rank=RANK_SIGNS[wish - ANY_OF_RANK])
    if wish >= ANY_OF_SUIT:
        return Sentence("crazy.any-of-suit", "any {suit}", suit=SUIT_NAMES[wish - ANY_OF_SUIT])
    return card_names([wish])


def wish_names(wishes: Iterable[int]) -> list[str]:
    """Several cards of one suit are counted, as in `3 clubs`."""
    names = []
    for wish, times in Counter(wishes).items():
        if times > 1 and ANY_OF_SUIT <= wish < ANY_OF_RANK:
            names.append(suit_count(wish - ANY_OF_SUIT, times))
        else:
            names += [wish_name(wish)] * times
    return names


def pile_name(resource: int, count: int) -> str:
    """English has one form for any number of these, but other languages have more."""
    return (
        Sentence("crazy.count.gold", "{count} gold", "{count} gold", count=count),
        Sentence("crazy.count.stone", "{count} stone", "{count} stone", count=count),
        Sentence("crazy.count.wood", "{count} wood", "{count} wood", count=count),
        Sentence("crazy.count.vp", "{count} VP", "{count} VP", count=count),
    )[resource]


def pile_names(goods: Sequence[int]) -> list[str]:
    return [pile_name(resource, units) for resource, units in enumerate(goods) if units]


def goods_name(goods: Sequence[int]) -> str:
    return all_of(pile_names(goods))


def yield_name(kind: int) -> str:
    if kind == MARKET:
        return Sentence("crazy.market-yield", "a better bank rate")
    return pile_name(kind, int(YIELD[kind]))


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
    kind, cards = KIND_NAMES[building.kind], building_cards(building)
    return Sentence("crazy.building", "{kind} {cards}", kind=kind, cards=cards)
