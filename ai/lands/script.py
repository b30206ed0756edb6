"""A player that never looks ahead: the `greedy` bot, and both sides in the search's playouts.

Creatures act from the front to the back, each taking the action that it rates highest, if that
beats standing still. Then the best cards are summoned.
"""

from ai.lands.taste import Taste
from ai.search import Menu
from engines.compiler import compiled
from engines.dealer import Rng, below, serve
from engines.lands.battle import DECK_SIZE, Battle
from engines.lands.board import (
    COLUMNS,
    FIELD,
    FORWARD,
    HOME_ROW,
    LAND_ROW,
    ROW,
    ROWS,
    lowest,
    spread,
)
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
    siege_targets,
    stride,
    strike_targets,
    targets,
)
from engines.lands.rules import play, resume
from engines.record import NOTHING

VICTORY = 1000.0


@compiled
def rank(seat: int, cell: int) -> int:
    """How many rows a cell is from a seat's own lands."""
    return ROWS - 1 - cell // COLUMNS if seat else cell // COLUMNS


@compiled
def foremost(seat: int, cells: int) -> int:
    """The cell of a set that is nearest to the enemy."""
    cell = lowest(cells)
    while seat == 0 and cells & cells - 1:
        cells &= cells - 1
        cell = lowest(cells)
    return cell


@compiled
def lands_left(battle: Battle, seat: int) -> int:
    count = 0
    for column in range(COLUMNS):
        count += battle.standing >> LAND_ROW[seat] + column & 1
    return count


@compiled
def _harm(battle: Battle, taste: Taste, card: int, health: int, damage: int) -> float:
    """The worth that a creature loses by taking damage."""
    if damage < health:
        return taste.life * damage
    worth = taste.body + taste.attack * battle.attack[card] + taste.life * health
    return float(worth + taste.speed * stride(battle, card))


@compiled
def _hit(battle: Battle, taste: Taste, enemy: int, damage: int) -> float:
    """The gain from damaging the enemy in a cell."""
    gain = _harm(battle, taste, card_at(battle, enemy), battle.health[enemy], damage)
    if damage >= battle.health[enemy]:
        gain += taste.defence * max(0, ROWS // 2 - rank(battle.active, enemy))
    return gain


@compiled
def _exchange(battle: Battle, taste: Taste, card: int, health: int, enemy: int) -> float:
    """The gain from a fight, whoever starts it."""
    loss = _harm(battle, taste, card, health, battle.attack[card_at(battle, enemy)])
    return _hit(battle, taste, enemy, battle.attack[card]) - loss


@compiled
def _follow_up(battle: Battle, taste: Taste, cell: int, enemy: int, damage: int) -> float:
    """The gain from leaving an enemy weak enough for another creature to finish this turn."""
    left = battle.health[enemy] - damage
    friends = spread(1 << enemy, 1, FIELD) & battle.army[battle.active] & battle.ready
    friends &= ~(1 << cell)
    while friends and left > 0:
        if left <= battle.attack[card_at(battle, lowest(friends))] < battle.health[enemy]:
            return taste.focus * _hit(battle, taste, enemy, battle.health[enemy])
        friends &= friends - 1
    return 0.0


@compiled
def _siege(battle: Battle, taste: Taste, card: int, health: int, land: int) -> float:
    worth = _harm(battle, taste, card, health, health)
    if battle.attack[card] < battle.health[land]:
        return float(taste.damage * battle.attack[card] - worth)
    if lands_left(battle, 1 - battle.active) == 1:
        return VICTORY
    wait = taste.looting + taste.burial * battle.deck_size[battle.active] / DECK_SIZE
    return float(taste.conquest + taste.damage * battle.health[land] - wait * worth)


@compiled
def _breaches(battle: Battle, free: int) -> int:
    """The active seat's lands that an enemy could besiege through these free cells."""
    enemy, lands = 1 - battle.active, 0
    cells = battle.army[enemy]
    while cells:
        cell = lowest(cells)
        cells &= cells - 1
        lands |= siege_targets(battle, enemy, cell, stride(battle, card_at(battle, cell)), free)
    return lands


@compiled
def _offence(battle: Battle, taste: Taste, card: int, cell: int, free: int) -> float:
    """What a cell is worth as a base for sieges."""
    seat, nearest = battle.active, COLUMNS
    lands = siege_targets(battle, seat, cell, stride(battle, card), free)
    value = 0.0
    for column in range(COLUMNS):
        land = LAND_ROW[1 - seat] + column
        if battle.health[land]:
            nearest = min(nearest, abs(column - cell % COLUMNS))
        if lands >> land & 1:
            deadly = battle.attack[card] >= battle.health[land]
            sure = taste.gate * (land == cell + FORWARD[seat])
            value = max(value, taste.threat + deadly * (taste.deadly_threat + sure))
    if battle.flying[card]:
        return taste.soaring * rank(seat, cell)
    pace = taste.progress + taste.onslaught * battle.round_number / 10
    return value + pace * rank(seat, cell) - taste.heading * nearest


@compiled
def _post(
    battle: Battle, taste: Taste, card: int, health: int, cell: int, free: int, breaches: int
) -> float:
    """What it is worth for a creature to end the turn in a cell."""
    seat = battle.active
    value = _offence(battle, taste, card, cell, free)
    if rank(seat, cell) == 1:
        land = LAND_ROW[seat] + cell % COLUMNS
        value += taste.sentry * (battle.standing >> land & 1)
        if breaches >> land & 1:
            value += taste.guard + taste.last_guard / lands_left(battle, seat)
    if spread(1 << cell, battle.shot_range[card], FIELD) & battle.army[1 - seat]:
        value += taste.aim
    return value + _company(battle, taste, card, health, cell, free)


@compiled
def _company(battle: Battle, taste: Taste, card: int, health: int, cell: int, free: int) -> float:
    """What the enemies beside a cell add to its worth."""
    seat, value, worst, best = battle.active, 0.0, 0.0, 0.0
    enemies = spread(1 << cell, 1, FIELD) & battle.army[1 - seat]
    while enemies:
        enemy = lowest(enemies)
        enemies &= enemies - 1
        gain = _exchange(battle, taste, card, health, enemy)
        worst, best = min(worst, gain), max(best, gain)
        value += taste.hunt * (rank(seat, enemy) < ROWS // 2) + taste.company
        value += taste.gang * (spread(1 << enemy, 1, FIELD) & battle.army[seat] & ~free != 0)
    return value + taste.exposure * worst + taste.contact * best


@compiled
def rate_actions(battle: Battle, taste: Taste, cell: int, menu: Menu, count: int) -> int:
    """Add a creature's actions to a menu, each with what it gains over standing still."""
    card, health = card_at(battle, cell), battle.health[cell]
    free = free_cells(battle) | 1 << cell
    breaches = _breaches(battle, free)
    here = _post(battle, taste, card, health, cell, free, breaches)
    walks = targets(battle, WALK, cell)
    for action in range(SUMMON):
        aims = walks if action == WALK else targets(battle, action, cell) & ~walks
        while aims:
            target = lowest(aims)
            aims &= aims - 1
            if action in (WALK, TELEPORT):
                gain = _post(battle, taste, card, health, target, free, breaches) - here
            elif action == SIEGE:
                gain = _siege(battle, taste, card, health, target)
            elif action == ATTACK:
                gain = taste.fight + _exchange(battle, taste, card, health, target)
                gain += _follow_up(battle, taste, cell, target, battle.attack[card])
            elif action == SHOOT:
                gain = _hit(battle, taste, target, battle.shot[card])
            else:
                amount = 1 if target == cell else battle.mend[card]
                wounds = battle.life[card_at(battle, target)] - battle.health[target]
                gain = taste.healing * taste.life * min(amount, wounds)
            menu[count].code, menu[count].prior = encode(action, cell, target, 0), gain
            count += 1
    return count


@compiled
def rate_summons(battle: Battle, taste: Taste, menu: Menu, count: int) -> int:
    """Add the possible summons to a menu, each with its gain."""
    free = free_cells(battle)
    home = free & ROW << HOME_ROW[battle.active]
    designs = affordable(battle) if home else 0
    breaches = _breaches(battle, free) if designs else 0
    while designs:
        card, cells = lowest(designs), home
        designs &= designs - 1
        life = battle.life[card]
        worth = _harm(battle, taste, card, life, life)
        worth += taste.need * battle.need[card] + taste.cost * battle.cost[card]
        while cells:
            cell = lowest(cells)
            cells &= cells - 1
            gain = worth + _post(battle, taste, card, life, cell, free, breaches)
            aims = strike_targets(battle, card, cell) or 1 << NO_TARGET
            while aims:
                target = lowest(aims)
                aims &= aims - 1
                hit = _hit(battle, taste, target, battle.strike[card]) if target else 0.0
                menu[count].code = encode(SUMMON, cell, target, card)
                menu[count].prior = gain + hit
                count += 1
    return count


@compiled
def _best(taste: Taste, menu: Menu, count: int, rng: Rng) -> int:
    """The code that gains most, or END if none gains anything."""
    choice, best = END, 0.0
    for i in range(count):
        if menu[i].prior > 0:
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
def make_move(battle: Battle, code: int, rng: Rng) -> None:
    play(battle, code)
    serve(battle, rng, resume)


@compiled
def finish_turn(battle: Battle, taste: Taste, menu: Menu, rng: Rng) -> None:
    seat = battle.active
    while battle.active == seat and battle.awaits != NOTHING:
        make_move(battle, next_move(battle, taste, menu, rng), rng)
