"""The way from phase to phase, and what a console is told on it."""

import pytest

from node.session.transitions import OPENING, TRANSITIONS
from node.view.events import Ended, Moved, Notice, Refused, Started, YourTurn
from protocol.effects import Rewound
from protocol.spectator import Spectator
from protocol.table import Table
from tests.node.session.visitor import hosting, joining, local, seated


def test_every_phase_can_be_come_to_and_has_its_ways_on():
    led_to = {phase for ways in TRANSITIONS.values() for phase in ways.values()}
    assert led_to == TRANSITIONS.keys() - {OPENING}


def take_back_the_last_move(monkeypatch, kind):
    """At the next tick, as after a double."""

    def tick(machine, now):
        monkeypatch.undo()
        step = max(said.step for said in machine.log.since(0) if said.kind == "move")
        machine.log.rewind(step)
        yield Rewound(step)

    monkeypatch.setattr(kind, "tick", tick)


async def test_a_game_that_goes_back_from_its_end_is_played_on_and_ends_again(
    tmp_path, monkeypatch
):
    async with seated(local("shelfie", bots=0), tmp_path) as ann:
        for _ in range(2):
            await ann.expect(YourTurn)
            ann.type("bot greedy")
        await ann.expect(Ended)
        ann.type("back", "back")
        await ann.until(lambda: not any(sitter.bot for sitter in ann.snapshot.seats))
        take_back_the_last_move(monkeypatch, Table)
        await ann.expect(YourTurn)
        assert ann.all(Notice)[-1].text.code == "table.rewound"
        assert ann.sitting.desk.display.unfinished == ann.all(Started)[0].save
        ann.type("rematch", ann.all(Moved)[-1].text)  # another move might not end it
        assert (await ann.expect(Refused)).message.code == "rematch.too-early"
        await ann.expect(Ended)
        assert (len(ann.all(Started)), ann.snapshot.phase) == (1, "over")


async def test_a_spectator_who_goes_back_from_the_end_follows_to_it_again(tmp_path, monkeypatch):
    async with (
        seated(hosting("shelfie"), tmp_path) as ann,
        seated(await joining(ann, watching=True), tmp_path, "Eve") as eve,
    ):
        await eve.until(lambda: eve.snapshot.seats)
        ann.type("add greedy")
        await ann.expect(Started)
        ann.type("bot greedy")
        end = await eve.expect(Ended)
        take_back_the_last_move(monkeypatch, Spectator)
        assert await eve.expect(Ended) == end
        assert len(eve.all(Started)) == 1


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("start", "command.for-lobby", "`start` is for the lobby"),
        ("say", "chat.length", "at most 300 characters"),
        ("x" * 1001, "line.too-long", "at most 1000 characters"),
        ("drop \x1b[2Jzed", "player.unknown", "'[2Jzed'"),
    ],
    ids=lambda value: value[:12],
)
async def test_a_refusal_comes_with_its_code_and_as_plain_text(tmp_path, line, code, words):
    async with seated(local("shelfie"), tmp_path) as ann:
        await ann.expect(YourTurn)
        ann.type(line)
        message = (await ann.expect(Refused)).message
        assert (message.code, words in message) == (code, True)
