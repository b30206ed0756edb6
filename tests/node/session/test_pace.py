"""How long bots take for a person's sake."""

import pytest

from node.session.desk.options import Options
from node.session.play.pace import Pace
from node.view.events import Moved, YourTurn
from tests.node.session.visitor import local, seated


def pauses(pace, turns):
    return [*map(Pace(Options(None, "Ann", pace=pace)).begin_move, turns)]


def test_a_turn_of_nine_moves_takes_about_three_seconds_and_each_turn_starts_slowly():
    *long_turn, next_turn = pauses(None, [1] * 9 + [2])
    assert sum(long_turn) == pytest.approx(3, abs=0.5)
    assert long_turn[0] == next_turn == 0.8


def test_a_pace_that_was_asked_for_is_for_every_move():
    assert pauses(0.5, [1, 1, 1, 2]) == [0.5] * 4


async def test_a_blank_line_skips_the_bots_until_a_person_is_due(tmp_path):
    async with seated(local("shelfie", 3, bots=2), tmp_path, pace=1000) as ann:
        for _ in range(2):
            await ann.until(lambda: ann.snapshot.can_skip or ann.snapshot.my_turn)
            ann.type("")
            await ann.expect(YourTurn)
            assert not ann.snapshot.can_skip
            ann.type(ann.moves()[0])
            assert (await ann.expect(Moved)).seat == 0
            assert ann.snapshot.can_skip
