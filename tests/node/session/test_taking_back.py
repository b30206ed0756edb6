"""`undo`, alone and between people."""

import asyncio
from functools import partial

from node.session import resuming
from node.view.events import (
    Moved,
    Notice,
    Refused,
    Requested,
    Started,
    Told,
    WentBack,
    YourTurn,
)
from node.view.seat import seat_view
from tests.node.session.visitor import PATIENCE, duel, hosting, joining, local, seated


def position(visitor):
    return visitor.snapshot.view.public()


async def test_alone_it_goes_back_any_number_of_turns_and_the_game_is_practice(tmp_path):
    async with seated(local("shelfie"), tmp_path) as ann:
        await ann.expect(YourTurn)
        ann.type("undo", "undo 0", "undo all")
        codes = [(await ann.expect(Refused)).message.code for _ in range(3)]
        assert codes == ["undo.no-move", "undo.how-many", "undo.how-many"]
        positions = []
        for _ in range(5):
            positions.append(position(ann))
            ann.type(ann.moves()[0])
            await ann.expect(YourTurn)
        assert not ann.snapshot.is_practice
        for line, turn in (("undo", 4), ("undo 3", 1), ("undo 99", 0)):
            ann.type(line)
            await ann.expect(WentBack)
            await ann.expect(YourTurn)
            assert position(ann) == positions[turn]
        assert seat_view(ann.snapshot).title == "My Shelfie (practice)"
        assert not ann.all(Requested)


async def test_a_line_goes_back_as_one_also_after_a_resume(tmp_path):
    async with seated(local("crazy"), tmp_path) as ann:
        save = (await ann.expect(Started)).save
        while (await ann.expect(YourTurn)) and "roll" not in ann.moves():
            ann.type(ann.moves()[-1])
        before, own = position(ann), len(ann.all(Moved))
        ann.type("draw; roll", "quit")
        await ann.running
        assert [move.text.split()[0] for move in ann.all(Moved)[own:][:2]] == ["draw", "roll"]
    opening = partial(resuming.resume, *resuming.open_save(save), None, None)
    async with seated(opening, tmp_path) as ann:
        await ann.expect(Started)
        ann.type("undo")
        assert "Ann takes back `draw" in (await ann.expect(Notice)).text
        await ann.expect(YourTurn)
        assert position(ann) == before
        ann.type("quit")
        await ann.running
    opening = partial(resuming.resume, *resuming.open_save(save), None, None)
    async with seated(opening, tmp_path) as ann:
        await ann.expect(YourTurn)
        assert (position(ann), ann.snapshot.is_practice) == (before, True)
        assert "Ann takes back" in ann.all(Told)[-1].public[0]


async def test_at_one_keyboard_it_is_for_whoever_moved_last(tmp_path):
    async with seated(local("shelfie", bots=0), tmp_path) as table:
        seat = (await table.play(3)).seat
        table.type("undo")
        assert (await table.expect(WentBack)).seat == 1 - seat
        assert await table.expect(YourTurn) == YourTurn(1 - seat)


async def test_between_people_it_is_allowed_or_denied_and_not_asked_again_at_once(tmp_path):
    async with duel("shelfie", tmp_path) as (first, second):
        before, move = position(first), first.moves()[0]
        first.type(move, "undo")
        assert f"take back `{move}`" in (await second.expect(Requested)).text
        await second.until(lambda: f"take back `{move}`" in second.snapshot.request)
        assert second.snapshot.alert.endswith("`allow` or `deny`")
        second.type("allow")
        await first.expect(YourTurn)
        assert (position(first), first.snapshot.is_practice) == (before, False)

        first.type(move, "undo")
        await second.expect(Requested)
        second.type("deny")
        await first.hear("request.yours-denied")
        first.type("undo")
        assert (await first.expect(Refused)).message.code == "request.too-soon"


async def test_a_request_lapses_when_the_game_goes_on_and_a_late_answer_is_no_error(tmp_path):
    async with duel("shelfie", tmp_path) as (first, second):
        first.type(first.moves()[0], "undo")
        await second.expect(Requested)
        second.type(second.moves()[0], "allow", "allow")
        await first.hear("request.yours-lapsed")
        await second.hear("request.closed")
        assert (await second.expect(Refused)).message.code == "request.none"


async def test_an_answer_that_may_be_for_the_request_before_is_asked_for_again(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("node.session.play.requests._READING_SECONDS", PATIENCE)
    async with duel("shelfie", tmp_path) as (first, second):
        first.type(first.moves()[0], "undo")
        await second.expect(Requested)
        second.type(second.moves()[0])
        await first.hear("request.yours-lapsed")
        first.type("undo")
        await second.expect(Requested)
        second.type("allow")
        assert (await second.expect(Refused, WentBack)).message.code == "request.another"
        second.type("allow")
        await first.expect(WentBack)


async def test_a_programs_answer_to_the_turn_that_was_taken_back_is_dropped(tmp_path):
    async with duel("shelfie", tmp_path, person=False) as (first, second):
        first.type(first.moves()[0])
        await second.expect(YourTurn)
        late = second.moves()[-1]
        first.type("undo")
        await second.expect(Requested)
        second.type("allow")
        await second.expect(WentBack)
        second.type(late)
        await second.hear("move.too-late")
        await first.expect(YourTurn)
        first.type(first.moves()[0])
        await second.expect(YourTurn)
        second.type(second.moves()[0])
        assert (await second.expect(Moved, Refused)).seat == second.snapshot.seat


async def test_a_program_that_asked_may_still_answer_the_turn_that_came_meanwhile(tmp_path):
    async with duel("crazy", tmp_path, person=False) as (first, second):
        first.type("bank wood gold", "undo")
        await second.expect(Requested)
        second.type("allow")
        await first.expect(WentBack)
        await first.expect(YourTurn)
        first.type("roll", "bank stone gold")
        assert "stone" in (await first.expect(Moved, Refused)).text


async def test_a_node_with_no_person_allows_it_and_its_bot_waits_for_the_others(tmp_path):
    robot = {"auto": "greedy", "person": False, "pace": 1}
    async with (
        seated(hosting("shelfie", 3), tmp_path) as ann,
        seated(await joining(ann), tmp_path, "Robo", **robot),
    ):
        await ann.until(lambda: "Robo" in ann.snapshot.names)
        async with seated(await joining(ann), tmp_path, "Cat") as cat:
            await cat.expect(Started)
            cat.type("bot greedy")
            await ann.expect(YourTurn)
            cat.type("back")
            before = position(ann)
            ann.type(ann.moves()[0], "undo")
            await ann.until(lambda: "Waiting for Cat to allow" in ann.snapshot.alert)
            await asyncio.sleep(1.5)  # longer than the bot would take
            cat.type("allow")
            assert (await ann.expect(Moved)).seat == (await ann.expect(WentBack, Moved)).seat
            assert position(ann) == before
