"""What the value network of Five Lands is shown, and the short cuts in asking it."""

import random

import numpy as np
import pytest

from ai.bot import Bot
from ai.lands.encoding.inputs import INPUTS, MOST_SIGNALS
from ai.lands.encoding.position import describe
from ai.lands.encoding.units import units_of
from ai.lands.memo import KEPT, key_of, new_trail, recall, remember
from ai.lands.playout import play_on
from ai.lands.steps import list_step, suppose
from ai.lands.training import RECIPES
from ai.lands.value import PART, PARTS, value
from ai.network import SIGNAL, NeuralNet, chance
from ai.policy import policy_for
from ai.search import OPTION
from engines.dealer import Dealer
from engines.lands.battle import STATISTICS
from engines.lands.vocabulary import MAX_EFFECTS
from engines.record import MAX_MOVES, NOTHING
from engines.rng import deal_unseen, new_rng
from tests.engines.lands.pieces import SETUPS, SPRINT_SETUPS, start
from tests.engines.lands.positions import CARDS, magic, position
from tests.engines.lands.test_any_cards import random_setup

SOME_SETUPS = [SPRINT_SETUPS[1], *SETUPS[:2], random_setup(0), random_setup(1)]
some_games = pytest.mark.parametrize("number", range(len(SOME_SETUPS)))


def states_of_a_game(seed):
    state, dealer, rng = start(SOME_SETUPS[seed]), Dealer(seed), random.Random(seed)
    greedy = Bot(policy_for("lands", state.cards.format), "greedy", seed)
    dealer.serve(state)
    while state.mover is not None:
        yield state
        view = state.view(state.mover)
        state.apply(rng.choice(view.moves()) if rng.random() < 0.3 else greedy.choose(view))
        dealer.serve(state)


def signals(state):
    row = np.zeros(2 * MOST_SIGNALS, SIGNAL)
    return row[: describe(state.record, row)]


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.path.stem)
def test_a_network_has_a_row_of_weights_for_each_input(recipe):
    assert len(NeuralNet.read(recipe.path).first) == INPUTS + 1


@some_games
def test_the_network_is_shown_no_face_that_the_active_seat_has_not_seen(number):
    for state in states_of_a_game(number):
        assert signals(state).tolist() == signals(state.view(state.active)).tolist()


@pytest.mark.parametrize("largest", [0, 1, 9, 99])
def test_the_most_crowded_position_with_any_numbers_stays_within_the_row_and_the_inputs(largest):
    names = [name for name in CARDS["creatures"] for _ in range(2)]
    cells = [f"{column}{row}" for row in range(2, 8) for column in "abcde"]
    south, north = (
        ", ".join(f"{name} {cell}" for name, cell in zip(names, cells[side::2], strict=False))
        for side in range(2)
    )
    state = position(south, north, hand=CARDS["creatures"], round_number=60, cards=magic())
    battle = state.record
    for name in {*STATISTICS, "armor", "amount"} - {"flying", "cost", "need"}:
        getattr(battle, name)[:] = largest
    battle.health[:], battle.effects[:] = max(1, largest), MAX_EFFECTS
    row = signals(state)
    assert 400 < len(row) <= MOST_SIGNALS
    assert 0 <= row["input"].min() < row["input"].max() < INPUTS
    assert np.isfinite(row["level"]).all()


def test_cards_of_any_size_look_alike_if_they_are_in_the_same_proportion():
    def scaled(factor):
        creatures = {
            name: card | {key: card[key] * factor for key in ("attack", "life")}
            for name, card in CARDS["creatures"].items()
        }
        state = position("Hero c3, Scout d4", "Guard c4", cards=CARDS | {"creatures": creatures})
        return signals(state)

    triple, sextuple = scaled(3), scaled(6)
    assert triple["input"].tolist() == sextuple["input"].tolist()
    assert triple["level"] == pytest.approx(sextuple["level"])


@pytest.mark.parametrize(("size", "units"), [(1, (3, 2)), (3, (1, 1)), (20, (0.25, 0.2))])
def test_the_smallest_and_the_largest_cards_are_counted_as_usual_ones(size, units):
    creatures = {
        name: card | {"attack": size, "life": size} for name, card in CARDS["creatures"].items()
    }
    lands = {name: land | {"life": size} for name, land in CARDS["lands"].items()}
    state = position("", "", cards=CARDS | {"creatures": creatures, "lands": lands})
    assert units_of(state.record) == pytest.approx(units)


@some_games
def test_a_cache_that_serves_a_whole_game_changes_no_value(number):
    network, cache = NeuralNet.read(RECIPES[1].path), np.zeros(PARTS, PART)
    codes, rng = np.zeros(MAX_MOVES, np.int64), random.Random(number)
    for state in states_of_a_game(number):
        for code in rng.choices(codes[: list_step(state.record, codes)].tolist(), k=4):
            suppose((after := state.copy()).record, code)
            if after.record.awaits != NOTHING:
                whole = chance(network, signals(after))
                assert value(after.record, network, cache) == pytest.approx(whole, abs=1e-4)


@some_games
def test_positions_with_one_key_have_the_same_steps(number):
    codes, steps_by_key, met = np.zeros(MAX_MOVES, np.int64), {}, 0
    for played in states_of_a_game(number):
        for deal in range(4):
            state = (view := played.view(None)).copy()
            deal_unseen(view.record, state.record, new_rng(deal))
            steps = codes[: list_step(state.record, codes)].tolist()
            met += key_of(state.record) in steps_by_key
            assert steps_by_key.setdefault(key_of(state.record), steps) == steps
    assert met > 20


def test_a_playout_follows_the_trail_of_an_earlier_one_without_asking_the_network():
    state = position("Hero c3, Scout a2", "Guard c6, Militia e5", hand=["Archer"])
    trained = NeuralNet.read(RECIPES[0].path)
    contrary = trained._replace(last=-trained.last)

    def outcome(network, trail):
        play_on((world := state.copy()).record, network, trail, new_rng(0))
        return world.record.board.tolist()

    first = outcome(trained, trail := new_trail(1000))
    assert outcome(contrary, trail) == first != outcome(contrary, new_trail(1000))


def test_a_ranking_is_recalled_by_its_key_alone():
    menu = np.zeros(MAX_MOVES, OPTION)
    menu[:2] = ranking = [(1 << 60, 0.5), (8, 0.25)]
    remember(menu, 12345, 1, 2)
    menu[:KEPT] = 0
    assert recall(menu, 12346, 1) == 0
    assert menu[: recall(menu, 12345, 1)].tolist() == ranking
