"""My Shelfie's side of the search."""

import math

from ai.policy import Policy
from ai.search import Menu, Rewards, Work, search
from ai.shelfie.evaluation import WEIGHTS, chances
from ai.shelfie.greedy import greedy
from ai.shelfie.ranking import rank, shortlist
from engines.compiler import compiled
from engines.dealer import Rng, below, serve
from engines.record import MAX_MOVES, UNKNOWN
from engines.shelfie.personal import CARD_COUNT, CARDS, matches
from engines.shelfie.record import Room
from engines.shelfie.rules import play, resume
from engines.shelfie.shelf import filled, size

_EXPLORATION = 0.08
_PRIOR = 0.1  # for each point of lead


@compiled
def candidates(room: Room, depth: int, visits: int, menu: Menu) -> int:
    if depth == 0:
        looked_at, kept = min(visits, MAX_MOVES), 16
    else:
        looked_at, kept = 6, 4
    count = rank(room, menu, shortlist(room, menu, looked_at, depth == 0), kept, WEIGHTS)
    best = menu[0].prior
    for i in range(count):
        menu[i].prior = (menu[i].prior - best) * _PRIOR
    return count


@compiled
def advance(room: Room, code: int, rng: Rng) -> None:
    play(room, code)
    serve(room, rng, resume)


@compiled
def playout(room: Room, rng: Rng, rewards: Rewards) -> None:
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
                odds = math.exp(1.5 * hits - 1.1 * misses)
                total += odds
                if below(rng, 1 << 20) < odds / total * (1 << 20):
                    view.face[seat] = card
        known |= 1 << view.face[seat]


@compiled
def grow(work: Work, simulations: int) -> None:
    guess_cards(work[0][0], work[-1])
    search(work, simulations, _EXPLORATION, candidates, advance, playout)


POLICY = Policy(grow, candidates, {"easy": 2, "normal": 1000, "hard": 30_000}, {"greedy": greedy})
