"""Which language a run has, and what stays the same in all of them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from engines import GAMES, rules_text
from node.locales.catalogue import translations
from node.locales.choosing import browser_language, system_language
from node.view.events import Started
from node.view.language import LANGUAGE, say, say_page, speak
from tests.node.console.emulator import DOWN, ENTER
from tests.node.console.test_start import start_screen
from tests.node.in_process import nodealer
from tests.node.saves.test_samples import SAMPLES
from tests.node.session.visitor import local, seated
from tests.packages import on_the_path, write_package

ROOT = Path(__file__).parents[3]
VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


@pytest.mark.parametrize(
    ("variables", "tag"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "ru_RU.UTF-8", "LC_MESSAGES": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "uk:ru:en"}, "ru"),
        ({"LC_ALL": "C", "LANGUAGE": "ru"}, "en"),
        ({"LANG": "de_DE@euro"}, "en"),
    ],
)
def test_the_systems_language_is_found_as_gettext_would(monkeypatch, variables, tag):
    for name in VARIABLES:
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == tag


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        ("zh-Hans-CN,zh;q=0.9,en;q=0.8", "zh"),
        ("fr-CH, fr;q=0.9, en;q=0.5, RU;q=0.7, *;q=0.1", "ru"),
        ("ru;q=0, de", "en"),
        ("", "en"),
    ],
)
def test_a_browser_gets_the_best_that_we_have(header, tag):
    assert browser_language(header) == tag


def test_the_option_is_remembered_but_not_for_programs(tmp_path):
    def games(*words, **variables):
        system = dict.fromkeys(VARIABLES, "") | {"LANG": "en_US.UTF-8", "PYTHONIOENCODING": "utf-8"}
        line = [sys.executable, "-m", "node", "--data-dir", tmp_path, "games", *words]
        return subprocess.check_output(line, cwd=ROOT, env=os.environ | system | variables).decode()

    assert "Пять земель" in games(LANGUAGE="ru")
    assert json.loads(games("--json", "--lang=RU"))["games"][0]["name"] == "shelfie"
    assert "Пять земель" in games()
    assert "Five Lands" in games("--json")
    assert "Five Lands" in games(PYTHONIOENCODING="latin-1")
    assert "Five Lands" in games("--lang", "system")


async def test_the_start_screen_offers_each_language_under_its_own_name():
    async with start_screen() as terminal:
        await terminal.click("Language")
        await terminal.hides("Quit")
        terminal.type(DOWN, DOWN, ENTER)
        assert await terminal.result() == ["--lang", "ru", "--name", "Ann"]


@pytest.mark.parametrize("language", ["ru"], indirect=True)
def test_views_keys_and_the_names_in_them_are_the_same_in_every_language(language):
    def read():
        replay = nodealer("replay", SAMPLES / "lands-2-unfinished.save", "--json").objects
        return replay[-1], nodealer("cards", "--json").objects[0]["cards"][-1]

    position, card = read()
    speak("en")
    english_position, english_card = read()
    assert position.pop("lines") != english_position.pop("lines")
    assert card.pop("text") != english_card.pop("text")
    assert (position, card) == (english_position, english_card)


@pytest.mark.parametrize("language", ["ru"], indirect=True)
async def test_a_save_has_the_english_names_of_cards(language, tmp_path):
    async with seated(local("lands"), tmp_path) as ann:
        await ann.play(2)
        assert say(ann.snapshot.view.decks[0].lands[0].name) == "Деревня"
        saved = ann.all(Started)[0].save.read_bytes()
    assert (b"Village" in saved, "Деревня".encode() in saved) == (True, False)


PACKAGE = {
    "tall/__init__.py": """
        from engines import Listing
        from engines.sentences import Sentence

        GAME = Listing(
            Sentence("tall.title", "Tall"),
            blurb=Sentence("tall.blurb", "{n} cards", n=52),
            players=range(2, 3),
            game="tall.rules:Tall",
            text="tall:rules.md",
        )
    """,
    "tall/rules.md": "# Tall\n\nThe higher card wins.\n",
}


def test_another_package_brings_its_own_catalogue_and_its_mistakes_fall_back_to_english(tmp_path):
    write_package(tmp_path, "tall", ["tall = tall:GAME"], PACKAGE)
    line = [sys.executable, "-m", "node.locales", "ru", "tall"]
    paths = {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
    done = subprocess.run(line, env=os.environ | paths, capture_output=True, text=True)
    assert (done.returncode, done.stdout.count("it is missing")) == (1, 4)
    given = {"Tall": "Высь", "{n} cards": "{м} карты", "# Tall": "# Высь"}
    for path in (tmp_path / "tall/locales/ru").glob("*.po"):
        text = path.read_text(encoding="utf-8")
        for english, russian in given.items():
            text = text.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{russian}"')
        path.write_text(text, encoding="utf-8")
    with on_the_path(tmp_path):
        token = LANGUAGE.set(translations("ru"))
        said = say(GAMES["tall"].title), say(GAMES["tall"].blurb), say_page(rules_text("tall"))
        LANGUAGE.reset(token)
    assert said == ("Высь", "52 cards", "# Высь\n\nThe higher card wins.\n")
