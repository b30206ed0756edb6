"""Each rule, ruling and ability of Five Lands."""

import pytest

from engines.dealer import Dealer
from engines.lands import lands_to_tap
from engines.terms import BadMove, Chance, Deal, Illegal, Move, Show, Shuffle
from tests.engines.lands.pieces import conserved
from tests.engines.lands.positions import (
    army,
    land_life,
    names,
    new_game,
    only_land,
    play,
    position,
    tapped_lands,
)

TEN_CARDS = ["Militia", "Hero", "Guard", "Scout", "Sage"] * 2


def refused(state, line, cause):
    with pytest.raises(BadMove, match=cause):
        play(state, line)


# Set-up and turns


@pytest.mark.parametrize("first", [0, 1])
def test_a_lot_and_two_shuffles_come_before_hands_of_four_and_five_and_a_draw(first):
    state = new_game()
    assert state.awaits() == Chance((2,))
    state.serve([first])
    for pack in (range(20), range(20, 40)):
        assert state.awaits() == Shuffle(tuple(pack), None)
        state.serve()
    assert isinstance(state.awaits(), Deal)
    state.serve()
    assert (state.mover, state.active) == (first, first)
    assert (len(state.hand(first)), len(state.hand(1 - first))) == (4 + 1, 5)
    play(state, "end")
    assert len(state.hand(1 - first)) == 5 + 1


def test_nobody_sees_into_a_deck_or_the_other_hand():
    state = new_game()
    Dealer(1).serve(state)
    view = state.view(0)
    assert [slot for slot in range(40) if view.face(slot) >= 0] == state.hand(0)


def test_resource_rises_each_turn_up_to_ten_and_none_carries_over():
    state, seen = new_game(), []
    Dealer(1).serve(state)
    for _ in range(24):
        seen.append(state.record.resource)
        play(state, "end")
    assert seen[::2] == seen[1::2] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10]


def test_a_turn_untaps_only_its_players_lands_and_creatures():
    state = position(hand=["Hero"])
    play(state, "summon hero a end")
    assert (tapped_lands(state), state.unit(5).tapped) == ("c", True)
    play(state, "end")
    assert (tapped_lands(state), state.unit(5).tapped) == ("", False)


def test_a_card_drawn_with_ten_in_hand_is_shown_and_goes_to_the_graveyard():
    state = position(hand=TEN_CARDS)
    top = state.deck(0)[0]
    play(state, "end")
    state.apply(Move("end"))
    state.serve()
    assert state.awaits() == Show((top,), final=False)
    state.serve()
    assert (len(state.hand(0)), state.graveyard(0), state.mover) == (10, [top], 0)
    conserved(state)


def test_a_looter_drawn_into_a_full_hand_needs_no_showing():
    state = position("Ghost c7", hand=TEN_CARDS, deck=0)
    play(state, "c7 c8 end")
    state.apply(Move("end"))
    state.serve()
    assert (state.mover, len(state.hand(0)), state.deck(0)) == (0, 10, [])
    conserved(state)


def test_famine_takes_one_life_from_the_weakest_land_and_the_leftmost_of_equals():
    state = position(deck=0, life={"c8": 0})
    play(state, "end")
    assert [land_life(state, f"{column}8") for column in "abcde"] == [4, 2, 0, 3, 4]


def test_drawing_the_last_card_is_no_famine():
    state = position(deck=1)
    assert state.turns_to_famine(1) == 2
    play(state, "end end")
    assert land_life(state, "c8") == 2
    play(state, "end")
    assert land_life(state, "c8") == 1


# Summoning


def test_militia_needs_no_resource_and_one_human():
    state = position(hand=["Militia"], lands=["Thicket"] * 4 + ["Village"])
    state.record.resource = 0
    play(state, "summon militia b")
    assert (army(state, 0), tapped_lands(state)) == ({"b2": ("Militia", 1)}, "e")


@pytest.mark.parametrize(
    ("lands", "card", "tapped"),
    [
        ("Village Village Capital Village Thicket", "Hero", "c"),
        ("Village Thicket Village Village Village", "Hero", "acd"),
        ("Village Town Thicket Thicket Thicket", "Guard", "b"),
        ("Village Town Thicket Thicket Thicket", "Militia", "b"),
        ("Lodge Village Lodge Lodge Thicket", "Guard", "ab"),
    ],
)
def test_a_summon_taps_lands_in_the_strict_order(lands, card, tapped):
    state = position(hand=[card], lands=lands.split())
    play(state, f"summon {card} a")
    assert tapped_lands(state) == tapped


def test_surplus_is_lost_and_tapped_or_destroyed_lands_produce_nothing():
    gone = dict.fromkeys(["a1", "b1", "d1", "e1"], 0)
    state = position(hand=["Militia", "Militia"], life=gone)
    refused(state, "s militia a s militia b", "needs 1 human, and your untapped lands produce 0")


def test_summons_spend_resource_and_are_otherwise_unlimited():
    state = position(hand=["Hero", "Scout", "Militia", "Archer"], round_number=3)
    play(state, "s hero a s scout b s militia c")
    refused(state, "s archer d", "costs 1 resource, and you have 0")


def test_a_creature_enters_tapped():
    refused(position(hand=["Scout"]), "summon scout c c2 c3", "tapped")


@pytest.mark.parametrize("cell", ["c2", "b2", "c3", "c1", "c7"])
def test_a_creature_enters_only_on_a_free_home_cell(cell):
    state = position("Hero c2", "Hero b2", hand=["Scout"])
    refused(state, f"summon scout {cell}", "free cell of your home row: a2, d2, e2")


def test_a_creature_may_enter_before_a_destroyed_land():
    state = position(hand=["Scout"], life={"a1": 0})
    play(state, "summon scout a")
    assert "a2" in army(state, 0)


@pytest.mark.parametrize(
    ("lands", "need", "order"),
    [
        ([{"human": 1}, {"human": 2}], 2, [1]),
        ([{"human": 1}, {"human": 2}], 3, [1, 0]),
        ([{"human": 1}] * 4, 3, [0, 1, 2]),
        ([{"human": 3, "elf": 1}, {"human": 1}, {"human": 1, "elf": 9}], 5, [1, 0, 2]),
        ([{"human": 1, "elf": 1}, {"human": 1, "elf": 0}], 1, [1]),
        ([{"human": 1}, {"elf": 5}], 2, None),
        ([{"human": 1}], 0, []),
        ([], 1, None),
    ],
)
def test_lands_to_tap_gives_single_kins_then_multi_lands_the_largest_first(lands, need, order):
    assert lands_to_tap(lands, "human", need) == order


@pytest.mark.parametrize(
    ("lands", "need"), [([{"human": -1}], 1), ([{"human": "2"}], 1), (["Town"], 1), ([], -1)]
)
def test_lands_to_tap_refuses_what_is_no_land_or_need(lands, need):
    with pytest.raises(ValueError, match=r"whole number|such as"):
        lands_to_tap(lands, "human", need)


# Moving


def reachable(state, start):
    moves = [move for move in state.moves() if move.verb in ("move", "teleport", "siege")]
    cells = [move.args[1] for move in moves if move.args[0] == start]
    return {f"{'abcde'[cell % 5]}{cell // 5 + 1}" for cell in cells}


def test_a_creature_steps_to_a_free_cell_beside_it_and_never_onto_its_lands():
    assert reachable(position("Hero a2, Militia b2"), 5) == {"a3"}
    assert reachable(position("Hero e4"), 19) == {"e3", "e5", "d4"}


def test_a_creature_takes_one_action_a_turn_and_keeps_its_wounds():
    state = position("Guard c3", life={"c3": 2})
    refused(state, "c3 c4 c4 c5", "tapped")
    assert army(state, 0) == {"c4": ("Guard", 2)}


def test_a_swift_creature_turns_corners_but_passes_no_creature():
    state = position("Scout a2, Militia a3", "Militia c2")
    assert reachable(state, 5) == {"b2", "b3", "b4", "c3"}


def test_a_flyer_cannot_walk_or_besiege_but_may_teleport():
    state = position("Griffin c7")
    refused(state, "c7 c8", "flyers cannot besiege")
    with pytest.raises(Illegal, match="flyers cannot walk"):
        state.check(Move("move", (32, 27)))
    play(state, "c7 c4")
    assert army(state, 0) == {"c4": ("Griffin", 3)}


def test_a_teleport_passes_any_creature_within_its_range():
    state = position("Ghost a2, Militia a3", "Militia b2")
    assert reachable(state, 5) == {"a4", "b3", "c2"}


def test_a_teleport_is_never_a_siege():
    refused(position("Ghost c6"), "teleport c6 c8", "no creature stands in a row of lands")
    refused(position("Ghost c6"), "c6 c8", "2 steps away")


# Sieges


@pytest.mark.parametrize(("life", "left"), [(3, 1), (4, 2)])
def test_a_land_that_survives_a_siege_keeps_the_damage_and_kills_the_creature(life, left):
    state = position("Militia a7", life={"a8": life})
    play(state, "a7 a8 end end")
    assert (land_life(state, "a8"), army(state, 0)) == (left, {})
    assert names(state, state.graveyard(0)) == ["Militia"]


@pytest.mark.parametrize("column", ["a", "c"])
def test_a_looter_goes_face_up_to_the_bottom_of_its_deck(column):
    state = position(f"Hero {column}7")
    play(state, f"{column}7 {column}8")
    assert (state.scores(), army(state, 0), state.graveyard(0)) == ([5, 4], {}, [])
    assert names(state.view(1), state.deck(0)[-1:]) == ["Hero"]


def test_a_looter_comes_back_healed():
    state = position("Hero c7", life={"c7": 1}, deck=0)
    play(state, "c7 c8 end end summon hero a")
    assert army(state, 0) == {"a2": ("Hero", 3)}


def test_a_siege_is_laid_only_on_the_land_behind_the_cell():
    refused(position("Hero b7"), "b7 c8", "2 steps away")


def test_the_last_step_of_a_swift_move_may_be_a_siege_if_the_way_is_free():
    assert {"b8", "c8", "d8"} == {c for c in reachable(position("Scout c6"), 27) if "8" in c}
    refused(position("Scout c5", "Militia c7"), "c5 c8", "blocked")


def test_a_destroyed_land_cannot_be_entered():
    refused(position("Hero c7", life={"c8": 0}), "c7 c8", "already destroyed")


# Fights, healing and abilities


def test_a_fight_wounds_both_at_once_and_the_wounds_stay():
    state = position("Guard c4", "Guard c5")
    play(state, "c4 c5 end end")
    assert (army(state, 0), army(state, 1)) == ({"c4": ("Guard", 2)}, {"c5": ("Guard", 2)})


def test_both_may_die():
    state = position("Hero c4", "Griffin d4")
    play(state, "c4 d4")
    assert names(state, state.graveyard(0) + state.graveyard(1)) == ["Hero", "Griffin"]


def test_a_flyer_attacks_and_a_tapped_creature_strikes_back():
    state = position("Militia c3", "Griffin c5")
    play(state, "c3 c4 end c5 c4")
    assert (army(state, 0), army(state, 1)) == ({}, {"c5": ("Griffin", 1)})


def test_only_an_enemy_beside_it_can_be_attacked():
    state = position("Scout c4, Militia c3", "Militia d5")
    refused(state, "c4 d5", "never diagonally")
    refused(state, "attack c4 c3", "no enemy creature")
    refused(state, "d5 d4", "you have no creature on d5")


def test_healing_gives_one_life_up_to_the_printed_life():
    state = position("Guard c4, Hero a2", life={"c4": 2})
    play(state, "heal c4")
    assert army(state, 0)["c4"] == ("Guard", 3)
    refused(state, "heal c4", "tapped")
    refused(state, "heal a2", "unhurt")


def test_a_shot_passes_creatures_within_its_range_and_is_not_returned():
    state = position("Archer c3, Archer a2", "Guard c4, Hero c5, Militia d5")
    refused(state, "c3 d5", "3 steps away")
    play(state, "c3 c5 end end shoot c3 c4")
    assert army(state, 0)["c3"] == ("Archer", 2)
    assert army(state, 1) == {"c4": ("Guard", 4), "c5": ("Hero", 2), "d5": ("Militia", 1)}


@pytest.mark.parametrize(("before", "after"), [(1, 3), (4, 5)])
def test_mending_heals_a_friend_beside_it_up_to_its_printed_life(before, after):
    state = position("Priest c3, Guard c4", life={"c4": before})
    play(state, "c3 c4")
    assert army(state, 0)["c4"] == ("Guard", after)


@pytest.mark.parametrize("target", ["c3", "d4", "b3"])
def test_mending_is_not_for_itself_a_distant_friend_or_an_enemy(target):
    state = position("Priest c3, Guard d4", "Guard b3", life={"c3": 1, "d4": 1, "b3": 1})
    refused(state, f"mend c3 {target}", "another creature beside it|no creature")


def test_a_strike_must_hit_one_enemy_in_range_of_the_owners_choice():
    state = position("", "Hero c4, Militia d3, Guard c5", hand=["Sling Master"])
    refused(state, "s sling c", "must strike an enemy as it enters: add d3 or c4")
    refused(state, "s sling c c5", "must strike")
    play(state, "s sling c c4")
    assert (army(state, 1)["c4"], army(state, 0)) == (("Hero", 1), {"c2": ("Sling Master", 1)})


def test_a_striker_enters_also_with_no_enemy_in_range():
    state = position("", "Hero c5", hand=["Sling Master"])
    refused(state, "s sling c c5", "no enemy within 2")
    play(state, "s sling c")
    assert army(state, 1) == {"c5": ("Hero", 3)}


@pytest.mark.parametrize(("deck", "drawn"), [(5, 2), (1, 1), (0, 0)])
def test_a_draw_on_summon_takes_what_there_is_and_brings_no_famine(deck, drawn):
    state = position(hand=["Sage"], deck=deck)
    play(state, "summon sage a")
    assert (len(state.hand(0)), land_life(state, "c1"), state.mover) == (drawn, 2, 0)


def test_a_draw_on_summon_fills_a_hand_only_to_ten():
    state = position(hand=TEN_CARDS)
    second = state.deck(0)[1]
    play(state, "summon sage a")
    assert (len(state.hand(0)), state.graveyard(0)) == (10, [second])


@pytest.mark.parametrize(("before", "after"), [(1, 3), (3, 4), (0, 0)])
def test_a_repair_heals_the_land_behind_if_it_stands(before, after):
    state = position(hand=["Sage"], life={"a1": before, "b1": 1})
    play(state, "summon sage a")
    assert (land_life(state, "a1"), land_life(state, "b1")) == (after, 1)


def test_north_plays_by_the_same_rules_the_other_way_round():
    state = position("", "Scout b3", life={"a8": 1, "b1": 2})
    state.record.deck[1, [0, 18]] = state.record.deck[1, [18, 0]]  # a sage to the top
    play(state, "end b3 b1 summon sage a")
    assert (army(state, 1), land_life(state, "a8")) == ({"a7": ("Sage", 1)}, 3)
    assert state.scores() == [4, 5]


# The end


def test_whoever_loses_their_last_land_to_a_siege_loses():
    state = position("Hero c7", life=only_land(1, "c8", 2))
    play(state, "c7 c8")
    assert (state.over, state.winners(), state.scores()) == (True, [0], [5, 0])
    assert not state.hit_limit()


def test_famine_can_take_the_last_land():
    state = position(deck=0, life=only_land(1, "a8", 1))
    play(state, "end")
    assert (state.over, state.winners()) == (True, [0])


@pytest.mark.parametrize(
    ("life", "winners"),
    [({"c1": 0, "a8": 1, "b8": 1, "e8": 1}, [1]), ({"a8": 3}, [0]), ({}, [0, 1])],
)
def test_after_sixty_rounds_lands_decide_then_their_life(life, winners):
    state = position(life=life, round_number=60)
    play(state, "end")
    assert not state.over
    play(state, "end")
    assert (state.over, state.hit_limit(), state.winners()) == (True, True, winners)


# A peer's moves


@pytest.mark.parametrize(
    "move",
    [
        Move("advance"),
        Move("end", (1,)),
        Move("end", (), (0,)),
        Move("summon", (5,)),
        Move("summon", (), (0,)),
        Move("summon", (5, 0), (0,)),
        Move("summon", (5,), (1,)),
        Move("summon", (-35,), (0,)),
        Move("move", (12,)),
        Move("move", (12, 12)),
        Move("move", (12, 40)),
        Move("move", (12 - 40, 17)),
        Move("heal", (12, 12)),
        Move("shoot", (12, 13)),
        Move("teleport", (12, 17)),
        Move("siege", (12, 2)),
    ],
)
def test_a_peers_misshapen_move_is_refused(move):
    state = position("Hero c3", "Hero d3", hand=["Militia"], life={"c3": 1})
    state.check(Move("summon", (5,), (0,)))
    with pytest.raises(BadMove):
        state.check(move)
