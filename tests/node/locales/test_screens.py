"""On no screen is anything left in English, and on none of 80×24 is anything cut off."""

from importlib import import_module

import pytest

from engines import GAMES, rules_text
from engines.lands.cards import card_name
from node.console.toolkit.canvas import width
from node.console.toolkit.markdown import markdown_rows
from node.locales import LANGUAGES, blocks_of
from node.view.language import say, say_page
from tests.node.locales import tour
from tests.node.locales.pseudo import CARDS, untranslated
from tests.node.locales.ruler import Ruler


@pytest.fixture
def ruler(monkeypatch):
    for game in tour.OURS:
        import_module(GAMES[game].panel.partition(":")[0])
    return Ruler(monkeypatch)


def is_a_cards_name(text):
    """A tile has eight cells for one, and the hand twelve. Picking the card shows it whole."""
    return text.lstrip("0123456789 ") in {say(card_name(name)) for name in CARDS}


@pytest.mark.parametrize("language", ["pseudo", *sorted(LANGUAGES.keys() - {"en"})], indirect=True)
async def test_every_screen(language, ruler, monkeypatch, tmp_path):
    english, lost, drawn = {}, {}, 0
    async for name, screen in tour.screens(monkeypatch, tmp_path):
        rows, texts = ruler.draw(screen, tour.SIZE)
        drawn += 1
        if not name.startswith("lands: cast"):  # any number of effects, which `preview` lists
            lost |= {text: name for text in texts if not is_a_cards_name(text)}
        if language == "pseudo":
            rows += ruler.draw(screen, (140, 40))[0] if name.endswith(": ") else []
            english |= dict.fromkeys(untranslated(*rows), name)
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
