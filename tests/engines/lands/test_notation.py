"""Typing moves, and what the log and the previews say."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.lands.words import KEYWORDS
from engines.terms import Ambiguous, BadMove, Move
from node.view.commands import WORDS
from tests.engines.lands.positions import army, magic, notation, only_land, play, position


def busy():
    return position(
        "Archer c3, Priest b3, Ghost e5, Scout a6",
        "Hero c4, Militia d2",
        hand=["Sling Master", "Scout", "Sage", "Hero"],
        life={"c3": 1},
    )


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("c3 d3", "c3 d3"),
        ("  C3-D3 ", "c3 d3"),
        ("c3d3", "c3 d3"),
        ("move c3, d3", "c3 d3"),
        ("c3 c4", "attack c3 c4"),
        ("c3 d2", "shoot c3 d2"),
        ("shoot c3 c4", "shoot c3 c4"),
        ("b3 c3", "mend b3 c3"),
        ("c3 c3", "heal c3"),
        ("e5 e6", "e5 e6"),
        ("e5 e7", "teleport e5 e7"),
        ("a6 a8", "siege a6 a8"),
        ("SUMMON Hero a2", "summon hero a"),
        ("s sc b", "summon scout b"),
        ("s master e", "summon sling master e d2"),
        ("summon sling master c c4", "summon sling master c c4"),
        ("End", "end"),
    ],
)
def test_short_commands_mean_what_fits(typed, written):
    state = busy()
    move = notation(state).parse(typed)
    state.check(move)
    assert notation(state).format(move) == written


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("sumon hero a", "did you mean summon"),
        ("s s a", "could be sage, scout or sling master"),
        ("s hero", "add the column where it enters: a, b, c, e"),
        ("s hero f", "'f' is not a column"),
        ("s griffin a", "not in your hand; you hold Hero, Sage, Scout, Sling Master"),
        ("summon", "name a card"),
        ("c3", "and then its target"),
        ("c3 c9", "'c9' is not a cell"),
        ("a2 a3", "no creature on a2; those that can act are on b3, c3, e5, a6"),
        ("c3 b3", "b3 is taken by Priest"),
        ("shoot b3 c4", "Priest cannot shoot"),
    ],
)
def test_a_refusal_says_what_is_wrong(typed, message):
    with pytest.raises(BadMove, match=f"(?i){message}"):
        play(busy(), typed)


def test_a_missing_column_is_ambiguous_unless_only_one_is_free():
    with pytest.raises(Ambiguous):
        notation(busy()).parse("s hero")
    state = position("Hero a2, Hero b2, Guard c2, Guard e2", hand=["Scout"])
    assert notation(state).parse("s scout").args == (8,)


@pytest.mark.parametrize(
    "commands",
    [
        ["c3 c4", "d3 d4", "advance", "end"],
        ["summon sling master c c4", "b3 b4", "end"],
        ["s sling master c", "b3 b4", "heal c3", "s hero a2", "shoot c3 c4"],
        ["s hero", "end"],
    ],
)
def test_a_line_splits_into_commands(commands):
    assert notation(busy()).split(" ".join(commands)) == commands


@pytest.mark.parametrize("line", ["c3 c4 whatever", "advance a6", "end not", "s scout c d"])
def test_a_command_is_not_made_if_words_that_are_no_command_follow_it(line):
    state = busy()
    with pytest.raises(BadMove):
        play(state, line)
    assert state.public() == busy().public()


def test_advance_walks_the_front_first_and_stops_short_of_a_siege():
    state = position("Scout a5, Hero b2, Guard b3, Scout d2, Griffin e3, Militia c7", "Hero d5")
    assert notation(state).split("advance end") == ["a5 a7", "b3 b4", "b2 b3", "d2 d4", "end"]


def test_north_advances_southwards_and_a_tapped_creature_stays():
    state = position("", "Scout a7, Hero c5")
    play(state, "end c5 d5 advance")
    assert set(army(state, 1)) == {"a4", "d5"}


def test_a_swift_creature_does_not_advance_round_a_blocker():
    assert notation(position("Scout a2", "Hero a3")).split("advance end") == ["end"]


def test_a_lone_advance_says_that_nothing_can():
    with pytest.raises(BadMove, match="none of your creatures can advance"):
        play(position("Griffin c3"), "advance")


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("c3 c4", ["Archer on c3 attacks Hero on c4: Hero has 1 life, Archer dies."]),
        ("a6 a8", ["Scout besieges Village on a8: 2 life left, Scout dies."]),
        ("s hero a", ["Hero to a2 taps Capital on c1; 3 resource left."]),
        (
            "s sling e",
            [
                "Sling Master to e2 taps Capital on c1; 4 resource left.",
                "Sling Master strikes d2: Militia dies.",
            ],
        ),
        ("s sage a", ["Sage to a2 taps Capital on c1; 4 resource left.", "Sage draws 2 cards."]),
        ("end", ["Your turn ends, with d1 open to a siege."]),
    ],
)
def test_a_preview_gives_the_outcome_and_changes_nothing(typed, lines):
    words = notation(busy())
    assert words.preview(words.parse(typed)) == lines
    assert words.view.public() == busy().public()


def test_a_preview_names_the_lands_in_the_order_that_they_tap():
    words = notation(position(hand=["Hero"], life={"c1": 0, "b1": 0}))
    assert "taps Town on d1, Village on a1;" in words.preview(words.parse("s hero a"))[0]


def test_the_log_tells_of_looting_famine_and_the_end():
    state = position("Hero c7", deck=0, life=only_land(1, "c8", 2) | {"a8": 2})
    assert play(state, "c7 c8 end end end") == [
        "Ann's Hero besieges Capital on c8: it falls, and is looted.",
        "Ann ends the turn.",
        "Famine: Bob's Village on a8 has 1 life left.",
        "Bob ends the turn.",
        "Ann draws Hero, back from looting.",
        "Ann ends the turn.",
        "Famine: Bob's Village on a8 falls.",
        "Bob has no land left.",
    ]


def test_of_two_copies_the_one_that_the_enemy_knows_of_is_summoned():
    state = position("Hero c7", hand=["Hero"], deck=0)
    play(state, "c7 c8 end end summon hero a")
    assert not state.is_open(state.hand(0)[0])


def test_ending_a_turn_with_a_win_on_the_board_is_questioned():
    last = only_land(1, "a8", 4)
    assert "a7 a8" in notation(position("Hero a7", life=last)).warning(Move("end"))
    assert notation(position("Guard a7", life=last)).warning(Move("end")) is None


def test_the_view_for_programs_has_only_its_own_hand():
    south = notation(busy(), 1).describe()["players"][0]
    assert (south["hand"], south["hand_size"]) == ([], 4)
    assert south["lands"][3]["besiegers"] == ["d2"]
    assert south["creatures"][1] == {
        "cell": "c3",
        "name": "Archer",
        "life": 1,
        "tapped": False,
        "attack": 2,
        "full_life": 2,
        "stunned": False,
    }


def test_no_move_starts_like_another_command():
    assert not WORDS & KEYWORDS.keys()


VOCABULARY = [*KEYWORDS, "a", "c", "c3", "c4", "a8", "d2", "b3", "sling", "master", "hero", "?"]


@given(st.text() | st.lists(st.sampled_from(VOCABULARY), max_size=8).map(" ".join))
def test_any_text_is_a_move_or_is_refused(text):
    state = busy()
    for command in [text, *notation(state).split(text)]:
        with contextlib.suppress(BadMove):
            move = notation(state).parse(command)
            state.check(move)
            assert notation(state).parse(notation(state).format(move)) == move


@pytest.mark.parametrize(
    ("south", "north", "more", "examples"),
    [
        ("Militia a7", "", {}, None),  # the Village would kill it
        ("Hero a7", "", {}, "'a7 a8' or 'end'"),
        ("Militia c4", "Guard c5", {}, None),
        ("Guard c4", "Militia c5", {}, "'c4 c5' or 'end'"),
        ("Militia c3", "Guard c5", {}, None),  # it would step up to its killer
        ("Militia c3", "", {}, "'c3 c4', 'advance' or 'end'"),
        ("Guard c2", "Scout b3", {}, None),  # it would uncover the Capital
        ("", "Hero d3", {"hand": ["Militia", "Guard"]}, "'summon guard d' or 'end'"),
        ("Hero a3, Hero c7", "", {"life": only_land(1, "c8", 2)}, "'c7 c8'"),
    ],
)
def test_the_prompts_examples_are_no_blunders(south, north, more, examples):
    expected = f"type {examples}" if examples else "type 'end' to finish the turn"
    assert notation(position(south, north, **more)).prompt() == expected


SPELLS = magic(
    Doom=[{"do": "destroy", "whom": "enemy"}],
    Roar=[{"do": "return", "whom": "enemy"}],
    Giant={"cost": 5, "attack": 5, "life": 5},
    Siren={"effects": [{"when": "summon", "do": "stun", "whom": "enemy"}]},
)
SPELLS["spells"]["Doom"]["cost"], SPELLS["spells"]["Roar"]["cost"] = 5, 3


@pytest.mark.parametrize(
    ("card", "north", "life", "prompt"),
    [
        ("Doom", "Hero a5, Giant e7", {}, "type 'cast doom e7' or 'end'"),
        ("Doom", "Hero a5", {}, "type 'end' to finish the turn"),
        ("Roar", "Hero a5", {}, "type 'end' to finish the turn"),  # it would be back for 2
        ("Siren", "Giant a6, Militia e7", {}, "type 'summon siren c a6' or 'end'"),
        ("Hero", "", {"b1": 0, "c1": 0}, "type 'summon hero d' or 'end'"),
        ("Roar", "Hero a2", {}, "Village on a1 is about to fall: 'cast roar a2' would guard it"),
        ("Hero", "Scout c3", {}, "Capital on c1 is about to fall: 'summon hero c' would guard it"),
        ("Roar", "Militia a2", {}, "type 'end' to finish the turn"),  # the Village would kill it
    ],
)
def test_an_example_is_worth_its_price_and_saves_a_land_first(card, north, life, prompt):
    assert notation(position("", north, hand=[card], life=life, cards=SPELLS)).prompt() == prompt


def test_a_card_in_play_can_be_used_by_its_name_unless_it_has_a_namesake():
    cards = magic(Healer={"effects": [{"when": "action", "do": "draw", "amount": 1}]})
    alone = notation(position("Healer c3", cards=cards))
    assert alone.parse("use healer") == alone.parse("use c3")
    assert alone.split("use Healer end") == ["use c3", "end"]
    with pytest.raises(BadMove, match="is not a cell"):
        notation(position("Healer c3, Healer d3", cards=cards)).parse("use healer")
