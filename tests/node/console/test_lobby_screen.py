"""The lobby of an evening on the full screen."""

from dataclasses import replace

from node.console.screens.full import attend
from node.view.events import Arrangement, Asked, Chatted, Ended, Sitter
from protocol.charter import Terms
from protocol.lobby.offer import Holdup, Listed, Offer
from protocol.lobby.score import Score
from tests.node.console.emulator import DOWN, ENTER, PAGE_UP, running
from tests.node.console.scripted import LOBBY, Scripted, finished

SCORE = Score().after(["Ann", "Bob"], [1])
SEATS = (
    Listed("Ann"),
    Listed("Bob", is_old=True),
    Listed("Mary Ann", note=Holdup.HELD),
    Listed("Ada", "normal"),
)
CROWDED = replace(
    LOBBY,
    seats=tuple(Sitter(seat.sitter, bool(seat.bot), seat.bot) for seat in SEATS),
    invitations=tuple(f"nodealer join 10.0.{network}.1" for network in range(3)),
    score=SCORE,
    arrangement=Arrangement(Offer((Terms("shelfie", 1),), SEATS, clock=30, score=SCORE), 0, ()),
)


async def test_the_fullest_lobby_fits_the_smallest_screen():
    async with running(attend, Scripted(CROWDED), size=(80, 24)) as terminal:
        await terminal.shows("nodealer join 10.0.2.1")
        for words in ("held for Mary Ann", "The clock is off", "Bob 1, Ann 0", "Start now"):
            assert words in terminal.text


async def test_the_host_picks_a_variant_from_a_list_and_frees_a_seat():
    session = Scripted(CROWDED)
    async with running(attend, session) as terminal:
        await terminal.click("Variant: standard rules")
        await terminal.until(lambda: session.lines == ["variant"])
        session.tell(CROWDED, Asked("variant", ""))
        await terminal.click("first-game,house")
        await terminal.click("Free it")
        await terminal.until(lambda: session.lines[1:] == ["variant first-game,house", "remove @2"])


async def test_a_second_enter_after_a_choice_presses_nothing():
    session = Scripted(CROWDED, Asked("seats", ""))
    async with running(attend, session) as terminal:
        await terminal.shows("Esc close")
        terminal.type(DOWN + ENTER)
        await terminal.hides("Esc close")
        terminal.type(f"{ENTER}say done{ENTER}")
        await terminal.until(lambda: "say done" in session.lines)
        assert session.lines == ["seats 2", "say done"]


async def test_chat_from_the_last_game_is_no_news_in_the_lobby_but_can_be_looked_up():
    session = Scripted(finished(), Chatted("Bob", "good game"), Ended((31, 47), (1,), "", None))
    async with running(attend, session) as terminal:
        await terminal.shows("good game")
        session.tell(CROWDED, Chatted("Bob", "once more"))
        await terminal.shows("once more")
        assert "good game" not in terminal.text
        terminal.type(PAGE_UP)
        await terminal.shows("good game")
