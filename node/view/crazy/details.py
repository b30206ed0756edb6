"""The position in sentences, for a screen reader and for `look`."""

from collections.abc import Sequence

from engines.bits import members
from engines.crazy.defaults import substitutes_for
from engines.crazy.dice import ODDS, ROLLS
from engines.crazy.parts import Building
from engines.crazy.phrases import CARD_WORDS, KIND_WORDS, words_in
from engines.crazy.pieces import COST, JOKER, KINDS, NO_WAY, RANKS, pack, set_of, unpack
from engines.crazy.plans import plans
from engines.crazy.state import CrazyState
from engines.crazy.story import Story
from engines.crazy.words import (
    KIND_NAMES,
    RANK_SIGNS,
    SUIT_NAMES,
    TAME_JOKERS,
    building_name,
    card_names,
    goods_name,
    percent,
    yield_name,
)
from engines.seats import read_only_seat
from engines.sentences import Sentence, all_of
from engines.terms import Malformed

_PLANS_SPOKEN = 5
_UNKNOWN = Sentence(
    "crazy.look.unknown", "look at a player, a card such as h5, odds, costs or builds"
)
_JOKER = Sentence(
    "crazy.look.joker", "A joker is any card in a building or a payment, and scores as a heart."
)
_MADE_OF = (
    Sentence("crazy.look.mine", "two diamonds"),
    Sentence("crazy.look.quarry", "two spades"),
    Sentence("crazy.look.sawmill", "two clubs"),
    Sentence("crazy.look.castle", "two hearts"),
    Sentence("crazy.look.market", "four cards of a rank"),
)


def card_count(count: int) -> str:
    return Sentence("crazy.look.cards", "{count} card", "{count} cards", count=count)


def substitutes_needed(view: CrazyState, plan: Building) -> list[int] | None:
    """The cards that would go with the resources to pay for it; None if it cannot be paid for."""
    rest = set_of(view.cards(plan.owner)) & ~set_of(plan.cards)
    found = substitutes_for(pack(view.stock(plan.owner)), int(COST[plan.kind]), rest)
    return None if found == NO_WAY else members(found)


def best_plans(view: CrazyState, seat: int) -> list[Building]:
    """The best of each kind, and then all the others."""
    found = plans(view, seat)
    best = {plan.kind: plan for plan in reversed(found)}.values()
    return sorted(found, key=lambda plan: plan not in best)


class CrazyDetails:
    def __init__(self, view: CrazyState, names: Sequence[str], seat: int | None) -> None:
        self.view = view
        self.names = names
        self.seat = seat

    def position(self) -> list[str]:
        view = self.view
        lines: list[str] = [
            Sentence(
                "crazy.look.round",
                "Round {n}. The deck has {cards}.",
                n=view.round_number,
                cards=card_count(view.cards_left),
            )
        ]
        for seat in range(view.players):
            lines += self._player(seat)
        if self.seat is not None:
            lines += [self._prices(self.seat), *self._plans(self.seat)[:_PLANS_SPOKEN]]
        return [*lines, *filter(None, [self.offer()])]

    def offer(self) -> str | None:
        if not (offer := self.view.offer()):
            return None
        proposer, terms, _ = offer
        gives, wants = Story(self.view, self.names, self.seat).sides(*offer)
        return Sentence(
            "crazy.look.offer",
            "{name} offers {partner} {gives} for {wants}.",
            name=self.names[proposer],
            partner=self.names[terms.partner],
            gives=gives,
            wants=wants,
        )

    def look(self, what: str) -> list[str]:
        thing = " ".join(words_in(what)).replace("gold mine", "mine")
        if thing == "odds":
            return _odds_table(bool(self.view.record.tame))
        if thing in ("costs", "buildings"):
            return [_kind(kind) for kind in KINDS]
        if thing in ("builds", "hand") and self.seat is not None:
            return self._plans(self.seat) or [
                Sentence("crazy.look.no-plan", "Your cards make no building.")
            ]
        if thing in KIND_WORDS:
            return [_kind(KIND_WORDS[thing])]
        if thing in CARD_WORDS:
            return self._card(CARD_WORDS[thing])
        try:
            return self._player(read_only_seat(what, self.names))
        except Malformed:
            raise Malformed(_UNKNOWN) from None

    def _prices(self, seat: int) -> str:
        return Sentence(
            "crazy.look.prices",
            "A draw costs you {count} resource. The bank trades {rate} for 1. You score {score}.",
            "A draw costs you {count} resources. The bank trades {rate} for 1. You score {score}.",
            count=self.view.draw_price(seat),
            rate=self.view.bank_rate(seat),
            score=self.view.scores()[seat],
        )

    def _player(self, seat: int) -> list[str]:
        view, name = self.view, self.names[seat]
        lines: list[str] = [
            Sentence(
                "crazy.look.player",
                "{name} has {goods}, and holds {hand}.",
                name=name,
                goods=goods_name(view.stock(seat)),
                hand=_hand(view.hand_size(seat), view.cards(seat)),
            )
        ]
        if buildings := view.buildings(seat):
            built = all_of(map(_with_odds, buildings))
            lines.append(
                Sentence("crazy.look.built", "{name} has built {built}.", name=name, built=built)
            )
        return lines

    def _plans(self, seat: int) -> list[str]:
        view = self.view
        return [_plan(plan, substitutes_needed(view, plan)) for plan in best_plans(view, seat)]

    def _card(self, card: int) -> list[str]:
        if card >= JOKER:
            return [_JOKER, TAME_JOKERS] if self.view.record.tame else [_JOKER]
        suit, rank = card // RANKS, card % RANKS + 1
        lines: list[str] = [
            Sentence(
                "crazy.look.pair",
                "{card} and another {suit} make a {kind}.",
                card=card_names([card]),
                suit=SUIT_NAMES[suit],
                kind=KIND_NAMES[suit],
            ),
            Sentence(
                "crazy.look.rank",
                "The dice make {rank} on {odds} of {rolls} rolls.",
                rank=rank,
                odds=int(ODDS[rank, rank]),
                rolls=ROLLS,
            ),
        ]
        if building := self.view.building_with(card):
            name, built = self.names[building.owner], _with_odds(building)
            lines.append(
                Sentence("crazy.look.part-of", "It is in {name}'s {built}.", name=name, built=built)
            )
        holders = [name for seat, name in enumerate(self.names) if card in self.view.cards(seat)]
        return lines + [Sentence("crazy.look.holder", "{name} holds it.", name=n) for n in holders]


def _hand(size: int, known: Sequence[int]) -> str:
    count, cards = card_count(size), card_names(known)
    if not known:
        return count
    if len(known) == size:
        return Sentence("crazy.look.whole-hand", "{size}: {cards}", size=count, cards=cards)
    return Sentence("crazy.look.part-hand", "{size}, among them {cards}", size=count, cards=cards)


def _plan(plan: Building, substitutes: Sequence[int] | None) -> str:
    what, cost = _with_odds(plan), goods_name(unpack(COST[plan.kind]))
    if substitutes is None:
        return Sentence(
            "crazy.look.dear-plan",
            "You could build {what} for {cost}, which you cannot pay.",
            what=what,
            cost=cost,
        )
    if substitutes:
        return Sentence(
            "crazy.look.plan-with-cards",
            "You could build {what} for {cost}, with {cards} standing in.",
            what=what,
            cost=cost,
            cards=card_names(substitutes),
        )
    return Sentence("crazy.look.plan", "You could build {what} for {cost}.", what=what, cost=cost)


def _with_odds(building: Building) -> str:
    if not building.odds:
        return building_name(building)
    return Sentence(
        "crazy.look.odds",
        "{building} ({odds} in {rolls}, {percent})",
        building=building_name(building),
        odds=building.odds,
        rolls=ROLLS,
        percent=percent(building.odds),
    )


def _kind(kind: int) -> str:
    return Sentence(
        "crazy.look.kind",
        "A {kind} is {cards}, costs {cost}, and gives {gain}.",
        kind=KIND_NAMES[kind],
        cards=_MADE_OF[kind],
        cost=goods_name(unpack(COST[kind])),
        gain=yield_name(kind),
    )


def _odds_table(tame: bool) -> list[str]:
    heading = Sentence(
        "crazy.look.odds-table",
        "Rolls in {rolls} on which two ranks produce. A rank with itself takes a joker.",
        rolls=ROLLS,
    )
    if tame:
        heading = Sentence(
            "crazy.look.tame-odds-table",
            "Rolls in {rolls} on which two ranks produce.",
            rolls=ROLLS,
        )
    rows = [["", *RANK_SIGNS]]
    for rank, sign in enumerate(RANK_SIGNS, 1):
        odds = enumerate(ODDS[rank, 1:], 1)
        rows.append([sign, *("-" if tame and other == rank else str(n) for other, n in odds)])
    return [heading, *("".join(f"{cell:>4}" for cell in row) for row in rows)]
