"""My Shelfie's bots."""

import random
from collections import Counter

import numpy as np
import pytest

from ai.bot import Bot
from ai.match import play_match
from ai.search import OPTION
from ai.shelfie.distance import OUT_OF_REACH, distance
from ai.shelfie.policy import POLICY, guess_cards, later_candidates
from engines.record import MAX_MOVES
from engines.rng import new_rng
from engines.shelfie.game import GAME
from engines.shelfie.shelf import read_shelf
from engines.terms import Setup
from tests.engines.shelfie.pieces import SETUPS
from tests.engines.shelfie.positions import (
    GOAL_NAMES,
    NO_GROUPS,
    midgame,
    notation,
    position,
    rows,
)

BOTS = ["greedy", "easy", "normal"]
FILLER = "d7F e7F"


def choice(state, name, seed=0):
    return notation(state).format(Bot(POLICY, name, seed).choose(state.view(0)))


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_takes_the_tile_that_wins_a_token(name):
    state = position("d2C f4T d7P e7T", ["C.... FB..G GB..B BG.FG GB.TB CGBPC"] * 2)
    assert choice(state, name) == "take d2 5"


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_orders_its_tiles_to_match_its_personal_goal(name):
    state = position("d2B e2T", ["CB.FT GF.PC TP.BG CB.FT GF.PC TP.BG"], first=1)
    alone = ["take e2 3"] * (name == "easy")  # which has no value to weigh the second tile by
    assert choice(state, name) in ["take e2 d2 3", *alone]


def test_normal_takes_away_the_tile_with_which_the_last_player_would_win():
    mine, theirs = f".{NO_GROUPS[1:]}", "CBGF. GFTPB TPCBG CBGFT GFTPB CPCBC"
    state = position(f"d2C f4T {FILLER}", [mine, theirs])
    state.record.token[0, 1] = 8
    state.record.token[1, 1] = 4
    assert choice(state, "normal") == "take d2 1"


def test_normal_ends_a_game_that_it_leads_before_the_other_can_win_a_token():
    shelves = [".BGFT .FTPC TPCBG CBGFT GFTPC TPCBG", "CBGF. GFTPB TPCBG CBGFT GFTPB CPCBC"]
    state = position(f"d2C f4C {FILLER}", shelves, first=1)
    state.record.token[:2, 1] = [8, 4]
    advice = Bot(POLICY, "normal", 0).advise(state.view(0), 1)[0]
    assert notation(state).format(advice.move) == "take d7 e7 1"
    assert advice.chance == 1


@pytest.mark.parametrize("name", [*BOTS, "mcts:50"])
def test_a_choice_does_not_depend_on_the_cards_that_the_bot_cannot_see(name):
    state, rng = midgame(3, 12), random.Random(0)
    seat = state.mover
    unseen = [slot for slot in range(12) if slot != seat]
    choices = set()
    for _ in range(4):
        faces = [state.face(slot) for slot in unseen]
        state.learn(dict(zip(unseen, rng.sample(faces, len(faces)), strict=True)))
        choices.add(Bot(POLICY, name, 7).choose(state.view(seat)))
    assert len(choices) == 1


def test_the_guess_at_a_personal_goal_follows_the_shelf_and_spares_ones_own():
    state = position(FILLER, ["", "C.G.. T.T.B T.TTT T.TTF", ""], players=3)
    guesses = []
    for seed in range(100):
        world = state.view(0)
        guess_cards(state.view(0).record, world.record, new_rng(seed))
        guesses.append([world.face(seat) for seat in range(3)])
    assert all(cards[0] == 0 and len(set(cards)) == 3 for cards in guesses)
    assert Counter(cards[1] for cards in guesses)[1] > 90
    assert len({cards[2] for cards in guesses}) >= 10


@pytest.mark.parametrize(
    ("goal", "shelf", "missing"),
    [
        ("six_pairs", "CCB..", 9),
        ("four_quads", "CCCBB", 11),
        ("corners", "C...C", 2),
        ("corners", "C...B", OUT_OF_REACH),
        ("two_squares", "C.... CC.BB", 3),
        ("three_columns_max3", "CB... CB...", 14),
        ("eight_same", "CCCB.", 5),
        ("diagonal", ".C... CB...", 3),
        ("four_rows_max3", "CBGF. CBGF. CBGF.", OUT_OF_REACH),
        ("two_columns_distinct", "BC... CC...", 10),
        ("two_rows_distinct", "CBGFT", 5),
        ("cross", "CBC..", 3),
        ("stairs", "CCCCC", 10),
        ("stairs", "C...C C...C C...C", OUT_OF_REACH),
    ],
)
def test_the_distance_to_a_goal_is_the_tiles_that_it_lacks(goal, shelf, missing):
    assert distance(read_shelf(rows(shelf)), GOAL_NAMES.index(goal))[0] == missing


@pytest.mark.parametrize("setup", SETUPS)
def test_bots_play_legal_games_to_the_end_and_outscore_chance(setup):
    names = ["random", "mcts:20", "greedy", "easy"][: setup.players]
    state = GAME.start(setup)
    play_match(state, [Bot(POLICY, name, 0) for name in names], seed=1)
    assert state.over
    assert state.scores()[0] < min(state.scores()[1:])


def test_a_small_search_beats_the_greedy_script_in_most_duels():
    wins = 0
    for seed in range(20):
        state = GAME.start(Setup(2))
        play_match(state, [Bot(POLICY, "mcts:100", seed), Bot(POLICY, "greedy", seed)], seed)
        wins += state.winners() == [0]
    assert wins >= 15


def test_a_tree_offers_only_legal_moves_when_it_recalls_positions():
    menu, offered = np.zeros(2 * MAX_MOVES, OPTION), {}
    states = [midgame(2, moves, seed) for seed in range(5) for moves in range(0, 24, 3)]
    for index, state in [*enumerate(states)] * 2:
        codes = menu["code"][: later_candidates(state.record, 1, 100, menu)].tolist()
        assert set(codes) <= set(state.codes())
        assert offered.setdefault(index, codes) == codes != []
