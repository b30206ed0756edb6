"""Reading a list of things, such as `2 wood, h5, any club and castle h3`.

Every word is part of a thing, or the list is refused: a word that was skipped could turn a trade
into a gift.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from engines.crazy.phrases import (
    CARD_WORDS,
    KIND_WORDS,
    RANK_WORDS,
    RESOURCE_WORDS,
    SUIT_WORDS,
    number_in,
)
from engines.crazy.pieces import ANY_OF_RANK, ANY_OF_SUIT, RANKS
from engines.sentences import Sentence, one_of
from engines.terms import Malformed


def _either(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(words)})"


_NUMBER_NAMES = "one two three four five six seven eight nine ten"
_NUMBERS = {name: number for number, name in enumerate(_NUMBER_NAMES.split(), 1)}
_COUNT = _either(["[0-9]{1,3}", *_NUMBERS])
_CARD, _SUIT, _RANK = map(_either, (CARD_WORDS, SUIT_WORDS, RANK_WORDS))
_RANK_NAME = _either(word for word in RANK_WORDS if len(word) > 2)
_ARTICLE = "(?:(?:an?|the|(?P<whose>my|your)) )?"
_HOW_MANY = f"(?:an? |the |(?P<count>{_COUNT}) )?(?:(?:of )?(?P<whose>my|your) )?"

# Each begins a list, in which every word is followed by a space. The first that fits is taken.
_FORMS = [
    re.compile(f"(?:and )?{form} ")
    for form in (
        f"{_ARTICLE}(?P<rank>{_RANK}) of (?P<suit>{_SUIT})",
        f"(?:any |1 (?!gold)|one |{_ARTICLE})(?:gold (?=mine ))?(?P<kind>{_either(KIND_WORDS)})"
        f"(?: (?P<card>{_CARD}))?",
        f"{_HOW_MANY}(?P<resource>{_either(RESOURCE_WORDS)})",
        f"(?:any (?=joker))?{_HOW_MANY}(?:cards? )?(?P<card>{_CARD})(?: card)?",
        f"(?:any )?{_HOW_MANY}(?P<suit>{_SUIT})(?: cards?)?",
        f"{_HOW_MANY}(?:any |(?={_RANK_NAME} ))(?P<rank>{_RANK})",
        f"{_HOW_MANY}any (?P<suit>{_SUIT})",
    )
]
_LEAD_IN = {"a", "an", "and", "any", "the", "my", "your", "of"}


@dataclass
class Things:
    goods: list[int] = field(default_factory=lambda: [0, 0, 0, 0])
    cards: list[int] = field(default_factory=list)
    wishes: list[int] = field(default_factory=list)  # for a card of some suit or rank
    buildings: list[tuple[int, list[int]]] = field(default_factory=list)  # a kind, and its cards

    def add(self, parts: dict[str, str]) -> None:
        count = parts.get("count", "1")
        units = _NUMBERS.get(count) or int(count)
        match parts:
            case {"kind": kind}:
                named = [CARD_WORDS[parts["card"]]] if "card" in parts else []
                self.buildings.append((KIND_WORDS[kind], named))
            case {"resource": resource}:
                self.goods[RESOURCE_WORDS[resource]] += units
            case {"card": card}:
                self.cards += [CARD_WORDS[card]] * units
            case {"rank": rank, "suit": suit}:
                self.cards.append(SUIT_WORDS[suit] * RANKS + RANK_WORDS[rank])
            case {"suit": suit}:
                self.wishes += [ANY_OF_SUIT + SUIT_WORDS[suit]] * units
            case {"rank": rank}:
                self.wishes += [ANY_OF_RANK + RANK_WORDS[rank]] * units


def read_things(words: Sequence[str], whose: str = "my") -> Things:
    """A thing named again adds up. `whose` is the word for their owner: my, or your."""
    things = Things()
    left = "" if [*words] == ["nothing"] else "".join(f"{word} " for word in words)
    while left:
        if not (found := next(filter(None, (form.match(left) for form in _FORMS)), None)):
            raise Malformed(_why_not(left.split()))
        parts = {name: word for name, word in found.groupdict().items() if word}
        if parts.get("whose", whose) != whose:
            raise Malformed(
                Sentence(
                    "crazy.wrong-side",
                    "'{word}' is on the wrong side: what you give comes first, as in {example}",
                    word=parts["whose"],
                    example="my wood for your gold",
                )
            )
        things.add(parts)
        left = left[found.end() :]
    return things


def read_goods(words: Sequence[str]) -> tuple[int, ...]:
    things = read_things(words)
    if things.cards or things.wishes or things.buildings:
        raise Malformed(
            Sentence(
                "crazy.only-resources",
                "only resources will do here, as in: {example}",
                example="2 wood 1 gold",
            )
        )
    return tuple(things.goods)


def _why_not(words: Sequence[str]) -> str:
    """These words do not begin with a thing."""
    numbers = [word for word in words if number_in(word) is not None or word in _NUMBERS]
    noun = next((word for word in words if word not in _LEAD_IN and word not in numbers), None)
    if noun in ("card", "cards"):
        return Sentence(
            "crazy.vague-card",
            "say which card, by its name, suit or rank: {examples}",
            examples=one_of(["h5", "any heart", "any 7"]),
        )
    if noun is None and numbers:
        return Sentence(
            "crazy.bare-number",
            "{number} of what? try {example}, or for a card of a rank: {example_rank}",
            number=numbers[0],
            example=f"{numbers[0]} wood",
            example_rank="any 7",
        )
    is_known = noun in RESOURCE_WORDS | CARD_WORDS | KIND_WORDS | SUIT_WORDS
    return Sentence(
        "crazy.not-a-thing",
        "'{word}' is no resource, card or building: try {examples}",
        word=" ".join(words[: words.index(noun) + 1]) if noun and is_known else noun or words[-1],
        examples=one_of(["2 wood", "h5", "any 7"]),
    )
