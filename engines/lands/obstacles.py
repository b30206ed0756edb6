"""Why a creature cannot aim an action at a cell."""

from engines.lands.board import (
    cell_name,
    distance,
    in_field,
    land_cells,
)
from engines.lands.cards import Playable
from engines.lands.options import (
    ATTACK,
    MEND,
    SHOOT,
    SIEGE,
    TELEPORT,
    WALK,
)
from engines.lands.position import LandsPosition
from engines.sentences import Sentence


def obstacle(state: LandsPosition, card: Playable, action: int, cell: int, target: int) -> str:
    cause = _lacking(card, action) or _wrong_target(state, action, target)
    return cause or _out_of_reach(card, action, cell, target)


def destroyed(place: str) -> str:
    return Sentence("lands.land-destroyed", "the land on {cell} is already destroyed", cell=place)


def _lacking(card: Playable, action: int) -> str | None:
    if action == WALK and card.flying:
        return Sentence("lands.cannot-walk", "{card} flies, and flyers cannot walk", card=card.name)
    if action == SIEGE and card.flying:
        return Sentence(
            "lands.cannot-besiege", "{card} flies, and flyers cannot besiege", card=card.name
        )
    if action == SHOOT and not card.shot:
        return Sentence("lands.cannot-shoot", "{card} cannot shoot", card=card.name)
    if action == TELEPORT and not card.teleport:
        return Sentence("lands.cannot-teleport", "{card} cannot teleport", card=card.name)
    if action == MEND and not card.mend:
        return Sentence("lands.cannot-mend", "{card} cannot mend", card=card.name)
    return None


def _wrong_target(state: LandsPosition, action: int, target: int) -> str | None:
    place, unit = cell_name(target), state.unit(target)
    if action == SIEGE:
        if target not in land_cells(1 - state.active):
            return Sentence(
                "lands.not-enemy-land",
                "only an enemy land can be besieged, and {cell} is not one",
                cell=place,
            )
        if not state.site(target).life:
            return destroyed(place)
    elif action in (WALK, TELEPORT):
        if not in_field(target):
            return Sentence("lands.land-row", "no creature stands in a row of lands")
        if unit:
            return Sentence(
                "lands.cell-taken", "{cell} is taken by {card}", cell=place, card=unit.card.name
            )
    elif action in (ATTACK, SHOOT):
        if not unit or unit.seat == state.active:
            return Sentence("lands.no-enemy", "no enemy creature is on {cell}", cell=place)
    elif not unit or unit.seat != state.active:
        return Sentence("lands.no-friend", "you have no creature on {cell}", cell=place)
    elif unit.life == unit.card.life:
        return Sentence(
            "lands.unhurt", "{card} on {cell} is unhurt", card=unit.card.name, cell=place
        )
    return None


def _out_of_reach(card: Playable, action: int, cell: int, target: int) -> str:
    steps, place = distance(cell, target), cell_name(target)
    if action == ATTACK:
        return Sentence(
            "lands.attack-too-far",
            "{card} attacks only an enemy beside it, never diagonally",
            card=card.name,
        )
    if action == MEND:
        return Sentence(
            "lands.mend-too-far",
            "{card} mends only another creature beside it, never diagonally",
            card=card.name,
        )
    reach = {SHOOT: card.shot_range, TELEPORT: card.teleport}.get(action, max(card.swift, 1))
    if steps <= reach:
        return Sentence(
            "lands.blocked",
            "the way to {cell} is blocked: {card} moves through free cells only",
            cell=place,
            card=card.name,
        )
    if action == SHOOT:
        return Sentence(
            "lands.shoot-too-far",
            "{cell} is {count} step away, and {card} shoots up to {reach}",
            "{cell} is {count} steps away, and {card} shoots up to {reach}",
            cell=place,
            count=steps,
            card=card.name,
            reach=reach,
        )
    if action == TELEPORT:
        return Sentence(
            "lands.teleport-too-far",
            "{cell} is {count} step away, and {card} teleports up to {reach}",
            "{cell} is {count} steps away, and {card} teleports up to {reach}",
            cell=place,
            count=steps,
            card=card.name,
            reach=reach,
        )
    return Sentence(
        "lands.move-too-far",
        "{cell} is {count} step away, and {card} moves up to {reach}",
        "{cell} is {count} steps away, and {card} moves up to {reach}",
        cell=place,
        count=steps,
        card=card.name,
        reach=reach,
    )
