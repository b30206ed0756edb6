"""What a picture of a card should show, be it a built-in card or one from a card file."""

from collections.abc import Sequence
from typing import NamedTuple

from engines.lands.cards import Land, Playable, Spell, folded
from node.view.lands.cards import lingering

_MARKS = ("flying", "shot", "armor", "swift", "teleport", "mend")
_STOUT, _MIGHTY = 7, 11  # attack and life together
# By kin, a creature that flies, shoots, mends, is swift, is mighty, is stout, is none of these.
_CREATURES = {
    "human": ("griffin", "archer", "priest", "knight", "paladin", "hero", "militia"),
    "beast": ("hawk", "spider", "stag", "wolf", "mammoth", "bear", "rat"),
    "undead": ("bat", "banshee", "necromancer", "bone hound", "lich", "zombie", "skeleton"),
    "": ("dragon", "wizard", "wizard", "sprite", "dragon", "golem", "sprite"),
}
# By kin, a land that produces 1, 2 and more.
_LANDS = {
    "human": ("village", "town", "capital"),
    "beast": ("thicket", "forest", "wildwood"),
    "undead": ("grave", "crypt", "necropolis"),
    "": ("hills", "hills", "peaks"),
}
_SPELLS = {
    "damage": "fireball",
    "heal": "blessing",
    "strengthen": "blessing",
    "weaken": "curse",
    "stun": "curse",
    "push": "gale",
    "return": "roar",
    "march": "stampede",
    "untap": "rally",
    "destroy": "doom",
}


class Portrait(NamedTuple):
    """None of its strings is translated."""

    name: str  # folded
    likeness: str  # whose picture would do, for a card that has none
    kins: Sequence[str]  # the card's own, or those that a land produces
    marks: Sequence[tuple[str, int]]  # its lasting abilities, and `special` for any effect


def portrait(card: Playable | Land) -> Portrait:
    special = [("special", 1)] * bool(card.effects if isinstance(card, Land) else lingering(card))
    if isinstance(card, Land):
        kin, amount = max(card.produces.items(), key=lambda made: made[1], default=("", 1))
        likeness = _LANDS.get(kin, _LANDS[""])[min(amount, 3) - 1]
        return Portrait(folded(card.name), likeness, list(card.produces), special)
    if isinstance(card, Spell):
        likeness = _SPELLS.get(card.effects[0].do, "scroll")
        return Portrait(folded(card.name), likeness, [card.kin], [])
    marks = [(mark, int(getattr(card, mark))) for mark in _MARKS if getattr(card, mark)]
    return Portrait(folded(card.name), _likeness(card), [card.kin], [*special, *marks])


def _likeness(card: Playable) -> str:
    size = card.attack + card.life
    traits = card.flying, card.shot, card.mend, card.swift, size >= _MIGHTY, size >= _STOUT, True
    pictures = _CREATURES.get(card.kin, _CREATURES[""])
    return next(picture for picture, has in zip(pictures, traits, strict=True) if has)
