"""What the script thinks of a fight, a siege, or a cell to stand in."""

from typing import NamedTuple

from ai.lands.greedy.weights import Weights
from ai.lands.ground import DETOUR, ahead_of, lands_left, lands_of, rank
from engines.bits import lowest, size
from engines.compiler import compiled
from engines.lands.battle import Battle, card_at
from engines.lands.board import COLUMNS, FIELD, HOME_ROW, LAND_ROW, ROWS, spread
from engines.lands.options import siege_targets, stride

VICTORY = 1000.0


class Outlook(NamedTuple):
    """Sets of cells, by what one creature would have there. They are found once for all cells."""

    free: int
    threat: int  # a siege next turn
    deadly_threat: int  # one that destroys
    guard: int  # in the way of an enemy's siege
    watch: int  # in the way of one that is two moves off
    aim: int  # an enemy in shooting range


@compiled
def worth(battle: Battle, weights: Weights, card: int, health: int) -> float:
    body = weights.body + weights.attack * battle.attack[card] + health
    return float(body + weights.speed * stride(battle, card) + weights.price * battle.cost[card])


@compiled
def harm(battle: Battle, weights: Weights, card: int, health: int, damage: int) -> float:
    """The worth that a creature loses by taking damage."""
    damage = max(0, damage - battle.armor[card])
    return 1.0 * damage if damage < health else worth(battle, weights, card, health)


@compiled
def hit(battle: Battle, weights: Weights, enemy: int, damage: int) -> float:
    """The gain from damaging the enemy in a cell."""
    card = card_at(battle, enemy)
    gain = harm(battle, weights, card, battle.health[enemy], damage)
    if damage - battle.armor[card] >= battle.health[enemy]:
        gain += weights.defence * max(0, ROWS // 2 - rank(battle.active, enemy))
    return gain


@compiled
def exchange(battle: Battle, weights: Weights, card: int, health: int, enemy: int) -> float:
    """The gain from a fight, whoever starts it."""
    loss = harm(battle, weights, card, health, battle.attack[card_at(battle, enemy)])
    return hit(battle, weights, enemy, battle.attack[card]) - loss


@compiled
def follow_up(battle: Battle, weights: Weights, cell: int, enemy: int, damage: int) -> float:
    """The gain from leaving an enemy weak enough for another creature to finish this turn."""
    left = battle.health[enemy] - damage
    friends = spread(1 << enemy, 1, FIELD) & battle.army[battle.active] & battle.ready
    friends &= ~(1 << cell)
    while friends and left > 0:
        if left <= battle.attack[card_at(battle, lowest(friends))] < battle.health[enemy]:
            return weights.focus * hit(battle, weights, enemy, battle.health[enemy])
        friends &= friends - 1
    return 0.0


@compiled
def siege(battle: Battle, weights: Weights, card: int, health: int, land: int) -> float:
    stake = worth(battle, weights, card, health)
    if battle.attack[card] < battle.health[land]:
        return float(weights.damage * battle.attack[card] - stake)
    if lands_left(battle, 1 - battle.active) == 1:
        return VICTORY
    return float(weights.conquest + weights.damage * battle.health[land] + weights.looting * stake)


@compiled
def _breached_gates(battle: Battle, free: int, moves: int) -> int:
    """The active seat's home cells through which an enemy could besiege in so many moves."""
    enemy, lands = 1 - battle.active, 0
    cells = battle.army[enemy]
    while cells:
        cell = lowest(cells)
        cells &= cells - 1
        steps = moves * stride(battle, card_at(battle, cell))
        lands |= siege_targets(battle, enemy, cell, steps, free)
    return (lands >> LAND_ROW[1 - enemy]) << HOME_ROW[1 - enemy]


@compiled
def breached_gates(battle: Battle, weights: Weights, free: int) -> tuple[int, int]:
    """In one move, and in two."""
    return _breached_gates(battle, free, 1), _breached_gates(
        battle, free, 2
    ) if weights.watch else 0


@compiled
def survey(battle: Battle, card: int, free: int, breaches: tuple[int, int]) -> Outlook:
    enemy, steps = 1 - battle.active, stride(battle, card)
    gates = weak = 0
    for column in range(COLUMNS if steps else 0):
        health = battle.health[LAND_ROW[enemy] + column]
        gate = free & (health > 0) << HOME_ROW[enemy] + column
        gates |= gate
        weak |= gate * (health <= battle.attack[card])
    aim = spread(battle.army[enemy], battle.shot_range[card], FIELD)
    threat, deadly_threat = spread(gates, steps - 1, free), spread(weak, steps - 1, free)
    return Outlook(free, threat, deadly_threat, breaches[0], breaches[1], aim)


@compiled
def post(
    battle: Battle, weights: Weights, outlook: Outlook, card: int, health: int, cell: int
) -> float:
    """What it is worth for a creature to end the turn in a cell."""
    seat, column = battle.active, cell % COLUMNS
    row = rank(seat, cell)
    if battle.flying[card]:
        value = weights.soaring * row
    else:
        value = (weights.progress + weights.onslaught * battle.round_number / 10) * row
        value += weights.press * max(0, size(battle.army[seat]) - size(battle.army[1 - seat])) * row
        value -= weights.heading * DETOUR[lands_of(battle, 1 - seat), column]
    value += weights.threat * (outlook.threat >> cell & 1)
    value += weights.deadly_threat * (outlook.deadly_threat >> cell & 1)
    value += weights.aim * (outlook.aim >> cell & 1)
    if row == 1 and battle.health[LAND_ROW[seat] + column]:
        value += weights.sentry
    if outlook.guard >> cell & 1:
        value += weights.guard / lands_left(battle, seat)
    elif outlook.watch >> cell & 1:
        value += weights.watch / lands_left(battle, seat)
    if not ahead_of(seat, cell) & battle.army[1 - seat]:
        value += weights.lane

    worst = best = 0.0
    enemies = spread(1 << cell, 1, FIELD) & battle.army[1 - seat]
    while enemies:
        enemy = lowest(enemies)
        enemies &= enemies - 1
        gain = exchange(battle, weights, card, health, enemy)
        worst, best = min(worst, gain), max(best, gain)
        friends = spread(1 << enemy, 1, FIELD) & battle.army[seat] & ~outlook.free
        value += weights.hunt * (rank(seat, enemy) < ROWS // 2) + weights.gang * (friends != 0)
    return value + weights.exposure * worst + weights.contact * best
