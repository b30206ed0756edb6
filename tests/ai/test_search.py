import pytest
from connect4.policy import POLICY

from ai.bot import Bot
from tests.examples.grids import FULL, after, drop


def grown(state, column, strides, seed=1):
    tree = POLICY.plant(state, column - 1, 0.0, seed, sum(strides))
    for stride in strides:
        tree.make_room(tree.visits + stride)
        tree.grow(stride)
    return tree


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


def test_every_simulation_gives_one_reward():
    tree = grown(after(""), 4, [1000])
    assert tree.visits == len(tree.rewards) == 1000
    assert set(tree.rewards) <= {0, 0.5, 1} and 0.5 < tree.rewards.mean() < 1


def test_rewards_are_the_movers_own():
    assert set(grown(after("1212723"), 2, [500]).rewards) == {1}


def test_a_tree_learns_that_a_move_loses():
    rewards = grown(after("12121"), 7, [2000]).rewards
    assert rewards[:5].any() and rewards[-1000:].mean() < 0.05


def test_a_draw_is_worth_a_half():
    assert grown(after(FULL[:-2]), 7, [10]).rewards.tolist() == [0.5] * 10


def test_a_tree_grown_in_pieces_is_the_same_tree():
    whole = grown(after("44"), 3, [1000]).rewards.tolist()
    assert grown(after("44"), 3, [1, 299, 700]).rewards.tolist() == whole
    assert grown(after("44"), 3, [1000], seed=2).rewards.tolist() != whole


def test_a_search_leaves_its_view_as_it_was():
    state = after("44")
    grown(state, 1, [100])
    assert state.array.tobytes() == after("44").array.tobytes()
