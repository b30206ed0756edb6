"""Spells, and the effects of lands and creatures: on the screen, in words, and by picking."""

import contextlib

import pytest

from engines.record import EVERYONE
from engines.terms import BadMove
from node.console.toolkit.canvas import width
from node.console.toolkit.text import ascii_drawing
from tests.engines.lands.positions import NAMES, magic, play, position
from tests.node.console.panels.drawn import drawn, pick, presented

SIZES = [(80, 17), (120, 28)]
LONG, WIDE = "Королевский рыцарь из-за морей", "天" * 32
HARM = {"do": "damage", "amount": 2, "whom": "enemy"}
CARDS = magic(
    Bolt=[HARM],
    Hail=[HARM | {"area": "row"}],
    Study=[{"do": "draw", "amount": 1}],
    Tower={
        "life": 3,
        "produces": {"human": 1},
        "action_cost": 2,
        "effects": [HARM | {"when": "action", "range": 4}],
    },
    Well={
        "life": 3,
        "produces": {"human": 1},
        "effects": [{"when": "action", "do": "draw", "amount": 1}],
    },
    Mage={
        "shot": 1,
        "shot_range": 2,
        "effects": [{"when": "action", "do": "stun", "whom": "creature"}],
    },
    Squire={"effects": [{"when": "summon", "do": "strengthen", "amount": 1, "whom": "friend"}]},
    Giant={"cost": 9, "armor": 2, "attack": 12, "life": 15},
    **{
        WIDE: [{"do": "destroy", "whom": "enemy"}],
        LONG: {
            "effects": [
                HARM | {"when": "death", "area": "column", "range": 3},
                {"when": "turn", "do": "heal", "amount": 1, "whom": "own-land"},
            ]
        },
    },
)
LANDS = ("Tower", "Town", "Well", "Town", "Village")
FULL_HAND = ["Bolt", "Bolt", "Hail", "Hail", "Study", "Study", "Squire", "Giant", LONG, WIDE]


def battle(
    hand=("Bolt", "Hail", "Study", "Squire", "Giant"), north=f"Hero b4, Militia d4, {LONG} e6"
):
    return position("Mage b3, Militia a2", north, hand=hand, lands=LANDS, cards=CARDS)


def panel(state, seat=0):
    return presented("lands", state.view(seat), NAMES, seat, [False, True])


def beside_the_board(canvas):
    """The sidebar's text, with no spaces, so that wrapping makes no difference."""
    left = dict(zip(SIZES, (53, 73), strict=True))[canvas.width, canvas.height]
    return "".join(cell.text for row in canvas.rows for cell in row[left:]).replace(" ", "")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("target", "text"),
    [
        ("cast hail", "Hail. Cast: deal 2 damage to each enemy in one row."),
        ("summon giant", "Giant. Armor: each hit on it deals 2 less."),
        (f"cast {WIDE}", f"{WIDE}. Cast: destroy an enemy."),
        ("a1", "Tower. Use, for 2 resource: deal 2 damage to an enemy within 4 steps."),
        ("a8", "Tower. Use, for 2 resource: deal 2 damage to an enemy within 4 steps."),
        ("b3", "unhurt. Use: stun a creature for a turn."),
        (
            "e6",
            f"{LONG}. On death: deal 2 damage to each enemy in its column within 3 steps. "
            "As your turn begins: give 1 life back to your nearest land.",
        ),
    ],
    ids=ascii,
)
def test_a_picked_card_is_shown_whole_even_beside_a_full_hand(size, target, text):
    mine = panel(battle(FULL_HAND))
    assert target in drawn(mine, size=size).targets()
    canvas = drawn(mine, pick(mine, "", target), size)
    assert text.replace(" ", "") in beside_the_board(canvas)
    assert "end" in canvas.targets()
    assert all(width(line) <= size[0] for line in canvas.lines())


@pytest.mark.parametrize("seat", [0, 1, None])
def test_spare_room_tells_what_the_cards_on_the_board_do(seat):
    assert "Use:stunacreatureforaturn." in beside_the_board(
        drawn(panel(battle(), seat), "", SIZES[1])
    )


def test_a_spell_in_the_hand_has_its_gist_in_place_of_attack_and_life():
    screen = "\n".join(drawn(panel(battle())).lines())
    assert "1 Bolt         0h   hit 2" in screen and "0/0" not in screen
    assert ascii_drawing(screen.replace(LONG[:7], "")).isascii()


@pytest.mark.parametrize(
    ("size", "name", "gist"),
    [
        (SIZES[0], "Hail", "hit 2 ★"),
        (SIZES[1], "Hail", "hit 2 row"),
        (SIZES[1], "Squire", "★ +1/+1"),
        (SIZES[1], "Mage", "★, bow"),
        (SIZES[1], "Bomb", "★ death: hit 2 all r1"),
    ],
)
def test_a_gist_says_all_or_has_a_star(size, name, gist):
    cards = magic(Bomb={"effects": [HARM | {"when": "death", "area": "all", "range": 1}]})
    state = position(hand=[name], cards=cards if name == "Bomb" else CARDS)
    lines = drawn(panel(state), size=size).lines()
    assert next(line for line in lines if f"1 {name} " in line).rstrip().endswith(gist)


def test_a_turn_is_summed_up_by_what_the_other_player_lost_in_it():
    state = position("Hero c7, Giant b4", "Militia b5, Militia d5", hand=["Bolt"], cards=CARDS)
    start = state.view(0)
    assert panel(state).sum_up_turn(start) == []
    play(state, "c7 c8 b4 b5 cast bolt d5")
    assert panel(state).sum_up_turn(start) == [
        "In Ann's turn, Bob lost Capital on c8 and 2 Militia."
    ]


def test_every_move_can_be_made_by_picking_alone():
    state = battle()
    mine = panel(state)
    lines, waiting, moves = set(), {""}, set()
    while waiting:
        lines.add(typed := waiting.pop())
        waiting |= {pick(mine, typed, target) for target in drawn(mine, typed).targets()} - lines
        with contextlib.suppress(BadMove):
            moves.add(mine.notation.format(mine.notation.parse(typed)))
    assert moves >= set(map(mine.notation.format, state.moves()))
    assert moves >= {"cast study", "cast bolt d4", "use c1", "use a1 b4", "use b3 b4"}
    assert moves >= {"use b3 a2", "shoot b3 b4", "summon squire c b3"}


@pytest.mark.parametrize(
    ("typed", "lit"),
    [
        ("cast bolt", {"b4", "d4", "e6"}),
        ("use a1", {"b4"}),
        ("use b3", {"a2", "b4", "d4", "e6"}),
        ("s squire c", {"b2", "c2", "d2", "e2", "a2", "b3"}),
    ],
)
def test_the_targets_are_lit(typed, lit):
    assert set(panel(battle()).tableau(typed).board.lit) == lit


def test_all_that_a_spell_would_hit_is_marked_before_it_is_cast():
    assert panel(battle()).tableau("cast hail b4").chosen == ["b4", "cast hail", "d4"]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("cast", {"bolt", "hail", "study"}),
        ("cast bo", {"b4", "d4", "e6"}),
        ("use", {"a1", "c1", "b3"}),
        ("use a1", {"b4"}),
    ],
)
def test_completions_know_spells_and_actions(typed, words):
    assert set(panel(battle()).completions(typed)) == words


def test_a_creature_shows_what_effects_have_made_of_it():
    state = battle()
    play(state, "s squire c a2 use b3 b4")
    screen = "\n".join(drawn(panel(state)).lines())
    assert "▲3/2" in screen and "Hero═══zz" in screen
    assert "attack 3, life 2 of 2" in panel(state).look("a2")[0]
    assert "Attack 2, life 1." in panel(state).look("a2")[1]
    assert "stunned" in panel(state).look("b4")[0]


@pytest.mark.parametrize("size", SIZES)
def test_the_enemys_open_cards_are_shown_and_no_others(size):
    state = battle(FULL_HAND, north="")
    slots = {state.card(slot).name: slot for slot in state.deck(1)}
    for name, seen in (("Hero", EVERYONE), ("Mage", 2)):
        state.record.holder[slots[name]], state.record.seen[slots[name]] = 1, seen
    lines = [line.split("  ")[-1].strip() for line in drawn(panel(state), size=size).lines()]
    assert any(line.endswith("open: Hero") for line in lines)
    assert [line.split(",")[1] for line in panel(state).spoken() if "open to all" in line] == [
        " open to all: Hero"
    ]


def test_the_position_in_words_has_every_effect():
    spoken = panel(battle()).spoken()
    assert "In hand: Study, cost 1, needs 0 human, a spell. Cast: draw 1 card." in spoken
    assert "c8: Bob's Well, life 3 of 3, produces 1 human. Use: draw 1 card." in spoken
    assert any(line.startswith("b3") and "Use: stun a creature" in line for line in spoken)


@pytest.mark.parametrize(
    ("thing", "fact"),
    [("thick", "produces 1 beast"), ("master", "Sling Master costs 1"), ("рыцарь", "On death")],
)
def test_look_finds_any_card_of_the_set(thing, fact):
    assert fact in " ".join(panel(battle()).look(thing))


def test_help_has_what_the_decks_have_and_no_example_is_a_move():
    plain, mine = panel(position("Scout c3")), panel(battle())
    assert {usage.split()[0] for usage in mine.examples().keys() - plain.examples()} == {
        "cast",
        "use",
    }
    for usage in mine.examples().keys() - {"advance", "end"}:
        with pytest.raises(BadMove):
            mine.notation.parse(usage)
