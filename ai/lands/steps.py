"""A turn as the bots take it: the creatures decide one at a time, and cards come last.

So a step has a dozen options, where the legal moves are fifty. A code's high bits name creatures
that have been passed over, and stay idle for the rest of the simulated turn.
"""

from engines.bits import lowest
from engines.compiler import compiled
from engines.lands.aiming import NO_TARGET
from engines.lands.battle import Battle
from engines.lands.board import FIELD, spread
from engines.lands.options import (
    ATTACK,
    CAST,
    CODE_BITS,
    END,
    SHOOT,
    SIEGE,
    SUMMON,
    USE,
    VERBS,
    decode,
    encode,
    list_actions,
    list_magic,
    list_summons,
)
from engines.lands.rules import play, resume
from engines.record import Ints
from engines.rng import Rng, serve

STAND = len(VERBS)  # the action of a creature that does nothing. It is no move of the game


@compiled
def foremost(seat: int, cells: int) -> int:
    """The cell of a set that is nearest to the enemy."""
    cell = lowest(cells)
    while seat == 0 and cells & cells - 1:
        cells &= cells - 1
        cell = lowest(cells)
    return cell


@compiled
def next_actor(battle: Battle, actors: int) -> int:
    """Those beside an enemy go first, as they may clear a way; and otherwise the foremost."""
    fighters = actors & spread(battle.army[1 - battle.active], 1, FIELD)
    return foremost(battle.active, fighters or actors)


@compiled
def is_fight(code: int) -> bool:
    action, _, target, _ = decode(code)
    return action in (SIEGE, ATTACK, SHOOT, CAST, USE) or (action == SUMMON and target != NO_TARGET)


@compiled
def idling(code: int, cells: int) -> int:
    return code | cells << CODE_BITS


@compiled
def list_step(battle: Battle, codes: Ints) -> int:
    """The options of the next creature, or if all have decided, the end and the cards.

    The first is to do nothing. A spell may also come before any creature, as it can clear a way.
    """
    army = battle.army[battle.active]
    actors = army & battle.ready
    if actors:
        cell = next_actor(battle, actors)
        codes[0] = idling(encode(STAND, cell, cell, 0), 1 << cell)
        count = list_actions(battle, cell, codes, 1)
        if actors == army:
            first, count = count, list_magic(battle, codes, count)
            while count > first and decode(codes[count - 1])[0] == USE:
                count -= 1
        return count
    codes[0] = END
    return list_magic(battle, codes, list_summons(battle, codes, 1))


@compiled
def suppose(battle: Battle, code: int) -> None:
    """Take a step as far as the mover can foresee it: no card is drawn, and no turn begins."""
    battle.ready &= ~(code >> CODE_BITS)
    action = decode(code)[0]
    if action == END:
        battle.ready, battle.resource = battle.ready & ~battle.army[battle.active], -1
    elif action != STAND:
        play(battle, code)


@compiled
def make_move(battle: Battle, code: int, rng: Rng) -> None:
    battle.ready &= ~(code >> CODE_BITS)
    if decode(code)[0] != STAND:
        play(battle, code)
        serve(battle, rng, resume)
