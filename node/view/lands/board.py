"""A position as data: each cell's land or creature, and what each player has."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engines.lands.battle import MAX_RESOURCE
from engines.lands.board import COLUMNS, ROWS, cell_name, in_field, land_cells
from engines.lands.cards import Land, Playable, Spell, kin_name
from engines.lands.state import LandsState
from engines.lands.wording import effect_texts
from engines.sentences import Sentence, series
from node.view.lands.cards import SPECIAL, badges, briefly, explain, gists, lasting, lingering
from node.view.lands.picking import OrderPicking, card_target
from node.view.lands.portraits import Portrait, portrait

_BUTTONS = {
    "advance": Sentence("lands.button.advance", "Advance"),
    "end": Sentence("lands.button.end", "End turn"),
    "shoot": Sentence("lands.button.shoot", "Shoot"),
    "use": Sentence("lands.button.use", "Use ability"),
}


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
    portrait: Portrait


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
    slot: int  # which it keeps as it moves
    portrait: Portrait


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
    portrait: Portrait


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
    spells: Sequence[HandCard]  # those in the graveyard


class CardText(NamedTuple):
    name: str
    rules: Sequence[str]
    numbers: str = ""
    portrait: Portrait | None = None


class Battlefield(NamedTuple):
    rows: Sequence[Sequence[Square]]  # from the first seat's lands
    camps: Sequence[Camp]
    kins: Sequence[str]
    round_number: int
    buttons: Mapping[str, str]  # by target, the label
    lit: Sequence[str]
    ready: Sequence[str]  # the targets that begin a command
    subject: CardText | None  # the card that the command is about
    notes: Sequence[CardText]  # the effects of the cards in sight, the most pressing first
    deeds: Mapping[str, str]  # by cell, the verb of the action that its pick would be
    outlook: Sequence[Sequence[Square]] | None  # the rows as the typed move would leave them
    prompt: str  # for one who taps


def battlefield(view: LandsState, near: int, picking: OrderPicking) -> Battlefield:
    kins = {kin for deck in view.decks for land in deck.lands for kin in land.produces}
    subject, picks = picking.subject, picking.picks()
    return Battlefield(
        rows=_rows(view),
        camps=[_camp(view, seat) for seat in range(2)],
        kins=[kin_name(kin) for kin in sorted(kins)],
        round_number=view.round_number,
        buttons={word: label for word, label in _BUTTONS.items() if word in picks},
        lit=picking.lit(),
        ready=list(picking.starts),
        subject=_text(subject) if subject else None,
        notes=[CardText(*note) for note in dict(_notes(view, near, picking)).items() if note[1]],
        deeds=picking.deeds,
        outlook=_rows(picking.outcome) if picking.outcome else None,
        prompt=_prompt(picking),
    )


def _prompt(picking: OrderPicking) -> str:
    if not picking.steps:
        return Sentence("lands.tap.start", "Tap a card or a creature, or end your turn.")
    if picking.slot is None or isinstance(picking.subject, Spell) or len(picking.chosen) > 1:
        return Sentence("lands.tap.target", "Tap its target.")
    return Sentence("lands.tap.home", "Tap the cell where it enters.")


def _text(card: Playable | Land) -> CardText:
    numbers, *rules = explain(card)
    return CardText(card.name, rules, numbers, portrait(card))


def _rows(view: LandsState) -> list[list[Square]]:
    return [[_square(view, row * COLUMNS + n) for n in range(COLUMNS)] for row in range(ROWS)]


def _square(view: LandsState, cell: int) -> Square:
    name = cell_name(cell)
    if unit := view.unit(cell):
        card, seat, life, tapped = unit
        signs, stunned = badges(card, in_hand=False), view.is_stunned(cell)
        words = [series(lasting(card)), series(briefly(card))]
        fighter = Fighter(
            card.name,
            seat,
            card.attack,
            life,
            card.life,
            tapped,
            stunned,
            words,
            signs,
            int(view.record.board[cell]),
            portrait(card),
        )
        return Square(name, None, fighter)
    if in_field(cell):
        return Square(name, None, None)
    land, _, life, tapped = view.site(cell)
    produces = [(amount, kin_name(kin)) for kin, amount in land.produces.items()]
    threatened, badge = bool(view.besiegers(cell)), SPECIAL if land.effects else ""
    holding = Holding(
        land.name,
        life,
        land.life,
        tapped,
        threatened,
        land.output(),
        produces,
        badge,
        portrait(land),
    )
    return Square(name, holding, None)


def _camp(view: LandsState, seat: int) -> Camp:
    left = int(view.record.resource)
    resource = left, max(left, min(view.round_number, MAX_RESOURCE))
    buried = map(view.card, view.graveyard(seat))
    return Camp(
        hand_size=len(view.hand(seat)),
        deck_size=len(view.deck(seat)),
        turns_to_famine=view.turns_to_famine(seat),
        cards=[_in_hand(view.card(slot), view.is_open(slot)) for slot in view.known_hand(seat)],
        resource=resource if view.active == seat and not view.over else None,
        spells=[_in_hand(card, True) for card in buried if isinstance(card, Spell)],
    )


@lru_cache(256)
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
        portrait=portrait(card),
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
