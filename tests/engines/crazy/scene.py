"""Positions set up in a few words, and played by typing."""

from engines.crazy.game import GAME
from engines.crazy.phrases import card_word, read_card
from engines.crazy.pieces import pack
from engines.terms import Setup

NAMES = ["Ann", "Bob", "Cy", "Di"]
ANN, BOB, CY, DI = range(4)


def cards(text):
    return [read_card(word) for word in text.split()]


class Scene:
    """Ann is to move. Stocks are gold, stone, wood and VP; the deck starts with `deck`."""

    def __init__(self, *hands, stocks=(), deck="", left=None, variant=None):
        hands = [cards(hand) for hand in [*hands, "", ""][: max(2, len(hands))]]
        self.names = NAMES[: len(hands)]
        self.state = state = GAME.start(Setup(len(hands), variant))
        for outcome in ([ANN], [], []):
            state.serve(outcome)
        table, held = state.record, [card for hand in hands for card in hand]
        rest = cards(deck) + [card for card in range(54) if card not in held + cards(deck)]
        left = len(rest) if left is None else left
        table.face[:], table.top = held + rest[left:] + rest[:left], 54 - left
        holders = [seat for seat, hand in enumerate(hands) for _ in hand]
        table.holder[:] = holders + [-1] * len(rest)
        table.seen[:] = [1 << seat for seat in holders] + [255] * len(rest[left:]) + [0] * left
        table.hand_size[: len(hands)] = [len(hand) for hand in hands]
        for seat, stock in enumerate(stocks):
            self.give(seat, *stock)

    def give(self, seat, *stock):
        self.state.record.stock[seat] = pack(stock)
        return self

    def build(self, seat, *buildings):
        """Put up buildings from a seat's hand, for nothing and out of turn."""
        table = self.state.record
        before = table.active, table.actions, table.stock[seat]
        table.active = table.seat = seat
        for building in buildings:
            self.give(seat, 5, 5, 5).do(f"build {building}")
        table.active, table.actions, table.stock[seat] = before
        table.seat = table.active
        return self

    def notation(self, seat=None):
        seat = self.state.mover if seat is None else seat
        return GAME.notation(self.state.view(seat), self.names, seat)

    def do(self, *commands):
        """Cards are dealt and shown as they lie, and a shuffle changes nothing. Dice must wait."""
        for command in commands:
            move = self.notation().parse(command)
            self.state.check(move)
            self.state.apply(move)
            while self.state.mover is None and not self.state.over:
                if getattr(self.state.awaits(), "dice", False):
                    break
                self.state.serve()
        return self

    def roll(self, *dice, command="roll"):
        self.do(command).state.serve([die - 1 for die in dice])
        return self

    def stock(self, seat):
        return self.state.stock(seat)

    def hand(self, seat, seen_by=None):
        state = self.state.view(seat if seen_by is None else seen_by)
        return {card_word(card) for card in state.cards(seat)}
