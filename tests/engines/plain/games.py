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
                table.peek(self.turn, [self.roles[other]])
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


class HasASemicolon(HighCard):
    def moves(self, table):
        return [("play;", card) for card in self.hands[self.turn]]


class CountsTurns(HighCard):
    def play(self, table, move):
        super().play(table, move)
        self.turn = self.turn if self.turn is None else self.turn + 0


class Bluffs(HighCard):
    def moves(self, table):
        hand = self.hands[self.turn]
        return [("play", face_down(card), claim) for card in hand for claim in range(1, 13)]

    def worth(self, table, card):
        return 0


class SpellsAFaceDownCard(Bluffs):
    def moves(self, table):
        return [("play", face_down(card), table.face(card)) for card in self.hands[self.turn]]


class DrawsWithoutADeal(HighCard):
    def worth(self, table, card):
        self.hands[self.turn] += table.shuffle([card])
        return 0


class ReadsADeck(HighCard):
    def worth(self, table, card):
        return table.face(*table.shuffle([card]))


class ShowsABareCard(HighCard):
    def worth(self, table, card):
        return table.show(card)


class ReadsAList(HighCard):
    def worth(self, table, card):
        return table.face([card])


class LacksItsDecorator(Rules):
    start, moves, play, scores = HighCard.start, HighCard.moves, HighCard.play, HighCard.scores


class AimsAndFails(HighCard):
    def moves(self, table):
        return [("aim", table.after(self.turn))] if len(self.notes) < 2 else []

    def play(self, table, move):
        self.notes.append(0)
        self.turn = move[1]


@dataclass
class Teas(Rules):
    """Equal faces of several words. Each move shows off one line of the log."""

    packs = (["green tea"] * 8,)

    turn: object
    hands: dict
    deck: list

    @classmethod
    def start(cls, table):
        deck = table.shuffle(table.pack())
        hands = {p: table.deal(p, [deck.pop(), deck.pop()]) for p in table.players}
        return cls(table.players[0], hands, deck)

    def moves(self, table):
        yield from ("offer", "pry", "draw", "bare")
        yield from (("hide", face_down(card)) for card in self.hands[self.turn])

    def play(self, table, move):
        ann, mary, _ = table.players
        match move:
            case "offer":
                table.peek(mary, self.hands[ann][:1])
            case "pry":
                table.peek(ann, self.deck)
            case "draw":
                table.deal(mary, self.deck)
            case "bare":
                table.show([*self.hands[ann], self.hands[mary][0], *self.deck])
                table.say("left:", self.deck)

    def scores(self, table):
        return [0, 0, 0]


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


class TakesAHandForHidden(HighCard):
    """It finds the card that was just played as the one that can be read."""

    def play(self, table, move):
        if table.sort(self.hands[self.turn])[0] != move[1]:
            raise ValueError("another card is open")
        super().play(table, move)
