"""What effects do. A move sets off a chain of them, which is resolved from its start.

Every chain ends: only a death adds to one, and no effect puts a creature on the board or raises
a destroyed land.
"""

from engines.bits import lowest
from engines.compiler import compiled
from engines.lands.aiming import NO_TARGET, cell_of, fitting, in_range, line_through
from engines.lands.battle import (
    BY_SIEGE,
    CARDS,
    EMPTY,
    MAX_HAND,
    MAX_RESOURCE,
    Battle,
    card_at,
    owner,
)
from engines.lands.board import BOARD, CELLS, COLUMNS, FIELD, spread
from engines.lands.changes import ravage, relocate, remove, restore, slay, wound
from engines.lands.vocabulary import (
    ALL,
    CURE,
    DAMAGE,
    DRAW,
    GAIN,
    MARCH,
    ON_DEATH,
    ON_SIEGE,
    ON_TURN,
    ONE,
    OWNER,
    PUSH,
    RETURN,
    SELF,
    STRENGTHEN,
    STUN,
    UNTAP,
    WEAKEN,
)

MAX_STRENGTH = 99  # of attack and of life


@compiled
def resolve_next(battle: Battle) -> None:
    """The effects of the chain's next link, in the order in which its card has them."""
    link = battle.resolved
    battle.resolved += 1
    source, when, cell = battle.chain_source[link], battle.chain_when[link], battle.chain_cell[link]
    if when == ON_TURN and cell_of(battle, source) == NO_TARGET:
        return
    aim = battle.aim if when < ON_DEATH else NO_TARGET
    victim = EMPTY if aim == NO_TARGET or battle.board[aim] == EMPTY else card_at(battle, aim)
    for place in range(battle.effects[source]):
        if battle.when[source, place] != when or battle.ending:
            continue
        deed, amount = battle.deed[source, place], battle.amount[source, place]
        here, whom = cell_of(battle, source), battle.whom[source, place]
        cell = cell if here == NO_TARGET else here
        if whom == OWNER:
            _favour(battle, owner(battle, source), deed, amount)
        elif whom == SELF and when == ON_DEATH:
            _rise(battle, source)
        else:
            cells = _touched(battle, source, place, cell, aim, victim)
            if deed in (PUSH, MARCH):
                _drive(battle, cells, amount, deed == MARCH)
            else:
                _touch(battle, cells, deed, amount, when == ON_SIEGE)
        if victim != EMPTY and cell_of(battle, victim) != NO_TARGET:
            aim = cell_of(battle, victim)


@compiled
def _touched(battle: Battle, source: int, place: int, cell: int, aim: int, victim: int) -> int:
    """`aim` is where the move's target is or last was, and `victim` its face if it has one."""
    whom, area = battle.whom[source, place], battle.area[source, place]
    itself = 1 << cell_of(battle, source) & BOARD
    if whom == SELF:
        return itself
    others = ~itself if source < CARDS else BOARD
    if area == ALL or battle.when[source, place] >= ON_DEATH:
        cells = in_range(battle, source, place, cell) & others
        if area == ONE:
            return _nearest(cells, cell)
        return cells if area == ALL else cells & line_through(cell, area)
    if aim == NO_TARGET:
        return 0
    if area == ONE:
        return 1 << (aim if victim == EMPTY else cell_of(battle, victim)) & BOARD
    return fitting(battle, owner(battle, source), whom) & others & line_through(aim, area)


@compiled
def _nearest(cells: int, cell: int) -> int:
    near = 1 << cell
    while cells and not near & cells:
        near = spread(near, 1, BOARD)
    return near & cells & -(near & cells)


@compiled
def _touch(battle: Battle, cells: int, deed: int, amount: int, is_siege: bool) -> None:
    while cells and not battle.ending:
        cell = lowest(cells)
        cells &= cells - 1
        if deed == CURE:
            restore(battle, cell, amount)
        elif FIELD >> cell & 1:
            _touch_creature(battle, cell, deed, amount)
        else:  # a land falls only to a siege, or to famine
            damage = amount if is_siege else min(amount, battle.health[cell] - 1)
            ravage(battle, cell, damage, BY_SIEGE)


@compiled
def _touch_creature(battle: Battle, cell: int, deed: int, amount: int) -> None:
    slot, card = int(battle.board[cell]), card_at(battle, cell)
    if deed == DAMAGE:
        wound(battle, cell, amount)
    elif deed == STRENGTHEN:
        battle.attack[card] = min(battle.attack[card] + amount, MAX_STRENGTH)
        battle.life[card] = min(battle.life[card] + amount, MAX_STRENGTH)
        restore(battle, cell, amount)
    elif deed == WEAKEN:
        battle.attack[card] = max(battle.attack[card] - amount, 0)
    elif deed == UNTAP:
        if not (battle.ready >> cell | battle.woken >> slot) & 1:
            battle.ready |= 1 << cell
            battle.woken |= 1 << slot
    elif deed == STUN:
        battle.ready &= ~(1 << cell)
        battle.stunned |= 1 << slot
    elif deed == RETURN:
        battle.buried |= 1 << remove(battle, cell)
        _take_back(battle, slot)
    else:
        slay(battle, cell)


@compiled
def _drive(battle: Battle, cells: int, steps: int, is_forward: bool) -> None:
    """Those bound for row 1 go first. Each way, the foremost leads, so none blocks a follower."""
    southward = cells & battle.army[int(is_forward)]
    northward = cells ^ southward
    for turn in range(2 * CELLS):
        cell, step = (turn, -COLUMNS) if turn < CELLS else (2 * CELLS - 1 - turn, COLUMNS)
        if (southward if turn < CELLS else northward) >> cell & 1:
            for _ in range(steps):
                if FIELD >> cell + step & 1 and battle.board[cell + step] == EMPTY:
                    relocate(battle, cell, cell + step)
                    cell += step


@compiled
def _favour(battle: Battle, seat: int, deed: int, amount: int) -> None:
    if deed == DRAW:
        battle.owed[seat] += amount
    elif deed == GAIN:
        if seat == battle.active:
            battle.resource = min(battle.resource + amount, MAX_RESOURCE)
    else:
        for _ in range(amount):
            _revive(battle, seat)


@compiled
def _revive(battle: Battle, seat: int) -> None:
    """The dearest creature of a graveyard, and of equals the first in the deck list."""
    found, best = EMPTY, -CARDS
    for slot in range(seat * battle.pack_size, (seat + 1) * battle.pack_size):
        if battle.buried >> slot & 1:
            card = battle.face[slot]
            if not battle.spells >> card & 1 and battle.cost[card] * CARDS - card > best:
                found, best = slot, battle.cost[card] * CARDS - card
    if found != EMPTY:
        _take_back(battle, found)


@compiled
def _rise(battle: Battle, card: int) -> None:
    for slot in range(CARDS):
        if battle.buried >> slot & 1 and battle.face[slot] == card:
            _take_back(battle, slot)


@compiled
def _take_back(battle: Battle, slot: int) -> None:
    """From the graveyard to its owner's hand, open to all, if the hand has room."""
    seat = owner(battle, slot)
    if battle.hand_size[seat] < MAX_HAND:
        battle.buried ^= 1 << slot
        battle.holder[slot] = seat
        battle.hand_size[seat] += 1
