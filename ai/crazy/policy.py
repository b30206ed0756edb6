"""The search for Crazy Development: a few sensible moves, each played out by the planner."""

import math

from ai.crazy.haggling import best_proposal, is_worth_accepting
from ai.crazy.outlook import best_design, covers, funds, horizon, income, odds_of, outlay
from ai.crazy.planner import planner, salvage
from ai.crazy.scripts import builder, racer
from ai.crazy.tactics import (
    cards_affordable,
    cash_in,
    draw_cost,
    purchase,
    save_for_castle,
    win_now,
)
from ai.policy import Policy
from ai.search import Menu, Rewards, Work, search
from engines.compiler import compiled
from engines.crazy import codes
from engines.crazy.codes import code_of, draw_code, part, play
from engines.crazy.defaults import can_build
from engines.crazy.flow import exposure, resume
from engines.crazy.pieces import CARDS, CASTLE, MARKET, RANKS, VP, amount, lowest, total
from engines.crazy.record import (
    ACTING,
    ANSWERING,
    ARSONIST,
    BANDIT,
    BRIBERY,
    EVENT,
    INSPECTOR,
    MAX_ACTIONS,
    TAX_AUDIT,
    Table,
    bank_rate,
    hand_of,
    score,
)
from engines.dealer import Rng, serve
from engines.record import NOTHING

EXPLORATION = 0.6
TRUST = 5.0  # the prior of the planner's move, in simulations won
FULL_TRUST = 400  # simulations; with fewer it counts less, so that `easy` makes mistakes
RIPE = 24  # visits before a later move of the same turn is searched too
POOR_ODDS = 40  # rolls in 216, under which a building is not tried
MARGIN = 0.5  # points: a narrow win counts a little less than a clear one


@compiled
def _add(menu: Menu, count: int, code: int) -> int:
    """Add a move, unless it is 0 or there already. The first is trusted most."""
    for i in range(count):
        if menu[i].code == code:
            return count
    menu[count].code, menu[count].prior = code, 0.0 if count else TRUST
    return count + (code != 0)


@compiled
def _add_builds(table: Table, hand: int, menu: Menu, count: int) -> int:
    stock, turns = table.stock[table.seat], horizon(table, table.seat)
    for kind in range(MARKET):
        design = best_design(hand, kind)
        worthwhile = odds_of(design) >= POOR_ODDS and (turns > 1 or CARDS - table.top == 1)
        if worthwhile and covers(funds(stock, hand), outlay(kind)):
            count = _add(menu, count, design)
    if odds_of(best_design(hand, CASTLE)) >= POOR_ODDS and turns > 4:
        count = _add(menu, count, save_for_castle(table, hand))
    if bank_rate(table, table.seat) > 1 and (turns <= 2 or income(table, table.seat) > 0):
        for rank in range(RANKS, 0, -1):
            if can_build(stock, hand, MARKET, rank, rank):
                return _add(menu, count, code_of(codes.BUILD, MARKET, rank, rank))
    return count


@compiled
def _is_forced(table: Table) -> bool:
    """Whether the planner's move is the way to a win, or the only one allowed."""
    hand = hand_of(table, table.seat)
    return bool(table.actions == MAX_ACTIONS - 1 or win_now(table, hand) or salvage(table, hand))


@compiled
def _add_actions(table: Table, menu: Menu, count: int) -> int:
    seat, hand, left = table.seat, hand_of(table, table.seat), CARDS - table.top
    stock, late = table.stock[seat], left <= 2 * table.players
    free_card = not table.has_drawn and not total(stock) and not late
    if _is_forced(table) or (free_card and part(menu[0].code, 0) == codes.DRAW):
        return count
    if not table.has_drawn and (left == 1 or draw_cost(table) < 2):
        count = _add(menu, count, draw_code(table))
    if cards_affordable(stock) >= left:
        count = _add(menu, count, code_of(codes.BUY, left, 0, 0))
    count = _add(menu, count, purchase(table, 1))
    count = _add_builds(table, hand, menu, count)
    if late:
        count = _add(menu, count, cash_in(funds(stock, hand), bank_rate(table, seat)))
    # Simulations weigh a delay of one turn, so a bot that was free to wait might wait for ever.
    may_wait = late or table.has_drawn or amount(stock, VP) or income(table, seat) > 0
    if may_wait and not (left == 1 and part(menu[0].code, 0) in (codes.BUILD, codes.BANK)):
        count = _add(menu, count, codes.ROLL)
    return count


@compiled
def _add_targets(table: Table, menu: Menu, count: int) -> int:
    event = table.dice[0]
    if event == BRIBERY:
        return _add(menu, count, codes.PASS)
    if event == INSPECTOR:
        for building in range(table.built):
            if table.owner[building] != table.seat:
                card = lowest(table.made_of[building])
                count = _add(menu, count, code_of(codes.DEMOLISH, card, 0, 0))
    for victim in range(table.players):
        if event in (BANDIT, ARSONIST, TAX_AUDIT) and exposure(table, victim):
            count = _add(menu, count, code_of(codes.STRIKE, victim, 0, 0))
    return count


@compiled
def _later_candidates(table: Table, depth: int, visits: int, menu: Menu) -> int:
    """The tree goes no further than the actions of this turn."""
    if visits < RIPE or table.phase != ACTING or table.actions == 0:
        return 0
    return _add_actions(table, menu, _add(menu, 0, planner(table)))


def candidates(table: Table, depth: int, visits: int, menu: Menu) -> int:
    """The root's moves. It runs once a decision, so compiling it would only delay the first."""
    if table.phase == ANSWERING:
        if is_worth_accepting(table):
            return _add(menu, _add(menu, 0, codes.ACCEPT), codes.DECLINE)
        return _add(menu, 0, best_proposal(table) or codes.DECLINE)
    planned = planner(table)
    count = _add(menu, 0, planned)
    menu[0]["prior"] *= min(1.0, visits / FULL_TRUST)
    if table.phase == EVENT:
        return _add_targets(table, menu, count)
    if table.phase != ACTING:
        return count
    # An offer costs nothing, and gains too little for simulations to measure, so it is just made.
    may_offer = part(planned, 0) not in (codes.DRAW, codes.BUY) and not _is_forced(table)
    if may_offer and (offer := best_proposal(table)):
        return _add(menu, 0, offer)
    return _add_actions(table, menu, count)


@compiled
def advance(table: Table, code: int, rng: Rng) -> None:
    play(table, code)
    serve(table, rng, resume)


@compiled
def playout(table: Table, rng: Rng, rewards: Rewards) -> None:
    while table.awaits != NOTHING:
        advance(table, planner(table), rng)
    whole = 0.0
    for seat in range(table.players):
        rewards[seat] = math.exp(score(table, seat) / MARGIN)
        whole += rewards[seat]
    for seat in range(table.players):
        rewards[seat] /= whole


@compiled
def grow(work: Work, simulations: int) -> None:
    search(work, simulations, EXPLORATION, _later_candidates, advance, playout)


POLICY = Policy(
    grow,
    candidates,
    simulations={"easy": 8, "normal": 1200, "hard": 40_000},
    scripts={"greedy": builder, "racer": racer, "builder": builder},
)
