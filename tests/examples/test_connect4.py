import pytest
from connect4.game import GAME

from engines.terms import Illegal, Setup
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
