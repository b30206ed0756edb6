"""Beside the board: both players, the hand, the buttons and a key to the signs."""

from collections.abc import Sequence

from engines.lands.cards import Creature
from engines.lands.rules import MAX_RESOURCE
from engines.lands.state import LandsState
from node.console.panels.lands.picking import Picking, card_target
from node.console.panels.lands.tiles import badge, kin_letters, marked
from node.console.toolkit.canvas import Canvas, fit, pad
from node.console.toolkit.text import wrap

Piece = tuple[str, str, str | None]  # text, style, target
Line = list[Piece]

_WIDE = 44  # from this width, abilities are written out
_FAMINE_NEAR = 3  # turns
_MOST_ROWS_OF_NAMES = 5
_KEY = ["attack/life  z tapped", "♥ life  ! open to siege"]
_BADGES = ["→ swift  tp teleport", "+ mend  ★ on summon"]


def _text(text: str, style: str = "") -> Line:
    return [(text, style, None)]


class Sidebar:
    def __init__(
        self, view: LandsState, titles: Sequence[tuple[str, bool]], near: int, picking: Picking
    ) -> None:
        """`titles` has each seat's name, and whether a bot plays it."""
        self._view, self._titles, self._near, self._picking = view, titles, near, picking

    def draw(self, canvas: Canvas, left: int, top: int, cells: int, height: int) -> None:
        far, near = 1 - self._near, self._near
        upper, lower, buttons = self._seat(far, cells), self._seat(near, cells), self._buttons()
        room = height - len(upper + lower + buttons)
        known, hand = self._names(far, cells), self._table(cells)
        if len(known + hand) > room and not self._picking.starts:
            hand = self._names(near, cells)
        upper += known[: max(0, room - len(hand))]
        lower += hand + buttons
        spare = height - len(upper + lower)
        signs = _KEY if cells >= _WIDE else _KEY + _BADGES
        key = [_text(line, "class:dim") for line in signs[: max(0, spare - 2)]]
        gap = max(0, spare - len(key))
        blank: list[Line] = [[]]
        lines = upper + blank * (gap // 2) + key + blank * (gap - gap // 2) + lower
        for y, line in enumerate(lines[:height], top):
            x = left
            for text, style, target in line:
                x = canvas.put(x, y, fit(text, left + cells - x), style, target)

    def _seat(self, seat: int, cells: int) -> list[Line]:
        view, (name, bot) = self._view, self._titles[seat]
        playing = view.active == seat and not view.over
        sign, colour = ("▲", "class:mine") if seat == self._near else ("▼", "class:foe")
        tags = " (bot)" * bot + " ◀" * playing
        title = f"{sign} {fit(name, cells - 2 - len(tags))}{tags}"
        turns = view.turns_to_famine(seat)
        famine = f"famine in {turns}" if turns > 1 else "famine next"
        counts = f"hand {len(view.hand(seat))} deck {len(view.deck(seat))} "
        if len(counts + famine) > cells:
            famine = famine.replace(" in ", " ").replace(" next", " 1")
        lines = [
            _text(title, f"{colour} bold"),
            _text(counts) + _text(famine, "class:bad" if turns <= _FAMINE_NEAR else "class:dim"),
        ]
        if playing:
            left, full = int(view.record.resource), min(view.round_number, MAX_RESOURCE)
            pips = "●" * left + "○" * (full - left)
            lines.append(_text(f"resource {left}/{full} ") + _text(pips, "class:warn"))
        return lines

    def _names(self, seat: int, cells: int) -> list[Line]:
        """The known cards of a hand, in as few lines as will do."""
        names = [self._view.card(slot).name for slot in self._view.known_hand(seat)]
        rows = wrap(", ".join(names), cells) if names else []
        return [_text(row, "class:dim") for row in rows[:_MOST_ROWS_OF_NAMES]]

    def _table(self, cells: int) -> list[Line]:
        cards = [self._view.card(slot) for slot in self._view.known_hand(self._near)]
        heading = self._row(cells, "cost, card", "need", "a/l")
        return [_text(heading, "class:dim")] * bool(cards) + [self._card(c, cells) for c in cards]

    def _card(self, card: Creature, cells: int) -> Line:
        skills = ", ".join(card.abilities()) if cells >= _WIDE else badge(card)
        need = f"{card.need}{kin_letters(self._view, card.kin)}"
        row = self._row(cells, f"{card.cost} {card.name}", need, f"{card.attack}/{card.life}")
        target = card_target(card.name)
        if not self._picking.offers(target):
            return _text(row + skills, "class:dim" if self._picking.starts else "")
        words, style = row.rstrip(), marked("class:mine", target, self._picking)
        return [(words, style, target), (row[len(words) :] + skills, "class:mine", target)]

    @staticmethod
    def _row(cells: int, card: str, need: str, numbers: str) -> str:
        return f"{pad(card, 15 if cells >= _WIDE else 14)} {pad(need, 4)} {numbers} "

    def _buttons(self) -> list[Line]:
        picking, line = self._picking, Line()
        for word in filter(picking.offers, ("advance", "end", "shoot")):
            line += [(f"[{word}]", marked("class:accent", word, picking), word), (" ", "", None)]
        if not picking.offers("shoot"):  # the smallest screen has room for one or the other
            line += _text(f"round {self._view.round_number}", "class:dim")
        return [line]
