"""The checks that let a stranger's card set or deck be trusted."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from engines.lands.battle import DECK_SIZE, MAX_KINS
from engines.lands.board import COLUMNS
from engines.lands.cards import CardSet, Creature, Deck, Land, folded, nearest, quoted
from engines.sentences import Sentence, all_of, one_of, series
from engines.terms import BadSetup, Plain

FORMAT = 1
MAX_COPIES = 2
MAX_NAME, MAX_KIN_NAME = 32, 16  # bytes of UTF-8
MAX_LAND_KINS = 3
SECTIONS = {"lands": 30, "creatures": 80, "decks": 8}  # the most entries of each

_LAND_LIFE, _OUTPUT = range(1, 31), range(1, 10)
# The short ranges of shots and strikes keep any position's moves within MAX_MOVES.
_NUMBERS = {
    "cost": range(11),
    "need": range(10),
    "attack": range(31),
    "life": range(1, 31),
    **dict.fromkeys(["shot", "mend", "strike", "repair"], range(31)),
    **dict.fromkeys(["shot_range", "strike_range"], range(5)),
    **dict.fromkeys(["swift", "teleport", "draw"], range(10)),
}

Path = tuple[str | int, ...]


class Flaw(BadSetup):
    """A fault, and the keys that lead to it, by which the reader of a file finds its line."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(cause)
        self.path = path


def check_cards(plain: Plain) -> CardSet:
    """The card set that a plain value describes. Raises Flaw, however odd the value."""
    whole = Sentence("lands.card-set", "a card set")
    _check_keys(plain, (), whole, ["format", *SECTIONS])
    check_format(plain)
    for section, limit in SECTIONS.items():
        if not isinstance(plain[section], dict):
            raise Flaw(
                (section,),
                Sentence(
                    "lands.section-not-by-name", "the {key} must be a table, by name", key=section
                ),
            )
        if len(plain[section]) > limit:
            raise Flaw((section,), _too_many(section, limit))
    _check_names(plain, ["lands", "creatures"])
    _check_names(plain, ["decks"])
    lands = {name: _land(name, entry) for name, entry in plain["lands"].items()}
    kins = _kins(lands.values())
    creatures = {name: _creature(name, entry, kins) for name, entry in plain["creatures"].items()}
    cards = CardSet(lands, creatures, {})
    cards.decks.update({name: check_deck(cards, deck) for name, deck in plain["decks"].items()})
    return cards


def _too_many(section: str, most: int) -> str:
    if section == "lands":
        return Sentence(
            "lands.too-many-lands",
            "a card set has at most {count} land",
            "a card set has at most {count} lands",
            count=most,
        )
    if section == "creatures":
        return Sentence(
            "lands.too-many-creatures",
            "a card set has at most {count} creature",
            "a card set has at most {count} creatures",
            count=most,
        )
    return Sentence(
        "lands.too-many-decks",
        "a card set has at most {count} deck",
        "a card set has at most {count} decks",
        count=most,
    )


def check_format(plain: Mapping[str, Plain]) -> None:
    if type(plain.get("format")) is not int:
        raise Flaw(
            ("format",),
            Sentence(
                "lands.no-format",
                "a card set begins with the line: {example}",
                example=f"format = {FORMAT}",
            ),
        )
    if plain["format"] != FORMAT:
        raise Flaw(
            ("format",),
            Sentence(
                "lands.other-format",
                "this version of nodealer reads card sets of format {number} only",
                number=FORMAT,
            ),
        )


def check_deck(cards: CardSet, plain: Plain) -> Deck:
    """The deck that a plain value describes. A Flaw's path is the part and the place in it."""
    _check_keys(plain, (), Sentence("lands.deck", "a deck"), ["lands", "creatures"])
    _check_part(plain["lands"], "lands", COLUMNS, cards.lands)
    _check_part(plain["creatures"], "creatures", DECK_SIZE, cards.creatures)
    return Deck(
        tuple(cards.lands[name] for name in plain["lands"]),
        tuple(cards.creatures[name] for name in plain["creatures"]),
    )


def _check_part(names: Plain, part: str, size: int, known: Collection[str]) -> None:
    if not isinstance(names, list | tuple):
        raise Flaw(
            (part,),
            Sentence("lands.part-not-a-list", "a deck's {key} must be a list of names", key=part),
        )
    copies: Counter[str] = Counter()
    for place, name in enumerate(names[: size + 1]):
        if not isinstance(name, str) or name not in known:
            raise Flaw((part, place), _not_in_set(part, quoted(name)))
        copies[name] += 1
        if part == "creatures" and copies[name] > MAX_COPIES:
            raise Flaw(
                (part, place),
                Sentence(
                    "lands.too-many-copies",
                    "a deck has at most {count} copy of {card}",
                    "a deck has at most {count} copies of {card}",
                    count=MAX_COPIES,
                    card=name,
                ),
            )
    if len(names) != size:
        place = min(len(names) - 1, size)
        raise Flaw((part, place), _wrong_size(part, size, len(names)))


def _not_in_set(part: str, word: str) -> str:
    if part == "lands":
        return Sentence("lands.unknown-land", "{word} is not among the card set's lands", word=word)
    return Sentence(
        "lands.unknown-creature", "{word} is not among the card set's creatures", word=word
    )


def _wrong_size(part: str, size: int, found: int) -> str:
    if part == "lands":
        return Sentence(
            "lands.land-count",
            "a deck has {count} land, and this one has {found}",
            "a deck has {count} lands, and this one has {found}",
            count=size,
            found=found,
        )
    return Sentence(
        "lands.creature-count",
        "a deck has {count} creature, and this one has {found}",
        "a deck has {count} creatures, and this one has {found}",
        count=size,
        found=found,
    )


def _check_keys(
    entry: Plain, path: Path, what: str, required: Sequence[str], optional: Collection[str] = ()
) -> None:
    if not isinstance(entry, dict):
        raise Flaw(
            path,
            Sentence(
                "lands.not-a-table",
                "{what} must be a table with {keys}",
                what=what,
                keys=series(required),
            ),
        )
    known = [*required, *optional]
    for key in entry:
        if key not in known:
            raise Flaw((*path, key), _unknown_key(what, key, known))
    if missing := [key for key in required if key not in entry]:
        raise Flaw(
            path,
            Sentence(
                "lands.missing-keys", "{what} lacks its {keys}", what=what, keys=all_of(missing)
            ),
        )


def _unknown_key(what: str, key: Plain, known: Collection[str]) -> str:
    if near := nearest(key, known):
        return Sentence(
            "lands.misspelt-key",
            "{what} cannot have {word}; did you mean {key}?",
            what=what,
            word=quoted(key),
            key=near,
        )
    return Sentence("lands.unknown-key", "{what} cannot have {word}", what=what, word=quoted(key))


def _check_names(plain: Plain, sections: Sequence[str]) -> None:
    taken = set()
    for section in sections:
        for name in plain[section]:
            _check_name(name, (section, name), MAX_NAME)
            if section == "creatures" and re.search(r"(^| )[a-e][1-8]?$", folded(name)):
                raise Flaw(
                    (section, name),
                    Sentence(
                        "lands.name-like-cell",
                        "{word} ends like a column or a cell",
                        word=quoted(name),
                    ),
                )
            if folded(name) in taken:
                raise Flaw(
                    (section, name),
                    Sentence(
                        "lands.name-twice", "the name {word} is used twice", word=quoted(name)
                    ),
                )
            taken.add(folded(name))


def _check_name(name: Plain, path: Path, limit: int) -> None:
    if not isinstance(name, str) or len(name[: limit + 1].encode(errors="replace")) > limit:
        raise Flaw(
            path,
            Sentence(
                "lands.name-too-long",
                "{word} is no name: a name is text of up to {count} byte",
                "{word} is no name: a name is text of up to {count} bytes",
                word=quoted(name),
                count=limit,
            ),
        )
    plain = all(letter in " '’-" or unicodedata.category(letter)[0] in "LMN" for letter in name)
    if not (plain and name[:1].isalpha() and name == " ".join(name.split())):
        raise Flaw(
            path,
            Sentence(
                "lands.name-not-plain",
                "{word} is no name: it starts with a letter, "
                "and has only letters, digits, single spaces, ' and -",
                word=quoted(name),
            ),
        )


def _check_number(value: Plain, path: Path, allowed: range) -> None:
    if type(value) is not int or value not in allowed:
        raise Flaw(
            path,
            Sentence(
                "lands.bad-number",
                "{card}'s {key} must be a whole number from {least} to {most}",
                card=path[1],
                key=path[-1],
                least=allowed[0],
                most=allowed[-1],
            ),
        )


def _land(name: str, entry: Plain) -> Land:
    path = ("lands", name)
    _check_keys(entry, path, name, ["life", "produces"])
    _check_number(entry["life"], (*path, "life"), _LAND_LIFE)
    produces = entry["produces"]
    if not isinstance(produces, dict) or not 1 <= len(produces) <= MAX_LAND_KINS:
        raise Flaw(
            (*path, "produces"),
            Sentence(
                "lands.bad-produces",
                "{card} needs 1 to {most} kins, as in {example}",
                card=name,
                most=MAX_LAND_KINS,
                example="produces = { human = 1 }",
            ),
        )
    for kin, amount in produces.items():
        _check_name(kin, (*path, "produces", kin), MAX_KIN_NAME)
        _check_number(amount, (*path, "produces", kin), _OUTPUT)
    return Land(name, entry["life"], dict(produces))


def _kins(lands: Collection[Land]) -> set[str]:
    kins: set[str] = set()
    for land in lands:
        kins |= set(land.produces)
        if len(kins) > MAX_KINS:
            raise Flaw(
                ("lands", land.name),
                Sentence(
                    "lands.too-many-kins",
                    "a card set has at most {count} kin",
                    "a card set has at most {count} kins",
                    count=MAX_KINS,
                ),
            )
    return kins


def _creature(name: str, entry: Plain, kins: Collection[str]) -> Creature:
    path = ("creatures", name)
    _check_keys(entry, path, name, ["cost", "kin", "need", "attack", "life"], ["flying", *_NUMBERS])
    for key, allowed in _NUMBERS.items():
        _check_number(entry.get(key, 0), (*path, key), allowed)
    card = Creature(name, **entry)
    if not isinstance(entry["kin"], str) or card.kin not in kins:
        raise Flaw((*path, "kin"), _unknown_kin(card, kins))
    if type(entry.get("flying", False)) is not bool:
        raise Flaw(
            (*path, "flying"),
            Sentence(
                "lands.bad-flying",
                "{card}'s {key} must be {words}",
                card=name,
                key="flying",
                words=one_of(["true", "false"]),
            ),
        )
    if card.flying and card.swift:
        raise Flaw(
            (*path, "swift"),
            Sentence(
                "lands.swift-flyer",
                "{card} cannot be swift: flyers do not take the move action",
                card=name,
            ),
        )
    for ability in ("shot", "strike"):
        if bool(entry.get(ability)) != bool(entry.get(f"{ability}_range")):
            raise Flaw(
                path,
                Sentence(
                    "lands.half-an-ability",
                    "{card} needs both {key} and {key_range}, or neither",
                    card=name,
                    key=ability,
                    key_range=f"{ability}_range",
                ),
            )
    return card


def _unknown_kin(card: Creature, kins: Collection[str]) -> str:
    if near := nearest(card.kin, kins):
        return Sentence(
            "lands.misspelt-kin",
            "no land produces {card}'s kin, {word}; did you mean {key}?",
            card=card.name,
            word=quoted(card.kin),
            key=near,
        )
    return Sentence(
        "lands.unknown-kin",
        "no land produces {card}'s kin, {word}",
        card=card.name,
        word=quoted(card.kin),
    )
