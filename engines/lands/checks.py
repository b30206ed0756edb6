"""The checks that let a stranger's card set or deck be trusted."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence

from engines.lands.battle import MAX_KINS
from engines.lands.board import COLUMNS
from engines.lands.cards import (
    CardSet,
    Creature,
    Deck,
    Land,
    Spell,
    card_name,
    folded,
    nearest,
    quoted,
)
from engines.lands.flaws import Flaw, Path, check_keys, check_number
from engines.lands.grammar import check_effects
from engines.sentences import Sentence, all_of, one_of
from engines.terms import Plain

MAX_NAME, MAX_KIN_NAME = 32, 16  # letters; in format 1, bytes of UTF-8
MAX_LAND_KINS = 3
MAX_SIZE = 40 * 1024  # bytes as JSON, so that a set and two decks fit the lobby's letter
SECTIONS = {  # by format, with the most entries of each
    1: {"lands": 30, "creatures": 80, "decks": 8},
    2: {"lands": 30, "creatures": 80, "spells": 40, "decks": 8},
}

_LAND_LIFE, _OUTPUT = range(1, 31), range(1, 10)
_NUMBERS = {
    "cost": range(11),
    "need": range(10),
    "attack": range(31),
    "life": range(1, 31),
    **dict.fromkeys(["shot", "mend", "strike", "repair"], range(31)),
    **dict.fromkeys(["shot_range", "strike_range"], range(5)),
    **dict.fromkeys(["swift", "teleport", "draw"], range(10)),
}
_ARMOR = range(10)
_MAGIC = ("effects", "action_cost")  # keys of format 2


def check_cards(plain: Plain) -> CardSet:
    """The card set that a plain value describes. Raises Flaw, however odd the value."""
    form = format_of(plain)
    check_keys(plain, (), Sentence("lands.card-set", "a card set"), ["format", *SECTIONS[form]])
    for section, limit in SECTIONS[form].items():
        if not isinstance(plain[section], dict):
            raise Flaw(
                (section,),
                Sentence(
                    "lands.section-not-by-name", "the {key} must be a table, by name", key=section
                ),
            )
        if len(plain[section]) > limit:
            raise Flaw((section,), _too_many(section, limit))
    _check_names(plain, [section for section in SECTIONS[form] if section != "decks"])
    _check_names(plain, ["decks"])
    lands = {name: _land(name, entry, form) for name, entry in plain["lands"].items()}
    kins = _kins(lands.values())
    creatures = {name: _creature(name, e, kins, form) for name, e in plain["creatures"].items()}
    spells = {name: _spell(name, entry, kins) for name, entry in plain.get("spells", {}).items()}
    cards = CardSet(form, lands, creatures, spells, {})
    cards.decks.update({name: check_deck(cards, deck) for name, deck in plain["decks"].items()})
    size = len(json.dumps(plain, ensure_ascii=False, separators=(",", ":")).encode())
    if form > 1 and size > MAX_SIZE:
        raise Flaw(
            (),
            Sentence(
                "lands.set-too-big",
                "a card set takes at most {size} KB to send: use fewer cards or shorter names",
                size=MAX_SIZE // 1024,
            ),
        )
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
    if section == "spells":
        return Sentence(
            "lands.too-many-spells",
            "a card set has at most {count} spell",
            "a card set has at most {count} spells",
            count=most,
        )
    return Sentence(
        "lands.too-many-decks",
        "a card set has at most {count} deck",
        "a card set has at most {count} decks",
        count=most,
    )


def format_of(plain: Plain) -> int:
    if not isinstance(plain, dict) or type(plain.get("format")) is not int:
        raise Flaw(
            ("format",),
            Sentence(
                "lands.no-format",
                "a card set begins with the line: {example}",
                example=f"format = {max(SECTIONS)}",
            ),
        )
    if plain["format"] not in SECTIONS:
        raise Flaw(
            ("format",),
            Sentence(
                "lands.other-format",
                "this version of nodealer reads card sets of the formats {numbers} only",
                numbers=all_of(map(str, SECTIONS)),
            ),
        )
    return int(plain["format"])


def check_deck(cards: CardSet, plain: Plain) -> Deck:
    """The deck that a plain value describes. A Flaw's path is the part and the place in it."""
    check_keys(plain, (), Sentence("lands.deck", "a deck"), ["lands", "creatures"])
    playable = cards.playable
    _check_part(cards, plain["lands"], "lands", COLUMNS, cards.lands)
    _check_part(cards, plain["creatures"], "creatures", cards.deck_size, playable)
    return Deck(
        tuple(cards.lands[name] for name in plain["lands"]),
        tuple(playable[name] for name in plain["creatures"]),
    )


def _check_part(cards: CardSet, names: Plain, part: str, size: int, known: Collection[str]) -> None:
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
        if part == "creatures" and copies[name] > cards.max_copies:
            raise Flaw(
                (part, place),
                Sentence(
                    "lands.too-many-copies",
                    "a deck has at most {count} copy of {card}",
                    "a deck has at most {count} copies of {card}",
                    count=cards.max_copies,
                    card=name,
                ),
            )
    if len(names) != size:
        place = min(len(names) - 1, size)
        raise Flaw((part, place), _wrong_size(cards, part, size, len(names)))


def _not_in_set(part: str, word: str) -> str:
    if part == "lands":
        return Sentence("lands.unknown-land", "{word} is not among the card set's lands", word=word)
    return Sentence(
        "lands.unknown-creature", "{word} is not among the card set's creatures", word=word
    )


def _wrong_size(cards: CardSet, part: str, size: int, found: int) -> str:
    if part == "lands":
        return Sentence(
            "lands.land-count",
            "a deck has {count} land, and this one has {found}",
            "a deck has {count} lands, and this one has {found}",
            count=size,
            found=found,
        )
    if cards.format > 1:
        return Sentence(
            "lands.card-count",
            "a deck has {count} creature or spell, and this one has {found}",
            "a deck has {count} creatures and spells, and this one has {found}",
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


def _check_names(plain: Plain, sections: Sequence[str]) -> None:
    taken = set()
    for section in sections:
        for name in plain[section]:
            _check_name(name, (section, name), MAX_NAME, plain["format"])
            if section in ("creatures", "spells") and re.search(r"(^| )[a-e][1-8]?$", folded(name)):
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


def _check_name(name: Plain, path: Path, limit: int, form: int) -> None:
    if form > 1 and not (isinstance(name, str) and len(name) <= limit):
        raise Flaw(
            path,
            Sentence(
                "lands.too-many-letters",
                "{word} is no name: a name is text of up to {count} letter",
                "{word} is no name: a name is text of up to {count} letters",
                word=quoted(name),
                count=limit,
            ),
        )
    if form == 1 and (
        not isinstance(name, str) or len(name[: limit + 1].encode(errors="replace")) > limit
    ):
        raise Flaw(
            path,
            Sentence(
                "lands.name-too-long",
                "{word} is no name: a name is text of up to {count} byte; format 2 counts letters",
                "{word} is no name: a name is text of up to {count} bytes; format 2 counts letters",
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


def _land(name: str, entry: Plain, form: int) -> Land:
    path = ("lands", name)
    check_keys(entry, path, name, ["life", "produces"], _MAGIC if form > 1 else ())
    check_number(entry["life"], (*path, "life"), _LAND_LIFE)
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
        _check_name(kin, (*path, "produces", kin), MAX_KIN_NAME, form)
        check_number(amount, (*path, "produces", kin), _OUTPUT)
    effects = check_effects(entry, path)
    return Land(card_name(name), **entry | {"produces": dict(produces), "effects": effects})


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


def _spell(name: str, entry: Plain, kins: Collection[str]) -> Spell:
    path = ("spells", name)
    check_keys(entry, path, name, ["cost", "kin", "need", "effects"])
    for key in ("cost", "need"):
        check_number(entry[key], (*path, key), _NUMBERS[key])
    _check_kin(entry["kin"], path, kins)
    return Spell(card_name(name), **entry | {"effects": check_effects(entry, path)})


def _creature(name: str, entry: Plain, kins: Collection[str], form: int) -> Creature:
    path = ("creatures", name)
    optional = ["flying", *_NUMBERS, *(("armor", *_MAGIC) if form > 1 else ())]
    check_keys(entry, path, name, ["cost", "kin", "need", "attack", "life"], optional)
    for key, allowed in (_NUMBERS | {"armor": _ARMOR}).items():
        check_number(entry.get(key, 0), (*path, key), allowed)
    _check_kin(entry["kin"], path, kins)
    card = Creature(card_name(name), **entry | {"effects": check_effects(entry, path)})
    if card.strike and card.aim("summon"):
        raise Flaw(
            (*path, "strike"),
            Sentence(
                "lands.strike-and-aim",
                "a summon names one target, so {card} cannot have both {key} "
                "and an effect that is aimed on summon",
                card=name,
                key="strike",
            ),
        )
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


def _check_kin(kin: Plain, path: Path, kins: Collection[str]) -> None:
    if not isinstance(kin, str) or kin not in kins:
        raise Flaw((*path, "kin"), _unknown_kin(str(path[1]), kin, kins))


def _unknown_kin(card: str, kin: Plain, kins: Collection[str]) -> str:
    if near := nearest(kin, kins):
        return Sentence(
            "lands.misspelt-kin",
            "no land produces {card}'s kin, {word}; did you mean {key}?",
            card=card,
            word=quoted(kin),
            key=near,
        )
    return Sentence(
        "lands.unknown-kin", "no land produces {card}'s kin, {word}", card=card, word=quoted(kin)
    )
