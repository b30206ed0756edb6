"""Crazy Development's picture: the players, the latest roll, one's hand and what it could build."""

from collections.abc import Sequence
from itertools import groupby

from engines.sentences import Sentence
from node.console.toolkit.blocks import flow
from node.console.toolkit.canvas import Canvas, fit, width
from node.console.toolkit.widgets import Span, heading
from node.view.captions import BOT, YOUR_HAND, titled
from node.view.crazy.board import Development, Fortune, HeldCard, Throw
from node.view.crazy.pieces import Built, Stock
from node.view.language import as_typed, say
from node.view.tableau import Tableau

_PLANS_WIDTH = 38
_DICE_WIDTH = 34
_HAND_WIDTH = 8  # for the number of cards in one
_CARD_HEIGHT = 4
_RANKS, _JOKERS = 13, 4
_SUIT_STYLES = ("class:bad", "", "", "class:bad", "class:warn")
_PAYABLE = {"": "", "now": "✓", "with cards": "+"}
# For each face of a die, which of its nine places have a pip.
_PIPS = ("4", "08", "048", "0268", "02468", "023568")


def draw(canvas: Canvas, tableau: Tableau[Development]) -> None:
    _FortunesDrawing(canvas, tableau).draw()


class _FortunesDrawing:
    def __init__(self, canvas: Canvas, tableau: Tableau[Development]) -> None:
        self.canvas, self.tableau = canvas, tableau
        self.board, self.seat = tableau.board, tableau.seat
        self.roomy = canvas.width >= 112 and canvas.height >= 26

    def draw(self) -> None:
        canvas, board = self.canvas, self.board
        hand_rows = 0 if self.seat is None else 2 * _CARD_HEIGHT + 3 if self.roomy else 7
        news = canvas.height - hand_rows - 1
        self._gauges()
        if self.roomy:
            players = Sentence("crazy.panel.players", "Players")
            heading(canvas, 0, 1, canvas.width - _DICE_WIDTH - 1, players)
            self._seats(2, news - 2, canvas.width - _DICE_WIDTH - 1)
            self._big_roll(canvas.width - _DICE_WIDTH, 1, news)
        else:
            self._seats(1, news - 1, canvas.width)
        if board.offer:
            canvas.put(0, news, fit(board.offer, canvas.width), "class:accent bold")
        elif board.throw and not self.roomy:
            self._small_roll(board.throw, news)
        if self.seat is not None:
            self._hand(board.fortunes[self.seat], news + 1)
            self._projects(news + 1, hand_rows - 2)
            self._buttons(canvas.height - 1)

    def _put(self, x: int, y: int, span: Span) -> int:
        if span.target in self.tableau.picks:
            return self.canvas.put(x, y, span.text, f"{span.style} class:lit", span.target)
        return self.canvas.put(x, y, span.text, span.style)

    def _gauges(self) -> None:
        x = 0
        for label, value, low in self.board.gauges:
            x = self.canvas.put(x, 0, f"{label} ", "class:dim")
            x = self.canvas.put(x, 0, value, "class:warn bold" if low else "bold") + 4

    def _seats(self, top: int, rows: int, cells: int) -> None:
        each = min(rows // len(self.board.fortunes), 5)
        for seat, fortune in enumerate(self.board.fortunes):
            y, colour = top + seat * each, "class:mine" if seat == self.seat else "class:foe"
            self._seat(seat, y, colour)
            if self.roomy:
                y += 1
                self._progress(fortune, y, colour)
            self._belongings(seat, y + 1, each - 1 - self.roomy, cells)

    def _progress(self, fortune: Fortune, y: int, colour: str) -> None:
        points, goal = next((stock.units, stock.goal) for stock in fortune.stocks if stock.goal)
        left = max(0, goal - points)
        x = self.canvas.put(4, y, "■ " * (goal - left), colour)
        x = self.canvas.put(x, y, "· " * left, "class:dim")
        self.canvas.put(x, y, Sentence("crazy.panel.to-go", "{vp} VP to go", vp=left), "class:dim")

    def _seat(self, seat: int, y: int, colour: str) -> None:
        fortune, name = self.board.fortunes[seat], fit(self.tableau.names[seat], 16)
        if fortune.role:
            self.canvas.put(0, y, "▶" if fortune.role == "active" else "?", "class:accent bold")
        x = self._put(2, y, Span(name, f"{colour} bold", fortune.target))
        self.canvas.put(x + 1, y, BOT if self.tableau.bots[seat] else "", "class:dim")
        x, cells = 24, [width(_stock(stock._replace(units=20))) + 3 for stock in fortune.stocks]
        gap = x + sum(cells) + len(cells) + _HAND_WIDTH <= self.canvas.width
        for suit, stock in enumerate(fortune.stocks):
            self.canvas.put(x, y, stock.sign, _SUIT_STYLES[suit])
            style = "" if stock.units else "class:dim"
            self._put(x + 2, y, Span(_stock(stock), style, stock.target))
            x += cells[suit] + gap
        self.canvas.put(x, y, fortune.hand_size)

    def _belongings(self, seat: int, y: int, rows: int, cells: int) -> None:
        """Buildings, then the cards that are known, in as much detail as there is room for."""
        fortune = self.board.fortunes[seat]
        known = fortune.cards if seat != self.seat else []
        for brief in (False, True):
            spans = [_building(built, brief) for built in fortune.buildings]
            if known and not brief:
                spans.append(Span(Sentence("crazy.panel.holds", "holds"), "class:dim"))
            for suit, cards in groupby(known, lambda card: card.suit):
                first, *others = (card.name for card in cards)
                ranks = [name[1:] or name for name in others]
                spans.append(Span(" ".join([first, *ranks]), _SUIT_STYLES[suit]))
            places = flow([width(span.text) for span in spans], cells - 6, 2 - brief)
            if not places or places[-1][1] < rows:
                break
        for span, (x, row) in zip(spans, places, strict=True):
            if row < rows:
                self._put(4 + x, y + row, span)
            else:
                self.canvas.put(cells - 1, y + rows - 1, "…", "class:dim")

    def _small_roll(self, throw: Throw, y: int) -> None:
        x = self.canvas.put(0, y, f"{throw.caption} ", "class:dim")
        x = self.canvas.put(x, y, "".join(f"[{die}]" for die in throw.dice), "bold")
        if throw.harvest:
            sources = "; ".join(built.produced for built in throw.producers)
            text = f" → {say(titled(throw.harvest, sources))}"
            self.canvas.put(x, y, fit(text, self.canvas.width - x), "class:good")

    def _big_roll(self, x: int, y: int, bottom: int) -> None:
        canvas = self.canvas
        throw = self.board.throw or Throw(Sentence("crazy.panel.dice", "Dice"), (0, 0, 0), "", ())
        heading(canvas, x, y, _DICE_WIDTH, throw.caption)
        for place, die in enumerate(throw.dice):
            pips = ["●" if die and str(n) in _PIPS[die - 1] else " " for n in range(9)]
            rows = [f"│ {' '.join(pips[n : n + 3])} │" for n in (0, 3, 6)]
            for row, text in enumerate(["┌───────┐", *rows, "└───────┘"]):
                canvas.put(x + 2 + 10 * place, y + 1 + row, text, "" if die else "class:dim")
        lines = [Span(f"→ {throw.harvest}", "class:good bold")] if throw.harvest else []
        for built in throw.producers:
            lines += [Span(built.name), Span(f"  {built.produced}", "class:dim")]
        for row, span in zip(range(y + 6, bottom), lines, strict=False):
            canvas.put(x + 2, row, fit(span.text, _DICE_WIDTH - 2), span.style)

    def _hand(self, fortune: Fortune, y: int) -> None:
        cells = self.canvas.width - _PLANS_WIDTH - 1
        heading(self.canvas, 0, y, cells, YOUR_HAND)
        if not (self.roomy and self._fan(fortune.cards, y + 1, cells)):
            self._suits(fortune, y + 1)

    def _fan(self, cards: Sequence[HeldCard], y: int, cells: int) -> bool:
        """Returns whether there was room."""
        for step in (6, 4, 3):
            across = (cells - 6) // step + 1
            if len(cards) <= 2 * across:
                for place, card in enumerate(cards):
                    row, column = divmod(place, across)
                    self._big_card(card, column * step, y + row * _CARD_HEIGHT)
                return True
        return False

    def _suits(self, fortune: Fortune, y: int) -> None:
        for suit, stock in enumerate(fortune.stocks):
            self.canvas.put(0, y + suit, stock.sign, _SUIT_STYLES[suit])
            self.canvas.put(2, y + suit, " · " * _RANKS, "class:dim")
        joker = Sentence("crazy.panel.joker", "★ joker")
        for card in fortune.cards:
            text = joker if card.suit == _JOKERS else card.name[1:]
            x = 9 * card.place if card.suit == _JOKERS else 4 + 3 * card.place - len(text)
            self._put(x, y + card.suit, self._card(card, text))

    def _card(self, card: HeldCard, text: str) -> Span:
        chosen = " class:chosen" * (card.target in self.tableau.chosen)
        return Span(text, f"{_SUIT_STYLES[card.suit]} bold{chosen}", card.target)

    def _big_card(self, card: HeldCard, x: int, y: int) -> None:
        """Later cards may overlap it, so all that matters is in its left corner."""
        sign, rank = card.name[0], card.name[1:] or Sentence("crazy.panel.jk", "Jk")
        target = card.target if card.target in self.tableau.picks else None
        chosen = card.target in self.tableau.chosen
        frame = (
            ("╔═══╗", "║   ║", "║   ║", "╚═══╝") if chosen else ("┌───┐", "│   │", "│   │", "└───┘")
        )
        for row, text in enumerate(frame):
            self.canvas.put(x, y + row, text, "class:accent" if chosen else "class:dim", target)
        self._put(x + 1, y + 1, self._card(card, rank))
        self.canvas.put(x + 1, y + 2, sign, _SUIT_STYLES[card.suit], target)

    def _projects(self, y: int, rows: int) -> None:
        x = self.canvas.width - _PLANS_WIDTH
        title = Sentence("crazy.panel.projects", "Could build (✓ now, + with cards)")
        heading(self.canvas, x, y, _PLANS_WIDTH, title)
        if not self.board.projects:
            nothing = Sentence("crazy.panel.no-project", "nothing: it takes two of a suit")
            self.canvas.put(x + 2, y + 1, nothing, "class:dim")
        projects = self.board.projects[:rows]
        terms = [f"{project.odds:>11} {project.price}" for project in projects]
        column = min([x + 18, *(self.canvas.width - width(text) for text in terms)])
        for row, (project, text) in enumerate(zip(projects, terms, strict=True), y + 1):
            style = "" if project.payable else "class:dim"
            self.canvas.put(x, row, _PAYABLE[project.payable], "class:good")
            self._put(x + 2, row, Span(project.name, style, project.target))
            self.canvas.put(column, row, text, style)

    def _buttons(self, y: int) -> None:
        x = 0
        for target, verb in self.board.verbs.items():
            style = "class:chosen" if target in self.tableau.chosen else "class:accent"
            x = self._put(x, y, Span(f"[{as_typed(verb, 'crazy')}]", style, target)) + 1
        if self.board.wishes:
            ask = Sentence("crazy.panel.ask-for", "ask for")
            x = self.canvas.put(x + 1, y, f"{say(ask)} ", "class:dim")
        for suit, (target, sign) in enumerate(self.board.wishes.items()):
            x = self._put(x, y, Span(f"[{sign}]", _SUIT_STYLES[suit], target)) + 1


def _stock(stock: Stock) -> str:
    units, name, goal = stock.units, stock.name, stock.goal
    if goal:
        return Sentence(
            "crazy.panel.aim", "{units} {name}/{goal}", units=units, name=name, goal=goal
        )
    return Sentence("crazy.panel.stock", "{units} {name}", units=units, name=name)


def _building(built: Built, brief: bool) -> Span:
    text = f"[{built.cards.replace(' ', '')}]" if brief else f"{built.name} {built.odds}".strip()
    if built.produced:
        return Span(f"✓{text}", "class:good bold", built.target)
    return Span(text, "bold", built.target)
