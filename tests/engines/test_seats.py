"""Naming a player in a command."""

import pytest

from engines.seats import read_seat, write_seat
from engines.terms import Ambiguous, Malformed

NAMES = ["Mary", "Mary Lou", "Bob", "2 wood"]


@pytest.mark.parametrize(
    ("typed", "seat", "rest"),
    [("MARY 1 gold", 0, "1 gold"), ("mary lou h5", 1, "h5"), ("b", 2, ""), ("@3 for", 3, "for")],
)
def test_a_player_is_named_in_full_by_a_start_or_by_seat(typed, seat, rest):
    assert read_seat(typed.split(), NAMES) == (seat, rest.split())


def test_an_unclear_name_lists_the_choices():
    with pytest.raises(Ambiguous, match="Mary or Mary Lou"):
        read_seat(["ma"], NAMES)
    with pytest.raises(Malformed, match="Mary, Mary Lou, Bob, 2 wood"):
        read_seat(["zed"], NAMES)


def test_a_name_that_could_be_misread_is_written_as_its_seat():
    assert [write_seat(seat, NAMES) for seat in range(4)] == ["@0", "@1", "bob", "@3"]
    assert write_seat(2, NAMES, keywords={"bob"}) == "@2"
