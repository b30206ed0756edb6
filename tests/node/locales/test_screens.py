"""On no screen is anything left in English, and on none of 80×24 is anything cut off."""

import re
from importlib import import_module

import pytest

from engines import GAMES, load, rules_text
from engines.crazy.phrases import TYPED_KINDS, TYPED_RESOURCES, TYPED_SUITS
from engines.crazy.reader import VERBS
from engines.lands.cards import card_name
from engines.lands.words import KEYWORDS
from node.console.toolkit.canvas import width
from node.console.toolkit.markdown import markdown_rows
from node.locales import LANGUAGES, blocks_of
from node.view.commands import LOBBY_WORDS, WORDS
from node.view.language import LANGUAGE, catalogue, say, say_page
from node.view.reel import COMMANDS
from tests.node.locales import tour
from tests.node.locales.pseudo import Pseudo
from tests.node.locales.ruler import Ruler

CARDS = [*load("lands").read_cards(None).items()]
CARDS = [
    name for part, names in CARDS if part in ("lands", "creatures", "spells") for name in names
]
KEYS = "nodealer English Enter Esc Tab PgUp Ctrl Home End"
TYPED = [
    *(*WORDS, *LOBBY_WORDS, *(usage for usage, _ in COMMANDS), "join off"),
    *(*VERBS, *TYPED_KINDS, *TYPED_RESOURCES, *TYPED_SUITS, "for with any ann joker"),
    *(*KEYWORDS, *map(str.lower, CARDS), "take goals", *tour.THINGS.values()),
    *(variant for game in GAMES.values() for variant in game.variants),
]


@pytest.fixture
def language(request):
    token = LANGUAGE.set(Pseudo() if request.param == "pseudo" else catalogue(request.param))
    yield request.param
    LANGUAGE.reset(token)


@pytest.fixture
def ruler(monkeypatch):
    for game in tour.OURS:
        import_module(GAMES[game].panel.partition(":")[0])
    return Ruler(monkeypatch)


def words_in(*texts):
    return set(re.findall("[A-Za-z]{3,}", " ".join(texts)))


def is_a_cards_name(text):
    """A tile has eight cells for one, and the hand twelve. Picking the card shows it whole."""
    return text.lstrip("0123456789 ") in {say(card_name(name)) for name in CARDS}


@pytest.mark.parametrize("language", ["pseudo", *LANGUAGES], indirect=True)
async def test_every_screen(language, ruler, monkeypatch, tmp_path):
    allowed = words_in(KEYS, *TYPED, *map(str.capitalize, VERBS))  # a prompt may start with one
    english, lost, drawn = {}, {}, 0
    async for name, screen in tour.screens(monkeypatch, tmp_path):
        rows, texts = ruler.draw(screen, tour.SIZE)
        drawn += 1
        if not name.startswith("lands: cast"):  # any number of effects, which `preview` lists
            lost |= {text: name for text in texts if not is_a_cards_name(text)}
        if language == "pseudo":
            rows += ruler.draw(screen, (140, 40))[0] if name.endswith(": ") else []
            english |= dict.fromkeys(words_in(*rows) - allowed, name)
    assert (english, lost) == ({}, {})
    assert drawn > 400


@pytest.mark.parametrize("language", LANGUAGES, indirect=True)
def test_no_table_or_picture_in_the_rules_is_broken_between_rows(language):
    for game in tour.OURS:
        page = say_page(rules_text(game))
        for block in blocks_of(page):
            if block.startswith(("|", "    ")):
                assert markdown_rows(block, 76) == markdown_rows(block, 200), block
        assert max(map(width, page.splitlines())) <= 80, game  # as `nodealer rules` prints it


def test_the_ruler_notes_what_is_cut_short_or_off_an_edge_or_written_over(ruler):
    class Crowded:
        def draw(self, canvas):
            canvas.put(0, 0, "beneath")
            canvas.put(0, 0, "on top!")
            canvas.put(5, 1, "右边右")
            canvas.put(0, 2, import_module("node.console.toolkit.canvas").pad("lengthy", 4))
            canvas.put(0, 3, "below")

    assert ruler.draw(Crowded(), (10, 3))[1] == {"beneath", "右边右", "lengthy", "below"}
