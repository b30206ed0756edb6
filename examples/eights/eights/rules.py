"""The rules of Crazy Eights."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from engines.plain import Card, CardTable, Player, Rules

RANKS = ["a", "2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k"]
SUITS = ["clubs", "diamonds", "hearts", "spades"]


class Face(NamedTuple):
    rank: str
    suit: str

    def __str__(self) -> str:
        return self.rank + self.suit[0]  # as players see and type it: qh


@dataclass
class Eights(Rules):
    packs = ([Face(rank, suit) for suit in SUITS for rank in RANKS],)

    turn: Player | None
    hands: dict[Player, list[Card]]
    stock: list[Card]
    pile: list[Card]  # face up, with its top card last
    suit: str  # to follow: the top card's, or the one that an eight has called
    passes: int = 0  # in a row

    @classmethod
    def start(cls, table: CardTable) -> Self:
        stock = table.shuffle(table.pack())
        size = 7 if len(table.players) == 2 else 5
        hands = {p: table.deal(p, [stock.pop() for _ in range(size)]) for p in table.players}
        pile = table.show([stock.pop()])
        return cls(table.choose(table.players), hands, stock, pile, table.face(pile[0]).suit)

    def moves(self, table: CardTable) -> Iterator[Any]:
        assert self.turn is not None
        top, can_play = table.face(self.pile[-1]), False
        for card in self.hands[self.turn]:
            rank, suit = table.face(card)
            if rank == "8":
                yield from (("play", card, called) for called in SUITS)
            elif rank == top.rank or suit == self.suit:
                yield "play", card
            else:
                continue
            can_play = True
        if self.stock or len(self.pile) > 1:
            yield "draw"
        elif not can_play:
            yield "pass"

    def play(self, table: CardTable, move: Any) -> None:
        assert self.turn is not None
        hand = self.hands[self.turn]
        match move:
            case "play", card, *called:
                hand.remove(card)
                self.pile.append(card)
                self.suit = called[0] if called else table.face(card).suit
                if len(hand) == 1:
                    table.say(self.turn, "has one card left!")
            case "draw":
                if not self.stock:
                    self.stock, self.pile = table.shuffle(self.pile[:-1]), self.pile[-1:]
                hand += table.deal(self.turn, [self.stock.pop()])
        self.passes = self.passes + 1 if move == "pass" else 0
        is_over = not hand or self.passes == len(table.players)
        self.turn = None if is_over else table.after(self.turn)

    def scores(self, table: CardTable) -> list[int]:
        return [-len(hand) for hand in self.hands.values()]

    def describe(self, table: CardTable, viewer: Player | None) -> dict[str, Any]:
        return {
            "top": self.pile[-1],
            "suit": self.suit,
            "stock": len(self.stock),
            "hands": {player: table.sort(hand) for player, hand in self.hands.items()},
        }
