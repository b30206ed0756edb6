"""Whether a move is legal, and if it is not, which rule it breaks."""

from typing import TYPE_CHECKING

from engines.bits import members
from engines.lands.board import (
    CELLS,
    cell_name,
    cell_names,
    distance,
    home_cells,
    in_field,
    land_cells,
)
from engines.lands.cards import Creature
from engines.lands.options import (
    ATTACK,
    END,
    HEAL,
    MEND,
    SHOOT,
    SIEGE,
    SUMMON,
    TELEPORT,
    VERBS,
    WALK,
    strike_targets,
    supply,
)
from engines.terms import Illegal, Malformed, Move

if TYPE_CHECKING:
    from engines.lands.state import LandsState

_CELLS_NAMED = {END: (0,), HEAL: (1,), SUMMON: (1, 2)}  # every other move names two


def check_move(state: "LandsState", move: Move) -> None:
    if move.verb not in VERBS:
        raise Malformed(f"a move is one of {', '.join(VERBS)}")
    action = VERBS.index(move.verb)
    if len(move.args) not in _CELLS_NAMED.get(action, (2,)):
        raise Malformed(f"that is the wrong number of cells for '{move.verb}'")
    if len(move.cards) != (action == SUMMON):
        raise Malformed("a summon plays one card, and no other move plays any")
    if not all(0 <= cell < CELLS for cell in move.args):
        raise Malformed("the cells are a1 to e8")
    if action == SUMMON:
        check_payment(state, move.cards[0])
        _check_entry(state, move.cards[0], move.args[0], list(move.args[1:]))
    elif action != END:
        cell, target = move.args[0], move.args[-1]
        card = check_actor(state, cell)
        if target not in state.targets(action, cell):
            cause = _lacking(card, action) or _wrong_target(state, action, target)
            raise Illegal(cause or _out_of_reach(card, action, cell, target))


def check_actor(state: "LandsState", cell: int) -> Creature:
    """The card in this cell, if it may act now."""
    unit = state.unit(cell)
    if unit is None or unit.seat != state.active:
        ready = cell_names(state.record.army[state.active] & state.record.ready)
        others = f"those that can act are on {ready}" if ready else "none of yours can act now"
        raise Illegal(f"you have no creature on {cell_name(cell)}; {others}")
    if unit.tapped:
        raise Illegal(f"your {unit.card.name} on {cell_name(cell)} is tapped until your next turn")
    return unit.card


def check_payment(state: "LandsState", slot: int) -> None:
    battle, card = state.record, state.card(slot)
    if card.cost > battle.resource:
        raise Illegal(f"{card.name} costs {card.cost} resource, and you have {battle.resource}")
    produced = supply(battle, state.active, battle.kin[state.face(slot)], battle.ready)
    if card.need > produced:
        need = f"{card.need} {card.kin}"
        raise Illegal(f"{card.name} needs {need}, and your untapped lands produce {produced}")


def free_home_cells(state: "LandsState") -> list[int]:
    return [cell for cell in home_cells(state.active) if not state.unit(cell)]


def strikable(state: "LandsState", slot: int, cell: int) -> list[int]:
    return members(strike_targets(state.record, state.face(slot), cell))


def _check_entry(state: "LandsState", slot: int, cell: int, struck: list[int]) -> None:
    card, free = state.card(slot), free_home_cells(state)
    if not free:
        raise Illegal("your home row is full: move a creature out of it first")
    if cell not in free:
        cells = ", ".join(map(cell_name, free))
        raise Illegal(f"a creature enters on a free cell of your home row: {cells}")
    enemies = strikable(state, slot, cell)
    if struck and not enemies:
        cause = f"no enemy within {card.strike_range} to strike" if card.strike else "no strike"
        raise Illegal(f"{card.name} has {cause}: name only its column")
    if enemies and not set(struck) & set(enemies):
        cells = " or ".join(map(cell_name, enemies))
        raise Illegal(f"{card.name} must strike an enemy as it enters: add {cells}")


def _lacking(card: Creature, action: int) -> str | None:
    if card.flying and action in (WALK, SIEGE):
        return f"{card.name} flies, and flyers cannot {'walk' if action == WALK else 'besiege'}"
    if not {SHOOT: card.shot, TELEPORT: card.teleport, MEND: card.mend}.get(action, True):
        return f"{card.name} cannot {VERBS[action]}"
    return None


def _wrong_target(state: "LandsState", action: int, target: int) -> str | None:
    place, unit = cell_name(target), state.unit(target)
    if action == SIEGE:
        if target not in land_cells(1 - state.active):
            return f"only an enemy land can be besieged, and {place} is not one"
        return None if state.site(target).life else f"the land on {place} is already destroyed"
    if action in (WALK, TELEPORT):
        if not in_field(target):
            return "no creature stands in a row of lands"
        return f"{place} is taken by {unit.card.name}" if unit else None
    if action in (ATTACK, SHOOT):
        return None if unit and unit.seat != state.active else f"no enemy creature is on {place}"
    if not unit or unit.seat != state.active:
        return f"you have no creature on {place}"
    return f"{unit.card.name} on {place} is unhurt" if unit.life == unit.card.life else None


def _out_of_reach(card: Creature, action: int, cell: int, target: int) -> str:
    steps, place = distance(cell, target), cell_name(target)
    if action == ATTACK:
        return f"{card.name} attacks only an enemy beside it, never diagonally"
    if action == MEND:
        return f"{card.name} mends only another creature beside it, never diagonally"
    reach = {SHOOT: card.shot_range, TELEPORT: card.teleport}.get(action, max(card.swift, 1))
    if steps <= reach:
        return f"the way to {place} is blocked: {card.name} moves through free cells only"
    verb = "moves" if action == SIEGE else f"{VERBS[action]}s"
    return f"{place} is {steps} steps away, and {card.name} {verb} up to {reach}"
