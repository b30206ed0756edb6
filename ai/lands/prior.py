"""The prior of a move is the value of the position that it leaves.

The rules work that position out, so a spell that no bot has met is judged by what it does.
"""

import numpy as np

from ai.lands.ground import lands_left, rank
from ai.lands.steps import list_step, suppose
from ai.lands.value import Cache, value
from ai.network import NeuralNet
from ai.search import OPTION, Menu, insert
from engines.compiler import compiled, overwrite, scratch
from engines.lands.battle import BATTLE, Battle, card_at
from engines.lands.options import END, SUMMON, TELEPORT, WALK, decode
from engines.record import MAX_MOVES, Ints

# By rules version, what is added to the log odds of a move. To a value network, what can be done
# next turn is nearly as good as done, and a step aside as good as standing still. So in a slow game
# it would dawdle and fidget. In a fast one it plays best with hardly any urging.
_SIDESTEP, _ADVANCE, _SUMMON, _CONQUEST = (-0.01, -0.06), (0.0, 0.02), (0.0, 0.08), (0.0, 0.3)
_SHUFFLE = -0.12  # a teleport along the home row


@compiled
def is_sidestep(battle: Battle, code: int) -> bool:
    """Whether it moves a creature and brings it no nearer to a siege."""
    action, cell, target, _ = decode(code)
    if action not in (WALK, TELEPORT):
        return False
    is_forward = rank(battle.active, target) > rank(battle.active, cell)
    return bool(battle.flying[card_at(battle, cell)] or not is_forward)


@compiled
def _urge(battle: Battle, after: Battle, code: int) -> float:
    action, cell, target, _ = decode(code)
    seat, version = battle.active, battle.version - 1
    if action == TELEPORT and rank(seat, cell) == 1 and rank(seat, target) == 1:
        return _SHUFFLE
    if action in (WALK, TELEPORT):
        return _SIDESTEP[version] if is_sidestep(battle, code) else _ADVANCE[version]
    if action == SUMMON:
        return _SUMMON[version]
    return _CONQUEST[version] * (lands_left(after, 1 - seat) < lands_left(battle, 1 - seat))


@compiled
def rate(
    battle: Battle, network: NeuralNet, cache: Cache, codes: Ints, menu: Menu, count: int
) -> int:
    """Add moves to a sorted menu, each with the chance that it leaves, as far as there is room."""
    after = scratch(1, BATTLE)[0]
    for code in codes:
        overwrite(after, battle)
        suppose(after, code)
        chance = value(after, network, cache)
        chance += chance * (1 - chance) * _urge(battle, after, code)
        count = insert(menu, count, len(menu), code, chance)
    return count


@compiled
def _is_summon_of(code: int, design: int) -> bool:
    return decode(code)[0] == SUMMON and decode(code)[3] == design


@compiled
def best_step(battle: Battle, network: NeuralNet, cache: Cache) -> int:
    """To save time, it finds the best cell for one card, and then the best card for that cell."""
    codes, menu = scratch(MAX_MOVES, np.int64), scratch(1, OPTION)
    count, rated = list_step(battle, codes), 0
    if count == 1:
        return int(codes[0])
    if codes[0] == END and decode(codes[1])[0] == SUMMON:
        first, design = 1, decode(codes[1])[3]
        while first < count and _is_summon_of(codes[first], design):
            first += 1
        rated, cell = rate(battle, network, cache, codes[1:first], menu, 0), decode(menu[0].code)[1]
        others, count = codes[first:count], 1
        for code in others:
            codes[count] = code
            count += decode(code)[0] != SUMMON or decode(code)[1] == cell
    rate(battle, network, cache, codes[:count], menu, rated)
    return int(menu[0].code)
