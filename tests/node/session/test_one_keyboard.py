"""Local play, by one person or by several."""

import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines import GAMES
from node.saves.settings import Settings
from node.view.commands import WORDS
from node.view.events import (
    Asked,
    Ended,
    Hints,
    Moved,
    Notice,
    Question,
    Refused,
    Started,
    YourTurn,
)
from tests.node.session.visitor import local, seated


async def test_people_at_one_keyboard_each_see_only_their_own_card(tmp_path):
    async with seated(local("shelfie", 3, bots=1), tmp_path) as table:
        seats = set()
        for _ in range(4):
            seat = (await table.expect(YourTurn)).seat
            view = table.snapshot.view
            assert [other for other in range(3) if view.card(other) is not None] == [seat]
            seats.add(seat)
            table.type(table.moves()[0])
        assert seats == {0, 1}
        assert table.snapshot.names == ["Ann", "Player 2", "Ada"]


async def test_the_names_at_one_keyboard_never_clash(tmp_path):
    for name, names in [("player 2", ["Guest 2", "Ada"]), ("ada", ["Player 2", "Bix"])]:
        async with seated(local("shelfie", 3, bots=1), tmp_path, name) as table:
            await table.expect(Started)
            assert table.snapshot.names == [name, *names]


async def test_a_bot_takes_a_seat_and_gives_it_back(tmp_path):
    async with seated(local("shelfie", bots=0), tmp_path) as table:
        seat = (await table.expect(YourTurn)).seat
        table.type("bot random")
        assert (await table.expect(Moved)).seat == seat
        assert await table.expect(YourTurn) == YourTurn(1 - seat)
        assert table.snapshot.seats[seat].bot
        table.type("back", table.moves()[0])
        assert (await table.expect(Moved, YourTurn)).text
        assert await table.expect(YourTurn, Moved) == YourTurn(seat)
        assert not table.snapshot.seats[seat].bot


async def test_a_hint_is_for_the_position_that_it_was_asked_in(tmp_path):
    async with seated(local("shelfie", bots=0), tmp_path) as table:
        await table.expect(YourTurn)
        table.type("hint", table.moves()[0])
        await table.expect(YourTurn)
        table.type("hint")
        best = (await table.expect(Hints)).best
        notation = table.snapshot.notation()
        for hint in best:
            table.snapshot.view.check(notation.parse(hint.text))
        assert (len(best), len(table.all(Hints)), table.snapshot.busy) == (3, 1, "")


async def make_an_offer(table):
    while True:
        seat = (await table.expect(YourTurn)).seat
        offers = [move for move in table.moves() if move.startswith("offer")]
        table.type((offers or table.moves())[0])
        if offers:
            await table.expect(Moved)
            return seat


async def test_offers_off_declines_for_a_person_and_is_remembered(tmp_path):
    async with seated(local("crazy", bots=0), tmp_path, person=False) as table:
        seat = await make_an_offer(table)
        assert await table.expect(YourTurn, Moved) == YourTurn(1 - seat)
        table.type("offers off")
        assert (await table.expect(Moved))[1:] == (1 - seat, "decline")
        seat = await make_an_offer(table)
        assert (await table.expect(YourTurn, Moved))[1:] == (1 - seat, "decline")
    assert not Settings(tmp_path).offers


async def test_the_rest_of_a_line_is_given_back_when_one_of_its_moves_is_refused(tmp_path):
    async with seated(local("lands", bots=0), tmp_path, person=False) as table:
        await table.expect(YourTurn)
        table.type("summon nothing c; end")
        assert (await table.expect(Refused, Moved)).line == "summon nothing c; end"
        table.type("end; end", "help")
        await table.expect(Asked)
        assert len(table.all(Moved)) == 1  # a line never reaches into the next player's turn


async def test_a_person_is_asked_before_a_move_that_the_game_warns_of(tmp_path, monkeypatch):
    async with seated(local("shelfie", bots=0), tmp_path, questions=True) as table:
        await table.expect(YourTurn)
        monkeypatch.setattr(type(table.snapshot.notation()), "warning", lambda *_: "Sure?")
        move = table.moves()[0]
        table.type(move, "no", move, "Y")
        kinds = [type(await table.expect(Question, Refused, Moved)) for _ in range(4)]
        assert kinds == [Question, Refused, Question, Moved]


async def test_a_script_stops_and_keeps_its_game_when_its_lines_run_out(tmp_path):
    async with seated(local("shelfie"), tmp_path, person=False) as table:
        table.sitting.close_input()
        await table.running
        assert table.sitting.desk.display.unfinished == table.all(Started)[0].save
        assert (len(table.all(YourTurn)), table.all(Ended)) == (1, [])


GAME_WORDS = "take offer for any bank buy build draw accept summon advance end c3 d4 h5 wood gold"
WORD = st.sampled_from(
    [
        *sorted(WORDS - {"quit", "hint"}),
        *GAME_WORDS.split(),
        *("ann", "player", "@1", "on", "off", "random", "yes", "1", "2", "-1", "9" * 30, ";", "²"),
    ]
)
LINE = st.lists(WORD | st.text(max_size=6), max_size=5).map(" ".join)


@pytest.mark.parametrize("game", GAMES)
def test_any_line_is_carried_out_or_refused(game, tmp_path):
    with asyncio.Runner() as runner:
        session = seated(local(game, bots=0), tmp_path, pace=60)
        table = runner.run(session.__aenter__())
        runner.run(table.expect(YourTurn))

        @settings(max_examples=150)
        @given(LINE)
        def check(line):
            table.type(line, "no", "back", "help me")
            while runner.run(table.expect(Asked)) != Asked("help", "me"):
                pass

        try:
            check()
        finally:
            runner.run(session.__aexit__(None, None, None))
    assert table.all(Refused)
    assert not any(notice.alarming for notice in table.all(Notice))
