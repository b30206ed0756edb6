"""A position as data: each cell's land or creature, and what each player has."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from engines.lands.battle import MAX_RESOURCE
from engines.lands.board import COLUMNS, ROWS, cell_name, in_field, land_cells
from engines.lands.cards import Land, Playable, Spell, kin_name
from engines.lands.state import LandsState
from engines.lands.wording import effect_texts
from engines.sentences import series
from node.view.lands.cards import SPECIAL, badges, briefly, gists, lasting, lingering, rules_of
from node.view.lands.picking import OrderPicking, card_target

_BUTTONS = ("advance", "end", "shoot", "use")


class HandCard(NamedTuple):
    target: str
    name: str
    type: str
    cost: int
    need: int
    kin: str
    attack: int
    life: int
    abilities: Sequence[str]  # what it does, in fewer and fewer words
    is_open: bool  # everyone has seen it


class Fighter(NamedTuple):
    name: str
    seat: int
    attack: int
    life: int
    full_life: int
    tapped: bool
    stunned: bool
    abilities: Sequence[str]  # in fewer and fewer words
    badges: Sequence[str]


class Holding(NamedTuple):
    """A land. With no life left, it is destroyed."""

    name: str
    life: int
    full_life: int
    tapped: bool
    threatened: bool
    output: str
    produces: Sequence[tuple[int, str]]  # how much of which kin
    badge: str


class Square(NamedTuple):
    name: str  # which is its target
    land: Holding | None
    creature: Fighter | None


class Camp(NamedTuple):
    hand_size: int
    deck_size: int
    turns_to_famine: int
    cards: Sequence[HandCard]  # those of the hand that are known
    resource: tuple[int, int] | None  # what is left of how much, during this player's turn


class CardText(NamedTuple):
    name: str
    rules: Sequence[str]


class Battlefield(NamedTuple):
    rows: Sequence[Sequence[Square]]  # from the first seat's lands
    camps: Sequence[Camp]
    kins: Sequence[str]
    round_number: int
    buttons: Sequence[str]
    lit: Sequence[str]  # the targets that carry the command on, or if none do, that begin one
    ready: Sequence[str]  # the targets that begin a command
    subject: CardText | None  # the card that the command is about
    notes: Sequence[CardText]  # the effects of the cards in sight, the most pressing first


def battlefield(view: LandsState, near: int, picking: OrderPicking) -> Battlefield:
    kins = {kin for deck in view.decks for land in deck.lands for kin in land.produces}
    subject, picks = picking.subject, picking.picks()
    return Battlefield(
        rows=[[_square(view, row * COLUMNS + n) for n in range(COLUMNS)] for row in range(ROWS)],
        camps=[_camp(view, seat) for seat in range(2)],
        kins=[kin_name(kin) for kin in sorted(kins)],
        round_number=view.round_number,
        buttons=[word for word in _BUTTONS if word in picks],
        lit=list(picking.steps or picking.starts),
        ready=list(picking.starts),
        subject=CardText(subject.name, rules_of(subject)) if subject else None,
        notes=[CardText(*note) for note in dict(_notes(view, near, picking)).items() if note[1]],
    )


def _square(view: LandsState, cell: int) -> Square:
    name = cell_name(cell)
    if unit := view.unit(cell):
        card, seat, life, tapped = unit
        signs, stunned = badges(card, in_hand=False), view.is_stunned(cell)
        words = [series(lasting(card)), series(briefly(card))]
        fighter = Fighter(
            card.name, seat, card.attack, life, card.life, tapped, stunned, words, signs
        )
        return Square(name, None, fighter)
    if in_field(cell):
        return Square(name, None, None)
    land, _, life, tapped = view.site(cell)
    produces = [(amount, kin_name(kin)) for kin, amount in land.produces.items()]
    threatened, badge = bool(view.besiegers(cell)), SPECIAL if land.effects else ""
    holding = Holding(
        land.name, life, land.life, tapped, threatened, land.output(), produces, badge
    )
    return Square(name, holding, None)


def _camp(view: LandsState, seat: int) -> Camp:
    left = int(view.record.resource)
    resource = left, max(left, min(view.round_number, MAX_RESOURCE))
    return Camp(
        hand_size=len(view.hand(seat)),
        deck_size=len(view.deck(seat)),
        turns_to_famine=view.turns_to_famine(seat),
        cards=[_in_hand(view.card(slot), view.is_open(slot)) for slot in view.known_hand(seat)],
        resource=resource if view.active == seat and not view.over else None,
    )


def _in_hand(card: Playable, is_open: bool) -> HandCard:
    abilities = gists(card)
    if not isinstance(card, Spell):
        signs = badges(card, in_hand=True)
        abilities = [series([*card.abilities(), *abilities]), series(signs), series(signs[:1])]
    return HandCard(
        target=card_target(card),
        name=card.name,
        type=card.type,
        cost=card.cost,
        need=card.need,
        kin=kin_name(card.kin),
        attack=card.attack,
        life=card.life,
        abilities=abilities,
        is_open=is_open,
    )


def _notes(view: LandsState, near: int, picking: OrderPicking) -> Iterator[tuple[str, list[str]]]:
    def standing(seat: int) -> list[Playable | Land]:
        lands = [site.card for site in map(view.site, land_cells(seat)) if site.life]
        return [*(unit.card for unit in view.units(seat).values()), *lands]

    def held(seat: int) -> list[Playable]:
        cards = map(view.card, view.known_hand(seat))
        return sorted(cards, key=lambda card: card.cost)

    in_hand = {card.name for seat in range(2) for card in held(seat)}
    ready = [card for card in held(near) if card_target(card) in picking.starts]
    for card in (*ready, *standing(1 - near), *standing(near), *held(near), *held(1 - near)):
        if card.name in in_hand:
            yield card.name, effect_texts(card)
        else:
            yield card.name, effect_texts(replace(card, effects=lingering(card)))
