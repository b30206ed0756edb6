"""The nouns of a command, to write and to read. They are the same in every language."""

import re
from collections.abc import Collection, Sequence

from engines.crazy.parts import Building
from engines.crazy.pieces import ANY_OF_RANK, ANY_OF_SUIT, JOKER, RANKS
from engines.crazy.words import RANK_SIGNS, SUIT_SIGNS
from engines.sentences import Sentence, one_of
from engines.terms import Malformed

TYPED_RESOURCES = ("gold", "stone", "wood", "vp")
TYPED_KINDS = ("mine", "quarry", "sawmill", "castle", "market")
TYPED_SUITS = ("diamond", "spade", "club", "heart")
EVENT_VERBS = ("steal", "demolish", "burn", "audit", "swap", "bribe")


def _numbered(names: Sequence[str], plural: str = "") -> dict[str, int]:
    return {name.lower() + end: n for n, name in enumerate(names) for end in ("", plural)}


_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_SUIT_MARKS = _numbered("dsch") | _numbered(SUIT_SIGNS) | _numbered("♢♤♧♡")
_RANK_MARKS = _numbered(RANK_SIGNS) | {"t": 9, "1": 0}

RESOURCE_WORDS = _numbered(TYPED_RESOURCES, "s") | _numbered("gswv") | {"point": 3, "points": 3}
KIND_WORDS = _numbered(TYPED_KINDS) | {"goldmine": 0}
SUIT_WORDS = _numbered(TYPED_SUITS, "s") | _numbered(SUIT_SIGNS)
RANK_WORDS = _RANK_MARKS | _numbered(_RANK_NAMES.split(), "s") | {"sixes": 5}  # ace is 0
CARD_WORDS = {"joker": JOKER, "joker1": JOKER, "jk": JOKER, "★": JOKER, "joker2": JOKER + 1} | {
    word: suit * RANKS + rank
    for suit_mark, suit in _SUIT_MARKS.items()
    for rank_mark, rank in _RANK_MARKS.items()
    for word in (suit_mark + rank_mark, rank_mark + suit_mark)
}


def card_word(card: int) -> str:
    if card >= JOKER:
        return "joker" if card == JOKER else "joker2"
    return TYPED_SUITS[card // RANKS][0] + RANK_SIGNS[card % RANKS].lower()


def wish_word(wish: int) -> str:
    if wish >= ANY_OF_RANK:
        return f"any {RANK_SIGNS[wish - ANY_OF_RANK].lower()}"
    return f"any {TYPED_SUITS[wish - ANY_OF_SUIT]}" if wish >= ANY_OF_SUIT else card_word(wish)


def pile_words(goods: Sequence[int]) -> list[str]:
    return [f"{units} {word}" for units, word in zip(goods, TYPED_RESOURCES, strict=True) if units]


def building_word(building: Building) -> str:
    """A building that stands."""
    return f"{TYPED_KINDS[building.kind]} {card_word(building.cards[0])}"


def building_words(building: Building) -> str:
    """The cards that follow `build`."""
    return " ".join(
        card_word(card) + (f"={card_word(meant)}" if card >= JOKER else "")
        for card, meant in zip(building.cards, building.declared() or (), strict=True)
    )


def words_in(text: str) -> list[str]:
    """Lower case, without commas, and without the mark that makes a suit an emoji."""
    return text.casefold().replace("\ufe0f", "").replace(",", " ").split()


def split_at(words: Sequence[str], keywords: Collection[str]) -> tuple[list[str], list[str]]:
    """The words before the first keyword, and those after it."""
    place = next((i for i, word in enumerate(words) if word in keywords), len(words))
    return list(words[:place]), list(words[place + 1 :])


def number_in(word: str) -> int | None:
    return int(word) if re.fullmatch(r"[0-9]{1,3}", word) else None


def read_card(word: str) -> int:
    if word not in CARD_WORDS:
        examples = one_of(["h5", "5h", "♥5", "10s", "qd", "joker"])
        raise Malformed(
            Sentence(
                "crazy.not-a-card",
                "'{word}' is not a card: type cards as {examples}",
                word=word,
                examples=examples,
            )
        )
    return CARD_WORDS[word]
