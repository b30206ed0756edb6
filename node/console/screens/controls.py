"""What is offered round a table's board: the status, the function keys and the buttons."""

from collections.abc import Iterable

from engines.sentences import Sentence
from node.console.screens.frame import HELP_KEY, HINT_KEY
from node.console.screens.review import TITLE as REVIEW
from node.console.toolkit.terminal import PRESS
from node.console.toolkit.widgets import DIM, SEND, Row, Span, button, key_hint, spaced, spinner
from node.view.events import Ended, Snapshot
from node.view.language import say
from node.view.seat import StatusLine

YES_OR_NO = (Sentence("button.yes", "Yes"), "yes"), (Sentence("button.no", "No"), "no")
ALLOW_OR_DENY = (
    (Sentence("button.allow", "Allow"), "allow"),
    (Sentence("button.deny", "Deny"), "deny"),
)
PICK, PLAY = Sentence("button.pick", "Enter: pick"), Sentence("button.play", "Enter: play it")
_SKIP = Sentence("key.skip", "skip")


def status_row(status: StatusLine, now: float) -> Row:
    sign, style = ("▶ ", "class:turn") if status.your_turn else ("", "bold")
    row = [Span(f" {sign}{say(status.text)} ", style)] if status.text else []
    if status.clock:
        row.append(Span(f" {say(status.clock)} ", "class:alert" if status.is_urgent else "bold"))
    if status.busy:
        row += [Span(f" {say(status.busy)} "), Span(f"{spinner(now)} ", "class:accent")]
    if waited := status.waited(now):
        row.append(Span(f"({say(waited)}) ", DIM))
    return row


def key_hints(snapshot: Snapshot, ended: Ended | None, *, shows_final_board: bool) -> list[Row]:
    """The most useful first, as the last may not fit."""
    hints = [key_hint("F1", HELP_KEY), key_hint("F2", Sentence("key.rules", "rules"))]
    if snapshot.phase == "playing":
        hints.insert(1, key_hint("F5", Sentence("key.goal", "goal")))
    if ended:
        result, board = Sentence("key.result", "result"), Sentence("key.board", "final board")
        hints.insert(0, key_hint("F4", result if shows_final_board else board))
        if ended.save:
            hints[:0] = [key_hint("F5", Sentence("replay.title", "replay")), key_hint("F6", REVIEW)]
    elif snapshot.lesson:
        return [*[key_hint("F4", HINT_KEY)] * snapshot.my_turn, key_hint("F6", _SKIP), *hints]
    elif snapshot.my_turn:
        hints += [key_hint("F3", Sentence("key.recap", "recap")), key_hint("F4", HINT_KEY)]
    elif snapshot.can_skip:
        hints.insert(0, key_hint("Enter", _SKIP))
    return [*hints, key_hint("PgUp", Sentence("key.log", "log"), "pageup")]


def sending(choices: Iterable[tuple[str, str]]) -> Row:
    """A button for each label, which sends the line that goes with it."""
    return spaced(button(label, SEND + line) for label, line in choices)


def cancel() -> Row:
    return key_hint("Esc", Sentence("key.cancel", "cancel"), "escape")


def cancel_or_enter(label: str) -> Row:
    return spaced([cancel(), button(label, f"{PRESS}enter", "class:good bold")])
