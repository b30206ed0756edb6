"""Who threatens what: fights, open lanes, and the lands that could be besieged or covered."""

from typing import NamedTuple

from ai.lands.encoding import inputs
from ai.lands.encoding.creatures import camp_of, strength, weak_lands
from ai.lands.encoding.effects import siege_damage
from ai.lands.encoding.inputs import TAPPED, at
from ai.lands.encoding.units import Units, amount, grade
from ai.lands.ground import ahead_of, lands_left, lands_of, rank
from ai.network import Signals, emit
from engines.bits import lowest, size
from engines.compiler import compiled
from engines.lands.battle import Battle, card_at
from engines.lands.board import FIELD, HOME_ROW, LAND_ROW, spread
from engines.lands.options import free_cells, stride

# What a fight could do to its victim: nothing fatal; kill it, and the killer too; just kill it.
_SAFE, _TRADED, _SLAIN = range(3)
# Who stands in a gate, which is the cell before a land.
_NOBODY, _GUARD, _ENGAGED_GUARD, _DOOMED_GUARD, _BESIEGER = range(5)


class Army(NamedTuple):
    """What a side's creatures come to. All but the counts are sets of columns."""

    signals: int  # in the row, with its own
    hit: int  # enemy lands that it could besiege, guards aside
    destroyed: int  # and destroy
    approached: int  # enemy lands that it could destroy in two moves
    besiegers: int  # how many could destroy a land now
    covered: int  # own gates that it could move to
    helpers: int  # how many could
    engaged: int  # own gates whose guards have an enemy beside them
    doomed: int  # and could be killed


@compiled
def _melee(battle: Battle, cell: int, enemies: int) -> tuple[int, int, int]:
    """The worst that it could do to one of these neighbours, and they to it; and their damage."""
    card, life = card_at(battle, cell), battle.health[cell]
    dealt, taken, blows = _SAFE, _SAFE, 0
    while enemies:
        enemy = lowest(enemies)
        enemies &= enemies - 1
        foe = card_at(battle, enemy)
        blow = max(0, battle.attack[foe] - battle.armor[card])
        kills, dies = battle.attack[card] - battle.armor[foe] >= battle.health[enemy], blow >= life
        dealt, taken = max(dealt, kills * (_SLAIN - dies)), max(taken, dies * (_SLAIN - kills))
        blows += blow
    return dealt, max(taken, _TRADED * (blows >= life)), min(blows, life)


@compiled
def _menace(gates: int, open_gates: int, weak: int, is_in_gate: bool) -> int:
    if not weak & open_gates:
        return 3 if weak else 2 if open_gates else int(gates != 0)
    return 6 if is_in_gate else 3 + min(2, size(weak & open_gates))


@compiled
def _army(battle: Battle, units: Units, side: int, row: Signals, count: int) -> Army:
    seat, free = battle.active ^ side, free_cells(battle)
    own_lands, their_lands = lands_of(battle, seat), lands_of(battle, 1 - seat)
    home, away, foes = HOME_ROW[seat], HOME_ROW[1 - seat], battle.army[1 - seat]
    hit = destroyed = approached = besiegers = covered = helpers = engaged = doomed = 0
    cells = battle.army[seat]
    while cells:
        cell = lowest(cells)
        cells &= cells - 1
        here, card, line = 1 << cell, card_at(battle, cell), rank(seat, cell) - 1
        camp, steps, leap = camp_of(battle, cell), stride(battle, card), battle.teleport[card]

        post, neighbours, taken = here >> home & own_lands, spread(here, 1, foes) ^ here, _SAFE
        if neighbours:
            dealt, taken, damage = _melee(battle, cell, neighbours)
            count = emit(row, count, at(inputs.MELEE, camp, dealt, taken, int(post != 0)), 1.0)
            stake = strength(battle, units, cell)
            count = emit(row, count, at(inputs.STAKE, camp, dealt, taken), stake)
            wounds = amount(damage, units.creature) / 4
            count = emit(row, count, at(inputs.WOUNDS, camp, taken), wounds)
            engaged, doomed = engaged | post, doomed | post * (taken != _SAFE)
        if battle.shot[card] or battle.mend[card]:
            has_aim = spread(here, battle.shot_range[card], FIELD) & foes != 0
            count = emit(
                row, count, at(inputs.TALENT, camp, (battle.shot[card] > 0) + has_aim), 1.0
            )

        lane = ahead_of(seat, cell)
        if steps and not lane & foes:
            is_wide = not spread(lane, 1, FIELD) & foes
            count = emit(row, count, at(inputs.LANE, side, line, int(is_wide)), 1.0)
        if battle.stunned >> battle.board[cell] & 1:
            continue

        weak = 0
        if steps and line + steps + max(steps, leap) >= inputs.RANKS:
            weak = weak_lands(battle, 1 - seat, siege_damage(battle, card))
            approached |= spread(here, steps + max(steps, leap) - 1, FIELD) >> away & weak
        if line + steps >= inputs.RANKS:
            last_steps = spread(spread(here, steps - 2, free), min(1, steps - 1), FIELD)
            gates = last_steps >> away & their_lands
            open_gates, weak = gates & (free | here) >> away, weak & gates
            menace = _menace(gates, open_gates, weak, here >> away & weak != 0)
            count = emit(row, count, at(inputs.MENACE, camp, menace, int(taken != _SAFE)), 1.0)
            hit, destroyed = hit | gates, destroyed | weak
            besiegers += weak & open_gates != 0
        if camp != TAPPED and line <= max(steps, leap):
            reach = spread(here, steps, free) | spread(here, leap, FIELD) & free
            posts = (reach ^ here) >> home & own_lands
            covered, helpers = covered | posts, helpers + (posts != 0)
    return Army(count, hit, destroyed, approached, besiegers, covered, helpers, engaged, doomed)


@compiled
def _lands(
    battle: Battle,
    units: Units,
    side: int,
    own: Army,
    foe: Army,
    summons: int,
    row: Signals,
    count: int,
) -> int:
    seat = battle.active ^ side
    lands = columns = lands_of(battle, seat)
    guards, besieged = battle.army[seat] >> HOME_ROW[seat], battle.army[1 - seat] >> HOME_ROW[seat]
    while columns:
        column = lowest(columns)
        columns &= columns - 1
        life = min(grade(amount(battle.health[LAND_ROW[seat] + column], units.land)), 5)
        occupant = (guards >> column & 1) + (own.engaged >> column & 1) + (own.doomed >> column & 1)
        occupant += _BESIEGER * (besieged >> column & 1)
        threat = (foe.hit >> column & 1) + (foe.destroyed >> column & 1)
        near, left = own.covered >> column & 1, min(size(lands), 3)
        count = emit(row, count, at(inputs.LAND, side, column, life - 1), 1.0)
        count = emit(row, count, at(inputs.GATE, side, occupant, threat, near, left - 1), 1.0)
        if foe.approached >> column & 1:
            count = emit(row, count, at(inputs.APPROACH, side, occupant, left - 1), 1.0)
    exposed = foe.destroyed & ~guards
    blocks = min(own.helpers, size(own.covered & exposed)) + summons
    lost = min(foe.besiegers, size(exposed) - min(blocks, size(exposed & ~besieged)))
    gates = min(size(exposed), 3)
    count = emit(
        row, count, at(inputs.SIEGES, side, gates, min(foe.besiegers, 3), min(blocks, 3)), 1.0
    )
    count = emit(
        row, count, at(inputs.OUTNUMBERED, side, min(lost, 3), int(lost == size(lands))), 1.0
    )
    return emit(row, count, at(inputs.ARMY, side, min(size(battle.army[seat]), 11)), 1.0)


@compiled
def describe_threats(battle: Battle, units: Units, summons: int, row: Signals, count: int) -> int:
    """`summons` is how many the active seat can still make. Returns the new count of signals."""
    ours = _army(battle, units, 0, row, count)
    theirs = _army(battle, units, 1, row, ours.signals)
    enemy, untapped = 1 - battle.active, size(battle.army[battle.active] & battle.ready)
    cards = battle.hand_size[enemy] + (battle.deck_size[enemy] > 0)
    their_summons = min(cards, lands_left(battle, enemy), 2)
    count = _lands(battle, units, 0, ours, theirs, summons, row, theirs.signals)
    count = _lands(battle, units, 1, theirs, ours, their_summons, row, count)
    return emit(row, count, at(inputs.SUMMONS, min(summons, 3), min(untapped, 3)), 1.0)
