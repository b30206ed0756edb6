import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines import rules_text
from engines.crazy.game import GAME
from engines.crazy.reader import VERBS
from engines.terms import BadMove
from node.view.commands import WORDS
from tests.engines.crazy.scene import ANN, BOB, CY, Scene


def rich():
    scene = Scene("h5 h7 s10 s2 joker joker2 c4 c5 da", "d2 d3 h9", "c9", stocks=[(6, 6, 6, 2)])
    return scene.build(ANN, "c4 c5").build(BOB, "d2 d3")


def every_phase():
    yield rich()
    yield rich().do("offer bob h5 for any heart")
    yield from (rich().give(BOB, 3, 3, 3, 3).roll(die, die, die) for die in range(1, 7))
    yield rich().roll(4, 5, 6)
    yield rich().roll(4, 5, 1)
    yield rich().do("demolish c4").roll(1, 2, 3)


def test_the_prompt_names_only_what_the_mover_can_do():
    scene = Scene("s6 s9 d2", "h9", stocks=[(9, 4, 4, 0), (0, 0, 0, 0)])
    prompt = "draw, buy, build s6 s9, bank gold stone or offer; then roll"
    assert scene.notation().prompt() == prompt
    assert "accept" in scene.do("offer bob 1 gold for any heart").notation().prompt()
    assert "accept" not in scene.do("decline", "offer bob 1 gold for any 7").notation().prompt()
    assert "build" not in scene.do("decline").give(ANN, 0, 0, 0, 0).notation().prompt()


@pytest.mark.parametrize(
    ("standard", "others"),
    [
        ("build h5 h7", ["BUILD  7H, ♥5", "build a castle 5♥️ h7"]),
        ("build s2 s10", ["build 10s 2s", "build ts S2"]),
        ("build da joker=da", ["build ad jk", "build gold mine ★ = 1d ad"]),
        ("bank 4 wood for 1 gold", ["bank wood gold", "bank w g", "bank 4 wood to gold"]),
        ("buy 1", ["buy", "buy a card"]),
        ("demolish sawmill c4", ["demolish", "demolish c5", "demolish my sawmill"]),
        ("offer bob 2 wood for 1 gold", ["offer B wood wood for gold", "trade @1 2 w for a gold"]),
        ("offer cy nothing for any 7", ["offer cy for a seven"]),
        ("offer bob 1 gold for 2 wood", ["offer bob one gold for two of your wood"]),
        ("offer bob h5 for hq", ["offer bob my 5 of hearts for the queen of hearts"]),
        ("offer bob h5 for any heart any heart", ["offer bob the card h5 for any 2 hearts"]),
        ("offer bob h5 for any heart", ["offer bob h5 for a heart card", "give bob h5 for ♥"]),
        ("offer bob sawmill c4 for mine d2", ["offer bob sawmill c4 c5 for your gold mine d3 d2"]),
        ("offer bob nothing for any a mine d2", ["offer bob for an ace and a mine"]),
        ("offer bob h5 for 1 gold mine d2", ["offer bob the h5 card for a gold and a gold mine"]),
        ("offer bob 3 gold for nothing", ["offer bob 3 gold", "give bob three gold"]),
        ("draw 3 gold 2 stone 2 wood", ["draw a card for 3 g, 2 s and 2 w"]),
    ],
)
def test_commands_read_as_people_say_them(standard, others):
    notation = rich().notation()
    assert {notation.format(notation.parse(text)) for text in [standard, *others]} == {standard}


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("offer bob 3 gold for any card", "say which card"),
        ("offer bob 3 gold for a card", "say which card"),
        ("offer bob 3 gold for 2 cards and 1 wood", "say which card"),
        ("offer bob a card for 1 wood", "say which card"),
        ("offer bob 3 gold for", "say what follows 'for'"),
        ("offer bob 3 gold for any", "'any' is no resource"),
        ("offer bob 3 gold for the", "'the' is no resource"),
        ("offer bob 3 gold for nothing h9", "'nothing' is no resource"),
        ("offer bob 3 gold for 2 mine", "'2 mine' is no resource"),
        ("offer bob your wood for 1 gold", "'your' is on the wrong side"),
        ("buy 2 vp", "say how many"),
        ("draw 2 cards", "say which card"),
        ("draw nothing", "this draw costs 7 resources, not 0"),
        ("build gold h5 h7", "'gold' is not a card"),
        ("build h5 h7 with", "say what follows 'with'"),
        ("bank for gold wood", "say what you pay and what you get"),
    ],
)
def test_a_word_that_has_no_place_is_refused_and_never_skipped(text, refusal):
    with pytest.raises(BadMove, match=refusal):
        rich().do(text)


def test_the_inspector_does_not_take_my_building_for_theirs():
    with pytest.raises(BadMove, match="another player's building"):
        rich().roll(2, 2, 2).do("demolish my sawmill")


def test_a_bribe_of_a_vp_buys_one():
    notation = rich().roll(6, 6, 6).notation()
    assert [notation.parse(text).args for text in ("bribe a vp", "bribe 2 vp")] == [(1,), (2,)]


@pytest.mark.parametrize(
    "names",
    [["7", "for", "gold"], ["with", "h5", "castle"], ["a", "from", "x, y"], ["1", "2", "3"]],
)
def test_moves_read_back_whatever_the_players_are_called(names):
    for scene in every_phase():
        scene.names = names
        notation = scene.notation()
        for move in scene.state.moves():
            assert notation.parse(notation.format(move)) == move


def test_no_verb_is_taken_by_the_console_and_the_rules_teach_each():
    assert not WORDS & set(VERBS)
    assert all(re.search(rf"\b{verb}\b", rules_text("crazy")) for verb in VERBS)
    assert "怕鼠的猫" in rules_text("crazy")


WORDS_TYPED = """
    for with any from and as = joker joker2 joker=h6 h5 h7 c4 d2 s10 castle market mine gold wood vp
    heart sevens bob cy ann @1 @9 0 1 2 7 255 999 99999999999 -1 ² nothing
"""
SCENES = []


@settings(max_examples=150)
@given(st.lists(st.sampled_from(WORDS_TYPED.split()) | st.text(max_size=4), max_size=6))
def test_any_text_is_refused_or_is_a_move_that_reads_back(words):
    SCENES[:] = SCENES or every_phase()
    for scene in SCENES:
        notation = scene.notation()
        for verb in ("", *VERBS):
            try:
                move = notation.parse(" ".join([verb, *words]))
                scene.state.check(move)
            except BadMove as refusal:
                assert str(refusal) and "\n" not in str(refusal)
            else:
                assert notation.parse(notation.format(move)) == move
                assert notation.preview(move)
                scene.state.copy().apply(move)


def test_a_roll_tells_what_produced_and_why():
    scene = Scene("h5 h7 s2 s9").build(ANN, "h5 h7", "s2 s9").do("roll")
    before = scene.notation(BOB)
    scene.state.serve([0, 1, 3])
    assert before.tell_served([0, 1, 3], scene.state.view(BOB)) == [
        "Ann rolls 1 2 4.",
        "Ann's castle ♥5 ♥7 makes 1 VP (5 = 1+4, 7 = 1+2+4).",
    ]


def test_only_thief_and_victim_are_told_the_stolen_card():
    scene = Scene("", "h9", "").roll(1, 1, 1)
    scene.state.apply(scene.notation().parse("steal"))
    scene.state.serve()
    before = [scene.notation(seat) for seat in (ANN, BOB, CY)]
    scene.state.serve()
    told = [notation.tell_served([], scene.state.view(notation.seat)) for notation in before]
    assert told == [["Ann steals ♥9."], ["Ann steals ♥9."], []]


def test_the_json_view_has_ones_own_cards_and_the_offer():
    scene = rich().do("offer bob h5 2 wood for any heart")
    view = GAME.notation(scene.state.view(BOB), scene.names, BOB).describe()
    assert [player["cards"] for player in view["players"]] == [["h5"], ["h9"], []]
    assert (view["phase"], view["offer"]["wishes"]) == ("answer", ["any heart"])
    assert view["offer"]["gives"] == {"gold": 0, "stone": 0, "wood": 2, "vp": 0}


def test_only_the_last_card_brings_a_warning():
    notation = Scene(left=2).notation()
    warned = [bool(notation.warning(notation.parse(text))) for text in ("draw", "buy", "buy 2")]
    assert warned == [False, False, True]
