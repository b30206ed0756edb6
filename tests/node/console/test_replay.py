"""Stepping through a recorded game."""

import sys
import threading

import pytest

from node.console.replay import narrate, show
from node.console.screens.full import attend
from node.failure import Failure
from node.view.events import Ended, Hint, Hints
from node.view.reel import Still
from tests.node.console.emulator import DOWN, END, ENTER, ESCAPE, F3, F4, HOME, LEFT, RIGHT, running
from tests.node.console.scripted import ANN, BOB, Scripted, finished, game_at_my_turn
from tests.node.saves.test_samples import SAMPLES

F5 = "\x1b[15~"


class Recorded:
    def __init__(self):
        self.game, self.seat, seats = "shelfie", None, (ANN, BOB)
        self.may_answer = threading.Event()
        self.may_answer.set()
        self.rules_version = 1
        game = game_at_my_turn()
        self.positions = [Still(game.state.copy(), ("It begins.",), seats)]
        while not game.state.over:
            list(game.play(game.state.moves()[-1]))
            self.positions.append(
                Still(game.state.copy(), (f"Step {len(self.positions)}.",), seats)
            )
        self.standing = game.state.scores(), game.state.winners()

    def hints(self, index):
        self.may_answer.wait(30)
        if self.positions[index].view.over:
            raise Failure("nobody is to move")
        return Hints((Hint(f"best at {index}", 0.75),))


@pytest.fixture
def replay():
    return Recorded()


async def test_keys_and_numbers_move_through_the_game(replay):
    last = len(replay.positions) - 1
    async with running(show, replay) as terminal:
        steps = [(LEFT, 0), (RIGHT + ENTER, 2), (DOWN, 12), (LEFT, 11), ("7\r", 7), (END, last)]
        for keys, index in steps:
            terminal.type(keys)
            await terminal.shows(f"Move {index} of {last}")
        assert "Final scores" in terminal.text
        terminal.type(HOME, "999\r")
        await terminal.shows(f"the last move is number {last}")
        assert "Move 0 of" in terminal.text and "Step" not in terminal.text


async def test_the_view_turns_to_a_seat(replay):
    async with running(show, replay) as terminal:
        terminal.type("seat b", ENTER)
        await terminal.shows("from Bob's side")
        terminal.type(F3)
        await terminal.shows("from Ann's side")
        terminal.type("quit", ENTER)
        assert await terminal.result() is None and terminal.is_restored()


async def test_the_screen_stays_alive_while_a_hint_is_sought(replay):
    replay.may_answer.clear()
    async with running(show, replay) as terminal:
        terminal.type(RIGHT, F4, "abc")
        await terminal.shows("> abc")
        assert "Thinking" in terminal.text
        replay.may_answer.set()
        await terminal.shows("best at 1")


async def test_where_there_is_no_hint_it_says_why(replay):
    async with running(show, replay) as terminal:
        terminal.type(END, F4)
        await terminal.shows("nobody is to move")


async def test_plain_tells_the_whole_game(replay, capsys):
    await narrate(replay, ascii_only=False, interactive=False)
    lines = capsys.readouterr().out.splitlines()
    assert lines[1:-2] == [position.lines[0] for position in replay.positions]
    assert lines[-2].startswith("Final scores: Ann ")


async def test_plain_steps_on_typed_commands(replay, capsys, tmp_path, monkeypatch):
    (tmp_path / "input").write_text("\ngo 5\nback 2\nhint\nfly\nnext ²\nend\nhint\n", "utf-8")
    with (tmp_path / "input").open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        await narrate(replay, ascii_only=False, interactive=True)
    lines = capsys.readouterr().out.splitlines()
    assert [line for line in lines if line.startswith("Step")][:3] == [
        "Step 1.",
        "Step 5.",
        "Step 3.",
    ]
    assert "best at 3: about 75% to win" in lines
    assert sum(line.startswith("Not done") for line in lines) == 3


@pytest.mark.parametrize("keys", [F5, "replay\r"])
async def test_the_result_screen_opens_the_replay_which_returns_to_it(keys):
    session = Scripted(finished(), Ended((31, 47), (1,), "", SAMPLES / "shelfie-finished.save"))
    async with running(attend, session) as terminal:
        await terminal.shows("F5 replay")
        terminal.type(keys)
        await terminal.shows("Move 0 of")
        terminal.type("3", ENTER)
        await terminal.shows("Move 3 of")
        terminal.type(ESCAPE)
        await terminal.shows("Bob wins!")
        terminal.type("rematch", ENTER)
        await terminal.until(lambda: session.lines == ["rematch"])


async def test_a_replay_that_cannot_be_opened_says_why_and_ends_no_session(tmp_path):
    session = Scripted(finished(), Ended((31, 47), (1,), "", tmp_path / "gone.save"))
    async with running(attend, session) as terminal:
        await terminal.click("F5 replay")
        await terminal.shows("Cannot read")
        await terminal.click("Esc back")
        await terminal.shows("Bob wins!")
