"""What rules hold on to: cards, whose faces only the table knows, and players."""

from dataclasses import dataclass
from typing import Self

MAX_CARDS = 64  # what one shuffle can prove


class Card:
    """A card's back. `table.face(card)` turns it over, for those who may look."""

    __slots__ = ("_slot",)

    def __init__(self, slot: int) -> None:
        self._slot = slot

    def __hash__(self) -> int:
        return self._slot  # not its address, or a set of cards would differ between nodes

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<card {self._slot}>"


CARDS = [Card(slot) for slot in range(MAX_CARDS)]  # the only ones, so equal cards are identical


class Player(int):
    """A seat's number, from 0. In a move or a description it is written as the player's name."""

    def __deepcopy__(self, memo: object) -> Self:
        return self


@dataclass(frozen=True)
class FaceDown:
    card: Card


def face_down(card: Card) -> FaceDown:
    """In a move: this card of the mover's, without showing it. `play` gets the bare card."""
    return FaceDown(card)
