"""What the network of Five Lands is shown, and the short cuts in rating moves."""

import random

import numpy as np
import pytest

from ai.bot import Bot
from ai.lands.expert import NETWORK
from ai.lands.inputs import INPUTS, MOST_SIGNALS
from ai.lands.judge import describe, evaluate, rate
from ai.lands.memo import KEPT, key_of, recall, remember
from ai.lands.steps import idling, list_step, suppose
from ai.network import SIGNAL
from ai.policy import policy_for
from ai.search import OPTION
from engines.dealer import Dealer
from engines.lands.battle import STATISTICS
from engines.lands.game import SPRINT
from engines.record import MAX_MOVES
from engines.rng import deal_unseen, new_rng
from tests.engines.lands.pieces import SPRINT_SETUPS
from tests.engines.lands.positions import CARDS, new_game, position


def states_of_a_game(state, seed):
    dealer, rng = Dealer(seed), random.Random(seed)
    greedy = Bot(policy_for("lands", 1), "greedy", seed)
    dealer.serve(state)
    while state.mover is not None:
        yield state
        view = state.view(state.mover)
        state.apply(rng.choice(view.moves()) if rng.random() < 0.3 else greedy.choose(view))
        dealer.serve(state)


def signals(state):
    row = np.zeros(2 * MOST_SIGNALS, SIGNAL)
    return row[: describe(state.record, row)]


def test_the_network_has_a_row_of_weights_for_each_input():
    assert len(NETWORK.first) == INPUTS + 1


@pytest.mark.parametrize("number", range(len(SPRINT_SETUPS)))
def test_the_network_is_shown_no_face_that_the_active_seat_has_not_seen(number):
    for state in states_of_a_game(SPRINT.start(SPRINT_SETUPS[number]), number):
        assert signals(state).tolist() == signals(state.view(state.active)).tolist()


@pytest.mark.parametrize("largest", [0, 1, 9, 30])
def test_the_most_crowded_position_with_any_numbers_stays_within_the_row_and_the_inputs(largest):
    names = [name for name in CARDS["creatures"] for _ in range(2)]
    cells = [f"{column}{row}" for row in range(2, 8) for column in "abcde"]
    south = ", ".join(f"{name} {cell}" for name, cell in zip(names[:10], cells[:20:2], strict=True))
    others = cells[1:20:2] + cells[20:]
    north = ", ".join(f"{name} {cell}" for name, cell in zip(names, others, strict=True))
    state = position(south, north, hand=names[10:], round_number=60)
    for name in set(STATISTICS) - {"flying"}:
        getattr(state.record, name)[:] = largest
    state.record.health[:] = max(1, largest)
    row = signals(state)
    assert 150 < len(row) <= MOST_SIGNALS
    assert 0 <= row["input"].min() < row["input"].max() < INPUTS


@pytest.mark.parametrize("seed", range(3))
def test_rating_moves_together_gives_what_evaluating_each_would(seed):
    steps, menu = np.zeros(MAX_MOVES, np.int64), np.zeros(MAX_MOVES, OPTION)
    for state in states_of_a_game(new_game(), seed):
        army = int(state.record.army[state.active])
        codes = [*state.codes(), *steps[: list_step(state.record, steps)].tolist()]
        codes += [idling(code, army & -army) for code in state.codes()]
        rated = menu[: rate(state.record, NETWORK, np.array(codes), menu, 0)].tolist()
        assert sorted(code for code, _ in rated) == sorted(codes)
        for code, chance in rated:
            suppose((after := state.copy()).record, code)
            assert chance == pytest.approx(evaluate(after.record, NETWORK), abs=1e-4)


def test_positions_with_one_key_have_the_same_steps():
    codes, steps_by_key, met = np.zeros(MAX_MOVES, np.int64), {}, 0
    for seed in range(10):
        for played in states_of_a_game(new_game(), seed):
            for deal in range(2):
                state = (view := played.view(None)).copy()
                deal_unseen(view.record, state.record, new_rng(deal))
                steps = codes[: list_step(state.record, codes)].tolist()
                met += key_of(state.record) in steps_by_key
                assert steps_by_key.setdefault(key_of(state.record), steps) == steps
    assert met > 500


def test_a_ranking_is_recalled_by_its_key_alone():
    menu = np.zeros(MAX_MOVES, OPTION)
    menu[:2] = ranking = [(1 << 60, 0.5), (8, 0.25)]
    remember(menu, 12345, 1, 2)
    menu[:KEPT] = 0
    assert recall(menu, 12346, 1) == 0
    assert menu[: recall(menu, 12345, 1)].tolist() == ranking
