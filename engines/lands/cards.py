"""Lands, creatures, decks and card sets, and the checks that let a stranger's be trusted."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engines.english import listed
from engines.lands.battle import DECK_SIZE, MAX_KINS
from engines.lands.board import COLUMNS
from engines.sentences import Sentence, series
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
_KIN_NAMES = {
    "human": Sentence("lands.kin.human", "human"),
    "beast": Sentence("lands.kin.beast", "beast"),
    "undead": Sentence("lands.kin.undead", "undead"),
}

Path = tuple[str | int, ...]


class Flaw(BadSetup):
    """A fault, and the keys that lead to it, by which the reader of a file finds its line."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(cause)
        self.path = path


@dataclass(frozen=True)
class Land:
    name: str
    life: int
    produces: Mapping[str, int]

    def output(self) -> str:
        return series(kin_amount(kin, amount) for kin, amount in self.produces.items())


@dataclass(frozen=True)
class Creature:
    name: str
    cost: int
    kin: str
    need: int
    attack: int
    life: int
    flying: bool = False
    shot: int = 0
    shot_range: int = 0
    swift: int = 0
    teleport: int = 0
    mend: int = 0
    strike: int = 0
    strike_range: int = 0
    draw: int = 0
    repair: int = 0

    def abilities(self) -> list[str]:
        shot = Sentence(
            "lands.ability.shot",
            "shot {damage} range {steps}",
            damage=self.shot,
            steps=self.shot_range,
        )
        strike = Sentence(
            "lands.ability.strike",
            "strike {damage} range {steps}",
            damage=self.strike,
            steps=self.strike_range,
        )
        abilities = [
            (self.flying, Sentence("lands.ability.flying", "flying")),
            (self.swift, Sentence("lands.ability.swift", "swift {steps}", steps=self.swift)),
            (
                self.teleport,
                Sentence("lands.ability.teleport", "teleport {steps}", steps=self.teleport),
            ),
            (self.shot, shot),
            (self.mend, Sentence("lands.ability.mend", "mend {life}", life=self.mend)),
            (self.strike, strike),
            (self.draw, Sentence("lands.ability.draw", "draw {cards}", cards=self.draw)),
            (self.repair, Sentence("lands.ability.repair", "repair {life}", life=self.repair)),
        ]
        return [name for amount, name in abilities if amount]


class Deck(NamedTuple):
    lands: tuple[Land, ...]  # by column
    creatures: tuple[Creature, ...]  # in the order of their faces

    def plain(self) -> Plain:
        return {part: [card.name for card in cards] for part, cards in self._asdict().items()}


class CardSet(NamedTuple):
    lands: dict[str, Land]
    creatures: dict[str, Creature]
    decks: dict[str, Deck]


def kin_name(kin: str) -> str:
    """The starter set's kins can be translated. A designer's own stay as they are."""
    return _KIN_NAMES.get(kin, kin)


def kin_amount(kin: str, amount: int) -> str:
    return Sentence("lands.kin-amount", "{amount} {kin}", amount=amount, kin=kin_name(kin))


def folded(name: str) -> str:
    """A name without the differences that do not count: case, spacing, the kind of apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("’", "'").casefold().split())


def quoted(value: Plain) -> str:
    """Anyone's value, made safe and short enough for a message."""
    if not isinstance(value, str):
        return Sentence("lands.not-text", "that")
    text = "".join(letter if letter.isprintable() else "?" for letter in value[:40])
    return f"'{text}...'" if len(value) > 40 else f"'{text}'"


def nearest(word: Plain, names: Collection[str]) -> str | None:
    """The known name that an unknown one may be a slip for."""
    known = {folded(name): name for name in names}
    near = isinstance(word, str) and difflib.get_close_matches(folded(word[:80]), known, n=1)
    return known[near[0]] if near else None


def suggestion(word: Plain, names: Collection[str]) -> str:
    return f"; did you mean {near}?" if (near := nearest(word, names)) else ""


def check_cards(plain: Plain) -> CardSet:
    """The card set that a plain value describes. Raises Flaw, however odd the value."""
    _check_keys(plain, (), "a card set", ["format", *SECTIONS])
    check_format(plain)
    for section, limit in SECTIONS.items():
        if not isinstance(plain[section], dict):
            raise Flaw((section,), f"the {section} must be a table, by name")
        if len(plain[section]) > limit:
            raise Flaw((section,), f"a card set has at most {limit} {section}")
    _check_names(plain, ["lands", "creatures"])
    _check_names(plain, ["decks"])
    lands = {name: _land(name, entry) for name, entry in plain["lands"].items()}
    kins = _kins(lands.values())
    creatures = {name: _creature(name, entry, kins) for name, entry in plain["creatures"].items()}
    cards = CardSet(lands, creatures, {})
    cards.decks.update({name: check_deck(cards, deck) for name, deck in plain["decks"].items()})
    return cards


def check_format(plain: Mapping[str, Plain]) -> None:
    if type(plain.get("format")) is not int:
        raise Flaw(("format",), f"a card set begins with the line: format = {FORMAT}")
    if plain["format"] != FORMAT:
        raise Flaw(("format",), f"this version of nodealer reads card sets of format {FORMAT} only")


def check_deck(cards: CardSet, plain: Plain) -> Deck:
    """The deck that a plain value describes. A Flaw's path is the part and the place in it."""
    _check_keys(plain, (), "a deck", ["lands", "creatures"])
    _check_part(plain["lands"], "lands", COLUMNS, cards.lands)
    _check_part(plain["creatures"], "creatures", DECK_SIZE, cards.creatures)
    return Deck(
        tuple(cards.lands[name] for name in plain["lands"]),
        tuple(cards.creatures[name] for name in plain["creatures"]),
    )


def _check_part(names: Plain, part: str, size: int, known: Collection[str]) -> None:
    if not isinstance(names, list | tuple):
        raise Flaw((part,), f"a deck's {part} must be a list of names")
    copies: Counter[str] = Counter()
    for place, name in enumerate(names[: size + 1]):
        if not isinstance(name, str) or name not in known:
            raise Flaw((part, place), f"{quoted(name)} is not among the card set's {part}")
        copies[name] += 1
        if part == "creatures" and copies[name] > MAX_COPIES:
            raise Flaw((part, place), f"a deck has at most {MAX_COPIES} copies of {name}")
    if len(names) != size:
        place = min(len(names) - 1, size)
        raise Flaw((part, place), f"a deck has {size} {part}, and this one has {len(names)}")


def _check_keys(
    entry: Plain, path: Path, what: str, required: Sequence[str], optional: Collection[str] = ()
) -> None:
    if not isinstance(entry, dict):
        raise Flaw(path, f"{what} must be a table with {', '.join(required)}")
    known = [*required, *optional]
    for key in entry:
        if key not in known:
            raise Flaw((*path, key), f"{what} cannot have {quoted(key)}{suggestion(key, known)}")
    if missing := [key for key in required if key not in entry]:
        raise Flaw(path, f"{what} lacks its {listed(missing)}")


def _check_names(plain: Plain, sections: Sequence[str]) -> None:
    taken = set()
    for section in sections:
        for name in plain[section]:
            _check_name(name, (section, name), MAX_NAME)
            if section == "creatures" and re.search(r"(^| )[a-e][1-8]?$", folded(name)):
                raise Flaw((section, name), f"{quoted(name)} ends like a column or a cell")
            if folded(name) in taken:
                raise Flaw((section, name), f"the name {quoted(name)} is used twice")
            taken.add(folded(name))


def _check_name(name: Plain, path: Path, limit: int) -> None:
    if not isinstance(name, str) or len(name[: limit + 1].encode(errors="replace")) > limit:
        raise Flaw(path, f"{quoted(name)} is no name: a name is text of up to {limit} bytes")
    plain = all(letter in " '’-" or unicodedata.category(letter)[0] in "LMN" for letter in name)
    if not (plain and name[:1].isalpha() and name == " ".join(name.split())):
        rule = "it starts with a letter, and has only letters, digits, single spaces, ' and -"
        raise Flaw(path, f"{quoted(name)} is no name: {rule}")


def _check_number(value: Plain, path: Path, allowed: range) -> None:
    if type(value) is not int or value not in allowed:
        bounds = f"from {allowed[0]} to {allowed[-1]}"
        raise Flaw(path, f"{path[1]}'s {path[-1]} must be a whole number {bounds}")


def _land(name: str, entry: Plain) -> Land:
    path = ("lands", name)
    _check_keys(entry, path, name, ["life", "produces"])
    _check_number(entry["life"], (*path, "life"), _LAND_LIFE)
    produces = entry["produces"]
    if not isinstance(produces, dict) or not 1 <= len(produces) <= MAX_LAND_KINS:
        example = "produces = { human = 1 }"
        raise Flaw((*path, "produces"), f"{name} needs 1 to {MAX_LAND_KINS} kins, as in {example}")
    for kin, amount in produces.items():
        _check_name(kin, (*path, "produces", kin), MAX_KIN_NAME)
        _check_number(amount, (*path, "produces", kin), _OUTPUT)
    return Land(name, entry["life"], dict(produces))


def _kins(lands: Collection[Land]) -> set[str]:
    kins: set[str] = set()
    for land in lands:
        kins |= set(land.produces)
        if len(kins) > MAX_KINS:
            raise Flaw(("lands", land.name), f"a card set has at most {MAX_KINS} kins")
    return kins


def _creature(name: str, entry: Plain, kins: Collection[str]) -> Creature:
    path = ("creatures", name)
    _check_keys(entry, path, name, ["cost", "kin", "need", "attack", "life"], ["flying", *_NUMBERS])
    for key, allowed in _NUMBERS.items():
        _check_number(entry.get(key, 0), (*path, key), allowed)
    card = Creature(name, **entry)
    if not isinstance(entry["kin"], str) or card.kin not in kins:
        cause = f"no land produces {name}'s kin, {quoted(card.kin)}{suggestion(card.kin, kins)}"
        raise Flaw((*path, "kin"), cause)
    if type(entry.get("flying", False)) is not bool:
        raise Flaw((*path, "flying"), f"{name}'s flying must be true or false")
    if card.flying and card.swift:
        raise Flaw((*path, "swift"), f"{name} cannot be swift: flyers do not take the move action")
    for ability in ("shot", "strike"):
        if bool(entry.get(ability)) != bool(entry.get(f"{ability}_range")):
            raise Flaw(path, f"{name} needs both {ability} and {ability}_range, or neither")
    return card
