"""The variants `original` and `tame-jokers`."""

from functools import partial
from itertools import product

import pytest

from engines.crazy import produces
from engines.crazy.plans import plans
from engines.crazy.record import ACTING, ANSWERING, DISCARDING, EVENT, PLUNDERING, REROLLING
from engines.terms import BadMove, Illegal, Move
from tests.engines.crazy.scene import ANN, BOB, Scene

Original = partial(Scene, variant="original")
Tame = partial(Scene, variant="tame-jokers")


def built(variant):
    scene = Scene("c4 c5 d9", "s2 s3 d2", variant=variant)
    return scene.build(ANN, "c4 c5").build(BOB, "s2 s3")


def listed(scene):
    return [*map(scene.notation().format, scene.state.moves())]


ASKED = [
    (ANSWERING, "quarry s2", lambda scene: scene.do("offer bob 1 gold")),
    (ANSWERING, "sawmill c4", lambda scene: scene.do("offer bob 1 gold", "counter for 1 wood")),
    (DISCARDING, "quarry s2", lambda s: s.give(BOB, 9, 9, 2).do("offer bob 1 gold", "accept")),
    (EVENT, "sawmill c4", lambda scene: scene.roll(2, 2, 2)),
    (EVENT, "sawmill c4", lambda scene: scene.roll(3, 3, 3)),
    (PLUNDERING, "sawmill c4", lambda scene: scene.roll(4, 5, 6)),
]


@pytest.mark.parametrize(("phase", "building", "lead_up"), ASKED)
def test_the_original_lets_one_demolish_whenever_asked_and_then_asks_again(
    phase, building, lead_up
):
    scene = lead_up(built("original"))
    seat = scene.state.mover
    assert f"demolish {building}" in listed(scene)
    scene.do(f"demolish {building}")
    assert (scene.state.phase, scene.state.mover) == (phase, seat)
    assert (scene.state.buildings(seat), scene.state.hand_size(seat)) == ([], 3)
    with pytest.raises(Illegal):
        lead_up(built(None)).do(f"demolish {building}")


def test_only_the_inspector_demolishes_anothers_building_and_means_that_one_unless_told():
    with pytest.raises(Illegal, match="only your own"):
        built("original").roll(3, 3, 3).state.check(Move("demolish", (14,)))
    state = built("original").roll(2, 2, 2).do("demolish").state
    assert [building.owner for building in state.buildings()] == [ANN]
    state = built("original").roll(2, 2, 2).do("demolish my sawmill").state
    assert [building.owner for building in state.buildings()] == [BOB]


def test_a_demolished_buildings_card_can_meet_an_offer():
    scene = built("original").do("offer bob 1 gold for any spade", "demolish", "accept s3")
    assert "s3" in scene.hand(ANN)


def test_demolishing_a_building_that_is_asked_for_declines_the_offer():
    scene = built("original").do("offer bob 1 gold for quarry s2")
    notation = scene.notation()
    assert notation.preview(notation.parse("demolish")) == [
        "Bob demolishes quarry ♠2 ♠3, and so declines."
    ]
    scene.do("demolish")
    assert (scene.state.phase, scene.state.mover, scene.stock(ANN)) == (ACTING, ANN, (5, 5, 5, 0))


def test_produce_outlasts_its_building_and_with_none_left_one_may_reroll():
    scene = built("original").roll(4, 5, 6).do("demolish", "pass")
    assert (scene.stock(ANN), scene.state.phase) == ((5, 5, 7, 0), REROLLING)


def test_demolishing_is_no_action_and_so_is_allowed_before_the_last_roll():
    scene = built("original")
    scene.state.record.actions = 59
    assert listed(scene) == ["roll", "demolish sawmill c4"]
    assert listed(scene.do("demolish")) == ["roll"]


@pytest.mark.parametrize(
    ("command", "kept"), [("buy 2", {"d6", "joker"}), ("buy 2 with d6 joker", {"dk", "c2"})]
)
def test_substitutes_pay_for_bought_cards(command, kept):
    scene = Original("d6 dk c2 joker", stocks=[(1, 3, 1, 0)], deck="h2 h3").do(command)
    assert (scene.hand(ANN), scene.stock(ANN)) == ({*kept, "h2", "h3"}, (0, 1, 0, 0))
    with pytest.raises(Illegal):
        Scene("d6 dk c2 joker", stocks=[(1, 3, 1, 0)]).do(command)


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        ("buy 1 with d9", "you have enough"),
        ("buy 2", "1 gold, 1 stone and 1 wood short"),
        ("draw d9", "only res"),
    ],
)
def test_substitutes_are_still_only_for_what_is_lacking_and_not_for_the_draw(command, refusal):
    with pytest.raises(BadMove, match=refusal):
        Original("d9", stocks=[(1, 1, 1, 0)]).do(command)


@pytest.mark.parametrize("command", ["swap bob 3", "swap bob 3 with s9 joker", "swap with s9 jk"])
def test_substitutes_pay_for_alchemy_and_the_victim_gets_stone_for_them(command):
    scene = Original("s9 joker h2", stocks=[(0, 1, 0, 0), (4, 0, 0, 0)]).roll(5, 5, 5).do(command)
    assert (scene.stock(ANN), scene.stock(BOB)) == ((3, 0, 0, 0), (1, 3, 0, 0))
    assert (scene.hand(ANN), scene.hand(BOB)) == ({"h2"}, set())


@pytest.mark.parametrize("die", [5, 6])
@pytest.mark.parametrize(("variant", "is_asked"), [("original", True), (None, False)])
def test_an_event_is_offered_to_one_who_could_pay_only_by_demolishing(die, variant, is_asked):
    scene = Scene("s2 joker", variant=variant).build(ANN, "s2 joker").give(ANN, 0, 0, 0)
    assert (scene.roll(die, die, die).state.phase == EVENT) == is_asked


@pytest.mark.parametrize("cards", ["h6 joker=h6", "joker=h4 joker2=h4"])
def test_a_tame_joker_cannot_double_the_card_beside_it(cards):
    with pytest.raises(Illegal, match="cannot double"):
        Tame("h6 joker joker2").do(f"build {cards}")


@pytest.mark.parametrize("rank", range(1, 14))
def test_an_undeclared_tame_joker_takes_the_best_other_rank(rank):
    rolls = [*product(range(1, 7), repeat=3)]
    odds = [sum(produces(rank, n, dice) for dice in rolls) for n in range(1, 14) if n != rank]
    card = f"h{'a23456789tjqk'[rank - 1]}"
    scene = Tame(f"{card} joker")
    (plan,) = plans(scene.state, ANN)
    builds = [move for move in scene.state.moves() if move.verb == "build"]
    assert builds == [scene.notation().parse(f"build {card} joker")]
    assert scene.do("build").state.buildings() == [plan]
    assert plan.odds == max(odds)


def test_two_tame_jokers_are_a_five_and_a_six_and_still_serve_in_a_market():
    (castle,) = Tame("joker joker2").do("build castle joker joker").state.buildings()
    assert (castle.low, castle.high) == (5, 6)
    assert Tame("hq sq joker joker2").do("build market q").state.bank_rate(ANN) == 3


def test_the_view_for_programs_names_the_variants():
    scenes = (Scene(), Tame(), Scene(variant="original,tame-jokers"))
    named = [scene.notation().describe()["variants"] for scene in scenes]
    assert named == [[], ["tame-jokers"], ["original", "tame-jokers"]]
