"""The full screen, driven by keys and clicks, and read from what it writes to the terminal."""

import asyncio
import re
import time
from dataclasses import replace

import pytest

from engines import GAMES
from node.console.screens.full import attend
from node.failure import Failure
from node.view import events
from node.view.events import Asked, Sitter, Snapshot, Told
from tests.node.console.emulator import (
    CTRL_C,
    CTRL_D,
    CTRL_P,
    CTRL_U,
    CTRL_Y,
    DOWN,
    END,
    ENTER,
    ESCAPE,
    F1,
    F2,
    F3,
    F4,
    LEFT,
    PAGE_UP,
    RIGHT,
    TAB,
    UNDO,
    UP,
    running,
)
from tests.node.console.scripted import ANN, BOB, LOBBY, Scripted, a_move, finished, my_turn

COLOUR = re.compile(r"\x1b\[[0-9;]*[34]8;[25];")


def command_line(terminal):
    return terminal.rows[-1]


async def test_the_opening_says_what_takes_so_long():
    async with running(attend, Scripted(Snapshot(busy="Compiling the rules"))) as terminal:
        await terminal.shows("Compiling the rules")
        before = terminal.text
        await terminal.until(lambda: terminal.text != before)


async def test_the_lobby_shows_who_is_in_and_what_friends_can_type():
    async with running(attend, Scripted(LOBBY)) as terminal:
        await terminal.shows("nodealer join 192.168.1.20")
        for row in ("Ann +host", "Bob +person", "Ada +bot, normal", "free seat", "1 more player"):
            assert re.search(row, terminal.text)


@pytest.mark.parametrize(
    ("label", "line"),
    [
        ("Add a bot", "add"),
        ("Remove", "remove bob"),
        ("Make it level 6", "level ada 6"),
        ("Start now", "start"),
    ],
)
async def test_the_host_runs_the_lobby_by_mouse(label, line):
    session = Scripted(LOBBY)
    async with running(attend, session) as terminal:
        await terminal.click(label)
        await terminal.until(lambda: session.lines == [line])


async def test_a_click_finds_its_button_after_wide_letters():
    session = Scripted(replace(LOBBY, seats=(ANN, Sitter("李雷李雷李雷李雷"))))
    async with running(attend, session) as terminal:
        await terminal.click("[ Remove")
        await terminal.until(lambda: session.lines == ["remove 李雷李雷李雷李雷"])


async def test_a_guest_has_none_of_the_hosts_buttons():
    async with running(attend, Scripted(replace(LOBBY, hosting=False))) as terminal:
        await terminal.shows("free seat")
        assert "[" not in terminal.text


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_typed_move_is_previewed_and_then_sent(game, size):
    session = Scripted(my_turn(game))
    move = a_move(session.snapshot)
    async with running(attend, session, size=size) as terminal:
        await terminal.shows("Your turn, Ann")
        assert "dice and shuffles checked" in terminal.rows[0]
        terminal.type(move)
        await terminal.shows("Enter: play it")
        assert not session.lines
        terminal.type(ENTER)
        await terminal.until(lambda: session.lines == [move])


@pytest.mark.parametrize(("size", "rows"), [((80, 24), 17), ((120, 40), 28)])
async def test_the_panel_gets_its_rows_and_is_not_redrawn_for_chat(size, rows, monkeypatch):
    drawn = []
    monkeypatch.setattr("node.console.panels.shelfie.draw", lambda c, _: drawn.append(c.height))
    session = Scripted(my_turn())
    async with running(attend, session, size=size) as terminal:
        session.tell(events.Chatted("Bob", "hello"))
        await terminal.shows("Bob says: hello")
        terminal.type(PAGE_UP)
        await terminal.shows("Log")
        assert drawn == [rows]


async def test_of_several_moves_on_a_line_only_the_first_is_vouched_for():
    session = Scripted(my_turn())
    async with running(attend, session) as terminal:
        terminal.type(a_move(session.snapshot), "; nonsense")
        await terminal.shows("not yet checked: nonsense")


async def test_a_move_that_breaks_a_rule_is_explained_while_it_is_typed():
    async with running(attend, Scripted(my_turn())) as terminal:
        terminal.type("take e5 1")  # the middle of a full board has no free side
        await terminal.until(lambda: "e5" in terminal.rows[-2] and "…" in terminal.rows[-2])
        assert "play it" not in terminal.text


async def test_a_refused_line_comes_back_to_be_edited():
    session = Scripted(my_turn())
    async with running(attend, session) as terminal:
        terminal.type("take zz 1", ENTER)
        await terminal.until(lambda: session.lines)
        session.tell(events.Refused("there is no cell zz", "take zz 1"))
        await terminal.shows("there is no cell zz")
        terminal.type(LEFT, LEFT, "\x7f\x7fd2", ENTER)
        await terminal.until(lambda: session.lines[1:] == ["take d2 1"])


async def test_an_old_refusal_gives_way_to_the_prompt_when_the_turn_comes():
    session = Scripted(my_turn(my_turn=False))
    async with running(attend, session) as terminal:
        await terminal.shows("F1 help")
        session.tell(events.Refused("you have just nudged", "nudge"))
        await terminal.shows("you have just nudged")
        session.tell(my_turn())
        await terminal.shows("Name 1 to 3 tiles")
        assert "nudged" not in terminal.text


async def test_arrows_and_enter_alone_make_a_move():
    session = Scripted(my_turn())
    async with running(attend, session) as terminal:
        terminal.type(DOWN, ENTER, *[DOWN] * 9, ENTER)
        await terminal.shows("Enter: play it")
        terminal.type(ENTER)
        await terminal.until(lambda: session.lines)
    session.snapshot.view.check(session.snapshot.notation().parse(session.lines[0]))


async def test_the_mouse_alone_makes_a_move():
    session = Scripted(my_turn())
    async with running(attend, session) as terminal:
        await terminal.click("[")
        await terminal.click("[3]")
        await terminal.click("Enter: play it")
        await terminal.until(lambda: session.lines)
    assert re.fullmatch(r"take [a-i]\d 3", session.lines[0])


async def test_typing_takes_over_from_picking():
    session = Scripted(my_turn())
    async with running(attend, session) as terminal:
        terminal.type(RIGHT, "say a b", ENTER)
        await terminal.until(lambda: session.lines == ["say a b"])


async def test_a_move_can_be_half_picked_and_half_typed():
    session = Scripted(my_turn())
    async with running(attend, session) as terminal:
        terminal.type(RIGHT, " ", " 3", ENTER)
        await terminal.until(lambda: session.lines)
    assert re.fullmatch(r"take [a-i]\d +3", session.lines[0])


async def test_tab_completes_commands_and_their_arguments():
    session = Scripted(LOBBY)
    async with running(attend, session) as terminal:
        terminal.type("lev", TAB, "ad", TAB, TAB, TAB, ENTER)
        await terminal.until(lambda: session.lines == ["level Ada normal"])


async def test_earlier_lines_can_be_called_back():
    session = Scripted(replace(LOBBY, hosting=False))
    async with running(attend, session) as terminal:
        terminal.type("say one", ENTER, "say two", ENTER, UP, CTRL_P, ENTER)
        await terminal.until(lambda: session.lines == ["say one", "say two", "say one"])


async def test_pasted_lines_are_not_sent_unasked():
    session = Scripted(LOBBY)
    async with running(attend, session) as terminal:
        terminal.type("\x1b[200~say one\nquit\n\x1b[201~")
        await terminal.shows("say one; quit")
        assert not session.lines


async def test_a_long_line_keeps_its_end_in_sight():
    async with running(attend, Scripted(LOBBY)) as terminal:
        terminal.type("say ", "李" * 100, "end")
        await terminal.until(lambda: command_line(terminal).endswith("李end"))


@pytest.mark.parametrize(("keys", "answer"), [("y\r", "y"), (ENTER, ""), (ESCAPE, "no")])
async def test_a_question_takes_the_next_line(keys, answer):
    session = Scripted(my_turn(), events.Question("Leave for good?"))
    async with running(attend, session) as terminal:
        await terminal.shows("Leave for good?")
        terminal.type(F4, "say hm", ENTER)
        await terminal.until(lambda: session.lines)
        terminal.type(keys)
        await terminal.hides("Leave for good?")
        assert session.lines == ["say hm", answer]


@pytest.mark.parametrize("line", ["web nobody", "hint please"])
async def test_a_question_stays_in_sight_while_the_session_still_wants_its_answer(line):
    session = Scripted(my_turn(invite="http://127.0.0.1/"), events.Question("Leave for good?"))
    async with running(attend, session) as terminal:
        await terminal.shows("Leave for good?")
        terminal.type(line, ENTER, ESCAPE)
        await terminal.until(lambda: session.lines == [line, "no"])


async def test_pages_open_scroll_and_close():
    async with running(attend, Scripted(my_turn())) as terminal:
        terminal.type(F1)
        await terminal.shows("preview MOVE")
        terminal.type(END)
        await terminal.shows("Ctrl-C")
        terminal.type(F2)
        await terminal.shows("─ Rules ─")
        terminal.type(ESCAPE)
        await terminal.hides("─ Rules ─")


async def test_a_hint_can_be_clicked_onto_the_command_line():
    session = Scripted(my_turn())
    move = a_move(session.snapshot)
    async with running(attend, session) as terminal:
        terminal.type(F4)
        await terminal.until(lambda: session.lines == ["hint"])
        session.tell(events.Hints((events.Hint(move, 0.62),)))
        await terminal.shows("62%")
        await terminal.click(f"  {move}".lstrip())
        await terminal.until(lambda: move in command_line(terminal))


async def test_what_cannot_be_shown_says_why():
    session = Scripted(LOBBY, Asked("board", ""))
    async with running(attend, session) as terminal:
        await terminal.shows("the game has not begun")


async def test_the_recap_has_all_since_my_last_move_and_the_log_has_all():
    news = [Told((f"Bob does thing {number}.",), mover=1) for number in range(9)]
    session = Scripted(my_turn(), Told(("Ann began.",), mover=0), *news)
    async with running(attend, session) as terminal:
        await terminal.shows("what you missed")
        terminal.type(F3)
        await terminal.shows("thing 0")
        assert "thing 8" in terminal.text and "Ann began" not in terminal.text
        terminal.type(ESCAPE)
        await terminal.hides("thing 0")
        terminal.type(PAGE_UP)
        await terminal.shows("Ann began")


async def test_the_bell_rings_once_a_turn():
    turn = events.YourTurn(0)
    mine, theirs = Told(("Ann moves.",), mover=0), Told(("Bob moves.",), mover=1)
    session = Scripted(my_turn(), turn, mine, turn, mine, theirs, turn)
    async with running(attend, session) as terminal:
        await terminal.shows("Bob moves.")
        assert terminal.written.count("\a") == 2


async def test_a_request_rings_and_is_answered_by_mouse_beside_the_clock():
    asked = my_turn(request="Bob asks", clock=events.Countdown(0, 65, running=False))
    session = Scripted(asked, events.Requested("seat", "Dan", 1, "Dan asks for Bob's seat"))
    async with running(attend, session) as terminal:
        await terminal.shows("Your turn, Ann  1:05 (stopped)")
        await terminal.click("Deny")
        await terminal.until(lambda: session.lines == ["deny"])
        assert terminal.written.count("\a") == 1


async def test_enter_skips_the_bots_and_a_refused_command_is_not_left_to_edit():
    session = Scripted(my_turn(my_turn=False, can_skip=True), events.Refused("too soon", "nudge"))
    async with running(attend, session) as terminal:
        await terminal.shows("Enter skip")
        terminal.type(ENTER)
        await terminal.until(lambda: session.lines)
        assert session.lines == [""]


async def test_it_says_whom_it_waits_for_and_what_is_wrong():
    wait = events.Wait(("Bob",), time.time() - 130)
    session = Scripted(my_turn(my_turn=False, waiting=wait, alert="Bob is silent: `drop bob`"))
    async with running(attend, session) as terminal:
        await terminal.shows("Bob is silent: drop bob")
        assert re.search(r"Waiting for Bob \(since \d\d:\d\d, 2 minutes\)", terminal.text)
        session.tell(replace(session.snapshot, connected=False))
        await terminal.shows("The connection is lost")


@pytest.mark.parametrize("name", ["**Bob**", "`Bob`", "Bob`"])
async def test_a_name_that_looks_like_markup_is_shown_as_it_is(name):
    snapshot = my_turn(seats=(ANN, Sitter(name)), alert=f"{name} is silent: `drop @1`")
    async with running(attend, Scripted(snapshot)) as terminal:
        await terminal.shows(f"{name} is silent")


async def test_nothing_of_one_person_shows_to_the_next_at_the_keyboard():
    anns = my_turn(people=(0, 1))
    bobs = replace(anns, seat=1, view=anns.view.view(1), my_turn=False)
    session = Scripted(anns, Told(("Ann draws.",), {0: ("Ann draws a secret.",)}, 0))
    async with running(attend, session) as terminal:
        await terminal.shows("Pass the keyboard to Ann")
        terminal.type(" ", "secret sent", ENTER, "secret cut", CTRL_U, "secret left")
        await terminal.shows("secret left")
        hints = events.Hints((events.Hint("secret hint", 0.5),))
        session.tell(hints)
        await terminal.shows("secret hint")

        session.tell(bobs, hints, events.Refused("secret reason", "secret line"))
        await terminal.shows("Pass the keyboard to Bob")
        terminal.written = ""
        terminal.type(ENTER, F3, PAGE_UP, "x")
        await asyncio.sleep(0.1)
        assert "Pass the keyboard to Bob" in terminal.text
        terminal.type(" ", UNDO, CTRL_Y, CTRL_P, "!", F3)
        await terminal.shows("Since your last turn")
        assert "Ann draws." in terminal.text and command_line(terminal).startswith(" > !")
        assert "secret" not in terminal.written


async def test_the_end_has_the_scores_the_final_board_and_a_rematch():
    session = Scripted(
        finished(), Told(("The last move.",)), events.Ended((31, 47), (1,), "", None)
    )
    async with running(attend, session) as terminal:
        await terminal.shows("Bob wins!")
        assert re.search("Score +31 +47", terminal.text) and "Groups" in terminal.text
        await terminal.click("final board")
        await terminal.hides("Bob wins!")
        terminal.type(F4)
        await terminal.click("Play Five Lands")
        await terminal.until(lambda: session.lines == ["rematch lands"])
        session.tell(replace(LOBBY, game="lands"))
        await terminal.shows("free seat")
        assert "The last move." not in terminal.text
        session.tell(my_turn("lands"))
        await terminal.shows("Your turn")
        assert "wins" not in terminal.text


async def test_a_small_window_says_so_and_still_takes_commands():
    session = Scripted(my_turn())
    async with running(attend, session, size=(60, 15)) as terminal:
        await terminal.shows("needs a window of 80×24")
        terminal.type("board", ENTER)
        await terminal.until(lambda: session.lines == ["board"])


async def test_escape_codes_in_other_peoples_text_do_nothing():
    evil = "\x1b]0;owned\x07\x1b[9A\x9b9B\u202e"
    snapshot = replace(LOBBY, seats=(ANN, Sitter(evil)), table=evil, alert=evil, busy=evil)
    session = Scripted(snapshot, events.Chatted(evil, evil), events.Notice(f"{evil} came"))
    async with running(attend, session) as terminal:
        await terminal.shows("came")
        for code in ("\x1b]", "\a", "\x9b", "\u202e", "^["):
            assert code not in terminal.written


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_ascii_has_nothing_else(game, size):
    async with running(attend, Scripted(my_turn(game)), size=size, ascii_only=True) as terminal:
        await terminal.shows("Your turn")
        terminal.type(F1)
        await terminal.shows("Help")
        terminal.type(END)
        await terminal.shows("Ctrl-C")
        assert terminal.written.isascii()


@pytest.mark.parametrize(("encoding", "name"), [("utf-8", "李雷"), ("latin-1", "????")])
async def test_columns_stay_straight_whatever_the_names(encoding, name):
    seats = (ANN, Sitter("李雷"), Sitter("Дмитрий"), Sitter("🎲 Zoë"))
    session = Scripted(replace(LOBBY, seats=seats))
    async with running(attend, session, encoding=encoding) as terminal:
        await terminal.shows(name)
        rows = [y for y, row in enumerate(terminal.rows) if "Remove" in row]
        cells = terminal.screen.buffer
        assert len({x for y in rows for x in range(80) if cells[y][x].data == "["}) == 1
        assert len(rows) == 3


@pytest.mark.parametrize("coloured", [True, False])
async def test_no_color_is_obeyed(coloured, monkeypatch):
    monkeypatch.delenv("PROMPT_TOOLKIT_COLOR_DEPTH", raising=False)
    monkeypatch.setenv("NO_COLOR", "" if coloured else "1")
    async with running(attend, Scripted(my_turn())) as terminal:
        await terminal.shows("Your turn")
        assert bool(COLOUR.search(terminal.written)) == coloured


async def test_ctrl_c_interrupts_and_restores_the_terminal():
    session = Scripted(LOBBY)
    async with running(attend, session) as terminal:
        assert not terminal.is_restored()
        terminal.type(CTRL_C)
        assert await terminal.result() is KeyboardInterrupt
        assert session.cancelled and terminal.is_restored()


async def test_ctrl_d_quits():
    session = Scripted(LOBBY)
    async with running(attend, session) as terminal:
        terminal.type(CTRL_D)
        await terminal.until(lambda: session.lines == ["quit"])
        session.stop()
        assert await terminal.result() is None
        assert terminal.is_restored()


async def test_a_failure_comes_through_with_the_terminal_restored():
    session = Scripted(LOBBY)
    async with running(attend, session) as terminal:
        session.stop(Failure("the disk is full"))
        with pytest.raises(Failure, match="the disk is full"):
            await terminal.result()
        assert terminal.is_restored()


async def test_a_session_that_fails_at_once_is_not_waited_for():
    session = Scripted(Snapshot())
    session.stop(Failure("the port is in use"))
    async with running(attend, session) as terminal:
        with pytest.raises(Failure, match="the port is in use"):
            await terminal.result()


async def test_cancelling_stops_the_session_and_restores_the_terminal():
    session = Scripted(LOBBY)
    async with running(attend, session) as terminal:
        terminal.task.cancel()
        await asyncio.wait([terminal.task])
        assert terminal.task.cancelled() and session.cancelled and terminal.is_restored()


async def test_a_fault_in_a_panel_leaves_the_terminal_usable(monkeypatch):
    monkeypatch.setattr("node.console.panels.shelfie.draw", lambda *_: 1 / 0)
    session = Scripted(LOBBY)
    async with running(attend, session) as terminal:
        session.tell(my_turn(seats=(ANN, BOB)))
        with pytest.raises(ZeroDivisionError):
            await terminal.result()
        assert terminal.is_restored()
