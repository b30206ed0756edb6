"""Seeded chance for compiled code: what a `Dealer` does, for the search."""

import random
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.compiler import compiled, inlined
from engines.record import CHANCE, DICE, MOVE, NOTHING, SHUFFLE, UNKNOWN, Record, mark_served

Rng = NDArray[np.uint64]


def new_rng(seed: int) -> Rng:
    return np.array([random.Random(seed).getrandbits(64)], np.uint64)


@compiled
def below(rng: Rng, bound: int) -> int:
    """A number under `bound`: the top bits of a 64-bit congruential generator (Knuth's MMIX)."""
    rng[0] = rng[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(np.int64(rng[0] >> np.uint64(33)) * bound >> 31)


@compiled
def _draw(state: Record, rng: Rng) -> None:
    if state.awaits in (CHANCE, DICE):
        for i in range(state.asked):
            state.ask[i] = below(rng, state.ask[i])
    elif state.awaits == SHUFFLE:
        for i in range(1, state.asked):
            one, other = state.ask[i], state.ask[below(rng, i + 1)]
            state.face[one], state.face[other] = state.face[other], state.face[one]
    mark_served(state)


@inlined
def serve(state: Record, rng: Rng, resume: Callable[[Any], None]) -> None:
    """`Dealer.serve`, for compiled code."""
    while state.awaits != MOVE and state.awaits != NOTHING:
        _draw(state, rng)
        resume(state)


@compiled
def deal_unseen(view: Record, world: Record, rng: Rng) -> None:
    """Make `world`, a copy of `view`, a whole game by dealing the unseen faces at random."""
    for first in range(0, len(view.face), view.pack_size):
        known = 0
        for slot in range(first, first + view.pack_size):
            if view.face[slot] != UNKNOWN:
                known |= 1 << view.face[slot]
        # An inside-out Fisher-Yates shuffle, which draws again when it hits a known slot.
        face = first
        for slot in range(first, first + view.pack_size):
            if view.face[slot] != UNKNOWN:
                continue
            while known >> face & 1:
                face += 1
            other = first + below(rng, slot - first + 1)
            while view.face[other] != UNKNOWN:
                other = first + below(rng, slot - first + 1)
            world.face[slot] = world.face[other]
            world.face[other] = face
            face += 1
