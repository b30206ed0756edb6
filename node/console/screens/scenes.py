"""What fills the middle of the screen when there is no board to show."""

from collections.abc import Sequence

from engines.sentences import Sentence
from node.console.toolkit.blocks import in_line
from node.console.toolkit.canvas import Canvas, fit, pad, width
from node.console.toolkit.terminal import PRESS
from node.console.toolkit.widgets import (
    DIM,
    SEND,
    Row,
    Span,
    button,
    centre,
    marked,
    paragraph,
    put_rows,
    spaced,
    spinner,
    wrap_marked,
)
from node.view.answers import help_entry
from node.view.arrangements import Setting
from node.view.interludes import Button, LobbySeat, LobbyView, ResultView
from node.view.language import capital, say

_SMALLEST = (80, 24)
_LOBBY_WIDTH = 72


def draw_opening(canvas: Canvas, title: str, busy: str, now: float) -> None:
    doing = paragraph(busy or Sentence("screen.opening", "Getting ready"), canvas.width - 4)
    dots = [Span(spinner(now), "class:accent")]
    centre(canvas, [[Span(title or "nodealer", "class:title")], [], *doing, [], dots])


def fits(size: tuple[int, int]) -> bool:
    return size[0] >= _SMALLEST[0] and size[1] >= _SMALLEST[1]


def draw_too_small(canvas: Canvas, size: tuple[int, int]) -> None:
    needs = Sentence(
        "screen.too-small",
        "The board needs a window of {needed}, and this one is {size}.",
        needed="{}×{}".format(*_SMALLEST),
        size="{}×{}".format(*size),
    )
    advice = Sentence("screen.enlarge", "Make it larger, or type board for the position in words.")
    centre(canvas, [*paragraph(needs, canvas.width), *paragraph(advice, canvas.width, DIM)])


def draw_cover(canvas: Canvas, name: str) -> None:
    """The privacy screen between two people at one keyboard."""
    # The name is put in afterwards, as it has a style of its own.
    passing = say(Sentence("screen.pass", "Pass the keyboard to {name}", name="\0"))
    before, after = (Span(text, "class:title") for text in passing.split("\0"))
    rows = [
        [before, Span(name, "class:title class:accent"), after],
        [],
        [Span(Sentence("screen.look-away", "Everyone else, look away."), DIM)],
        [],
        button(Sentence("button.uncover", "I am {name}: press Space", name=name), f"{PRESS}space"),
    ]
    centre(canvas, rows)


def draw_lobby(canvas: Canvas, title: str, lobby: LobbyView) -> None:
    cells = min(canvas.width - 2, max([_LOBBY_WIDTH, *(width(i) + 2 for i in lobby.invitations)]))
    blurb = f"  {say(lobby.blurb)}"
    has_room = width(say(title) + blurb) <= (canvas.width + cells) // 2
    rows: list[Row] = [[Span(title, "class:title"), Span(blurb if has_room else "", DIM)], []]
    rows += map(_chair_row, lobby.chairs)
    for spans in ([*map(_setting, lobby.settings)], _buttons(lobby.buttons)):
        rows += [[], *([Span("  "), *row] for row in in_line(spans, cells - 2, 1))] if spans else []
    remarks = [line for remark in lobby.remarks for line in wrap_marked(remark, cells)]
    rows += [[], *map(marked, remarks)] if remarks else []
    if lobby.invitations:
        advice = Sentence("screen.invite", "Friends run nodealer and pick this table, or type:")
        rows += [[], [Span(advice)]]
        for line in lobby.invitations:
            rows += paragraph(f"  {line}", cells, "class:accent bold")
    rows = rows if len(rows) <= canvas.height else [row for row in rows if row]
    put_rows(canvas, (canvas.width - cells) // 2, max(0, (canvas.height - len(rows)) // 2), rows)


def _chair_row(chair: LobbySeat) -> Row:
    name, role = chair.name, chair.role
    buttons = spaced(([b] for b in _buttons(chair.buttons)), " ")
    if not name:
        return [Span(f"  ○ {pad(role, 33)}", DIM), *buttons]
    sitter = [Span("  ● ", "class:good"), Span(pad(name, 18), "bold"), Span(pad(role, 15), DIM)]
    detail = [Span(f"{fit(say(chair.detail), 16)} ", DIM)] if chair.detail else []
    return [*sitter, *detail, *buttons]


def _setting(setting: Setting) -> Span:
    label = help_entry(setting.title, setting.value)
    if setting.is_ours:
        return button(label, SEND + setting.word)[0]
    return Span(f"{say(label)} ", DIM)


def _buttons(buttons: Sequence[Button]) -> Row:
    return [
        span
        for label, line, main in buttons
        for span in button(label, SEND + line, "class:good bold" if main else "class:accent")
    ]


def draw_result(canvas: Canvas, result: ResultView) -> None:
    rows: list[Row] = [[Span(f"★ {say(result.verdict)} ★", "class:good bold")], []]
    rows += _score_table(result, canvas.width - 2)
    rows += [[], *paragraph(result.evening, canvas.width - 2, "bold")] if result.evening else []
    rows += [[], [Span(f"✓ {say(result.checked)}", DIM)]]
    rows += paragraph(result.suggestion, canvas.width - 2) if result.suggestion else []
    if result.buttons:
        rows += [[], *in_line(_buttons(result.buttons), canvas.width, 1)]
    centre(canvas, rows if len(rows) <= canvas.height else [row for row in rows if row])


def _score_table(result: ResultView, cells: int) -> list[Row]:
    names, parts, score = result.names, result.parts, Sentence("screen.score", "Score")
    first = max([width(score), *(width(part) for part, _ in parts)])
    column = max(5, min(max(8, *map(width, names)) + 2, (cells - first) // len(names)))

    def row(label: str, values: Sequence[object], style: str) -> Row:
        spans = [Span(pad(label, first), style)]
        for seat, value in enumerate(values):
            text = fit(str(value), column - 1)
            won = " class:good" if style and seat in result.winners else ""
            spans.append(Span(" " * (column - width(text)) + text, style + won))
        return spans

    line = [Span("─" * (first + column * len(names)), DIM)]
    body = [row(capital(part), values, "") for part, values in parts]
    total = [*[line] * bool(body), row(score, result.scores, "bold")]
    is_total = [values for _, values in parts] == [list(result.scores)]
    return [row("", names, "bold"), line, *body, *([] if is_total else total)]
