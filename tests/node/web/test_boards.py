"""The page's boards have the pictures and the words that the views ask of them."""

import re
from pathlib import Path

import pytest

import node.web
from engines.lands.cards import Creature, Land, Spell
from engines.lands.vocabulary import DEEDS, Effect
from node.view.lands.portraits import portrait
from node.web.board_words import WORDS
from node.web.files import has_board
from tests.engines.lands.pieces import SETUPS, SPRINT_SETUPS, start

BOARDS = Path(node.web.__file__).parent / "page" / "boards"


def found(pattern, files):
    texts = (path.read_text("utf-8") for path in BOARDS.glob(files))
    return {name for text in texts for name in re.findall(pattern, text, re.MULTILINE)}


PICTURES = found(r'^  "?([a-z ]+)"?:\s+["`]', "lands/*.js")


def test_the_boards_say_just_the_words_that_they_are_sent():
    assert found(r'say\("([^"]+)"', "**/*.js") == {word.code for word in WORDS}


def test_a_game_that_is_named_like_a_shared_module_gets_the_plain_board():
    names = {path.stem for path in BOARDS.iterdir()}
    assert {*filter(has_board, names)} == {"shelfie", "crazy", "lands"} < names


@pytest.mark.parametrize("setup", [SETUPS[0], SPRINT_SETUPS[0]])
def test_each_built_in_card_has_a_picture_of_its_own(setup):
    cards = start(setup).cards
    portraits = [*map(portrait, (cards.lands | cards.playable).values())]
    assert {each.name for each in portraits} <= PICTURES
    assert {mark for each in portraits for mark, _ in each.marks} <= PICTURES


@pytest.mark.parametrize("kin", ["human", "beast", "undead", "robot"])
def test_any_card_from_a_file_is_like_one_that_has_a_picture(kin):
    traits = [
        {},
        {"life": 7},
        {"life": 20},
        {"flying": True},
        {"shot": 1},
        {"mend": 1},
        {"swift": 2},
    ]
    cards = [
        *(Creature("X", 1, kin, 1, **trait) for trait in traits),
        *(Land("X", 3, {kin: amount}) for amount in (1, 2, 9)),
        *(Spell("X", 1, kin, 1, effects=(Effect("cast", deed),)) for deed in DEEDS),
    ]
    assert {portrait(card).likeness for card in cards} <= PICTURES


def test_a_made_up_card_looks_like_what_it_does():
    assert portrait(Creature("Moth", 1, "undead", 1, 1, 1, flying=True)).likeness == "bat"
    assert portrait(Creature("Titan", 9, "beast", 5, 9, 9)).likeness == "mammoth"
    assert portrait(Land("Port", 3, {"beast": 1, "human": 2})).likeness == "town"
