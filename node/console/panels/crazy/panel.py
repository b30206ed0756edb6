"""Crazy Development's panel: its picture, its picking and its words."""

from engines.crazy.notation import seat_word
from engines.crazy.phrases import TYPED_RESOURCES, TYPED_SUITS, card_word
from engines.crazy.pieces import HEARTS, VP
from engines.crazy.record import ACTING, GOAL_REACHED
from engines.crazy.state import CrazyState
from node.console.panels.crazy.details import Details
from node.console.panels.crazy.drawing import Drawing
from node.console.panels.crazy.picking import Line
from node.console.panels.panel import Panel
from node.console.toolkit.canvas import Canvas


class CrazyPanel(Panel[CrazyState]):
    commands = (
        ("draw [2 wood 1 gold]", "take a card, for as many resources as you hold cards"),
        ("buy 3", "buy cards, for 1 gold, 1 stone and 1 wood each"),
        ("build h5 h7 [with d9]", "build; cards after `with` stand in for resources"),
        ("bank wood [2] gold", "pay the bank wood for gold"),
        ("offer ann h5 for 2 wood", "propose a trade; ask for a card as h7, any heart or any 7"),
        ("accept, decline", "answer an offer; or: counter 1 gold for 3 wood"),
        ("demolish h5", "take a building's cards back into the hand"),
        ("roll", "roll the dice, which ends your actions"),
        ("reroll, pass", "with no building, pay 1 to roll again, or end the turn"),
        ("steal, burn, audit NAME", "use a triple; also demolish h5, swap NAME 2, bribe 2"),
        ("plunder [NAME]", "on 14 or more, take what you produced from others"),
        ("discard [2 wood]", "go back down to 20 resources"),
        ("look odds|costs|builds", "the tables, and all that your hand could build"),
    )

    @property
    def _details(self) -> Details:
        return Details(self.view, self.names, self.seat)

    def _line(self, typed: str) -> Line:
        return Line(self.view, self.names, self.seat, typed)

    def draw(self, canvas: Canvas, typed: str) -> None:
        Drawing(canvas, self._details, self._line(typed), self.bots).draw()

    def pick(self, typed: str, target: str) -> str:
        return self._line(typed).pick(target) or typed

    def completions(self, typed: str) -> list[str]:
        whole = typed if typed[-1:].isspace() else " ".join(typed.split()[:-1])
        view, line = self.view, self._line(whole)
        if not line.verb or not line.is_due:
            return line.verbs()
        rivals = view.rivals(view.actor)
        names = [seat_word(seat, self.names) for seat in rivals]
        resources = list(TYPED_RESOURCES)
        cards = [card_word(card) for card in view.cards(view.actor) if not line.has_card(card)]
        owners = [view.actor] if view.phase == ACTING else rivals
        match line.verb:
            case "offer" | "steal" | "burn" | "audit" | "swap" | "plunder" if not line.words:
                return names
            case "offer" | "counter" if "for" in line.words:
                return [*resources, "any", *TYPED_SUITS]
            case "offer" | "counter":
                return [*resources, *cards, "for"]
            case "bank" | "bribe" if "with" in line.words:
                return cards
            case "build" | "accept":
                return cards
            case "draw" | "discard" | "bank" | "reroll" | "plunder":
                return resources
            case "demolish":
                return [card_word(b.cards[0]) for b in view.buildings() if b.owner in owners]
        return []

    def spoken(self) -> list[str]:
        return self._details.position()

    def look(self, what: str) -> list[str]:
        return self._details.look(what)

    def breakdown(self) -> list[tuple[str, list[int]]]:
        view, seats = self.view, range(self.view.players)
        parts = [("Victory points", [view.stock(seat)[VP] for seat in seats])]
        if view.record.ending == GOAL_REACHED:
            return parts
        built = [[card for b in view.buildings(seat) for card in b.cards] for seat in seats]
        for name, owned in (("Hearts in hand", map(view.cards, seats)), ("Hearts built", built)):
            parts.append((name, [sum(HEARTS >> card & 1 for card in cards) for cards in owned]))
        return parts
