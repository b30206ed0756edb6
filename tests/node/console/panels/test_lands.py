"""Five Lands on the screen, in words, and played by picking."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.dealer import Dealer
from engines.lands.game import GAME
from engines.terms import BadMove
from node.console.toolkit.text import ascii_drawing
from tests.engines.lands.pieces import SETUPS, start
from tests.engines.lands.positions import NAMES, play, position
from tests.node.console.panels.drawn import drawn, pick, presented

SIZES = [(80, 17), (120, 28), (99, 40), (200, 60)]


def panel(state, seat=0, names=NAMES):
    return presented("lands", state.view(seat), names, seat, [False, True])


def text(canvas):
    return "\n".join(canvas.lines())


def skirmish():
    hand = ["Sling Master", "Hero"]
    life = {"c4": 1, "e8": 0}
    return position("Archer c3, Guard a2", "Hero c4, Scout d2", hand=hand, life=life, deck=2)


def picks(state, *targets):
    typed = ""
    for target in targets:
        assert target in drawn(panel(state), typed).targets()
        typed = pick(panel(state), typed, target)
    return typed


def test_the_smallest_screen_shows_all_that_a_turn_needs():
    state = skirmish()
    play(state, "s hero e")
    screen = text(drawn(panel(state)))
    for part in ["▲2/2", "▼4/1", "Hero────z", "♥2 3h  z!", "♥4 1h", "destroyed", "resource 3/5"]:
        assert part in screen
    for part in ["hand 1 deck 2 famine in 3", "1 Sling Master", "Ann ◀", "Bob (bot)", "round 5"]:
        assert part in screen
    assert screen.splitlines()[15].count("!") == 3  # the scout reaches b1, c1 and d1


@pytest.mark.parametrize(
    ("seat", "top", "bottom"), [(0, "8", "1"), (1, "1", "8"), (None, "8", "1")]
)
def test_the_board_is_seen_from_your_side(seat, top, bottom):
    lines = drawn(panel(skirmish(), seat)).lines()
    assert (lines[0][0], lines[14][0], lines[16].split()[:5]) == (top, bottom, list("abcde"))


def test_a_hand_is_shown_to_its_holder_and_in_a_replay_only():
    state = skirmish()
    for seat in (1, None):
        assert "Sling" not in text(drawn(panel(state, seat))) + str(panel(state, seat).spoken())
        assert not drawn(panel(state, seat)).targets()
    assert "Sling Master" in text(drawn(presented("lands", state, NAMES, 1, [False, False])))


def test_a_full_hand_and_the_buttons_fit_the_smallest_screen():
    cards = ["Militia", "Hero", "Guard", "Scout", "Archer", "Griffin", "Ghost", "Priest", "Sage"]
    state = position("Scout c3", hand=[*cards, "Sling Master"])
    for slot in state.deck(1)[:10]:  # as if every card of the enemy's had come back from looting
        state.record.holder[slot], state.record.seen[slot] = 1, 0xFF
    targets = drawn(panel(state)).targets()
    assert targets >= {"advance", "end", *(f"summon {card.lower()}" for card in cards)}


@pytest.mark.parametrize("size", SIZES)
def test_every_moment_can_be_drawn_with_any_names_and_in_ascii(size):
    state, dealer = start(SETUPS[2]), Dealer(0)
    while state.mover is None:
        wide = drawn(panel(state, None, ["李雷" * 4, "Екатерина Вторая"]), size=size)
        assert "李雷李雷李雷李雷" in text(wide)
        dealer.serve_one(state)
    assert ascii_drawing(text(drawn(panel(skirmish()), "c3", size))).isascii()


@pytest.mark.parametrize(
    ("targets", "line"),
    [
        (["c3", "d3"], "c3 d3"),
        (["c3", "d3", "b3"], "c3 b3"),
        (["c3", "a2", "a3"], "a2 a3"),
        (["c3", "c3"], ""),
        (["c3", "c4", "shoot"], "shoot c3 c4"),
        (["summon hero", "b2"], "summon hero b"),
        (["summon sling master", "c2", "c4"], "summon sling master c c4"),
        (["summon hero", "end"], "end"),
    ],
)
def test_picks_build_a_command(targets, line):
    assert picks(skirmish(), *targets) == line


def test_a_chosen_creatures_moves_are_marked_without_colour():
    assert [
        cell
        for cell in ("b3", "d3", "c2", "b4")
        if f"[{cell}]" in text(drawn(panel(skirmish()), "c3"))
    ] == ["b3", "d3", "c2"]


def test_every_move_can_be_made_by_picking_alone():
    state = position(
        "Archer c3, Priest b3, Ghost e7, Militia a3, Guard b2, Guard d2, Hero e2",
        "Hero c4, Militia d3",
        hand=["Sling Master"],
        life={"c3": 1},
    )
    mine, notation = panel(state), GAME.notation(state.view(0), NAMES, 0)
    lines, waiting, moves = set(), {""}, set()
    while waiting:
        lines.add(typed := waiting.pop())
        waiting |= {pick(mine, typed, target) for target in drawn(mine, typed).targets()} - lines
        with contextlib.suppress(BadMove):
            moves.add(notation.parse(typed))
    assert moves >= set(state.moves())
    assert len({move.verb for move in moves}) == 9


def test_the_final_score_is_the_lands_that_are_left():
    assert panel(skirmish()).breakdown() == [("lands left", [5, 4])]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", {"a2", "c3", "summon", "advance", "end"}),
        ("s", {"hero", "sling"}),
        ("summon sling", {"master"}),
        ("summon hero", {"b", "c", "e"}),
        ("s he", {"b", "c", "e"}),
        ("summon sling master c", {"c4", "d2"}),
        ("c3 d3 a2", {"a3", "b2"}),
    ],
)
def test_completions_are_the_words_that_could_follow(typed, words):
    assert set(panel(skirmish()).completions(typed)) == words


@pytest.mark.parametrize(
    ("thing", "fact"),
    [
        ("C4", "c4: Bob's Hero, attack 4, life 1 of 3."),
        ("d1", "open to a siege from d2"),
        ("a8", "produces 1 human."),
        ("e8", "destroyed"),
        ("b7", "Bob's home row"),
        ("grif", "it cannot walk or besiege"),
        ("town", "produces 2 human"),
        ("ann", "Known in hand: Hero, Sling Master."),
        ("bob", "Not yet seen: 2 Militia."),
    ],
)
def test_any_cell_card_or_player_can_be_inspected(thing, fact):
    assert fact in " ".join(panel(skirmish()).look(thing))


@pytest.mark.parametrize(
    ("thing", "cause"), [("Herro", "mean Hero"), ("g", "could be"), ("", "c3")]
)
def test_looking_at_nothing_is_refused(thing, cause):
    with pytest.raises(BadMove, match=cause):
        panel(skirmish()).look(thing)


@settings(max_examples=40)
@given(st.text() | st.lists(st.sampled_from(["s", "c3", "c", "c4", "hero", "heal"])).map(" ".join))
def test_any_typed_text_leaves_the_turn_endable(typed):
    mine = panel(skirmish())
    assert "end" in drawn(mine, typed).targets()
    assert mine.completions(typed)
