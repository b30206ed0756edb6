"""Each language is whole and current, and the checks that say so can fail."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from babel.messages import Message
from hatchling.builders.wheel import WheelBuilder

from engines.lands.cards import card_name
from engines.sentences import Sentence, all_of
from node.locales import LANGUAGES, upkeep
from node.locales.catalogue import OURS, messages
from node.locales.extraction import Original, originals
from node.locales.flaws import flaws_of, forms
from node.locales.grammar import Endings, Placeholder, parts_of, worded
from node.view.language import catalogue

ROOT = Path(__file__).parents[3]
WHOLE = sorted(LANGUAGES.keys() - {"en"})


@pytest.fixture(scope="module")
def wanted():
    return originals()


@pytest.mark.parametrize("tag", WHOLE)
def test_no_translation_is_missing_stale_or_flawed(tag, wanted):
    """`python -m node.locales TAG` brings the files up to date, and lists what is left to do."""
    assert list(upkeep.faults(OURS / tag, wanted)) == []


def test_sentences_lessons_rules_and_names_are_all_found(wanted):
    contexts = {original.context for original in wanted}
    assert {"lands.title", "usage.choice", "lesson.crazy.building.1.task"} <= contexts
    assert Original("rules", ("# My Shelfie",)) in wanted
    assert {Original("card", ("Lynx",)), Original("deck", ("undead",))} <= wanted.keys()


@pytest.mark.parametrize(
    ("english", "russian", "flaw"),
    [
        ("{name} wins", "", "it is missing"),
        ("{name} wins", "побеждает", "it lacks {name}"),
        ("{name} wins", "{name} {имя}", "{имя} is not in the English"),
        ("{share:.0%}", "{share}", "it lacks {share:.0%}"),
        ("{name} wins", "{name} }", "it has a stray brace"),
        ("type `quit`", "введите `выход`", "the words in backticks differ from the English"),
        ("{n} steps", "{n} {n:шаг|шага}", "what agrees with {n} needs 3 forms"),
        ("{n} steps", "{n} {m:шаг|шага|шагов}", "{m} is not in the English"),
        (("a card", "{count} cards"), ("{count} карта", "{count} карты"), "it needs 3 forms"),
        (("a card", "{count} cards"), ("карта", *["{count} карт"] * 2), "it lacks {count}"),
    ],
)
def test_a_flaw_is_named(english, russian, flaw):
    assert next(flaws_of(Message(english, russian), 3)) == flaw


def test_changed_english_keeps_its_old_translation_as_a_draft_that_fails_the_check(tmp_path):
    folder, old, new = tmp_path / "ru", Original("go", ("Go",)), Original("go", ("Go on",))
    upkeep.write(folder, {old: Message("Go", "Идите", context="go")}, {old: "area"})
    assert list(upkeep.faults(folder, [old])) == []
    assert list(upkeep.faults(folder, [new])) == [
        "go 'Go on': it is missing",
        "go 'Go': it is no longer used",
    ]
    upkeep.write(folder, upkeep.updated(upkeep.read(folder), {new: "area"}), {new: "area"})
    assert upkeep.read(folder)[new].string == "Идите"
    assert list(upkeep.faults(folder, [new])) == [
        "go 'Go on': its English has changed since it was translated"
    ]


def test_russian_has_its_plurals_its_cases_and_agreement_with_any_number():
    def russian(*forms, **arguments):
        return worded(Sentence(*forms, **arguments), catalogue("ru"))

    days = [
        russian("duration.days", "{count} day", "{count} days", count=n) for n in (1, 3, 11, 21)
    ]
    assert days == ["1 день", "3 дня", "11 дней", "21 день"]
    lost = all_of(map(card_name, ["Rat", "Militia", "Unicorn"]))
    assert russian("lands.casts", "{name} casts {card}.", name="{а|б}", card=lost) == (
        "{а|б} разыгрывает Крысу, Ополченца и Unicorn."
    )
    lives = [
        russian("lands.survives", "{card} has {life} life", card=card_name("Wolf"), life=life)
        for life in (1, 2, 5)
    ]
    assert lives == ["у Волка 1 жизнь", "у Волка 2 жизни", "у Волка 5 жизней"]


@pytest.mark.parametrize(
    ("name", "cards", "told"),
    [
        ("Ann", ["Fireball"], "Ann 施放了火球术。"),
        ("小明", ["Roar", "Gale"], "小明施放了咆哮和狂风。"),
        ("小 明", ["Roar", "Ice Bolt"], "小 明施放了咆哮和 Ice Bolt。"),
    ],
)
def test_chinese_has_spaces_only_beside_other_scripts(name, cards, told):
    cast = all_of(map(card_name, cards))
    sentence = Sentence("lands.casts", "{name} casts {card}.", name=name, card=cast)
    assert worded(sentence, catalogue("zh")) == told


@pytest.mark.parametrize("tag", WHOLE)
def test_no_case_is_asked_for_or_given_under_a_name_that_nothing_else_uses(tag):
    texts = [form for m in messages(OURS / tag) if m.context != "rules" for form in forms(m.string)]
    parts = [part for text in texts for part in parts_of(text)]
    asked = {part.case for part in parts if isinstance(part, Placeholder)} - {"", "nom"}
    assert asked == {case for part in parts if isinstance(part, Endings) for case in part.by_case}


@pytest.mark.parametrize("tag", WHOLE)
def test_no_two_cards_have_one_name(tag, wanted):
    names = [english[0] for context, english in wanted if context == "card"]
    assert len({worded(card_name(name), catalogue(tag)) for name in names}) == len(names)


def test_a_wheel_has_the_catalogues(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    packed = set(zipfile.ZipFile(wheel).namelist())
    files = {path.relative_to(ROOT).as_posix() for path in OURS.glob("*/*.[pt]o*")}
    assert files <= packed
    assert {re.split("/", file)[2] for file in files} == LANGUAGES.keys() - {"en"}


def test_english_starts_without_babel(tmp_path):
    code = (
        "import sys, node.cli as c\ntry: c.main(['games'])\nfinally: print('babel' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.endswith("\nFalse\n")
