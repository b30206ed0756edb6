"""What to offer for each request, going by the values alone."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.crazy.answers import can_accept, gain_of, is_welcome
from ai.crazy.belief import deal
from ai.crazy.designs import covers
from ai.crazy.networks import chance_of
from ai.crazy.requests import MOST_UNITS, REQUESTS, tradable
from ai.search import Menu
from engines.bits import size
from engines.compiler import compiled, overwrite, scratch
from engines.crazy.codes import ACCEPT, NONE, play, proposal
from engines.crazy.pieces import ACES, ANY_OF_RANK, VP, amount, goods_of
from engines.crazy.record import TABLETOP, Tabletop, hand_of
from engines.rng import Rng

_WORLDS, _ENOUGH = 24, 4  # deals of the unseen cards, and how many of them try a price
_SUSPICION = 0.5  # in a duel, the part of the other's gain that is thought to be our loss


@compiled
def _values_after(world: Tabletop, code: int) -> tuple[float, float]:
    """The proposer's and the partner's, once it is accepted."""
    trial = scratch(1, TABLETOP)[0]
    overwrite(trial, world)
    play(trial, code)
    play(trial, ACCEPT)
    return chance_of(trial, trial.proposer), chance_of(trial, trial.partner)


@compiled
def _worth(worlds: NDArray[Any], code: int) -> float:
    """What proposing gains, over both answers."""
    trial, worth = scratch(1, TABLETOP)[0], 0.0
    for i in range(len(worlds)):
        overwrite(trial, worlds[i])
        play(trial, code)
        if is_welcome(trial):
            worth += gain_of(trial, trial.proposer)
            worth -= _SUSPICION * gain_of(trial, trial.partner) if trial.players == 2 else 0
    return worth / len(worlds)


@compiled
def _price(worlds: NDArray[Any], partner: int, request: int, least: float) -> tuple[int, float]:
    """The best offer, if one is worth the least. Units are added where they do both most good."""
    world, (wants, wish) = worlds[0], REQUESTS[request]
    purse, before = tradable(world, world.seat), chance_of(world, world.seat)
    choice, best, gives = 0, least, 0
    if _values_after(world, proposal(partner, 0, wants, NONE, NONE, wish))[0] - before <= least:
        return choice, best
    for _ in range(MOST_UNITS):
        code, next_gives, most = 0, 0, -np.inf
        for resource in range(VP + 1):
            more = gives + goods_of(resource, 1)
            if covers(purse, more) and not amount(wants, resource):
                offer = proposal(partner, more, wants, NONE, NONE, wish)
                own, other = _values_after(world, offer)
                if own - before > best and own + other > most:
                    code, next_gives, most = offer, more, own + other
        if not code:
            break
        gives, worth = next_gives, _worth(worlds, code)
        if worth > best:
            choice, best = code, worth
    return choice, best


@compiled
def list_offers(
    view: Tabletop, partner: int, requests: int, least: float, rng: Rng, menu: Menu
) -> int:
    """For the first so many requests, write the offers that gain the least, and their gains."""
    worlds, able = scratch(_WORLDS, TABLETOP), scratch(_ENOUGH, TABLETOP)
    for i in range(_WORLDS):
        overwrite(worlds[i], view)
        deal(view, worlds[i], rng)
    trial, hand, count = scratch(1, TABLETOP)[0], hand_of(view, view.seat), 0
    for request in range(requests):
        (wants, wish), found = REQUESTS[request], 0
        if ANY_OF_RANK <= wish < NONE and size(hand & ACES << wish - ANY_OF_RANK) != 3:
            continue  # it would make no market
        for i in range(_WORLDS):
            overwrite(trial, worlds[i])
            play(trial, proposal(partner, 0, wants, NONE, NONE, wish))
            if can_accept(trial):
                overwrite(able[found % _ENOUGH], worlds[i])
                found += 1
        if found:
            share = found / _WORLDS
            code, worth = _price(able[: min(found, _ENOUGH)], partner, request, least / share)
            menu[count].code, menu[count].prior = code, worth * share
            count += code != 0
    return count
