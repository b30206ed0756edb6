from itertools import product

import pytest

from engines.crazy import produces
from engines.crazy.dice import ODDS


def test_the_designers_examples_produce():
    assert produces(5, 7, (1, 2, 4))
    assert produces(1, 13, [1, 6, 6])


def test_production_and_odds_match_a_plain_calculation_on_every_roll_and_pair():
    for one, other in product(range(1, 14), repeat=2):
        count = 0
        for a, b, c in product(range(1, 7), repeat=3):
            made = [a, b, c, a + b, a + c, b + c, a + b + c]
            expected = one in made and other in made
            assert produces(one, other, (a, b, c)) is expected
            count += expected
        assert ODDS[one, other] == count


@pytest.mark.parametrize(
    "args",
    [
        (0, 5, (1, 2, 3)),
        (5, 14, (1, 2, 3)),
        ("5", 5, (1, 2, 3)),
        (5, 5, (1, 2)),
        (5, 5, (1, 2, 7)),
        (5, 5, (1, 2, 3.0)),
    ],
)
def test_ranks_and_dice_out_of_range_are_refused(args):
    with pytest.raises(ValueError, match="from 1 to"):
        produces(*args)
