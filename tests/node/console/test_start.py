"""The start screen turns keys and clicks into a command line."""

import time
from pathlib import Path

import pytest

from node.console.screens.start import choose
from node.view.events import SavedGame, Sighting
from tests.node.console.emulator import (
    CTRL_C,
    CTRL_U,
    DOWN,
    ENTER,
    ESCAPE,
    LEFT,
    RIGHT,
    UP,
    running,
)

OPEN = Sighting("3fa9c1", "10.0.0.5:1883", "shelfie", "Bob", 4, 2, started=False, locked=False)
JOIN = ["join", "10.0.0.5:1883", "--table", "3fa9c1"]
NAME = ["--name", "Ann"]


def start_screen(tables=(), saves=(), history=None, **options):
    return running(choose, "Ann", saves, lambda: tables, history, **options)


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        ([ENTER] * 3, "play shelfie --players 2 --bots 1 --level normal"),
        (
            [ENTER, DOWN, ENTER, DOWN, DOWN, LEFT, DOWN, DOWN, RIGHT, DOWN, LEFT, DOWN * 2, ENTER],
            "play crazy --players 4 --bots 3 --level 6 --variant original,tame-jokers",
        ),
        (
            [DOWN, ENTER, ENTER, DOWN, RIGHT, DOWN, DOWN, RIGHT, UP, UP, UP, ENTER],
            "host shelfie --players 3 --bots 0 --level normal --variant first-game",
        ),
        (
            [DOWN, ENTER, UP, ENTER, UP, UP, ENTER, "pw\r", UP, ENTER, "beast\r", UP, UP, ENTER],
            "host lands --players 2 --bots 0 --level normal --deck beast --password pw",
        ),
        (
            [DOWN, ENTER, ENTER, UP, RIGHT, DOWN, ENTER],
            "host shelfie --players 2 --bots 0 --level normal --web",
        ),
        ([ENTER, DOWN, ENTER, DOWN, ENTER], "learn crazy"),
        ([DOWN, DOWN, DOWN, DOWN, ENTER, UP, ENTER], "learn lands"),
        ([DOWN, DOWN, ENTER, "10.0.0.5", ENTER], "join 10.0.0.5"),
        ([DOWN, DOWN, ENTER, "nodealer join pc:99 --table ab", ENTER], "join pc:99 --table ab"),
    ],
)
async def test_keys_lead_to_a_command(keys, command):
    async with start_screen() as terminal:
        terminal.type(*keys)
        assert await terminal.result() == [*command.split(), *NAME]
        assert terminal.is_restored()


async def test_a_table_shows_when_it_appears_and_can_be_joined():
    tables = []
    async with start_screen(tables) as terminal:
        await terminal.shows("None yet")
        tables.append(OPEN)
        await terminal.shows("2 of 4 seats taken")
        await terminal.click("Bob's table")
        await terminal.click("Take a seat")
        assert await terminal.result() == [*JOIN, *NAME]


async def test_a_table_that_moves_while_its_menu_is_open_is_joined_where_it_is_now():
    tables = [OPEN._replace(address="10.9.0.9:1883")]
    async with start_screen(tables) as terminal:
        await terminal.click("Bob's table")
        await terminal.shows("Take a seat")
        tables[0] = OPEN
        await terminal.click("Take a seat")
        assert await terminal.result() == [*JOIN, *NAME]


async def test_a_new_table_does_not_move_the_selection():
    tables = [OPEN]
    async with start_screen(tables) as terminal:
        terminal.type(UP)
        await terminal.shows("▶ Bob's table")
        tables.insert(0, OPEN._replace(table="000000", host="Cy", game="a game to come"))
        await terminal.shows("Cy's table")
        terminal.type(ENTER, ENTER)
        assert await terminal.result() == [*JOIN, *NAME]


async def test_a_game_under_way_is_watched_and_its_password_is_never_shown():
    async with start_screen([OPEN._replace(started=True, locked=True)]) as terminal:
        terminal.type(UP, ENTER, ENTER, "-secret")
        await terminal.shows("*******")
        terminal.type(ENTER)
        assert await terminal.result() == [*JOIN, "--watch", "--password=-secret", *NAME]
        assert "secret" not in terminal.written


async def test_a_seat_of_a_game_under_way_is_picked_at_its_table():
    async with start_screen([OPEN._replace(started=True)]) as terminal:
        await terminal.click("Bob's table")
        await terminal.click("Take a seat")
        assert await terminal.result() == [*JOIN, "--seat", *NAME]


async def test_a_bad_address_is_refused_and_kept():
    async with start_screen() as terminal:
        terminal.type(DOWN, DOWN, ENTER, "pc:99999", ENTER)
        await terminal.shows("is not a port")
        terminal.type("\x7f", ENTER)
        assert await terminal.result() == ["join", "pc:9999", *NAME]


async def test_the_name_can_be_changed_to_a_valid_one():
    async with start_screen([OPEN]) as terminal:
        await terminal.click("Your name")
        terminal.type("x" * 20, ENTER)
        await terminal.shows("at most 16")
        terminal.type(CTRL_U, "李雷", ENTER)
        await terminal.click("Bob's table")
        terminal.type(ENTER)
        assert await terminal.result() == [*JOIN, "--name", "李雷"]


@pytest.mark.parametrize(("keys", "command"), [("", "resume new"), (UP, "replay done")])
async def test_the_newest_unfinished_game_comes_first(keys, command):
    now = time.time()
    saves = [
        SavedGame(Path("done"), "lands", ("Ann", "Bob"), now, "dropped"),
        SavedGame(Path("torn"), "", (), now, "it is damaged"),
        *(SavedGame(Path(f"{n}"), "crazy", ("Ann",), n, "unfinished", True) for n in range(40)),
        SavedGame(Path("new"), "crazy", ("Ann", "Bob"), now - 7300, "unfinished", True),
    ]
    async with start_screen(saves=saves) as terminal:
        await terminal.click("Resume a game")
        await terminal.shows("2 hours ago · Ann and Bob")
        terminal.type(keys)
        await terminal.shows("it is damaged" if keys else "2 hours")
        terminal.type(ENTER)
        assert await terminal.result() == command.split()


async def test_the_rules_can_be_read_and_escape_leads_back_out():
    async with start_screen(ascii_only=True) as terminal:
        await terminal.click("Rules")
        await terminal.click("My Shelfie")
        await terminal.click("Esc close")
        await terminal.click("Esc back")
        await terminal.shows("Esc quit")
        terminal.type(ESCAPE)
        assert await terminal.result() is None
        assert terminal.written.isascii()


async def test_ctrl_c_interrupts():
    async with start_screen() as terminal:
        terminal.type(CTRL_C)
        assert await terminal.result() is KeyboardInterrupt


@pytest.mark.parametrize(
    ("game", "status", "label"),
    [("", "is damaged at byte 900", "old.save"), ("lands", "finished", "Five Lands")],
    ids=["damaged", "its end was missed"],
)
async def test_any_save_that_can_be_resumed_is_offered(game, status, label):
    saves = [SavedGame(Path("old.save"), game, ("Ann",), time.time(), status, resumable=True)]
    async with start_screen(saves=saves) as terminal:
        await terminal.click("Resume a game")
        await terminal.click(label)
        assert await terminal.result() == ["resume", "old.save"]
