"""A position as data: what each player has, the latest roll, and what this seat could build."""

from collections.abc import Sequence
from functools import reduce
from typing import Literal, NamedTuple

from engines.crazy.dice import ROLLS
from engines.crazy.parts import Building
from engines.crazy.phrases import TYPED_RESOURCES, TYPED_SUITS, building_words, card_word
from engines.crazy.pieces import COST, RANKS, unpack
from engines.crazy.record import MAX_ROUNDS
from engines.crazy.state import CrazyState
from engines.crazy.words import (
    SUIT_SIGNS,
    building_name,
    card_name,
    goods_name,
)
from engines.sentences import Sentence
from node.view.crazy.details import CrazyDetails, best_plans, card_count, substitutes_needed
from node.view.crazy.leads import KeyPad, Leads
from node.view.crazy.picking import DraftMove
from node.view.crazy.pieces import Built, CardFace, Stock, as_built, face_of, stocks_of
from node.view.crazy.trade import TradeSide, trade_sides

_BUTTONS = {
    "draw": Sentence("crazy.button.draw", "Draw"),
    "buy": Sentence("crazy.button.buy", "Buy"),
    "build": Sentence("crazy.button.build", "Build"),
    "bank": Sentence("crazy.button.bank", "Bank"),
    "offer": Sentence("crazy.button.offer", "Offer"),
    "demolish": Sentence("crazy.button.demolish", "Demolish"),
    "roll": Sentence("crazy.button.roll", "Roll"),
    "accept": Sentence("crazy.button.accept", "Accept"),
    "decline": Sentence("crazy.button.decline", "Decline"),
    "counter": Sentence("crazy.button.counter", "Counter"),
    "plunder": Sentence("crazy.button.plunder", "Plunder"),
    "discard": Sentence("crazy.button.discard", "Discard"),
    "reroll": Sentence("crazy.button.reroll", "Reroll"),
    "pass": Sentence("crazy.button.pass", "Pass"),
    "steal": Sentence("crazy.button.steal", "Steal"),
    "burn": Sentence("crazy.button.burn", "Burn"),
    "audit": Sentence("crazy.button.audit", "Audit"),
    "swap": Sentence("crazy.button.swap", "Swap"),
    "bribe": Sentence("crazy.button.bribe", "Bribe"),
}


class Gauge(NamedTuple):
    label: str
    value: str
    low: bool = False


class HeldCard(NamedTuple):
    target: str
    name: str
    suit: int  # after the four suits, the jokers
    place: int  # in its suit
    word: str  # to type
    face: CardFace
    is_spent: bool  # by the typed move


class Fortune(NamedTuple):
    target: str
    role: Literal["", "active", "asked"]
    stocks: Sequence[Stock]
    hand_size: str
    hand_count: int
    cards: Sequence[HeldCard]  # those that are known
    buildings: Sequence[Built]


class Throw(NamedTuple):
    caption: str
    dice: Sequence[int]
    harvest: str
    producers: Sequence[Built]
    goods: Sequence[int] = ()  # the harvest, by resource


class Project(NamedTuple):
    """A building that the hand could make."""

    target: str
    name: str
    odds: str
    price: str
    payable: Literal["", "now", "with cards"]
    building: Built
    cost: Sequence[int]  # by resource


class Development(NamedTuple):
    gauges: Sequence[Gauge]
    fortunes: Sequence[Fortune]
    throw: Throw | None
    offer: str | None
    projects: Sequence[Project]
    verbs: dict[str, str]  # by target
    wishes: dict[str, str]  # by target, the sign of each suit that can be asked for
    buttons: dict[str, str]  # by target, each verb's label
    deck: int
    trade: Sequence[TradeSide]  # two sides, or none
    pad: KeyPad | None
    prompt: str  # for one who taps
    lit: Sequence[str] = ()  # the targets that carry the command on, or if none do, that begin one
    ready: Sequence[str] = ()  # the targets that begin a command

    def targets(self, seat: int | None) -> list[str]:
        found = [*self.verbs, *self.wishes, *(p.target for p in self.projects if p.payable)]
        found += [key.target for key in self.pad.keys] if self.pad else []
        found += [stock.target for side in self.trade for stock in side.goods]
        for owner, fortune in enumerate(self.fortunes):
            found += [fortune.target, *(stock.target for stock in fortune.stocks)]
            found += [card.target for card in fortune.cards if owner == seat]
            found += [built.target for built in fortune.buildings]
        return found


def development(details: CrazyDetails, draft: DraftMove) -> Development:
    view, seat = details.view, details.seat
    after = _outcome(draft)
    fortunes = [_fortune(view, after, owner) for owner in range(view.players)]
    projects = [] if seat is None else [(p, _project(view, p)) for p in best_plans(view, seat)]
    leads = Leads(draft, [plan for plan, project in projects if project.payable])
    wishes = {f"wish {name}": sign for name, sign in zip(TYPED_SUITS, SUIT_SIGNS, strict=True)}
    board = Development(
        gauges=_gauges(view, seat),
        fortunes=fortunes,
        throw=_throw(view, details.names, fortunes) if view.dice else None,
        offer=details.offer(),
        projects=[project for _, project in projects],
        verbs={f"verb {verb}": verb for verb in draft.verbs()},
        wishes={} if draft.partner is None else wishes,
        buttons={f"verb {verb}": _BUTTONS[verb] for verb in draft.verbs()},
        deck=view.cards_left,
        trade=trade_sides(draft),
        pad=leads.pad(),
        prompt=leads.prompt(),
    )
    ready = leads.verbs()
    ready += [p.target for p in board.projects if p.payable and "verb build" in ready]
    steps = leads.steps(board.targets(seat))
    return board._replace(lit=steps if steps or draft.move else ready, ready=ready)


def _outcome(draft: DraftMove) -> CrazyState:
    """The view once the typed move is made. An offer changes nothing until it is accepted."""
    if not draft.move:
        return draft.view
    after = draft.view.copy()
    after.apply(draft.move)
    return after


def _gauges(view: CrazyState, seat: int | None) -> list[Gauge]:
    low = view.cards_left <= view.players
    gauges = [
        Gauge(Sentence("crazy.gauge.round", "Round"), f"{view.round_number}/{MAX_ROUNDS}"),
        Gauge(Sentence("crazy.gauge.deck", "Deck"), card_count(view.cards_left), low),
    ]
    if seat is None:
        return gauges
    return [
        *gauges,
        Gauge(Sentence("crazy.gauge.draw", "Draw"), Sentence("crazy.gauge.drawn", "done"))
        if view.active == seat and view.record.has_drawn
        else Gauge(Sentence("crazy.gauge.draw-price", "Draw costs"), str(view.draw_price(seat))),
        Gauge(Sentence("crazy.gauge.bank", "Bank"), f"{view.bank_rate(seat)}:1"),
        Gauge(Sentence("crazy.gauge.score", "VP + hearts"), str(view.scores()[seat])),
    ]


def _fortune(view: CrazyState, after: CrazyState, seat: int) -> Fortune:
    kept = after.cards(seat)
    involved = not view.over and view.record.top and seat in (view.active, view.mover)
    return Fortune(
        target=f"seat {seat}",
        role="" if not involved else "active" if seat == view.active else "asked",
        stocks=stocks_of(f"goods {seat}", view.stock(seat), after.stock(seat)),
        hand_size=card_count(view.hand_size(seat)),
        hand_count=view.hand_size(seat),
        cards=[_held(card, is_spent=card not in kept) for card in view.cards(seat)],
        buildings=[as_built(view, building) for building in view.buildings(seat)],
    )


def _held(card: int, *, is_spent: bool) -> HeldCard:
    suit, place = divmod(card, RANKS)
    word, face = card_word(card), face_of(card)
    return HeldCard(f"card {card}", card_name(card), suit, place, word, face, is_spent)


def _throw(view: CrazyState, names: Sequence[str], fortunes: Sequence[Fortune]) -> Throw:
    roller = int(view.record.roller)
    return Throw(
        caption=Sentence("crazy.panel.rolled", "{name} rolled", name=names[roller]),
        dice=view.dice,
        harvest=goods_name(view.harvest) if any(view.harvest) else "",
        producers=[built for built in fortunes[roller].buildings if built.produced],
        goods=view.harvest,
    )


def _project(view: CrazyState, plan: Building) -> Project:
    cards = substitutes_needed(view, plan)
    cost = zip(unpack(COST[plan.kind]), TYPED_RESOURCES, strict=True)
    return Project(
        target=f"plan {building_words(plan)}",
        name=building_name(plan),
        odds=f"{plan.odds}/{ROLLS} {plan.odds / ROLLS:3.0%}" if plan.odds else "",
        price=reduce(_plus, (_briefly(units)[word] for units, word in cost if units)),
        payable="" if cards is None else "with cards" if cards else "now",
        building=as_built(view, plan)._replace(produced=""),
        cost=unpack(COST[plan.kind]),
    )


def _briefly(units: int) -> dict[str, str]:
    return {
        "gold": Sentence("crazy.brief.gold", "{n}g", n=units),
        "stone": Sentence("crazy.brief.stone", "{n}s", n=units),
        "wood": Sentence("crazy.brief.wood", "{n}w", n=units),
    }


def _plus(first: str, second: str) -> str:
    return Sentence("crazy.brief.plus", "{a}+{b}", a=first, b=second)
