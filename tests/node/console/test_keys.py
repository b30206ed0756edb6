"""What terminals send for keys that prompt-toolkit does not know, and for pasted text."""

import pytest

from node.console.screens.full import attend
from tests.node.console.emulator import ENTER, ESCAPE, running
from tests.node.console.scripted import Scripted
from tests.node.console.test_full import LOBBY


async def sent_by(*keys):
    session = Scripted(LOBBY)
    async with running(attend, session) as terminal:
        terminal.type(*keys)
        await terminal.until(lambda: session.lines)
    return session.lines


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


ENTERS = {
    "the keypad's, and Konsole's with Shift": "\x1bOM",
    "the keypad's with Shift": "\x1bO2M",
    "with Shift, by modifyOtherKeys": "\x1b[27;2;13~",
    "with Alt, by modifyOtherKeys": "\x1b[27;3;13~",
    "with Shift, by kitty's protocol": "\x1b[13;2u",
    "the keypad's, by kitty's protocol": "\x1b[57414;129u",
    "with Alt": "\x1b\r",
    "a line feed with Alt": "\x1b\n",
}


@pytest.mark.parametrize("enter", ENTERS.values(), ids=ENTERS)
async def test_every_enter_sends_the_line(enter):
    assert await sent_by("say hi", enter) == ["say hi"]


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("\x1bOq\x1bOm\x1bOy", "say a1-9b"),  # the keypad, in application mode
        ("\x1b[32;2u", "say a b"),  # Shift-Space
        ("\x1b[127;2u", "say b"),  # Shift-Backspace
        ("\x1b[O\x1b[I", "say ab"),  # the window loses the focus, and gets it back
        ("\x1b[15;3~\x1b[57376u\x1b[3$\x1b[11^\x1bOE", "say ab"),  # keys that mean nothing here
        ("\x1bz", "say azb"),  # Alt-Z
        ("\x1b[1;2H", "bsay a"),  # Shift-Home
    ],
)
async def test_no_other_key_wipes_the_line_or_leaves_its_sequence_on_it(keys, line):
    assert await sent_by("say a", keys, "b", ENTER) == [line]


async def test_escape_clears_the_line_even_if_it_is_pressed_twice():
    async with running(attend, Scripted(LOBBY)) as terminal:
        terminal.type("say hi")
        await terminal.shows("say hi")
        terminal.type(ESCAPE, ESCAPE)
        await terminal.hides("say hi")


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (pasted("a 1\nb 2\r\n\r\nc 3;\rend\n"), "a 1; b 2; c 3; end"),
        (pasted("\n start \r\n"), "start"),
        ("a 1" + pasted("\nb 2"), "a 1; b 2"),
        ("say" + pasted(" hi"), "say hi"),
    ],
)
async def test_a_pasted_newline_acts_as_a_semicolon(keys, line):
    assert await sent_by(keys, ENTER) == [line]
