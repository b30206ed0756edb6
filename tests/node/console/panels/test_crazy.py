import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.crazy.game import GAME
from engines.crazy.reader import VERBS
from engines.dealer import Dealer
from engines.terms import BadMove, Setup
from tests.engines.crazy.scene import ANN, BOB, CY, Scene, cards
from tests.node.console.panels.drawn import drawn, pick, presented

SIZES = [(80, 17), (120, 28)]
LONG_NAMES = ["Bartholomew Jone", "李雷李雷李雷李雷", "for", "Di"]


def panel_of(state, seat, names=("Ann", "Bob", "Cy", "Di")):
    count = state.players
    return presented(
        "crazy", state.view(seat), names[:count], seat, [False, True, False, False][:count]
    )


def middle_game():
    scene = Scene("h5 h7 c4 c5 d9 joker", "s2 s3 hq", "dk").build(BOB, "s2 s3")
    return scene.build(ANN, "c4 c5").give(ANN, 2, 6, 4, 3)


def card(name):
    return f"card {cards(name)[0]}"


@pytest.mark.parametrize("size", SIZES)
def test_the_screen_has_what_a_player_needs_to_decide(size):
    text = "\n".join(drawn(panel_of(middle_game().state, ANN), size=size).lines())
    for fact in ("Deck 44 cards", "Draw costs 4", "Bank 4:1", "VP + hearts 6", "▶ Ann", "Bob bot"):
        assert fact in text
    for fact in ("6 stone", "3 VP", "4 cards", "quarry ♠2 ♠3 27%", "sawmill ♣4 ♣5 39%"):
        assert fact in text
    assert "+ castle ♥5 ★5    145/216 67% 3g+2s+1w" in text
    assert "♥Q" not in text


@pytest.mark.parametrize("size", SIZES)
def test_a_roll_shows_what_produced_and_why(size):
    text = "\n".join(drawn(panel_of(middle_game().roll(1, 3, 4).state, BOB), size=size).lines())
    assert all(fact in text for fact in ("Ann rolled", "→ 2 wood", "5 = 1+4", "✓sawmill"))


def test_a_spectator_sees_no_hand_and_a_replay_sees_all():
    state = middle_game().state
    assert "holds" not in "".join(drawn(panel_of(state, None)).lines())
    text = "".join(
        drawn(presented("crazy", state, ["Ann", "Bob", "Cy"], None, [False] * 3)).lines()
    )
    assert all(known in text for known in ("♥5 7", "♥Q", "♦K"))


@pytest.mark.parametrize("size", SIZES)
def test_every_card_of_a_huge_hand_can_be_picked(size):
    hand = " ".join(suit + rank for suit in "dsch" for rank in "a23456789tjq")
    targets = drawn(panel_of(Scene(f"{hand} joker joker2").state, ANN), size=size).targets()
    assert sum(target.startswith("card") for target in targets) == 50


@pytest.mark.parametrize(
    ("targets", "line"),
    [
        ([card("h5"), card("d9"), card("h7"), card("d9")], "build h5 h7"),
        (["verb buy", "verb buy"], "buy 2"),
        (["verb draw", "goods 0 2", "goods 0 1", "goods 0 2"], "draw 2 wood 1 stone"),
        (["verb bank", "goods 0 1", "goods 0 3"], "bank stone 1 vp"),
        (["verb demolish", "building 29"], "demolish sawmill c4"),
        (
            ["verb offer", "seat 1", "goods 1 0", card("d9"), "wish heart", "building 14"],
            "offer bob d9 for 1 gold any heart quarry s2",
        ),
    ],
)
def test_picking_writes_a_legal_command(targets, line):
    scene, typed = middle_game(), ""
    panel = panel_of(scene.state, ANN)
    for target in targets:
        assert target in drawn(panel, typed=typed).targets()
        typed = pick(panel, typed, target)
    assert typed == line
    scene.do(typed)


def test_nothing_can_be_picked_out_of_turn():
    assert not drawn(panel_of(middle_game().state, CY)).targets()


@pytest.mark.parametrize(("players", "size"), [(2, SIZES[1]), (4, SIZES[0])])
def test_a_whole_game_can_be_played_by_picking(players, size):
    state, rng, dealer = GAME.start(Setup(players)), random.Random(players), Dealer(players)
    names, typed = LONG_NAMES[:players], ""
    for _ in range(5000):
        while state.mover is None and not state.over:
            assert drawn(panel_of(state, 0, names), size=size).lines()
            dealer.serve_one(state)
        if state.over:
            break
        panel = panel_of(state, state.mover, names)
        typed = pick(panel, typed, rng.choice(sorted(drawn(panel, typed, size).targets())))
        try:
            move = GAME.notation(panel.view, names, state.mover).parse(typed)
            state.check(move)
        except BadMove:
            continue
        state.apply(move)
        typed = ""
    parts = panel_of(state, None, names).breakdown()
    assert state.over
    assert [sum(values[seat] for _, values in parts) for seat in range(players)] == state.scores()


@given(st.sampled_from(["", *VERBS]), st.text(max_size=12) | st.sampled_from(["bob for", "wood"]))
def test_any_line_can_be_drawn_and_picked_from(verb, rest):
    panel, typed = panel_of(middle_game().state, ANN), f"{verb} {rest}"
    assert all(pick(panel, typed, target) for target in drawn(panel, typed=typed).targets())


@pytest.mark.parametrize(
    ("typed", "word"),
    [("", "roll"), ("offer ", "bob"), ("build h5 h", "h7"), ("bank ", "vp"), ("demolish ", "c4")],
)
def test_completions_follow_the_command(typed, word):
    assert word in panel_of(middle_game().state, ANN).completions(typed)


@pytest.mark.parametrize(
    ("what", "fact"),
    [
        ("odds", "162"),
        ("Castle", "3 gold, 2 stone and 1 wood"),
        ("bob", "quarry ♠2 ♠3"),
        ("5H", "145 of 216"),
        ("builds", "with ♦9 standing in"),
    ],
)
def test_look_gives_details(what, fact):
    assert fact in " ".join(panel_of(middle_game().state, ANN).look(what))


def test_looking_at_nothing_says_what_would_work():
    with pytest.raises(BadMove, match="odds"):
        panel_of(middle_game().state, ANN).look("zebra")


def test_the_spoken_position_has_ones_own_cards_and_the_offer():
    spoken = panel_of(middle_game().do("offer bob d9 for 1 gold").state, BOB).spoken()
    assert "Bob has 5 gold, 5 stone and 5 wood, and holds 1 card: ♥Q." in spoken
    assert "Ann offers Bob ♦9 for 1 gold." in spoken
    assert "♥5" not in " ".join(spoken)


@pytest.mark.parametrize("size", SIZES)
def test_cards_that_a_take_back_has_left_open_are_shown_to_the_others(size):
    scene = middle_game()
    build = scene.notation().parse("build h5 h7")
    scene.state.expose({slot: scene.state.face(slot) for slot in build.cards})
    for seat in (BOB, None):
        panel = panel_of(scene.state, seat)
        assert "holds  ♦9  ♥5 7" in "\n".join(drawn(panel, size=size).lines())
        assert "4 cards, among them ♦9 ♥5 ♥7" in panel.look("ann")[0]
    assert scene.do("build h5 h7").hand(ANN) == {"joker"}


def test_the_screen_plans_with_tame_jokers_and_help_and_the_odds_say_so():
    panel = panel_of(Scene("h6 joker", variant="tame-jokers").state, ANN)
    assert "castle ♥6 ★5     99/216 46%" in "\n".join(drawn(panel).lines())
    assert "cannot double" in panel.examples()["build h6 joker=h5"]
    assert "162" not in " ".join(panel.look("odds"))


def test_under_the_original_rules_picks_demolish_out_of_turn_and_pay_for_a_card():
    scene = Scene("d9 s2", "s3 s4", variant="original").build(BOB, "s3 s4").give(ANN, 0, 1, 1)
    assert pick(panel_of(scene.state, ANN), "buy 1", card("d9")) == "buy 1 with d9"
    panel = panel_of(scene.do("offer bob 1 wood").state, BOB)
    assert "[demolish]" in drawn(panel).lines()[-1]
    assert pick(panel, "demolish", f"building {cards('s3')[0]}") == "demolish quarry s3"
