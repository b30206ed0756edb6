"""What can be done in a position, and how a move is packed into a code."""

from engines.bits import lowest
from engines.compiler import compiled
from engines.lands.aiming import NO_TARGET, aims
from engines.lands.battle import Battle, card_at, owner, source_at
from engines.lands.board import COLUMNS, FIELD, HOME_ROW, LAND_ROW, ROW, spread
from engines.lands.vocabulary import ON_ACTION, ON_CAST, ON_SUMMON
from engines.record import EVERYONE, MAX_MOVES, Ints

WALK, SIEGE, ATTACK, SHOOT, TELEPORT, MEND, HEAL, SUMMON, END, CAST, USE = range(11)
VERBS = (
    *("move", "siege", "attack", "shoot", "teleport", "mend", "heal", "summon", "end"),
    *("cast", "use"),  # from rules 2 on
)
ROOM = MAX_MOVES - 1  # a list stops here, however wild the cards, to keep a place for the end
CODE_BITS = 22  # the rules ignore any higher bits of a code


@compiled
def encode(action: int, cell: int, target: int, design: int) -> int:
    """`cell` is where the creature stands or enters. Only a summon and a cast have a design."""
    return action | cell << 4 | target << 10 | design << 16


@compiled
def decode(code: int) -> tuple[int, int, int, int]:
    return code & 15, code >> 4 & 63, code >> 10 & 63, code >> 16 & 63


@compiled
def free_cells(battle: Battle) -> int:
    return int(FIELD & ~(battle.army[0] | battle.army[1]))


@compiled
def stride(battle: Battle, card: int) -> int:
    """How many steps a creature's move may take."""
    return 0 if battle.flying[card] else max(1, int(battle.swift[card]))


@compiled
def siege_targets(battle: Battle, seat: int, cell: int, steps: int, free: int) -> int:
    """The lands that a creature of this seat reaches from a cell in so many steps."""
    if steps == 0:
        return 0
    gates = spread(1 << cell, steps - 1, free) >> HOME_ROW[1 - seat] & ROW
    return gates << LAND_ROW[1 - seat] & battle.standing


@compiled
def _wounded(battle: Battle, cells: int) -> int:
    found = 0
    while cells:
        cell = lowest(cells)
        cells &= cells - 1
        if battle.health[cell] < battle.life[card_at(battle, cell)]:
            found |= 1 << cell
    return found


@compiled
def targets(battle: Battle, action: int, cell: int) -> int:
    """The cells at which the creature in this cell could aim an action, were it untapped."""
    seat, card, here = owner(battle, battle.board[cell]), card_at(battle, cell), 1 << cell
    free, friends, enemies = free_cells(battle), int(battle.army[seat]), int(battle.army[1 - seat])
    if action == WALK:
        return spread(here, stride(battle, card), free) ^ here
    if action == SIEGE:
        return siege_targets(battle, seat, cell, stride(battle, card), free)
    if action == ATTACK:
        return spread(here, 1, enemies) ^ here
    if action == SHOOT:
        return spread(here, battle.shot_range[card], FIELD) & enemies
    if action == TELEPORT:
        return spread(here, battle.teleport[card], FIELD) & free
    if action == MEND:
        return _wounded(battle, spread(here, 1, friends) ^ here) if battle.mend[card] else 0
    return _wounded(battle, here)


@compiled
def summon_targets(battle: Battle, card: int, cell: int) -> int:
    """The cells of which a creature that is summoned here must name one, if there are any."""
    if not battle.strike[card]:
        return aims(battle, card, ON_SUMMON, cell) & ~(1 << NO_TARGET)
    return int(spread(1 << cell, battle.strike_range[card], FIELD) & battle.army[1 - battle.active])


@compiled
def use_targets(battle: Battle, cell: int) -> int:
    """Where a creature or land can aim the action on its card, if it has one and is untapped."""
    source = source_at(battle, cell)
    if battle.triggers[source] >> ON_ACTION & 1 and battle.action_cost[source] <= battle.resource:
        return aims(battle, source, ON_ACTION, cell)
    return 0


@compiled
def supply(battle: Battle, seat: int, kin: int, lands: int) -> int:
    """How much of a kin a seat's lands produce, of those in this set of cells."""
    total = 0
    for column in range(COLUMNS):
        total += battle.output[seat, column, kin] * (lands >> LAND_ROW[seat] + column & 1)
    return total


@compiled
def affordable(battle: Battle) -> int:
    """The set of designs in the active seat's hand that it can pay for."""
    seat, designs = battle.active, 0
    for slot in range(seat * battle.pack_size, (seat + 1) * battle.pack_size):
        if battle.holder[slot] == seat and not battle.played >> slot & 1:
            card = battle.face[slot]
            cheap = battle.cost[card] <= battle.resource
            if cheap and battle.need[card] <= supply(battle, seat, battle.kin[card], battle.ready):
                designs |= 1 << battle.design[card]
    return designs


@compiled
def slot_for(battle: Battle, design: int) -> int:
    """A copy in the active seat's hand: one that the enemy knows of, if there is a choice."""
    seat, found = battle.active, -1
    for slot in range(seat * battle.pack_size, (seat + 1) * battle.pack_size):
        held = battle.holder[slot] == seat and battle.design[battle.face[slot]] == design
        if held and not battle.played >> slot & 1 and (found < 0 or battle.seen[slot] == EVERYONE):
            found = slot
    return found


@compiled
def _list(codes: Ints, count: int, action: int, cell: int, goals: int, design: int) -> int:
    while goals and count < ROOM:
        codes[count] = encode(action, cell, lowest(goals), design)
        count += 1
        goals &= goals - 1
    return count


@compiled
def list_actions(battle: Battle, cell: int, codes: Ints, count: int) -> int:
    """Add what one creature can do, but for teleports to where it can walk."""
    for action in range(SUMMON):
        goals = targets(battle, action, cell)
        if action == TELEPORT and goals:
            goals &= ~targets(battle, WALK, cell)
        count = _list(codes, count, action, cell, goals, 0)
    return _list(codes, count, USE, cell, use_targets(battle, cell), 0)


@compiled
def list_summons(battle: Battle, codes: Ints, count: int) -> int:
    designs, home = affordable(battle) & ~battle.spells, HOME_ROW[battle.active]
    while designs:
        design = lowest(designs)
        designs &= designs - 1
        for cell in range(home, home + COLUMNS):
            if free_cells(battle) >> cell & 1:
                goals = summon_targets(battle, design, cell) or 1 << NO_TARGET
                count = _list(codes, count, SUMMON, cell, goals, design)
    return count


@compiled
def list_magic(battle: Battle, codes: Ints, count: int) -> int:
    """Add the spells that can be cast, and the actions of lands."""
    designs = affordable(battle) & battle.spells if battle.spells else 0
    while designs:
        design = lowest(designs)
        designs &= designs - 1
        count = _list(codes, count, CAST, 0, aims(battle, design, ON_CAST, NO_TARGET), design)
    for land in range(LAND_ROW[battle.active], LAND_ROW[battle.active] + COLUMNS):
        if battle.ready >> land & 1:
            count = _list(codes, count, USE, land, use_targets(battle, land), 0)
    return count


@compiled
def list_moves(battle: Battle, codes: Ints) -> int:
    count, actors = 0, battle.army[battle.active] & battle.ready
    while actors:
        count = list_actions(battle, lowest(actors), codes, count)
        actors &= actors - 1
    count = list_magic(battle, codes, list_summons(battle, codes, count))
    codes[count] = END
    return count + 1
