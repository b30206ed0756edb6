"""What a card does, in sentences."""

from collections.abc import Iterator

from engines.lands.cards import Creature, Land, kin_amount
from engines.sentences import Sentence


def explain(card: Creature | Land) -> list[str]:
    if isinstance(card, Land):
        return [
            Sentence(
                "lands.explain.land",
                "{card}: a land with {life} life that produces {output}.",
                card=card.name,
                life=card.life,
                output=card.output(),
            )
        ]
    numbers = Sentence(
        "lands.explain.creature",
        "{card} costs {cost} resource and needs {need}. Attack {attack}, life {life}.",
        card=card.name,
        cost=card.cost,
        need=kin_amount(card.kin, card.need),
        attack=card.attack,
        life=card.life,
    )
    return [numbers, *_abilities(card)]


def _abilities(card: Creature) -> Iterator[str]:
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
    if card.shot:
        yield Sentence(
            "lands.explain.shot",
            "Shot: it can deal {harm} to an enemy within {steps}, unhurt.",
            harm=card.shot,
            steps=card.shot_range,
        )
    if card.mend:
        yield Sentence(
            "lands.explain.mend", "Mend: it can heal a friend beside it by {life}.", life=card.mend
        )
    if card.strike:
        yield Sentence(
            "lands.explain.strike",
            "On summon: it deals {harm} to an enemy within {steps}.",
            harm=card.strike,
            steps=card.strike_range,
        )
    if card.draw:
        yield Sentence("lands.explain.draw", "On summon: you draw {cards}.", cards=card.draw)
    if card.repair:
        yield Sentence(
            "lands.explain.repair", "On summon: the land behind it heals {life}.", life=card.repair
        )
