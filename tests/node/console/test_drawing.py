"""Text and canvases keep their columns, and no size or key upsets a screen."""

import asyncio
import random
from xml.etree import ElementTree

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from benchmarks.picture import screenshot, svg
from benchmarks.seeded import SeededGame
from engines import GAMES, rules_text
from node.console.screens.full import TableScreen
from node.console.screens.pages import rules_page
from node.console.screens.start import StartScreen
from node.console.toolkit.canvas import Canvas, fit, width
from node.console.toolkit.picking import ARROWS, Picker
from node.console.toolkit.text import ascii_drawing, encodable, harmless, wrap
from node.console.toolkit.widgets import title_bar
from node.view import events
from node.view.history import History
from tests.node.console.panels.drawn import drawn, pick, presented
from tests.node.console.scripted import ANN, BOB, LOBBY, finished, my_turn

TEXT = st.text(st.sampled_from("ab 李🎲é\u0301\x1b\n♥-") | st.characters(), max_size=60)
SIZES = st.tuples(st.integers(1, 130), st.integers(1, 45))


@given(TEXT, st.integers(4, 30))
def test_wrapping_loses_no_letter_and_overruns_no_row(text, cells):
    rows = wrap(text, cells)
    assert all(width(row) <= cells for row in rows)
    assert "".join("".join(rows).split()) == "".join(harmless(text).split())


@given(st.lists(st.tuples(st.integers(-3, 12), TEXT), max_size=5))
def test_a_row_is_as_wide_as_its_canvas_whatever_is_put_on_it(writings):
    canvas = Canvas(10, 1)
    for x, text in writings:
        canvas.put(x, 0, text)
    row = "".join(cell.text for cell in canvas.rows[0])
    assert width(row) == 10 and harmless(row) == row


@given(TEXT, st.integers(-2, 20))
def test_text_is_cut_to_fit(text, cells):
    assert width(fit(text, cells)) <= max(0, cells)


@given(TEXT, st.sampled_from(["ascii", "latin-1", "cp437", "utf-8"]))
def test_stand_ins_are_as_wide_as_what_they_stand_for(text, encoding):
    shown = encodable(text, encoding)
    assert shown.encode(encoding).decode(encoding) == shown and width(shown) == width(text)


def test_an_accent_stays_on_its_letter():
    canvas = Canvas(5, 1)
    canvas.put(0, 0, "e\u0301a")
    assert canvas.lines() == ["e\u0301a"]


def test_every_sign_that_panels_may_use_has_one_in_ascii():
    signs = "♠♥♦♣★·×…→←↑↓▲▼▶◀●○■□█░▒▓✓" + "".join(map(chr, range(0x2500, 0x2580)))
    assert ascii_drawing(signs).isascii() and len(ascii_drawing(signs)) == len(signs)


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_page_has_every_word_of_the_rules(game):
    def letters(lines):
        return "".join(filter(str.isalnum, "".join(lines)))

    markdown = rules_text(game).splitlines()
    shown = rules_page(markdown).draw(80, 1, 10_000).lines()[1:-1]
    expected = [line for line in markdown if not line.startswith("```")]
    assert letters(shown) == letters(expected)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("size", [(80, 17), (120, 28)])
def test_the_arrow_keys_reach_every_target(game, size):
    table, rng = SeededGame(game, (ANN, BOB), seed=3), random.Random(3)
    list(table.deal())
    for _ in range(30):
        if (seat := table.state.mover) is None:
            break
        panel = presented(game, table.state.view(seat), ["Ann", "Bob"], seat, [False, False])
        typed = ""
        for _ in range(2):
            canvas = drawn(panel, typed, size)
            assert _reachable(canvas) == canvas.targets()
            if canvas.targets():
                typed = pick(panel, typed, rng.choice(sorted(canvas.targets())))
        list(table.play(rng.choice(table.state.moves())))


def _reachable(canvas):
    picker = Picker()
    picker.aim(canvas)
    found = list(picker.targets)[:1]
    for target in found:
        for arrow in ARROWS:
            picker.focus = target
            picker.move(arrow)
            found += [picker.focus] * (picker.focus not in found)
    return set(found)


def _table(snapshot, *happenings):
    screen = TableScreen(lambda line: None)
    for event in (events.Chatted("李雷", "hello " * 40), *happenings):
        screen.report(event, snapshot)
    return screen


SCREENS = {
    "start": lambda: StartScreen(
        "Ann", [], list, lambda _: History([], [], {}, []), "trouble " * 30
    ),
    "opening": lambda: _table(events.Snapshot()),
    "lobby": lambda: _table(LOBBY),
    "end": lambda: _table(finished(), events.Ended((1, 2), (1,), "", None)),
    **{game: lambda game=game: _table(my_turn(game, alert="trouble " * 30)) for game in GAMES},
}


@pytest.mark.parametrize("name", SCREENS)
@settings(max_examples=25, phases=[Phase.generate])  # shrinking a failure takes minutes
@given(st.lists(st.tuples(SIZES | st.just((80, 24)), TEXT, st.integers(0, 999)), max_size=12))
def test_any_size_text_key_and_click_leaves_a_whole_screen(name, steps):
    asyncio.run(_maul(SCREENS[name](), steps))


async def _maul(screen, steps):
    """In an event loop, as a key may start slow work."""
    for size, text, choice in steps:
        canvas = Canvas(*size)
        screen.draw(canvas)
        assert [width("".join(cell.text for cell in row)) for row in canvas.rows] == [
            size[0]
        ] * size[1]
        x, y = canvas.cursor or (0, 0)
        assert 0 <= x < size[0] and 0 <= y < size[1]
        actions = list(screen.actions().values())
        targets = sorted(target for target in canvas.targets() if not target.startswith("press:"))
        if choice % 4 == 0 and targets:
            screen.click(targets[choice % len(targets)])
        elif choice % 4 == 1 and screen.takes_text():
            screen.buffer.insert_text(text)
        else:
            actions[choice % len(actions)]()


def test_the_picture_is_an_svg_of_the_real_screen():
    picture = ElementTree.fromstring(svg(screenshot("shelfie", rounds=3, seed=1)))
    assert "Yourturn,Ann" in "".join(picture.itertext())


@pytest.mark.parametrize(
    ("title", "table", "aside"),
    [
        ("My Shelfie", " · table 3fa9c1", "✓ dice and shuffles checked (3)"),
        ("Crazy Development (original)", " · table 3fa9c1", "✓ checked (3)"),
        ("Crazy Development (original, tame-jokers)", "", "✓ checked (3)"),
    ],
)
def test_the_title_bar_shows_the_variants_whole_and_what_was_checked(title, table, aside):
    canvas = Canvas(80, 1)
    title_bar(canvas, [title, "table 3fa9c1"], "✓ dice and shuffles checked (3)", "✓ checked (3)")
    (line,) = canvas.lines()
    assert line.split() == f"nodealer · {title}{table} {aside}".split()
