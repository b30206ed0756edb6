"""How a move is judged by those who cannot see the mover's hand: some hand must allow it.

All nodes and all releases must try the same hands, or they would disagree on a move.
"""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import cycle

from engines.plain.slots import Slots
from engines.terms import UNKNOWN

_DEALS = 100


class Unprovable(Exception):
    def __str__(self) -> str:
        return "the other nodes cannot check this move, which must show the cards that it needs"


def hands_to_try(public: Slots, mover: int, packs: Sequence[range]) -> Iterator[Slots]:
    """The same slots again and again, with other faces for the cards that the mover holds back.

    First each face stands for all of them, which allows any move that needs a certain card or the
    lack of one. Then come ordinary deals.
    """
    held_back = [slot for slot in public.seen_by(mover) if public.face[slot] == UNKNOWN]
    if not held_back:
        yield public
        return
    unseen = [faces for pack in packs if (faces := sorted({*pack} - {*public.face}))]
    for orders in _orders(unseen):
        for faces in orders:
            pack = next(pack for pack in packs if faces[0] in pack)
            public.learn(dict(zip((slot for slot in held_back if slot in pack), cycle(faces))))
        yield public


def _orders(unseen: list[list[int]]) -> Iterator[list[list[int]]]:
    """For each pack, the faces to hand out."""
    for number in range(max(map(len, unseen))):
        yield [[faces[number % len(faces)]] for faces in unseen]
    for number in range(_DEALS):
        yield [sorted(faces, key=lambda f: sha256(bytes((number, f))).digest()) for faces in unseen]
