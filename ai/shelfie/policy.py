"""My Shelfie's side of the search."""

import math
from copy import copy

from ai.compiled import CompiledPolicy
from ai.levels import by_level
from ai.search import OPTION, Menu, Rewards, Work, search
from ai.shelfie.greedy import greedy
from ai.shelfie.memo import KEPT, key_of, recall, remember
from ai.shelfie.prior import shortlist
from ai.shelfie.ranking import rank
from ai.shelfie.value import chances
from ai.shelfie.weights import NETWORK, PRIOR
from engines.bits import size
from engines.compiler import compiled, inlined, scratch
from engines.record import CHANCE, MAX_MOVES, NOTHING, UNKNOWN
from engines.rng import Rng, below, new_rng, serve
from engines.shelfie.personal import CARD_COUNT, CARDS, matches
from engines.shelfie.record import Room
from engines.shelfie.rules import play, resume
from engines.shelfie.shelf import filled

_EXPLORATION = 0.1
_TRUST = 0.25  # the prior for each point of lead
_NOTICED, _ABSURD = 24, 4.0  # with no search: the most moves to choose from, and the greatest lag
_PLAYOUT_MOVES = 2
_WELL_VISITED, _MUCH_VISITED = 8, 64  # a position's moves are ranked again at each of these
_EVALUATED = (8, 20, 70)  # moves that get past the prior in those rankings
_LEAF_KEPT = 4  # moves that are searched
_WIDENING = 1.5  # more of them, each time that a well visited position's visits double
_MOST_IN_PLAYOUT, _MOST_AT_ROOT = 24, 48

# The logarithm of how much likelier a card is for each cell that a shelf matches, or has spoilt.
_HIT, _MISS = 1.5, -1.1


@compiled
def _ranked(room: Room, menu: Menu, evaluated: int, kept: int, every_place: bool) -> int:
    return rank(room, NETWORK, menu, shortlist(room, PRIOR, menu, evaluated, every_place), kept)


@compiled
def _as_priors(menu: Menu, count: int) -> int:
    best = menu[0].prior
    for i in range(count):
        menu[i].prior = (menu[i].prior - best) * _TRUST
    return count


def candidates(view: Room, depth: int, effort: int, menu: Menu) -> int:
    """The root's. It evaluates a move for each simulation, so with one it goes by the prior."""
    if effort == 1:
        count = shortlist(view, PRIOR, menu, _NOTICED, False)
        return int((menu["prior"][:count] > menu[0]["prior"] - _ABSURD).sum())
    guess_cards(view, world := copy(view), new_rng(0))
    kept = min(10 + int(math.sqrt(effort) / 6), _MOST_AT_ROOT)
    return _as_priors(menu, _ranked(world, menu, min(effort, MAX_MOVES), kept, effort > _NOTICED))


@compiled
def later_candidates(room: Room, depth: int, visits: int, menu: Menu) -> int:
    doublings = math.log2(visits / _WELL_VISITED) if visits > _WELL_VISITED else 0.0
    evaluated = _EVALUATED[(visits >= _WELL_VISITED) + (visits >= _MUCH_VISITED)]
    key = key_of(room, evaluated)
    count = recall(menu, key, visits)
    if not count:
        count = _ranked(room, menu, evaluated, KEPT, False)
        remember(menu, key, visits, count)
    return _as_priors(menu, min(count, _LEAF_KEPT + int(_WIDENING * doublings)))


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
            _ranked(room, menu, evaluated, 1, False)
            advance(room, menu[0].code, rng)
    chances(room, NETWORK, rewards)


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
    search(work, simulations, _EXPLORATION, guess_cards, later_candidates, advance, playout)


POLICY = CompiledPolicy(
    grow,
    candidates,
    simulations=by_level(1, 1, 5, 27, 160, 900, 4500, 24_000),
    oversights=by_level(0.68, 0.0, 0.1, 0.14),
    review_simulations=500,
    sharpness=1.5,
    optimism=0.38,
    scripts={"greedy": greedy},
    doubt=0.08,
)
