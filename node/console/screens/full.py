"""The full-screen console: what a session's events and a person's keys do to the screen."""

import asyncio
import time
from collections.abc import Callable, Mapping
from functools import partial

from prompt_toolkit.input import Input
from prompt_toolkit.output import Output

from node.console.screens import pages, scenes
from node.console.screens.board import Board
from node.console.screens.command_line import CommandLine, last_move, next_words
from node.console.screens.frame import Surround, draw_frame, middle_height
from node.console.screens.notes import Note, note_on, status_of
from node.console.toolkit.canvas import Canvas
from node.console.toolkit.picking import ARROWS, Picker
from node.console.toolkit.terminal import PRESS, Action, Screen, Terminal
from node.console.toolkit.widgets import SEND, TYPE, Row, button, key_hint, spaced
from node.view import captions, events
from node.view.answers import NoAnswer, panel_of
from node.view.commands import ANYWHERE, split_command
from node.view.events import Asked, Event, Session, Snapshot
from node.view.logbook import Logbook, Remark


async def attend(
    session: Session, *, ascii_only: bool, input: Input | None = None, output: Output | None = None
) -> None:
    """Run a session on the whole terminal. Raises KeyboardInterrupt on Ctrl-C."""
    screen = TableScreen(session.submit)
    terminal = Terminal(screen, ascii_only, input, output)

    def report(event: Event) -> None:
        if screen.calls_for_bell(event):
            terminal.bell()
        screen.report(event, session.snapshot)
        terminal.redraw()

    report(events.Changed())
    playing = asyncio.create_task(session.run(report))
    playing.add_done_callback(lambda _: terminal.close())
    try:
        await terminal.run()
    finally:
        playing.cancel()
        await asyncio.wait([playing])
    if not playing.cancelled():
        playing.result()


class TableScreen(Screen):
    def __init__(
        self, submit: Callable[[str], None], clock: Callable[[], float] = time.time
    ) -> None:
        super().__init__()
        self._submit = submit
        self._clock = clock
        self._snapshot = Snapshot()
        self._log = Logbook()
        self._board = Board()
        self._picker = Picker()
        self._line = CommandLine(self.buffer, lambda typed: next_words(self._snapshot, typed))
        self._page: pages.Page | None = None
        self._refusal = ""
        self._question = ""
        self._ended: events.Ended | None = None
        self._final_board = False  # shown in place of the result
        self._covered = False  # by the privacy screen
        self._unanswered = False  # this person has sent nothing yet, so no answer is theirs
        self._picking = False  # the line is being changed by a pick, not by typing
        self.buffer.on_text_changed += lambda _: self._edited()

    # Events

    def report(self, event: Event, snapshot: Snapshot) -> None:
        self._follow(snapshot)
        match event:
            case events.Told() | events.Chatted() | events.Notice():
                self._log.add(event)
            case events.Ended():
                self._ended = event
            case events.Question(text):
                self._question = text
            case _ if self._unanswered:
                pass
            case events.Refused(message, line):
                if not self._line.text:
                    self._line.replace(line)
                self._refusal = message
            case events.Hints():
                self._open(pages.hints_page(event))
            case events.Asked():
                self._show(event)

    def calls_for_bell(self, event: Event) -> bool:
        """Once a turn, not for each of its moves."""
        return isinstance(event, events.YourTurn) and self._log.last_mover() != event.seat

    def _follow(self, now: Snapshot) -> None:
        before, self._snapshot = self._snapshot, now
        if now.phase != before.phase:
            self._question, self._final_board = "", False
            self._picker.forget()
            if before.phase == "over":
                self._log.forget_game()
                self._ended = self._page = None
        shared = max(len(now.people), len(before.people)) > 1
        if now.phase != "playing":
            self._covered = False
        elif shared and (now.seat != before.seat or before.phase != "playing"):
            self._hand_over()

    def _hand_over(self) -> None:
        self._covered = self._snapshot.seat is not None
        self._unanswered = True
        self._page, self._question, self._refusal = None, "", ""
        self._line.forget()
        self._picker.forget()

    def _show(self, asked: Asked) -> None:
        try:
            self._open(pages.page_for(asked, self._snapshot, self._log))
        except NoAnswer as reason:
            self._refusal = str(reason)

    def _open(self, page: pages.Page | None) -> None:
        self._page = page
        self._picker.forget()

    def _open_log(self) -> None:
        self._open(pages.log_page("Log", self._log.lines(self._snapshot.seat), at_end=True))

    # Keys and clicks

    def takes_text(self) -> bool:
        return not self._covered

    def actions(self) -> Mapping[str, Action]:
        if self._covered:  # not Enter, which the last player may well press once too often
            return {"space": self._uncover}
        actions: dict[str, Action] = {
            "enter": self._enter,
            "escape": self._escape,
            "tab": partial(self._line.complete, 1),
            "s-tab": partial(self._line.complete, -1),
            **dict.fromkeys(("up", "c-p"), partial(self._line.recall, 1)),
            **dict.fromkeys(("down", "c-n"), partial(self._line.recall, -1)),
            "pageup": self._open_log,
            "f1": partial(self._show, Asked("help", "")),
            "f2": partial(self._show, Asked("rules", "")),
            "f3": partial(self._show, Asked("recap", "")),
            "f4": self._hint_or_board,
        }
        if not self._line.text:
            actions["c-d"] = partial(self._send, "quit")
        return actions | self._pointing_actions()

    def _pointing_actions(self) -> dict[str, Action]:
        if self._page and (self._page.overflows or not self._picker.targets):
            return self._page.actions()
        if not self._picker.targets:
            return {}
        # Left and right are for the cursor as long as a line is being typed by hand.
        typing = self._line.text and not self._picker.focus
        arrows = ("up", "down") if typing else ARROWS
        actions: dict[str, Action] = {key: partial(self._picker.move, key) for key in arrows}
        if self._picker.focus and not self._picker.spent:  # after a pick, a space is typing
            actions["space"] = partial(self._pick, self._picker.focus)
        return actions

    def click(self, target: str) -> None:
        self._picker.drop()
        self._pick(target)

    def scroll(self, rows: int) -> None:
        if self._page:
            self._page.scroll(rows)
        elif rows < 0 and not self._covered:
            self._open_log()

    def _uncover(self) -> None:
        self._covered = False

    def _edited(self) -> None:
        self._refusal = ""
        if not self._picking:
            self._picker.drop()

    def _pick(self, target: str) -> None:
        self._picker.picked()
        if target.startswith(SEND):
            self._send(target.removeprefix(SEND))
        elif target.startswith(TYPE):
            self._open(None)
            self._line.replace(target.removeprefix(TYPE))
        elif self._can_pick():
            earlier, move = last_move(self._line.text)
            self._page, self._picking = None, True
            self._line.replace(earlier + panel_of(self._snapshot).pick(move, target))
            self._picking = False

    def _can_pick(self) -> bool:
        return self._snapshot.my_turn and self._snapshot.view is not None and not self._question

    def _enter_picks(self, note: Note) -> bool:
        """Enter sends a move that is whole, unless an arrow has just led to something more."""
        picker = self._picker
        return bool(picker.focus) and (picker.moved or not (note.legal or picker.spent))

    def _enter(self) -> None:
        if self._picker.focus and self._enter_picks(note_on(self._snapshot, self._line.text)):
            self._pick(self._picker.focus)
        elif self._line.text.strip() or self._question:
            self._picker.drop()
            self._send(self._line.take())
        else:
            self._open(None)

    def _escape(self) -> None:
        if self._page:
            self._open(None)
        elif self._question:
            self._send("no")
        else:
            self._line.clear()
            self._edited()

    def _hint_or_board(self) -> None:
        if self._ended:
            self._final_board = not self._final_board
            self._open(None)
        elif not self._question:
            self._send("hint")

    def _send(self, line: str) -> None:
        if split_command(line)[0] not in (command.word for command in ANYWHERE):
            self._question = ""
        self._page, self._refusal, self._unanswered = None, "", False
        self._submit(line)

    # Drawing

    def moment(self) -> object:
        snapshot = self._snapshot
        spinning = snapshot.busy or snapshot.phase == "opening"
        return int(self._clock() * (4 if spinning else 1 if snapshot.waiting else 0))

    def draw(self, canvas: Canvas) -> None:
        snapshot = self._snapshot
        if self._covered and snapshot.seat is not None:
            scenes.draw_cover(canvas, snapshot.names[snapshot.seat])
            return
        middle = self._middle(canvas)
        if not self._page:
            self._picker.aim(middle if self._can_pick() or not self._shows_board() else None)
        front = draw_frame(canvas, middle, self._frame())
        if self._page:
            self._picker.aim(front)

    def _frame(self) -> Surround:
        snapshot, note = self._snapshot, self._note()
        title = captions.game_title(snapshot.game, snapshot.variant)
        checks = (snapshot.rolls + snapshot.shuffles) * (snapshot.phase != "lobby")
        return Surround(
            title=[title, snapshot.table and f"table {snapshot.table}"],
            aside=f"✓ dice and shuffles checked ({checks})" if checks else "",
            status=status_of(snapshot, self._clock()),
            alert=snapshot.alert if snapshot.connected else captions.CONNECTION_LOST,
            names=snapshot.names,
            more=key_hint("F3", "what you missed", style="class:warn") if snapshot.my_turn else (),
            log=self._log.backwards(snapshot.seat),
            note=note.line,
            keys=self._key_hints(),
            line=self._line.text,
            cursor=self.buffer.cursor_position,
            suggestions=() if self._question or self._picker.focus else self._line.suggestions(),
            placeholder=self._placeholder(),
            buttons=self._buttons(note),
            page=self._page,
            focus=self._picker.focus,
        )

    def _shows_board(self) -> bool:
        snapshot = self._snapshot
        seated = snapshot.phase in ("playing", "over") and snapshot.view is not None
        return seated and (self._final_board or not self._ended)

    def _middle(self, canvas: Canvas) -> Canvas:
        snapshot, size = self._snapshot, (canvas.width, canvas.height)
        cells, rows = canvas.width, middle_height(canvas.height)
        if self._shows_board() and scenes.fits(size):
            typed = last_move(self._line.text)[1] if self._can_pick() else ""
            return self._board.draw(panel_of(snapshot), cells, rows, typed)
        middle = Canvas(cells, rows)
        if self._shows_board():
            scenes.draw_too_small(middle, size)
        elif self._ended:
            scenes.draw_result(middle, snapshot, self._ended, panel_of(snapshot).breakdown())
        elif snapshot.phase == "lobby":
            scenes.draw_lobby(middle, snapshot)
        else:
            scenes.draw_opening(middle, snapshot, self._clock())
        return middle

    def _note(self) -> Note:
        if self._question:
            return Note(Remark(f"{self._question} Type `yes` or `no`.", "class:warn bold"))
        if self._refusal:
            return Note(Remark(f"× {self._refusal}", "class:bad bold"))
        return note_on(self._snapshot, self._line.text)

    def _key_hints(self) -> list[Row]:
        hints = [key_hint("F1", "help"), key_hint("F2", "rules")]
        if self._ended:
            hints.insert(0, key_hint("F4", "result" if self._final_board else "final board"))
        elif self._snapshot.my_turn:
            hints += [key_hint("F3", "recap"), key_hint("F4", "hint")]
        return [*hints, key_hint("PgUp", "log", "pageup")]

    def _placeholder(self) -> str:
        if self._page or self._question or self._picker.focus or not self._picker.targets:
            return ""
        return "type here, or pick with the mouse or the arrow keys"

    def _buttons(self, note: Note) -> Row:
        if self._question:
            return spaced([button("Yes", f"{SEND}yes"), button("No", f"{SEND}no")])
        cancel, picks = key_hint("Esc", "cancel", "escape"), self._enter_picks(note)
        if not (picks or note.legal):
            return cancel if self._picker.targets and self._line.text else ()
        label = "Enter: pick" if picks else "Enter: play it"
        return spaced([cancel, button(label, f"{PRESS}enter", "class:good bold")])
