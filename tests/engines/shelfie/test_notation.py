"""Reading moves, and telling the game."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.dealer import Dealer
from engines.record import UNKNOWN
from engines.shelfie.game import GAME
from engines.terms import BadMove, Move, Setup
from tests.engines.shelfie.positions import NO_GROUPS, notation, play, position, rows

BOARD = "d4C d5B d6T f4G f5G"


@pytest.mark.parametrize(
    "text",
    [
        "take d4 d5 2",
        "d4 d5 2",
        "  TAKE  D4\td5 2 ",
        "d4,d5, 2",
        "d4d5 2",
        "d4 and d5 into column 2",
    ],
)
def test_a_move_can_be_typed_in_many_ways(text):
    assert notation(position(BOARD)).parse(text) == Move("take", (30, 39, 1))


def test_a_move_is_written_in_full():
    assert notation(position(BOARD)).format(Move("take", (39, 30, 4))) == "take d5 d4 5"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "name 1 to 3 tiles and then a column"),
        ("take 2", "name 1 to 3 tiles and then a column"),
        ("d4 d5", "end with a column of your shelf"),
        ("d4 d6", "not in one unbroken row"),
        ("2 d4", "name the tiles first"),
        ("d4 2 3", "then one column"),
        ("d4 6", "'6' is not a cell"),
        ("d41", "'d41' is not a cell"),
        ("j4 1", "'j4' is not a cell"),
        ("tkae d4 1", "'tkae' is not a cell"),
        ("d4 \x1b[2J", r"'\\x1b\[2j' is not a cell"),
    ],
)
def test_a_mistyped_move_is_told_its_fault(text, fault):
    with pytest.raises(BadMove, match=fault):
        notation(position(BOARD)).parse(text)


@given(st.text() | st.text("df45612 ,take"))
def test_any_text_is_a_move_or_is_refused(text):
    state = position(BOARD)
    with suppress(BadMove):
        play(state, text)
    assert "".join(state.shelf(0) + state.board()).count(".") == 30 + 81 - 5


def test_the_prompts_example_is_a_legal_move():
    state = position(BOARD)
    play(state, notation(state).prompt().rpartition(": ")[2])
    assert state.mover == 1


def test_a_preview_gives_the_points_and_warns_of_a_refill():
    words = notation(position("d4T d5T", ["TT..."]))
    assert words.preview(words.parse("d4 d5 3")) == [
        "trophy and trophy into column 3: personal goal +1, groups +3",
        "the board will be refilled",
    ]


def test_the_log_tells_the_tiles_the_token_and_the_last_round():
    state = position(BOARD, [f".{NO_GROUPS[1:]}"], goals=("two_rows_distinct", "cross"))
    words = notation(state, None)
    play(state, "d4 1")
    assert words.tell_move(words.parse("d4 1"), state.view(None)) == [
        "Ann takes cat (d4) into column 1.",
        "Ann meets the goal mixed rows, for 8 points.",
        "Ann fills the shelf first, for 1 point. This round is the last.",
    ]


def test_the_log_tells_the_setting_up():
    state, lines = GAME.start(Setup(2, "first-game")), []
    for outcome in ([1, 2], [], [], [0] * 29):
        words = notation(state)
        state.serve(outcome)
        lines += words.tell_served(outcome, state.view(0))
    assert lines == [
        "Common goal corners: the same type in all four corners.",
        "Bob goes first.",
        "Everyone is dealt a secret personal goal.",
        "The board is filled with 29 tiles.",
    ]


def test_the_log_tells_what_each_personal_goal_was_worth():
    state = position(BOARD, [f".{NO_GROUPS[1:]}".replace("TPCBG", "GGTGG")], first=1)
    play(state, "d4 1")
    words = notation(state)
    Dealer(0).serve(state)
    state.learn({1: UNKNOWN})
    assert words.tell_served([], state) == [
        "Ann shows a personal goal worth 2 points.",
        "Bob's personal goal is lost, and scores nothing.",
    ]


def test_the_view_for_programs_has_ones_own_card_and_no_other():
    view = notation(position(BOARD, ["..T..", "CCC.."])).describe()
    assert view["free"] == ["d4", "f4", "d5", "f5", "d6"]
    assert view["board"][3] == "...C.G..."
    assert view["goals"] == [{"name": name, "tokens": [8, 4]} for name in ("corners", "cross")]
    assert [(player["card"], player["score"]) for player in view["players"]] == [
        (rows("P.F.. ....C ...B. .G... ..... ..T.."), 1),
        (None, 2),
    ]
