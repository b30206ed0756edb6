"""What moves do, and how a game goes from its set-up through its turns to its end.

A move is begun, and then settled: its chain of effects is resolved, and cards are drawn.
"""

from engines.bits import lowest
from engines.compiler import compiled
from engines.lands.aiming import NO_TARGET
from engines.lands.battle import (
    BY_FAMINE,
    BY_LIMIT,
    BY_SIEGE,
    MAX_HAND,
    MAX_RESOURCE,
    Battle,
    card_at,
    source_at,
)
from engines.lands.board import COLUMNS, FORWARD, LAND_ROW, ROW
from engines.lands.changes import (
    discard,
    place,
    ravage,
    release,
    relocate,
    remove,
    restore,
    slay,
    trigger,
    wound,
)
from engines.lands.effects import resolve_next
from engines.lands.options import (
    ATTACK,
    CAST,
    END,
    HEAL,
    MEND,
    SHOOT,
    SIEGE,
    SUMMON,
    USE,
    decode,
    slot_for,
)
from engines.lands.tapping import choose_lands
from engines.lands.vocabulary import ON_ACTION, ON_CAST, ON_SIEGE, ON_SUMMON, ON_TURN
from engines.record import (
    CHANCE,
    DEAL,
    EVERYONE,
    MOVE,
    NOBODY,
    NOTHING,
    SHOW,
    SHUFFLE,
    ask,
    ask_for,
)

FIRST_HAND, SECOND_HAND = 4, 5
MAX_ROUNDS = 60


# Moves


@compiled
def _besiege(battle: Battle, cell: int, land: int) -> None:
    seat, card = battle.active, card_at(battle, cell)
    trigger(battle, card, ON_SIEGE, land)
    ravage(battle, land, battle.attack[card], BY_SIEGE)
    if battle.health[land]:
        slay(battle, cell)
    else:
        battle.deck[seat, battle.deck_size[seat]] = remove(battle, cell)
        battle.deck_size[seat] += 1


@compiled
def _act(battle: Battle, action: int, cell: int, target: int) -> None:
    """One creature's action for this turn, or a land's."""
    source = source_at(battle, cell)
    battle.ready &= ~(1 << cell)
    if action == USE:
        battle.resource -= battle.action_cost[source]
        trigger(battle, source, ON_ACTION, cell)
    elif action == SIEGE:
        _besiege(battle, cell, target)
    elif action == ATTACK:
        blow = battle.attack[source]
        wound(battle, cell, battle.attack[card_at(battle, target)])
        wound(battle, target, blow)
    elif action == SHOOT:
        wound(battle, target, battle.shot[source])
    elif action in (MEND, HEAL):
        restore(battle, target, battle.mend[source] if action == MEND else 1)
    else:
        relocate(battle, cell, target)


@compiled
def _pay(battle: Battle, slot: int) -> None:
    seat, card = battle.active, battle.face[slot]
    untapped = battle.ready >> LAND_ROW[seat] & ROW
    kin, need = battle.kin[card], battle.need[card]
    for i in range(choose_lands(battle.output[seat], untapped, kin, need, battle.paid)):
        battle.ready &= ~(1 << LAND_ROW[seat] + battle.paid[i])
    battle.resource -= battle.cost[card]
    battle.played |= 1 << slot
    release(battle, slot)


@compiled
def _summon(battle: Battle, slot: int, cell: int, target: int) -> None:
    seat, card = battle.active, battle.face[slot]
    place(battle, slot, cell, battle.life[card])
    trigger(battle, card, ON_SUMMON, cell)
    if battle.strike[card] and target != NO_TARGET:
        wound(battle, target, battle.strike[card])
    restore(battle, cell - FORWARD[seat], battle.repair[card])
    battle.owed[seat] += battle.draw[card]


@compiled
def begin(battle: Battle, action: int, cell: int, target: int, slot: int) -> None:
    """Make a move, short of its effects. Only a summon and a cast have a slot."""
    battle.aim = target
    if action == END:
        _end_turn(battle)
    elif action not in (SUMMON, CAST):
        _act(battle, action, cell, target)
    else:
        _pay(battle, slot)
        if action == SUMMON:
            _summon(battle, slot, cell, target)
        else:
            battle.buried |= 1 << slot
            trigger(battle, battle.face[slot], ON_CAST, NO_TARGET)


@compiled
def settle(battle: Battle) -> None:
    while battle.resolved < battle.triggered and not battle.ending:
        resolve_next(battle)
    battle.resolved = battle.triggered = 0
    ask(battle, DEAL, NOBODY)
    for turn in range(2):
        seat = battle.active ^ turn
        for i in range(min(battle.owed[seat], battle.deck_size[seat])):
            ask_for(battle, battle.deck[seat, i], seat)
        battle.owed[seat] = 0
    if battle.ending:
        ask(battle, NOTHING, NOBODY)
    elif not battle.asked:
        ask(battle, MOVE, battle.active)


@compiled
def play(battle: Battle, code: int) -> None:
    action, cell, target, design = decode(code)
    begin(battle, action, cell, target, slot_for(battle, design) if action in (SUMMON, CAST) else 0)
    settle(battle)


# Cards


@compiled
def _ask_to_shuffle(battle: Battle, seat: int) -> None:
    ask(battle, SHUFFLE, NOBODY)
    for i in range(battle.pack_size):
        ask_for(battle, battle.deck[seat, i], NOBODY)


@compiled
def _take_dealt_cards(battle: Battle) -> None:
    """Those that a full hand cannot keep are shown, if need be, and go to the graveyard."""
    dealt = battle.asked
    ask(battle, SHOW, NOBODY)
    for i in range(dealt):
        slot, seat = battle.ask[i], battle.ask_seat[i]
        battle.deck_size[seat] -= 1
        for depth in range(battle.deck_size[seat]):
            battle.deck[seat, depth] = battle.deck[seat, depth + 1]
        battle.hand_size[seat] += 1
        if battle.hand_size[seat] > MAX_HAND:
            if battle.seen[slot] == EVERYONE:
                discard(battle, slot)
            else:
                ask_for(battle, slot, NOBODY)
    if not battle.asked:
        ask(battle, MOVE, battle.active)


# Turns


@compiled
def weakest_land(battle: Battle, seat: int) -> int:
    """The cell of the land that famine would strike."""
    found = -1
    for land in range(LAND_ROW[seat], LAND_ROW[seat] + COLUMNS):
        if battle.health[land] and (found < 0 or battle.health[land] < battle.health[found]):
            found = land
    return found


@compiled
def _begin_turn(battle: Battle, seat: int) -> None:
    battle.active, battle.played, battle.woken = seat, 0, 0
    battle.resource = min(battle.round_number, MAX_RESOURCE)
    if battle.deck_size[seat]:
        battle.owed[seat] += 1
    else:
        ravage(battle, weakest_land(battle, seat), 1, BY_FAMINE)
    cells = battle.army[seat] | battle.standing & ROW << LAND_ROW[seat]
    battle.ready |= cells
    while cells:
        cell = lowest(cells)
        cells &= cells - 1
        trigger(battle, source_at(battle, cell), ON_TURN, cell)
        if battle.army[seat] >> cell & 1 and battle.stunned >> battle.board[cell] & 1:
            battle.stunned ^= 1 << battle.board[cell]
            battle.ready ^= 1 << cell


@compiled
def _end_turn(battle: Battle) -> None:
    if battle.active != battle.first:
        if battle.round_number == MAX_ROUNDS:
            battle.ending = BY_LIMIT
            return
        battle.round_number += 1
    _begin_turn(battle, 1 - battle.active)


@compiled
def might(battle: Battle, seat: int) -> int:
    """The higher wins a finished game: lands count first, and then their life."""
    total = 0
    for land in range(LAND_ROW[seat], LAND_ROW[seat] + COLUMNS):
        if battle.health[land]:
            total += 1000 + battle.health[land]
    return total


@compiled
def result(battle: Battle, seat: int) -> float:
    """A seat's share of the win, in a finished game."""
    lead = might(battle, seat) - might(battle, 1 - seat)
    return 0.5 if lead == 0 else 1.0 * (lead > 0)


@compiled
def resume(battle: Battle) -> None:
    if battle.awaits == DEAL:
        _take_dealt_cards(battle)
    elif battle.awaits == SHOW:
        for i in range(battle.asked):
            discard(battle, battle.ask[i])
        ask(battle, MOVE, battle.active)
    elif battle.awaits == CHANCE:
        battle.first = battle.active = battle.ask[0]
        _ask_to_shuffle(battle, 0)
    elif battle.ask[0] < battle.pack_size:
        _ask_to_shuffle(battle, 1)
    else:  # both hands and the first turn's card make one deal
        battle.owed[battle.first], battle.owed[1 - battle.first] = FIRST_HAND, SECOND_HAND
        _begin_turn(battle, battle.first)
        settle(battle)
