"""From a typed command to a move, with defaults for what it leaves unsaid."""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from itertools import dropwhile

from engines.bits import members
from engines.crazy import codes
from engines.crazy.defaults import (
    cards_for,
    cards_to_give,
    richest_rival,
    spare_card,
    spare_goods,
    substitutes_for,
)
from engines.crazy.dice import BEST_RANK
from engines.crazy.flow import exposure
from engines.crazy.parts import Building, TradeTerms
from engines.crazy.phrases import (
    CARD_WORDS,
    EVENT_VERBS,
    KIND_WORDS,
    RANK_WORDS,
    RESOURCE_WORDS,
    TYPED_KINDS,
    building_word,
    building_words,
    number_in,
    read_card,
    split_at,
    words_in,
)
from engines.crazy.pieces import (
    GOLD,
    JOKER,
    KINDS,
    MARKET,
    NO_WAY,
    RANKS,
    STONE,
    VP,
    pack,
    set_of,
    unpack,
)
from engines.crazy.plans import plans
from engines.crazy.record import LIMIT
from engines.crazy.referee import bank_cost, check_verb, shortfall, verbs_due
from engines.crazy.state import CrazyState
from engines.crazy.things import Things, read_goods, read_things
from engines.crazy.words import KIND_NAMES, card_names
from engines.seats import read_seat, write_seat
from engines.sentences import Sentence, one_of
from engines.terms import Ambiguous, Illegal, Malformed, Move

VERBS = (
    *("draw", "buy", "build", "bank", "offer", "roll", "accept", "decline", "counter"),
    *("plunder", "discard", "reroll", "pass", *EVENT_VERBS),
)
SYNONYMS = {
    **dict.fromkeys(("end", "done", "skip"), "pass"),
    **dict.fromkeys(("trade", "give"), "offer"),
    "yes": "accept",
    "no": "decline",
    "r": "roll",
    "d": "draw",
    "p": "pass",
    "inspect": "demolish",
    "tax": "audit",
}
_JOINING = ("and", "for", "from", "into", "pay", "paying", "to", "with")
_MOST_READINGS = 4


class Reader:
    def __init__(self, view: CrazyState, names: Sequence[str]) -> None:
        self.view = view
        self.names = [" ".join(words_in(name)) or name for name in names]
        self.seat = view.actor

    def read(self, text: str) -> Move:
        if self.view.mover is None:
            raise Illegal(Sentence("crazy.no-move-due", "no move is due now"))
        first, *words = words_in(text) or [""]
        verb = SYNONYMS.get(first, first)
        if verb not in VERBS:
            due = verbs_due(self.view)
            if close := get_close_matches(verb, due, n=1):
                raise Malformed(
                    Sentence(
                        "crazy.misspelt-move",
                        "'{word}' is not a move: did you mean {command}?",
                        word=first,
                        command=close[0],
                    )
                )
            raise Malformed(
                Sentence(
                    "crazy.unknown-move",
                    "'{word}' is not a move: you may {commands}",
                    word=first,
                    commands=one_of(due),
                )
            )
        if verb == "offer" and "counter" in verbs_due(self.view):
            verb = "counter"
        check_verb(self.view, verb)
        match verb:
            case "roll" | "pass" | "decline" if words:
                raise Malformed(
                    Sentence("crazy.verb-alone", "type {command} by itself", command=verb)
                )
            case "roll" | "pass" | "decline":
                return Move(verb)
            case _ if words and words[-1] in _JOINING and not self._ends_in_a_name(verb, words):
                raise _broken_off(words[-1])
            case "steal" | "burn" | "audit":
                return Move(verb, (self._victim(verb, words),))
        move: Move = getattr(self, f"_{verb}")(words)
        return move

    def _ends_in_a_name(self, verb: str, words: Sequence[str]) -> bool:
        named = any(name.split()[-1] == words[-1] for name in self.names)
        return named and verb in ("plunder", *EVENT_VERBS[:-1])

    @property
    def _stock(self) -> int:
        return pack(self.view.stock(self.seat))

    @property
    def _hand(self) -> int:
        return set_of(self.view.cards(self.seat))

    def _held(self, cards: Sequence[int], taken: Sequence[int] = ()) -> list[int]:
        """These cards of the hand. `joker` is whichever joker is still to be had."""
        left = set(self.view.cards(self.seat)) - set(taken)
        found: list[int] = []
        for card in cards:
            meant = JOKER + 1 if card == JOKER and card not in left else card
            if meant not in left:
                name = card_names([card])
                if card in (*found, *taken):
                    raise Illegal(
                        Sentence(
                            "crazy.not-held-twice", "you do not hold another {card}", card=name
                        )
                    )
                raise Illegal(Sentence("crazy.not-held", "you do not hold {card}", card=name))
            left.remove(meant)
            found.append(meant)
        return found

    def _paying(
        self, verb: str, args: tuple[int, ...], named: Sequence[str], cards: Sequence[int] = ()
    ) -> Move:
        """A move with its substitutes: those named, or the least useful that will do."""
        substitutes = self._held([read_card(word) for word in named], cards)
        cost = bank_cost(self.view, verb, args)
        allowed = self.view.record.original or verb not in ("buy", "swap")
        if allowed and not named and max(cost) < 128:
            found = substitutes_for(self._stock, pack(cost), self._hand & ~set_of(cards))
            substitutes = [] if found == NO_WAY else members(found)
        return Move(verb, args, self.view.slots(cards) + self.view.slots(substitutes))

    def _topped_up(self, words: Sequence[str], units: int) -> tuple[int, ...]:
        """The goods named, made up to so many units with the most plentiful of the rest."""
        named = read_goods(words)
        if "0" in words or "nothing" in words:  # they rule out what the rest might be
            return named
        rest = shortfall(named, self.view.stock(self.seat))
        extra = unpack(spare_goods(pack(rest), max(0, units - sum(named))))
        return tuple(a + b for a, b in zip(named, extra, strict=True))

    def _draw(self, words: list[str]) -> Move:
        line = re.sub(r"^((a|1|one|the) )?card\b", "", " ".join(words))
        words = _after(line.split(), ("pay", "paying", "for", "with", "and"))
        return Move("draw", self._topped_up(words, self.view.draw_price(self.seat)))

    def _discard(self, words: list[str]) -> Move:
        return Move("discard", self._topped_up(words, sum(self.view.stock(self.seat)) - LIMIT))

    def _buy(self, words: list[str]) -> Move:
        words, named = split_at(words, ["with"])
        return self._paying("buy", (_count(words, ("card", "cards"), 1, "buy 3"),), named)

    def _bank(self, words: list[str]) -> Move:
        words, named = split_at(words, ["with"])
        pile = r"(?:([0-9]{1,3}) )?(\S+)"
        match = re.fullmatch(f"{pile} (?:for |to |into )?{pile}", " ".join(words))
        if not match or not {match[2], match[4]} <= RESOURCE_WORDS.keys():
            raise Malformed(
                Sentence(
                    "crazy.bank-usage",
                    "say what you pay and what you get: {examples}",
                    examples="bank wood gold, bank wood 2 vp",
                )
            )
        rate = self.view.bank_rate(self.seat)
        units = int(match[3]) if match[3] else int(match[1] or rate) // rate
        if match[1] and int(match[1]) != units * rate:
            raise Illegal(
                Sentence("crazy.bank-rate", "the bank gives you 1 for every {rate}", rate=rate)
            )
        args = (RESOURCE_WORDS[match[2]], RESOURCE_WORDS[match[4]], units)
        return self._paying("bank", args, named)

    def _build(self, words: list[str]) -> Move:
        words, named = split_at(words, ["with"])
        line = re.sub(r"^(an? )?(gold (?=mine))?", "", " ".join(words))
        # `as` is the ace of spades too, so it declares only between a joker and a card.
        words = re.sub(r"(joker[12]?|jk|★)(?: ?= ?| as )(?=\S)", r"\1=", line).split()
        kind = KIND_WORDS[words.pop(0)] if words and words[0] in KIND_WORDS else None
        if kind == MARKET and len(words) == 1 and words[0] in RANK_WORDS:
            building = self._market(RANK_WORDS[words[0]] + 1)
        else:
            building = self._building_of(words, kind) if words else self._only_plan(kind)
        if kind not in (None, building.kind):
            raise Illegal(
                Sentence(
                    "crazy.other-kind", "those cards make a {kind}", kind=KIND_NAMES[building.kind]
                )
            )
        args = (building.kind, building.low, building.high)
        return self._paying("build", args, named, building.cards)

    def _market(self, rank: int) -> Building:
        if (cards := cards_for(self._hand, MARKET, rank, rank)) == NO_WAY:
            raise Illegal(
                Sentence(
                    "crazy.no-market",
                    "a market takes all four cards of a rank, or jokers in their place",
                )
            )
        return Building(tuple(members(cards)), self.seat, MARKET, rank, rank)

    def _only_plan(self, kind: int | None) -> Building:
        found = [plan for plan in plans(self.view, self.seat) if kind in (None, plan.kind)]
        if not found:
            raise Illegal(_no_plan(kind))
        if len(found) > 1:
            raise _ambiguous([f"build {building_words(plan)}" for plan in found])
        return found[0]

    def _building_of(self, words: Sequence[str], kind: int | None) -> Building:
        """A joker that is not declared is taken for the rank with the best odds."""
        pairs = [word.partition("=") for word in words]
        cards = self._held([read_card(card) for card, _, _ in pairs])
        meant = [read_card(declared if sign else card) for card, sign, declared in pairs]
        if any(card < JOKER and card != other for card, other in zip(cards, meant, strict=True)):
            raise Illegal(Sentence("crazy.not-a-joker", "only a joker can stand for another card"))
        known, held = [card for card in meant if card < JOKER], tuple(sorted(cards))
        suits, ranks = {card // RANKS for card in known}, sorted(c % RANKS + 1 for c in known)
        if len(cards) == 4 and len(set(ranks)) == 1 and len(suits) == len(known):
            return Building(held, self.seat, MARKET, ranks[0], ranks[0])
        if len(cards) != 2 or len(suits) > 1:
            raise Illegal(
                Sentence(
                    "crazy.cards-unfit",
                    "a building is two cards of one suit, or all four of one rank",
                )
            )
        if not known and kind in (None, MARKET):
            raise _ambiguous([f"build {TYPED_KINDS[n]} joker joker" for n in KINDS[:MARKET]])
        low, high = ranks if len(ranks) == 2 else self.view.with_joker(*ranks or [BEST_RANK])
        return Building(held, self.seat, suits.pop() if suits else kind or 0, low, high)

    def _standing(self, kind: int | None, cards: Sequence[int], owners: Sequence[int]) -> int:
        """The one building of these players that is of this kind and has these cards."""

        def fits(building: Building) -> bool:
            either = {JOKER} if building.cards[-1] >= JOKER else set()
            return kind in (None, building.kind) and set(cards) <= {*building.cards, *either}

        found = [b for b in self.view.buildings() if b.owner in owners and fits(b)]
        found = [b for b in found if set(cards) <= set(b.cards)] or found
        if not found and owners == [self.seat]:
            raise Illegal(
                Sentence(
                    "crazy.no-building-of-yours",
                    "you have no such building: name one by a card in it, as in {example}",
                    example="castle h5",
                )
            )
        if not found:
            raise Illegal(
                Sentence(
                    "crazy.no-building-of-theirs",
                    "they have no such building: name one by a card in it, as in {example}",
                    example="castle h5",
                )
            )
        if len(found) > 1:
            raise _ambiguous([building_word(building) for building in found])
        return found[0].cards[0]

    def _demolish(self, words: list[str]) -> Move:
        """Unless a card or `my` says otherwise, the inspector means a rival's building."""
        owners = self.view.owners_to_demolish()
        rivals, is_mine = [seat for seat in owners if seat != self.seat], words[:1] == ["my"]
        words = re.sub(r"^(my |the )|\bgold (?=mine)", "", " ".join(words)).split()
        if is_mine:
            owners = [self.seat]
        elif rivals and words and words[0] not in CARD_WORDS | KIND_WORDS:
            owner, words = read_seat(words, self.names)
            owners = [owner]
        elif rivals and not CARD_WORDS.keys() & words:
            owners = rivals
        kind = KIND_WORDS[words.pop(0)] if words and words[0] in KIND_WORDS else None
        return Move("demolish", (self._standing(kind, [*map(read_card, words)], owners),))

    def _offer(self, words: list[str]) -> Move:
        rivals = self.view.rivals(self.seat)
        if not words:
            raise Malformed(
                Sentence(
                    "crazy.offer-usage",
                    "say to whom and what, as in: {example}",
                    example="offer NAME 2 wood for 1 gold",
                )
            )
        try:
            partner, words = read_seat(words, self.names)
        except Malformed:
            if len(rivals) > 1:
                raise
            partner = rivals[0]
        return self._proposal("offer", partner, words)

    def _counter(self, words: list[str]) -> Move:
        partner = int(self.view.record.proposer)
        if words[:1] in ([self.names[partner]], [f"@{partner}"]) and words[0] != "for":
            words = words if words[0] in RESOURCE_WORDS | CARD_WORDS | KIND_WORDS else words[1:]
        return self._proposal("counter", partner, words)

    def _proposal(self, verb: str, partner: int, words: list[str]) -> Move:
        gives, wants = map(read_things, split_at(words, ["for"]), ("my", "your"))
        buildings = self._traded(gives, self.seat) + self._traded(wants, partner)
        if gives.wishes:
            raise Malformed(
                Sentence(
                    "crazy.vague-gift",
                    "name the cards that you give exactly, as in {example}",
                    example="h5",
                )
            )
        wishes = sorted([min(card, JOKER) for card in wants.cards] + wants.wishes)
        goods = tuple(gives.goods), tuple(wants.goods)
        terms = TradeTerms(partner, *goods, tuple(sorted(buildings)), tuple(wishes))
        return Move(verb, terms.args(), self.view.slots(self._held(gives.cards)))

    def _traded(self, side: Things, owner: int) -> list[int]:
        """One side's buildings. In `castle h5 h7` the second card only names the castle too."""
        named = [self._standing(kind, cards, [owner]) for kind, cards in side.buildings]
        built = {card for b in self.view.buildings() if b.cards[0] in named for card in b.cards}
        for card in built.intersection(side.cards) - {JOKER}:  # `joker` may be the other one
            side.cards.remove(card)
        return named

    def _accept(self, words: list[str]) -> Move:
        cards = self._held([*map(read_card, _after(words, ["with"]))])
        if not cards and (found := cards_to_give(self.view.record, self._hand)) != NO_WAY:
            cards = members(found)
        return Move("accept", (), self.view.slots(cards))

    def _victim(self, verb: str, words: list[str]) -> int:
        words = words[1:] if len(words) > 1 and words[0] in ("from", "with") else words
        if words:
            victim, rest = read_seat(words, self.names)
            if rest:
                raise Malformed(
                    Sentence(
                        "crazy.word-too-many",
                        "'{word}' is a word too many: type {command} and a name",
                        word=rest[0],
                        command=verb,
                    )
                )
            return victim
        targets = [seat for seat in range(self.view.players) if exposure(self.view.record, seat)]
        if len(targets) > 1:
            raise _ambiguous([f"{verb} {write_seat(seat, self.names)}" for seat in targets])
        return targets[0]

    def _swap(self, words: list[str]) -> Move:
        line, keyword, cards = f" {' '.join(words)}".rpartition(" with ")
        is_paid = keyword and cards.split()[0] in CARD_WORDS and cards not in self.names
        words, named = (line.split(), cards.split()) if is_paid else (words, [])
        counted = words and words[-1].isdigit() and " ".join(words) not in self.names
        words, numbers = (words[:-1], words[-1:]) if counted else (words, [])
        victim = self._victim("swap", words)
        means = max(1, self.view.stock(self.seat)[STONE] + len(named))
        most = min(exposure(self.view.record, victim), means)
        return self._paying("swap", (victim, _count(numbers, (), most, "swap NAME 2")), named)

    def _bribe(self, words: list[str]) -> Move:
        words, named = split_at(words, ["with"])
        most = max(1, (self.view.stock(self.seat)[GOLD] + len(named)) // 2)
        return self._paying("bribe", (_count(words, ("vp",), most, "bribe 2"),), named)

    def _reroll(self, words: list[str]) -> Move:
        named = [word for word in words if word in CARD_WORDS]
        goods = [word for word in words if word not in (*named, "with", "for")]
        paid = read_goods(goods)
        if goods and sum(paid) != 1:
            raise Illegal(Sentence("crazy.reroll-price", "a reroll costs 1 resource"))
        if any(paid):
            resource = paid.index(1)
        elif named:
            card, stock = read_card(named[0]), self.view.stock(self.seat)
            resource = card // RANKS if card < JOKER else stock.index(min(stock))
        elif self._stock:
            resource = unpack(spare_goods(self._stock, 1)).index(1)
        else:
            resource = min(spare_card(self._hand, self._hand) // RANKS, VP)
        return self._paying("reroll", (resource,), named)

    def _plunder(self, words: list[str]) -> Move:
        """Each name may be followed by goods. A name alone gives up all that it can."""
        if not words:
            first = richest_rival(self.view.record)
            return self.view.move_for(codes.code_of(codes.PLUNDER, first, 0, 0))
        loot = [0] * (4 * self.view.players)
        words = [word for word in words if word not in ("from", "and") or word in self.names]
        while words:
            victim, words = read_seat(words, self.names)
            if victim == self.seat:
                raise Illegal(Sentence("crazy.not-a-rival", "name another player"))
            named = []
            while words and (words[0] in RESOURCE_WORDS or words[0].isdigit()):
                named.append(words.pop(0))
            wanted = shortfall([sum(loot[n::4]) for n in range(4)], self.view.harvest)
            goods = read_goods(named) if named else map(min, wanted, self.view.stock(victim))
            for resource, units in enumerate(goods):
                loot[4 * victim + resource] += units
        return Move("plunder", tuple(loot))


def _after(words: Sequence[str], lead_ins: Collection[str]) -> list[str]:
    return [*dropwhile(lead_ins.__contains__, words)]


def _count(words: Sequence[str], nouns: Collection[str], default: int, example: str) -> int:
    """A number, which may be followed by what it counts."""
    match words[:-1] if words and words[-1] in nouns else words:
        case []:
            return default
        case ["a"]:
            return 1
        case [word] if (count := number_in(word)) is not None:
            return count
    raise Malformed(Sentence("crazy.how-many", "say how many, as in: {example}", example=example))


def _broken_off(word: str) -> Malformed:
    return Malformed(
        Sentence("crazy.broken-off", "say what follows '{word}', or leave it out", word=word)
    )


def _no_plan(kind: int | None) -> str:
    if kind is None:
        return Sentence(
            "crazy.no-plan",
            "your cards make no building: it takes two of a suit, or four of a rank",
        )
    return Sentence(
        "crazy.no-plan-of-kind",
        "your cards make no {kind}: it takes two of a suit, or four of a rank",
        kind=KIND_NAMES[kind],
    )


def _ambiguous(readings: Sequence[str]) -> Ambiguous:
    shown = list(readings[:_MOST_READINGS])
    if more := len(readings) - len(shown):
        shown.append(Sentence("crazy.more-readings", "{number} more", number=more))
    return Ambiguous(
        Sentence("crazy.ambiguous", "that could be: {examples}", examples=one_of(shown))
    )
