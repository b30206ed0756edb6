"""A position as data: what each player has, the latest roll, and what this seat could build."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from engines.crazy.dice import ROLLS
from engines.crazy.parts import Building
from engines.crazy.phrases import TYPED_RESOURCES, TYPED_SUITS, building_words
from engines.crazy.pieces import COST, RANKS, VP, unpack
from engines.crazy.record import GOAL, MAX_ROUNDS
from engines.crazy.state import CrazyState
from engines.crazy.story import production
from engines.crazy.words import (
    RESOURCE_NAMES,
    SUIT_SIGNS,
    building_cards,
    building_name,
    card_name,
    goods_name,
    percent,
)
from engines.sentences import Sentence
from node.view.crazy.details import CrazyDetails, best_plans, card_count, substitutes_needed
from node.view.crazy.picking import DraftMove


class Gauge(NamedTuple):
    label: str
    value: str
    low: bool = False


class Stock(NamedTuple):
    target: str
    sign: str
    name: str
    units: int
    goal: int | None


class HeldCard(NamedTuple):
    target: str
    name: str
    suit: int  # after the four suits, the jokers
    place: int  # in its suit


class Built(NamedTuple):
    target: str
    name: str
    cards: str
    odds: str
    produced: str  # why it did on the latest roll, if it did


class Fortune(NamedTuple):
    target: str
    role: Literal["", "active", "asked"]
    stocks: Sequence[Stock]
    hand_size: str
    cards: Sequence[HeldCard]  # those that are known
    buildings: Sequence[Built]


class Throw(NamedTuple):
    caption: str
    dice: Sequence[int]
    harvest: str
    producers: Sequence[Built]


class Project(NamedTuple):
    """A building that the hand could make."""

    target: str
    name: str
    odds: str
    price: str
    payable: Literal["", "now", "with cards"]


class Development(NamedTuple):
    gauges: Sequence[Gauge]
    fortunes: Sequence[Fortune]
    throw: Throw | None
    offer: str | None
    projects: Sequence[Project]
    verbs: dict[str, str]  # by target
    wishes: dict[str, str]  # by target, the sign of each suit that can be asked for

    def targets(self, seat: int | None) -> list[str]:
        found = [*self.verbs, *self.wishes, *(p.target for p in self.projects if p.payable)]
        for owner, fortune in enumerate(self.fortunes):
            found += [fortune.target, *(stock.target for stock in fortune.stocks)]
            found += [card.target for card in fortune.cards if owner == seat]
            found += [built.target for built in fortune.buildings]
        return found


def development(details: CrazyDetails, draft: DraftMove) -> Development:
    view, seat = details.view, details.seat
    fortunes = [_fortune(view, owner) for owner in range(view.players)]
    wishes = {f"wish {name}": sign for name, sign in zip(TYPED_SUITS, SUIT_SIGNS, strict=True)}
    return Development(
        gauges=_gauges(view, seat),
        fortunes=fortunes,
        throw=_throw(view, details.names, fortunes) if view.dice else None,
        offer=details.offer(),
        projects=[] if seat is None else [_project(view, plan) for plan in best_plans(view, seat)],
        verbs={f"verb {verb}": verb for verb in draft.verbs()},
        wishes={} if draft.partner is None else wishes,
    )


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
        Gauge(Sentence("crazy.gauge.score", "Your score"), str(view.scores()[seat])),
    ]


def _fortune(view: CrazyState, seat: int) -> Fortune:
    involved = not view.over and view.record.top and seat in (view.active, view.mover)
    return Fortune(
        target=f"seat {seat}",
        role="" if not involved else "active" if seat == view.active else "asked",
        stocks=[
            Stock(f"goods {seat} {n}", SUIT_SIGNS[n], name, units, GOAL if n == VP else None)
            for n, (name, units) in enumerate(zip(RESOURCE_NAMES, view.stock(seat), strict=True))
        ],
        hand_size=card_count(view.hand_size(seat)),
        cards=[HeldCard(f"card {c}", card_name(c), *divmod(c, RANKS)) for c in view.cards(seat)],
        buildings=[_built(view, building) for building in view.buildings(seat)],
    )


def _built(view: CrazyState, building: Building) -> Built:
    harvested = any(view.harvest) and building.owner == view.record.roller
    return Built(
        target=f"building {building.cards[0]}",
        name=building_name(building),
        cards=building_cards(building),
        odds=percent(building.odds) if building.odds else "",
        produced=(harvested and production(building, view.dice)) or "",
    )


def _throw(view: CrazyState, names: Sequence[str], fortunes: Sequence[Fortune]) -> Throw:
    roller = int(view.record.roller)
    return Throw(
        caption=Sentence("crazy.panel.rolled", "{name} rolled", name=names[roller]),
        dice=view.dice,
        harvest=goods_name(view.harvest) if any(view.harvest) else "",
        producers=[built for built in fortunes[roller].buildings if built.produced],
    )


def _project(view: CrazyState, plan: Building) -> Project:
    cards = substitutes_needed(view, plan)
    cost = zip(unpack(COST[plan.kind]), TYPED_RESOURCES, strict=True)
    return Project(
        target=f"plan {building_words(plan)}",
        name=building_name(plan),
        odds=f"{plan.odds}/{ROLLS} {plan.odds / ROLLS:3.0%}" if plan.odds else "",
        price="+".join(f"{units}{word[0]}" for units, word in cost if units),
        payable="" if cards is None else "with cards" if cards else "now",
    )
