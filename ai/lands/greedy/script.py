"""A player that never looks ahead.

Creatures act from the front to the back, each taking the action that it rates highest, if that
beats standing still. Then the best cards are played. But if the best is a spell, it comes first,
as it may clear a way.
"""

import math

from ai.lands.greedy.ratings import (
    breached_gates,
    exchange,
    follow_up,
    hit,
    post,
    siege,
    survey,
    worth,
)
from ai.lands.greedy.trial import foresee
from ai.lands.greedy.weights import Weights
from ai.lands.ground import rank
from ai.lands.steps import foremost
from ai.search import Menu
from engines.bits import lowest
from engines.compiler import compiled
from engines.lands.aiming import NO_TARGET, aims
from engines.lands.battle import Battle, card_at, source_at
from engines.lands.board import HOME_ROW, LAND_ROW, ROW
from engines.lands.options import (
    ATTACK,
    CAST,
    END,
    ROOM,
    SHOOT,
    SIEGE,
    SUMMON,
    TELEPORT,
    USE,
    WALK,
    affordable,
    decode,
    encode,
    free_cells,
    slot_for,
    summon_targets,
    targets,
    use_targets,
)
from engines.lands.vocabulary import ON_CAST, ON_DEATH, ON_SIEGE, ON_SUMMON
from engines.rng import Rng, below


@compiled
def _offer(menu: Menu, count: int, code: int, gain: float) -> int:
    menu[count].code, menu[count].prior = code, gain
    return min(count + 1, ROOM)


@compiled
def _rate_aims(
    battle: Battle, weights: Weights, code: int, goals: int, price: float, menu: Menu, count: int
) -> int:
    """Add a spell or an ability, at each target where it does any good."""
    while goals:
        aimed = code | encode(0, 0, lowest(goals), 0)
        goals &= goals - 1
        gain = foresee(battle, weights, aimed)
        if gain > 0:
            count = _offer(menu, count, aimed, gain - price)
    return count


@compiled
def _has_aftermath(battle: Battle, action: int, card: int, target: int) -> bool:
    """Whether a creature's action may set off an effect."""
    if action > SHOOT or action == WALK:
        return False
    triggers = battle.triggers[card] | battle.triggers[source_at(battle, target)]
    return bool(triggers & (1 << ON_DEATH | (action == SIEGE) << ON_SIEGE))


@compiled
def _is_advance(battle: Battle, card: int, cell: int, target: int) -> bool:
    return not battle.flying[card] and rank(battle.active, target) > rank(battle.active, cell)


@compiled
def _rate_actions(battle: Battle, weights: Weights, cell: int, menu: Menu, count: int) -> int:
    """Add a creature's actions to a menu, each with what it gains over standing still."""
    card, health = card_at(battle, cell), battle.health[cell]
    free = free_cells(battle) | 1 << cell
    outlook = survey(battle, card, free, breached_gates(battle, weights, free))
    here = post(battle, weights, outlook, card, health, cell)
    walks = targets(battle, WALK, cell)
    for action in range(SUMMON):
        goals = walks if action == WALK else targets(battle, action, cell) & ~walks
        while goals:
            target = lowest(goals)
            goals &= goals - 1
            if action in (WALK, TELEPORT):
                gain = post(battle, weights, outlook, card, health, target) - here
                if weights.inertia and not _is_advance(battle, card, cell, target):
                    gain -= weights.inertia
            elif action == SIEGE:
                gain = siege(battle, weights, card, health, target)
            elif action == ATTACK:
                gain = weights.fight + exchange(battle, weights, card, health, target)
                gain += follow_up(battle, weights, cell, target, battle.attack[card])
            elif action == SHOOT:
                gain = hit(battle, weights, target, battle.shot[card])
            else:
                amount = 1 if target == cell else battle.mend[card]
                wounds = battle.life[card_at(battle, target)] - battle.health[target]
                gain = weights.healing * min(amount, wounds)
            code = encode(action, cell, target, 0)
            if _has_aftermath(battle, action, card, target):
                gain += foresee(battle, weights, code)
            count = _offer(menu, count, code, gain)
    use = encode(USE, cell, 0, 0)
    return _rate_aims(battle, weights, use, use_targets(battle, cell), 0.0, menu, count)


@compiled
def _rate_summons(battle: Battle, weights: Weights, designs: int, menu: Menu, count: int) -> int:
    free = free_cells(battle)
    home = free & ROW << HOME_ROW[battle.active]
    breaches = breached_gates(battle, weights, free) if designs and home else (0, 0)
    while designs and home:
        design, cells = lowest(designs), home
        designs &= designs - 1
        card = battle.face[slot_for(battle, design)]  # another copy may have been strengthened
        life, outlook = battle.life[card], survey(battle, card, free, breaches)
        body, tried, choice, effect = worth(battle, weights, card, life), 0, NO_TARGET, 0.0
        while cells:
            cell = lowest(cells)
            cells &= cells - 1
            gain = body + post(battle, weights, outlook, card, life, cell)
            goals = summon_targets(battle, card, cell) or 1 << NO_TARGET
            if battle.triggers[card] >> ON_SUMMON & 1:
                # An aimed effect does much the same from any cell that offers the same targets.
                if goals != tried or choice == NO_TARGET:
                    tried = goals
                    choice, effect = _best_aim(battle, weights, cell, design, goals)
                goals, gain = 1 << choice, gain + effect
            while goals:
                target = lowest(goals)
                goals &= goals - 1
                is_struck = battle.strike[card] and target != NO_TARGET
                struck = hit(battle, weights, target, battle.strike[card]) if is_struck else 0.0
                count = _offer(menu, count, encode(SUMMON, cell, target, design), gain + struck)
    return count


@compiled
def _best_aim(
    battle: Battle, weights: Weights, cell: int, design: int, goals: int
) -> tuple[int, float]:
    choice, best = NO_TARGET, -math.inf
    while goals:
        gain = foresee(battle, weights, encode(SUMMON, cell, lowest(goals), design))
        if gain > best:
            choice, best = lowest(goals), gain
        goals &= goals - 1
    return choice, best


@compiled
def _rate_cards(battle: Battle, weights: Weights, menu: Menu, count: int) -> int:
    """Add the summons, the spells and the abilities of lands to a menu, each with its gain."""
    designs = affordable(battle)
    count = _rate_summons(battle, weights, designs & ~battle.spells, menu, count)
    designs &= battle.spells
    while designs:
        design = lowest(designs)
        designs &= designs - 1
        cast, goals = encode(CAST, 0, 0, design), aims(battle, design, ON_CAST, NO_TARGET)
        price = weights.patience + weights.thrift * battle.cost[design]
        count = _rate_aims(battle, weights, cast, goals, price, menu, count)
    lands = battle.ready & ROW << LAND_ROW[battle.active]
    while lands:
        use, goals = encode(USE, lowest(lands), 0, 0), use_targets(battle, lowest(lands))
        count = _rate_aims(battle, weights, use, goals, 0.0, menu, count)
        lands &= lands - 1
    return count


@compiled
def _best(weights: Weights, menu: Menu, count: int, rng: Rng) -> int:
    """The code that gains most, or END if none gains anything."""
    choice, best = END, 0.0
    for i in range(count):
        if menu[i].prior > max(0.0, best - weights.jitter):
            gain = menu[i].prior + weights.jitter * below(rng, 1024) / 1024
            if gain > best:
                choice, best = menu[i].code, gain
    return choice


@compiled
def next_move(battle: Battle, weights: Weights, menu: Menu, rng: Rng) -> int:
    """The script's move. It taps the creatures that stand still, so as to ask each only once."""
    seat, card = battle.active, -1
    if battle.spells and affordable(battle) & battle.spells:
        card = _best(weights, menu, _rate_cards(battle, weights, menu, 0), rng)
        if decode(card)[0] == CAST:
            return card
    idle, code = 0, END
    while code == END and battle.army[seat] & battle.ready:
        cell = foremost(seat, battle.army[seat] & battle.ready)
        code = _best(weights, menu, _rate_actions(battle, weights, cell, menu, 0), rng)
        idle |= (code == END) << cell
        battle.ready &= ~idle
    if code == END:
        battle.ready |= idle  # or it would seem worth untapping them
        code = (
            card if card >= 0 else _best(weights, menu, _rate_cards(battle, weights, menu, 0), rng)
        )
        battle.ready &= ~idle
    return code
