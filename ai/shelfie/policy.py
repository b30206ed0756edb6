"""My Shelfie's side of the search."""

import math

from ai.compiled import CompiledPolicy
from ai.search import OPTION, Menu, Rewards, Work, search
from ai.shelfie.evaluation import WEIGHTS, chances
from ai.shelfie.greedy import greedy
from ai.shelfie.memo import KEPT, key_of, recall, remember
from ai.shelfie.ranking import best_moves
from engines.bits import size
from engines.compiler import compiled, inlined, scratch
from engines.record import CHANCE, MAX_MOVES, NOTHING, UNKNOWN
from engines.rng import Rng, below, serve
from engines.shelfie.personal import CARD_COUNT, CARDS, matches
from engines.shelfie.record import Room
from engines.shelfie.rules import play, resume
from engines.shelfie.shelf import filled

_EXPLORATION = 0.2
_PRIOR = 0.1  # for each point of lead
_PLAYOUT_MOVES = 2
_WELL_VISITED, _MUCH_VISITED = 8, 64  # a position's moves are ranked again at each of these
_EVALUATED = (8, 20, 70)  # moves that get past the glance in those rankings
_LEAF_KEPT = 4  # moves that are searched
_WIDENING = 1.5  # more of them, each time that a well visited position's visits double
_MOST_IN_PLAYOUT, _MOST_AT_ROOT = 24, 48

# The logarithm of how much likelier a card is for each cell that a shelf matches, or has spoilt.
_HIT, _MISS = 1.5, -1.1


@compiled
def candidates(room: Room, depth: int, visits: int, menu: Menu) -> int:
    if depth == 0:  # a move is evaluated for each simulation, so `easy` goes by a glance
        kept = min(10 + int(math.sqrt(visits) / 6), _MOST_AT_ROOT)
        count = best_moves(room, menu, min(visits, MAX_MOVES), kept, True, WEIGHTS)
    else:
        doublings = math.log2(visits / _WELL_VISITED) if visits > _WELL_VISITED else 0.0
        evaluated = _EVALUATED[(visits >= _WELL_VISITED) + (visits >= _MUCH_VISITED)]
        key = key_of(room, evaluated)
        count = recall(menu, key, visits)
        if not count:
            count = best_moves(room, menu, evaluated, KEPT, False, WEIGHTS)
            remember(menu, key, visits, count)
        count = min(count, _LEAF_KEPT + int(_WIDENING * doublings))
    best = menu[0].prior
    for i in range(count):
        menu[i].prior = (menu[i].prior - best) * _PRIOR
    return count


@compiled
def advance(room: Room, code: int, rng: Rng) -> bool:
    play(room, code)
    refills = room.awaits == CHANCE
    serve(room, rng, resume)
    return refills


@inlined
def playout(room: Room, view: Room, effort: int, rng: Rng, rewards: Rewards) -> None:
    """The evaluation does not see the board, so a few more moves show what lies ready on it."""
    menu = scratch(_MOST_IN_PLAYOUT, OPTION)
    evaluated = min(5 + int(math.sqrt(effort) / 64), _MOST_IN_PLAYOUT)
    for _ in range(_PLAYOUT_MOVES):
        if room.awaits != NOTHING:
            best_moves(room, menu, evaluated, 1, False, WEIGHTS)
            advance(room, menu[0].code, rng)
    chances(room, rewards)


@compiled
def guess_cards(view: Room, world: Room, rng: Rng) -> None:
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
                    world.face[seat] = card
        known |= 1 << world.face[seat]


@compiled
def grow(work: Work, simulations: int) -> None:
    search(work, simulations, _EXPLORATION, guess_cards, candidates, advance, playout)


POLICY = CompiledPolicy(
    grow,
    candidates,
    simulations={"easy": 1, "normal": 1600, "hard": 80_000},
    scripts={"greedy": greedy},
    doubt=0.08,
)
