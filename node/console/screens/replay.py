"""A recorded game on the whole terminal."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from engines.sentences import Explained, Sentence
from node.console.screens import pages, scenes
from node.console.screens.board import Board
from node.console.screens.command_line import CommandLine
from node.console.screens.frame import (
    HELP_KEY,
    HINT_KEY,
    LOG_TITLE,
    Surround,
    draw_frame,
    middle_height,
)
from node.console.screens.pending import Pending
from node.console.toolkit.canvas import Canvas
from node.console.toolkit.terminal import Action, Screen
from node.console.toolkit.widgets import Span, key_hint
from node.failure import Failure
from node.saves.reader import read_saved
from node.view.answers import COMMANDS_HEADING, in_own_words
from node.view.commands import split_command
from node.view.events import Hints
from node.view.guidance import Guidance
from node.view.language import say
from node.view.logbook import LogLine
from node.view.reel import COMMANDS, ENDS, Reel, Replay

_KEYS_HELP = (
    ("→ ←", Sentence("replay.keys.step", "forward and back; so does the mouse wheel")),
    ("↓ ↑", Sentence("replay.keys.leap", "ten moves at a time")),
    ("Home, End", ENDS),
    ("F1, F2, F3, F4", Sentence("replay.keys.pages", "help, rules, the next player's side, hint")),
    ("PgUp", Sentence("replay.keys.log", "the log so far")),
    ("Esc", Sentence("replay.keys.escape", "close a page, or stop")),
)
_KEYS = (
    ("←", Sentence("key.back", "back"), "left"),
    ("→", Sentence("key.next", "next"), "right"),
    ("F1", HELP_KEY, "f1"),
    ("F3", Sentence("key.side", "side"), "f3"),
    ("F4", HINT_KEY, "f4"),
    ("Esc", Sentence("page.close", "close"), "escape"),
)
_ADVICE = Sentence(
    "replay.keys.advice", "Step with the arrow keys, or type a move's number to jump to it."
)


def open_replay(below: Screen, save: Path) -> None:
    """Above another screen, which it returns to."""

    def read() -> Replay:
        from node.saves.recording import Recording  # it loads numba

        return Recording(read_saved(save))

    below.above = Pending(
        below, Sentence("replay.opening", "Opening the replay"), read, ReplayScreen
    )


class ReplayScreen(Screen):
    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._reel = Reel(replay)
        self._board = Board()
        self._line = CommandLine(self.buffer, self._next_words)
        self._page: pages.Page | None = None
        self._refusal = ""
        self._thinking: tuple[int, asyncio.Task[Hints | Failure]] | None = None
        self._pointed_out: tuple[int, Sequence[str]] = (0, ())

    def point_out(self, position: int, seat: int, lines: Sequence[str]) -> None:
        """Go there, on that seat's side. The lines are shown whenever that position is."""
        self._reel.index, self._reel.seat = position, seat
        self._pointed_out = (position, lines)

    def actions(self) -> Mapping[str, Action]:
        actions: dict[str, Action] = {
            "enter": self._enter,
            "escape": self._escape,
            "tab": partial(self._line.complete, 1),
            "pageup": self._open_log,
            "f1": partial(self._obey, "help"),
            "f2": partial(self._obey, "rules"),
            "f3": self._reel.next_seat,
            "f4": partial(self._obey, "hint"),
        }
        if not self._line.text:
            moves = {"right": "next", "space": "next", "left": "back", "down": "next 10"}
            moves |= {"up": "back 10", "home": "start", "end": "end", "c-d": "quit"}
            actions |= {key: partial(self._obey, line) for key, line in moves.items()}
        return actions | (self._page.actions() if self._page else {})

    def scroll(self, rows: int) -> None:
        if self._page:
            self._page.scroll(rows)
        else:
            self._obey("next" if rows > 0 else "back")

    def _next_words(self, typed: str) -> list[str]:
        if typed.strip():
            return self._reel.names if len(typed.split()) == 1 and "seat" in typed else []
        return [word.split()[0] for usage, _ in COMMANDS for word in usage.split(", ")]

    def _enter(self) -> None:
        line = self._line.text
        if self._page and not line:
            self._page = None
            return
        self._obey(line)
        if not self._refusal:
            self._line.clear()

    def _escape(self) -> None:
        self.finished = not (self._page or self._line.text)
        self._page, self._refusal = None, ""
        self._line.clear()

    def _obey(self, line: str) -> None:
        self._page, self._refusal = None, ""
        try:
            self._carry_out(self._reel.as_meant(line))
        except Explained as refusal:
            self._refusal = refusal.reason

    def _carry_out(self, line: str) -> None:
        reel, (word, rest) = self._reel, split_command(line)
        match word:
            case "quit":
                self.finished = True
            case "help":
                keys = Sentence("page.keys", "Keys")
                commands = in_own_words(COMMANDS, "")
                self._page = pages.help_page([(keys, _KEYS_HELP), (COMMANDS_HEADING, commands)])
            case "rules":
                self._page = pages.rules_page(reel.rules())
            case "board":
                title = Sentence("page.board", "Board")
                self._page = pages.text_page(title, reel.presenter().spoken())
            case "look":
                title = Sentence("page.look", "Look {argument}", argument=rest)
                self._page = pages.text_page(title, reel.presenter().look(rest))
            case "hint" if not self._thinking:
                task = asyncio.create_task(asyncio.to_thread(self._hints, reel.index))
                self._thinking = (reel.index, task)
            case "hint":
                pass
            case _:
                reel.obey(line)

    def _hints(self, index: int) -> Hints | Failure:
        try:
            return self._reel.replay.hints(index)
        except Failure as failure:
            return failure

    def _collect_hints(self) -> None:
        if not self._thinking or not self._thinking[1].done():
            return
        (index, task), self._thinking = self._thinking, None
        if isinstance(hints := task.result(), Failure):
            self._refusal = hints.reason
        elif index == self._reel.index:
            self._page = pages.hints_page(hints)

    def _open_log(self) -> None:
        self._page = pages.log_page(LOG_TITLE, [line for line, _ in self._log()][::-1], at_end=True)

    def _log(self) -> Iterator[tuple[LogLine, bool]]:
        reel = self._reel
        for text in reversed(reel.outcome()):
            yield LogLine(text, "outcome"), True
        for index in range(reel.index, -1, -1):
            for text in reversed(reel.replay.positions[index].lines):
                yield LogLine(text), index == reel.index

    def moment(self) -> object:
        self._collect_hints()
        return self._thinking, self._page, self._refusal

    def draw(self, canvas: Canvas) -> None:
        reel, size = self._reel, (canvas.width, canvas.height)
        middle = Canvas(canvas.width, middle_height(canvas.height))
        if scenes.fits(size):
            tableau = reel.presenter().tableau("")
            middle = self._board.draw(reel.listing, tableau, middle.width, middle.height)
        else:
            scenes.draw_too_small(middle, size)
        name = "" if reel.seat is None else reel.names[reel.seat]
        frame = Surround(
            title=[reel.listing.title, Sentence("replay.title", "replay")],
            asides=[name and Sentence("replay.side", "from {name}'s side", name=name)],
            status=[Span(f" {say(reel.place())} ", "bold")],
            log=self._log(),
            note=self._note(),
            keys=[key_hint(*key) for key in _KEYS],
            line=self._line.text,
            cursor=self.buffer.cursor_position,
            suggestions=self._line.suggestions(),
            page=self._page,
        )
        draw_frame(canvas, middle, frame)

    def _note(self) -> Guidance:
        if self._refusal:
            return Guidance("refusal", [self._refusal])
        if self._thinking:
            return Guidance("busy", [Sentence("replay.thinking", "Thinking…")])
        position, lines = self._pointed_out
        return Guidance("advice", [*lines] if lines and position == self._reel.index else [_ADVICE])
