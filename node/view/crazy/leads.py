"""Which picks lead on to a legal move, and what to ask the player for next."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from engines.crazy.parts import Building
from engines.crazy.phrases import TYPED_RESOURCES, TYPED_SUITS, building_words
from engines.crazy.pieces import ANY_OF_RANK, ANY_OF_SUIT, CARDS, FITTING, JOKER, RANKS, RESOURCES
from engines.crazy.record import ACTING, DISCARDING, EVENT, LIMIT, MAX_OFFERS, PLUNDERING, REROLLING
from engines.crazy.words import (
    EVENT_NAMES,
    JOKER_NAME,
    KIND_NAMES,
    RANK_SIGNS,
    goods_name,
    wish_name,
)
from engines.sentences import Sentence
from node.view.crazy.picking import DraftMove

_WHOM = Sentence("crazy.tap.player", "Tap a player's name.")
_STAND_IN = Sentence("crazy.tap.substitutes", "Tap the cards that stand in for what you lack.")
_TRADE = Sentence("crazy.tap.trade", "Tap what you give, and what you want of theirs.")


class PadKey(NamedTuple):
    """A choice that is no thing on the table."""

    target: str
    label: str
    text: str  # a number or a rank
    suit: int | None = None  # in its place; after the four suits, a joker


class KeyPad(NamedTuple):
    caption: str
    keys: Sequence[PadKey]


class Leads:
    def __init__(self, draft: DraftMove, payable: Sequence[Building]) -> None:
        """`payable` are the buildings that the mover could put up."""
        self._draft, self._payable = draft, payable
        self._view, self._seat = draft.view, draft.view.actor

    def pad(self) -> KeyPad | None:
        draft = self._draft
        if not draft.is_due:
            return None
        if draft.partner is not None:
            return _wish_pad() if self._view.hand_size(draft.partner) else None
        if draft.is_counted:
            counts = takewhile(lambda n: self._is_legal(f"count {n}"), range(1, CARDS))
            keys = [PadKey(f"count {n}", str(n), str(n)) for n in counts]
            return KeyPad(Sentence("crazy.pad.count", "How many?"), keys) if keys[1:] else None
        suits = [PadKey(f"suit {n}", KIND_NAMES[n], "", n) for n in RESOURCES]
        ranks = [PadKey(f"rank {n}", sign, sign) for n, sign in enumerate(RANK_SIGNS)]
        keys = [key for key in (*suits, *ranks) if draft.pick(key.target)]
        return KeyPad(Sentence("crazy.pad.joker", "The joker stands for"), keys) if keys else None

    def verbs(self) -> list[str]:
        """The targets of the kinds of move of which some move is legal."""
        return [f"verb {verb}" for verb in self._draft.verbs() if self._can(verb)]

    def steps(self, targets: Sequence[str]) -> list[str]:
        """Those of the targets that add to the line, and leave it legal or on the way there."""
        draft = self._draft
        if not (draft.is_due and draft.verb):
            return []
        chosen, cards = draft.chosen(), {f"card {card}" for card in self._next_cards()}
        return [
            target
            for target in targets
            if target in cards or (target not in chosen and self._leads_on(target))
        ]

    def prompt(self) -> str:
        draft = self._draft
        if not draft.is_due:
            return ""
        if not draft.verb:
            return self._opening()
        if draft.lacking:
            return _STAND_IN
        return {
            "build": Sentence("crazy.tap.build", "Tap two cards of a suit, or four of a rank."),
            "demolish": Sentence("crazy.tap.building", "Tap a building."),
            "bank": Sentence("crazy.tap.bought", "Now tap the resource that you want.")
            if draft.words
            else Sentence("crazy.tap.sold", "Tap the resource that you pay with."),
            "offer": _WHOM if draft.partner is None else _TRADE,
            "counter": _TRADE,
            **dict.fromkeys(("steal", "burn", "audit", "swap"), _WHOM),
        }.get(draft.verb, "")

    def _opening(self) -> str:
        view = self._view
        if view.phase == ACTING:
            return Sentence("crazy.tap.act", "Draw, buy, build or trade. Then roll.")
        if view.phase == EVENT:
            event = EVENT_NAMES[view.dice[0] - 1]
            return Sentence(
                "crazy.tap.event", "Three of a kind: {event}! Use it, or pass.", event=event
            )
        if view.phase == PLUNDERING:
            goods = goods_name(view.harvest)
            return Sentence(
                "crazy.tap.plunder", "You may plunder the others for: {goods}.", goods=goods
            )
        if view.phase == DISCARDING:
            return Sentence(
                "crazy.tap.discard",
                "You are {excess} over the limit of {limit}. Discard, and tap what goes.",
                excess=sum(view.stock(self._seat)) - LIMIT,
                limit=LIMIT,
            )
        if view.phase == REROLLING:
            return Sentence("crazy.tap.reroll", "Pass to end your turn, or pay 1 to roll again.")
        return Sentence("crazy.tap.answer", "Do you accept this offer?")

    def _can(self, verb: str) -> bool:
        draft = self._draft
        if verb == "build":
            return any(draft.legal(f"build {building_words(plan)}") for plan in self._payable[:1])
        if verb == "bank":
            return any(map(self._can_sell, RESOURCES))
        if verb == "offer":
            return bool(self._view.record.offers < MAX_OFFERS)
        return verb not in ("accept", "buy", "draw") or bool(draft.legal(verb))

    def _can_sell(self, resource: int) -> bool:
        pair = TYPED_RESOURCES[resource], TYPED_RESOURCES[resource - 1]
        return bool(self._draft.legal(" ".join(["bank", *pair])))

    def _is_legal(self, target: str) -> bool:
        return bool(self._draft.legal(self._draft.pick(target)))

    def _leads_on(self, target: str) -> bool:
        draft, (kind, *which) = self._draft, target.split()
        if kind in ("verb", "plan", "card", "less") or draft.pick(target) in (None, draft.line):
            return False
        if kind == "seat" and draft.verb == "offer":
            return draft.partner is None
        if kind == "goods" and draft.verb == "bank" and not draft.words:
            return self._can_sell(int(which[1]))
        return self._is_legal(target)

    def _next_cards(self) -> Iterator[int]:
        draft, view = self._draft, self._view
        named = [card for card in view.cards(self._seat) if draft.has_card(card)]
        for card in view.cards(self._seat):
            if card not in named and self._fits(card, named):
                yield card

    def _fits(self, card: int, named: Sequence[int]) -> bool:
        """Whether a card of the hand could join those that the line has."""
        draft, table = self._draft, self._view.record
        if draft.lacking:
            suits = [c // RANKS for c in (*named, card) if c not in draft.building_cards]
            is_payable = draft.legal(draft.unpaid)
            has_room = all(suits.count(suit) <= draft.lacking[suit] for suit in RESOURCES)
            return bool(is_payable) and has_room and len(suits) <= sum(draft.lacking)
        if draft.verb == "build":
            return self._could_build([*named, card])
        if draft.verb == "accept":
            wishes = table.wishes[: table.wish_count]
            return len(named) < len(wishes) and any(FITTING[wish] >> card & 1 for wish in wishes)
        return draft.partner is not None

    def _could_build(self, cards: Sequence[int]) -> bool:
        """Whether these could be some of a building's cards."""
        real = {card for card in cards if card < JOKER}
        return any(
            real <= {*plan.cards} and len(cards) <= len(plan.cards) for plan in self._payable
        )


def _wish_pad() -> KeyPad:
    suits = [PadKey(f"wish {TYPED_SUITS[n]}", wish_name(ANY_OF_SUIT + n), "", n) for n in RESOURCES]
    ranks = [
        PadKey(f"wish {sign.lower()}", wish_name(ANY_OF_RANK + n), sign)
        for n, sign in enumerate(RANK_SIGNS)
    ]
    return KeyPad(
        Sentence("crazy.pad.wish", "Ask for a card: a suit, a rank, or a suit and then a rank"),
        [*suits, PadKey("wish joker", JOKER_NAME, "", len(RESOURCES)), *ranks],
    )
