"""The player of `hard`'s simulations: it takes the step that leaves the best evaluation."""

import numpy as np

from ai.lands.field import describe_creatures, describe_threats
from ai.lands.inputs import MOST_SIGNALS
from ai.lands.reserves import describe_reserves
from ai.lands.steps import STAND, idling, list_step, suppose
from ai.network import SIGNAL, WIDE, NeuralNet, Signals, chance, chance_after, excite
from ai.search import OPTION, Menu, insert
from engines.compiler import compiled, overwrite, scratch
from engines.lands.aiming import NO_TARGET
from engines.lands.battle import BATTLE, Battle
from engines.lands.options import (
    CODE_BITS,
    END,
    HEAL,
    SUMMON,
    TELEPORT,
    WALK,
    decode,
    encode,
)
from engines.lands.rules import result
from engines.record import MAX_MOVES, NOTHING, Ints


@compiled
def describe(battle: Battle, row: Signals) -> int:
    """What the active seat knows. Returns the number of signals."""
    count, summons = describe_reserves(battle, row)
    count = describe_creatures(battle, battle.army[0] | battle.army[1], row, count)
    return describe_threats(battle, summons, row, count)


@compiled
def evaluate(battle: Battle, network: NeuralNet) -> float:
    """The active seat's chance of winning."""
    if battle.awaits == NOTHING:
        return result(battle, battle.active)
    row = scratch(MOST_SIGNALS, SIGNAL)
    return chance(network, row[: describe(battle, row)])


@compiled
def _family(battle: Battle, code: int) -> tuple[int, int]:
    """A name for the moves that differ only in one creature, and the set of that one's cell."""
    action, cell, target, design = decode(code)
    idle = code >> CODE_BITS & ~(1 << cell)
    if action in (WALK, TELEPORT, HEAL, STAND):
        return idling(encode(WALK, cell, 0, 0), idle), 1 << target
    if action == SUMMON and target == NO_TARGET and not battle.repair[design]:
        return idling(encode(SUMMON, 0, 0, design), code >> CODE_BITS), 1 << cell
    return code, 0


@compiled
def rate(battle: Battle, network: NeuralNet, codes: Ints, menu: Menu, count: int) -> int:
    """Add moves to a sorted menu, each with the chance that it leaves, as far as there is room.

    It gives what `evaluate` would, but what a family of moves has in common is weighed only once.
    """
    trials, row = scratch(1, BATTLE), scratch(MOST_SIGNALS, SIGNAL)
    trial, sums, weighed, summons = trials[0], scratch(WIDE, np.float32), 0, 0
    for code in codes:
        overwrite(trials[0], battle)
        suppose(trial, code)
        if trial.awaits == NOTHING:
            count = insert(menu, count, len(menu), code, result(trial, battle.active))
            continue
        family, subject = _family(battle, code)
        if family != weighed:
            weighed, others = family, (trial.army[0] | trial.army[1]) ^ subject
            signals, summons = describe_reserves(trial, row)
            excite(network, row[: describe_creatures(trial, others, row, signals)], sums)
        signals = describe_threats(trial, summons, row, describe_creatures(trial, subject, row, 0))
        count = insert(menu, count, len(menu), code, chance_after(network, sums, row[:signals]))
    return count


@compiled
def best_step(battle: Battle, network: NeuralNet) -> int:
    """To save time, it finds the best cell for one card, and then the best card for that cell."""
    codes, menu = scratch(MAX_MOVES, np.int64), scratch(1, OPTION)
    count, rated = list_step(battle, codes), 0
    if count == 1:
        return int(codes[0])
    if codes[0] == END:
        first = 1
        while first < count and decode(codes[first])[3] == decode(codes[1])[3]:
            first += 1
        rated, cell = rate(battle, network, codes[1:first], menu, 0), decode(menu[0].code)[1]
        others, count = codes[first:count], 1
        for code in others:
            codes[count] = code
            count += decode(code)[1] == cell
    rate(battle, network, codes[:count], menu, rated)
    return int(menu[0].code)
