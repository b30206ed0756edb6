"""Which effects a card may have: the words of the vocabulary that go together."""

from engines.lands.flaws import Flaw, Path, check_keys, check_number, check_word
from engines.lands.vocabulary import (
    AREAS,
    CHOSEN,
    DEEDS,
    FOR_THE_OWNER,
    MAX_EFFECTS,
    ON_LANDS,
    WHOMS,
    WITHOUT_AMOUNT,
    Effect,
)
from engines.sentences import Sentence
from engines.terms import Plain

_WHENS = {
    "lands": ("action", "death", "turn"),
    "creatures": ("summon", "action", "death", "siege", "turn"),
    "spells": ("cast",),
}
_AMOUNT, _RANGE, _ACTION_COST = range(1, 31), range(10), range(11)


def check_effects(entry: dict[str, Plain], card: Path) -> tuple[Effect, ...]:
    """Those of a card, whose path is its section and its name."""
    path, listed, least = (*card, "effects"), entry.get("effects", ()), card[0] == "spells"
    if not isinstance(listed, list | tuple) or not least <= len(listed) <= MAX_EFFECTS:
        raise Flaw(
            path,
            Sentence(
                "lands.bad-effects",
                "{card} needs a list of 1 to {most} effects, as in {example}",
                card=card[1],
                most=MAX_EFFECTS,
                example='effects = [{ do = "draw", amount = 1 }]',
            ),
        )
    effects = tuple(_effect(effect, (*path, place)) for place, effect in enumerate(listed))
    for when in CHOSEN:
        if len({(e.whom, e.range) for e in effects if e.when == when and e.is_aimed}) > 1:
            raise Flaw(
                path,
                Sentence(
                    "lands.two-aims",
                    "a move names one target, so {card}'s aimed effects "
                    "need the same {key} and {key_range}",
                    card=card[1],
                    key="whom",
                    key_range="range",
                ),
            )
    check_number(entry.get("action_cost", 0), (*card, "action_cost"), _ACTION_COST)
    if entry.get("action_cost") and all(effect.when != "action" for effect in effects):
        raise Flaw(
            (*card, "action_cost"),
            Sentence(
                "lands.cost-without-action",
                "{card} has an {key}, but no effect with {example}",
                card=card[1],
                key="action_cost",
                example='when = "action"',
            ),
        )
    return effects


def _effect(entry: Plain, path: Path) -> Effect:
    section = str(path[0])
    what = Sentence("lands.an-effect", "{card}'s effect", card=path[1])
    check_keys(entry, path, what, ["do"] if section == "spells" else ["when", "do"], Effect._fields)
    effect = Effect(**{"when": "cast"} | entry)
    check_word(effect.when, (*path, "when"), _WHENS[section])
    check_word(effect.do, (*path, "do"), DEEDS)

    needed = ["do"] + ["amount"] * (effect.do not in WITHOUT_AMOUNT)
    needed += ["whom"] * (effect.do not in FOR_THE_OWNER)
    spatial = ["area", "range"] if "whom" in needed and effect.whom != "self" else []
    # A key that says nothing may stay, as in the cards that `--json` prints.
    said = {key: value for key, value in entry.items() if not _is_default(key, value)}
    what = Sentence("lands.a-deed", "{card}'s effect '{word}'", card=path[1], word=effect.do)
    check_keys(said, path, what, needed, ["when", *spatial])
    if "amount" in needed:
        check_number(effect.amount, (*path, "amount"), _AMOUNT)
    if "whom" in needed:
        check_word(effect.whom, (*path, "whom"), _whoms(section, effect))
    check_word(effect.area, (*path, "area"), AREAS)
    check_number(effect.range, (*path, "range"), _RANGE)
    return effect


def _is_default(key: str, value: Plain) -> bool:
    default = Effect._field_defaults.get(key, ...)
    return type(value) is type(default) and bool(value == default)


def _whoms(section: str, effect: Effect) -> list[str]:
    """`self` is for what is still there to be touched, or for a creature that returns on death."""
    if effect.when == "death":
        itself = section == "creatures" and effect.do == "return"
    else:
        is_there = effect.when not in ("cast", "siege")
        itself = is_there and (section == "creatures" or effect.do in ON_LANDS)
    return [
        whom
        for whom in WHOMS[1:]
        if (itself or whom != "self") and (effect.do in ON_LANDS or not whom.endswith("land"))
    ]
