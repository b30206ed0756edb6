"""Production, events, plunder, rerolls, the limit and the ends of the game."""

import pytest

from engines.terms import Ambiguous, Illegal, Pass, Show, Shuffle
from tests.engines.crazy.scene import ANN, BOB, CY, Scene

NOTHING = (0, 0, 0, 0)


@pytest.mark.parametrize(
    ("building", "dice", "made"),
    [
        ("h5 h7", (1, 2, 4), (0, 0, 0, 1)),
        ("ca ck", (1, 6, 6), (0, 0, 2, 0)),
        ("s3 s9", (3, 4, 5), (0, 2, 0, 0)),
        ("d2 joker=dq", (2, 4, 6), (1, 0, 0, 0)),
        ("h5 h7", (2, 3, 6), NOTHING),
        ("d5 s5 c5 h5", (5, 1, 2), NOTHING),
    ],
)
def test_a_building_produces_when_the_dice_make_each_of_its_ranks(building, dice, made):
    scene = Scene(building.partition("=")[0], stocks=[NOTHING]).build(ANN, building).roll(*dice)
    assert (scene.stock(ANN), scene.state.mover) == (made, BOB)


def test_all_the_rollers_buildings_produce_and_nobody_elses():
    scene = Scene("h5 h7 h2 h3", "s5 s7").build(ANN, "h5 h7", "h2 h3").build(BOB, "s5 s7")
    scene.roll(1, 2, 4)
    assert (scene.stock(ANN), scene.stock(BOB)) == ((5, 5, 5, 2), (5, 5, 5, 0))


def test_the_bandit_takes_the_first_card_of_a_shuffled_hand_and_only_those_two_see_it():
    scene = Scene("", "h5 h7 d9", "").build(BOB, "h5 h7").roll(2, 2, 2).do("demolish h5")
    state = scene.roll(1, 1, 1, command="reroll").state
    state.apply(scene.notation().parse("steal from bob"))
    assert state.awaits() == Shuffle((0, 1, 2), BOB)
    state.serve()
    assert state.awaits() == Pass(0, ANN)
    state.serve()
    assert (scene.hand(ANN), scene.hand(ANN, seen_by=BOB)) == ({"h5"}, {"h5"})
    assert scene.hand(ANN, seen_by=CY) == scene.hand(BOB, seen_by=CY) == set()
    assert (state.hand_size(ANN), state.hand_size(BOB)) == (1, 2)


def test_the_inspector_sends_another_players_building_back_to_their_hand():
    scene = Scene("s2 s4", "h5 h7").build(ANN, "s2 s4").build(BOB, "h5 h7").roll(2, 2, 2)
    with pytest.raises(Illegal, match="no such building"):
        scene.do("demolish s2")
    scene.do("demolish bob castle")
    assert (scene.hand(BOB), scene.state.buildings(BOB)) == ({"h5", "h7"}, [])
    assert scene.stock(ANN) == (5, 7, 5, 0)


@pytest.mark.parametrize(
    ("die", "command", "ann", "bob"),
    [
        (3, "burn bob", (5, 3, 1, 0), (4, 1, 0, 8)),
        (4, "audit bob", (5, 3, 1, 0), (4, 1, 6, 6)),
        (5, "swap bob 2", (7, 1, 1, 0), (2, 3, 6, 8)),
        (5, "swap", (8, 0, 1, 0), (1, 4, 6, 8)),
        (6, "bribe 1", (3, 3, 1, 1), (4, 1, 6, 8)),
        (6, "bribe", (1, 3, 1, 2), (4, 1, 6, 8)),
        (6, "bribe 3", (0, 3, 1, 3), (4, 1, 6, 8)),
        *((die, "pass", (5, 3, 1, 0), (4, 1, 6, 8)) for die in (1, 3, 4, 5, 6)),
    ],
)
def test_a_triple_brings_its_event_which_may_be_passed_up(die, command, ann, bob):
    scene = Scene("d9", "s9", stocks=[(5, 3, 1, 0), (4, 1, 6, 8)]).roll(die, die, die).do(command)
    assert (scene.stock(ANN), scene.stock(BOB)) == (ann, bob)


@pytest.mark.parametrize(("ann", "bob"), [((0, 2), (5, 0)), ((0, 5), (2, 0))])
def test_alchemy_swaps_no_more_than_each_has(ann, bob):
    with pytest.raises(Illegal, match="1 to 2"):
        Scene(stocks=[ann, bob]).roll(5, 5, 5).do("swap bob 3")


def test_the_roller_must_say_which_of_several_targets():
    with pytest.raises(Ambiguous, match="burn bob or burn cy"):
        Scene("", "", "").roll(3, 3, 3).do("burn")


@pytest.mark.parametrize("die", range(1, 7))
def test_an_event_that_could_do_nothing_is_not_asked_about(die):
    assert Scene(stocks=[NOTHING, (0, 0, 0, 2)]).roll(die, die, die).state.mover == BOB


def test_the_event_comes_before_production_and_the_limit_after_both():
    scene = Scene("d6 dq", stocks=[(3, 8, 9, 0), NOTHING]).build(ANN, "d6 dq").roll(6, 6, 6)
    with pytest.raises(Illegal, match="1 gold short"):
        scene.do("bribe 2")
    scene.do("bribe 1")
    assert (scene.stock(ANN), scene.state.mover) == ((2, 8, 9, 1), BOB)


def plunder_scene(*dice):
    scene = Scene("c4 c5 h4 h5", "", "", stocks=[NOTHING, (0, 0, 1, 0), (0, 0, 3, 2)])
    return scene.build(ANN, "c4 c5", "h4 h5").roll(*dice)


@pytest.mark.parametrize(
    ("command", "bob", "cy"),
    [
        ("plunder", (0, 0, 1, 0), (0, 0, 1, 1)),
        ("plunder bob", NOTHING, (0, 0, 3, 2)),
        ("plunder bob and cy", NOTHING, (0, 0, 2, 1)),
        ("plunder bob 1 wood cy 1 wood", NOTHING, (0, 0, 2, 2)),
        ("pass", (0, 0, 1, 0), (0, 0, 3, 2)),
    ],
)
def test_on_fourteen_production_may_come_from_others_and_the_bank_gives_the_rest(command, bob, cy):
    scene = plunder_scene(4, 5, 5).do(command)
    assert [scene.stock(seat) for seat in (ANN, BOB, CY)] == [(0, 0, 2, 1), bob, cy]


@pytest.mark.parametrize("loot", ["cy 3 wood", "bob 2 wood", "bob 1 wood cy 2 wood", "ann"])
def test_plunder_is_only_what_was_produced_and_is_held(loot):
    with pytest.raises(Illegal):
        plunder_scene(4, 5, 5).do(f"plunder {loot}")


def test_thirteen_is_no_plunder():
    assert plunder_scene(4, 4, 5).state.mover == BOB


def test_a_player_with_no_building_rerolls_for_one_resource_and_each_roll_can_bring_an_event():
    scene = Scene("c9", stocks=[(1, 0, 0, 1)]).roll(1, 2, 3)
    with pytest.raises(Illegal, match="reroll or pass"):
        scene.do("draw")
    scene.roll(3, 3, 3, command="reroll vp").do("burn bob")
    assert (scene.stock(ANN), scene.stock(BOB)) == ((1, 0, 0, 0), (5, 5, 0, 0))
    scene.roll(1, 2, 3, command="reroll").roll(1, 2, 3, command="reroll")
    assert (scene.stock(ANN), scene.hand(ANN), scene.state.mover) == (NOTHING, set(), BOB)


def test_the_excess_over_twenty_is_discarded_as_its_owner_chooses():
    scene = Scene("c4 c5", stocks=[(9, 0, 1, 10)]).build(ANN, "c4 c5").roll(4, 5, 1)
    with pytest.raises(Illegal, match="discard 2, not 3"):
        scene.do("discard 3 gold")
    assert (scene.do("discard 1 vp").stock(ANN), scene.state.mover) == ((8, 0, 3, 9), BOB)


def test_twenty_vp_win_before_the_discard_whoever_holds_more_hearts():
    scene = Scene("h4 h5", "h6 h7 h8", stocks=[(1, 0, 0, 19), (0, 0, 0, 19)]).build(ANN, "h4 h5")
    state = scene.roll(4, 5, 1).state
    assert (state.over, state.scores(), state.winners()) == (True, [20, 19], [ANN])


def test_a_bribe_or_the_bank_wins_at_once():
    assert Scene("d2 d3 d4", stocks=[(1, 0, 0, 19)]).do("bank gold vp").state.over
    scene = Scene("d6 dq d2", stocks=[(1, 0, 0, 19)]).build(ANN, "d6 dq").roll(6, 6, 6)
    assert scene.do("bribe 1").state.over


@pytest.mark.parametrize("command", ["draw 2 gold", "buy"])
def test_the_last_card_ends_the_game_and_vp_hearts_and_jokers_score(command):
    scene = Scene("s2 joker h2 d3", "h3 d4 s4 c4 h4 joker2", deck="hk", left=1)
    scene.build(ANN, "s2 joker=s3").build(BOB, "market 4").give(ANN, 2, 1, 1, 2)
    move = scene.notation().parse(command)
    assert "last card" in scene.notation().warning(move)
    scene.state.apply(move)
    scene.state.serve()
    assert scene.state.awaits() == Show((2, 3, 4, 9, 53), final=True)
    scene.state.serve()
    assert (scene.state.over, scene.state.view(None).scores()) == (True, [5, 3])


def test_no_more_cards_are_bought_than_are_left():
    with pytest.raises(Illegal, match="the 2 that"):
        Scene(left=2).do("buy 3")


def test_a_tie_is_shared():
    assert Scene("h2", "h3", "", deck="d2", left=1).do("draw").state.winners() == [ANN, BOB]


def test_a_card_whose_face_was_lost_scores_nothing():
    state = Scene("h2 h3", deck="d2", left=1).do("draw").state
    state.learn({0: -1})
    assert state.scores() == [1, 0]


def test_after_a_hundred_rounds_the_game_is_scored():
    scene = Scene("d2", "h2")
    for _ in range(200):
        scene.roll(1, 2, 3).do("pass")
    state = scene.state
    assert (state.over, state.hit_limit(), state.round_number) == (True, True, 100)
    assert state.view(None).scores() == [0, 1]
