"""Small games in plain Python: one that uses all that the table offers, and some with a fault."""

import random
from dataclasses import dataclass, field

from engines import Listing
from engines.plain import Rules, face_down


def listing(rules, players=range(2, 4)):
    name = rules.__name__
    return Listing(name, players=players, game=f"{__name__}:{name}", package="samples")


@dataclass
class Medley(Rules):
    """Roles from one pack and hands from another, which are passed, mixed, shown and returned."""

    packs = (["king", "spy", "fool", "monk"], [f"n{number}" for number in range(60)])

    turn: object
    roles: dict
    hands: dict
    deck: list
    points: dict
    left: int = 9

    @classmethod
    def start(cls, table):
        roles, deck = table.shuffle(table.pack(0)), table.shuffle(table.pack(1))
        roles = {p: table.deal(p, [roles.pop()])[0] for p in table.players}
        hands = {p: table.deal(p, [deck.pop() for _ in range(12)]) for p in table.players}
        return cls(table.players[0], roles, hands, deck, dict.fromkeys(table.players, 0))

    def moves(self, table):
        hand = self.hands[self.turn]
        yield from ("roll", "mix", "flip")
        yield "spy", table.after(self.turn)
        for card in hand[:2]:
            yield "give", face_down(card), table.after(self.turn)
            yield "return", card
        if table.face(self.roles[self.turn]) == "king":
            yield "decree"
        if all(table.face(card) != "n0" for card in hand):
            yield "beg"

    def play(self, table, move):
        hand = self.hands[self.turn]
        match move:
            case "roll":
                self.points[self.turn] += sum(table.roll(6, 6))
            case "mix":
                table.shuffle(hand, self.turn)
            case "flip":
                (card,) = table.show([self.deck.pop()])
                self.points[self.turn] += int(table.face(card)[1:])
                table.say(self.turn, "scores", card)
                self.deck += table.shuffle([card])
            case "spy", other:
                table.deal(other, table.deal(self.turn, [self.roles[other]]))
            case "give", card, other:
                hand.remove(card)
                self.hands[other] += table.deal(other, [card])
            case "return", card:
                hand.remove(card)
                self.deck = table.shuffle([*self.deck, card])
        self.left -= 1
        self.turn = table.after(self.turn) if self.left else None

    def scores(self, table):
        return self.points


@dataclass
class HighCard(Rules):
    """Each plays a card in turn, and scores its number. The faults below are planted in this."""

    packs = (range(1, 13),)

    turn: object
    hands: dict
    points: list
    notes: list = field(default_factory=list)

    @classmethod
    def start(cls, table):
        deck = table.shuffle(table.pack())
        hands = {p: table.deal(p, [deck.pop() for _ in range(3)]) for p in table.players}
        return cls(table.players[0], hands, [0] * len(table.players))

    def moves(self, table):
        return [("play", card) for card in self.hands[self.turn]]

    def play(self, table, move):
        self.hands[self.turn].remove(move[1])
        self.points[self.turn] += self.worth(table, move[1])
        self.turn = table.after(self.turn) if any(self.hands.values()) else None

    def worth(self, table, card):
        return table.face(card)

    def scores(self, table):
        return self.points


class ScoresAHand(HighCard):
    def scores(self, table):
        return [sum(map(table.face, hand)) for hand in self.hands.values()]


class PeeksToList(HighCard):
    def moves(self, table):
        theirs = [table.face(card) for card in self.hands[table.after(self.turn)]]
        return super().moves(table)[: 1 if 12 in theirs else 3]


class DescribesAllHands(HighCard):
    def describe(self, table, viewer):
        return {"hands": [[*map(table.face, hand)] for hand in self.hands.values()]}


class KeepsItsCards(HighCard):
    max_moves = 50

    def play(self, table, move):
        self.turn = table.after(self.turn)


class RollsForASeven(HighCard):
    def worth(self, table, card):
        while table.roll(6) != [7]:
            pass


class UsesRandom(HighCard):
    def worth(self, table, card):
        return random.randrange(10**9)


class TrustsASetsOrder(HighCard):
    def worth(self, table, card):
        self.notes = list(set("abcdefghij"))
        return 0


class RemembersWhatItSaw(HighCard):
    def moves(self, table):
        self.notes = [table.face(card) for card in self.hands[self.turn]]
        return super().moves(table)


class NeedsThreeUnshownCards(HighCard):
    def moves(self, table):
        return [("claim", *map(table.face, self.hands[self.turn]))]


class MustPlayAPair(HighCard):
    """Any one face in place of a whole hand would be a pair, and forbid every other move."""

    def moves(self, table):
        faces = [table.face(card) for card in self.hands[self.turn]]
        return ["pair"] if len(set(faces)) < len(faces) else super().moves(table)


class DealsOnlyLowCards(HighCard):
    """It shuffles the high cards apart, and trusts that they will never turn up."""

    packs = (range(1, 31),)

    @classmethod
    def start(cls, table):
        deck, _ = table.shuffle(table.pack()[:9]), table.shuffle(table.pack()[9:])
        hands = {p: table.deal(p, [deck.pop() for _ in range(3)]) for p in table.players}
        return cls(table.players[0], hands, [0] * len(table.players))

    def worth(self, table, card):
        return [0, 1, 1, 2, 3, 5, 8, 13, 21, 34][table.face(card)]


class SaysDrop(HighCard):
    def moves(self, table):
        return [("drop", card) for card in self.hands[self.turn]]


class DividesByZero(HighCard):
    def worth(self, table, card):
        return 1 // 0


class HasNoMove(HighCard):
    def moves(self, table):
        return []


class KeepsAnObject(HighCard):
    def worth(self, table, card):
        self.notes = [object()]
        return 0


class ShufflesAHandAway(HighCard):
    def worth(self, table, card):
        return len(table.shuffle(self.hands[self.turn]))


class RollsToList(HighCard):
    def moves(self, table):
        return table.roll(6)
