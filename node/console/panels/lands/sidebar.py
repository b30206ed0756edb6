"""Beside the board: both players, the hand, the buttons and a key to the signs."""

from engines.sentences import Sentence
from node.console.panels.lands.tiles import kin_letters, marked
from node.console.toolkit.canvas import Canvas, fit, pad, width
from node.console.toolkit.widgets import DIM, Row, Span, paragraph, put_rows
from node.view.captions import BOT
from node.view.lands.board import Battlefield, Camp, CreatureCard
from node.view.language import say
from node.view.tableau import Tableau

_WIDE = 44  # from this width, abilities are written out
_FAMINE_NEAR = 3  # turns
_MOST_ROWS_OF_NAMES = 5
_KEY = [
    Sentence("lands.panel.creature-key", "attack/life  z tapped"),
    Sentence("lands.panel.land-key", "♥ life  ! open to siege"),
]
_BADGES = [
    Sentence("lands.panel.moving-key", "→ swift  tp teleport"),
    Sentence("lands.panel.helping-key", "+ mend  ★ on summon"),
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

    def draw(self, canvas: Canvas, left: int, top: int, height: int) -> None:
        far, near = 1 - self._near, self._near
        upper, lower, buttons = self._seat(far), self._seat(near), self._buttons()
        room = height - len(upper + lower + buttons)
        known, hand = self._names(far), self._hand()
        if len(known + hand) > room and not self._tableau.picks:
            hand = self._names(near)
        upper += known[: max(0, room - len(hand))]
        lower += hand + buttons
        spare = height - len(upper + lower)
        signs = _KEY if self._cells >= _WIDE else _KEY + _BADGES
        key: list[Row] = [[Span(line, DIM)] for line in signs[: max(0, spare - 2)]]
        gap = max(0, spare - len(key))
        blank: list[Row] = [[]]
        rows = upper + blank * (gap // 2) + key + blank * (gap - gap // 2) + lower
        put_rows(canvas, left, top, rows[:height], self._cells)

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

    def _names(self, seat: int) -> list[Row]:
        """The known cards of a hand, in as few lines as will do."""
        names = ", ".join(card.name for card in self._board.camps[seat].cards)
        return paragraph(names, self._cells, DIM)[:_MOST_ROWS_OF_NAMES] if names else []

    def _hand(self) -> list[Row]:
        cards = self._board.camps[self._near].cards
        return [[Span(self._columns(*_HEADINGS), DIM)], *map(self._card, cards)] if cards else []

    def _card(self, card: CreatureCard) -> Row:
        skills = card.abilities if self._cells >= _WIDE else card.badge
        need = f"{card.need}{kin_letters(self._board, card.kin)}"
        row = self._columns(f"{card.cost} {card.name}", need, f"{card.attack}/{card.life}")
        if card.target not in self._tableau.picks:
            return [Span(row + skills, DIM if self._tableau.picks else "")]
        words, style = row.rstrip(), marked("class:mine", card.target, self._tableau)
        rest = row[len(words) :] + skills
        return [Span(words, style, card.target), Span(rest, "class:mine", card.target)]

    def _columns(self, card: str, need: str, numbers: str) -> str:
        return f"{pad(card, 15 if self._cells >= _WIDE else 14)} {pad(need, 4)} {say(numbers)} "

    def _buttons(self) -> list[Row]:
        row = []
        for word in self._board.buttons:
            row += [Span(f"[{word}]", marked("class:accent", word, self._tableau), word), Span(" ")]
        if "shoot" not in self._board.buttons:  # the smallest screen has room for one or the other
            number = self._board.round_number
            row.append(Span(Sentence("lands.panel.round", "round {n}", n=number), DIM))
        return [row]
