from types import SimpleNamespace

import pytest

from node.view.answers import MOST_MOVES, answer
from node.view.events import Asked
from node.view.logbook import Logbook


def listed(moves, most):
    view = SimpleNamespace(over=False, mover=0, moves=lambda: moves)
    snapshot = SimpleNamespace(
        view=view,
        seat=0,
        phase="playing",
        lesson=None,
        notation=lambda: SimpleNamespace(format=str),
    )
    return answer(Asked("moves", ""), snapshot, Logbook(), most)


@pytest.mark.parametrize(
    ("moves", "ending"),
    [
        ([*range(14)], ["13", "There are 2 more moves."]),
        ([*range(12)], ["11"]),
        ([0, 0, *range(12)], ["11"]),
    ],
)
def test_a_short_list_of_moves_says_how_many_it_leaves_out(moves, ending):
    assert listed(moves, 12)[11:] == ending


def test_the_long_list_holds_nothing_but_moves():
    lines = listed([*range(300)], MOST_MOVES)
    assert len(lines) == MOST_MOVES and all(map(str.isdigit, lines))
