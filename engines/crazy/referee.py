"""Whether a move is legal, and if not, why. It may come from anyone, so nothing is assumed."""

from collections.abc import Sequence

from engines.crazy.flow import exposure
from engines.crazy.parts import Building, TradeTerms
from engines.crazy.phrases import EVENT_VERBS
from engines.crazy.pieces import (
    CARD_PRICE,
    COST,
    FITTING,
    GOLD,
    KINDS,
    MARKET,
    RANKS,
    RESOURCES,
    STONE,
    set_of,
    unpack,
)
from engines.crazy.position import CrazyPosition
from engines.crazy.record import (
    ACTING,
    ANSWERING,
    DISCARDING,
    EVENT,
    GOAL,
    LIMIT,
    MAX_ACTIONS,
    MAX_OFFERS,
    MAX_WISHES,
    PLUNDERING,
    REROLLING,
)
from engines.crazy.rules import grants_wishes
from engines.crazy.words import RESOURCE_NAMES, goods_name, suit_count, wish_name
from engines.sentences import Sentence, all_of, one_of
from engines.terms import Illegal, Malformed, Move

_VERBS = {
    ACTING: ("draw", "buy", "build", "bank", "offer", "demolish", "roll"),
    ANSWERING: ("accept", "decline", "counter"),
    PLUNDERING: ("plunder", "pass"),
    DISCARDING: ("discard",),
    REROLLING: ("reroll", "pass"),
}
_SHOWING_CARDS = {"build", "bank", "offer", "counter", "accept", "reroll", "bribe"}
_SHOWING_IN_THE_ORIGINAL = _SHOWING_CARDS | {"buy", "swap"}
_NO_TARGET = {
    "steal": Sentence(
        "crazy.nothing-to-steal",
        "that player has no card to steal: name another, or {command}",
        command="pass",
    ),
    "burn": Sentence(
        "crazy.nothing-to-burn",
        "that player has no wood to burn: name another, or {command}",
        command="pass",
    ),
    "audit": Sentence(
        "crazy.nothing-to-audit",
        "that player has under 3 VP, and would lose none: name another, or {command}",
        command="pass",
    ),
    "swap": Sentence(
        "crazy.nothing-to-swap",
        "that player has no gold: name another, or {command}",
        command="pass",
    ),
}


def verbs_due(position: CrazyPosition) -> tuple[str, ...]:
    """The kinds of move that the awaited seat may make."""
    verbs = _verbs_of_phase(position)
    may_demolish = position.record.original and position.buildings(position.actor)
    return (*verbs, "demolish") if may_demolish and "demolish" not in verbs else verbs


def _verbs_of_phase(position: CrazyPosition) -> tuple[str, ...]:
    phase = int(position.record.phase)
    if phase == EVENT:
        return EVENT_VERBS[position.dice[0] - 1], "pass"
    if phase == ANSWERING and position.actor == position.active:
        return "accept", "decline"
    return _VERBS[phase]


def check_verb(position: CrazyPosition, verb: str) -> None:
    if verb not in (due := verbs_due(position)):
        raise Illegal(
            Sentence(
                "crazy.not-now",
                "you cannot {word!r} now: you may {commands}",
                word=verb[:20],
                commands=one_of(due),
            )
        )
    last_action = position.phase == ACTING and position.record.actions == MAX_ACTIONS - 1
    if last_action and verb != "roll" and not (verb == "demolish" and position.record.original):
        raise Illegal(
            Sentence(
                "crazy.last-action",
                "a turn's {number}th action must be its last roll: type {command}",
                number=MAX_ACTIONS,
                command="roll",
            )
        )


def building_in(position: CrazyPosition, move: Move) -> Building:
    """What a `build` move would build. Its other cards are substitutes."""
    kind, low, high = move.args
    cards = position.faces(move.cards[: 4 if kind == MARKET else 2])
    return Building(tuple(sorted(cards)), position.actor, kind, low, high)


def bank_cost(position: CrazyPosition, verb: str, args: Sequence[int]) -> tuple[int, ...]:
    """The payment in a move for which cards may stand in."""
    if verb == "build":
        return unpack(COST[args[0]])
    if verb == "buy":
        return tuple(args[0] * units for units in unpack(CARD_PRICE))
    resource, units = args[0], 1
    if verb == "bank":
        units = args[2] * position.bank_rate(position.actor)
    elif verb == "bribe":
        resource, units = GOLD, 2 * args[0]
    elif verb == "swap":
        resource, units = STONE, args[1]
    return tuple(units * (resource == other) for other in RESOURCES)


def shortfall(stock: Sequence[int], cost: Sequence[int]) -> list[int]:
    return [max(0, needed - held) for held, needed in zip(stock, cost, strict=True)]


class CrazyReferee:
    def __init__(self, position: CrazyPosition, move: Move) -> None:
        self.position = position
        self.move = move
        self.seat = position.actor
        self.stock = position.stock(self.seat)
        self.cards = position.faces(move.cards)

    def check(self) -> None:
        verb = self.move.verb
        check_verb(self.position, verb)
        showing = _SHOWING_IN_THE_ORIGINAL if self.position.record.original else _SHOWING_CARDS
        if self.cards and verb not in showing:
            raise Illegal(
                Sentence(
                    "crazy.takes-no-cards",
                    "'{command}' takes no cards from your hand",
                    command=verb,
                )
            )
        if min(self.move.args, default=0) < 0:
            raise Malformed(Sentence("crazy.negative-number", "a move has no negative numbers"))
        match verb:
            case "roll" | "pass" | "decline":
                self._numbers(0)
            case "offer" | "counter":
                self._offer()
            case "steal" | "burn" | "audit":
                self._exposure(*self._numbers(1))
            case _:
                getattr(self, f"_{verb}")()

    def _numbers(self, count: int) -> tuple[int, ...]:
        if len(self.move.args) != count:
            raise Malformed(
                Sentence(
                    "crazy.wrong-numbers",
                    "'{command}' takes {count} number",
                    "'{command}' takes {count} numbers",
                    command=self.move.verb,
                    count=count,
                )
            )
        return self.move.args

    def _afford(self, cost: Sequence[int]) -> None:
        if any(short := shortfall(self.stock, cost)):
            raise Illegal(Sentence("crazy.short", "you are {goods} short", goods=goods_name(short)))

    def _pay(self, substitutes: Sequence[int]) -> None:
        cost = bank_cost(self.position, self.move.verb, self.move.args)
        short = shortfall(self.stock, cost)
        if substitutes and not any(short):
            raise Illegal(
                Sentence(
                    "crazy.needless-substitutes",
                    "cards stand in only for resources that you lack, and you have enough",
                )
            )
        suits = [card // RANKS for card in substitutes]
        if len(suits) != sum(short) or any(suits.count(suit) > short[suit] for suit in RESOURCES):
            cards = all_of(suit_count(suit, n) for suit, n in enumerate(short) if n)
            raise Illegal(
                Sentence(
                    "crazy.cannot-pay",
                    "that costs {cost}: you are {goods} short, "
                    "for which exactly {cards} could stand in",
                    cost=goods_name(cost),
                    goods=goods_name(short),
                    cards=cards,
                )
            )

    def _rival(self, seat: int) -> None:
        if seat not in self.position.rivals(self.seat):
            raise Illegal(Sentence("crazy.not-a-rival", "name another player"))

    def _building(self, card: int) -> Building:
        building = self.position.building_with(card)
        if building is None or building.cards[0] != card:
            raise Illegal(Sentence("crazy.no-such-building", "there is no such building"))
        return building

    def _draw(self) -> None:
        payment, price = self._numbers(4), self.position.draw_price(self.seat)
        if self.position.record.has_drawn:
            raise Illegal(
                Sentence(
                    "crazy.drawn-already", "you may draw once a turn, but you may buy more cards"
                )
            )
        if sum(payment) != price:
            raise Illegal(
                Sentence(
                    "crazy.draw-price",
                    "this draw costs {count} resource, not {paid}",
                    "this draw costs {count} resources, not {paid}",
                    count=price,
                    paid=sum(payment),
                )
            )
        self._afford(payment)

    def _buy(self) -> None:
        (count,), left = self._numbers(1), self.position.cards_left
        if not 1 <= count <= left:
            raise Illegal(
                Sentence(
                    "crazy.buy-count",
                    "buy at least 1 card, and at most the {left} that the deck has left",
                    left=left,
                )
            )
        if self.position.record.original:
            self._pay(self.cards)
        elif any(short := shortfall(self.stock, bank_cost(self.position, "buy", [count]))):
            raise Illegal(
                Sentence(
                    "crazy.short-for-cards",
                    "you are {goods} short: "
                    "each card costs 1 gold, 1 stone and 1 wood, with no substitutes",
                    goods=goods_name(short),
                )
            )

    def _bank(self) -> None:
        sold, bought, units = self._numbers(3)
        if sold not in RESOURCES or bought not in RESOURCES or sold == bought:
            raise Illegal(
                Sentence(
                    "crazy.bank-pair",
                    "the bank trades one resource for another, as in: {example}",
                    example="bank wood gold",
                )
            )
        if not 1 <= units <= LIMIT:
            raise Illegal(
                Sentence(
                    "crazy.bank-limit",
                    "the bank sells 1 to {most} {resource} at a time",
                    most=LIMIT,
                    resource=RESOURCE_NAMES[bought],
                )
            )
        self._pay(self.cards)

    def _build(self) -> None:
        kind, low, high = self._numbers(3)
        if kind not in KINDS or not 1 <= low <= high <= RANKS or (kind == MARKET and low != high):
            raise Malformed(Sentence("crazy.no-such-building", "there is no such building"))
        building = building_in(self.position, self.move)
        if building.declared() is None:
            raise Illegal(
                Sentence(
                    "crazy.not-a-building",
                    "a building is two cards of one suit, or four of one rank",
                )
            )
        if self.position.record.tame and kind != MARKET and low == high:
            raise Illegal(
                Sentence(
                    "crazy.tame-joker",
                    "a tame joker cannot double the card beside it: declare another rank, or none",
                )
            )
        self._pay(self.cards[len(building.cards) :])

    def _demolish(self) -> None:
        owner = self._building(*self._numbers(1)).owner
        if owner in self.position.owners_to_demolish():
            return
        if owner == self.seat:
            raise Illegal(
                Sentence(
                    "crazy.inspecting-own", "the inspector demolishes another player's building"
                )
            )
        raise Illegal(
            Sentence("crazy.demolishing-theirs", "you may demolish only your own buildings")
        )

    def _offer(self) -> None:
        args, table = self.move.args, self.position.record
        if len(args) < 10 or len(args) < 10 + args[9]:
            raise Malformed(
                Sentence(
                    "crazy.offer-malformed",
                    "an offer has a player, both sides' resources, buildings and wishes",
                )
            )
        terms = TradeTerms.from_args(args)
        self._rival(terms.partner)
        if self.move.verb == "offer" and table.offers == MAX_OFFERS:
            raise Illegal(
                Sentence(
                    "crazy.too-many-offers",
                    "you may make {count} offer a turn, and have made it",
                    "you may make {count} offers a turn, and have made them",
                    count=MAX_OFFERS,
                )
            )
        if self.move.verb == "counter" and terms.partner != table.proposer:
            raise Illegal(
                Sentence("crazy.counter-astray", "a counter goes to the player who made the offer")
            )
        if not (any(args[1:]) or terms.wishes or self.cards):
            raise Illegal(
                Sentence("crazy.offer-empty", "an offer gives something or asks for something")
            )
        self._afford(terms.gives)
        if any(short := shortfall(self.position.stock(terms.partner), terms.wants)):
            raise Illegal(
                Sentence(
                    "crazy.partner-short",
                    "that player is {goods} short of what you ask",
                    goods=goods_name(short),
                )
            )
        owners = {self._building(card).owner for card in terms.buildings}
        if len(set(terms.buildings)) < len(terms.buildings) or owners - {self.seat, terms.partner}:
            raise Illegal(
                Sentence(
                    "crazy.buildings-not-theirs",
                    "a trade may have the two players' own buildings, each once",
                )
            )
        self._wishes(terms)

    def _wishes(self, terms: TradeTerms) -> None:
        held = self.position.hand_size(terms.partner)
        if max(terms.wishes, default=0) >= len(FITTING):
            raise Malformed(
                Sentence("crazy.unknown-wish", "ask for a card by its name, its suit or its rank")
            )
        if len(terms.wishes) > MAX_WISHES:
            raise Illegal(
                Sentence(
                    "crazy.too-many-wishes",
                    "an offer asks for at most {count} card",
                    "an offer asks for at most {count} cards",
                    count=MAX_WISHES,
                )
            )
        if len(terms.wishes) > held:
            raise Illegal(
                Sentence(
                    "crazy.partner-lacks-cards",
                    "that player holds only {count} card",
                    "that player holds only {count} cards",
                    count=held,
                )
            )

    def _accept(self) -> None:
        self._numbers(0)
        table = self.position.record
        if len(self.cards) != table.wish_count or not grants_wishes(table, set_of(self.cards)):
            wishes = map(wish_name, table.wishes[: table.wish_count].tolist())
            raise Illegal(
                Sentence(
                    "crazy.wishes-unmet",
                    "from your hand, this offer asks for {cards}",
                    cards=all_of(wishes),
                )
            )

    def _exposure(self, victim: int) -> int:
        self._rival(victim)
        if not (most := exposure(self.position.record, victim)):
            raise Illegal(_NO_TARGET[self.move.verb])
        return most

    def _swap(self) -> None:
        victim, units = self._numbers(2)
        most = self._exposure(victim)
        if not 1 <= units <= most:
            raise Illegal(
                Sentence(
                    "crazy.swap-size",
                    "your stone and their gold allow a swap of 1 to {most}",
                    most=most,
                )
            )
        self._pay(self.cards)

    def _bribe(self) -> None:
        if not 1 <= self._numbers(1)[0] <= GOAL:
            raise Illegal(
                Sentence(
                    "crazy.bribe-size", "a bribe buys 1 to {most} VP, at 2 gold each", most=GOAL
                )
            )
        self._pay(self.cards)

    def _reroll(self) -> None:
        if self._numbers(1)[0] not in RESOURCES:
            raise Malformed(
                Sentence("crazy.reroll-resource", "a reroll costs 1 gold, stone, wood or VP")
            )
        self._pay(self.cards)

    def _plunder(self) -> None:
        args, harvest = self._numbers(4 * self.position.players), self.position.harvest
        if not any(args):
            raise Illegal(
                Sentence(
                    "crazy.plunder-empty",
                    "that plunders nothing: name another player, or {command}",
                    command="pass",
                )
            )
        if any(sum(args[resource::4]) > harvest[resource] for resource in RESOURCES):
            raise Illegal(
                Sentence(
                    "crazy.plunder-too-much",
                    "you may plunder only what you produced: {goods}",
                    goods=goods_name(harvest),
                )
            )
        for seat in range(self.position.players):
            if any(loot := args[4 * seat : 4 * seat + 4]):
                self._rival(seat)
            if any(short := shortfall(self.position.stock(seat), loot)):
                raise Illegal(
                    Sentence(
                        "crazy.victim-short",
                        "that player is {goods} short of what you would take",
                        goods=goods_name(short),
                    )
                )

    def _discard(self) -> None:
        goods, excess = self._numbers(4), sum(self.stock) - LIMIT
        if sum(goods) != excess:
            raise Illegal(
                Sentence(
                    "crazy.discard-count",
                    "you may hold {count} resource: discard {excess}, not {named}",
                    "you may hold {count} resources: discard {excess}, not {named}",
                    count=LIMIT,
                    excess=excess,
                    named=sum(goods),
                )
            )
        self._afford(goods)
