"""The position in sentences, for a screen reader and for `look`."""

from collections.abc import Sequence

from engines.bits import members
from engines.crazy.defaults import substitutes_for
from engines.crazy.dice import ODDS, ROLLS
from engines.crazy.parts import Building
from engines.crazy.phrases import CARD_WORDS, KIND_WORDS, words_in
from engines.crazy.pieces import COST, JOKER, KINDS, MARKET, NO_WAY, RANKS, pack, set_of, unpack
from engines.crazy.plans import plans
from engines.crazy.state import CrazyState
from engines.crazy.story import Story
from engines.crazy.words import (
    KIND_NAMES,
    RANK_SIGNS,
    SUIT_NAMES,
    building_name,
    card_names,
    goods_name,
    percent,
    yield_name,
)
from engines.english import counted, listed
from engines.seats import read_seat
from engines.terms import Malformed

_PLANS_SPOKEN = 5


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


class Details:
    def __init__(self, view: CrazyState, names: Sequence[str], seat: int | None) -> None:
        self.view = view
        self.names = names
        self.seat = seat

    def position(self) -> list[str]:
        view = self.view
        lines = [f"Round {view.round_number}. The deck has {counted(view.cards_left, 'card')}."]
        for seat in range(view.players):
            lines += self._player(seat)
        if self.seat is not None:
            lines.append(
                f"A draw costs you {counted(view.draw_price(self.seat), 'resource')}. The bank "
                f"trades {view.bank_rate(self.seat)} for 1. You score {view.scores()[self.seat]}."
            )
            lines += self._plans(self.seat)[:_PLANS_SPOKEN]
        return [*lines, *filter(None, [self.offer()])]

    def offer(self) -> str | None:
        if not (offer := self.view.offer()):
            return None
        proposer, terms, _ = offer
        gives, wants = Story(self.view, self.names, self.seat).sides(*offer)
        return f"{self.names[proposer]} offers {self.names[terms.partner]} {gives} for {wants}."

    def look(self, what: str) -> list[str]:
        words = words_in(what)
        thing = " ".join(words).removeprefix("gold ")
        if thing == "odds":
            return _odds_table()
        if thing in ("costs", "buildings"):
            return [_kind(kind) for kind in KINDS]
        if thing in ("builds", "hand") and self.seat is not None:
            return self._plans(self.seat) or ["Your cards make no building."]
        if thing in KIND_WORDS:
            return [_kind(KIND_WORDS[thing])]
        if thing in CARD_WORDS:
            return self._card(CARD_WORDS[thing])
        try:
            return self._player(read_seat(what.split(), self.names)[0])
        except Malformed:
            raise Malformed("look at a player, a card such as h5, odds, costs or builds") from None

    def _player(self, seat: int) -> list[str]:
        view, name = self.view, self.names[seat]
        size, known = view.hand_size(seat), view.cards(seat)
        cards = f"{':' if len(known) == size else ', among them'} {card_names(known)}"
        hand = counted(size, "card") + (cards if known else "")
        lines = [f"{name} has {goods_name(view.stock(seat))}, and holds {hand}."]
        if buildings := view.buildings(seat):
            lines.append(f"{name} has built {listed(map(_with_odds, buildings))}.")
        return lines

    def _plans(self, seat: int) -> list[str]:
        lines = []
        for plan in best_plans(self.view, seat):
            cards, cost = substitutes_needed(self.view, plan), goods_name(unpack(COST[plan.kind]))
            how = ", which you cannot pay" if cards is None else ""
            how += f", with {card_names(cards)} standing in" if cards else ""
            lines.append(f"You could build {_with_odds(plan)} for {cost}{how}.")
        return lines

    def _card(self, card: int) -> list[str]:
        if card >= JOKER:
            return ["A joker is any card in a building or a payment, and scores as a heart."]
        suit, rank = card // RANKS, card % RANKS + 1
        lines = [
            f"{card_names([card])} and another {SUIT_NAMES[suit]} make a {KIND_NAMES[suit]}.",
            f"The dice make {rank} on {ODDS[rank, rank]} of {ROLLS} rolls.",
        ]
        if building := self.view.building_with(card):
            lines.append(f"It is in {self.names[building.owner]}'s {_with_odds(building)}.")
        holders = (seat for seat in range(self.view.players) if card in self.view.cards(seat))
        return lines + [f"{self.names[seat]} holds it." for seat in holders]


def _with_odds(building: Building) -> str:
    odds = f" ({building.odds} in {ROLLS}, {percent(building.odds)})" if building.odds else ""
    return building_name(building) + odds


def _kind(kind: int) -> str:
    cards = "four cards of a rank" if kind == MARKET else f"two {SUIT_NAMES[kind]}s"
    cost = goods_name(unpack(COST[kind]))
    return f"A {KIND_NAMES[kind]} is {cards}, costs {cost}, and gives {yield_name(kind)}."


def _odds_table() -> list[str]:
    heading = f"Rolls in {ROLLS} on which two ranks produce. A rank with itself takes a joker."
    rows = [["", *RANK_SIGNS]]
    rows += [[sign, *map(str, ODDS[rank, 1:])] for rank, sign in enumerate(RANK_SIGNS, 1)]
    return [heading, *("".join(f"{cell:>4}" for cell in row) for row in rows)]
