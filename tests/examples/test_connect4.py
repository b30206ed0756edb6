import pytest
from connect4 import LISTING
from connect4.game import GAME

from ai.bot import Bot
from ai.policy import RULES_ALONE
from engines.checking import check_game
from engines.terms import Illegal, Setup
from node.console.panels import Canvas, draw_panel
from node.view.presenter import Presenter
from tests.engines.suite import play_checked_game
from tests.examples.grids import FULL, after, drop


def discs_are_all_there(state):
    first, second = state.record.discs.tolist()
    assert not first & second
    assert first.bit_count() + second.bit_count() == sum(state.record.height)
    assert first.bit_count() - second.bit_count() in (0, 1)


@pytest.mark.parametrize("seed", range(20))
def test_random_games_pass_the_shared_checks(seed):
    play_checked_game(GAME, Setup(2), seed, discs_are_all_there)


@pytest.mark.parametrize("columns", ["1212121", "1122334", "12234334474", "76654554414"])
def test_four_in_a_line_win(columns):
    assert not after(columns[:-1]).over
    assert (after(columns).over, after(columns).winners()) == (True, [0])


def test_a_line_does_not_run_from_the_top_of_a_column_into_the_next():
    assert not after("21217117171").over


def test_a_full_column_is_refused():
    with pytest.raises(Illegal, match="full"):
        after("111111").check(drop(1))


def test_a_full_grid_with_no_line_is_a_draw():
    assert (after(FULL).over, after(FULL).winners()) == (True, [0, 1])


def test_it_passes_the_authors_check():
    check_game(LISTING, games=1)


def test_its_bots_would_play_without_a_policy_too():
    assert Bot(RULES_ALONE, "mcts:400", 0).choose(after("12121")) == drop(1)
    assert Bot(RULES_ALONE, "greedy", 0).choose(after("121212")) == drop(1)


def test_the_panel_draws_the_discs_and_offers_the_columns_that_have_room():
    notation = GAME.notation(after("11111124"), ["Ann", "Bob"], 0)
    tableau = Presenter(notation, [False, False]).tableau("")
    draw_panel(canvas := Canvas(80, 17), LISTING, tableau)
    assert tableau.board["grid"][-2:] == ["O......", "XX.O..."]
    assert canvas.targets() == set("234567")
    assert [line.split() for line in canvas.lines() if line.strip()][-1] == list("XX.O...")
