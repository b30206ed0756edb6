from dataclasses import replace

import numpy as np
import pytest

from ai.bot import Bot
from ai.crazy.belief import deal
from ai.crazy.encoding import MOST_INPUTS, encode
from ai.crazy.policy import POLICY
from ai.crazy.training import RECIPES
from ai.network import NeuralNet
from ai.training.selfplay import SelfPlay
from engines.crazy.game import GAME
from engines.dealer import Dealer
from engines.rng import deal_unseen, new_rng
from engines.terms import Setup
from tests.engines.crazy.scene import ANN, BOB, CY, Scene

ALL_BOTS = ["racer", "builder", "1", "easy", "normal", "mcts:2000"]


def choice(scene, name="normal", seed=1):
    view = scene.state.view(scene.state.mover)
    return scene.notation().format(Bot(POLICY, name, seed).choose(view))


def play_turn(scene, name):
    """Ann's actions, up to the roll."""
    while scene.state.mover == ANN and (command := choice(scene, name)) != "roll":
        scene.do(command)
        if scene.state.mover not in (ANN, None):
            scene.do("decline")
    return scene.state


def moves_of_a_game(names, seed, variant=None):
    """Each move, with the state before it."""
    state, dealer = GAME.start(Setup(len(names), variant)), Dealer(seed)
    bots = [Bot(POLICY, name, seed + seat) for seat, name in enumerate(names)]
    dealer.serve(state)
    while (seat := state.mover) is not None:
        move = bots[seat].choose(state.view(seat))
        state.check(move)
        yield state, move
        state.apply(move)
        dealer.serve(state)


@pytest.mark.parametrize("name", ALL_BOTS)
@pytest.mark.parametrize(
    ("hand", "stock"), [("c2 c9 s2 s3 s9 sk", (0, 0, 2, 18)), ("joker", (3, 0, 0, 19))]
)
def test_a_bot_sells_its_cards_to_reach_twenty(name, hand, stock):
    assert play_turn(Scene(hand, stocks=[stock]), name).scores()[ANN] == 20


@pytest.mark.parametrize("name", ALL_BOTS)
def test_a_bot_takes_the_last_card_when_far_ahead(name):
    scene = Scene("h2 h3 h4 h9 hk hq", "d2 d3", stocks=[(0, 0, 0, 0)] * 2, left=1)
    state = play_turn(scene, name)
    assert state.over and state.winners() == [ANN]


@pytest.mark.parametrize("name", ALL_BOTS)
def test_a_bot_leaves_the_last_card_when_taking_it_would_lose(name):
    scene = Scene("h5 h6 d2", "s2", stocks=[(5, 5, 5, 0), (0, 0, 0, 9)], left=1)
    assert not play_turn(scene, name).over


@pytest.mark.parametrize("name", ALL_BOTS)
def test_a_bot_refuses_a_trade_that_hands_over_the_game(name):
    for ann, wanted in (((0, 0, 1, 19), "1 vp"), ((3, 0, 0, 17), "1 gold")):
        scene = Scene("h5 h6 joker d2 d3 d4 d5 s2 s3 s4 s5", "h2", stocks=[ann, (5, 5, 5, 1)])
        assert choice(scene.do(f"offer bob h5 h6 joker for {wanted}"), name) != "accept"


def test_a_bot_takes_a_gift_and_gives_none():
    assert choice(Scene("h6", "h5").do("offer bob h6")) == "accept"
    for seed in range(5):
        assert choice(Scene("h6", "h5 dk").do("offer bob for dk"), seed=seed) != "accept"


def test_a_bot_accepts_the_trade_that_wins():
    scene = Scene(stocks=[(0, 0, 0, 1), (1, 0, 0, 19)]).do("offer bob 1 vp for 1 gold")
    assert choice(scene) == "accept"


def test_a_bot_builds_a_castle_on_a_six_and_a_joker():
    state = play_turn(Scene("h6 joker h4 h5 dk", "s2 s9 c3 cq d9"), "normal")
    assert any(building.kind == 3 and building.odds >= 145 for building in state.buildings(ANN))


def test_a_rival_who_has_not_built_is_seldom_dealt_a_fine_castle():
    def fine_castles(state, deal):
        view, count = state.view(ANN), 0
        for seed in range(400):
            world = view.copy()
            deal(view.record, world.record, new_rng(seed))
            assert sorted(world.record.face.tolist()) == list(range(54))
            cards = set(world.cards(BOB))
            count += bool(cards & {52, 53} and cards & {41, 42, 43, 44})  # the 3 to 6 of hearts
        return count

    state = Scene("d2", "s2 s3 s4 s5 s6 s7 s8 s9 c2 c3 c4 c5 c6 c7 c8").state
    state.record.seen[state.hand(BOB)] = 1 << BOB
    before_bobs_turn, by_chance = fine_castles(state, deal), fine_castles(state, deal_unseen)
    state.record.round_number = 2
    assert before_bobs_turn == by_chance > 100
    assert 0 < fine_castles(state, deal) < by_chance / 4


@pytest.mark.parametrize("players", [2, 4])
def test_the_evaluation_reads_no_face_that_its_seat_has_not_seen(players):
    rows = np.zeros((2, MOST_INPUTS), np.float32)
    for state, _ in moves_of_a_game(["easy", "builder", "racer", "easy"][:players], seed=3):
        for seat in range(players):
            encode(state.record, seat, rows[0])
            encode(state.view(seat).record, seat, rows[1])
            assert rows[0].tolist() == rows[1].tolist()


def test_a_hint_gives_a_joker_more_chance_than_a_king_and_names_several_moves():
    def advice(card):
        scene = Scene(f"h6 {card} d2 s2 c2", "s3 s9 c3 cq d9")
        return Bot(POLICY, "normal", 0).advise(scene.state.view(ANN), 3)

    assert advice("joker")[0].chance > advice("dk")[0].chance + 0.2
    assert len(advice("dk")) == 3


def test_a_hint_weighs_an_offer_that_the_bot_would_not_consider_but_none_that_cannot_be_met():
    def advice(offer):
        scene = Scene("d2", "h6 joker").do(offer)
        best = Bot(POLICY, "normal", 0).advise(scene.state.view(BOB), 3)
        return [move.verb for move, _ in best if move.verb != "counter"]

    assert advice("offer bob d2 for joker") == ["decline", "accept"]
    assert advice("offer bob d2 for sk") == ["decline"]


def test_a_bot_turns_events_and_plunder_on_the_leader():
    def scene():
        stocks = [(0, 0, 0, 14), (0, 0, 0, 3), (0, 0, 0, 18)]
        table = Scene("h4 h6", "h2 hk", "h5 joker", stocks=stocks)
        return table.build(ANN, "h4 h6").build(BOB, "h2 hk").build(CY, "h5 joker")

    assert choice(scene().roll(4, 4, 4)) == "audit cy"
    assert choice(scene().roll(2, 2, 2)) == "demolish castle h5"
    assert choice(scene().roll(4, 5, 6)) == "plunder cy 1 vp"


@pytest.mark.parametrize("name", ALL_BOTS)
def test_a_choice_does_not_depend_on_unseen_cards(name):
    hands = [("h2 h3 h4 joker", "h9"), ("s2 s3 s4 c9", "d9")]
    scenes = [Scene("h5 h7 d2 d3 c4", hand, deck=deck) for hand, deck in hands]
    for seed in range(3):
        assert len({choice(scene, name, seed) for scene in scenes}) == 1


@pytest.mark.parametrize(
    "names", [["mcts:30", "easy"], ["1", "4"], ["mcts:30", "racer", "1", "easy"]]
)
def test_bots_neither_nag_nor_go_round_in_circles(names):
    for seed in range(6):
        turn, made = None, []
        for state, move in moves_of_a_game(names, seed):
            if turn != (turn := (state.round_number, state.active)):
                made = []
            verbs = [earlier.verb for earlier in made]
            assert move.verb != "offer" or "offer" not in verbs
            assert move.verb != "build" or "demolish" not in verbs
            if move.verb == "offer":
                refused = state.record.declined_in[state.active, move.args[0]]
                assert not refused or state.round_number - refused >= 6
            if move.verb == "bank":
                assert move.args[1::-1] not in [m.args[:2] for m in made if m.verb == "bank"]
            made.append(move)
            assert len(made) < 25


def first_moves(scene, name):
    return {choice(scene, name, seed) for seed in range(60)}


def test_the_first_rung_overlooks_a_castle_but_never_sells_the_cards_that_would_pay_for_it():
    scene = Scene("h6 joker d2 d3 d9 dk s2 s9 c3", "s3 c9", stocks=[(0, 0, 0, 0)] * 2)
    scene.state.record.has_drawn = scene.state.record.offers = 1
    assert {move.split()[0] for move in first_moves(scene, "1")} == {"build", "roll"}


def test_the_first_rung_never_draws_away_its_points():
    scene = Scene("h5 h6 d2 d3 s2 s9 c3 c9 hk hq", "s3", stocks=[(0, 0, 0, 12), (0, 0, 0, 9)])
    assert not any(move.startswith("draw") for move in first_moves(scene, "1"))


def test_four_bots_trade():
    moves = [move.verb for seed in range(10) for _, move in moves_of_a_game(["mcts:20"] * 4, seed)]
    assert moves.count("accept") >= 10


@pytest.mark.parametrize("name", ["builder", "normal", "mcts:5000"])
def test_a_bot_builds_the_best_castle_that_a_tame_joker_allows(name):
    scene = Scene("h6 joker", "s2 s9", stocks=[(3, 2, 1, 12)], variant="tame-jokers")
    state = play_turn(scene, name)
    assert [(b.kind, b.low, b.high) for b in state.buildings(ANN)] == [(3, 5, 6)]


def test_a_bot_buys_the_last_card_with_cards_under_the_original_rules():
    stocks = [(0, 0, 0, 9), (0, 0, 0, 3)]  # the draw would take six of her VP
    scene = Scene("d9 sk cq dk sq cj", "h2 h3", stocks=stocks, left=1, variant="original")
    state = play_turn(scene, "normal")
    assert state.over and state.winners() == [ANN]


@pytest.mark.parametrize("variant", ["original", "tame-jokers", "original,tame-jokers"])
@pytest.mark.parametrize(
    "names", [["mcts:30", "greedy"], ["random", "racer", "easy", "builder"]], ids=["duel", "crowd"]
)
def test_bots_make_only_legal_moves_in_the_variants(names, variant):
    for seed in range(3):
        *_, (state, _) = moves_of_a_game(names, seed, variant)
        assert state.over


def test_cards_left_open_by_a_take_back_are_in_that_hand_in_every_world():
    state = Scene("d2", "h6 joker s2 s3").state
    state.record.round_number = 2
    state.expose({slot: state.face(slot) for slot in state.hand(BOB)[:2]})
    view, hands = state.view(ANN), set()
    for seed in range(50):
        world = view.copy()
        deal(view.record, world.record, new_rng(seed))
        assert {44, 52} < set(world.cards(BOB))
        hands.add(tuple(world.cards(BOB)))
    assert len(hands) > 40


def test_a_bot_knows_the_worth_of_a_hand_that_a_take_back_has_left_open():
    state = Scene("d2 c3", "h6 joker").state
    blind = Bot(POLICY, "normal", 0).advise(state.view(ANN), 1)[0].chance
    state.expose({slot: state.face(slot) for slot in state.hand(BOB)})
    assert Bot(POLICY, "normal", 0).advise(state.view(ANN), 1)[0].chance < blind - 0.2


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.path.stem)
def test_self_play_bears_out_the_shipped_network_better_than_a_constant(recipe):
    shipped = NeuralNet.read(recipe.path)
    by_results = replace(recipe, examples=20_000, trace=1.0)
    found = SelfPlay(by_results, seed=0).examples(shipped)
    assert found.surprise < 0.9 * found.targets.std()
