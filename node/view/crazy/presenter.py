"""What a front end asks of Crazy Development: the position as data and in words, and picking."""

from collections.abc import Collection

from engines.crazy.notation import seat_word
from engines.crazy.phrases import TYPED_RESOURCES, TYPED_SUITS, card_word
from engines.crazy.pieces import HEARTS, VP
from engines.crazy.reader import SYNONYMS, VERBS
from engines.crazy.record import GOAL_REACHED
from engines.crazy.state import CrazyState
from engines.sentences import Sentence
from engines.terms import Move
from node.view.crazy.board import Development, development
from node.view.crazy.cautions import cautions
from node.view.crazy.details import CrazyDetails
from node.view.crazy.picking import DraftMove
from node.view.crazy.winning import AIM, ways_to_win
from node.view.presenter import Caution, Parts, Presenter
from node.view.tableau import Tableau

_EXAMPLES = {
    "draw [2 wood 1 gold]": Sentence(
        "crazy.help.draw", "take a card, for as many resources as you hold cards"
    ),
    "buy 3": Sentence("crazy.help.buy", "buy cards, for 1 gold, 1 stone and 1 wood each"),
    "build h5 h7 [with d9]": Sentence(
        "crazy.help.build", "build; cards after `with` stand in for resources"
    ),
    "bank wood [2] gold": Sentence("crazy.help.bank", "pay the bank wood for gold"),
    "offer ann h5 for 2 wood": Sentence(
        "crazy.help.offer", "propose a trade; ask for a card as h7, any heart or any 7"
    ),
    "accept, decline": Sentence(
        "crazy.help.answer", "answer an offer; or: counter 1 gold for 3 wood"
    ),
    "demolish h5": Sentence("crazy.help.demolish", "take a building's cards back into the hand"),
    "roll": Sentence("crazy.help.roll", "roll the dice, which ends your actions"),
    "reroll, pass": Sentence(
        "crazy.help.reroll", "with no building, pay 1 to roll again, or end the turn"
    ),
    "steal, burn, audit NAME": Sentence(
        "crazy.help.triple", "use a triple; also demolish h5, swap NAME 2, bribe 2"
    ),
    "plunder [NAME]": Sentence(
        "crazy.help.plunder", "on 14 or more, take what you produced from others"
    ),
    "discard [2 wood]": Sentence("crazy.help.discard", "go back down to 20 resources"),
    "look odds|costs|builds": Sentence(
        "crazy.help.look", "the tables, and all that your hand could build"
    ),
}
_ORIGINAL = {
    "demolish h5": Sentence(
        "crazy.help.demolish-always", "take a building back, whenever you are asked for a move"
    ),
    "buy 1 with d9 s2": Sentence(
        "crazy.help.substitutes", "cards stand in here too, and in: swap NAME 2 with s2"
    ),
}
_TAME = {
    "build h6 joker=h5": Sentence("crazy.help.tame", "a joker cannot double the card beside it")
}


class CrazyPresenter(Presenter[CrazyState]):
    aim = AIM

    @property
    def _details(self) -> CrazyDetails:
        return CrazyDetails(self.view, self.names, self.seat)

    def tableau(self, typed: str) -> Tableau[Development]:
        draft = DraftMove(self.view, self.names, self.seat, typed)
        board = development(self._details, draft)
        targets = board.targets(self.seat)
        picks = {target: line for target in targets if (line := draft.pick(target))}
        chosen = [target for target in draft.chosen() if target in targets]
        return Tableau(self.names, self.seat, self.bots, board, picks, chosen)

    def completions(self, typed: str) -> list[str]:
        whole = typed if typed[-1:].isspace() else " ".join(typed.split()[:-1])
        view, line = self.view, DraftMove(self.view, self.names, self.seat, whole)
        if not line.verb or not line.is_due:
            return line.verbs()
        rivals = view.rivals(view.actor)
        names = [seat_word(seat, self.names) for seat in rivals]
        resources = list(TYPED_RESOURCES)
        cards = [card_word(card) for card in view.cards(view.actor) if not line.has_card(card)]
        owners = view.owners_to_demolish()
        match line.verb:
            case "offer" | "steal" | "burn" | "audit" | "swap" | "plunder" if not line.words:
                return names
            case "offer" | "counter" if "for" in line.words:
                return [*resources, "any", *TYPED_SUITS]
            case "offer" | "counter":
                return [*resources, *cards, "for"]
            case _ if line.takes_substitutes and "with" in line.words:
                return cards
            case "build" | "accept":
                return cards
            case "draw" | "discard" | "bank" | "reroll" | "plunder":
                return resources
            case "demolish":
                return [card_word(b.cards[0]) for b in view.buildings() if b.owner in owners]
        return []

    def verbs(self) -> Collection[str]:
        return {*VERBS, *SYNONYMS}

    def examples(self) -> dict[str, str]:
        table = self.view.record
        variants = (_ORIGINAL if table.original else {}) | (_TAME if table.tame else {})
        return {**_EXAMPLES, **variants}

    def spoken(self) -> list[str]:
        return self._details.position()

    def look(self, what: str) -> list[str]:
        return self._details.look(what)

    def how_to_win(self) -> list[str]:
        return [*ways_to_win(self.view, self.names), *self._details.look("costs")]

    def cautions(self, move: Move) -> list[Caution]:
        return [*super().cautions(move), *cautions(self.view, move)]

    def breakdown(self) -> Parts:
        view, seats = self.view, range(self.view.players)
        points = Sentence("crazy.score.points", "Victory points")
        parts: Parts = [(points, [view.stock(seat)[VP] for seat in seats])]
        if view.record.ending == GOAL_REACHED:
            return parts
        built = [[card for b in view.buildings(seat) for card in b.cards] for seat in seats]
        for name, owned in (
            (Sentence("crazy.score.hand", "Hearts in hand"), map(view.cards, seats)),
            (Sentence("crazy.score.built", "Hearts built"), built),
        ):
            parts.append((name, [sum(HEARTS >> card & 1 for card in cards) for cards in owned]))
        return parts
