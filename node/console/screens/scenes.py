"""What fills the middle of the screen when there is no board to show."""

from collections.abc import Sequence

from ai.levels import LEVELS
from engines import GAMES
from engines.seats import write_seat
from node.console.toolkit.canvas import Canvas, fit, pad, width
from node.console.toolkit.terminal import PRESS
from node.console.toolkit.widgets import (
    DIM,
    SEND,
    Row,
    Span,
    button,
    centre,
    paragraph,
    put_rows,
    spaced,
    spinner,
)
from node.view import captions
from node.view.events import Ended, Sitter, Snapshot

_SMALLEST = (80, 24)
_LOBBY_WIDTH = 72


def draw_opening(canvas: Canvas, snapshot: Snapshot, now: float) -> None:
    title = captions.game_title(snapshot.game, snapshot.variant) or "nodealer"
    doing = paragraph(snapshot.busy or "Getting ready", canvas.width - 4)
    centre(
        canvas, [[Span(title, "class:title")], [], *doing, [], [Span(spinner(now), "class:accent")]]
    )


def fits(size: tuple[int, int]) -> bool:
    return size[0] >= _SMALLEST[0] and size[1] >= _SMALLEST[1]


def draw_too_small(canvas: Canvas, size: tuple[int, int]) -> None:
    needs = "The board needs a window of {}×{}, and this one is {}×{}.".format(*_SMALLEST, *size)
    advice = "Make it larger, or type board for the position in words."
    centre(canvas, [*paragraph(needs, canvas.width), *paragraph(advice, canvas.width, DIM)])


def draw_cover(canvas: Canvas, name: str) -> None:
    """The privacy screen between two people at one keyboard."""
    rows = [
        [Span("Pass the keyboard to ", "class:title"), Span(name, "class:title class:accent")],
        [],
        [Span("Everyone else, look away.", DIM)],
        [],
        button(f"I am {name}: press Space", f"{PRESS}space"),
    ]
    centre(canvas, rows)


def draw_lobby(canvas: Canvas, snapshot: Snapshot) -> None:
    cells = min(
        canvas.width - 2, max([_LOBBY_WIDTH, *(width(i) + 2 for i in snapshot.invitations)])
    )
    listing = GAMES.get(snapshot.game)
    title = Span(captions.game_title(snapshot.game, snapshot.variant), "class:title")
    rows: list[Row] = [[title, Span(f"  {listing.blurb}" if listing else "", DIM)], []]
    rows += [_seat_row(snapshot, seat) for seat in range(len(snapshot.seats))]
    if snapshot.hosting:
        rows += [[], [Span("  "), *button("Start now", f"{SEND}start", "class:good bold")]]
    if snapshot.invitations:
        rows += [[], [Span("Friends run nodealer and pick this table, or type:")]]
        for line in snapshot.invitations:
            rows += paragraph(f"  {line}", cells, "class:accent bold")
    put_rows(canvas, (canvas.width - cells) // 2, max(0, (canvas.height - len(rows)) // 2), rows)


def _seat_row(snapshot: Snapshot, seat: int) -> Row:
    sitter = snapshot.seats[seat]
    if sitter.name:
        host = "host (you)" if snapshot.hosting else "host"
        role = captions.role(sitter) if seat else host
        row = [
            Span("  ● ", "class:good"),
            Span(pad(sitter.name, 18), "bold"),
            Span(pad(role, 14), DIM),
        ]
    else:
        row = [Span(f"  ○ {pad('free seat', 32)}", DIM)]
    return [*row, *spaced(_seat_buttons(snapshot, seat, sitter), " ")]


def _seat_buttons(snapshot: Snapshot, seat: int, sitter: Sitter) -> list[Row]:
    if not snapshot.hosting or seat == 0:
        return []
    if not sitter.name:
        first_free = snapshot.names.index("") == seat
        return [button("Add a bot", f"{SEND}add")] if first_free else []
    seated = [name for name in snapshot.names if name]
    name = write_seat(seated.index(sitter.name), seated)
    remove = button("Remove", f"{SEND}remove {name}")
    if not sitter.bot:
        return [remove]
    levels = list(LEVELS)
    at = levels.index(sitter.level) if sitter.level in levels else -1
    level = levels[(at + 1) % len(levels)]
    return [button(f"Make it {level}", f"{SEND}level {name} {level}"), remove]


def draw_result(
    canvas: Canvas, snapshot: Snapshot, ended: Ended, parts: Sequence[tuple[str, Sequence[int]]]
) -> None:
    verdict = captions.verdict(snapshot.names, ended.winners)
    rows: list[Row] = [[Span(f"★ {verdict} ★", "class:good bold")], []]
    rows += _score_table(snapshot.names, ended, parts, canvas.width - 2)
    rows += [[], [Span(f"✓ {captions.checked(snapshot)}", DIM)]]
    if snapshot.people:
        others = [
            button(f"Play {listing.title}", f"{SEND}rematch {game}")
            for game, listing in GAMES.items()
            if game != snapshot.game and len(snapshot.seats) in listing.players
        ]
        again = button("Play again", f"{SEND}rematch", "class:good bold")
        rows += [[], spaced([again, *others, button("Quit", f"{SEND}quit")], " ")]
    centre(canvas, rows if len(rows) <= canvas.height else [row for row in rows if row])


def _score_table(
    names: Sequence[str], ended: Ended, parts: Sequence[tuple[str, Sequence[int]]], cells: int
) -> list[Row]:
    first = max([len("Score"), *(width(part) for part, _ in parts)])
    column = max(5, min(max(8, *map(width, names)) + 2, (cells - first) // len(names)))

    def row(label: str, values: Sequence[object], style: str) -> Row:
        spans = [Span(pad(label, first), style)]
        for seat, value in enumerate(values):
            text = fit(str(value), column - 1)
            won = " class:good" if style and seat in ended.winners else ""
            spans.append(Span(" " * (column - width(text)) + text, style + won))
        return spans

    line = [Span("─" * (first + column * len(names)), DIM)]
    body = [row(captions.capital(part), values, "") for part, values in parts]
    total = [line, row("Score", ended.scores, "bold")]
    is_total = [tuple(values) for _, values in parts] == [ended.scores]
    return [row("", names, "bold"), line, *body, *([] if is_total else total)]
