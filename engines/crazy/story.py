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
    ORIGINAL_RULES,
    TAME_JOKERS,
    building_name,
    card_names,
    goods_name,
    percent,
    pile_name,
    pile_names,
    wish_names,
    with_chance,
    yield_name,
)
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
        lines = [self.deed(move)]
        if self.view.phase == EVENT and move.verb != "steal":
            lines += self._production(after)
        return lines + self._ending(after)

    def of_request(self, outcome: Sequence[int], after: CrazyState) -> list[str]:
        lines: list[str] = []
        match self.view.awaits():
            case Chance(dice=False):
                name = self.names[after.active]
                lines = [Sentence("crazy.goes-first", "{name} goes first.", name=name)]
                lines += [ORIGINAL_RULES] if after.record.original else []
                lines += [TAME_JOKERS] if after.record.tame else []
            case Chance():
                lines = [self._roll(after.dice)]
                lines += [] if after.phase == EVENT else self._production(after)
            case Deal(cards):
                mine = after.faces(slot for slot, seat in cards if seat == self.reader)
                if self.reader is not None and mine and UNKNOWN not in mine:
                    name, dealt = self.names[self.reader], card_names(sorted(mine))
                    lines = [Sentence("crazy.gets", "{name} gets {cards}.", name=name, cards=dealt)]
            case Pass(slot, seat):
                if after.face(slot) != UNKNOWN:
                    name, card = self.names[seat], card_names([after.face(slot)])
                    lines = [
                        Sentence("crazy.steals", "{name} steals {card}.", name=name, card=card)
                    ]
                lines += self._production(after)
        return lines + self._ending(after)

    def deed(self, move: Move) -> str:
        """What the mover does."""
        view, args, cards = self.view, move.args, self.view.faces(move.cards)
        name = self.names[view.actor]
        match move.verb:
            case "roll":
                return Sentence("crazy.takes-dice", "{name} takes the dice.", name=name)
            case "pass" if view.phase == EVENT:
                return Sentence("crazy.forgoes-event", "{name} lets the event go.", name=name)
            case "pass" if view.phase == PLUNDERING:
                return Sentence("crazy.forgoes-plunder", "{name} does not plunder.", name=name)
            case "pass":
                return Sentence("crazy.ends-turn", "{name} ends the turn.", name=name)
            case "draw":
                return Sentence(
                    "crazy.draws",
                    "{name} draws a card for {cost}.",
                    name=name,
                    cost=goods_name(args),
                )
            case "buy" if cards:
                return Sentence(
                    "crazy.buys-with-cards",
                    "{name} buys {count} card for {cost}.",
                    "{name} buys {count} cards for {cost}.",
                    name=name,
                    count=args[0],
                    cost=self._payment(move, cards),
                )
            case "buy":
                return Sentence(
                    "crazy.buys",
                    "{name} buys {count} card.",
                    "{name} buys {count} cards.",
                    name=name,
                    count=args[0],
                )
            case "discard":
                return Sentence(
                    "crazy.discards", "{name} discards {goods}.", name=name, goods=goods_name(args)
                )
            case "reroll" | "bank" | "bribe" | "build":
                return self._purchase(name, move, cards)
            case "demolish":
                return self._demolition(name, *self._buildings(args))
            case "offer" | "counter":
                return self._offer(name, move.verb, TradeTerms.from_args(args), cards)
            case "accept" if cards:
                return Sentence(
                    "crazy.accepts-giving",
                    "{name} accepts, and gives {cards}.",
                    name=name,
                    cards=card_names(cards),
                )
            case "accept":
                return Sentence("crazy.accepts", "{name} accepts.", name=name)
            case "decline":
                return Sentence("crazy.declines", "{name} declines.", name=name)
            case "plunder":
                return self._plunder(name, args)
        return self._strike(name, move)

    def sides(self, proposer: int, terms: TradeTerms, cards: Sequence[int]) -> tuple[str, str]:
        """What an offer gives, and what it asks for."""
        gives = pile_names(terms.gives) + [card_names([card]) for card in cards]
        wants = pile_names(terms.wants) + wish_names(terms.wishes)
        for building in self._buildings(terms.buildings):
            (gives if building.owner == proposer else wants).append(building_name(building))
        return all_of(gives), all_of(wants)

    def _buildings(self, cards: Sequence[int]) -> list[Building]:
        return [building for building in self.view.buildings() if building.cards[0] in cards]

    def _roll(self, dice: Sequence[int]) -> str:
        name, pips = self.names[self.view.active], " ".join(map(str, dice))
        if len(set(dice)) > 1:
            return Sentence("crazy.rolls", "{name} rolls {dice}.", name=name, dice=pips)
        return Sentence(
            "crazy.rolls-event",
            "{name} rolls {dice}: {event}!",
            name=name,
            dice=pips,
            event=EVENT_NAMES[dice[0] - 1],
        )

    def _purchase(self, name: str, move: Move, cards: Sequence[int]) -> str:
        if move.verb == "build":
            building = building_in(self.view, move)
            what, cost = building_name(building), self._payment(move, cards[len(building.cards) :])
            what = what if building.kind == MARKET else with_chance(what, percent(building.odds))
            return Sentence(
                "crazy.builds",
                "{name} builds {building} for {cost}.",
                name=name,
                building=what,
                cost=cost,
            )
        cost = self._payment(move, cards)
        if move.verb == "bank":
            return Sentence(
                "crazy.banks",
                "{name} pays the bank {cost} for {goods}.",
                name=name,
                cost=cost,
                goods=pile_name(*move.args[1:]),
            )
        if move.verb == "bribe":
            return Sentence(
                "crazy.bribes",
                "{name} pays a bribe of {cost} for {goods}.",
                name=name,
                cost=cost,
                goods=pile_name(VP, move.args[0]),
            )
        return Sentence("crazy.rerolls", "{name} pays {cost} to roll again.", name=name, cost=cost)

    def _demolition(self, name: str, building: Building) -> str:
        what = building_name(building)
        if (offer := self.view.offer()) and building.cards[0] in offer[1].buildings:
            return Sentence(
                "crazy.demolishes-declining",
                "{name} demolishes {building}, and so declines.",
                name=name,
                building=what,
            )
        if building.owner != self.view.actor:
            return Sentence(
                "crazy.inspects",
                "{name} demolishes {victim}'s {building}.",
                name=name,
                victim=self.names[building.owner],
                building=what,
            )
        return Sentence(
            "crazy.demolishes", "{name} demolishes {building}.", name=name, building=what
        )

    def _offer(self, name: str, verb: str, terms: TradeTerms, cards: Sequence[int]) -> str:
        gives, wants = self.sides(self.view.actor, terms, cards)
        if verb == "counter":
            return Sentence(
                "crazy.counters",
                "{name} counters with {gives} for {wants}.",
                name=name,
                gives=gives,
                wants=wants,
            )
        return Sentence(
            "crazy.offers",
            "{name} offers {partner} {gives} for {wants}.",
            name=name,
            partner=self.names[terms.partner],
            gives=gives,
            wants=wants,
        )

    def _plunder(self, name: str, args: Sequence[int]) -> str:
        loot = all_of(
            Sentence("crazy.loot", "{goods} from {victim}", goods=goods_name(goods), victim=victim)
            for seat, victim in enumerate(self.names)
            if any(goods := args[4 * seat : 4 * seat + 4])
        )
        return Sentence("crazy.plunders", "{name} plunders {loot}.", name=name, loot=loot)

    def _strike(self, name: str, move: Move) -> str:
        victim, stock = self.names[move.args[0]], self.view.stock(move.args[0])
        match move.verb:
            case "steal":
                return Sentence(
                    "crazy.sends-bandit",
                    "{name} sends the bandit to take a card from {victim}.",
                    name=name,
                    victim=victim,
                )
            case "burn":
                return Sentence(
                    "crazy.burns",
                    "{name} burns {victim}'s {goods}.",
                    name=name,
                    victim=victim,
                    goods=pile_name(WOOD, stock[WOOD]),
                )
            case "audit":
                return Sentence(
                    "crazy.audits",
                    "{name} has {victim} audited, who loses {goods}.",
                    name=name,
                    victim=victim,
                    goods=pile_name(VP, stock[VP] // 3),
                )
        if move.cards:
            return Sentence(
                "crazy.swaps-with-cards",
                "{name} swaps {cost} for {amount} gold from {victim}, who gets {amount} stone.",
                name=name,
                cost=self._payment(move, self.view.faces(move.cards)),
                amount=move.args[1],
                victim=victim,
            )
        return Sentence(
            "crazy.swaps",
            "{name} swaps {amount} stone for {amount} of {victim}'s gold.",
            name=name,
            amount=move.args[1],
            victim=victim,
        )

    def _payment(self, move: Move, substitutes: Sequence[int]) -> str:
        cost = bank_cost(self.view, move.verb, move.args)
        paid = pile_names(list(map(min, cost, self.view.stock(self.view.actor))))
        return all_of(paid + [card_names(substitutes)] * bool(substitutes))

    def _production(self, after: CrazyState) -> list[str]:
        if not any(after.harvest):
            return []
        return [
            Sentence(
                "crazy.produces",
                "{name}'s {building} makes {goods} ({why}).",
                name=self.names[building.owner],
                building=building_name(building),
                goods=yield_name(building.kind),
                why=why,
            )
            for building in after.buildings(self.view.active)
            if (why := production(building, after.dice))
        ]

    def _ending(self, after: CrazyState) -> list[str]:
        if after.record.ending == self.view.record.ending:
            return []
        reasons = {
            GOAL_REACHED: Sentence(
                "crazy.reaches-goal",
                "{name} reaches {goal} VP.",
                name=self.names[after.winners()[0]],
                goal=GOAL,
            ),
            DECK_EMPTY: Sentence("crazy.deck-empty", "The deck is empty, and hands are shown."),
            OUT_OF_ROUNDS: Sentence(
                "crazy.out-of-rounds", "Round {last} is over, and hands are shown.", last=MAX_ROUNDS
            ),
        }
        return [reasons[int(after.record.ending)]]
