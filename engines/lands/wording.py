"""A card's text, made from its effects."""

from functools import lru_cache, reduce

from engines.lands.cards import Printed
from engines.lands.vocabulary import CHOSEN, Effect
from engines.sentences import Sentence

_ONE = {
    "friend": Sentence("lands.whom.a-friend", "a friend"),
    "enemy": Sentence("lands.whom.an-enemy", "an enemy"),
    "creature": Sentence("lands.whom.a-creature", "a creature"),
    "own-land": Sentence("lands.whom.an-own-land", "a land of yours"),
    "enemy-land": Sentence("lands.whom.an-enemy-land", "an enemy land"),
}
_NEAREST = {
    "friend": Sentence("lands.whom.nearest-friend", "the nearest friend"),
    "enemy": Sentence("lands.whom.nearest-enemy", "the nearest enemy"),
    "creature": Sentence("lands.whom.nearest-creature", "the nearest creature"),
    "own-land": Sentence("lands.whom.nearest-own-land", "your nearest land"),
    "enemy-land": Sentence("lands.whom.nearest-enemy-land", "the nearest enemy land"),
}
_EACH = {
    "friend": Sentence("lands.whom.each-friend", "each friend"),
    "enemy": Sentence("lands.whom.each-enemy", "each enemy"),
    "creature": Sentence("lands.whom.each-creature", "each creature"),
    "own-land": Sentence("lands.whom.each-own-land", "each land of yours"),
    "enemy-land": Sentence("lands.whom.each-enemy-land", "each enemy land"),
}


def effect_texts(card: Printed) -> list[str]:
    """A sentence for each moment at which the card does something."""
    return [*_texts(card.name, card.effects, card.action_cost)]


@lru_cache(maxsize=512)  # every view has them all
def _texts(name: str, effects: tuple[Effect, ...], action_cost: int) -> tuple[str, ...]:
    texts = []
    for when in dict.fromkeys(effect.when for effect in effects):
        deeds, aimed = [], set[str]()  # the areas of the aimed effects so far
        for effect in (effect for effect in effects if effect.when == when):
            deeds.append(_deed(effect, _whom(name, effect, aimed)))
            aimed |= {effect.area} if effect.is_aimed else set()
        texts.append(_moment(when, reduce(_then, deeds), action_cost))
    return tuple(texts)


def target_text(effect: Effect) -> str:
    """What a move must name for an aimed effect."""
    return _within(_ONE[effect.whom], effect)


def _then(first: str, second: str) -> str:
    return Sentence("lands.effect.then", "{first}, then {second}", first=first, second=second)


def _moment(when: str, deeds: str, cost: int) -> str:
    if when == "action" and cost:
        return Sentence(
            "lands.when.paid-action", "Use, for {cost} resource: {deeds}.", cost=cost, deeds=deeds
        )
    return {
        "cast": Sentence("lands.when.cast", "Cast: {deeds}.", deeds=deeds),
        "summon": Sentence("lands.when.summon", "On summon: {deeds}.", deeds=deeds),
        "action": Sentence("lands.when.action", "Use: {deeds}.", deeds=deeds),
        "death": Sentence("lands.when.death", "On death: {deeds}.", deeds=deeds),
        "siege": Sentence("lands.when.siege", "After its siege: {deeds}.", deeds=deeds),
        "turn": Sentence("lands.when.turn", "As your turn begins: {deeds}.", deeds=deeds),
    }[when]


def _whom(name: str, effect: Effect, aimed: set[str]) -> str:
    if effect.whom in ("", "self"):
        return name
    each = _EACH[effect.whom]
    if effect.area == "all":
        return _within(each, effect)
    if effect.when not in CHOSEN:
        near = {
            "one": _NEAREST[effect.whom],
            "row": Sentence("lands.whom.own-row", "{whom} in its row", whom=each),
            "column": Sentence("lands.whom.own-column", "{whom} in its column", whom=each),
        }
        return _within(near[effect.area], effect)
    if effect.area != "one" and effect.area in aimed:
        return {
            "row": Sentence("lands.whom.that-row", "{whom} in that row", whom=each),
            "column": Sentence("lands.whom.that-column", "{whom} in that column", whom=each),
        }[effect.area]
    is_named = "one" in aimed
    one = Sentence("lands.whom.it", "it") if is_named else target_text(effect)
    if effect.area == "one":
        return one
    if is_named or effect.range:
        return {
            "row": Sentence("lands.whom.row-of", "{whom} in a row with {one}", whom=each, one=one),
            "column": Sentence(
                "lands.whom.column-of", "{whom} in a column with {one}", whom=each, one=one
            ),
        }[effect.area]
    return {
        "row": Sentence("lands.whom.one-row", "{whom} in one row", whom=each),
        "column": Sentence("lands.whom.one-column", "{whom} in one column", whom=each),
    }[effect.area]


def _within(whom: str, effect: Effect) -> str:
    if not effect.range:
        return whom
    if effect.when == "cast":
        return Sentence(
            "lands.whom.near-lands",
            "{whom} within {count} row of your lands",
            "{whom} within {count} rows of your lands",
            whom=whom,
            count=effect.range,
        )
    return Sentence(
        "lands.whom.near",
        "{whom} within {count} step",
        "{whom} within {count} steps",
        whom=whom,
        count=effect.range,
    )


def _deed(effect: Effect, whom: str) -> str:
    n = effect.amount
    return {
        "damage": Sentence("lands.do.damage", "deal {n} damage to {whom}", n=n, whom=whom),
        "heal": Sentence("lands.do.heal", "give {n} life back to {whom}", n=n, whom=whom),
        "strengthen": Sentence("lands.do.strengthen", "give +{n}/+{n} to {whom}", n=n, whom=whom),
        "weaken": Sentence("lands.do.weaken", "take {n} attack from {whom}", n=n, whom=whom),
        "push": Sentence(
            "lands.do.push",
            "push {whom} back {count} cell",
            "push {whom} back {count} cells",
            count=n,
            whom=whom,
        ),
        "march": Sentence(
            "lands.do.march",
            "march {whom} forward {count} cell",
            "march {whom} forward {count} cells",
            count=n,
            whom=whom,
        ),
        "untap": Sentence("lands.do.untap", "untap {whom}", whom=whom),
        "stun": Sentence("lands.do.stun", "stun {whom} for a turn", whom=whom),
        "return": Sentence("lands.do.return", "return {whom} to its owner's hand", whom=whom),
        "destroy": Sentence("lands.do.destroy", "destroy {whom}", whom=whom),
        "draw": Sentence("lands.do.draw", "draw {count} card", "draw {count} cards", count=n),
        "gain": Sentence("lands.do.gain", "gain {n} resource", n=n),
        "revive": Sentence(
            "lands.do.revive",
            "take your costliest dead creature into your hand",
            "take your {count} costliest dead creatures into your hand",
            count=n,
        ),
    }[effect.do]
