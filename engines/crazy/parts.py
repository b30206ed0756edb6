"""Buildings and offers as plain values, for all that is not compiled."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from engines.crazy.dice import ODDS
from engines.crazy.pieces import JOKER, MARKET, RANKS

NO_GOODS = (0, 0, 0, 0)


class Building(NamedTuple):
    cards: tuple[int, ...]  # lowest first; moves name a building by that one
    owner: int
    kind: int
    low: int
    high: int

    @property
    def odds(self) -> int:
        """On how many of the 216 rolls it produces."""
        return 0 if self.kind == MARKET else int(ODDS[self.low, self.high])

    def declared(self) -> list[int] | None:
        """What each of its cards is or stands for. None if they do not make such a building."""
        if self.kind == MARKET:
            needed = [suit * RANKS + self.low - 1 for suit in range(4)]
        else:
            needed = [self.kind * RANKS + rank - 1 for rank in (self.low, self.high)]
        real = [card for card in self.cards if card < JOKER]
        if len(self.cards) != len(needed) or not set(real) <= set(needed):
            return None
        for card in real:
            needed.remove(card)
        return real + needed


class TradeTerms(NamedTuple):
    """An offer, less the cards that it shows."""

    partner: int
    gives: tuple[int, ...] = NO_GOODS
    wants: tuple[int, ...] = NO_GOODS
    buildings: tuple[int, ...] = ()  # of both sides
    wishes: tuple[int, ...] = ()

    @classmethod
    def from_args(cls, args: Sequence[int]) -> Self:
        end = 10 + args[9]
        return cls(args[0], *map(tuple, (args[1:5], args[5:9], args[10:end], args[end:])))

    def args(self) -> tuple[int, ...]:
        goods = (*self.gives, *self.wants)
        return (self.partner, *goods, len(self.buildings), *self.buildings, *self.wishes)
