"""The cards, as they are typed and as they are told."""

import re
from collections.abc import Iterable

from engines.sentences import Sentence, all_of
from engines.terms import UNKNOWN, Malformed

_RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a")
_LETTERS, _SIGNS = "cdsh", "♣♦♠♥"
_TO_SIGNS, _TO_LETTERS = str.maketrans(_LETTERS, _SIGNS), str.maketrans(_SIGNS, _LETTERS)

WORDS = [rank + suit for suit in _LETTERS for rank in _RANKS]  # by card
UNSEEN = "?"


def word_for(card: int) -> str:
    return UNSEEN if card == UNKNOWN else WORDS[card]


def shown(word: str) -> str:
    """`qs` is Q♠."""
    return word.translate(_TO_SIGNS).upper()


def told(cards: Iterable[int]) -> str:
    return all_of(shown(word_for(card)) for card in sorted(cards))


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text.lower())


def read_card(word: str) -> int:
    """The suit may come first or be its sign, and a ten may be `t`."""
    plain = word.translate(_TO_LETTERS).replace("t", "10")
    for spelling in (plain, plain[1:] + plain[:1]):
        if spelling in WORDS:
            return WORDS.index(spelling)
    raise Malformed(
        Sentence(
            "hearts.no-card",
            "'{word}' is not a card: type its rank and suit, such as `{example}`",
            word=word,
            example="10h",
        )
    )
