"""My Shelfie's side of the search."""

import math

import numpy as np

from ai.policy import Policy
from ai.search import OPTION, Menu, Rewards, Work, search
from ai.shelfie.evaluation import WEIGHTS, chances
from ai.shelfie.greedy import greedy
from ai.shelfie.memo import KEPT, key_of, recall, remember
from ai.shelfie.ranking import best_moves
from engines.compiler import compiled, inlined
from engines.dealer import Rng, below, serve
from engines.record import MAX_MOVES, NOTHING, UNKNOWN
from engines.shelfie.personal import CARD_COUNT, CARDS, matches
from engines.shelfie.record import Room
from engines.shelfie.rules import play, resume
from engines.shelfie.shelf import filled, size

_EXPLORATION = 0.2
_PRIOR = 0.1  # for each point of lead
_PLAYOUT_MOVES = 2
_ROOT_KEPT = 16  # moves that are searched
_WELL_VISITED = 8  # a position with fewer visits counts as a leaf
_TREE_EVALUATED, _LEAF_EVALUATED, _PLAYOUT_EVALUATED = 16, 6, 3  # moves that get past the glance

# The logarithm of how much likelier a card is for each cell that a shelf matches, or has spoilt.
_HIT, _MISS = 1.5, -1.1


@compiled
def candidates(room: Room, depth: int, visits: int, menu: Menu) -> int:
    if depth == 0:  # a move is evaluated for each simulation, so `easy` goes by a glance
        count = best_moves(room, menu, min(visits, MAX_MOVES), _ROOT_KEPT, True, WEIGHTS)
    elif visits < _WELL_VISITED:
        count = best_moves(room, menu, _LEAF_EVALUATED, KEPT, False, WEIGHTS)
    else:
        key = key_of(room)
        count = recall(menu, key, visits)
        if not count:
            count = best_moves(room, menu, _TREE_EVALUATED, KEPT, False, WEIGHTS)
            remember(menu, key, visits, count)
    best = menu[0].prior
    for i in range(count):
        menu[i].prior = (menu[i].prior - best) * _PRIOR
    return count


@compiled
def advance(room: Room, code: int, rng: Rng) -> None:
    play(room, code)
    serve(room, rng, resume)


@inlined
def playout(room: Room, rng: Rng, rewards: Rewards) -> None:
    """The evaluation does not see the board, so a few more moves show what lies ready on it."""
    menu = np.empty(_PLAYOUT_EVALUATED, OPTION)
    for _ in range(_PLAYOUT_MOVES):
        if room.awaits != NOTHING:
            best_moves(room, menu, len(menu), 1, False, WEIGHTS)
            advance(room, menu[0].code, rng)
    chances(room, rewards)


@compiled
def guess_cards(view: Room, rng: Rng) -> None:
    """Give each other seat a personal goal, the more likely the better it explains that shelf."""
    known = 0
    for slot in range(CARD_COUNT):
        if view.face[slot] != UNKNOWN:
            known |= 1 << view.face[slot]
    for seat in range(view.players):
        if view.face[seat] != UNKNOWN:
            continue
        shelf, total = view.shelf[seat], 0.0
        for card in range(CARD_COUNT):
            if not known >> card & 1:
                hits = matches(shelf, CARDS[card])
                misses = size(filled(shelf) & filled(CARDS[card])) - hits
                odds = math.exp(_HIT * hits + _MISS * misses)
                total += odds
                if below(rng, 1 << 20) < odds / total * (1 << 20):
                    view.face[seat] = card
        known |= 1 << view.face[seat]


@compiled
def grow(work: Work, simulations: int) -> None:
    """A tree keeps its first guess, or the luck of the deal would drown what its moves gain."""
    view, rng = work[0][0], work[-1]
    guess_cards(view, rng)
    search(work, simulations, _EXPLORATION, candidates, advance, playout)


POLICY = Policy(grow, candidates, {"easy": 1, "normal": 900, "hard": 36_000}, {"greedy": greedy})
