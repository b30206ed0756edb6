"""The result screen suggests a level, and one command plays it."""

import pytest

from ai.ratings import rating_of
from node.saves.reader import read_saved
from node.session.play.coaching import suggestion_for
from node.view.events import Ended, Started, YourTurn
from node.view.history import Finisher, Rating, Verdict
from node.view.interludes import result_view
from tests.node.session.visitor import local, seated


def duel(level, *, won):
    ann, bot = (
        Finisher("Ann", 1, won, False, "", True),
        Finisher("Ada", 1, not won, False, level, True),
    )
    return Verdict("", "shelfie", (ann, bot), 0, False)


@pytest.mark.parametrize(
    ("played", "won", "rated_as", "suggested"),
    [
        ("3", True, "4", "4"),
        ("3", True, "1", "3"),
        ("3", False, "hard", "3"),
        ("1", True, "hard", "3"),
        ("hard", False, "1", "6"),
        ("4", True, None, "normal"),
        ("4", False, None, "3"),
        ("1", False, None, "1"),
        ("hard", True, None, "hard"),
    ],
)
def test_it_follows_the_rating_and_the_last_result(played, won, rated_as, suggested):
    rating = Rating(rating_of("shelfie", rated_as), 5) if rated_as else Rating(1000, 0)
    assert suggestion_for(duel(played, won=won), rating).level == suggested


def test_a_first_win_leads_only_one_rung_up():
    assert suggestion_for(duel("1", won=True), Rating(2000, 1)).level == "easy"


@pytest.mark.parametrize("level", ["", "greedy"])
def test_a_game_with_no_rung_in_it_brings_none(level):
    assert suggestion_for(duel(level, won=True), Rating(1000, 3)) is None


async def test_a_loss_brings_a_lower_level_and_a_button_that_plays_it(tmp_path):
    async with seated(local("shelfie"), tmp_path, level="normal") as ann:
        await ann.expect(YourTurn)
        ann.type("resign", "yes")
        ended = await ann.expect(Ended)
        level = (await ann.until(lambda: ann.snapshot.suggestion)).level
        assert level == "4"
        result = result_view(ann.snapshot, ended)
        assert f"level {level}" in result.suggestion.lower()
        [line] = [button.line for button in result.buttons if level in button.label]
        ann.type(line)
        save = (await ann.expect(Started)).save
        assert ann.snapshot.suggestion is None
        assert [seat.bot for seat in read_saved(save).charter.seats] == ["", level]
