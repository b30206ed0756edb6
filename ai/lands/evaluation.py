"""How `easy` and `normal` judge the start of a round: a logistic model of what each side has."""

import math

import numpy as np

from ai.lands.ground import ahead_of, land_life, lands_left, rank
from ai.lands.weights import WEIGHTS
from engines.bits import lowest
from engines.compiler import compiled
from engines.lands.battle import CARDS, Battle, card_at
from engines.lands.board import COLUMNS
from engines.lands.options import free_cells, siege_targets, stride, supply
from engines.lands.rules import result
from engines.record import NOTHING

FEATURES = (
    *("moves next", "lands", "log of lands", "land life", "log of turns to starve"),
    *("creatures", "attack", "life", "speed", "flyers", "ranks advanced"),
    *("lands it can destroy", "share it can destroy", "hand", "resource in hand", "deck"),
    *("cost on the board", "attack by ranks", "past the enemy", "playable in hand"),
)
_LATE = 24  # the weights pass from the early ones to the late ones over this many rounds
_WEIGHTS = np.array([[by_name.get(name, (0, 0)) for name in FEATURES] for by_name in WEIGHTS])
_LOGS = np.log(np.maximum(np.arange(COLUMNS * 30 + CARDS), 1))


@compiled
def features(battle: Battle, seat: int) -> tuple[float, ...]:
    creatures = attack = life = speed = flyers = ranks = doomed = price = thrust = runners = 0
    cells, enemies = battle.army[seat], battle.army[1 - seat]
    while cells:
        cell = lowest(cells)
        cells &= cells - 1
        card = card_at(battle, cell)
        creatures += 1
        attack += battle.attack[card]
        life += battle.health[cell]
        speed += stride(battle, card)
        flyers += battle.flying[card]
        ranks += rank(seat, cell)
        doomed += _can_destroy(battle, seat, cell, card)
        price += battle.cost[card]
        thrust += min(battle.attack[card], 4) * rank(seat, cell) * (not battle.flying[card])
        runners += rank(seat, cell) * (not (ahead_of(seat, cell) & enemies or battle.flying[card]))
    costs = playable = 0
    for slot in range(seat * battle.pack_size, (seat + 1) * battle.pack_size):
        if battle.holder[slot] == seat:
            card = battle.face[slot]
            costs += battle.cost[card]
            if battle.need[card] <= supply(battle, seat, battle.kin[card], battle.standing):
                playable += 1 + battle.cost[card]
    lands, deck = lands_left(battle, seat), battle.deck_size[seat]
    return (
        1.0 * (seat == battle.active),
        1.0 * lands,
        _LOGS[lands],
        1.0 * land_life(battle, seat),
        _LOGS[land_life(battle, seat) + deck],
        1.0 * creatures,
        1.0 * attack,
        1.0 * life,
        1.0 * speed,
        1.0 * flyers,
        1.0 * ranks,
        1.0 * doomed,
        min(1.0, doomed / lands_left(battle, 1 - seat)),
        1.0 * battle.hand_size[seat],
        1.0 * costs,
        1.0 * deck,
        1.0 * price,
        1.0 * thrust,
        1.0 * runners,
        1.0 * playable,
    )


@compiled
def _can_destroy(battle: Battle, seat: int, cell: int, card: int) -> int:
    lands = siege_targets(battle, seat, cell, stride(battle, card), free_cells(battle))
    while lands:
        if battle.health[lowest(lands)] <= battle.attack[card]:
            return 1
        lands &= lands - 1
    return 0


@compiled
def lateness(battle: Battle) -> float:
    return min(1.0, battle.round_number / _LATE)


@compiled
def south_chance(battle: Battle) -> float:
    """Seat 0's chance of winning, or in a finished game its result."""
    if battle.awaits == NOTHING:
        return result(battle, 0)
    south, north, late = features(battle, 0), features(battle, 1), lateness(battle)
    odds, weights = 0.0, _WEIGHTS[battle.version - 1]
    for i in range(len(south)):
        odds += (south[i] - north[i]) * (weights[i, 0] * (1 - late) + weights[i, 1] * late)
    return 1 / (1 + math.exp(-odds))
