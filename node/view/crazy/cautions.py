"""What a person should know before paying more than a thing is worth."""

from collections.abc import Iterator

from engines.crazy.dice import ROLLS
from engines.crazy.parts import Building, TradeTerms
from engines.crazy.pieces import HEARTS, JOKER, MARKET, VP
from engines.crazy.referee import building_in
from engines.crazy.state import CrazyState
from engines.crazy.words import percent
from engines.sentences import Sentence
from engines.terms import Move
from node.view.presenter import Caution

_PAYMENTS = ("draw", "buy", "bank", "build", "reroll", "bribe", "swap", "discard")
_POOR_ODDS = ROLLS // 10
_JOKER_SPENT = Sentence(
    "crazy.caution.joker", "This spends a joker, the best card to build with and a point besides."
)
_HEART_SPENT = Sentence("crazy.caution.heart", "This spends a heart, which would score a point.")
_JOKER_GIVEN = Sentence("crazy.caution.joker-given", "This trade gives a joker away.")
_NO_REFUND = Sentence("crazy.caution.no-refund", "What the building cost is not paid back.")
_FREE_DRAW = Sentence("crazy.caution.free-draw", "You could first `draw` a card for nothing.")


def cautions(view: CrazyState, move: Move) -> Iterator[Caution]:
    seat, cards = view.actor, view.faces(move.cards)
    if move.verb == "build":
        building = building_in(view, move)
        cards = cards[len(building.cards) :]
        yield from _poor_odds(building)
    if move.verb in _PAYMENTS:
        yield from _points_paid(view, move)
        if any(card >= JOKER for card in cards):
            yield Caution(_JOKER_SPENT, asks=True)
        elif any(HEARTS >> card & 1 for card in cards):
            yield Caution(_HEART_SPENT, asks=False)
    elif move.verb in ("offer", "counter", "accept"):
        if any(card >= JOKER for card in cards):
            yield Caution(_JOKER_GIVEN, asks=False)
        if move.verb != "accept" and _is_gift(TradeTerms.from_args(move.args)):
            yield Caution(Sentence("crazy.caution.gift", "You ask for nothing back."), asks=False)
    elif move.verb == "demolish" and any(b.cards[0] in move.args for b in view.buildings(seat)):
        yield Caution(_NO_REFUND, asks=False)
    elif move.verb == "roll" and _has_free_draw(view):
        yield Caution(_FREE_DRAW, asks=False)


def _points_paid(view: CrazyState, move: Move) -> Iterator[Caution]:
    (after := view.copy()).apply(move)
    if (paid := view.stock(view.actor)[VP] - after.stock(view.actor)[VP]) > 0:
        text = Sentence(
            "crazy.caution.points",
            "This costs you {count} victory point.",
            "This costs you {count} victory points.",
            count=paid,
        )
        yield Caution(text, asks=True)


def _poor_odds(building: Building) -> Iterator[Caution]:
    if building.kind != MARKET and building.odds < _POOR_ODDS:
        text = Sentence(
            "crazy.caution.odds",
            "It will hardly ever produce: on {percent} of rolls.",
            percent=percent(building.odds),
        )
        yield Caution(text, asks=False)


def _is_gift(terms: TradeTerms) -> bool:
    return not (any(terms.wants) or terms.wishes or terms.buildings)


def _has_free_draw(view: CrazyState) -> bool:
    """Not of the last card, which ends the game."""
    is_free = not (view.draw_price(view.actor) and sum(view.stock(view.actor)))
    return is_free and not view.record.has_drawn and view.cards_left > 1
