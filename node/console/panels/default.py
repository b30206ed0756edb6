"""The picture of a game that has no panel: the players, the table, one's hand, and the moves."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from engines.sentences import Sentence
from node.console.toolkit.blocks import Block, in_line, side_by_side
from node.console.toolkit.canvas import Canvas, fit, pad, width
from node.console.toolkit.widgets import DIM, Row, Span, paragraph, put_rows, row_width
from node.view.captions import BOT, YOU, YOUR_HAND
from node.view.language import say
from node.view.outline import Detail, Outline, ShownCard, face_down
from node.view.tableau import Tableau

_WIDEST, _WIDEST_KEY = 100, 20
_MOST_BOXES = 8  # of one pile on the table
_MOST_BACKS = 15
_MORE = [Span(Sentence("outline.more", "… type board to read the rest"), DIM)]
_MORE_MOVES = [Span(Sentence("outline.more-moves", "… type moves for more"), DIM)]


def draw(canvas: Canvas, tableau: Tableau[Any]) -> None:
    assert tableau.outline
    cells = min(canvas.width - 2, _WIDEST)
    layout = _OutlineLayout(tableau, tableau.outline, cells)
    buttons = _cut(layout.buttons(), canvas.height // 4, _MORE_MOVES)
    room = canvas.height - max(3, len(buttons))  # so that nothing shifts as the turn goes round
    for big_hand, big_table in product((True, False), repeat=2):
        hand, table, seats = layout.hand(big_hand), layout.table(big_table), layout.seats()
        if len(seats + table + hand) <= room:
            break
    hand = _cut(hand, room // 2, _MORE)
    seats = _cut(seats, max(room // 3, room - len(table + hand)), _MORE)
    table = _cut(table, room - len(seats + hand), _MORE)
    gap: list[Row] = [[]] * min(2, (room - len(seats + table + hand)) // 2)
    rows = seats + gap + table + gap + hand
    top = max(0, room - len(rows)) // 2
    put_rows(canvas, (canvas.width - cells) // 2, top, rows + buttons, cells)


class _OutlineLayout:
    def __init__(self, tableau: Tableau[Any], outline: Outline, cells: int) -> None:
        self._tableau, self._outline, self._cells = tableau, outline, cells
        self._laid: set[str] = set()  # a target is in one place only, and in the hand if it can be

    def seats(self) -> list[Row]:
        labels = [self._label(seat) for seat in range(len(self._outline.seats))]
        column = max(map(row_width, labels)) + 3
        rows: list[Row] = []
        for seat, (label, details) in enumerate(zip(labels, self._outline.seats, strict=True)):
            if seat == self._tableau.seat and (hand := self._outline.hand) and hand.cards:
                details = [self._as_the_others(hand), *details]
            cells = self._cells - column
            lines = side_by_side([self._detail(each, cells) for each in details], cells, 3)
            for line in lines or [[]]:
                rows.append([*label, Span(" " * (column - row_width(label))), *line])
                label = []
        return rows

    def table(self, big: bool) -> list[Row]:
        """Cards and grids, and then the other details: in a column beside them, if that fits."""
        cells, details = self._cells, self._outline.table
        most = _MOST_BOXES if big else 0
        drawn = [each for each in details if each.rows or 0 < len(each.cards) <= most]
        pictures = [self._picture(each) for each in drawn]
        notes = [self._detail(each, cells) for each in details if each not in drawn]
        above = side_by_side(pictures, cells, 4)
        column = [row for note in notes for row in note]
        beside = side_by_side([above, [[], *column]], cells, 4) if above else column
        rows = min(beside, above + side_by_side(notes, cells, 3), key=len)
        return [self._heading(Sentence("outline.table", "Table")), *rows] if rows else []

    def hand(self, big: bool) -> list[Row]:
        self._laid.clear()
        if not (hand := self._outline.hand):
            return []
        rows = self._cards(hand.cards, big) or paragraph(hand.text, self._cells, DIM)
        return [self._heading(YOUR_HAND), *rows]

    def buttons(self) -> list[Row]:
        spans = [
            Span(f"[{words}]", self._marked("class:accent", target), target)
            for words, target in self._outline.buttons
        ]
        return in_line(spans, self._cells, 1)

    def _as_the_others(self, hand: Detail) -> Detail:
        """One's own hand among the players: face down, unless theirs lie face up."""
        theirs = [each for own in self._outline.seats for each in own if each.key == hand.key]
        if any(each.cards for each in theirs) and not any(each.unseen for each in theirs):
            return hand
        return face_down(hand.key, hand.size)

    def _heading(self, title: str) -> Row:
        line = "─" * (self._cells - width(title) - 3)
        return [Span("─", DIM), Span(f" {say(title)} ", "class:title"), Span(line, DIM)]

    def _label(self, seat: int) -> Row:
        own, bot = seat == self._tableau.seat, self._tableau.bots[seat]
        style = "class:mine bold" if own else "class:foe bold"
        return [
            Span("▶ " if seat == self._outline.mover else "  ", "class:accent bold"),
            Span(fit(self._tableau.names[seat], 16), style),
            Span(f" {say(BOT if bot else YOU)}" * (bot or own), DIM),
        ]

    def _detail(self, detail: Detail, cells: int) -> Block:
        key = Span(f"{fit(detail.key, _WIDEST_KEY)} ", DIM)
        cells -= width(key.text)
        chips = [self._chip(card) for card in detail.cards]
        if any(" " in chip.text for chip in chips):
            chips[:-1] = [chip._replace(text=f"{chip.text},") for chip in chips[:-1]]
        if detail.unseen:
            count = Span(face_down(detail.key, detail.size).text, "bold")
            backs = detail.unseen if detail.unseen <= _MOST_BACKS else 0
            chips += [*[Span("▒", "class:accent")] * backs, count]
        rows = in_line(chips, cells, 1) or _grid(detail.rows)
        rows = rows or paragraph(detail.text, cells, "bold")
        return side_by_side([[[key]], rows], self._cells, 0)

    def _picture(self, detail: Detail) -> Block:
        key = fit(detail.key, _WIDEST_KEY) + f" +{detail.unseen}" * bool(detail.unseen)
        rows = _grid(detail.rows) or self._cards(detail.cards, big=True)
        return side_by_side([[[], [Span(key, DIM)]], rows], self._cells, 1)

    def _cards(self, cards: Sequence[ShownCard], big: bool) -> list[Row]:
        """As boxes, which overlap if that keeps them on one line."""
        if not big:
            return in_line(map(self._chip, cards), self._cells, 2)
        widths = [max(3, width(card.rank)) + 2 for card in cards]
        overlap = sum(widths) > self._cells and all(card.suit for card in cards)
        boxes = [self._box(card, overlap and card is not cards[-1]) for card in cards]
        return side_by_side(boxes, self._cells, int(sum(widths) + len(cards) <= self._cells))

    def _chip(self, card: ShownCard) -> Span:
        style = "class:bad bold" if card.suit in ("♦", "♥") else "bold"
        if card.word in self._laid or card.word not in self._tableau.picks:
            return Span(card.rank + card.suit, style)
        self._laid.add(card.word)
        return Span(card.rank + card.suit, self._marked(style, card.word), card.word)

    def _box(self, card: ShownCard, covered: bool) -> Block:
        _, style, target = self._chip(card)
        chosen = target in self._tableau.chosen
        top, bottom, edge, side = ("╔╗", "╚╝", "═", "║") if target else ("┌┐", "└┘", "─", "│")
        frame = "class:good bold" if chosen else "class:accent" if target else DIM
        inside = 2 if covered else max(3, width(card.rank))

        def row(ends: str, text: str, fill: str) -> Row:
            rest = fill * (inside - width(text)) + ends[1] * (not covered)
            parts = ((ends[0], frame), (text, style), (rest, frame))
            return [Span(*part, target) for part in parts]

        faces = [row(side * 2, text, " ") for text in (card.rank, card.suit)]
        return [row(top, "", edge), *faces, row(bottom, "", edge)]

    def _marked(self, style: str, target: str) -> str:
        return f"{style} class:{'chosen' if target in self._tableau.chosen else 'lit'}"


def _grid(rows: Sequence[Sequence[str]]) -> list[Row]:
    cells = max((width(cell) for row in rows for cell in row), default=0)
    return [[Span(" ".join(pad(cell, cells) for cell in row), "bold")] for row in rows]


def _cut(rows: list[Row], most: int, sign: Row) -> list[Row]:
    return rows if len(rows) <= most else [*rows[: max(0, most - 1)], sign]
