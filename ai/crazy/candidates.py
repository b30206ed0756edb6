"""The moves that a search starts from. This runs once a decision, so it is not compiled."""

import numpy as np

from ai.crazy.answers import ASKING_COST, can_accept, gain_of, is_welcome
from ai.crazy.bargaining import KEEN, best_offers
from ai.crazy.designs import POOR_ODDS, odds_of
from ai.crazy.networks import CROWD, DUEL
from ai.crazy.options import MOST_OPTIONS, free_card, plain_move
from ai.crazy.prior import rank_options
from ai.crazy.tactics import react
from ai.crazy.value import log_odds
from ai.search import OPTION, Menu
from engines.crazy import codes
from engines.crazy.codes import list_events, part
from engines.crazy.pieces import CARDS, VP, amount
from engines.crazy.record import ANSWERING, EVENT, Tabletop
from engines.record import MAX_MOVES

Priors = dict[int, float]  # by code

_TRUST = 25.0  # the simulations that the value of a move counts for
_DUBIOUS, _HOPELESS = 0.7, 1.4  # how far such moves are behind the best, in log odds
LEAST_PRIOR = -4.0
_FOR_A_HINT = 2 * LEAST_PRIOR  # the prior of a move that the bot itself will not make
_SECOND_PRIOR = -0.5  # of a target that is not the script's
_WIDTH, _SHORTLIST = 6, 3  # the most actions and offers to try
_HASTY = 0.8  # the most that a building may lose in log odds, for a weak rung to put it up
_GLARING = 2.0  # a lag in log odds that not even a weak rung overlooks
_MOST_POINTS = 3  # that a weak rung pays for a card


def candidates(table: Tabletop, depth: int, effort: int, menu: Menu) -> int:
    if table.phase == ANSWERING:
        priors = _answers(table, effort)
    elif table.phase == EVENT:
        priors = _events(table, effort)
    elif code := plain_move(table):
        priors = {code: 0.0}
    else:
        priors = _actions(table) if effort > 1 else _plausible_actions(table)
        if part(next(iter(priors)), 0) not in (codes.DRAW, codes.BUY):  # the new card may matter
            priors = _with_offers(table, effort, priors)
    menu[: len(priors)] = list(priors.items())
    return len(priors)


def _answers(table: Tabletop, effort: int) -> Priors:
    if is_welcome(table):
        return {
            codes.ACCEPT: 0.0,
            codes.DECLINE: max(LEAST_PRIOR, -_TRUST * gain_of(table, table.seat)),
        }
    unwelcome = {codes.ACCEPT: _FOR_A_HINT} if can_accept(table) else {}
    return _with_offers(table, effort, {codes.DECLINE: 0.0} | unwelcome)


def _with_offers(table: Tabletop, effort: int, priors: Priors) -> Priors:
    offers = best_offers(table, effort)[:_SHORTLIST]
    if effort >= KEEN or not offers:
        return priors | {code: _TRUST * (gain - ASKING_COST) for code, gain in offers}
    # A single unit gains too little for simulations to measure, so the offer is simply made.
    lag = _FOR_A_HINT if effort > 1 else _SECOND_PRIOR
    return {code: prior + lag for code, prior in priors.items()} | {offers[0][0]: 0.0}


def _events(table: Tabletop, effort: int) -> Priors:
    """A weak rung may let an event pass, but never aims it badly."""
    listed = np.zeros(MAX_MOVES, np.int64)
    others = listed[: list_events(table, listed)].tolist() if effort > 1 else [codes.PASS]
    return dict.fromkeys(others, _SECOND_PRIOR) | {react(table): 0.0}


def _values(table: Tabletop) -> Priors:
    """The best first."""
    menu = np.zeros(MOST_OPTIONS, OPTION)
    return dict(menu[: rank_options(table, DUEL if table.players == 2 else CROWD, menu)].tolist())


def _actions(table: Tabletop) -> Priors:
    if code := free_card(table):
        return {code: 0.0}
    values, priors = _values(table), {}
    best = max(values.values())
    for code, value in list(values.items())[:_WIDTH]:
        lag, prior = log_odds(best) - log_odds(value), _TRUST * (value - best)
        if lag <= _HOPELESS:
            priors[code] = prior if lag <= _DUBIOUS else min(prior, _FOR_A_HINT)
    return priors


def _is_wasteful(table: Tabletop, code: int) -> bool:
    """A draw that costs several VP and does not end the game needs a search behind it."""
    is_dear = part(code, 0) == codes.DRAW and amount(code >> 8, VP) > _MOST_POINTS
    return bool(is_dear and table.top < CARDS - 1)


def _plausible_actions(table: Tabletop) -> Priors:
    """For the rungs that do not search: whichever of these they overlook, the rest make sense.

    They may roll with something left undone, or settle for a building too soon.
    """
    values = {code: it for code, it in _values(table).items() if not _is_wasteful(table, code)}
    best = max(values.values())
    idle = log_odds(values.get(codes.ROLL, best))

    def is_plausible(code: int, value: float) -> bool:
        if log_odds(best) - log_odds(value) > _GLARING:
            return False
        if part(code, 0) == codes.BUILD and odds_of(code) >= POOR_ODDS:
            return log_odds(value) >= idle - _HASTY
        return value == best or (log_odds(value) >= idle and part(code, 0) != codes.BANK)

    return {code: value - best for code, value in values.items() if is_plausible(code, value)}
