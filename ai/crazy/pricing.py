"""What another player would take for something, going by the evaluation alone."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.crazy.belief import deal
from ai.crazy.foresight import prospect
from ai.crazy.haggling import is_worth_accepting
from ai.crazy.outlook import covers, funds
from engines.bits import size
from engines.compiler import compiled, scratch
from engines.crazy.codes import ACCEPT, NONE, play, proposal
from engines.crazy.defaults import cards_to_give
from engines.crazy.pieces import NO_WAY, SUIT, VP, amount, goods_of
from engines.crazy.record import TABLETOP, Tabletop, hand_of
from engines.rng import Rng

_WORLDS, _ENOUGH = 40, 6  # deals of the unseen cards, and how many of them judge a price
_MOST_UNITS = 6  # that are paid
_SUSPICION = 0.5  # in a duel, the part of the other's gain that is thought to be our loss


@compiled
def is_tempting(table: Tabletop) -> bool:
    """Whether the offer on the table is a plain gain, and evaluates as one too."""
    if not is_worth_accepting(table):
        return False
    trial = scratch(1, TABLETOP)
    trial[0] = table
    play(trial[0], ACCEPT)
    return prospect(trial[0], table.seat) > prospect(table, table.seat)


@compiled
def _appraise(worlds: NDArray[Any], code: int) -> tuple[float, float, float]:
    """The mean gains that the proposer and the partner would see, and what proposing is worth."""
    trial, own, other, worth = scratch(1, TABLETOP), 0.0, 0.0, 0.0
    for i in range(len(worlds)):
        trial[0], seat = worlds[i], worlds[i].seat
        play(trial[0], code)
        partner, is_plain = trial[0].seat, is_worth_accepting(trial[0])
        mine, theirs = -prospect(trial[0], seat), -prospect(trial[0], partner)
        play(trial[0], ACCEPT)
        mine, theirs = mine + prospect(trial[0], seat), theirs + prospect(trial[0], partner)
        own, other = own + mine, other + theirs
        if is_plain and theirs > 0:
            worth += mine - _SUSPICION * theirs * (trial[0].players == 2)
    return own / len(worlds), other / len(worlds), worth / len(worlds)


@compiled
def price(view: Tabletop, rng: Rng, partner: int, wants: int, wish: int) -> tuple[int, float]:
    """The best offer for this, and its worth. Units are added where they do both the most good."""
    worlds, trial = scratch(_ENOUGH, TABLETOP), scratch(1, TABLETOP)
    able = tried = 0
    while able < _ENOUGH and tried < _WORLDS:
        worlds[able], tried = view, tried + 1
        deal(view, worlds[able], rng)
        trial[0] = worlds[able]
        play(trial[0], proposal(partner, 0, wants, NONE, NONE, wish))
        able += cards_to_give(trial[0], hand_of(trial[0], partner)) != NO_WAY
    hand, gives, choice, best = hand_of(view, view.seat), 0, 0, 0.0
    purse = funds(view.stock[view.seat], hand) + goods_of(VP, size(hand & SUIT[VP]))
    for _ in range(_MOST_UNITS if able else 0):
        next_gives, most = 0, -np.inf
        for resource in range(VP + 1):
            more = gives + goods_of(resource, 1)
            if covers(purse, more) and not amount(wants, resource):
                code = proposal(partner, more, wants, NONE, NONE, wish)
                own, other, worth = _appraise(worlds[:able], code)
                if worth > best:
                    choice, best = code, worth
                if own > best and own + other > most:
                    next_gives, most = more, own + other
        if not next_gives:
            break
        gives = next_gives
    return choice, best * able / tried
