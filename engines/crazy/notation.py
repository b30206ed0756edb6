"""Crazy Development in words: commands, prompts and the view for programs."""

from collections.abc import Sequence

from engines.crazy.dice import ROLLS
from engines.crazy.flow import exposure
from engines.crazy.parts import Building, TradeTerms
from engines.crazy.phrases import (
    CARD_WORDS,
    KIND_WORDS,
    RESOURCE_WORDS,
    TYPED_KINDS,
    TYPED_RESOURCES,
    building_word,
    building_words,
    card_word,
    pile_words,
    wish_word,
)
from engines.crazy.pieces import MARKET, VP
from engines.crazy.reader import Reader
from engines.crazy.record import ANSWERING, DISCARDING, EVENT, LIMIT, PLUNDERING, REROLLING
from engines.crazy.referee import building_in, verbs_due
from engines.crazy.state import CrazyState
from engines.crazy.story import Story
from engines.crazy.words import EVENT_NAMES, goods_name, percent, with_chance, yield_name
from engines.game import Notation
from engines.seats import write_seat
from engines.sentences import Sentence, all_of, one_of
from engines.terms import Move, Plain

_KEYWORDS = {*CARD_WORDS, *KIND_WORDS, *RESOURCE_WORDS, "for", "with", "from", "and"}
_ACTIONS = ("draw", "buy", "build", "bank", "offer", "demolish")
_PHASE_NAMES = ("act", "answer", "event", "plunder", "discard", "reroll")


def seat_word(seat: int, names: Sequence[str]) -> str:
    return write_seat(seat, names, _KEYWORDS)


class CrazyNotation(Notation[CrazyState]):
    @property
    def _story(self) -> Story:
        return Story(self.view, self.names, self.seat)

    def parse(self, text: str) -> Move:
        return Reader(self.view, self.names).read(text)

    def format(self, move: Move) -> str:
        args, cards = move.args, [card_word(card) for card in self.view.faces(move.cards)]
        words: list[str] = []
        match move.verb:
            case "draw" | "discard":
                words = pile_words(args)
            case "buy" | "bribe":
                words = [str(args[0])]
            case "bank":
                sold = args[2] * self.view.bank_rate(self.view.actor)
                words = [
                    f"{sold} {TYPED_RESOURCES[args[0]]} for {args[2]} {TYPED_RESOURCES[args[1]]}"
                ]
            case "build":
                building = building_in(self.view, move)
                words, cards = [building_words(building)], cards[len(building.cards) :]
            case "demolish":
                words = [building_word(b) for b in self.view.buildings() if b.cards[0] in args]
            case "offer" | "counter":
                words, cards = self._terms(move.verb, TradeTerms.from_args(args), cards), []
            case "reroll":
                words = [TYPED_RESOURCES[args[0]]]
            case "steal" | "burn" | "audit" | "swap":
                words = [seat_word(args[0], self.names), *map(str, args[1:])]
            case "plunder":
                for seat in range(self.view.players):
                    if loot := pile_words(args[4 * seat : 4 * seat + 4]):
                        words += [seat_word(seat, self.names), *loot]
        return " ".join([move.verb, *words, *(["with", *cards] if cards else [])]).lower()

    def _terms(self, verb: str, terms: TradeTerms, cards: list[str]) -> list[str]:
        gives, wants = pile_words(terms.gives) + cards, pile_words(terms.wants)
        wants += map(wish_word, terms.wishes)
        for building in self.view.buildings():
            if building.cards[0] in terms.buildings:
                side = wants if building.owner == terms.partner else gives
                side.append(building_word(building))
        partner = [seat_word(terms.partner, self.names)] if verb == "offer" else []
        return [*partner, *(gives or ["nothing"]), "for", *(wants or ["nothing"])]

    def tell_move(self, move: Move, after: CrazyState) -> list[str]:
        return self._story.of_move(move, after)

    def tell_served(self, outcome: Sequence[int], after: CrazyState) -> list[str]:
        return self._story.of_request(outcome, after)

    def prompt(self) -> str:
        view = self.view
        if offer := view.offer():
            gives, wants = self._story.sides(*offer)
            return Sentence(
                "crazy.prompt.answer",
                "get {gets}, give {gives}? {commands}",
                gets=gives,
                gives=wants,
                commands=one_of(v for v in verbs_due(view) if v != "accept" or self._moves_of(v)),
            )
        if view.phase == EVENT:
            return Sentence(
                "crazy.prompt.event",
                "{event}! try `{example}`, or {command}",
                event=EVENT_NAMES[view.dice[0] - 1],
                example=self._event_example(),
                command="pass",
            )
        if view.phase == PLUNDERING:
            commands = one_of(["plunder", "plunder NAME", "pass"])
            return Sentence(
                "crazy.prompt.plunder",
                "take your {goods} from others? {commands}",
                goods=goods_name(view.harvest),
                commands=commands,
            )
        if view.phase == DISCARDING:
            excess = sum(view.stock(view.actor)) - LIMIT
            return Sentence(
                "crazy.prompt.discard",
                "{excess} over the limit of {limit}: {command}, or say what, as in {example}",
                excess=excess,
                limit=LIMIT,
                example=self.format(self._moves_of("discard")[0]),
                command="discard",
            )
        if view.phase == REROLLING:
            return Sentence(
                "crazy.prompt.reroll",
                "{command_pass} to end your turn, or {command_reroll} for 1 resource",
                command_pass="pass",
                command_reroll="reroll",
            )
        if not (examples := self._action_examples()):
            return Sentence("crazy.prompt.roll", "type {command}", command="roll")
        return Sentence(
            "crazy.prompt.act",
            "{examples}; then {command}",
            examples=one_of(examples),
            command="roll",
        )

    def _moves_of(self, verb: str) -> list[Move]:
        return [move for move in self.view.moves() if move.verb == verb]

    def _action_examples(self) -> list[str]:
        """Only what the mover can do. Of the buildings, the likeliest to pay."""
        view, moves = self.view, self.view.moves()
        typed = {move.verb: move.verb for move in moves}
        if builds := [move for move in moves if move.verb == "build"]:
            best = min(builds, key=lambda move: (len(move.cards), -building_in(view, move).odds))
            typed["build"] = self.format(best)
        banked = [move.args[:2] for move in moves if move.verb == "bank" and not move.cards]
        if sales := [sale for sale in banked if VP not in sale]:
            stock = view.stock(view.actor)
            sold, bought = min(sales, key=lambda sale: (-stock[sale[0]], stock[sale[1]]))
            typed["bank"] = f"bank {TYPED_RESOURCES[sold]} {TYPED_RESOURCES[bought]}"
        return [typed[verb] for verb in _ACTIONS if verb in typed]

    def _event_example(self) -> str:
        verb = verbs_due(self.view)[0]
        targets = [seat for seat in range(self.view.players) if exposure(self.view.record, seat)]
        if verb == "demolish":
            return f"demolish {building_word(self.view.buildings(targets[0])[0])}"
        return f"{verb} {seat_word(targets[0], self.names)}" if targets else "bribe 1"

    def preview(self, move: Move) -> list[str]:
        if move.verb == "roll":
            return [self._prospects()]
        deed = self._story.deed(move)
        return [deed, _promise(building_in(self.view, move))] if move.verb == "build" else [deed]

    def _prospects(self) -> str:
        working = [building for building in self.view.buildings(self.view.actor) if building.odds]
        chances = all_of(with_chance(yield_name(b.kind), percent(b.odds)) for b in working)
        return Sentence(
            "crazy.preview.roll", "The roll ends the turn, and could make {goods}.", goods=chances
        )

    def warning(self, move: Move) -> str | None:
        taken = move.args[0] if move.verb == "buy" else int(move.verb == "draw")
        if taken == self.view.cards_left:
            return Sentence(
                "crazy.warning.last-card", "This takes the last card, which ends the game at once."
            )
        return None

    def refusal(self) -> Move | None:
        return Move("decline") if self.view.phase == ANSWERING else None

    def describe(self) -> dict[str, Plain]:
        view = self.view
        variants = {"original": view.record.original, "tame-jokers": view.record.tame}
        return {
            "variants": [name for name, is_played in variants.items() if is_played],
            "round": view.round_number,
            "active": view.active,
            "phase": None if view.phase is None else _PHASE_NAMES[view.phase],
            "cards_left": view.cards_left,
            "has_drawn": bool(view.record.has_drawn),
            "actions": int(view.record.actions),
            "offers": int(view.record.offers),
            "dice": list(view.dice),
            "harvest": _goods(view.harvest),
            "offer": self._describe_offer(),
            "players": [self._describe_player(seat) for seat in range(view.players)],
        }

    def _describe_player(self, seat: int) -> dict[str, Plain]:
        view = self.view
        return {
            "name": self.names[seat],
            "resources": _goods(view.stock(seat)),
            "hand_size": view.hand_size(seat),
            "cards": [card_word(card) for card in view.cards(seat)],
            "buildings": [
                {
                    "kind": TYPED_KINDS[building.kind],
                    "cards": [card_word(card) for card in building.cards],
                    "ranks": [building.low, building.high],
                    "odds": building.odds,
                }
                for building in view.buildings(seat)
            ],
            "draw_price": view.draw_price(seat),
            "bank_rate": view.bank_rate(seat),
            "score": view.scores()[seat],
        }

    def _describe_offer(self) -> dict[str, Plain] | None:
        if not (offer := self.view.offer()):
            return None
        proposer, terms, cards = offer
        return {
            "from": proposer,
            "to": terms.partner,
            "gives": _goods(terms.gives),
            "wants": _goods(terms.wants),
            "cards": [card_word(card) for card in cards],
            "wishes": [wish_word(wish) for wish in terms.wishes],
            "buildings": [card_word(card) for card in terms.buildings],
        }


def _promise(building: Building) -> str:
    if building.kind == MARKET:
        return Sentence("crazy.preview.market", "It gives a better bank rate.")
    return Sentence(
        "crazy.preview.yield",
        "It gives {goods} on {odds} of {rolls} rolls.",
        goods=yield_name(building.kind),
        odds=building.odds,
        rolls=ROLLS,
    )


def _goods(amounts: Sequence[int]) -> dict[str, int]:
    return dict(zip(TYPED_RESOURCES, amounts, strict=True))
