import pytest

from benchmarks.calibration import Forecast, best_fit, fifths
from benchmarks.figures.__main__ import main
from benchmarks.figures.report import Run, at_least, at_most, share, side_by_side
from benchmarks.figures.strength import elo_of
from benchmarks.figures.tables import rows as table_rows
from tests.node.mosquitto import needs_mosquitto


def test_a_target_is_met_up_to_its_edge_and_no_further():
    assert [at_least("", ratio, 5, "").met for ratio in (4.99, 5)] == [False, True]
    assert [at_most("", ratio, 2, "").met for ratio in (2, 2.01)] == [True, False]
    assert [share("", wins, 200, 70).met for wins in (139.5, 140)] == [False, True]


def test_a_miss_stands_out_in_its_row():
    row = at_least("Speed", 4, 5, "8 against 2").markdown()
    assert row == "| Speed | 4.00× (8 against 2) | at least 5× | **no** |"


def test_the_sides_take_turns_and_an_outlier_does_not_count():
    order = []

    def side(name, samples):
        return lambda repeat: order.append(name) or samples[repeat]

    assert side_by_side(3, side("a", [1, 90, 2]), side("b", [5, 4, 6])) == [2, 5]
    assert "".join(order) == "ababab"


def test_only_the_chosen_pairing_is_played_and_seats_still_rotate_evenly(capsys):
    main(["strength", "--game=shelfie", "--pairing=baselines", "--scale=0.001", "--jobs=1"])
    _, _, first, _, _ = capsys.readouterr().out.splitlines()
    assert first.startswith("| My Shelfie: `1` against `random` | 100.0% of 2 games")


def test_odds_of_three_to_one_are_191_elo_points():
    assert elo_of(3000, 4000) == pytest.approx(191, abs=0.5)
    assert elo_of(0, 10) == pytest.approx(-elo_of(10, 10))


def test_forecasts_that_claim_too_much_are_shown_up_and_toned_down():
    forecasts = [Forecast(0.9, won) for won in (1, 1, 1, 0)] + [Forecast(0.5, 0.5)]
    assert fifths(forecasts) == [(0.5, 0.5, 1), (0.9, 0.75, 4)]
    assert best_fit(forecasts, 2) == (0.5, 0)  # odds of 9 came out as 3


@pytest.mark.parametrize("argv", [["speed"], ["--scale", "0"], ["--scale", "nan"]])
def test_wrong_usage_is_refused(argv):
    with pytest.raises(SystemExit, match="2"):
        main(argv)


@needs_mosquitto
def test_a_table_finishes_but_fewer_than_fifty_do_not_meet_the_target(tmp_path):
    (row,) = table_rows(Run(0.02, ["shelfie"], (), 1, tmp_path))
    assert row.measured.startswith("1 of 1, with 3 ")
    assert not row.met
