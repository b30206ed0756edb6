"""What a card does: in sentences, in a few words, and in signs."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce

from engines.lands.cards import Land, Playable, Spell, kin_amount
from engines.lands.vocabulary import Effect
from engines.lands.wording import effect_texts
from engines.sentences import Sentence, series
from node.view.language import code_of

SPECIAL = "★"  # it does something that only its text can say


def explain(card: Playable | Land) -> list[str]:
    return [_numbers(card), *rules_of(card)]


def rules_of(card: Playable | Land) -> list[str]:
    return [*([] if isinstance(card, Land) else _abilities(card)), *effect_texts(card)]


def in_a_row(sentences: Iterable[str]) -> str:
    return reduce(lambda a, b: Sentence("lands.sentences", "{a} {b}", a=a, b=b), sentences)


def lasting(card: Playable) -> list[str]:
    """The abilities that still matter once it is on the board."""
    return replace(card, strike=0, draw=0, repair=0).abilities()


def lingering(card: Playable | Land) -> tuple[Effect, ...]:
    """The effects that are still to come once it is on the board."""
    return tuple(effect for effect in card.effects if effect.when != "summon")


def briefly(card: Playable) -> list[str]:
    """The lasting abilities, shortened."""
    short = {
        "lands.ability.flying": Sentence("lands.brief.flying", "fly"),
        "lands.ability.teleport": _teleport(card),
        "lands.ability.shot": Sentence(
            "lands.brief.shot", "shot {harm} r{steps}", harm=card.shot, steps=card.shot_range
        ),
    }
    return [short.get(code_of(name), name) for name in lasting(card)]


def badges(card: Playable, *, in_hand: bool) -> list[str]:
    """Each in up to three cells, and the most telling first."""
    on_summon = card.strike or card.draw or card.repair or card.effects
    signs = [
        (lingering(card) or (in_hand and on_summon), SPECIAL),
        (card.flying, Sentence("lands.brief.flying", "fly")),
        (card.shot, Sentence("lands.brief.shooter", "bow")),
        (card.armor, f"■{card.armor}"),
        (card.teleport, _teleport(card)),
        (card.swift, f"→{card.swift}"),
        (card.mend, f"+{card.mend}"),
    ]
    return [sign for has, sign in signs if has]


def gists(card: Playable) -> list[str]:
    """What its effects do, in fewer and fewer words. A star stands for whatever is left out."""
    if not (effects := card.effects):
        return []
    whole, first = series(map(_gist, effects)), _deed(effects[0])
    if not isinstance(card, Spell):
        return [Sentence("lands.gist.special", "★ {gist}", gist=whole)]
    return [whole, Sentence("lands.gist.more", "{gist} ★", gist=first), SPECIAL]


def _gist(effect: Effect) -> str:
    deed = _deed(effect)
    deed = {
        "row": Sentence("lands.gist.row", "{deed} row", deed=deed),
        "column": Sentence("lands.gist.column", "{deed} column", deed=deed),
        "all": Sentence("lands.gist.all", "{deed} all", deed=deed),
    }.get(effect.area, deed)
    if effect.range:
        deed = Sentence("lands.gist.range", "{deed} r{steps}", deed=deed, steps=effect.range)
    return {
        "action": Sentence("lands.gist.action", "use: {deed}", deed=deed),
        "death": Sentence("lands.gist.death", "death: {deed}", deed=deed),
        "siege": Sentence("lands.gist.siege", "siege: {deed}", deed=deed),
        "turn": Sentence("lands.gist.turn", "turn: {deed}", deed=deed),
    }.get(effect.when, deed)


def _deed(effect: Effect) -> str:
    """In about seven cells."""
    n = effect.amount
    return {
        "damage": Sentence("lands.gist.damage", "hit {n}", n=n),
        "heal": Sentence("lands.gist.heal", "heal {n}", n=n),
        "strengthen": Sentence("lands.gist.strengthen", "+{n}/+{n}", n=n),
        "weaken": Sentence("lands.gist.weaken", "-{n}/-0", n=n),
        "push": Sentence("lands.gist.push", "push {n}", n=n),
        "march": Sentence("lands.gist.march", "march {n}", n=n),
        "untap": Sentence("lands.gist.untap", "untap"),
        "stun": Sentence("lands.gist.stun", "stun"),
        "return": Sentence("lands.gist.return", "return"),
        "destroy": Sentence("lands.gist.destroy", "destroy"),
        "draw": Sentence("lands.gist.draw", "draw {n}", n=n),
        "gain": Sentence("lands.gist.gain", "gain {n}", n=n),
        "revive": Sentence("lands.gist.revive", "revive"),
    }[effect.do]


def _teleport(card: Playable) -> str:
    return Sentence("lands.brief.teleport", "tp{steps}", steps=card.teleport)


def _numbers(card: Playable | Land) -> str:
    if isinstance(card, Land):
        return Sentence(
            "lands.explain.land",
            "{card}: a land with {life} life that produces {output}.",
            card=card.name,
            life=card.life,
            output=card.output(),
        )
    need = kin_amount(card.kin, card.need)
    if isinstance(card, Spell):
        return Sentence(
            "lands.explain.spell",
            "{card}, a spell, costs {cost} resource and needs {need}.",
            card=card.name,
            cost=card.cost,
            need=need,
        )
    return Sentence(
        "lands.explain.creature",
        "{card} costs {cost} resource and needs {need}. Attack {attack}, life {life}.",
        card=card.name,
        cost=card.cost,
        need=need,
        attack=card.attack,
        life=card.life,
    )


def _abilities(card: Playable) -> Iterator[str]:
    if card.flying:
        yield Sentence("lands.explain.flying", "Flying: it cannot walk or besiege.")
    if card.swift:
        yield Sentence(
            "lands.explain.swift",
            "Swift: it moves up to {count} step, the last of which may besiege.",
            "Swift: it moves up to {count} steps, the last of which may besiege.",
            count=card.swift,
        )
    if card.teleport:
        yield Sentence(
            "lands.explain.teleport",
            "Teleport: it can go to any free cell within {count} step.",
            "Teleport: it can go to any free cell within {count} steps.",
            count=card.teleport,
        )
    if card.armor:
        yield Sentence("lands.explain.armor", "Armor: each hit on it deals {n} less.", n=card.armor)
    if card.shot:
        yield Sentence(
            "lands.explain.shot",
            "Shot: it can deal {harm} damage to an enemy within {count} step, unhurt.",
            "Shot: it can deal {harm} damage to an enemy within {count} steps, unhurt.",
            harm=card.shot,
            count=card.shot_range,
        )
    if card.mend:
        yield Sentence(
            "lands.explain.mend", "Mend: it can heal a friend beside it by {life}.", life=card.mend
        )
    if card.strike:
        yield Sentence(
            "lands.explain.strike",
            "On summon: deal {harm} damage to an enemy within {count} step.",
            "On summon: deal {harm} damage to an enemy within {count} steps.",
            harm=card.strike,
            count=card.strike_range,
        )
    if card.draw:
        yield Sentence(
            "lands.explain.draw",
            "On summon: draw {count} card.",
            "On summon: draw {count} cards.",
            count=card.draw,
        )
    if card.repair:
        yield Sentence(
            "lands.explain.repair", "On summon: the land behind it heals {life}.", life=card.repair
        )
