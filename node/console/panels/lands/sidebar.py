"""Beside the board: both players, the hand, the buttons, and what the cards in sight do."""

from collections import Counter
from collections.abc import Iterable

from engines.sentences import Sentence, series
from node.console.panels.lands.tiles import first_fitting, kin_letters, marked
from node.console.toolkit.canvas import Canvas, fit, pad, width
from node.console.toolkit.widgets import DIM, Row, Span, paragraph, put_rows, row_width
from node.view.captions import BOT
from node.view.lands.board import Battlefield, Camp, CardText, HandCard
from node.view.lands.cards import in_a_row
from node.view.language import as_typed, say
from node.view.tableau import Tableau

_WIDE = 44  # from this width, abilities are written out
_NAME, _LONGEST_NAME = 14, 22  # cells for a card's cost and name
_SHORT_NAME = 7  # cells, which every tile has room for
_FAMINE_NEAR = 3  # turns
_MOST_ROWS_OF_NAMES = 5
_AIRY = 7  # rows
_BLANK: list[Row] = [[]]
_KEY = [
    Sentence("lands.panel.creature-key", "attack/life  z tapped"),
    Sentence("lands.panel.land-key", "♥ life  ! open to siege"),
    Sentence("lands.panel.special-key", "★ special: pick to read"),
    Sentence("lands.panel.moving-key", "→ swift  tp teleport"),
    Sentence("lands.panel.helping-key", "+ mend  ■ armor  zz stun"),
]
_HEADINGS = (
    Sentence("lands.panel.card", "cost, card"),
    Sentence("lands.panel.need", "need"),
    Sentence("lands.panel.numbers", "a/l"),
)


class Sidebar:
    def __init__(self, tableau: Tableau[Battlefield], cells: int) -> None:
        self._tableau, self._board, self._cells = tableau, tableau.board, cells
        self._near = tableau.seat or 0
        self._cards = self._board.camps[self._near].cards
        longest = max([_NAME, *(width(f"{card.cost} {card.name} ×2") for card in self._cards)])
        self._name_cells = min(longest, _LONGEST_NAME) if cells >= _WIDE else _NAME

    def draw(self, canvas: Canvas, left: int, top: int, height: int) -> None:
        """The hand keeps its place at the bottom, and gives way last to a card that is read."""
        far, near = 1 - self._near, self._near
        upper, seat, buttons = self._seat(far), self._seat(near), self._buttons()
        subject, hand = self._subject(), self._hand()
        if len(upper + subject + seat + hand + buttons) > height:
            upper, seat = [], seat[2:]  # what is left is the resource
        room = height - len(upper + subject + seat + buttons)
        known = self._names(far) if upper else []
        if len(known + hand) > room and not self._tableau.picks:
            hand = self._names(near)
        if len(hand) > room:
            hand = [[Span("…", DIM)], *hand[len(hand) - room + 1 :]] if room > 0 else []
        elif len(hand + known[:1]) < room and hand == self._hand() != []:
            hand.insert(0, [Span(self._columns(*_HEADINGS), DIM)])
        upper += self._names(far, room - len(hand)) if known else []
        lower = seat + hand + buttons
        spare = height - len(upper + lower)
        middle = subject[:spare] or self._notes(spare)
        gap = spare - len(middle)
        rows = upper + _BLANK * (gap // 2) + middle + _BLANK * (gap - gap // 2) + lower
        put_rows(canvas, left, top, rows, self._cells)

    def _seat(self, seat: int) -> list[Row]:
        camp = self._board.camps[seat]
        sign, colour = ("▲", "class:mine") if seat == self._near else ("▼", "class:foe")
        tags = f" ({say(BOT)})" * self._tableau.bots[seat] + " ◀" * bool(camp.resource)
        title = f"{sign} {fit(self._tableau.names[seat], self._cells - 2 - width(tags))}{tags}"
        rows: list[Row] = [[Span(title, f"{colour} bold")], self._counts(camp)]
        if camp.resource:
            left, full = camp.resource
            text = Sentence("lands.panel.resource", "resource {left}/{full}", left=left, full=full)
            rows.append(
                [Span(text), Span(" "), Span("●" * left + "○" * (full - left), "class:warn")]
            )
        return rows

    def _counts(self, camp: Camp) -> Row:
        hand, deck, turns = camp.hand_size, camp.deck_size, camp.turns_to_famine
        counts = Sentence("lands.panel.counts", "hand {hand} deck {deck}", hand=hand, deck=deck)
        famine = Sentence("lands.panel.famine-in", "famine in {turns}", turns=turns)
        if turns <= 1:
            famine = Sentence("lands.panel.famine-next", "famine next")
        if width(counts) + width(famine) >= self._cells:
            famine = Sentence("lands.panel.famine", "famine {turns}", turns=turns)
        return [
            Span(counts),
            Span(" "),
            Span(famine, "class:bad" if turns <= _FAMINE_NEAR else DIM),
        ]

    def _names(self, seat: int, most: int = _MOST_ROWS_OF_NAMES) -> list[Row]:
        """The known cards of a hand, in as few lines as will do."""
        cards, most = self._board.camps[seat].cards, min(most, _MOST_ROWS_OF_NAMES)
        if not cards or most < 1:
            return []
        names, style = series(card.name for card in cards), DIM
        if all(card.is_open for card in cards):
            names, style = Sentence("lands.panel.open", "open: {cards}", cards=names), ""
        rows = paragraph(names, self._cells, style)
        rest = " ".join(row[0].text for row in rows[most - 1 :])
        return [*rows[: most - 1], [Span(rest, style)]] if rest else rows

    def _subject(self) -> list[Row]:
        subject = self._board.subject
        if not subject or (not subject.rules and width(subject.name) <= _SHORT_NAME):
            return []
        return self._text(subject, "")

    def _notes(self, room: int) -> list[Row]:
        """Each is whole or is left out. The key to the signs comes first as a game begins."""
        key: list[Row] = [[Span(line, DIM)] for line in _KEY]
        notes = [self._text(note, DIM) for note in self._board.notes]
        room -= 2 * (room >= _AIRY)  # a blank row above and below
        rows = _as_many(notes, room - len(key) * (self._board.round_number == 1))
        if rows and len(rows) + 1 + len(key) > room:
            return rows
        return rows + _BLANK * bool(rows) + key[: max(0, room)]

    def _text(self, card: CardText, style: str) -> list[Row]:
        """With its name in bold, however many rows that takes."""
        named = Sentence("lands.panel.named", "{card}.", card=card.name)
        text = in_a_row([named, *card.rules]) if card.rules else card.name
        rows: list[Row] = []
        left = len(card.name.replace(" ", ""))
        for (span,) in paragraph(text, self._cells, indent=1):
            end = 0
            while left and end < len(span.text):
                left -= span.text[end] != " "
                end += 1
            rows.append([Span(span.text[:end], "bold"), Span(span.text[end:], style)])
        return rows

    def _hand(self) -> list[Row]:
        copies = Counter(card.name for card in self._cards)
        kinds = {card.name: card for card in self._cards}
        return [self._card(card, copies[name]) for name, card in kinds.items()]

    def _card(self, card: HandCard, copies: int) -> Row:
        times = f" ×{copies}" * (copies > 1)
        title = fit(f"{card.cost} {card.name}", self._name_cells - len(times)) + times
        need = f"{card.need}{kin_letters(self._board, card.kin)}"
        numbers = f"{card.attack}/{card.life}" * (card.type != "spell")
        row = self._columns(title, need, numbers)
        row += first_fitting(card.abilities, self._cells - width(row))
        if card.target not in self._tableau.picks:
            return [Span(row)]
        colour = "class:mine" if card.target in self._board.ready else DIM
        style = marked(colour, card.target, self._tableau)
        return [Span(title, style, card.target), Span(row[len(title) :], colour, card.target)]

    def _columns(self, card: str, need: str, numbers: str) -> str:
        return f"{pad(card, self._name_cells)} {pad(need, 4)} " + f"{say(numbers)} " * bool(numbers)

    def _buttons(self) -> list[Row]:
        """Where there is no room for all, the first gives way."""
        row: list[Span] = []
        for word in self._board.buttons:
            style = marked("class:accent", word, self._tableau)
            row += [
                Span(f"[{as_typed(word, 'lands')}]", style, word),
                Span(" "),
            ]
        if row_width(row) > self._cells + 1:
            del row[:2]
        number = Span(Sentence("lands.panel.round", "round {n}", n=self._board.round_number), DIM)
        return [[*row, number] if row_width([*row, number]) <= self._cells else row]


def _as_many(blocks: Iterable[list[Row]], room: int) -> list[Row]:
    rows: list[Row] = []
    for block in blocks:
        rows += block if len(rows + block) <= room else []
    return rows
