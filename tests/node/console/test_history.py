"""The history on the whole terminal, by itself and from the start screen."""

from node.console.screens.history import browse
from node.view.history import HeadToHead, History, PastGame, Rating
from tests.node.console.emulator import END, ENTER, ESCAPE, TAB, running
from tests.node.console.test_start import start_screen
from tests.node.saves.test_history import game
from tests.node.saves.test_samples import SAMPLES

SAVE = SAMPLES / "shelfie-finished.save"
GAMES = [PastGame(SAVE, 1e9, game(f"Friend{number}+")) for number in range(100)]
RECORD = [HeadToHead(f"Person{number}", False, 3, 2, 1) for number in range(9)]
HISTORY = History(GAMES, RECORD, {"shelfie": Rating(1234, 5)}, ["it is damaged"])


async def test_the_start_screen_leads_to_a_replay_and_back():
    async with start_screen(history={"Ann": HISTORY}.get) as terminal:
        await terminal.click("History")
        await terminal.shows("1234, from 5 games")
        terminal.type(ENTER)
        await terminal.shows("Move 0 of")
        for back in ("Past games", "Play against bots"):
            terminal.type(ESCAPE)
            await terminal.shows(back)


async def test_every_game_and_the_whole_record_can_be_reached():
    async with running(browse, HISTORY) as terminal:
        await terminal.shows("1 save could not be read")
        terminal.type(END)
        await terminal.shows("Friend99")
        terminal.type(TAB)
        await terminal.shows("Person8")
        terminal.type(ESCAPE)
        await terminal.click("Friend98")
        await terminal.shows("Move 0 of")
