"""The table from one's own side, with the scores beside it. A card that may go is a target."""

from typing import Any

from engines.sentences import Sentence
from hearts.cards import UNSEEN, shown
from hearts.presenter import stage_of
from hearts.rules import RANKS, SEATS
from node.console.panels import Canvas, Tableau
from node.console.toolkit.canvas import fit, width

_WIDTH, _HEIGHT = 80, 17
_DIM = "class:dim"
# Clockwise from one's own seat: the middle and the row of a name, and the corner of a card.
_NAMES = ((26, 10), (9, 5), (26, 1), (43, 5))
_CARDS = ((24, 7), (18, 5), (24, 3), (30, 5))
_NAME_WIDTH, _CARD_WIDTH = 14, 5
_SIDE = 55  # where the scores begin
_HAND = 13

Board = Tableau[dict[str, Any]]


def draw(canvas: Canvas, tableau: Board) -> None:
    picture, own = Canvas(_WIDTH, _HEIGHT), tableau.seat or 0
    picture.put(1, 0, stage_of(tableau.board), "class:title")
    for place in range(SEATS):
        _seat(picture, tableau, (own + place) % SEATS, place)
    _scores(picture, tableau)
    _hand(picture, tableau, tableau.board["players"][own]["hand"])
    canvas.paste((canvas.width - _WIDTH) // 2, (canvas.height - _HEIGHT) // 2, picture)


def _seat(canvas: Canvas, tableau: Board, seat: int, place: int) -> None:
    (middle, y), player = _NAMES[place], tableau.board["players"][seat]
    name = fit(player["name"], _NAME_WIDTH)
    x = middle - width(name) // 2
    canvas.put(x, y, name, "class:mine bold" if seat == tableau.seat else "class:foe bold")
    if tableau.outline and seat == tableau.outline.mover:
        canvas.put(x - 2, y, "▶", "class:accent bold")
    if player["card"]:
        is_highest = player["name"] == tableau.board["highest"]
        _card(canvas, *_CARDS[place], player["card"], "class:warn bold" if is_highest else _DIM)
    # What is known of another's hand: cards that one has passed, or in a replay all of them.
    known = [word for word in player["hand"] if word != UNSEEN and place]
    across = RANKS if place == 2 else 4
    for row, first in enumerate(range(0, len(known), across), y + 1):
        words = known[first : first + across]
        x = middle - len(" ".join(words)) // 2
        for word in words:
            x = canvas.put(x, row, shown(word), _ink(word)) + 1


def _scores(canvas: Canvas, tableau: Board) -> None:
    board = tableau.board

    def row(y: int, name: str, points: str, total: str, style: str) -> None:
        canvas.put(_SIDE, y, fit(name, 12), style)
        for end, text in ((_SIDE + 17, points), (_SIDE + 24, total)):
            canvas.put(end - width(text), y, text, style)

    deal, total = Sentence("hearts.panel.points", "deal"), Sentence("hearts.panel.total", "total")
    row(0, "", deal, total, _DIM)
    for seat, player in enumerate(board["players"]):
        style = "class:mine bold" if seat == tableau.seat else ""
        row(1 + seat, player["name"], str(player["points"]), str(player["total"]), style)
    if board["goal"] > 1:
        ends = Sentence("hearts.panel.goal", "Lowest wins, at {goal}", goal=board["goal"])
        canvas.put(_SIDE, 5, ends, _DIM)
    if board["hearts_broken"]:
        canvas.put(_SIDE, 7, Sentence("hearts.panel.broken", "Hearts are broken"), "class:bad")
    if taker := board["last_taker"]:
        last = Sentence("hearts.panel.last", "Last trick: {name}", name=taker)
        canvas.put(_SIDE, 9, fit(last, _WIDTH - _SIDE), _DIM)
        for seat, word in enumerate(player["last_card"] for player in board["players"]):
            canvas.put(_SIDE + 4 * seat, 10, shown(word), _ink(word))


def _hand(canvas: Canvas, tableau: Board, hand: list[str]) -> None:
    """In suits, with the chosen cards raised."""
    gaps = len({word[-1] for word in hand}) - 1
    x = (_WIDTH - len(hand) * _CARD_WIDTH - 2 * gaps) // 2
    for word, following in zip(hand, [*hand[1:], UNSEEN], strict=False):
        target, is_chosen = word if word in tableau.picks else None, word in tableau.chosen
        frame = "class:good bold" if is_chosen else "class:accent" if target else _DIM
        _card(canvas, x, _HAND - is_chosen, word, frame, target)
        if word in (tableau.board["received"] or ()):
            canvas.put(x + 1, _HAND + 3, Sentence("hearts.panel.new", "new"), "class:good")
        x += _CARD_WIDTH + 2 * (word[-1] != following[-1])


def _card(canvas: Canvas, x: int, y: int, word: str, frame: str, target: str | None = None) -> None:
    box = ("╔═══╗", "║   ║", "╚═══╝") if target else ("┌───┐", "│   │", "└───┘")
    for row, line in enumerate(box, y):
        canvas.put(x, row, line, frame, target)
    if word == UNSEEN:
        canvas.put(x + 1, y + 1, "▒▒▒", "class:accent")
    else:
        canvas.put(x + 1, y + 1, shown(word).rjust(3), _ink(word), target)


def _ink(word: str) -> str:
    return "class:bad bold" if word[-1] in "dh" else "bold"
