"""My Shelfie's panel, without a terminal."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.dealer import Dealer
from engines.shelfie import goals_met
from engines.shelfie.game import GAME
from engines.terms import BadMove, Setup
from node.view.shelfie.pictures import PICTURES
from tests.engines.shelfie.positions import GOAL_NAMES, NAMES, midgame, play, position
from tests.node.console.panels.drawn import drawn, pick, presented

BLOCK = "d4C e4B f4G d5F e5T f5P d6C e6B f6G"
LONG_NAMES = ["Wolfeschlegelste", "李雷李雷李雷李雷", "Александра Петро", "Di"]
SIZES = [(80, 17), (120, 28)]


def panel(state, seat=0, names=NAMES):
    return presented(
        "shelfie", state.view(seat), names[: state.players], seat, [False, True, False, True]
    )


def text(panel, typed="", size=SIZES[0]):
    return "\n".join(drawn(panel, typed, size).lines())


def first_shelf(panel, typed=""):
    return [line[30:45] for line in drawn(panel, typed).lines()[1:7]]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_nothing_falls_off_the_edge_and_every_seat_is_there(size, players):
    for seed in range(6):
        shown = panel(midgame(players, 20, seed), 0, LONG_NAMES)
        screen = text(shown, size=size)
        assert text(shown, size=(size[0] + 1, size[1] + 1)) == f"{screen}\n"
        assert all(name in screen for name in LONG_NAMES[:players])
        assert screen.count("total") == players
        assert (screen.count("▶"), screen.count(" bot")) == (1, players // 2)


def test_every_stage_of_a_game_can_be_drawn_and_spoken():
    state, dealer = GAME.start(Setup(3)), Dealer(0)
    while state.mover is None:
        assert ("(p)" in text(panel(state))) == (state.holder(0) == 0)
        assert panel(state, None).spoken()
        dealer.serve_one(state)
    assert "card   ?" not in text(panel(midgame(3, 200), None))


def test_a_player_sees_one_personal_goal_a_spectator_none_and_a_replay_all():
    state = midgame(3, 0)
    replay = presented("shelfie", state, NAMES[:3], None, [False] * 3)
    counts = [text(shown).count("(p)") for shown in (panel(state), panel(state, None), replay)]
    assert counts == [1, 0, 3]


def test_the_shelf_marks_the_personal_goal_and_where_typed_tiles_would_land():
    assert first_shelf(panel(position(BLOCK, ["..G.. .CT.."])), "f4 d4 e4 2") == [
        "(p) · (f) ·  · ",
        " ·  ·  ·  · (c)",
        " · ▒B▒ · (b) · ",
        " · ▒C× ·  ·  · ",
        " · ▒G▒ G  ·  · ",
        " ·  C  T✓ ·  · ",
    ]


@pytest.mark.parametrize(
    ("typed", "targets"),
    [
        ("", "d4 e4 f4 d5 f5 d6 e6 f6"),
        ("take d4 ", "d4 e4 f4 d5 d6 1 2 3 4 5"),
        ("d4 e", "d4 e4 f4 d5 d6 1 2 3 4 5"),
        ("d4 f4", "d4 e4 f4"),
        ("d4 f4 e4", "d4 e4 f4 2 3 4 5"),
        ("e5", "d4 e4 f4 d5 f5 d6 e6 f6"),
    ],
)
def test_only_what_can_lead_to_a_legal_move_is_a_target(typed, targets):
    state = position(BLOCK, ["C.... B.... C.... B...."])
    assert drawn(panel(state), typed).targets() == set(targets.split())


@pytest.mark.parametrize("seat", [1, None])
def test_there_is_nothing_to_pick_out_of_turn(seat):
    assert drawn(panel(position(BLOCK), seat), "d4").targets() == set()


@pytest.mark.parametrize(
    ("typed", "target", "line"),
    [
        ("", "d4", "take d4 "),
        ("d4", "e4", "take d4 e4 "),
        ("d4 e4", "3", "take d4 e4 3"),
        ("d4 e4 3", "1", "take d4 e4 1"),
        ("d4 e4 3", "d4", "take e4 "),
        ("d4", "d4", ""),
    ],
)
def test_picking_edits_the_command_line(typed, target, line):
    assert pick(panel(position(BLOCK)), typed, target) == line


def test_a_whole_game_can_be_played_by_picking():
    state, rng = midgame(2, 0), random.Random(0)
    while not state.over:
        shown, typed, target = panel(state, state.mover), "", ""
        while not target.isdigit():
            target = rng.choice(sorted(drawn(shown, typed).targets()))
            typed = pick(shown, typed, target)
        play(state, typed)
        Dealer(0).serve(state)
    parts = [points for _, points in panel(state).breakdown()]
    assert [sum(seat) for seat in zip(*parts, strict=True)] == state.scores()


@given(st.text() | st.text("def456123 "))
def test_any_typed_text_leaves_something_to_pick(typed):
    assert drawn(panel(position(BLOCK)), typed).targets()


def test_completion_offers_the_words_that_can_follow():
    shown = panel(position("d4C d5C f4B f5B"))
    assert shown.completions("") == ["take", "d4", "f4", "d5", "f5"]
    assert shown.completions("take d4 d") == ["d5", "1", "2", "3", "4", "5"]
    assert shown.completions("take d4 2 ") == []


@pytest.mark.parametrize(("goal", "picture"), list(zip(GOAL_NAMES, PICTURES, strict=True)))
def test_a_goals_picture_meets_that_goal(goal, picture):
    as_tiles = str.maketrans("■□●○▲★░·", "CBGFTPC.")
    assert goal in goals_met([row.translate(as_tiles) for row in picture])


@pytest.mark.parametrize(
    ("what", "answer"),
    [
        ("E5", "e5 has a trophy, with no free side."),
        ("a1", "a1 has no tile."),
        ("goals", "Common goal corners: the same type in all four corners. Tokens left: 8 and 4."),
        ("card", "Ann's personal goal: trophy in column 3 at height 1, game in column 2 at"),
        ("bob", "Bob has 2 points: groups 2."),
        ("bag", "In the bag: cat 17, book 20, game 20, frame 21, trophy 21, plant 21."),
        ("Plain  Rows", "plain rows: four full rows of at most 3 types each."),
    ],
)
def test_look_describes_cells_goals_and_players(what, answer):
    assert panel(position(BLOCK, ["", "CCC.."])).look(what)[0].startswith(answer)


@pytest.mark.parametrize("what", ["", "z9", "sofa"])
def test_look_at_nothing_says_what_there_is_to_see(what):
    with pytest.raises(BadMove, match="look at scoring, goals"):
        panel(position(BLOCK)).look(what)


def test_the_spoken_position_has_the_shelves_and_the_board_but_no_other_card():
    lines = panel(position(BLOCK, ["", "B.... C...."])).spoken()
    assert "Bob's column 1, from the bottom: cat, book." in lines
    assert "Enclosed tiles: e5 trophy." in lines
    assert [line[:3] for line in lines if "'s personal goal" in line] == ["Ann"]
