"""A lesson's words, in the rows between the board and the command line."""

from node.console.toolkit.widgets import Row, Span, marked, wrap_marked
from node.view.events import LessonView


def lesson_rows(lesson: LessonView, note: list[Row], cells: int, room: int) -> list[Row]:
    """The text, the task, and any note on a move, to which the text gives way if room is short.

    What is still too long for the room is to cover the board, and not to be cut.
    """
    text = [marked(line) for line in wrap_marked(lesson.text, cells)]
    style = "bold" if lesson.moves else "class:dim"
    task: list[Row] = [
        [Span("  " if row else "▶ ", "class:accent"), *marked(line, style)]
        for row, line in enumerate(wrap_marked(lesson.task, cells - 2))
    ]
    is_crowded = note and len(text) + len(task) + len(note) > room
    return [*([] if is_crowded else text), *task, *note]
