"""The compiled search, with random playouts to the end of the deal."""

import math

import numpy as np

from ai.compiled import CompiledPolicy
from ai.search import Menu, Rewards, Work, search
from engines.bits import lowest, size
from engines.compiler import compiled, scratch
from engines.record import MOVE, NOTHING, PASS, UNKNOWN, mark_served
from engines.rng import Rng, below
from hearts.habits import greedy, riskiest
from hearts.rules import (
    CARDS,
    MOON,
    PACK,
    PASSED,
    SEATS,
    Table,
    hand_of,
    lay,
    play,
    playable,
    resume,
    score_deal,
)

_SHORTLIST = 6  # cards, of which every three are tried as a pass
_DEALS_TRIED = 20  # after a revoke, there may be no deal that fits
_SLOTS_TRIED = 64  # for each card
_POINTS_A_DEAL = 9  # that the highest total gains
_SPREAD = 6.5  # of one deal's points
# The share of a reward that goes by points alone, for a game that is as good as over.
_THRIFT = 0.02


@compiled
def deal(view: Table, world: Table, rng: Rng) -> None:
    """Give no seat a card that it lacks. The cards that have the fewest places go first."""
    slots, hidden, unseen = scratch(CARDS, np.int8), 0, PACK
    for slot in range(CARDS):
        if view.face[slot] == UNKNOWN:
            slots[hidden] = slot
            hidden += 1
        else:
            unseen &= ~(1 << view.face[slot])
    once = twice = 0
    for seat in range(SEATS):
        world.lacks[seat] = 0  # so that no simulation ends in a revoke
        if seat != view.seat:
            once, twice = once | view.lacks[seat], twice | once & view.lacks[seat]
    for _ in range(_DEALS_TRIED):
        left, fits = hidden, True
        for group in (twice, once & ~twice, ~once):
            cards = unseen & group
            while cards:
                card, place, tries = lowest(cards), below(rng, left), _SLOTS_TRIED
                while tries and view.lacks[view.holder[slots[place]]] >> card & 1:
                    place, tries = below(rng, left), tries - 1
                fits &= tries > 0
                left -= 1
                slots[place], slots[left] = slots[left], slots[place]
                world.face[slots[left]] = card
                cards &= cards - 1
        if fits:
            return


@compiled
def candidates(table: Table, depth: int, visits: int, menu: Menu) -> int:
    hand, count = hand_of(table, table.seat), 0
    if table.to_choose:
        cards = three = riskiest(hand, _SHORTLIST)
        while three:
            if size(three) == PASSED:
                menu[count].code, menu[count].prior = three, 0.0
                count += 1
            three = three - 1 & cards  # the next subset
        return count
    cards = playable(table, hand)
    while cards:
        menu[count].code, menu[count].prior = cards & -cards, 0.0
        cards &= cards - 1
        count += 1
    return count


@compiled
def advance(table: Table, code: int, rng: Rng) -> bool:
    """The search looks no further than this deal, and expects the others to pass by habit."""
    play(table, code)
    while table.to_choose:
        play(table, riskiest(hand_of(table, table.seat), PASSED))
    while table.awaits == PASS:
        mark_served(table)
        resume(table)
    return table.awaits != MOVE


@compiled
def playout(table: Table, view: Table, effort: int, rng: Rng, rewards: Rewards) -> None:
    if table.awaits == MOVE:
        hands = scratch(SEATS, np.int64)
        for seat in range(SEATS):
            hands[seat] = hand_of(table, seat)
        while table.played < CARDS:
            cards = playable(table, hands[table.active])
            for _ in range(below(rng, size(cards))):
                cards &= cards - 1
            hands[table.active] ^= cards & -cards
            lay(table, lowest(cards))
        score_deal(table)
    _judge(table, rewards)


@compiled
def _judge(table: Table, rewards: Rewards) -> None:
    """Chances of winning: a softmax of the totals, which is sharper as fewer deals are left."""
    least, most, odds = table.goal + MOON, 0, 0.0
    for seat in range(SEATS):
        total = table.total[seat] + table.points[seat]
        least, most = min(least, total), max(most, total)
    spread = _SPREAD * math.sqrt(1 + max(0, table.goal - most) / _POINTS_A_DEAL)
    for seat in range(SEATS):
        lag = table.total[seat] + table.points[seat] - least
        rewards[seat] = lag == 0 if table.awaits == NOTHING else math.exp(-lag / spread)
        odds += rewards[seat]
    for seat in range(SEATS):
        spared = 1 - table.points[seat] / MOON
        rewards[seat] = (1 - _THRIFT) * rewards[seat] / odds + _THRIFT * spared


@compiled
def grow(work: Work, simulations: int) -> None:
    search(work, simulations, 0.15, deal, candidates, advance, playout)


POLICY = CompiledPolicy(
    grow,
    candidates,
    simulations={"easy": 30, "normal": 5000, "hard": 200_000},
    scripts={"greedy": greedy},
    doubt=0.03,
)
