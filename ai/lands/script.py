"""A player that never looks ahead: the `greedy` bot, and both sides in `normal`'s playouts.

Creatures act from the front to the back, each taking the action that it rates highest, if that
beats standing still. Then the best cards are summoned.
"""

from ai.lands.ratings import breached_gates, exchange, follow_up, harm, hit, post, siege, survey
from ai.lands.steps import foremost, make_move
from ai.lands.taste import Taste
from ai.search import Menu
from engines.bits import lowest
from engines.compiler import compiled
from engines.lands.battle import Battle
from engines.lands.board import HOME_ROW, ROW
from engines.lands.options import (
    ATTACK,
    END,
    NO_TARGET,
    SHOOT,
    SIEGE,
    SUMMON,
    TELEPORT,
    WALK,
    affordable,
    card_at,
    encode,
    free_cells,
    strike_targets,
    targets,
)
from engines.record import NOTHING
from engines.rng import Rng, below


@compiled
def rate_actions(battle: Battle, taste: Taste, cell: int, menu: Menu, count: int) -> int:
    """Add a creature's actions to a menu, each with what it gains over standing still."""
    card, health = card_at(battle, cell), battle.health[cell]
    free = free_cells(battle) | 1 << cell
    outlook = survey(battle, card, free, breached_gates(battle, free))
    here = post(battle, taste, outlook, card, health, cell)
    walks = targets(battle, WALK, cell)
    for action in range(SUMMON):
        aims = walks if action == WALK else targets(battle, action, cell) & ~walks
        while aims:
            target = lowest(aims)
            aims &= aims - 1
            if action in (WALK, TELEPORT):
                gain = post(battle, taste, outlook, card, health, target) - here
            elif action == SIEGE:
                gain = siege(battle, taste, card, health, target)
            elif action == ATTACK:
                gain = taste.fight + exchange(battle, taste, card, health, target)
                gain += follow_up(battle, taste, cell, target, battle.attack[card])
            elif action == SHOOT:
                gain = hit(battle, taste, target, battle.shot[card])
            else:
                amount = 1 if target == cell else battle.mend[card]
                wounds = battle.life[card_at(battle, target)] - battle.health[target]
                gain = taste.healing * min(amount, wounds)
            menu[count].code, menu[count].prior = encode(action, cell, target, 0), gain
            count += 1
    return count


@compiled
def rate_summons(battle: Battle, taste: Taste, menu: Menu, count: int) -> int:
    """Add the possible summons to a menu, each with its gain."""
    free = free_cells(battle)
    home = free & ROW << HOME_ROW[battle.active]
    designs = affordable(battle) if home else 0
    breaches = breached_gates(battle, free) if designs else 0
    while designs:
        card, cells = lowest(designs), home
        designs &= designs - 1
        life, outlook = battle.life[card], survey(battle, card, free, breaches)
        worth = harm(battle, taste, card, life, life)
        while cells:
            cell = lowest(cells)
            cells &= cells - 1
            gain = worth + post(battle, taste, outlook, card, life, cell)
            aims = strike_targets(battle, card, cell) or 1 << NO_TARGET
            while aims:
                target = lowest(aims)
                aims &= aims - 1
                struck = hit(battle, taste, target, battle.strike[card]) if target else 0.0
                menu[count].code = encode(SUMMON, cell, target, card)
                menu[count].prior = gain + struck
                count += 1
    return count


@compiled
def _best(taste: Taste, menu: Menu, count: int, rng: Rng) -> int:
    """The code that gains most, or END if none gains anything."""
    choice, best = END, 0.0
    for i in range(count):
        if menu[i].prior > max(0.0, best - taste.jitter):
            gain = menu[i].prior + taste.jitter * below(rng, 1024) / 1024
            if gain > best:
                choice, best = menu[i].code, gain
    return choice


@compiled
def next_move(battle: Battle, taste: Taste, menu: Menu, rng: Rng) -> int:
    """The script's move. It taps the creatures that stand still, so as to ask each only once."""
    seat = battle.active
    while battle.army[seat] & battle.ready:
        cell = foremost(seat, battle.army[seat] & battle.ready)
        code = _best(taste, menu, rate_actions(battle, taste, cell, menu, 0), rng)
        if code != END:
            return code
        battle.ready ^= 1 << cell
    return _best(taste, menu, rate_summons(battle, taste, menu, 0), rng)


@compiled
def finish_turn(battle: Battle, taste: Taste, menu: Menu, rng: Rng) -> None:
    seat = battle.active
    while battle.active == seat and battle.awaits != NOTHING:
        make_move(battle, next_move(battle, taste, menu, rng), rng)
