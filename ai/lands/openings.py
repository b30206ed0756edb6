"""The games that the network learns from: the built-in decks, and card sets that are made up."""

import contextlib
import random
from collections.abc import Callable, Iterator
from functools import cache

from engines.lands import vocabulary
from engines.lands.battle import DECK_SIZES
from engines.lands.game import FiveLands
from engines.lands.grammar import check_effects
from engines.lands.state import LandsState
from engines.terms import BadSetup, Plain, Setup

_SETUPS = 2000  # of each kind
# By rules version, the odds of the built-in cards, of those with other numbers, and of new ones.
_MIX = ((8, 1, 1), (3, 1, 2))
_MOST = 30  # of attack and life, in a card file
_SCALED = vocabulary.DEEDS[: vocabulary.PUSH]  # their amounts are of attack or life


def openings(version: int) -> Iterator[LandsState]:
    """Games not yet dealt, without end."""
    dice, game = random.Random(version), FiveLands(version)
    cards = game.read_cards(None)
    kinds = (_built_in, _renumbered, _invented)

    @cache
    def opening(kind: Callable[[Plain, random.Random], Setup], number: int) -> LandsState:
        return game.start(kind(cards, dice))

    while True:
        yield opening(dice.choices(kinds, _MIX[version - 1])[0], dice.randrange(_SETUPS)).copy()


def _built_in(cards: Plain, dice: random.Random) -> Setup:
    return Setup(2, cards=cards, decks=tuple(dice.choices(list(cards["decks"].values()), k=2)))


def _renumbered(cards: Plain, dice: random.Random) -> Setup:
    """The built-in cards, each a little weaker or stronger, and all faster or slower."""
    pace, toughening = dice.choice([-3, -2, -1, 0, 0, 0, 1]), dice.choice([0, 0, 0, 0, 1, 3])

    def shifted(card: Plain, key: str, shift: int, least: int, most: int) -> Plain:
        return {key: min(most, max(least, card.get(key, 0) + shift + dice.choice([-1, 0, 0, 1])))}

    creatures = {
        name: card
        | shifted(card, "cost", 0, 0, 10)
        | shifted(card, "attack", 0, 0, _MOST)
        | shifted(card, "life", 0, 1, _MOST)
        | ({} if card.get("flying") else shifted(card, "swift", pace, 0, 9))
        for name, card in cards["creatures"].items()
    }
    lands = {
        name: land | shifted(land, "life", toughening, 1, _MOST)
        for name, land in cards["lands"].items()
    }
    return _built_in(cards | {"creatures": creatures, "lands": lands}, dice)


def _invented(built_in: Plain, dice: random.Random) -> Setup:
    """Cards of any kind and size that a file allows. A dear one tends to be strong."""
    version = built_in["format"]
    scale, pace = dice.choice([1, 1, 1, 2, 3, 6]), dice.choice([1, 1, 2, 2, 3, 6])
    gifted = dice.choice([0.1, 1, 1, 1])  # how common talents and effects are
    toughness = dice.choice([scale, scale, scale, 1, 3 * scale])
    units = {key: dice.choice([scale] * 6 + [1, 3 * scale]) for key in ("attack", "life")}
    variety = dice.choice([1, 2, 4, _MOST, _MOST, _MOST])  # the most units in a number

    def number(usual: int, unit: int) -> int:
        is_giant = dice.random() < 0.001 * variety
        return _MOST if is_giant else min(_MOST, dice.randint(unit, unit * min(usual, variety)))

    def magic(section: str, share: float) -> Plain:
        if version == 1 or dice.random() >= share:
            return {}
        effects = _effects(section, scale, dice)
        has_action = any(effect["when"] == "action" for effect in effects)
        return {"effects": effects} | ({"action_cost": dice.randrange(5)} if has_action else {})

    def price() -> Plain:
        cost = dice.randint(0, dice.choice([3, 6, 10]))
        return {"cost": cost, "kin": "elf", "need": dice.randint(1, 1 + cost // 2)}

    def creature() -> Plain:
        card = price()
        card |= {key: number(3 + card["cost"], unit) for key, unit in units.items()}
        talents = [
            {"flying": True, "swift": 0, "teleport": dice.randint(0, 5)},
            {"teleport": dice.randint(2, 5)},
            {"shot": number(3, scale), "shot_range": dice.randint(1, 4)},
            {"strike": number(3, scale), "strike_range": dice.randint(1, 4)},
            {dice.choice(["mend", "repair"]): number(3, scale)},
            {"draw": dice.randint(1, 2)},
            {"armor": min(9, number(2, scale))} if version > 1 else {},
        ]
        talent = dice.choice(talents) if dice.random() < gifted / 2 else {}
        # A summon has one target.
        effects = magic("creatures", 0 if "strike" in talent else 0.4 * gifted)
        return card | {"swift": dice.randint(1, pace)} | talent | effects

    def land() -> Plain:
        printed = {"life": number(4, toughness), "produces": {"elf": dice.randint(1, 3)}}
        return printed | magic("lands", 0.2)

    def deck() -> Plain:
        playable = dice.sample([*creatures, *spells], DECK_SIZES[version] // 2) * 2
        return {"lands": dice.choices(list(lands), k=5), "creatures": playable}

    lands = {f"Land{n}": land() for n in range(5)}
    creatures = {f"Creature{n}": creature() for n in range(16)}
    spells = {f"Spell{n}": price() | magic("spells", 1) for n in range(6 * (version > 1))}
    cards = {"format": version, "lands": lands, "creatures": creatures, "decks": {}}
    return Setup(2, cards=cards | ({"spells": spells} if spells else {}), decks=(deck(), deck()))


def _effects(section: str, scale: int, dice: random.Random) -> list[Plain]:
    """Any that the grammar allows, harmful ones too."""
    effects, wanted = list[Plain](), dice.choice([1, 1, 1, 2, 3])
    while len(effects) < wanted:
        deed = dice.choice(vocabulary.DEEDS)
        when = "cast" if section == "spells" else dice.choice(vocabulary.WHENS[1:])
        effect: Plain = {"when": when, "do": deed}
        if deed not in vocabulary.WITHOUT_AMOUNT:
            effect["amount"] = dice.randint(1, 4 * scale if deed in _SCALED else 3)
        if deed not in vocabulary.FOR_THE_OWNER:
            effect["whom"] = dice.choice(vocabulary.WHOMS)
            effect["area"] = dice.choice(("one", "one", *vocabulary.AREAS))
            effect["range"] = dice.choice((0, 0, 0, 1, 2, 3))
        with contextlib.suppress(BadSetup):
            check_effects({"effects": [*effects, effect]}, (section, "Card"))
            effects.append(effect)
    return effects
