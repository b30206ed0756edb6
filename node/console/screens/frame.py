"""The screen at a table: a title, the board or a scene, the log, and the command line."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engines.sentences import Sentence
from node.console.log_lines import styled
from node.console.screens.lesson import lesson_rows
from node.console.screens.pages import Page
from node.console.toolkit.canvas import Canvas, width
from node.console.toolkit.picking import highlight
from node.console.toolkit.widgets import (
    DIM,
    Row,
    Span,
    key_hint,
    marked,
    paragraph,
    put_row,
    put_rows,
    row_width,
    rule,
    text_field,
    title_bar,
    wrap_marked,
)
from node.view.events import LessonView
from node.view.guidance import Guidance
from node.view.language import capital, say
from node.view.logbook import LogLine

_MOST_NOTE_ROWS = 3
_TONES = {  # a sign, and a style
    "advice": ("", DIM),
    "prompt": ("", "bold"),
    "legal": ("✓ ", "class:good"),
    "warning": ("! ", "class:warn bold"),
    "doubt": ("… ", "class:warn"),
    "refusal": ("× ", "class:bad bold"),
    "question": ("", "class:warn bold"),
    "busy": ("", "class:accent"),
}
HELP_KEY, HINT_KEY = Sentence("key.help", "help"), Sentence("key.hint", "hint")
LOG_TITLE = Sentence("page.log", "Log")


@dataclass(frozen=True)
class Surround:
    """All that is drawn round the middle of the screen."""

    title: Sequence[str]
    asides: Sequence[str]  # one goes at the right of the title, the first if it fits
    status: Row
    keys: Sequence[Row]  # most useful first
    log: Iterable[tuple[LogLine, bool]]  # from the newest line, each with whether it is news
    note: Guidance  # the prompt, or what is to be said of the line being typed
    line: str
    cursor: int
    suggestions: Sequence[str]
    page: Page | None
    alert: str = ""
    names: Sequence[str] = ()  # which the alert and the note may mention
    more: Row = ()  # takes the place of the keys if there is more news than fits
    placeholder: str = ""  # on the command line while it is empty
    buttons: Row = ()  # at its right
    focus: str | None = None
    lesson: LessonView | None = None


def middle_height(height: int) -> int:
    """17 rows of 24, and 28 of 35 to 40. The log gets most of what there is to spare."""
    if height >= 35:
        return 28 + max(0, height - 40) // 3
    return 17 + (height - 24) // 2 if height >= 24 else max(0, height - 7)


def draw_frame(canvas: Canvas, middle: Canvas, frame: Surround) -> Canvas:
    """Returns the part whose targets can be picked: the page if one is open, or the middle."""
    canvas.paste(0, 1, middle)
    title_bar(canvas, frame.title, *frame.asides)
    notes = _notes(frame, canvas.width - 2)
    top = middle.height + 1
    if frame.lesson and not frame.page:
        said = notes if frame.note.lines else []
        notes = lesson_rows(frame.lesson, said, canvas.width - 2, canvas.height - 2 - top)
        top = max(0, min(top, canvas.height - 2 - len(notes)))
        canvas.paste(0, top, Canvas(canvas.width, canvas.height - top))
    bottom = canvas.height - 1 - len(notes)
    front, keys = middle, frame.keys
    if frame.page:
        front = frame.page.draw(canvas.width, bottom - 1 - top, max(0, bottom - 2))
        top = bottom - 1
        canvas.paste(0, top - front.height, front)
    elif _draw_log(canvas, top + 1, bottom, frame.log) and frame.more:
        keys = [frame.more, *(hint for hint in keys if hint[0] != frame.more[0])]
    rule(canvas, top, frame.status, keys)
    put_rows(canvas, 1, bottom, notes)
    _command_line(canvas, frame)
    if frame.focus:
        highlight(canvas, frame.focus)
    return front


def _draw_log(canvas: Canvas, top: int, bottom: int, log: Iterable[tuple[LogLine, bool]]) -> bool:
    """The newest lines that fit. Returns whether any news did not."""
    rows: list[Row] = []
    missed = False
    for line, fresh in log:
        text, style = styled(line)
        rows[:0] = paragraph(text, canvas.width - 2, style or ("" if fresh else DIM), indent=2)
        if len(rows) > bottom - top:
            missed = fresh
            break
    put_rows(canvas, 1, top, rows[max(0, len(rows) - (bottom - top)) :])
    return missed


def _notes(frame: Surround, cells: int) -> list[Row]:
    def show(line: str, style: str) -> Row:
        """A name that looks like marks must be shown as it is, and so then are the real ones."""
        return [Span(line, style)] if any(name in whole for name in odd) else marked(line, style)

    tone, said = frame.note
    sign, style = _TONES[tone]
    text = sign + "\n  ".join(map(capital if tone in ("prompt", "legal", "warning") else say, said))
    whole, odd = say(frame.alert) + text, [name for name in frame.names if {"`", "*"} & set(name)]
    alarm = wrap_marked(frame.alert, cells - 4)[:2] if frame.alert else []
    rows: list[Row] = [[Span(" ! ", "class:alert"), *show(f" {line}", "bold")] for line in alarm]
    if rows and not text:
        return rows
    lines = [row for line in text.split("\n") for row in wrap_marked(line, cells, indent=2)]
    room = _MOST_NOTE_ROWS + 1 - max(1, len(rows))
    if len(lines) > room:
        lines[room - 1 :] = [" ".join(lines[room - 1 :])]
    return rows + [show(line, style) for line in lines]


def _command_line(canvas: Canvas, frame: Surround) -> None:
    y, end = canvas.height - 1, canvas.width - 1
    if end - row_width(frame.buttons) > width(frame.line[: canvas.width]) + 4:
        end -= row_width(frame.buttons)
        put_row(canvas, end, y, frame.buttons)
    canvas.put(1, y, ">", "class:accent bold")
    x = text_field(canvas, 3, y, frame.line, frame.cursor, end - 3)
    if frame.suggestions:
        words = [*key_hint("Tab", ""), Span(" ".join(frame.suggestions[:40]), DIM)]
        put_row(canvas, x + 3, y, words, end - x - 5)
    elif not frame.line and width(frame.placeholder) < end - x:
        put_row(canvas, x, y, [Span(frame.placeholder, DIM)])
