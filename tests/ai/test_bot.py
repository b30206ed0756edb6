"""The bot on Connect Four, with a policy that counts the simulations it is asked for."""

from dataclasses import replace

import pytest
from connect4.policy import POLICY

from ai.bot import Bot
from ai.levels import LEVELS, read_bot
from ai.policy import policy_for
from engines import GAMES
from tests.examples.grids import FULL, after, drop

SIMULATIONS = {"easy": 32, "normal": 1600, "hard": 6400}


@pytest.fixture
def strides():
    return []


@pytest.fixture
def policy(strides):
    def grow(work, simulations):
        strides.append(simulations)
        POLICY.grow(work, simulations)

    scripts = {"greedy": lambda grid, rng: 6}
    return replace(POLICY, grow=grow, simulations=SIMULATIONS, scripts=scripts)


@pytest.mark.parametrize(("name", "wanted"), [*SIMULATIONS.items(), ("mcts:1", 1), ("mcts:77", 77)])
def test_a_name_sets_the_number_of_simulations(policy, strides, name, wanted):
    Bot(policy, name, seed=0).advise(after(""), 1)
    assert sum(strides) == wanted


@pytest.mark.parametrize("game", GAMES)
def test_in_every_game_a_higher_level_searches_more(game):
    efforts = [policy_for(game).effort(level) for level in LEVELS]
    assert efforts == sorted(efforts) and 0 < efforts[0] < efforts[4] < efforts[7]


def test_the_rungs_between_those_that_a_game_states_rise_by_even_factors(policy):
    stated = replace(policy, simulations={"easy": 10, "normal": 80, "hard": 2160})
    assert [stated.effort(level) for level in LEVELS] == [10, 10, 20, 40, 80, 240, 720, 2160]


def test_rungs_2_5_and_8_go_by_their_names():
    assert [read_bot(rung) for rung in "12345678"] == [
        "1",
        "easy",
        "3",
        "4",
        "normal",
        "6",
        "7",
        "hard",
    ]


def test_a_weak_rung_overlooks_moves_but_makes_no_dubious_one(policy):
    fair = with_priors(policy, [0, -0.1, -0.2, -2, -2, -2, -2], least_prior=-1)
    bot = Bot(replace(fair, simulations={"1": 1}, oversights={"1": 0.5}), "1", seed=0)
    moves = [bot.choose(after("")) for _ in range(1000)]
    assert moves.count(drop(1)) > moves.count(drop(2)) > moves.count(drop(3)) > 0
    assert set(moves) == set(map(drop, (1, 2, 3)))


def test_names_are_read_in_any_case():
    assert [read_bot(text) for text in (" Hard ", "MCTS:500")] == ["hard", "mcts:500"]


@pytest.mark.parametrize(
    "text", ["", "0", "9", "expert", "mcts:", "mcts:0", "mcts:-5", "mcts:1000001"]
)
def test_an_unknown_name_is_refused_with_the_known_ones(text):
    with pytest.raises(ValueError, match="random, greedy, easy, normal, hard or mcts:N"):
        read_bot(text)


def test_the_baselines_do_not_search(policy, strides):
    bot = Bot(policy, "random", seed=0)
    assert {bot.choose(after("111111")) for _ in range(100)} == set(map(drop, range(2, 8)))
    assert Bot(policy, "greedy", seed=0).choose(after("")) == drop(7)
    assert not strides


@pytest.mark.parametrize("level", LEVELS)
def test_a_forced_move_is_not_searched(policy, strides, level):
    assert Bot(policy, level, seed=0).choose(after(FULL[:-4])) == drop(7)
    assert not strides


def test_a_search_that_is_out_of_time_stops_early_with_a_legal_move(policy, strides):
    move = Bot(policy, "normal", seed=0).choose(state := after("111111"), seconds=-1)
    assert move in state.moves()
    assert 0 < sum(strides) <= SIMULATIONS["normal"] / 10


def test_a_search_stops_once_no_move_can_catch_up(policy, strides):
    assert Bot(policy, "normal", seed=0).choose(after("121212")) == drop(1)
    assert 0 < sum(strides) < SIMULATIONS["normal"]


def test_hard_spends_less_as_a_turn_goes_on_and_all_again_in_the_next(policy, strides):
    bot, spent = Bot(replace(policy, doubt=1), "hard", seed=0), []
    for columns in ("", "", "", "44"):
        strides.clear()
        bot.choose(after(columns))
        spent.append(sum(strides))
    assert spent == [6400, 3200, 1600, 6400]


def test_hard_has_less_time_as_a_turn_goes_on_however_slow_its_simulations(policy, monkeypatch):
    clock = [0.0]

    def grow(work, simulations):
        clock[0] += 0.01
        POLICY.grow(work, simulations)

    monkeypatch.setattr("time.monotonic", lambda: clock[0])
    slow = replace(policy, grow=grow, doubt=1, simulations={"hard": 10**6})
    bot, times = Bot(slow, "hard", seed=0, threads=1), []
    for columns in ("", "", "", "44"):
        clock[0] = 0.0
        bot.choose(after(columns), seconds=1.6)
        times.append(clock[0])
    assert times == pytest.approx([1.6, 0.8, 0.4, 1.6], abs=0.02)


def test_what_hard_saves_on_a_plain_decision_is_left_for_the_rest_of_the_turn(policy, strides):
    bot = Bot(policy, "hard", seed=0)
    bot.choose(after("121212"))
    saved = SIMULATIONS["hard"] - sum(strides)
    strides.clear()
    bot.choose(after("174445"))
    assert saved > 0 and sum(strides) > SIMULATIONS["hard"] / 2


def with_priors(policy, priors, **changes):
    def candidates(grid, depth, visits, menu):
        menu[:7] = list(enumerate(priors))
        return 7

    return replace(policy, candidates=candidates, **changes)


def test_the_move_with_the_highest_prior_is_tried_first(policy):
    bot = Bot(with_priors(policy, [0, 0, 0, 0, 0, 1, 0]), "mcts:1", seed=0)
    assert bot.choose(after("")) == drop(6)


def test_a_dubious_move_is_searched_only_for_a_hint(policy, strides):
    bot = Bot(with_priors(policy, [-2, -2, 0, -2, -2, -2, -2], least_prior=-1), "normal", seed=0)
    assert bot.choose(after("")) == drop(3)
    assert not strides
    assert len(bot.advise(after(""), 3)) == 3


def test_hard_gives_one_result_on_any_number_of_threads(policy):
    results = [Bot(policy, "hard", 5, threads=n).advise(after("43"), 7) for n in (1, 2, 3, 16)]
    assert all(result == results[0] for result in results)
    assert Bot(policy, "hard", 6).advise(after("43"), 7) != results[0]


def test_advice_puts_a_winning_move_first_as_certain(policy):
    best, *others = Bot(policy, "normal", seed=0).advise(after("121212"), 3)
    assert best == (drop(1), 1)
    assert len(others) == 2 and all(0 <= other.chance < 1 for other in others)


def test_chances_are_calibrated_by_a_factor_on_their_log_odds(policy):
    def chance(sharpness):
        bot = Bot(replace(policy, sharpness=sharpness), "normal", seed=0)
        return bot.advise(after("44"), 1)[0].chance

    raw, sharp = chance(1), chance(2)
    assert raw != 0.5 and sharp / (1 - sharp) == pytest.approx((raw / (1 - raw)) ** 2)


def test_advice_names_only_moves_that_were_tried(policy):
    assert len(Bot(policy, "mcts:2", seed=0).advise(after(""), 7)) == 2


def test_a_forced_move_still_gets_its_chance(policy):
    assert Bot(policy, "easy", seed=0).advise(after(FULL[:-1]), 3) == [(drop(7), 0.5)]
