"""A player who misses the last step of a game."""

from contextlib import asynccontextmanager
from functools import partial

import pytest

from node.failure import Failure
from node.session import resuming
from node.session.desk.options import Options
from node.session.returning import find_newest
from node.view.events import Ended, Started
from protocol.table import Table
from tests.node.session.visitor import hosting, joining, seated


async def newest(data_dir):
    return await find_newest(Options(data_dir, "Anybody"), None)


async def resumed(data_dir):
    return partial(resuming.resume, *resuming.open_save(await newest(data_dir)), None, None)


@pytest.fixture
def game_that_ann_dozes_off_in(tmp_path, monkeypatch):
    """She hears nothing after she has shown her goal, until `monkeypatch.undo()`."""
    receive = Table.receive

    def doze(table, data, now):
        shown = any(said.kind == "show" and said.author == 0 for said in table.log.since(0))
        return iter(()) if table.node == 0 and shown else receive(table, data, now)

    @asynccontextmanager
    async def play():
        monkeypatch.setattr(Table, "receive", doze)
        async with (
            seated(hosting("shelfie"), tmp_path / "Ann") as ann,
            seated(await joining(ann), tmp_path / "Bob", "Bob") as bob,
        ):
            for person in (ann, bob):
                await person.expect(Started)
                person.type("bot greedy")
            await bob.expect(Ended)
            assert not ann.all(Ended)
            yield ann, bob

    return play()


async def go_home(*people):
    for person in people:
        person.type("quit")
        await person.running


async def test_both_type_resume_and_then_the_game_is_done_with(
    game_that_ann_dozes_off_in, tmp_path, monkeypatch
):
    async with game_that_ann_dozes_off_in as (ann, bob):
        await go_home(ann, bob)
    monkeypatch.undo()
    async with seated(await resumed(tmp_path / "Bob"), tmp_path / "Bob") as bob:
        head = (await bob.expect(Ended)).head
        await bob.until(lambda: "Ann may have missed the end" in bob.snapshot.alert)
        async with seated(await resumed(tmp_path / "Ann"), tmp_path / "Ann") as ann:
            assert (await ann.expect(Ended)).head == head
            for person in (ann, bob):
                person.sitting.close_input()
                await person.running
    for name in ("Ann", "Bob"):
        with pytest.raises(Failure, match="no unfinished game"):
            await newest(tmp_path / name)


async def test_a_result_screen_serves_the_end(game_that_ann_dozes_off_in, tmp_path, monkeypatch):
    async with game_that_ann_dozes_off_in as (ann, bob):
        await go_home(ann)
        monkeypatch.undo()
        async with seated(await resumed(tmp_path / "Ann"), tmp_path / "Ann") as ann:
            assert (await ann.expect(Ended)).head == bob.all(Ended)[0].head


async def test_the_lobby_of_a_rematch_serves_the_end_and_invites_again(
    game_that_ann_dozes_off_in, monkeypatch
):
    async with game_that_ann_dozes_off_in as (ann, bob):
        bob.type("rematch")
        await bob.until(lambda: bob.snapshot.phase == "lobby")
        monkeypatch.undo()
        await ann.expect(Ended)
        await ann.until(lambda: "rematch" in ann.snapshot.alert)
        ann.type("rematch")
        await ann.expect(Started)
        assert ann.snapshot.names == ["Bob", "Ann"]
