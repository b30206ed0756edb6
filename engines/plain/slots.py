"""Which face lies in each slot, who has seen it, and whose key it is under."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from engines.terms import EVERYONE, UNKNOWN, Deal, Pass, Request, Show, Shuffle


def eyes_of(seat: int | None) -> int:
    return EVERYONE if seat is None else 1 << seat


@dataclass
class Slots:
    face: list[int]
    seen: list[int]  # a bit for each seat
    holder: list[int | None]  # None for an open card, and for one in a deck

    @classmethod
    def all_open(cls, count: int) -> "Slots":
        return cls(list(range(count)), [EVERYONE] * count, [None] * count)

    def copy(self) -> "Slots":
        return Slots(self.face[:], self.seen[:], self.holder[:])

    def view(self, seat: int | None) -> "Slots":
        eyes, known = eyes_of(seat), zip(self.face, self.seen, strict=True)
        faces = [face if seen & eyes == eyes else UNKNOWN for face, seen in known]
        view = Slots(faces, self.seen[:], self.holder[:])
        if seat is not None:  # whoever has taken a seat over has not seen what its last player had
            for slot in view.seen_by(seat):
                if faces[slot] == UNKNOWN and self.holder[slot] != seat:
                    view.seen[slot] &= ~eyes
        return view

    def seen_by(self, seat: int) -> list[int]:
        return [slot for slot, seen in enumerate(self.seen) if seen >> seat & 1]

    def knows_all_of(self, seat: int) -> bool:
        """Not if this is another's view, nor while a lost hand is being dealt anew."""
        return all(self.face[slot] != UNKNOWN for slot in self.seen_by(seat))

    def learn(self, faces: Mapping[int, int]) -> None:
        for slot, face in faces.items():
            self.face[slot] = face

    def open(self, slots: Iterable[int]) -> None:
        for slot in slots:
            self.seen[slot], self.holder[slot] = EVERYONE, None

    def hide(self, slot: int, holder: int | None) -> None:
        self.seen[slot], self.holder[slot] = 0 if holder is None else 1 << holder, holder

    def mark_served(self, request: Request) -> None:
        match request:
            case Deal(cards):
                for slot, seat in cards:
                    self._give(slot, seat)
            case Pass(slot, seat):
                self._give(slot, seat)
            case Show(slots):
                self.open(slots)
            case Shuffle(slots, holder):
                for slot in slots:
                    self.hide(slot, holder)

    def _give(self, slot: int, seat: int) -> None:
        self.seen[slot] |= 1 << seat
        self.holder[slot] = seat
