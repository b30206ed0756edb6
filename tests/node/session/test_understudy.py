"""What a person at the table sees while the bots are being compiled, and once they are."""

import asyncio

from engines.haste import hurried
from node.games.compiling import compile_game
from node.session.desk import compiler
from node.view.events import Hints, Notice, Refused, YourTurn
from tests.node.session.visitor import local, seated


async def test_a_stand_in_plays_and_hints_are_refused_until_the_bots_are_ready(
    tmp_path, monkeypatch
):
    compile_game("shelfie")
    compiled = asyncio.Event()
    monkeypatch.setattr(compiler, "prepare_rules", lambda *game: True)
    monkeypatch.setattr(compiler, "prepare_bots", lambda *job: compiled.wait())

    async def play_two_turns():
        for _ in range(2):
            table.type(table.moves()[0])
            await table.expect(YourTurn)
        return [notice.text.code for notice in table.all(Notice)]

    with hurried():
        async with seated(local("shelfie"), tmp_path, level="easy") as table:
            await table.expect(YourTurn)
            table.type("hint")
            assert (await table.expect(Refused))[0].code == "hint.not-ready"
            assert await play_two_turns() == ["bot.understudy-unrated"]
            compiled.set()
            assert await play_two_turns() == ["bot.understudy-unrated", "bot.ready"]
            table.type("hint")
            assert (await table.expect(Hints)).best
