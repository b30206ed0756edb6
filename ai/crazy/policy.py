"""The search for Crazy Development: the moves that evaluate best, each played on for some turns."""

from dataclasses import replace
from functools import partial

from ai.compiled import CompiledPolicy
from ai.crazy.bargaining import BARGAINING
from ai.crazy.belief import deal
from ai.crazy.foresight import advance, network_for, play_on, prospect
from ai.crazy.haggling import best_proposal, is_worth_accepting
from ai.crazy.judge import plain_move, rate_options
from ai.crazy.pricing import is_tempting
from ai.crazy.scripts import builder, racer
from ai.crazy.tactics import react
from ai.levels import EXPERT
from ai.search import Menu, Rewards, Work, search
from engines.bits import lowest
from engines.compiler import compiled
from engines.crazy import codes
from engines.crazy.codes import code_of, part
from engines.crazy.defaults import cards_to_give
from engines.crazy.flow import exposure
from engines.crazy.pieces import NO_WAY
from engines.crazy.record import (
    ACTING,
    ANSWERING,
    ARSONIST,
    BANDIT,
    BRIBERY,
    EVENT,
    INSPECTOR,
    TAX_AUDIT,
    Tabletop,
    hand_of,
)
from engines.record import NOTHING
from engines.rng import Rng

_EXPLORATION = 0.03
_TRUST = 100.0  # the simulations that the evaluation of a move counts for
_FULL_TRUST = 400  # simulations; with fewer it counts less, so that `easy` makes mistakes
_DUBIOUS, _HOPELESS = 0.05, 0.15  # how far such moves evaluate behind the best
_LEAST_PRIOR = -_TRUST * _DUBIOUS
_FOR_A_HINT = 2 * _LEAST_PRIOR  # the prior of a move that the bot itself will not make
_SECOND_PRIOR = -1.0  # of an answer or a target that is not the script's
_ROUNDS, _MORE_ROUNDS = 3, 5  # in a playout, and in an expert's
_WIDTH = 5  # the most moves to try
_RIPE = 512  # visits before a later move of the same turn is searched too


@compiled
def _actions(table: Tabletop, menu: Menu) -> int:
    menu[0].code, menu[0].prior = plain_move(table), 0.0
    if menu[0].code:
        return 1
    count, best = min(_WIDTH, rate_options(table, network_for(table), menu)), menu[0].prior
    for i in range(count):
        if menu[i].prior < best - _HOPELESS:
            return i
        menu[i].prior = _TRUST * (menu[i].prior - best)
    return count


@compiled
def _later_candidates(table: Tabletop, depth: int, visits: int, menu: Menu) -> int:
    """The tree goes no further than the actions of this turn."""
    if visits < _RIPE or table.phase != ACTING or table.actions == 0:
        return 0
    return _actions(table, menu)


def _event_codes(table: Tabletop) -> list[int]:
    event, seats = table.dice[0], range(table.players)
    if event == INSPECTOR:
        theirs = [i for i in range(table.built) if table.owner[i] != table.seat]
        return [code_of(codes.DEMOLISH, lowest(table.made_of[i]), 0, 0) for i in theirs]
    if event in (BANDIT, ARSONIST, TAX_AUDIT):
        return [code_of(codes.STRIKE, seat, 0, 0) for seat in seats if exposure(table, seat)]
    return [codes.PASS] if event == BRIBERY else []


def _answers(table: Tabletop, haggles: bool) -> dict[int, float]:
    if is_worth_accepting(table):
        return {codes.ACCEPT: 0.0, codes.DECLINE: _SECOND_PRIOR}
    possible = cards_to_give(table, hand_of(table, table.seat)) != NO_WAY
    others = [codes.DECLINE, *[codes.ACCEPT] * possible]
    counter = best_proposal(table) if haggles else 0
    return dict.fromkeys(others, _FOR_A_HINT) | {counter or codes.DECLINE: 0.0}


def candidates(table: Tabletop, depth: int, visits: int, menu: Menu, haggles: bool = True) -> int:
    """The root's moves. It runs once a decision, so compiling it would only delay the first."""
    if table.phase == ANSWERING:
        priors = _answers(table, haggles)
    elif table.phase == EVENT:
        priors = dict.fromkeys(_event_codes(table), _SECOND_PRIOR) | {react(table): 0.0}
    else:
        trust = min(1.0, visits / _FULL_TRUST) ** 2
        priors = {code: trust * prior for code, prior in menu[: _actions(table, menu)].tolist()}
        # An offer costs nothing, and gains too little for simulations to measure, so it is made.
        takes_a_card = part(menu[0]["code"], 0) in (codes.DRAW, codes.BUY)
        if haggles and not (takes_a_card or plain_move(table)) and (offer := best_proposal(table)):
            priors = dict.fromkeys(priors, _FOR_A_HINT) | {offer: 0.0}
    menu[: len(priors)] = list(priors.items())
    return len(priors)


@compiled
def playout(table: Tabletop, view: Tabletop, effort: int, rng: Rng, rewards: Rewards) -> None:
    if table.phase == ANSWERING and table.awaits != NOTHING and is_tempting(table):
        advance(table, codes.ACCEPT, rng)
    play_on(table, view, _ROUNDS if effort < EXPERT else _MORE_ROUNDS, rng)
    # Scaling the seats' chances to add up to 1 would mix in the errors of the rivals' views.
    for seat in range(table.players):
        rewards[seat] = prospect(table, seat)


@compiled
def grow(work: Work, simulations: int) -> None:
    search(work, simulations, _EXPLORATION, deal, _later_candidates, advance, playout)


_PLAIN = CompiledPolicy(
    grow,
    candidates,
    simulations={"easy": 5, "normal": 1500, "hard": 40_000},
    scripts={"greedy": builder, "racer": racer, "builder": builder},
    doubt=0.0,
    least_prior=_LEAST_PRIOR,
)
_EXPERT = replace(_PLAIN, candidates=partial(candidates, haggles=False), prelude=BARGAINING)
POLICY = replace(_PLAIN, expert=_EXPERT)
