import numpy as np
import pytest

from ai.bot import Bot
from ai.search import OPTION, Tree
from benchmarks.connect_four import POLICY
from tests.benchmarks.grids import FULL, after, drop


def tally(state, strides, columns=range(7), priors=(0,) * 7):
    root = np.array(list(zip(columns, priors, strict=False)), OPTION)
    tree = Tree(state, root, sum(strides), seed=1)
    for stride in strides:
        POLICY.grow(tree.work, stride)
    return tree.tally()


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("columns", "answers"),
    [
        pytest.param("121212", [1], id="takes a win before blocking"),
        pytest.param("1212723", [2], id="the second player takes a win"),
        pytest.param("12121", [1], id="blocks a column"),
        pytest.param("11223", [4], id="blocks a row"),
        pytest.param("3344", [2, 5], id="makes two threats at once"),
        pytest.param("334", [2, 5], id="prevents two threats at once"),
    ],
)
def test_the_search_finds_the_only_good_moves(columns, answers, seed):
    assert Bot(POLICY, "mcts:20000", seed).choose(after(columns)) in map(drop, answers)


def test_every_simulation_visits_one_move_at_the_root():
    visits, rewards = tally(after(""), [1000])
    assert visits.sum() == 1000
    assert all(visits > 0) and all(rewards <= visits)


def test_rewards_are_the_movers_own():
    visits, rewards = tally(after("1212723"), [500])
    assert rewards[1] == visits[1] > 0


def test_a_draw_is_worth_a_half():
    assert tally(after(FULL[:-2]), [10], columns=[6]).tolist() == [[10], [5]]


def test_a_tree_grown_in_pieces_is_the_same_tree():
    assert tally(after("44"), [1, 299, 700]).tolist() == tally(after("44"), [1000]).tolist()


def test_the_move_with_the_highest_prior_is_tried_first():
    visits, _ = tally(after(""), [1], priors=[0, 0, 0, 0, 0, 1, 0])
    assert visits.tolist() == [0, 0, 0, 0, 0, 1, 0]


def test_a_search_leaves_its_view_as_it_was():
    state = after("44")
    tally(state, [100])
    assert state.array.tobytes() == after("44").array.tobytes()
