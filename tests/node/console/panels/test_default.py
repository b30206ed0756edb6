"""A game with no panel and no presenter, shown from its description and its listed moves."""

import json
import random
import re
from types import SimpleNamespace

import pytest
from eights import LISTING
from hypothesis import given, settings
from hypothesis import strategies as st

from engines import Listing
from engines.dealer import Dealer
from engines.registry import game_of
from engines.terms import BadMove, BadSetup, Setup
from node.view.language import as_json
from node.view.presenter import Presenter
from tests.node.console.panels.drawn import drawn, pick

NAMES = ["Ann", "Bob", "李雷李雷李雷李雷", "Di"]
HAND = ["3c", "8c", "10d", "8h", "ks"]
SUITS = ["clubs", "diamonds", "hearts", "spades"]
MOVES = ["play 10d", *(f"play {card} {suit}" for card in ("8c", "8h") for suit in SUITS), "draw"]


def described(description, moves=MOVES, seat=0, mover=0, panel=""):
    view = SimpleNamespace(mover=mover, moves=lambda: moves, scores=lambda: [1, 2, 3, 4])
    notation = SimpleNamespace(
        view=view, names=NAMES, seat=seat, describe=lambda: description, format=str
    )
    presenter = Presenter(notation, [False, True, False, False])
    presenter.listing = Listing("Test", players=range(2, 5), game="a:b", panel=panel, package="p")
    return presenter


def eights(hand=HAND, key="hands", **options):
    hands = {name: ["?"] * 3 for name in NAMES} | {"Ann": hand}
    return described({"top": "7d", "suit": "diamonds", "stock": 31, key: hands}, **options)


def text(presenter, typed=""):
    return "\n".join(drawn(presenter, typed).lines())


def test_the_smallest_screen_has_four_players_the_table_the_hand_and_the_moves():
    screen = text(eights())
    for part in ("▶ Ann you", "Bob bot", NAMES[2], "top │7  │", "suit diamonds", "stock 31"):
        assert part in screen
    assert "│3  │ ║8  ║ ║10 ║ ║8  ║ │K  │" in screen  # those that can be played stand out
    assert (screen.count("hand ▒ ▒ ▒ 3 cards"), screen.count("▒ 5 cards")) == (3, 1)
    assert all(f"[{move}]" in screen for move in MOVES)


def test_a_hand_that_is_partly_known_is_counted_whole():
    hands = {name: ["?"] * 3 for name in NAMES} | {"Ann": ["cup"], "Bob": ["?", "pot", "?"]}
    screen = text(described({"hands": hands}))
    assert "hand pot ▒ ▒ 3 cards" in screen and "hand ▒ 1 card" in screen


def test_ones_own_row_is_face_up_when_the_others_are():
    hands = {name: ["pot"] for name in NAMES} | {"Ann": ["green tea", "cup"], "Di": []}
    screen = text(described({"hands": hands}, mover=None))
    assert "hand green tea, cup" in screen and "▒" not in screen


def test_nothing_shifts_and_nothing_can_be_picked_while_another_moves():
    def hand_row(presenter):
        return text(presenter).split("Your hand")[0].count("\n")

    assert hand_row(eights(mover=1)) == hand_row(eights())
    assert not drawn(eights(mover=1)).targets()


def test_a_hand_is_known_by_the_others_being_face_down():
    assert "Your hand" in text(eights(key="held"))


def test_every_card_of_a_huge_hand_can_be_picked():
    hand = [rank + suit for suit in "cdhs" for rank in "a23456789jqk"]
    assert set(hand) <= drawn(eights(hand, moves=[f"play {card}" for card in hand])).targets()


@pytest.mark.parametrize(
    ("targets", "line"),
    [
        (["10d"], "play 10d"),
        (["8h"], "play 8h "),
        (["8h", "move play 8h spades"], "play 8h spades"),
        (["8h", "10d"], "play 10d"),
        (["10d", "move draw"], "draw"),
    ],
)
def test_picking_types_as_much_of_a_move_as_is_settled(targets, line):
    typed = ""
    for target in targets:
        assert target in drawn(eights(), typed).targets()
        typed = pick(eights(), typed, target)
    assert typed == line


def test_each_of_many_moves_can_be_reached_by_buttons():
    moves = [f"go {a} {b} {c}" for a in "abcdef" for b in "123456" for c in ("Up", "Down")]
    game, lines = described({}, [*moves, "pass"]), [""]
    for typed in lines:
        lines += {pick(game, typed, target) for target in drawn(game, typed).targets()} - {*lines}
    assert {*moves, "pass"} <= set(lines)


@pytest.mark.parametrize(
    ("typed", "words"),
    [("", ["play", "draw"]), ("PLAY ", ["10d", "8c", "8h"]), ("play 8c h", SUITS), ("draw ", [])],
)
def test_completions_are_the_next_words_of_the_listed_moves(typed, words):
    assert eights().completions(typed) == words


def test_the_position_is_spoken_and_any_part_can_be_looked_at():
    assert eights().spoken()[:5] == [
        "Top: 7d.",
        "Suit: diamonds.",
        "Stock: 31.",
        "Ann's hand: 3c, 8c, 10d, 8h, ks.",
        "Bob's hand: 3 cards.",
    ]
    assert eights().look("STOCK") + eights().look("di") == ["Stock: 31.", "Di's hand: 3 cards."]
    with pytest.raises(BadMove, match="look at top, suit, stock, hand or a player"):
        eights().look("sofa")


def test_help_has_a_move_of_each_kind_and_the_score_one_part():
    assert list(eights().examples()) == ["play 10d", "draw"]
    assert eights().breakdown() == [("points", [1, 2, 3, 4])]


def test_a_grid_is_drawn_in_rows():
    game = described({"board": [["x", None], ["o", "x"]]})
    assert "x ·" in text(game) and "board o x" in text(game)
    assert game.spoken() == ["Board, row 1: x ·", "Board, row 2: o x"]


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.sampled_from(["?", "qh", *NAMES]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["a", *NAMES]), inner),
)


@settings(max_examples=40)
@given(st.dictionaries(st.sampled_from(["hand", "hands", "players", "board", "", "x"]), VALUES))
def test_any_description_leaves_the_moves_in_sight(description):
    game = described(description)
    assert "[draw]" in text(game)
    json.dumps(as_json([game.tableau(""), game.spoken(), game.look("ann")]))


def test_crazy_eights_is_played_to_its_end_by_picking_and_shows_no_other_hand():
    game, dealer, rng = game_of(LISTING), Dealer(1), random.Random(1)
    state = game.start(Setup(4))

    def seen(view, seat):
        presenter = Presenter(game.notation(view, NAMES, seat), [False] * 4)
        presenter.listing = LISTING
        return presenter

    def cards_in(data):
        return set(re.findall(r"\b(?:10|[2-9ajqk])[cdhs]\b", json.dumps(as_json(data))))

    while not state.over:
        assert "Bob" in text(seen(state.view(None), None))
        if (seat := state.mover) is None:
            dealer.serve_one(state)
            continue
        mine, whole = seen(state.view(seat), seat), seen(state, seat).notation.describe()
        own = {whole["top"], *whole["hands"][NAMES[seat]]}
        assert cards_in([mine.tableau(""), mine.spoken()]) == own < cards_in(whole)
        typed = ""
        while not typed or typed.endswith(" "):
            typed = pick(mine, typed, rng.choice(sorted(drawn(mine, typed).targets())))
        state.check(move := mine.notation.parse(typed))
        state.apply(move)
    assert seen(state.view(0), 0).breakdown() == [("points", state.scores())]


def broken(canvas, tableau):
    return tableau.board["no such key"]


def test_a_fault_in_a_packages_panel_is_laid_at_its_door():
    with pytest.raises(BadSetup, match=r"author of the package 'p'.*no such key"):
        drawn(described({}, panel=f"{__name__}:broken"))
