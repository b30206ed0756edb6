"""The baseline: the move that leaves the best shelf by a rule of thumb, with no look ahead."""

import math

import numpy as np

from ai.shelfie.distance import distance
from engines.bits import size
from engines.compiler import compiled, scratch
from engines.record import MAX_MOVES
from engines.rng import Rng, below
from engines.shelfie.personal import CARDS, matches
from engines.shelfie.record import ROOM, Room
from engines.shelfie.rules import list_moves, play, top_token
from engines.shelfie.scoring import score
from engines.shelfie.shelf import RIGHT, TYPES, UP, filled

# Tuned one at a time, in duels of this script against itself.
_TILE, _TOUCH, _MISMATCH = 1.0, 0.6, -1.5
_FADE = 0.7  # the share of a token that is left for each tile still missing


@compiled
def greedy(room: Room, rng: Rng) -> int:
    codes, trial = scratch(MAX_MOVES, np.int64), scratch(1, ROOM)
    choice, best = 0, -math.inf
    for i in range(list_moves(room, codes)):
        trial[0] = room
        play(trial[0], codes[i])
        value = _promise(trial[0], room.active) + below(rng, 1000) * 1e-6
        if value > best:
            choice, best = codes[i], value
    return choice


@compiled
def _promise(room: Room, seat: int) -> float:
    """The score, and a little for tiles, like neighbours, personal cells and goals in reach."""
    shelf, card = room.shelf[seat], CARDS[room.face[seat]]
    value = score(room, seat) + _TILE * size(filled(shelf))
    value += _MISMATCH * (size(filled(shelf) & filled(card)) - matches(shelf, card))
    for tile in range(TYPES):
        cells = shelf[tile]
        value += _TOUCH * (size(cells & cells >> UP) + size(cells & cells >> RIGHT))
    for i in range(room.goal_count):
        if not room.token[seat, i]:
            value += top_token(room, i) * math.pow(_FADE, distance(shelf, room.goal[i])[0])
    return value
