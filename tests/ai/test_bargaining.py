"""The offers of `hard` in Crazy Development."""

import pytest

from ai.bot import Bot
from ai.crazy.answers import is_welcome
from ai.crazy.bargaining import KEEN, best_offers
from ai.crazy.belief import deal
from ai.crazy.policy import POLICY
from engines.crazy.codes import NONE, play, proposal
from engines.crazy.game import GAME
from engines.crazy.pieces import JOKER, pack
from engines.crazy.record import ACTING, ANSWERING
from engines.dealer import Dealer
from engines.record import EVERYONE
from engines.rng import new_rng
from engines.terms import Setup
from tests.engines.crazy.scene import ANN, BOB, Scene


def choice(scene):
    view = scene.state.view(scene.state.mover)
    return scene.notation().format(Bot(POLICY, "hard", 1).choose(view))


HAND = "joker hk d2 d3 d4 d9 s2 s3 s9 sk c2 c3 c9 ck"  # a castle's cost, and much to spare


def with_a_six_on_show(others="d5 d6 s8 c8"):
    """Bob is known to hold the six of hearts, and cannot know of Ann's joker."""
    scene = Scene(HAND, f"h6 {others}", stocks=[(0, 0, 0, 0)] * 2)
    scene.state.record.has_drawn = 1
    scene.state.record.seen[scene.state.hand(BOB)[0]] = EVERYONE
    return scene


def test_cards_stand_in_on_both_sides_of_a_proposal_for_what_a_stock_lacks():
    scene = Scene("ck c5 c6 s2", "d2 d3 joker", stocks=[(0, 1, 1, 0), (1, 0, 0, 0)])
    code = proposal(BOB, pack([0, 1, 2, 0]), pack([3, 0, 0, 0]), NONE, NONE, JOKER)
    typed = "offer bob 1 stone 1 wood ck for 1 gold joker any diamond any diamond"
    assert scene.state.move_for(code) == scene.notation().parse(typed)
    play((played := scene.state.copy()).record, code)
    assert played.public() == scene.do(typed).state.public()


def test_hard_buys_the_heart_that_its_joker_needs_and_a_hint_says_so_too():
    scene = with_a_six_on_show()
    best = Bot(POLICY, "hard", 1).advise(scene.state.view(ANN), 1)[0].move
    assert scene.notation().format(best).endswith("for h6")
    assert choice(scene).endswith("for h6")


def test_after_a_refusal_it_offers_nothing_more_that_turn_nor_the_next_and_then_not_the_same():
    scene = with_a_six_on_show()
    scene.do(choice(scene), "decline")
    assert not choice(scene).startswith("offer")
    scene.state.record.round_number += 1
    scene.state.record.offers = 0
    assert not choice(scene).startswith("offer")
    scene.state.record.round_number += 2
    assert not choice(scene).endswith("for h6")


def test_a_rival_who_pays_well_for_a_good_heart_is_thought_to_have_a_joker():
    def jokers(scene):
        view, count = scene.state.view(BOB), 0
        for seed in range(200):
            deal(view.record, (world := view.copy()).record, new_rng(seed))
            count += max(world.cards(ANN)) >= JOKER
        return count

    scene = with_a_six_on_show()
    unasked = jokers(scene)
    assert jokers(scene.do("offer bob d2 d3 c2 c3 s2 for h6")) > 1.3 * unasked


@pytest.mark.parametrize("wanted", ["1 gold", "2 wood", "dk", "any club"])
def test_no_rung_gives_something_for_nothing_even_in_a_game_that_is_decided(wanted):
    for stocks in ([(0, 0, 0, 0), (2, 0, 2, 15)], [(0, 0, 0, 15), (2, 0, 2, 0)]):
        scene = Scene("s2", "dk c2", stocks=stocks).do(f"offer bob for {wanted}")
        assert not is_welcome(scene.state.view(BOB).record)


def test_an_offer_does_not_depend_on_unseen_cards():
    assert choice(with_a_six_on_show()) == choice(with_a_six_on_show("h5 h4 c4 c5"))


def test_it_pays_no_price_that_would_hand_over_the_game():
    scene = Scene("joker hk d2 d3 d4 s2 s3 c2", "h6", stocks=[(0, 0, 0, 9), (0, 0, 0, 19)])
    scene.state.record.has_drawn = 1
    scene.state.record.seen[scene.state.hand(BOB)] = EVERYONE
    if (command := choice(scene)).startswith("offer"):
        scene.do(command, "accept")
    assert scene.stock(BOB)[3] < 20


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_offer_and_counter_that_it_considers_is_legal(players):
    state, dealer, verbs = GAME.start(Setup(players)), Dealer(players), set()
    player = Bot(POLICY, "mcts:30", 0)
    dealer.serve(state)
    while (seat := state.mover) is not None:
        view = state.view(seat)
        may_offer = state.record.phase in (ACTING, ANSWERING)
        for code, _ in best_offers(view.record, KEEN) if may_offer else ():
            state.check(move := view.move_for(code))
            verbs.add(move.verb)
        state.apply(player.choose(view))
        dealer.serve(state)
    assert verbs == {"offer", "counter"}
