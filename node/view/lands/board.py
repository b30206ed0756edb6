"""A position as data: each cell's land or creature, and what each player has."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from engines.lands.board import COLUMNS, ROWS, cell_name, in_field
from engines.lands.cards import Creature, kin_name
from engines.lands.rules import MAX_RESOURCE
from engines.lands.state import LandsState
from engines.sentences import Sentence, series
from node.view.lands.picking import OrderPicking, card_target
from node.view.language import code_of


class CreatureCard(NamedTuple):
    target: str  # while it is in the hand
    name: str
    cost: int
    need: int
    kin: str
    attack: int
    life: int
    abilities: str
    lasting: Sequence[str]  # those that still matter once it is on the board: in full, and short
    badge: str  # the main one, in up to three cells


class Fighter(NamedTuple):
    card: CreatureCard
    seat: int
    life: int
    tapped: bool


class Holding(NamedTuple):
    """A land. With no life left, it is destroyed."""

    name: str
    life: int
    full_life: int
    tapped: bool
    threatened: bool
    output: str
    produces: Sequence[tuple[int, str]]  # how much of which kin


class Square(NamedTuple):
    name: str  # which is its target
    land: Holding | None
    creature: Fighter | None


class Camp(NamedTuple):
    hand_size: int
    deck_size: int
    turns_to_famine: int
    cards: Sequence[CreatureCard]  # those of the hand that are known
    resource: tuple[int, int] | None  # what is left of how much, during this player's turn


class Battlefield(NamedTuple):
    rows: Sequence[Sequence[Square]]  # from the first seat's lands
    camps: Sequence[Camp]
    kins: Sequence[str]
    round_number: int
    buttons: Sequence[str]
    lit: Sequence[str]  # the targets that carry the command on, or if none do, that begin one


def battlefield(view: LandsState, picking: OrderPicking) -> Battlefield:
    kins = {kin for deck in view.decks for land in deck.lands for kin in land.produces}
    return Battlefield(
        rows=[[_square(view, row * COLUMNS + n) for n in range(COLUMNS)] for row in range(ROWS)],
        camps=[_camp(view, seat) for seat in range(2)],
        kins=[kin_name(kin) for kin in sorted(kins)],
        round_number=view.round_number,
        buttons=[word for word in ("advance", "end", "shoot") if word in picking.picks()],
        lit=list(picking.steps or picking.starts),
    )


def _square(view: LandsState, cell: int) -> Square:
    name = cell_name(cell)
    if unit := view.unit(cell):
        return Square(name, None, Fighter(_card(unit.card), unit.seat, unit.life, unit.tapped))
    if in_field(cell):
        return Square(name, None, None)
    card, _, life, tapped = view.site(cell)
    produces = [(amount, kin_name(kin)) for kin, amount in card.produces.items()]
    threatened = bool(view.besiegers(cell))
    land = Holding(card.name, life, card.life, tapped, threatened, card.output(), produces)
    return Square(name, land, None)


def _camp(view: LandsState, seat: int) -> Camp:
    resource = int(view.record.resource), min(view.round_number, MAX_RESOURCE)
    return Camp(
        hand_size=len(view.hand(seat)),
        deck_size=len(view.deck(seat)),
        turns_to_famine=view.turns_to_famine(seat),
        cards=[_card(view.card(slot)) for slot in view.known_hand(seat)],
        resource=resource if view.active == seat and not view.over else None,
    )


def _card(card: Creature) -> CreatureCard:
    lasting = replace(card, strike=0, draw=0, repair=0).abilities()
    fly = Sentence("lands.brief.flying", "fly")
    teleport = Sentence("lands.brief.teleport", "tp{steps}", steps=card.teleport)
    shot = Sentence(
        "lands.brief.shot", "shot {harm} r{steps}", harm=card.shot, steps=card.shot_range
    )
    briefly = {
        "lands.ability.flying": fly,
        "lands.ability.teleport": teleport,
        "lands.ability.shot": shot,
    }
    badges = [
        (card.flying, fly),
        (card.shot, Sentence("lands.brief.shooter", "bow")),
        (card.teleport, teleport),
        (card.swift, f"→{card.swift}"),
        (card.mend, f"+{card.mend}"),
        (card.abilities(), "★"),
    ]
    return CreatureCard(
        target=card_target(card.name),
        name=card.name,
        cost=card.cost,
        need=card.need,
        kin=kin_name(card.kin),
        attack=card.attack,
        life=card.life,
        abilities=series(card.abilities()),
        lasting=[series(lasting), series(briefly.get(code_of(name), name) for name in lasting)],
        badge=next((badge for has, badge in badges if has), ""),
    )
