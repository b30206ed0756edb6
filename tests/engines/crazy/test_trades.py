import pytest

from engines.terms import BadMove, Illegal, Move
from tests.engines.crazy.scene import ANN, BOB, CY, Scene


def test_an_accepted_offer_moves_resources_cards_and_buildings_both_ways():
    scene = Scene("s2 s3 d9 dk", "h5 h7 c4 cq", "").build(ANN, "s2 s3").build(BOB, "h5 h7")
    scene.do("offer bob 2 wood, d9 and my quarry for 1 gold, c4 and castle h7")
    assert (scene.state.mover, scene.state.active) == (BOB, ANN)
    scene.do("accept")
    assert (scene.stock(ANN), scene.stock(BOB)) == ((6, 5, 3, 0), (4, 5, 7, 0))
    assert (scene.hand(ANN), scene.hand(BOB)) == ({"dk", "c4"}, {"d9", "cq"})
    assert (scene.hand(ANN, seen_by=CY), scene.hand(BOB, seen_by=CY)) == ({"c4"}, {"d9"})
    assert [(b.owner, b.kind) for b in scene.state.buildings()] == [(BOB, 1), (ANN, 3)]
    assert scene.state.mover == ANN


def test_a_declined_offer_moves_nothing_but_its_cards_have_been_seen():
    scene = Scene("d9 dk").do("offer bob d9 for 1 gold", "decline")
    assert (scene.stock(ANN), scene.hand(ANN)) == ((5, 5, 5, 0), {"d9", "dk"})
    assert scene.hand(ANN, seen_by=BOB) == {"d9"}


def test_a_counter_is_accepted_or_declined_but_not_countered():
    scene = Scene("h5").do("offer bob 1 wood for 1 gold", "counter 1 gold for any heart")
    with pytest.raises(Illegal, match="accept or decline"):
        scene.do("counter 1 wood")
    scene.do("accept")
    assert (scene.stock(ANN), scene.hand(BOB), scene.state.mover) == ((6, 5, 5, 0), {"h5"}, ANN)


def test_several_cards_of_a_suit_are_counted_when_an_offer_is_told():
    scene = Scene("h5", "d2 d3 s2 s3 c2")
    move = scene.notation().parse("offer bob h5 for any diamond, any club and any diamond")
    told = scene.notation().tell_move(move, scene.do("offer bob h5 for 2 diamonds, a club").state)
    assert list(told) == ["Ann offers Bob ♥5 for 2 diamonds and any club."]


def test_gifts_go_either_way():
    scene = Scene().do("give bob 1 wood", "accept", "offer bob nothing for 2 gold", "accept")
    assert scene.stock(ANN) == (7, 5, 4, 0)


@pytest.mark.parametrize(
    ("wish", "answer", "given"),
    [
        ("h5", "accept", {"h5"}),
        ("any heart", "accept", {"h7"}),
        ("a heart", "accept h5", {"h5"}),
        ("any 7", "accept", {"s7"}),
        ("2 sevens", "accept", {"s7", "h7"}),
        ("joker", "accept", {"joker2"}),
        ("any heart, any 7, any spade", "accept", {"h5", "h7", "s7"}),
    ],
)
def test_a_card_is_asked_for_by_name_suit_or_rank_and_the_giver_picks(wish, answer, given):
    assert Scene("", "h5 h7 s7 joker2").do(f"offer bob for {wish}", answer).hand(ANN) == given


@pytest.mark.parametrize(
    ("wish", "answer"),
    [
        ("any club", "accept"),
        ("any club", "accept joker"),
        ("any heart", "accept s7"),
        ("any heart", "accept h5 h7"),
        ("any heart and h7", "accept h5 s7"),
        ("any spade and s7", "accept"),
    ],
)
def test_cards_that_do_not_fit_are_refused_and_the_player_still_answers(wish, answer):
    scene = Scene("", "h5 h7 s7 joker").do(f"offer bob for {wish}")
    with pytest.raises(Illegal, match="asks for"):
        scene.do(answer)
    assert scene.notation().refusal() == Move("decline")


def test_a_turn_has_four_offers_counters_aside():
    scene = Scene().do(*["offer bob 1 wood", "counter 1 gold", "decline"] * 4)
    with pytest.raises(Illegal, match="4 offers"):
        scene.do("offer bob 1 wood")
    assert scene.notation().refusal() is None


def test_a_player_whom_a_trade_takes_over_the_limit_discards_at_once():
    scene = Scene(stocks=[(9, 0, 0, 0), (5, 5, 5, 0)]).do("offer bob 7 gold", "accept")
    assert scene.state.mover == BOB
    scene.do("discard 1 wood 1 stone")
    assert (scene.stock(BOB), scene.state.mover) == ((12, 4, 4, 0), ANN)


def test_a_trade_can_win_the_game_out_of_turn():
    scene = Scene(stocks=[(0, 0, 0, 1), (1, 0, 0, 19)]).do("offer bob 1 vp", "accept")
    assert scene.state.over and scene.state.winners() == [BOB]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("offer ann 1 wood", "another player"),
        ("offer zed 1 wood", "nobody is called"),
        ("offer bob", "gives something"),
        ("offer bob 6 wood", "you are 1 wood short"),
        ("offer bob for 7 gold", "that player is 2 gold short"),
        ("offer bob for 2 hearts", "holds only 1 card"),
        ("offer bob for 9 hearts", "at most 8"),
        ("offer bob any heart", "exactly"),
        ("offer bob for quarry", "no such building"),
        ("offer bob for 7", "7 of what"),
    ],
)
def test_an_impossible_offer_says_why(command, reason):
    with pytest.raises(BadMove, match=reason):
        Scene("h5", "d2", "s2 s3").build(CY, "s2 s3").do(command)


def test_a_peer_cannot_trade_a_third_players_building_or_counter_to_a_third_player():
    scene = Scene("", "", "s2 s3").build(CY, "s2 s3")
    with pytest.raises(Illegal, match="own buildings"):
        scene.state.check(Move("offer", (BOB, *[0] * 8, 1, 14)))
    with pytest.raises(Illegal, match="who made the offer"):
        scene.do("offer bob 1 wood").state.check(Move("counter", (CY, 1, *[0] * 8)))
