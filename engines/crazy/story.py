"""What happens, in sentences for the log."""

from collections.abc import Sequence

from engines.crazy.dice import produces, sums
from engines.crazy.parts import Building, TradeTerms
from engines.crazy.pieces import MARKET, VP, WOOD
from engines.crazy.record import (
    DECK_EMPTY,
    EVENT,
    GOAL,
    GOAL_REACHED,
    MAX_ROUNDS,
    OUT_OF_ROUNDS,
    PLUNDERING,
)
from engines.crazy.referee import bank_cost, building_in
from engines.crazy.state import CrazyState
from engines.crazy.words import (
    EVENT_NAMES,
    RESOURCE_NAMES,
    building_name,
    card_names,
    goods_name,
    percent,
    pile_names,
    wish_names,
    yield_name,
)
from engines.english import counted
from engines.record import UNKNOWN
from engines.sentences import Sentence, all_of, series
from engines.terms import Chance, Deal, Move, Pass


def production(building: Building, dice: tuple[int, ...]) -> str | None:
    """Why a building produces on a roll, such as `5 = 1+4, 7 = 1+2+4`; None if it does not."""
    if building.kind == MARKET or not produces(building.low, building.high, *dice):
        return None
    ways = {rank: sums(dice)[rank] for rank in (building.low, building.high)}
    return series(
        f"{rank} = {'+'.join(map(str, some))}"
        if len(some) > 1
        else Sentence("crazy.rolled", "{rank} rolled", rank=rank)
        for rank, some in ways.items()
    )


class Story:
    """Told from the view before a step. `reader` is the seat whose view it is."""

    def __init__(self, view: CrazyState, names: Sequence[str], reader: int | None) -> None:
        self.view = view
        self.names = names
        self.reader = reader

    def of_move(self, move: Move, after: CrazyState) -> list[str]:
        lines = [f"{self.names[self.view.actor]} {self.deed(move)}."]
        if self.view.phase == EVENT and move.verb != "steal":
            lines += self._production(after)
        return lines + self._ending(after)

    def of_request(self, outcome: Sequence[int], after: CrazyState) -> list[str]:
        name, lines = self.names[after.active], []
        match self.view.awaits():
            case Chance(dice=False):
                lines = [f"{name} goes first."]
            case Chance():
                roller = self.names[self.view.active]
                event = f": {EVENT_NAMES[outcome[0]]}!" if len(set(outcome)) == 1 else "."
                lines = [f"{roller} rolls {' '.join(map(str, after.dice))}{event}"]
                lines += [] if after.phase == EVENT else self._production(after)
            case Deal(cards):
                mine = after.faces(slot for slot, seat in cards if seat == self.reader)
                if self.reader is not None and mine and UNKNOWN not in mine:
                    lines = [f"{self.names[self.reader]} gets {card_names(sorted(mine))}."]
            case Pass(slot, seat):
                if after.face(slot) != UNKNOWN:
                    lines = [f"{self.names[seat]} steals {card_names([after.face(slot)])}."]
                lines += self._production(after)
        return lines + self._ending(after)

    def deed(self, move: Move) -> str:
        """What the mover does, to follow their name."""
        view, args, cards = self.view, move.args, self.view.faces(move.cards)
        match move.verb:
            case "roll":
                return "takes the dice"
            case "reroll":
                return f"pays {self._payment(move, cards)} to roll again"
            case "pass":
                passes = {EVENT: "lets the event go", PLUNDERING: "does not plunder"}
                return passes.get(int(view.record.phase), "ends the turn")
            case "draw":
                return f"draws a card for {goods_name(args)}"
            case "buy":
                return f"buys {counted(args[0], 'card')}"
            case "bank":
                bought = f"{args[2]} {RESOURCE_NAMES[args[1]]}"
                return f"pays the bank {self._payment(move, cards)} for {bought}"
            case "build":
                building = building_in(view, move)
                odds = "" if building.kind == MARKET else f" ({percent(building.odds)})"
                payment = self._payment(move, cards[len(building.cards) :])
                return f"builds {building_name(building)}{odds} for {payment}"
            case "demolish":
                (building,) = self._buildings(args)
                whose = f"{self.names[building.owner]}'s " if view.phase == EVENT else ""
                return f"demolishes {whose}{building_name(building)}"
            case "offer" | "counter":
                return self._offer(move.verb, TradeTerms.from_args(args), cards)
            case "accept":
                return f"accepts, and gives {card_names(cards)}" if cards else "accepts"
            case "decline":
                return "declines"
            case "bribe":
                return f"pays a bribe of {self._payment(move, cards)} for {args[0]} VP"
            case "plunder":
                loot = [(name, args[4 * n : 4 * n + 4]) for n, name in enumerate(self.names)]
                taken = (f"{goods_name(goods)} from {name}" for name, goods in loot if any(goods))
                return f"plunders {all_of(taken)}"
            case "discard":
                return f"discards {goods_name(args)}"
        return self._strike(move)

    def sides(self, proposer: int, terms: TradeTerms, cards: Sequence[int]) -> tuple[str, str]:
        """What an offer gives, and what it asks for."""
        gives = pile_names(terms.gives) + [card_names([card]) for card in cards]
        wants = pile_names(terms.wants) + wish_names(terms.wishes)
        for building in self._buildings(terms.buildings):
            (gives if building.owner == proposer else wants).append(building_name(building))
        return all_of(gives), all_of(wants)

    def _buildings(self, cards: Sequence[int]) -> list[Building]:
        return [building for building in self.view.buildings() if building.cards[0] in cards]

    def _offer(self, verb: str, terms: TradeTerms, cards: Sequence[int]) -> str:
        gives, wants = self.sides(self.view.actor, terms, cards)
        opening = "counters with" if verb == "counter" else f"offers {self.names[terms.partner]}"
        return f"{opening} {gives} for {wants}"

    def _strike(self, move: Move) -> str:
        victim, stock = self.names[move.args[0]], self.view.stock(move.args[0])
        match move.verb:
            case "steal":
                return f"sends the bandit to take a card from {victim}"
            case "burn":
                return f"burns {victim}'s {stock[WOOD]} wood"
            case "audit":
                return f"has {victim} audited, who loses {stock[VP] // 3} VP"
        return f"swaps {move.args[1]} stone for {move.args[1]} of {victim}'s gold"

    def _payment(self, move: Move, substitutes: Sequence[int]) -> str:
        cost = bank_cost(self.view, move.verb, move.args)
        paid = pile_names(list(map(min, cost, self.view.stock(self.view.actor))))
        return all_of(paid + [card_names(substitutes)] * bool(substitutes))

    def _production(self, after: CrazyState) -> list[str]:
        if not any(after.harvest):
            return []
        return [
            f"{self.names[building.owner]}'s {building_name(building)} makes "
            f"{yield_name(building.kind)} ({why})."
            for building in after.buildings(self.view.active)
            if (why := production(building, after.dice))
        ]

    def _ending(self, after: CrazyState) -> list[str]:
        if after.record.ending == self.view.record.ending:
            return []
        reasons = {
            GOAL_REACHED: f"{self.names[after.winners()[0]]} reaches {GOAL} VP.",
            DECK_EMPTY: "The deck is empty, and hands are shown.",
            OUT_OF_ROUNDS: f"Round {MAX_ROUNDS} is over, and hands are shown.",
        }
        return [reasons[int(after.record.ending)]]
