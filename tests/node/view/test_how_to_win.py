"""The figures here are the rulebooks'."""

from dataclasses import replace

import pytest

from node.console.screens.pages import page_for
from node.view.answers import answer
from node.view.events import Asked, Changed
from node.view.guidance import guidance_on
from node.view.lands.presenter import LandsPresenter
from node.view.logbook import Logbook
from node.view.shelfie.presenter import ShelfiePresenter
from node.web.feed import Feed
from node.web.sheets import sheet_for
from tests.engines.lands import positions as lands
from tests.engines.shelfie import positions as shelfie
from tests.node.console.scripted import my_turn


def told(snapshot, command, argument=""):
    return " ".join(answer(Asked(command, argument), snapshot, Logbook(), 10))


@pytest.mark.parametrize(
    ("game", "facts"),
    [
        ("shelfie", ["score 2, 3, 5, 8", "score 1, 2, 4, 6, 9, 12", "Tokens left: 8 and 4"]),
        ("crazy", ["20 VP", "The deck has 44 cards", "Of those 15", "wood, and gives 1 VP"]),
        ("lands", ["If not, it dies", "famine in", "Left in your deck"]),
    ],
)
def test_the_goal_is_one_command_away_and_in_sight_while_others_move(game, facts):
    snapshot = my_turn(game)
    text = told(snapshot, "goal")
    assert [fact for fact in facts if fact not in text] == []
    assert told(snapshot, "look", "scoring") == text
    [aim] = guidance_on(replace(snapshot, my_turn=False), "").lines
    assert aim.startswith("To win") and text.startswith(aim)


@pytest.mark.parametrize("asked", [Asked("goal", ""), Asked("look", "scoring")])
def test_a_game_that_sums_up_no_goal_shows_its_rules_set_out_as_rules(asked, monkeypatch):
    monkeypatch.setattr(ShelfiePresenter, "aim", "")
    feed, rules = Feed(print), Asked("rules", "")
    feed.report(Changed(), my_turn())
    assert sheet_for(asked, feed) == sheet_for(rules, feed)
    ours, theirs = (page_for(each, feed.snapshot, feed.log) for each in (asked, rules))
    assert ours.draw(80, 24, 24).rows == theirs.draw(80, 24, 24).rows


def test_a_variant_has_its_own_points():
    notation = shelfie.notation(shelfie.midgame(2, 0, variant="house"))
    assert "score 1, 2, 3, 4, 5, 6" in " ".join(ShelfiePresenter(notation, []).how_to_win())


def test_what_is_left_in_a_deck_is_neither_held_nor_on_the_board():
    state = lands.position("Hero c3, Guard c4", hand=["Hero", "Scout"])
    [left] = LandsPresenter(lands.notation(state), []).look("deck")
    assert left.startswith("Left in your deck: 2 Militia, Guard, Scout, 2 Archer")
