"""A game of Crazy Development behind the common interface."""

from engines.bits import members
from engines.compiled import CompiledRules
from engines.crazy import codes, rules
from engines.crazy.defaults import loot_for
from engines.crazy.flow import resume
from engines.crazy.parts import TradeTerms
from engines.crazy.phrases import EVENT_VERBS
from engines.crazy.pieces import ANY_OF_SUIT, RESOURCES, pack, set_of, unpack
from engines.crazy.position import CrazyPosition
from engines.crazy.record import ACTING, OUT_OF_ROUNDS, score
from engines.crazy.referee import CrazyReferee, bank_cost, building_in
from engines.record import MAX_PLAYERS
from engines.terms import Move, Plain

# For the codes whose parts are just the move's arguments: the verb, and how many it has.
_PLAIN_CODES = {
    codes.ROLL: ("roll", 0),
    codes.PASS: ("pass", 0),
    codes.ACCEPT: ("accept", 0),
    codes.DECLINE: ("decline", 0),
    codes.DRAW: ("draw", 4),
    codes.DISCARD: ("discard", 4),
    codes.BUY: ("buy", 1),
    codes.BANK: ("bank", 3),
    codes.BUILD: ("build", 3),
    codes.DEMOLISH: ("demolish", 1),
    codes.REROLL: ("reroll", 1),
    codes.SWAP: ("swap", 2),
    codes.BRIBE: ("bribe", 1),
}


class CrazyState(CrazyPosition):
    rules = CompiledRules(codes.list_moves, codes.play, resume)

    def _check(self, move: Move) -> None:
        CrazyReferee(self, move).check()

    def _apply(self, move: Move) -> None:
        table, args, cards = self.record, move.args, set_of(self.faces(move.cards))
        match move.verb:
            case "roll":
                rules.roll(table, 0, 0)
            case "reroll":
                rules.roll(table, pack(bank_cost(self, "reroll", args)), cards)
            case "pass":
                rules.forgo(table)
            case "draw":
                rules.draw(table, pack(args))
            case "buy":
                rules.buy(table, args[0], cards)
            case "bank":
                rules.bank(table, args[0], args[1], args[2], cards)
            case "build":
                made_of = set_of(building_in(self, move).cards)
                rules.build(table, args[0], args[1], args[2], made_of, cards & ~made_of)
            case "demolish":
                rules.demolish(table, args[0])
            case "offer" | "counter":
                self._propose(TradeTerms.from_args(args), cards)
            case "accept":
                rules.accept(table, cards)
            case "decline":
                rules.decline(table)
            case "steal" | "burn" | "audit":
                rules.strike(table, args[0])
            case "swap":
                rules.swap(table, args[0], args[1], cards)
            case "bribe":
                rules.bribe(table, args[0], cards)
            case "plunder":
                a, b, c, d = (pack(args[4 * seat : 4 * seat + 4]) for seat in range(MAX_PLAYERS))
                rules.plunder(table, (a, b, c, d))
            case "discard":
                rules.discard(table, pack(args))

    def _propose(self, terms: TradeTerms, cards: int) -> None:
        gives, wants, buildings = pack(terms.gives), pack(terms.wants), set_of(terms.buildings)
        rules.propose(self.record, terms.partner, gives, wants, cards, buildings)
        for wish in terms.wishes:
            rules.wish_for(self.record, wish)

    def _public(self) -> Plain:
        table, seats, offer = self.record, range(self.players), self.offer()
        turn = (table.actions, table.offers, table.has_drawn, table.has_rolled)
        return [
            [int(table.first), self.phase, int(table.ending), int(table.top)],
            [int(count) for count in turn],
            [int(table.roller), list(self.dice), list(self.harvest)],
            [list(self.stock(seat)) for seat in seats],
            [[list(cards), *rest] for cards, *rest in self.buildings()],
            offer and [offer[0], list(offer[1].args()), offer[2]],
            table.declined_in[: self.players, : self.players].tolist(),
        ]

    def move_for(self, code: int) -> Move:
        kind, *parts = int(code).to_bytes(8, "little")
        main, substitutes = codes.cards_in(self.record, code)
        cards = self.slots(members(main)) + self.slots(members(substitutes))
        if kind == codes.STRIKE:
            return Move(EVENT_VERBS[self.dice[0] - 1], (parts[0],))
        if kind == codes.PLUNDER:
            loot = loot_for(self.record, parts[0])[: self.players]
            return Move("plunder", tuple(units for goods in loot for units in unpack(goods)))
        if kind == codes.PROPOSE:
            gives, wants, by_suit = map(unpack, codes.goods_in(self.record, code))
            buildings, wishes = (() if part == codes.NONE else (part,) for part in parts[5:])
            suits = [ANY_OF_SUIT + suit for suit in RESOURCES for _ in range(by_suit[suit])]
            terms = TradeTerms(parts[0], gives, wants, buildings, (*wishes, *suits))
            return Move("offer" if self.phase == ACTING else "counter", terms.args(), cards)
        verb, count = _PLAIN_CODES[kind]
        return Move(verb, tuple(parts[:count]), cards)

    def scores(self) -> list[int]:
        return [score(self.record, seat) for seat in range(self.players)]

    def winners(self) -> list[int]:
        scores = self.scores()
        return [seat for seat, points in enumerate(scores) if points == max(scores)]

    def hit_limit(self) -> bool:
        return bool(self.record.ending == OUT_OF_ROUNDS)
