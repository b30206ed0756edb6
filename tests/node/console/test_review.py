"""A review on the whole terminal."""

import threading
from functools import partial

import pytest

from node.console.screens.full import attend
from node.console.screens.history import browse
from node.saves.reader import read_saved
from node.saves.recording import Recording
from node.view.events import Ended
from node.view.review import Judged, Review, Reviewee, Stroke
from tests.node.console.emulator import DOWN, ENTER, ESCAPE, TAB, running
from tests.node.console.scripted import Scripted, finished
from tests.node.console.test_history import HISTORY, SAVE

F6 = "\x1b[17~"
WORST = [Judged(n + 5, n, 0, "Ann", f"poor {n}", 0.2, f"fine {n}", 0.45) for n in (4, 20, 12)]
STROKES = [Stroke(n + 5, n, [f"Roll {n}."], -0.1) for n in (0, 9, 10)]
PLAYERS = [
    Reviewee(0, "Ann", False, WORST, -0.3, 0.05, STROKES),
    Reviewee(1, "Ada", True, [], None, 0, []),
]
CHANCES = [[0.5 - n / 56, 0.5 + n / 56] for n in range(29)]
REVIEW = Review("My Shelfie", "normal", ["Ann", "Ada"], CHANCES, WORST, PLAYERS, 0, ["A note."])


class Given:
    """In the place of the analysis. It stops half way, until it may go on."""

    lacks_hands = False

    def __init__(self, may_go_on, stopped, save, name):
        self._may_go_on, self._stopped = may_go_on, stopped
        self.replay = Recording(read_saved(save))

    def work(self):
        try:
            while not self._may_go_on.wait(0.01):
                yield 0.5
        finally:
            self._stopped.set()

    def result(self):
        return REVIEW


@pytest.fixture
def analysis(monkeypatch):
    may_go_on, stopped = threading.Event(), threading.Event()
    monkeypatch.setattr("node.saves.reviewing.Reviewing", partial(Given, may_go_on, stopped))
    yield may_go_on, stopped
    may_go_on.set()


@pytest.mark.parametrize("keys", [F6, "review\r"])
async def test_the_result_screen_shows_its_progress_and_escape_stops_the_work(analysis, keys):
    async with running(attend, Scripted(finished(), Ended((31, 47), (1,), "", SAVE))) as terminal:
        await terminal.shows("F6 review")
        terminal.type(keys)
        await terminal.shows("Reviewing the game: 50%")
        terminal.type(ESCAPE)
        await terminal.shows("Bob wins!")
        assert analysis[1].wait(30)


async def test_all_of_it_fits_in_ascii_and_a_key_jumps_to_each_moment(analysis):
    analysis[0].set()
    async with running(browse, HISTORY, ascii_only=True) as terminal:
        terminal.type(F6)
        await terminal.shows("-10 after move 10: Roll 10.")
        assert terminal.text.isascii()
        for text in ("bot normal", "* Ann", "o Ada", "A note.", "Move 4 cost 25 points", "-30"):
            assert text in terminal.text
        rows = {row[:5].strip(): row[6:63] for row in terminal.text.splitlines()}
        assert rows["100%"].endswith("o") and rows["0%"].endswith("*")
        for keys, place, said in [
            ("2", 19, "fine 20"),
            (DOWN + ENTER, 11, "fine 12"),
            ("5", 9, "Roll"),
        ]:
            terminal.type(keys)
            await terminal.shows(f"Move {place} of 28")
            assert said in terminal.text and "from Ann's side" in terminal.text
            terminal.type(ESCAPE)
            await terminal.shows("Chances of winning")
        terminal.type(TAB)
        await terminal.shows("The costliest moves of the bot for Ada")
        assert "* Ada" in terminal.text and "Luck had no part" in terminal.text
