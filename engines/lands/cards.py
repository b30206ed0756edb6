"""Lands, creatures, decks and card sets, and how their names are matched and shown."""

import difflib
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engines.sentences import Sentence, series
from engines.terms import Plain

_KIN_NAMES = {
    "human": Sentence("lands.kin.human", "human"),
    "beast": Sentence("lands.kin.beast", "beast"),
    "undead": Sentence("lands.kin.undead", "undead"),
}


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
