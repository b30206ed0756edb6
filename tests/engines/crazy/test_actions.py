"""The set-up, and what a player may do before the roll."""

import pytest

from engines.crazy.game import GAME
from engines.dealer import Dealer
from engines.terms import BadMove, BadSetup, Chance, Illegal, Move, Setup
from tests.engines.crazy.scene import ANN, BOB, Scene, cards

FOURS = "d2 s2 c2 h2 d3 s3 c3 h3 d4 s4 c4 h4 d5 s5 c5 h5"


@pytest.mark.parametrize("players", [2, 3, 4])
def test_everyone_starts_with_five_hidden_cards_and_five_of_three_resources(players):
    state = GAME.start(Setup(players))
    assert state.awaits() == Chance((players,))
    state.serve([players - 1])
    Dealer(1).serve(state)
    assert state.mover == players - 1
    assert state.cards_left == 54 - 5 * players
    for seat in range(players):
        assert state.stock(seat) == (5, 5, 5, 0)
        assert len(state.view(seat).cards(seat)) == 5
        assert state.view((seat + 1) % players).cards(seat) == []


@pytest.mark.parametrize("setup", [Setup(1), Setup(5), Setup(2, "house")])
def test_other_player_counts_and_variants_are_refused(setup):
    with pytest.raises(BadSetup):
        GAME.start(setup)


def test_a_draw_costs_a_resource_of_ones_choice_for_each_card_held():
    scene = Scene("d2 d3 d4", deck="h9").do("draw 2 wood 1 gold")
    assert scene.stock(ANN) == (4, 5, 3, 0)
    assert "h9" in scene.hand(ANN)
    assert scene.hand(ANN, seen_by=BOB) == set()


def test_a_draw_is_paid_by_default_from_the_tallest_piles_and_with_vp_last():
    assert Scene("d2 d3 d4", stocks=[(1, 4, 2, 9)]).do("draw").stock(ANN) == (1, 1, 2, 9)
    assert Scene("d2 d3 d4", stocks=[(1, 6, 2, 9)]).do("draw 1 vp").stock(ANN) == (1, 4, 2, 8)


@pytest.mark.parametrize("stock", [(1, 0, 0, 1), (0, 0, 0, 0)])
def test_a_poor_player_draws_for_all_they_have_and_gives_up_no_card(stock):
    scene = Scene("d2 d3 d4", stocks=[stock]).do("draw")
    assert scene.stock(ANN) == (0, 0, 0, 0)
    assert len(scene.hand(ANN)) == 4


def test_a_draw_comes_once_a_turn():
    scene = Scene().do("draw")
    with pytest.raises(Illegal, match="once a turn"):
        scene.do("draw")
    scene.roll(1, 2, 3).do("pass").roll(1, 2, 3).do("pass", "draw")
    assert len(scene.hand(ANN)) == 2


def test_cards_can_be_bought_any_number_of_times_before_or_after_the_draw():
    scene = Scene().do("buy", "draw 1 gold", "buy 2", "buy")
    assert (scene.stock(ANN), len(scene.hand(ANN))) == ((0, 1, 1, 0), 5)


@pytest.mark.parametrize(("markets", "rate"), [(0, 4), (1, 3), (2, 2), (3, 1), (4, 1)])
def test_each_market_improves_the_bank_rate_down_to_one(markets, rate):
    scene = Scene(FOURS).build(ANN, *[f"market {rank}" for rank in range(2, 2 + markets)])
    assert scene.do("bank wood gold").stock(ANN) == (6, 5, 5 - rate, 0)


def test_vp_are_bought_and_paid_like_any_resource():
    scene = Scene(stocks=[(8, 0, 0, 2)]).do("bank gold 2 vp", "bank vp wood")
    assert scene.stock(ANN) == (0, 0, 1, 0)


@pytest.mark.parametrize(
    ("building", "left"),
    [
        ("s2 s9", (4, 5, 3, 0)),
        ("h2 h9", (2, 3, 4, 0)),
        ("d2 d9", (5, 3, 3, 0)),
        ("c2 c9", (4, 2, 5, 0)),
        ("d9 s9 c9 h9", (3, 5, 5, 0)),
    ],
)
def test_each_building_takes_its_cards_and_its_cost(building, left):
    scene = Scene(f"{building} dk").do(f"build {building}")
    assert (scene.stock(ANN), scene.hand(ANN)) == (left, {"dk"})
    assert scene.state.view(BOB).buildings(ANN)[0].cards == tuple(sorted(cards(building)))


def test_any_number_of_buildings_go_up_in_a_turn():
    scene = Scene("s2 s3 s4 s5 c2 c3").do("build s2 s3", "build s4 s5", "build c2 c3")
    assert len(scene.state.buildings(ANN)) == 3


@pytest.mark.parametrize(
    ("command", "design"),
    [
        ("build h5 joker=h9", (3, 5, 9)),
        ("build joker as h5 h5", (3, 5, 5)),
        ("build h5 joker", (3, 5, 5)),
        ("build joker=ca joker=ck", (2, 1, 13)),
        ("build sawmill joker joker", (2, 6, 6)),
        ("build h5 joker s5 joker", (4, 5, 5)),
        ("build market 5", (4, 5, 5)),
    ],
)
def test_a_joker_stands_for_the_card_declared_or_else_for_the_best(command, design):
    (building,) = Scene("h5 s5 joker joker2").do(command).state.buildings()
    assert (building.kind, building.low, building.high) == design


def test_a_demolished_building_returns_its_cards_face_up_with_no_refund_and_frees_its_joker():
    scene = Scene("h5 joker s3").do("build h5 joker=h9", "demolish h5")
    assert (scene.stock(ANN), scene.state.buildings()) == ((2, 3, 4, 0), [])
    assert scene.hand(ANN, seen_by=BOB) == {"h5", "joker"}
    assert scene.do("build s3 joker=s4").state.buildings()[0].kind == 1


def test_a_card_of_the_suit_or_a_joker_stands_in_for_each_missing_unit_and_leaves_the_game():
    scene = Scene("h5 h7 d9 joker s4", stocks=[(2, 2, 0, 0)]).do("build h5 h7")
    assert (scene.stock(ANN), scene.hand(ANN)) == ((0, 0, 0, 0), {"s4"})
    assert all(scene.state.is_open(slot) for slot in scene.state.slots(cards("d9 joker")))


def test_substitutes_serve_at_the_bank_and_are_by_default_the_least_useful():
    assert Scene("c6 ck c5", stocks=[(0, 0, 3, 0)]).do("bank wood vp").hand(ANN) == {"c6", "c5"}
    scene = Scene("c6 ck c5", stocks=[(0, 0, 3, 0)]).do("bank wood vp with c6")
    assert (scene.hand(ANN), scene.stock(ANN)) == ({"ck", "c5"}, (0, 0, 0, 1))


@pytest.mark.parametrize(
    ("stock", "command", "reason"),
    [
        ((5, 5, 5, 0), "build h5 h7 with d9", "only for resources that you lack"),
        ((2, 5, 5, 0), "build h5 h7 with d9 d2", "exactly 1 diamond"),
        ((2, 5, 5, 0), "build h5 h7 with s4", "exactly 1 diamond"),
        ((0, 5, 0, 0), "build h5 h7", "3 gold and 1 wood short"),
        ((0, 1, 1, 0), "buy", "1 gold short.*no substitutes"),
        ((5, 5, 5, 0), "buy 6", "1 gold, 1 stone and 1 wood short"),
        ((5, 5, 5, 0), "buy 0", "at least 1"),
        ((5, 5, 5, 0), "draw 3 wood 3 gold", "costs 5 resources, not 6"),
        ((5, 5, 5, 0), "draw 1 vp", "1 VP short"),
        ((5, 5, 5, 0), "bank wood wood", "one resource for another"),
        ((5, 5, 5, 0), "bank 3 wood for 1 gold", "1 for every 4"),
        ((5, 5, 5, 0), "bank wood 999 gold", "1 to 20"),
        ((5, 5, 5, 0), "build h5 d9", "two cards of one suit"),
        ((5, 5, 5, 0), "build h5 h5", "do not hold another ♥5"),
        ((5, 5, 5, 0), "build h5 h8", "do not hold ♥8"),
        ((5, 5, 5, 0), "build h5=h6 h7", "only a joker"),
        ((5, 5, 5, 0), "build mine h5 h7", "make a castle"),
        ((5, 5, 5, 0), "build", "build h5 h7 or build d2 d9"),
        ((5, 5, 5, 0), "demolish s7", "no such building"),
        ((5, 5, 5, 0), "pass", "you may draw, buy"),
        ((5, 5, 5, 0), "biuld", "did you mean build"),
    ],
)
def test_a_refused_action_says_why_and_changes_nothing(stock, command, reason):
    scene = Scene("h5 h7 d9 d2 s4", "s7 s8", stocks=[stock]).build(BOB, "s7 s8")
    before = scene.state.array.tobytes()
    with pytest.raises(BadMove, match=reason):
        scene.do(command)
    assert scene.state.array.tobytes() == before


@pytest.mark.parametrize(
    "move",
    [
        Move("build", (3, 5, 6), (0, 1)),
        Move("build", (0, 5, 7), (0, 1)),
        Move("build", (3, 5, 5), (0, 1)),
        Move("build", (4, 5, 5), (0, 1)),
        Move("build", (3, 5, 7), (0,)),
        Move("demolish", (19,)),
        Move("draw", (2, 0, 0, 0), (0,)),
        Move("draw", (3, -1, 0, 0)),
        Move("roll", (1,)),
    ],
)
def test_a_peer_cannot_misdeclare_cards_or_take_what_is_not_theirs(move):
    with pytest.raises(BadMove):
        Scene("h5 h7", "s7 s8").build(BOB, "s7 s8").state.check(move)


def test_the_sixtieth_action_must_be_the_last_roll():
    scene = Scene(FOURS).build(ANN, "market 2", "market 3", "market 4")
    scene.do(*["bank wood gold", "bank gold wood"] * 28, *[f"demolish d{n}" for n in (2, 3, 4)])
    with pytest.raises(Illegal, match="60th action"):
        scene.do("draw")
    assert scene.state.moves() == [Move("roll")]
    assert scene.roll(1, 2, 3).state.mover == BOB
