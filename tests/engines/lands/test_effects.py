"""Each word of the effects' vocabulary, and the order of a chain."""

import pytest

from engines.lands.board import CELL_NAMED
from engines.terms import BadMove, Deal, Move
from tests.engines.lands.pieces import conserved
from tests.engines.lands.positions import (
    LANDS,
    army,
    land_life,
    magic,
    names,
    notation,
    only_land,
    play,
    position,
    tapped_lands,
)

WITH_TOWER = ("Tower", *LANDS[1:])


def effect(do, amount=0, whom="", **more):
    return {"do": do, "amount": amount, "whom": whom, **more}


def having(*effects, **numbers):
    return {"effects": list(effects), **numbers}


def tower(*effects, **numbers):
    return having(*effects, life=2, produces={"human": 1}, **numbers)


def with_spell(effects, south="", north="", **more):
    """Hero is a 4/3, Guard a 3/5 and Militia a 2/1."""
    return position(south, north, hand=["Zap"] * 2, cards=magic(Zap=effects), **more)


def numbers(state, place):
    unit = state.unit(CELL_NAMED[place])
    return unit.card.attack, unit.life, unit.card.life


def refused(state, line, cause):
    with pytest.raises(BadMove, match=cause):
        play(state, line)


# Spells


def test_a_spell_is_paid_for_like_a_creature_and_goes_to_the_graveyard():
    cards = magic(Zap=[effect("damage", 2, "enemy")])
    cards["spells"]["Zap"] |= {"cost": 4, "need": 3}
    state = position("", "Guard c5", hand=["Zap"], cards=cards)
    assert play(state, "cast zap c5") == ["Ann casts Zap.", "Zap: Guard on c5 has 3 life."]
    assert (state.record.resource, tapped_lands(state)) == (1, "c")
    assert names(state, state.graveyard(0)) == ["Zap"]
    conserved(state)


@pytest.mark.parametrize(
    ("aim", "line", "hit"),
    [
        ({"whom": "enemy"}, "cast zap c4", "c4"),
        ({"whom": "friend"}, "cast zap", "c3"),
        ({"whom": "enemy", "area": "row"}, "cast zap c4", "a4 c4"),
        ({"whom": "enemy", "area": "column"}, "cast zap c7", "c4 c7"),
        ({"whom": "creature", "area": "column"}, "cast zap c7", "c3 c4 c7"),
        ({"whom": "enemy", "area": "all"}, "cast zap", "a4 c4 c7"),
        ({"whom": "creature", "area": "all", "range": 3}, "cast zap", "a4 c3 c4"),
    ],
)
def test_an_effect_touches_whom_it_says(aim, line, hit):
    state = with_spell([effect("damage", 1) | aim], "Guard c3", "Guard a4, Guard c4, Guard c7")
    play(state, line)
    hurt = [cell for cell, (_, life) in (army(state, 0) | army(state, 1)).items() if life == 4]
    assert sorted(hurt) == hit.split()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cast zap", "aimed at an enemy within 3 rows of your lands: name a4 or c4"),
        ("cast zap c7", "name a4 or c4"),
        ("cast zap c3", "name a4 or c4"),
        ("cast zap c9", "'c9' is not a cell"),
        ("cast zap c4 a4", "name a spell in your hand, and any target"),
        ("summon zap c", "Zap is a spell: play it with 'cast'"),
        ("cast hero", "Hero is a creature: play it with 'summon'"),
        ("use c3", "Guard has no ability to use"),
        ("use c8", "the land on c8 is not yours"),
    ],
)
def test_a_wrong_cast_or_use_is_refused_with_its_cause(line, cause):
    cards = magic(Zap=[effect("damage", 1, "enemy", range=3)])
    state = position("Guard c3", "Guard a4, Guard c4, Guard c7", hand=["Zap", "Hero"], cards=cards)
    refused(state, line, cause)


def test_a_spell_needs_its_target_and_one_without_takes_none():
    state = with_spell([effect("destroy", whom="enemy")])
    assert [move.verb for move in state.moves()] == ["end"]
    refused(state, "cast zap", "there is none")
    refused(with_spell([effect("draw", 1)], "Hero c3"), "cast zap c3", "Zap takes no target")


def test_a_cast_shares_a_line_with_other_commands():
    state = with_spell([effect("destroy", whom="enemy")], "Hero c3", "Guard c4, Guard a7")
    play(state, "cast zap c4 c3 c4 cast zap end")
    assert (army(state, 0), army(state, 1), state.active) == ({"c4": ("Hero", 3)}, {}, 1)


def test_rules_1_know_no_cast_or_use():
    with pytest.raises(BadMove, match=r"heal, summon, end$"):
        position("Hero c3").check(Move("use", (12,)))


# What effects do


def test_strength_lasts_until_the_creature_leaves_the_board():
    cards = magic(Zap=[effect("strengthen", 2, "friend")], Home=[effect("return", whom="friend")])
    state = position("Hero c3, Hero a3", hand=["Zap", "Home"], life={"c3": 1}, cards=cards)
    play(state, "cast zap c3")
    assert (numbers(state, "c3"), numbers(state, "a3")) == ((6, 3, 5), (4, 3, 3))
    play(state, "cast home c3 summon hero b")
    assert numbers(state, "b2") == (4, 3, 3)


def test_a_strengthened_creature_that_dies_in_a_fight_deals_its_full_blow():
    state = with_spell([effect("strengthen", 2, "friend")], "Militia c3", "Guard c4")
    play(state, "cast zap c3 c3 c4")
    assert (army(state, 0), army(state, 1)) == ({}, {"c4": ("Guard", 1)})


def test_weakening_stops_at_no_attack_and_healing_at_full_life():
    spell = [effect("weaken", 9, "creature"), effect("heal", 9, "creature")]
    state = with_spell(spell, "", "Guard c4", life={"c4": 1})
    play(state, "cast zap")
    assert numbers(state, "c4") == (0, 5, 5)


def test_armor_takes_its_share_of_each_blow():
    cards = magic(Zap=[effect("damage", 1, "enemy")], Tank={"armor": 2, "life": 5})
    state = position("Hero c3", "Tank c4", hand=["Zap"], cards=cards)
    assert play(state, "cast zap")[-1] == "Zap changes nothing."
    play(state, "c3 c4")
    assert army(state, 1) == {"c4": ("Tank", 3)}


def test_a_push_goes_back_until_something_is_in_the_way_and_a_file_moves_as_one():
    spell = [effect("push", 2, "enemy", area="all")]
    state = with_spell(spell, "Hero e5", "Guard a3, Hero a4, Militia c6, Guard e3")
    play(state, "cast zap")
    assert list(army(state, 1)) == ["e4", "a5", "a6", "c7"]


def test_a_march_is_no_action_and_no_siege():
    state = with_spell([effect("march", 3, "friend", area="all")], "Hero c5, Guard c4")
    play(state, "cast zap")
    assert (list(army(state, 0)), land_life(state, "c8")) == (["c6", "c7"], 2)
    play(state, "c7 c8")
    assert land_life(state, "c8") == 0


def test_later_effects_follow_their_target_and_skip_one_that_is_gone():
    spell = [effect("push", 1, "enemy"), effect("damage", 3, "enemy"), effect("stun", whom="enemy")]
    state = with_spell(spell, "", "Guard c4, Hero e4")
    assert play(state, "cast zap c4 cast zap e4")[1::2] == [
        "Zap: Guard on c4 goes to c5, has 2 life and is stunned.",
        "Zap: Hero on e4 dies.",
    ]


def test_the_log_names_each_creature_once():
    spell = [
        effect("strengthen", 1, "friend", area="all"),
        effect("untap", 0, "friend", area="all"),
    ]
    assert play(with_spell(spell, "Hero c3, Guard d3"), "c3 c4 cast zap")[-1] == (
        "Zap: Guard on d3 is now 4/6; Hero on c4 is now 5/4 and untaps."
    )
    cards = magic(Bull={"effects": [effect("march", 2, "self", when="summon")]})
    assert play(position(hand=["Bull"], cards=cards), "s bull c")[-1] == "Bull on c2 goes to c4."


def test_a_creature_is_untapped_only_once_a_turn():
    state = with_spell([effect("untap", whom="friend")], "Hero c3")
    play(state, "c3 c4 cast zap c4 c4 c5 cast zap c5")
    refused(state, "c5 c6", "tapped")


def test_a_stunned_creature_misses_one_turn():
    state = with_spell([effect("stun", whom="enemy")], "", "Hero c6")
    play(state, "cast zap end")
    refused(state, "c6 c5", "tapped")
    play(state, "end end c6 c5")


def test_a_returned_creature_is_in_the_hand_and_open_to_all():
    state = with_spell([effect("return", whom="enemy")], "", "Hero c6")
    play(state, "cast zap")
    assert notation(state, None).describe()["players"][1]["hand"] == ["Hero"]
    play(state, "end summon hero a")
    conserved(state)


def test_a_creature_that_a_full_hand_cannot_take_is_buried_without_dying():
    boom = having(effect("damage", 9, "enemy", when="death"))
    cards = magic(Bomb=boom, Usher=having(effect("return", whom="friend", when="action")))
    hand = ["Militia", "Hero", "Guard"] * 3 + ["Scout"]
    state = position("Usher a2, Bomb c3", "Guard c4", hand=hand, cards=cards)
    play(state, "use a2 c3")
    assert (names(state, state.graveyard(0)), list(army(state, 1))) == (["Bomb"], ["c4"])


def test_a_card_is_played_only_once_a_turn():
    cards = magic(Yoyo=having(effect("return", whom="self", when="summon"), cost=0))
    state = position(hand=["Yoyo", "Yoyo"], cards=cards)
    play(state, "summon yoyo a summon yoyo a")
    assert [move.verb for move in state.moves()] == ["end"]
    refused(state, "summon yoyo a", "has been played this turn")
    play(state, "end end summon yoyo a")


def test_the_dearest_creature_is_revived_and_never_a_spell():
    cards = magic(Zap=[effect("destroy", whom="friend", area="all"), effect("revive", 1)])
    cards["spells"]["Zap"]["cost"] = 5
    state = position("Militia a3, Hero b3, Guard c3", hand=["Zap"], cards=cards)
    play(state, "cast zap")
    assert names(state, state.hand(0)) == ["Hero"]


def test_resource_is_gained_up_to_ten():
    state = with_spell([effect("gain", 4)])
    play(state, "cast zap")
    assert state.record.resource == 8
    play(state, "cast zap")
    assert state.record.resource == 10


def test_a_spell_leaves_a_land_its_last_life():
    state = with_spell([effect("damage", 3, "enemy-land", area="all")])
    play(state, "cast zap")
    assert [land_life(state, f"{column}8") for column in "abcde"] == [1] * 5


# When they happen


def test_a_summon_must_aim_its_effect_if_it_can_and_is_summoned_all_the_same_if_not():
    cards = magic(Coach=having(effect("strengthen", 1, "friend", when="summon", range=2)))
    state = position("Hero a3, Guard b3", hand=["Coach"] * 2, cards=cards)
    refused(state, "summon coach a", "name a3 or b3")
    play(state, "summon coach a b3 summon coach e")
    assert (numbers(state, "b3"), numbers(state, "e2")) == ((4, 6, 6), (2, 2, 2))


def test_an_ability_is_a_creatures_one_action_and_two_cells_can_mean_it():
    gun = having(effect("damage", 3, "enemy", when="action", range=3), action_cost=3)
    state = position("Gun c2, Gun d2", "Hero c5, Hero d4", cards=magic(Gun=gun))
    assert play(state, "c2 c5") == ["Ann's Gun on c2 uses its ability.", "Gun: Hero on c5 dies."]
    refused(state, "c2 c3", "tapped")
    refused(state, "use d2", "Gun's ability costs 3 resource, and you have 2")


def test_a_land_taps_either_for_its_ability_or_for_its_kin():
    cards = magic(Tower=tower(effect("damage", 1, "enemy", when="action")))
    state = position(
        "", "Guard c5", hand=["Militia"], lands=["Tower"] + ["Thicket"] * 4, cards=cards
    )
    other = state.copy()
    play(state, "a1 c5")
    assert (army(state, 1), tapped_lands(state)) == ({"c5": ("Guard", 4)}, "a")
    refused(state, "summon militia a", "your untapped lands produce 0")
    refused(other, "summon militia a use a1", "Tower on a1 is tapped")


def test_a_siege_effect_can_take_the_last_lands_though_the_besieger_dies():
    ram = having(effect("damage", 2, "enemy-land", when="siege", area="all", range=1), attack=1)
    life = only_land(1, "c8", 2) | {"d8": 2}
    state = position("Ram c7", life=life, cards=magic(Ram=ram))
    assert play(state, "c7 c8")[1:] == [
        "Ram: Capital on c8 falls; Town on d8 falls.",
        "Bob has no land left.",
    ]
    assert (state.over, state.winners()) == (True, [0])


def test_a_land_has_its_effect_as_it_falls():
    cards = magic(Tower=tower(effect("damage", 3, "enemy", when="death")))
    state = position("Hero a7, Hero b6, Hero e7", lands=WITH_TOWER, cards=cards)
    play(state, "a7 a8")
    assert list(army(state, 0)) == ["e7"]


def test_a_turn_begins_with_effects_in_the_order_of_their_cells_and_then_one_deal():
    cards = magic(
        Tower=tower(effect("draw", 2, when="turn")),
        Rot=having(effect("damage", 2, "friend", when="turn")),
    )
    state = position("", "Rot a6, Rot b6", lands=WITH_TOWER, cards=cards)
    state.apply(Move("end"))
    assert list(army(state, 1)) == ["a6"]
    assert state.awaits() == Deal(tuple((slot, 1) for slot in state.deck(1)[:3]))


def test_deaths_wait_their_turn_in_the_chain_and_the_attackers_comes_first():
    cards = magic(
        Bomb=having(effect("damage", 2, "creature", when="death", area="all", range=1)),
        Seer=having(effect("draw", 1, when="death")),
    )
    state = position("Bomb c3, Seer b3", "Bomb c4, Seer d4", cards=cards)
    assert play(state, "c3 c4")[1:] == [
        "Bomb, as it dies: Seer on b3 dies.",
        "Bomb, as it dies: Seer on d4 dies.",
        "Seer, as it dies: Ann draws 1 card.",
        "Seer, as it dies: Bob draws 1 card.",
    ]
    assert (len(state.hand(0)), len(state.hand(1)), state.mover) == (1, 1, 0)


def test_a_creature_can_return_from_its_own_death_but_a_looter_has_not_died():
    cards = magic(Phoenix=having(effect("return", whom="self", when="death")))
    state = position("Phoenix a7, Phoenix c7", cards=cards)
    play(state, "a7 a8 c7 c8")
    assert (names(state, state.hand(0)), names(state, state.looters(0))) == (["Phoenix"],) * 2


def test_a_card_that_a_take_back_left_open_is_the_copy_that_is_played():
    state = with_spell([effect("gain", 1)])
    shown = state.hand(0)[1]
    state.expose({shown: state.face(shown)})
    assert notation(state).parse("cast zap") == state.moves()[0] == Move("cast", (), (shown,))
    assert notation(state, 1).describe()["players"][0]["hand"] == ["Zap"]
