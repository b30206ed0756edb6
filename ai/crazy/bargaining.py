"""How `hard` finds an offer: a search of its own, before the search for an action.

Even in a duel a trade can look good to both sides, as each knows only its own hand: a six of hearts
is worth more to a player with a joker than its owner can tell. The evaluation is often several
points out on a trade, so it only draws up a shortlist. A simulation then plays far on twice, with
the trade and without it, on the same luck.
"""

from itertools import product

import numpy as np

from ai.compiled import CompiledPolicy
from ai.crazy.belief import deal
from ai.crazy.foresight import advance, best_action, play_on, prospect
from ai.crazy.haggling import PATIENCE, is_worth_accepting, rounds_since_refusal
from ai.crazy.judge import plain_move
from ai.crazy.outlook import RANKS_BY_ODDS
from ai.crazy.pricing import is_tempting, price
from ai.search import Menu, Rewards, Work, search
from engines.bits import size
from engines.compiler import compiled, scratch
from engines.crazy import codes
from engines.crazy.codes import NONE, part, play
from engines.crazy.pieces import (
    ACES,
    ANY_OF_RANK,
    ANY_OF_SUIT,
    JOKER,
    RANKS,
    VP,
    card_of,
    goods_of,
    pack,
)
from engines.crazy.record import ACTING, ANSWERING, MAX_OFFERS, TABLETOP, Tabletop, hand_of
from engines.rng import Rng, new_rng

NO_OFFER = 0
_GOODS = [pack(units) for units in product(range(4), repeat=3) if 0 < sum(units) <= 3]
_GOODS += [goods_of(VP, 1), goods_of(VP, 2)]
_HEARTS = [card_of(VP, rank) for rank in RANKS_BY_ODDS[:9].tolist()]
_SHORTLIST = 10
_ROUNDS = 10  # in a playout
_WORTH_ASKING = 0.002  # in chances, over both answers; more if one was refused within PATIENCE


def _last_request(table: Tabletop) -> tuple[int, int]:
    goods, wish = int(table.wanted_goods), NONE
    for asked in table.wishes[: table.wish_count].tolist():
        if ANY_OF_SUIT <= asked < ANY_OF_RANK:
            goods += goods_of(asked - ANY_OF_SUIT, 1)
        else:
            wish = asked
    return goods, wish


def _requests(table: Tabletop) -> list[tuple[int, int]]:
    """What may be worth asking for: goods, or a wish for a card. Never the same twice running."""
    hand = hand_of(table, table.seat)
    wishes = [JOKER, *(card for card in _HEARTS if not hand >> card & 1)]
    wishes += [ANY_OF_RANK + rank for rank in range(RANKS) if size(hand & ACES << rank) == 3]
    requests = [(0, wish) for wish in wishes] + [(goods, NONE) for goods in _GOODS]
    last = _last_request(table) if table.proposer == table.seat else None
    return [request for request in requests if request != last]


def _partners(table: Tabletop) -> list[int]:
    """An offer comes after the turn's draw, and a refusal ends the turn's offers."""
    if table.phase == ANSWERING:
        may_counter = table.seat != table.active and not is_worth_accepting(table)
        return [int(table.active)] if may_counter else []
    if table.phase != ACTING or table.offers == MAX_OFFERS or plain_move(table):
        return []
    if part(best_action(table), 0) in (codes.DRAW, codes.BUY):
        return []
    others = [seat for seat in range(table.players) if seat != table.seat]
    return others if all(rounds_since_refusal(table, seat) for seat in others) else []


def candidates(table: Tabletop, depth: int, visits: int, menu: Menu) -> int:
    rng = new_rng(int(table.round_number))
    offers = [price(table, rng, to, *ask) for to in _partners(table) for ask in _requests(table)]
    offers = sorted((offer for offer in offers if offer[0]), key=lambda offer: -offer[1])
    options = [(NO_OFFER, 0.0), *((code, 0.0) for code, _ in offers[:_SHORTLIST])]
    menu[: len(options)] = options
    return len(options)


@compiled
def _offer(table: Tabletop, code: int, rng: Rng) -> bool:
    """The playout starts at once, so there is no tree."""
    if code != NO_OFFER:
        play(table, code)
    return True


@compiled
def _no_candidates(table: Tabletop, depth: int, visits: int, menu: Menu) -> int:
    return 0


@compiled
def _gain(table: Tabletop, view: Tabletop, effort: int, rng: Rng, rewards: Rewards) -> None:
    """What the offer gains over making none, less what it costs in the other player's patience."""
    seat = view.seat
    rewards[seat] = 0
    if table.seat == seat:
        return
    rounds = rounds_since_refusal(view, table.seat) if view.phase == ACTING else PATIENCE
    rewards[seat] = -_WORTH_ASKING * PATIENCE / rounds
    if is_tempting(table):
        refused, same_luck = scratch(1, TABLETOP), scratch(1, np.uint64)
        refused[0], same_luck[0] = table, rng[0]
        advance(table, codes.ACCEPT, rng)
        play_on(table, view, _ROUNDS, rng)
        play_on(refused[0], view, _ROUNDS, same_luck)
        rewards[seat] += prospect(table, seat) - prospect(refused[0], seat)


@compiled
def grow(work: Work, simulations: int) -> None:
    search(work, simulations, 0.0, deal, _no_candidates, _offer, _gain)


BARGAINING = CompiledPolicy(grow, candidates, simulations={}, scripts={}, doubt=0.0)
