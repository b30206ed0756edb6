"""The search: after each move, all seats make those with the best priors for some rounds."""

import math

from ai.crazy.answers import ASKING_COST, is_welcome
from ai.crazy.belief import deal
from ai.crazy.networks import chance_of, likeliest_move
from ai.search import Menu, Rewards, Work, search
from engines.compiler import compiled
from engines.crazy.codes import ACCEPT, ROLL, play
from engines.crazy.flow import resume
from engines.crazy.record import ANSWERING, Tabletop
from engines.record import NOTHING
from engines.rng import Rng, serve


@compiled
def _no_candidates(table: Tabletop, depth: int, visits: int, menu: Menu) -> int:
    """Cards and dice soon part the worlds, so a playout starts straight after the first move."""
    return 0


@compiled
def _advance(table: Tabletop, code: int, rng: Rng) -> None:
    play(table, code)
    serve(table, rng, resume)


@compiled
def _playout(table: Tabletop, view: Tabletop, effort: int, rng: Rng, rewards: Rewards) -> None:
    """Four times the simulations can bear the noise of one more round.

    It stops as the view's active seat is about to roll, which the networks know best.
    """
    has_asked = table.phase == ANSWERING and table.seat != view.seat and table.awaits != NOTHING
    if has_asked and is_welcome(table):
        _advance(table, ACCEPT, rng)
    last = view.round_number + max(1, int(math.log2(effort + 1) / 2) - 1)
    while table.awaits != NOTHING:
        code = likeliest_move(table)
        play(table, code)
        if code == ROLL and table.round_number >= last and table.active == view.active:
            break
        serve(table, rng, resume)
    rewards[view.seat] = max(0.0, chance_of(table, view.seat) - has_asked * ASKING_COST)


@compiled
def grow(work: Work, simulations: int) -> None:
    search(work, simulations, 0.0, deal, _no_candidates, _advance, _playout)
