"""Lands, creatures, spells, decks and card sets, and how their names are matched and shown."""

import difflib
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, NamedTuple

from engines.lands.battle import DECK_SIZES
from engines.lands.vocabulary import Effect
from engines.sentences import Sentence, series
from engines.terms import Plain

_KIN_NAMES = {
    "human": Sentence("lands.kin.human", "human"),
    "beast": Sentence("lands.kin.beast", "beast"),
    "undead": Sentence("lands.kin.undead", "undead"),
}


@dataclass(frozen=True)
class Printed:
    """What every card has."""

    type: ClassVar[str]
    name: str  # see `card_name`
    _: KW_ONLY
    action_cost: int = 0
    effects: tuple[Effect, ...] = ()

    def plain(self) -> dict[str, Plain]:
        """With all the keys of a card file."""
        effects = [effect._asdict() for effect in self.effects]
        own = {"name": str(self.name), "effects": effects}
        return {"name": "", "type": self.type} | vars(self) | own

    def aim(self, when: str) -> Effect | None:
        """The effect for which a move names its target."""
        return next((e for e in self.effects if e.when == when and e.is_aimed), None)

    def has_action(self) -> bool:
        return any(effect.when == "action" for effect in self.effects)


@dataclass(frozen=True)
class Land(Printed):
    type = "land"
    life: int
    produces: Mapping[str, int]

    def output(self) -> str:
        return series(kin_amount(kin, amount) for kin, amount in self.produces.items())


@dataclass(frozen=True)
class Playable(Printed):
    """One that is played from the hand."""

    cost: int
    kin: str
    need: int
    attack: int = 0
    life: int = 0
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
    armor: int = 0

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
            (self.armor, Sentence("lands.ability.armor", "armor {damage}", damage=self.armor)),
            (self.shot, shot),
            (self.mend, Sentence("lands.ability.mend", "mend {life}", life=self.mend)),
            (self.strike, strike),
            (self.draw, Sentence("lands.ability.draw", "draw {cards}", cards=self.draw)),
            (self.repair, Sentence("lands.ability.repair", "repair {life}", life=self.repair)),
        ]
        return [name for amount, name in abilities if amount]


class Creature(Playable):
    type = "creature"


class Spell(Playable):
    """It has effects, and none of a creature's numbers."""

    type = "spell"


class Deck(NamedTuple):
    lands: tuple[Land, ...]  # by column
    creatures: tuple[Playable, ...]  # and spells, in the order of their faces

    def plain(self) -> Plain:
        return {part: [str(card.name) for card in cards] for part, cards in self._asdict().items()}


class CardSet(NamedTuple):
    format: int  # which is also the version of the rules that it is played by
    lands: dict[str, Land]
    creatures: dict[str, Creature]
    spells: dict[str, Spell]
    decks: dict[str, Deck]

    @property
    def playable(self) -> dict[str, Playable]:
        return {**self.creatures, **self.spells}

    @property
    def deck_size(self) -> int:
        return DECK_SIZES[self.format]

    @property
    def max_copies(self) -> int:
        return 2 if self.format == 1 else 3


def card_name(name: str) -> str:
    """A built-in card is shown translated. In moves, files and views its name is the English."""
    return Sentence("card", name.replace("{", "{{").replace("}", "}}"))


def kin_name(kin: str) -> str:
    """The built-in sets' kins can be translated. A designer's own stay as they are."""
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
