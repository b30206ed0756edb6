"""The table: the players above, the latest roll, then one's own hand and what it could build."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from engines.crazy.dice import ROLLS
from engines.crazy.parts import Building
from engines.crazy.phrases import TYPED_SUITS, building_words
from engines.crazy.pieces import COST, GOLD, JOKER, RANKS, RESOURCES, VP, unpack
from engines.crazy.record import GOAL, MAX_ROUNDS
from engines.crazy.story import production
from engines.crazy.words import (
    RANK_SIGNS,
    RESOURCE_NAMES,
    SUIT_SIGNS,
    building_cards,
    building_name,
    card_name,
    goods_name,
    percent,
)
from engines.english import counted
from node.console.panels.crazy.details import Details, best_plans, substitutes_needed
from node.console.panels.crazy.picking import Line
from node.console.toolkit.canvas import Canvas, fit, width

_PLANS_WIDTH = 38
_DICE_WIDTH = 34
_CARD_HEIGHT = 4
# For each face of a die, which of its nine places have a pip.
_PIPS = ("4", "08", "048", "0268", "02468", "023568")


class Chip(NamedTuple):
    text: str
    style: str = ""
    target: str | None = None


def _suit_style(suit: int) -> str:
    return "class:bad" if suit in (GOLD, VP) else "" if suit in RESOURCES else "class:warn"


class Drawing:
    def __init__(self, canvas: Canvas, details: Details, line: Line, bots: Sequence[bool]) -> None:
        self.canvas = canvas
        self.details = details
        self.view, self.names, self.seat = details.view, details.names, details.seat
        self.line = line
        self.bots = bots
        self.roomy = canvas.width >= 112 and canvas.height >= 26

    def draw(self) -> None:
        canvas = self.canvas
        hand_rows = 0 if self.seat is None else 2 * _CARD_HEIGHT + 3 if self.roomy else 7
        news = canvas.height - hand_rows - 1
        self._status()
        if self.roomy:
            self._rule(0, 1, canvas.width - _DICE_WIDTH - 1, "Players")
            self._seats(2, news - 2, canvas.width - _DICE_WIDTH - 1)
            self._big_roll(canvas.width - _DICE_WIDTH, 1, news)
        else:
            self._seats(1, news - 1, canvas.width)
        if offer := self.details.offer():
            canvas.put(0, news, fit(offer, canvas.width), "class:accent bold")
        elif not self.roomy:
            self._small_roll(news)
        if self.seat is not None:
            self._hand(self.seat, news + 1)
            self._plans(self.seat, news + 1, hand_rows - 2)
            self._buttons(canvas.height - 1)

    def _put(self, x: int, y: int, chip: Chip) -> int:
        if chip.target and self.line.pick(chip.target) is not None:
            return self.canvas.put(x, y, chip.text, f"{chip.style} class:lit", chip.target)
        return self.canvas.put(x, y, chip.text, chip.style)

    def _rule(self, x: int, y: int, cells: int, title: str) -> None:
        self.canvas.put(x, y, "─" * cells, "class:dim")
        self.canvas.put(x + 1, y, f" {title} ", "class:title")

    def _status(self) -> None:
        view, x = self.view, 0
        facts = [("Round", f"{view.round_number}/{MAX_ROUNDS}")]
        facts.append(("Deck", counted(view.cards_left, "card")))
        if self.seat is not None:
            drawn = view.active == self.seat and view.record.has_drawn
            facts += [
                ("Draw", "done") if drawn else ("Draw costs", str(view.draw_price(self.seat))),
                ("Bank", f"{view.bank_rate(self.seat)}:1"),
                ("Your score", str(view.scores()[self.seat])),
            ]
        for label, value in facts:
            low = label == "Deck" and view.cards_left <= view.players
            x = self.canvas.put(x, 0, f"{label} ", "class:dim")
            x = self.canvas.put(x, 0, value, "class:warn bold" if low else "bold") + 4

    def _seats(self, top: int, rows: int, cells: int) -> None:
        each = min(rows // self.view.players, 5)
        for seat in range(self.view.players):
            y = top + seat * each
            self._seat(seat, y)
            if self.roomy:
                y += 1
                self._progress(seat, y)
            self._belongings(seat, y + 1, each - 1 - self.roomy, cells)

    def _progress(self, seat: int, y: int) -> None:
        points = min(GOAL, self.view.stock(seat)[VP])
        x = self.canvas.put(4, y, "■ " * points, "class:mine" if seat == self.seat else "class:foe")
        x = self.canvas.put(x, y, "· " * (GOAL - points), "class:dim")
        self.canvas.put(x, y, f"{GOAL - points} VP to go", "class:dim")

    def _seat(self, seat: int, y: int) -> None:
        view, style = self.view, "class:mine bold" if seat == self.seat else "class:foe bold"
        if not view.over and view.record.top and seat in (view.active, view.mover):
            self.canvas.put(0, y, "▶" if seat == view.active else "?", "class:accent bold")
        x = self._put(2, y, Chip(fit(self.names[seat], 16), style, f"seat {seat}"))
        self.canvas.put(x + 1, y, "bot" * self.bots[seat], "class:dim")
        x = 24
        for resource, units in enumerate(view.stock(seat)):
            label = f"{RESOURCE_NAMES[resource]}{f'/{GOAL}' * (resource == VP)}"
            self.canvas.put(x, y, SUIT_SIGNS[resource], _suit_style(resource))
            chip = Chip(
                f"{units} {label}", "" if units else "class:dim", f"goods {seat} {resource}"
            )
            self._put(x + 2, y, chip)
            x += len(label) + 7
        self.canvas.put(x, y, counted(view.hand_size(seat), "card"))

    def _belongings(self, seat: int, y: int, rows: int, cells: int) -> None:
        """Buildings, then the cards that are known, in as much detail as there is room for."""
        for brief in (False, True):
            chips = [self._building(building, brief) for building in self.view.buildings(seat)]
            known = self.view.cards(seat) if seat != self.seat else []
            chips += [Chip("holds", "class:dim")] if known and not brief else []
            for suit, cards in groupby(known, lambda card: card // RANKS):
                first, *others = map(card_name, cards)
                ranks = [name[1:] or name for name in others]
                chips.append(Chip(" ".join([first, *ranks]), _suit_style(suit)))
            places = _flow([width(chip.text) for chip in chips], cells - 6, 2 - brief)
            if not places or places[-1][1] < rows:
                break
        for chip, (x, row) in zip(chips, places, strict=True):
            if row < rows:
                self._put(4 + x, y + row, chip)
            else:
                self.canvas.put(cells - 1, y + rows - 1, "…", "class:dim")

    def _building(self, building: Building, brief: bool) -> Chip:
        text = f"{building_name(building)} {percent(building.odds) * bool(building.odds)}".strip()
        if brief:
            text = f"[{building_cards(building).replace(' ', '')}]"
        produced = building in self._producing()
        style = "class:good bold" if produced else "bold"
        return Chip("✓" * produced + text, style, f"building {building.cards[0]}")

    def _producing(self) -> dict[Building, str]:
        """The buildings that the latest roll set to work, and why."""
        view = self.view
        buildings = view.buildings(int(view.record.roller)) if any(view.harvest) else []
        return {b: why for b in buildings if (why := production(b, view.dice))}

    def _small_roll(self, y: int) -> None:
        if not self.view.dice:
            return
        x = self.canvas.put(0, y, f"{self.names[self.view.record.roller]} rolled ", "class:dim")
        x = self.canvas.put(x, y, "".join(f"[{die}]" for die in self.view.dice), "bold")
        if any(self.view.harvest):
            reasons = "; ".join(self._producing().values())
            text = f" → {goods_name(self.view.harvest)}: {reasons}"
            self.canvas.put(x, y, fit(text, self.canvas.width - x), "class:good")

    def _big_roll(self, x: int, y: int, bottom: int) -> None:
        view, canvas = self.view, self.canvas
        title = f"{self.names[view.record.roller]} rolled" if view.dice else "Dice"
        self._rule(x, y, _DICE_WIDTH, title)
        for place, die in enumerate(view.dice or (0, 0, 0)):
            pips = ["●" if die and str(n) in _PIPS[die - 1] else " " for n in range(9)]
            rows = [f"│ {' '.join(pips[n : n + 3])} │" for n in (0, 3, 6)]
            for row, text in enumerate(["┌───────┐", *rows, "└───────┘"]):
                canvas.put(x + 2 + 10 * place, y + 1 + row, text, "" if die else "class:dim")
        made = Chip(f"→ {goods_name(view.harvest)}", "class:good bold")
        lines = [made] if any(view.harvest) else []
        for building, why in self._producing().items():
            lines += [Chip(building_name(building)), Chip(f"  {why}", "class:dim")]
        for row, chip in zip(range(y + 6, bottom), lines, strict=False):
            canvas.put(x + 2, row, fit(chip.text, _DICE_WIDTH - 2), chip.style)

    def _hand(self, seat: int, y: int) -> None:
        cards, cells = self.view.cards(seat), self.canvas.width - _PLANS_WIDTH - 1
        self._rule(0, y, cells, "Your hand")
        for step in (6, 4, 3) if self.roomy else ():
            across = (cells - 6) // step + 1
            if len(cards) <= 2 * across:
                for place, card in enumerate(cards):
                    row, column = divmod(place, across)
                    self._big_card(card, column * step, y + 1 + row * _CARD_HEIGHT)
                return
        for suit in RESOURCES:
            self.canvas.put(0, y + 1 + suit, SUIT_SIGNS[suit], _suit_style(suit))
            self.canvas.put(2, y + 1 + suit, " · " * RANKS, "class:dim")
        for card in cards:
            suit, column = divmod(card, RANKS)
            text = "★ joker" if card >= JOKER else RANK_SIGNS[column]
            x = 9 * column if card >= JOKER else 4 + 3 * column - len(text)
            self._put(x, y + 1 + suit, self._card_chip(card, text))

    def _card_chip(self, card: int, text: str) -> Chip:
        chosen = " class:chosen" * self.line.has_card(card)
        return Chip(text, f"{_suit_style(card // RANKS)} bold{chosen}", f"card {card}")

    def _big_card(self, card: int, x: int, y: int) -> None:
        """Later cards may overlap it, so all that matters is in its left corner."""
        sign, rank = card_name(card)[0], card_name(card)[1:] or "Jk"
        target = f"card {card}" if self.line.pick(f"card {card}") else None
        chosen = self.line.has_card(card)
        frame = (
            ("╔═══╗", "║   ║", "║   ║", "╚═══╝") if chosen else ("┌───┐", "│   │", "│   │", "└───┘")
        )
        for row, text in enumerate(frame):
            self.canvas.put(x, y + row, text, "class:accent" if chosen else "class:dim", target)
        self._put(x + 1, y + 1, self._card_chip(card, rank))
        self.canvas.put(x + 1, y + 2, sign, _suit_style(card // RANKS), target)

    def _plans(self, seat: int, y: int, rows: int) -> None:
        x, found = self.canvas.width - _PLANS_WIDTH, best_plans(self.view, seat)
        self._rule(x, y, _PLANS_WIDTH, "Could build (✓ now, + with cards)")
        if not found:
            self.canvas.put(x + 2, y + 1, "nothing: it takes two of a suit", "class:dim")
        for row, plan in enumerate(found[:rows], y + 1):
            cards = substitutes_needed(self.view, plan)
            style = "class:dim" if cards is None else ""
            self.canvas.put(x, row, "" if cards is None else "+" if cards else "✓", "class:good")
            target = None if cards is None else f"plan {building_words(plan)}"
            self._put(x + 2, row, Chip(building_name(plan), style, target))
            odds = f"{plan.odds}/{ROLLS} {plan.odds / ROLLS:3.0%}" if plan.odds else ""
            cost = zip(unpack(COST[plan.kind]), RESOURCE_NAMES, strict=True)
            price = "+".join(f"{units}{name[0]}" for units, name in cost if units)
            self.canvas.put(x + 18, row, f"{odds:>11} {price}", style)

    def _buttons(self, y: int) -> None:
        x = 0
        for verb in self.line.verbs():
            style = "class:chosen" if verb == self.line.verb else "class:accent"
            x = self._put(x, y, Chip(f"[{verb}]", style, f"verb {verb}")) + 1
        if self.line.partner is not None:
            x = self.canvas.put(x + 1, y, "ask for ", "class:dim")
            for suit, name in enumerate(TYPED_SUITS):
                chip = Chip(f"[{SUIT_SIGNS[suit]}]", _suit_style(suit), f"wish {name}")
                x = self._put(x, y, chip) + 1


def _flow(widths: Sequence[int], cells: int, gap: int) -> list[tuple[int, int]]:
    """The column and the row of each thing, when they are set like words."""
    places, x, row = [], 0, 0
    for needed in widths:
        if x and x + needed > cells:
            x, row = 0, row + 1
        places.append((x, row))
        x += needed + gap
    return places
