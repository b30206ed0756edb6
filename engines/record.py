"""The fields that every game's compiled state has, and how rules ask for what comes next.

A state is one structured record. Rules never roll or shuffle: they ask, return, and are resumed
once the protocol or a dealer has served the request.

Cards lie in numbered *slots*. At the start slot i holds card i, face up. Shuffling moves the
faces among the slots, so a game tracks its cards by slot and looks up `face` where it may.
"""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from engines.compiler import compiled
from engines.terms import EVERYONE as EVERYONE
from engines.terms import UNKNOWN as UNKNOWN

Ints = NDArray[np.integer[Any]]
Field = tuple[str, str] | tuple[str, str, int | tuple[int, ...]]

MAX_PLAYERS = 4
MAX_SLOTS = 62  # a set of cards fits an int64
MAX_MOVES = 1024  # the most that `list_moves` may write

NOBODY = -1  # the holder of a card that is in no hand

# What a state awaits. SCORE is a SHOW after which nothing but scoring is left.
MOVE, CHANCE, DICE, SHUFFLE, DEAL, SHOW, SCORE, PASS, NOTHING = range(9)


class Record(Protocol):
    players: int
    active: int  # whose turn it is
    round_number: int  # from 1
    awaits: int
    seat: int  # who must move, or whose hand is to be shuffled
    asked: int  # how much of `ask` is in use
    ask: Ints  # slots; or the bounds of a chance event, and on resuming its outcome
    ask_seat: Ints  # who is to receive each slot
    pack_size: int  # each run of this many slots is a pack: faces never leave their pack
    face: Ints  # by slot; the only field that is not public
    seen: Ints  # by slot: a bit for each seat that knows the face
    holder: Ints  # by slot: whose hand it is in. Rules may set this for open cards only


def _with_attributes(names: Sequence[str]) -> type[np.void]:
    """A kind of record whose fields are attributes, as in compiled code. np.record is slower."""

    def attribute(name: str) -> property:
        return property(itemgetter(name), lambda record, value: record.__setitem__(name, value))

    return type("Fields", (np.void,), {"__slots__": (), **{n: attribute(n) for n in names}})


def layout(fields: Sequence[Field], *, slots: int, asks: int) -> np.dtype[Any]:
    """A game's record type: the common fields, then its own."""
    assert slots <= MAX_SLOTS
    common: list[Field] = [
        ("players", "i1"),
        ("active", "i1"),
        ("round_number", "i2"),
        ("awaits", "i1"),
        ("seat", "i1"),
        ("asked", "i1"),
        ("ask", "i2", asks),
        ("ask_seat", "i1", asks),
        ("pack_size", "i1"),
        ("face", "i1", slots),
        ("seen", "u1", slots),
        ("holder", "i1", slots),
    ]
    shadowed = {field[0] for field in fields} & set(dir(np.void))
    assert not shadowed, f"the fields {shadowed} would hide numpy's own attributes"
    whole = [*common, *fields]
    return np.dtype((_with_attributes([field[0] for field in whole]), np.dtype(whole, align=True)))


def blank(kind: np.dtype[Any], players: int, packs: int = 1) -> NDArray[Any]:
    """An array of one record, with all its cards face up and in no hand."""
    array = np.zeros(1, kind)
    slots = array["face"].shape[1]
    array["players"], array["round_number"], array["pack_size"] = players, 1, slots // packs
    array["face"], array["seen"], array["holder"] = np.arange(slots), EVERYONE, NOBODY
    return array


@compiled
def ask(state: Record, request: int, seat: int) -> None:
    """Open a request. `seat` is the mover, or the holder of a hand to shuffle, or NOBODY."""
    state.awaits = request
    state.seat = seat
    state.asked = 0


@compiled
def ask_for(state: Record, item: int, receiver: int) -> None:
    """Add a bound or a slot to the open request. Only DEAL and PASS have a receiver."""
    state.ask[state.asked] = item
    state.ask_seat[state.asked] = receiver
    state.asked += 1


@compiled
def mark_served(state: Record) -> None:
    """Note who holds and who has seen the cards of the request that was just served."""
    if state.awaits < SHUFFLE:
        return
    for i in range(state.asked):
        slot = state.ask[i]
        if state.awaits == SHUFFLE:
            state.holder[slot] = state.seat
            state.seen[slot] = 0 if state.seat == NOBODY else 1 << state.seat
        elif state.awaits in (DEAL, PASS):
            state.holder[slot] = state.ask_seat[i]
            state.seen[slot] |= 1 << state.ask_seat[i]
        else:
            state.seen[slot] = EVERYONE
