"""The full-screen console: what a session's events and a person's keys do to the screen."""

import asyncio
import time
from collections.abc import Callable, Mapping
from functools import partial

from prompt_toolkit.input import Input
from prompt_toolkit.output import Output

from engines.sentences import Explained, Sentence
from node.console.screens import controls, pages, scenes
from node.console.screens.board import Board
from node.console.screens.code import CodeScreen
from node.console.screens.command_line import CommandLine
from node.console.screens.frame import (
    LOG_TITLE,
    Surround,
    draw_frame,
    middle_height,
)
from node.console.screens.replay import open_replay
from node.console.screens.review import open_review
from node.console.toolkit.canvas import Canvas
from node.console.toolkit.picking import ARROWS, Picker
from node.console.toolkit.terminal import Action, Screen, Terminal
from node.console.toolkit.widgets import (
    SEND,
    TYPE,
    Row,
    key_hint,
)
from node.view import events
from node.view.commands import BARE_WORDS, leaves_question_open, split_command
from node.view.events import Asked, Event, Session, Snapshot
from node.view.guidance import Guidance
from node.view.language import say
from node.view.links import in_brief
from node.view.logbook import Logbook
from node.view.meaning import as_meant
from node.view.seat import SeatView, seat_view

_PLACEHOLDER = Sentence("screen.placeholder", "type here, or pick with the mouse or the arrow keys")


async def attend(
    session: Session, *, ascii_only: bool, input: Input | None = None, output: Output | None = None
) -> None:
    """Run a session on the whole terminal. Raises KeyboardInterrupt on Ctrl-C."""
    screen = TableScreen(session.submit, ascii_only=ascii_only)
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
        self,
        submit: Callable[[str], None],
        clock: Callable[[], float] = time.time,
        *,
        ascii_only: bool = False,
    ) -> None:
        super().__init__()
        self._submit = submit
        self._clock = clock
        self._ascii_only = ascii_only
        self._snapshot = Snapshot()
        self._made_from: tuple[Snapshot, str, events.Ended | None] = (self._snapshot, "", None)
        self._view = seat_view(*self._made_from)
        self._log = Logbook()
        self._board = Board()
        self._picker = Picker()
        self._line = CommandLine(self.buffer, lambda _: self._seen().completions)
        self._page: pages.Page | None = None
        self._refusal = ""
        self._question = ""
        self._ended: events.Ended | None = None
        self._final_board = False  # shown in place of the result
        self._covered = False  # by the privacy screen
        self._unanswered = False  # this person has sent nothing yet, so no answer is theirs
        self._picking = False  # the line is being changed by a pick, not by typing
        self.buffer.on_text_changed += lambda _: self._edited()

    def _seen(self) -> SeatView:
        wanted = (self._snapshot, "" if self._question else self._line.text, self._ended)
        if wanted != self._made_from:
            self._made_from, self._view = wanted, seat_view(*wanted)
        return self._view

    # Events

    def report(self, event: Event, snapshot: Snapshot) -> None:
        self._follow(snapshot)
        if isinstance(self.above, CodeScreen) and _is_wanted_at_the_table(event, snapshot):
            self.above.close()
        match event:
            case events.Serving(invite=invite, is_wanted=False):
                self._log.add(events.Notice(in_brief(invite)))
            case events.Serving() | events.SeatLink():
                self.above = CodeScreen(event, ascii_only=self._ascii_only)
            case events.Told() | events.Chatted() | events.Notice():
                self._log.add(event)
            case events.Requested(text=text):
                self._log.add(events.Notice(Sentence("log.request", "{asks}.", asks=text)))
            case events.Ended():
                self._ended = event
            case events.Question(text):
                self._question = text
            case events.Lapsed():
                self._question = ""
            case _ if self._unanswered:
                pass
            case events.Refused(message, line):
                if not self._line.text and line not in BARE_WORDS:
                    self._line.replace(line)
                self._refusal = message
            case events.Hints():
                self._open(pages.hints_page(event))
            case events.Asked():
                self._show(event)

    def calls_for_bell(self, event: Event) -> bool:
        """For a turn it rings once, and not for each of its moves."""
        is_new_turn = isinstance(event, events.YourTurn) and self._log.last_mover() != event.seat
        return (is_new_turn and not self._snapshot.lesson) or events.rings(event)

    def _follow(self, now: Snapshot) -> None:
        before, self._snapshot = self._snapshot, now
        has_moved_on = (now.phase, now.my_turn) != (before.phase, before.my_turn)
        if has_moved_on or now.lesson != before.lesson or (now.request and not before.request):
            self._refusal = ""  # or it would stand where the prompt belongs
        if events.is_another_lesson(before, now):
            self._log.forget_game()
            self._picker.forget()
        if now.phase != before.phase:
            self._question, self._final_board = "", False
            self._picker.forget()
            if before.phase == "over":
                self._log.forget_game()
                if self.above:
                    self.above.close()
                self._ended = self._page = self.above = None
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
        except Explained as refusal:
            self._refusal = refusal.reason

    def _open(self, page: pages.Page | None) -> None:
        self._page = page
        self._picker.forget()

    def _open_log(self) -> None:
        self._open(pages.log_page(LOG_TITLE, self._log.lines(self._snapshot.seat), at_end=True))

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
            "f5": partial(self._show, Asked("goal", "")),
        }
        if self._ended and self._ended.save:
            actions["f5"] = partial(open_replay, self, self._ended.save)
            actions["f6"] = partial(self._send, "review")
        if self._snapshot.lesson:
            actions["f6"] = partial(self._send, "skip")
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
            if self._page:  # or the focus would fall on whatever button lies beneath
                self._open(None)
            self._send(target.removeprefix(SEND))
        elif target.startswith(TYPE):
            self._open(None)
            self._line.replace(target.removeprefix(TYPE))
        elif self._can_pick() and (tableau := self._seen().tableau):
            self._page, self._picking = None, True
            self._line.replace(tableau.picks.get(target, self._line.text))
            self._picking = False

    def _can_pick(self) -> bool:
        return self._snapshot.my_turn and self._snapshot.view is not None and not self._question

    def _enter_picks(self, note: Guidance) -> bool:
        """Enter sends a move that is whole, unless an arrow has just led to something more."""
        picker, whole = self._picker, note.is_playable
        return bool(picker.focus) and (picker.moved or not (whole or picker.spent))

    def _enter(self) -> None:
        if self._picker.focus and self._enter_picks(self._seen().guidance):
            self._pick(self._picker.focus)
        elif self._line.text.strip() or self._question:
            self._picker.drop()
            self._send(self._line.take())
        elif self._snapshot.can_skip and not self._page:
            self._send("")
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
        line = as_meant(line, self._snapshot)
        word, rest = split_command(line)
        if not leaves_question_open(line, self._snapshot):
            self._question = ""
        self._page, self._refusal, self._unanswered = None, "", False
        if word == "replay" and self._ended and self._ended.save:
            open_replay(self, self._ended.save)
        elif word == "review" and self._ended and self._ended.save:
            open_review(self, self._ended.save, rest)
        else:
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
        snapshot, seen, note = self._snapshot, self._seen(), self._note()
        missed = key_hint("F3", Sentence("key.missed", "what you missed"), style="class:warn")
        return Surround(
            title=[seen.title, seen.table],
            asides=[f"✓ {say(checks)}" for checks in seen.checks],
            status=controls.status_row(seen.status, self._clock()),
            alert=seen.alert,
            names=snapshot.names,
            more=missed if snapshot.my_turn else (),
            log=self._log.backwards(snapshot.seat),
            note=note,
            keys=controls.key_hints(snapshot, self._ended, shows_final_board=self._final_board),
            line=self._line.text,
            cursor=self.buffer.cursor_position,
            suggestions=() if self._question or self._picker.focus else self._line.suggestions(),
            placeholder=self._placeholder(),
            buttons=self._buttons(note),
            page=self._page,
            focus=self._picker.focus,
            lesson=snapshot.lesson,
        )

    def _shows_board(self) -> bool:
        return bool(self._seen().tableau) and (self._final_board or not self._ended)

    def _middle(self, canvas: Canvas) -> Canvas:
        seen, size = self._seen(), (canvas.width, canvas.height)
        cells, rows = canvas.width, middle_height(canvas.height)
        if seen.tableau and self._shows_board() and scenes.fits(size):
            return self._board.draw(self._snapshot.listing, seen.tableau, cells, rows)
        middle = Canvas(cells, rows)
        if self._shows_board():
            scenes.draw_too_small(middle, size)
        elif seen.result:
            scenes.draw_result(middle, seen.result)
        elif seen.lobby:
            scenes.draw_lobby(middle, seen.title, seen.lobby)
        else:
            scenes.draw_opening(middle, seen.title, self._snapshot.busy, self._clock())
        return middle

    def _note(self) -> Guidance:
        if self._question:
            text = Sentence("screen.question", "{text} Type `yes` or `no`.", text=self._question)
            return Guidance("question", [text])
        if self._refusal:
            return Guidance("doubt" if self._snapshot.lesson else "refusal", [self._refusal])
        return self._seen().guidance

    def _placeholder(self) -> str:
        occupied = self._page or self._question or self._picker.focus
        return "" if occupied or not self._picker.targets else _PLACEHOLDER

    def _buttons(self, note: Guidance) -> Row:
        snapshot, line, picker = self._snapshot, self._line.text, self._picker
        if self._question:
            return controls.sending(controls.YES_OR_NO)
        if snapshot.request and not line:
            return controls.sending(controls.ALLOW_OR_DENY)
        if snapshot.lesson and not (line or picker.focus):
            return controls.sending(snapshot.lesson.buttons)
        if self._enter_picks(note):
            return controls.cancel_or_enter(controls.PICK)
        if note.is_playable:
            return controls.cancel_or_enter(controls.PLAY)
        return controls.cancel() if picker.targets and line else ()


def _is_wanted_at_the_table(event: Event, snapshot: Snapshot) -> bool:
    """By somebody else, and not merely by a game against bots that has begun."""
    has_company = sum(not sitter.bot for sitter in snapshot.seats) > len(snapshot.people)
    return events.rings(event) or (has_company and isinstance(event, events.Started))
