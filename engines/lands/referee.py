"""Whether a move is legal, and if it is not, which rule it breaks."""

from collections.abc import Sequence

from engines.bits import members
from engines.lands.aiming import NO_TARGET
from engines.lands.board import (
    CELLS,
    cell_name,
    home_cells,
    in_field,
)
from engines.lands.cards import Playable, Printed, Spell, kin_amount
from engines.lands.obstacles import destroyed, obstacle
from engines.lands.options import (
    CAST,
    END,
    HEAL,
    SUMMON,
    USE,
    VERBS,
    summon_targets,
    supply,
)
from engines.lands.position import LandsPosition
from engines.lands.wording import target_text
from engines.sentences import Sentence, one_of, series
from engines.terms import Illegal, Malformed, Move

_CELLS_NAMED = {END: (0,), HEAL: (1,), SUMMON: (1, 2), CAST: (0, 1), USE: (1, 2)}  # or else two


def check_move(state: LandsPosition, move: Move) -> None:
    verbs = VERBS[:CAST] if state.cards.format == 1 else VERBS
    if move.verb not in verbs:
        raise Malformed(
            Sentence("lands.unknown-verb", "a move is one of {commands}", commands=series(verbs))
        )
    action = VERBS.index(move.verb)
    if len(move.args) not in _CELLS_NAMED.get(action, (2,)):
        raise Malformed(
            Sentence(
                "lands.wrong-cells",
                "that is the wrong number of cells for '{command}'",
                command=move.verb,
            )
        )
    if len(move.cards) != (action in (SUMMON, CAST)):
        raise Malformed(
            Sentence("lands.wrong-cards", "a summon or a cast plays one card, and others play none")
        )
    if not all(0 <= cell < CELLS for cell in move.args):
        raise Malformed(Sentence("lands.off-the-board", "the cells are a1 to e8"))
    if action == SUMMON:
        check_payment(state, move.cards[0], action)
        _check_entry(state, move.cards[0], move.args[0], list(move.args[1:]))
    elif action == CAST:
        check_payment(state, slot := move.cards[0], action)
        _check_aim(state.card(slot), "cast", state.cast_targets(slot), move.args)
    elif action == USE:
        user = check_user(state, move.args[0])
        _check_aim(user, "action", state.use_targets(move.args[0]), move.args[1:])
    elif action != END:
        cell, target = move.args[0], move.args[-1]
        card = check_actor(state, cell)
        if target not in state.targets(action, cell):
            raise Illegal(obstacle(state, card, action, cell, target))


def check_actor(state: LandsPosition, cell: int) -> Playable:
    """The card in this cell, if it may act now."""
    place, unit = cell_name(cell), state.unit(cell)
    if unit is None or unit.seat != state.active:
        if ready := members(state.record.army[state.active] & state.record.ready):
            raise Illegal(
                Sentence(
                    "lands.no-actor",
                    "you have no creature on {cell}; those that can act are on {cells}",
                    cell=place,
                    cells=series(map(cell_name, ready)),
                )
            )
        raise Illegal(
            Sentence(
                "lands.none-can-act",
                "you have no creature on {cell}; none of yours can act now",
                cell=place,
            )
        )
    if unit.tapped:
        raise Illegal(_tapped(unit.card, place))
    return unit.card


def check_user(state: LandsPosition, cell: int) -> Printed:
    """The creature or the land in this cell, if the action on its card may be used now."""
    card = check_actor(state, cell) if in_field(cell) else _check_land(state, cell)
    if not card.has_action():
        raise Illegal(Sentence("lands.no-ability", "{card} has no ability to use", card=card.name))
    if card.action_cost > state.record.resource:
        raise Illegal(
            Sentence(
                "lands.ability-too-dear",
                "{card}'s ability costs {cost} resource, and you have {resource}",
                card=card.name,
                cost=card.action_cost,
                resource=int(state.record.resource),
            )
        )
    return card


def _check_land(state: LandsPosition, cell: int) -> Printed:
    site, place = state.site(cell), cell_name(cell)
    if site.seat != state.active:
        raise Illegal(Sentence("lands.not-own-land", "the land on {cell} is not yours", cell=place))
    if not site.life:
        raise Illegal(destroyed(place))
    if site.tapped:
        raise Illegal(_tapped(site.card, place))
    return site.card


def _tapped(card: Printed, place: str) -> str:
    return Sentence(
        "lands.tapped",
        "your {card} on {cell} is tapped until your next turn",
        card=card.name,
        cell=place,
    )


def _check_aim(card: Printed, when: str, targets: Sequence[int], named: Sequence[int]) -> None:
    if (named[0] if named else NO_TARGET) in targets:
        return
    if not (effect := card.aim(when)):
        raise Illegal(Sentence("lands.takes-no-target", "{card} takes no target", card=card.name))
    if not targets:
        raise Illegal(
            Sentence(
                "lands.no-target",
                "{card} is aimed at {whom}, and there is none",
                card=card.name,
                whom=target_text(effect),
            )
        )
    raise Illegal(
        Sentence(
            "lands.wrong-target",
            "{card} is aimed at {whom}: name {cells}",
            card=card.name,
            whom=target_text(effect),
            cells=one_of(map(cell_name, targets)),
        )
    )


def check_payment(state: LandsPosition, slot: int, action: int) -> None:
    """Whether this card can be summoned, or cast, but for where."""
    battle, card = state.record, state.card(slot)
    if isinstance(card, Spell) and action != CAST:
        raise Illegal(
            Sentence(
                "lands.is-a-spell",
                "{card} is a spell: play it with '{command}'",
                card=card.name,
                command="cast",
            )
        )
    if not isinstance(card, Spell) and action == CAST:
        raise Illegal(
            Sentence(
                "lands.is-a-creature",
                "{card} is a creature: play it with '{command}'",
                card=card.name,
                command="summon",
            )
        )
    if state.was_played(slot):
        raise Illegal(
            Sentence(
                "lands.played-twice",
                "this {card} has been played this turn, and must wait for your next",
                card=card.name,
            )
        )
    if card.cost > battle.resource:
        raise Illegal(
            Sentence(
                "lands.too-dear",
                "{card} costs {cost} resource, and you have {resource}",
                card=card.name,
                cost=card.cost,
                resource=int(battle.resource),
            )
        )
    produced = supply(battle, state.active, battle.kin[state.face(slot)], battle.ready)
    if card.need > produced:
        raise Illegal(
            Sentence(
                "lands.need-unmet",
                "{card} needs {need}, and your untapped lands produce {produced}",
                card=card.name,
                need=kin_amount(card.kin, card.need),
                produced=produced,
            )
        )


def free_home_cells(state: LandsPosition) -> list[int]:
    return [cell for cell in home_cells(state.active) if not state.unit(cell)]


def strikable(state: LandsPosition, slot: int, cell: int) -> list[int]:
    return members(summon_targets(state.record, state.face(slot), cell))


def _check_entry(state: LandsPosition, slot: int, cell: int, struck: list[int]) -> None:
    card, free = state.card(slot), free_home_cells(state)
    if not free:
        raise Illegal(
            Sentence(
                "lands.home-row-full", "your home row is full: move a creature out of it first"
            )
        )
    if cell not in free:
        raise Illegal(
            Sentence(
                "lands.bad-entry",
                "a creature enters on a free cell of your home row: {cells}",
                cells=series(map(cell_name, free)),
            )
        )
    enemies = strikable(state, slot, cell)
    if card.aim("summon"):
        if struck or enemies:
            _check_aim(card, "summon", enemies, struck)
        return
    if struck and not card.strike:
        raise Illegal(
            Sentence(
                "lands.cannot-strike", "{card} has no strike: name only its column", card=card.name
            )
        )
    if struck and not enemies:
        raise Illegal(
            Sentence(
                "lands.nobody-to-strike",
                "{card} has no enemy within {steps} to strike: name only its column",
                card=card.name,
                steps=card.strike_range,
            )
        )
    if enemies and not set(struck) & set(enemies):
        cells = one_of(map(cell_name, enemies))
        raise Illegal(
            Sentence(
                "lands.must-strike",
                "{card} must strike an enemy as it enters: add {cells}",
                card=card.name,
                cells=cells,
            )
        )
