"""Setting up, turns, refills and the end of the game."""

import os
from itertools import permutations, product

import numpy as np
import pytest

from engines.bits import size
from engines.compiler import compiled
from engines.dealer import Dealer
from engines.record import MAX_MOVES, NOTHING, UNKNOWN
from engines.rng import below, new_rng, serve
from engines.shelfie import rules
from engines.shelfie.game import GAME
from engines.shelfie.shelf import filled
from engines.terms import BadMove, BadSetup, Chance, Deal, Illegal, Move, Setup, Show, Shuffle, Turn
from tests.engines.shelfie.pieces import SETUPS, conserved
from tests.engines.shelfie.positions import NO_GROUPS, midgame, play, position, rows

BLOCK = "d4C e4B f4G d5F e5T f5P d6C e6B f6G"
PAIRS = "d2C e2C d4B e4B d6G e6G e8F f8F"
ONE_SHORT = "." + NO_GROUPS[1:]


@pytest.mark.parametrize("moves", [0, 5, 14])
def test_the_takes_are_the_cells_of_the_legal_moves(moves):
    state = midgame(4, moves)
    assert set(state.takes()) == {frozenset(move.args[:-1]) for move in state.moves()}


@pytest.mark.parametrize(("players", "cells"), [(2, 29), (3, 37), (4, 45)])
def test_a_game_starts_with_lots_then_personal_goals_then_tiles(players, cells):
    state, requests = GAME.start(Setup(players)), []
    while state.mover is None:
        requests.append(state.awaits())
        Dealer(0).serve_one(state)
    assert requests == [
        Chance((players, 12, 11)),
        Shuffle(tuple(range(12)), None),
        Deal(tuple((seat, seat) for seat in range(players))),
        Chance(tuple(range(132, 132 - cells, -1))),
    ]
    assert "".join(state.board()).count(".") == 81 - cells


def test_the_lots_give_every_first_player_and_pair_of_goals_once():
    drawn = []
    for outcome in product(range(3), range(12), range(11)):
        state = GAME.start(Setup(3))
        state.serve(outcome)
        drawn.append((state.active, *state.goals()))
    assert drawn == [(seat, *pair) for seat in range(3) for pair in permutations(range(12), 2)]


def test_a_draw_counts_into_the_sorted_bag_and_the_board_fills_in_reading_order():
    state = GAME.start(Setup(2))
    for outcome in ([0, 0, 0], [], [], [21, 21, 129, *[0] * 26]):
        state.serve(outcome)
    assert state.board()[:3] == [".........", "...CB....", "...PCC..."]


def test_only_its_owner_sees_a_personal_goal():
    state = midgame(3, 5)
    assert [state.view(1).card(seat) is None for seat in range(3)] == [True, False, True]
    assert state.view(None).card(1) is None


@pytest.mark.parametrize(
    ("setup", "fault"),
    [
        (Setup(1), "2, 3 or 4 players, not 1"),
        (Setup(5), "2, 3 or 4 players, not 5"),
        (Setup(2, "hose"), "no variant 'hose'; it has first-game, house"),
        (Setup(2, cards={}), "no decks"),
    ],
)
def test_a_wrong_setup_is_refused(setup, fault):
    with pytest.raises(BadSetup, match=fault):
        GAME.start(setup)


def test_tiles_drop_in_the_order_named_onto_what_is_there():
    state = position(BLOCK, [".T..."])
    play(state, "f4 d4 e4 2")
    assert state.shelf(0) == rows(".B... .C... .G... .T...")
    assert state.board()[3] == "........."
    assert state.awaits() == Turn(1)


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("e5 1", "e5 has no free side; the nearest free tile is e4"),
        ("e4 e5 1", "e5 has no free side"),  # it would be free once e4 had gone
        ("c4 1", "c4 has no tile; the nearest free tile is d4"),
        ("d4 f4 1", "d4 and f4 are not in one unbroken row or column"),
        ("d4 e4 d5 1", "not in one unbroken row or column"),
        ("e4 d5 1", "not in one unbroken row or column"),
        ("d4 d4 1", "d4 is named twice"),
        ("d4 e4 f4 d5 1", "take 1 to 3 tiles, not 4"),
        ("d4 3", "column 3 is full; use column 1, 2, 4 or 5"),
        ("d4 e4 2", "column 2 has room for 1 tile; use column 1 or 5"),
        ("d4 e4 f4 1", "column 1 has room for 2 tiles; take at most 2"),
    ],
)
def test_an_illegal_move_is_told_its_fault_and_changes_nothing(text, refusal):
    state = position(BLOCK, ["..G.. .FTP. TPCBG CBGFT GFTPC TPCBG"])
    before = state.array.tobytes()
    with pytest.raises(Illegal, match=refusal):
        play(state, text)
    assert state.array.tobytes() == before


@pytest.mark.parametrize(
    "move",
    [
        Move("take"),
        Move("take", (0,)),
        Move("take", (30, 5)),
        Move("take", (30, -1)),
        Move("take", (30 - 81, 0)),
        Move("take", (30 + 256, 0)),
        Move("take", (30, 0), (0,)),
        Move("pass"),
    ],
)
def test_a_peers_move_out_of_range_is_refused(move):
    with pytest.raises(BadMove):
        position(BLOCK).check(move)


def test_a_row_does_not_run_on_into_the_next():
    with pytest.raises(Illegal, match="unbroken"):
        play(position(f"i4C a5C {PAIRS}", players=4), "i4 a5 1")


@pytest.mark.parametrize("moves", [0, 7, 20, 40, 55])
def test_the_listed_moves_reach_once_each_position_that_a_legal_move_reaches(moves):
    state = midgame(4, moves)

    def outcome(move):
        after = state.copy()
        try:
            state.check(move)
        except Illegal:
            return None
        after.apply(move)
        return after.array.tobytes()

    lines = [range(c, c + n * step, step) for c in range(81) for n in (1, 2, 3) for step in (1, 9)]
    takes = {
        order for line in lines if line[0] in state.free_cells() for order in permutations(line)
    }
    legal = {outcome(Move("take", (*cells, column))) for cells in takes for column in range(5)}
    assert sorted(map(outcome, state.moves())) == sorted(legal - {None})


@pytest.mark.parametrize(("players", "tokens"), [(2, [8, 4]), (3, [8, 6, 4]), (4, [8, 6, 4, 2])])
def test_tokens_go_highest_first_and_once_to_each_player(players, tokens):
    board = "d2C e2C d4C e4C d6G e6G e8F f8F"
    shelves = ["C.C.. CBCBC BCBCB"] * players
    state = position(board, shelves, players=players, goals=("corners", "eight_same"))
    play(state, *[f"{cell} 5" for cell in ["d2", "e2", "d4", "e4"][:players]], "d6 4")
    assert [state.tokens(seat) for seat in range(players)] == [[0, token] for token in tokens]
    assert state.stack(1) == []


def test_one_move_can_win_both_tokens():
    state = position(PAIRS, ["C.... BCBCC CBCCC"], goals=("cross", "eight_same"))
    play(state, "d2 3")
    assert state.tokens(0) == [8, 8]


def test_a_token_stays_when_its_pattern_is_spoilt():
    state = position(PAIRS, ["C.... CB... CBG.. CBGF. CBGF."], goals=("stairs", "cross"))
    play(state, "d2 5", "d4 1", "e2 5")
    assert state.tokens(0) == [8, 0]


def test_a_pattern_that_stands_only_in_the_middle_of_a_move_wins_nothing():
    state = position(PAIRS, ["C.... CB... CBG.. CBGF. CBGF."], goals=("stairs", "cross"))
    play(state, "d2 e2 5")
    assert state.tokens(0) == [0, 0]


def test_the_board_is_refilled_only_when_no_two_tiles_touch_and_leftovers_go_back():
    state = position("d2C e2C d4B d5B e6G")
    play(state, "d2 1")
    assert state.awaits() == Turn(1)
    play(state, "d4 1")
    assert state.awaits() == Chance(tuple(range(130, 101, -1)))
    Dealer(0).serve(state)
    assert state.awaits() == Turn(0)
    conserved(state)


def test_a_short_bag_deals_what_there_is():
    shelf = "..... " + NO_GROUPS[6:]
    state = position("d2C e2C", [shelf] * 4, players=4)
    play(state, "d2 1")
    assert state.awaits() == Chance(tuple(range(31, 0, -1)))
    Dealer(0).serve(state)
    assert "".join(state.board()).count(".") == 81 - 31
    conserved(state)


@pytest.mark.parametrize(("first", "turns_after"), [(0, 2), (2, 1), (1, 0)])
def test_a_full_shelf_ends_the_game_when_all_have_had_as_many_turns(first, turns_after):
    state = position(PAIRS, [ONE_SHORT] * 3, players=3, first=first)
    play(state, *["d2 1", "d4 1", "d6 1"][: 1 + turns_after])
    assert state.awaits() == Show((0, 1, 2), final=True)
    assert [state.points(seat)["first full shelf"] for seat in range(3)] == [1, 0, 0]
    state.serve()
    assert state.over


def test_the_board_is_not_refilled_after_the_last_move():
    state = position("d2C e2C", [ONE_SHORT], first=1)
    play(state, "d2 1")
    assert isinstance(state.awaits(), Show)


def test_a_round_ends_when_the_turn_comes_back_to_the_first_player():
    assert [midgame(3, moves, seed=5).round_number for moves in range(7)] == [1, 1, 1, 2, 2, 2, 3]


@pytest.mark.parametrize(("variant", "personal"), [(None, 6), ("house", 4)])
def test_the_score_adds_tokens_personal_goal_groups_and_the_full_shelf(variant, personal):
    state = position(PAIRS, ["PPP.. BPPC. FBFB. TGTG. TTCCC TTTCC"], variant=variant)
    state.record.token[0] = [8, 4]
    state.record.finisher = 0
    assert list(state.points(0).values()) == [12, personal, 18, 1]
    assert state.scores()[0] == 31 + personal


def test_a_personal_goal_that_was_lost_scores_nothing():
    state = position(PAIRS, ["..T.."])
    assert state.scores() == [1, 0]
    state.learn({0: UNKNOWN})
    assert state.scores() == [0, 0]


@pytest.mark.parametrize(("first", "winner"), [(0, 1), (1, 0), (2, 1)])
def test_a_tie_goes_to_the_latest_in_turn_order(first, winner):
    assert position(PAIRS, ["CCC..", "CCC..", ""], players=3, first=first).winners() == [winner]


@pytest.mark.parametrize(
    ("shelves", "winners"),
    [
        (["CCC..", "FFF.."], [0, 1]),
        (["PPP.. CCCC.", "BBBBB"], [0]),
        (["PPPPP", "CCC.. FFFF."], [1]),
    ],
)
def test_in_the_house_variant_a_tie_goes_to_more_groups_or_is_shared(shelves, winners):
    state = position(PAIRS, shelves, variant="house")
    assert state.scores()[0] == state.scores()[1]
    assert state.winners() == winners


def test_a_first_game_has_one_common_goal():
    assert GAME.start(Setup(2, "first-game")).awaits() == Chance((2, 12))
    state = position(PAIRS, ["CCCCC BCBCB"], goals=("corners", "eight_same"), variant="first-game")
    play(state, "d2 1")
    assert state.points(0)["common goals"] == 0


@compiled
def _random_game(room, rng, codes):
    """Returns the number of moves, or -1 as soon as a tile is lost or doubled."""
    serve(room, rng, rules.resume)
    for moves in range(1, 121):
        rules.play(room, codes[below(rng, rules.list_moves(room, codes))])
        serve(room, rng, rules.resume)
        shelved = 0
        for tile in range(6):
            count = room.bag[tile]
            for cell in range(81):
                count += room.board[cell] == tile
            for seat in range(room.players):
                count += size(room.shelf[seat, tile])
                shelved += size(room.shelf[seat, tile])
            if count != 22 or room.bag[tile] < 0:
                return -1
        for seat in range(room.players):
            shelved -= size(filled(room.shelf[seat]))
        if shelved:
            return -1
        if room.awaits == NOTHING:
            return moves
    return -1


def test_random_games_end_with_every_tile_accounted_for_at_every_step():
    codes = np.empty(MAX_MOVES, np.int64)
    for seed in range(int(os.environ.get("NODEALER_GAMES", 300))):
        state = GAME.start(SETUPS[seed % len(SETUPS)])
        moves = _random_game(state.record, new_rng(seed), codes)
        assert moves == state.players * state.round_number, f"seed {seed}"
        conserved(state)
