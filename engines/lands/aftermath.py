"""What a move's effects did, in sentences: one for each link of its chain."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from engines.lands.battle import CARDS, owner
from engines.lands.board import COLUMNS, cell_name, land_cells
from engines.lands.position import LandsPosition, Unit
from engines.lands.vocabulary import WHENS
from engines.sentences import Sentence, series


def tell_chain(stages: Sequence[LandsPosition], names: Sequence[str]) -> Iterator[str]:
    """An effect that nobody asked for, and that did nothing, goes untold."""
    for before, after in pairwise(stages):
        battle = before.record
        source, when = int(battle.chain_source[battle.resolved]), battle.chain_when[battle.resolved]
        seat = owner(battle, source)
        if source < CARDS:
            card = before.decks[seat].creatures[source % before.cards.deck_size].name
        else:
            card = before.decks[seat].lands[(source - CARDS) % COLUMNS].name
        outcomes = [*_creatures(before, after), *_lands(before, after)]
        outcomes += _gains(before, after, seat, names[seat])
        if outcomes:
            yield _link(WHENS[when], card, series(outcomes))
        elif WHENS[when] in ("cast", "action"):
            yield Sentence("lands.chain.nothing", "{card} changes nothing.", card=card)


def _link(when: str, card: str, outcome: str) -> str:
    if when == "death":
        return Sentence(
            "lands.chain.death", "{card}, as it dies: {outcome}.", card=card, outcome=outcome
        )
    return Sentence("lands.chain.link", "{card}: {outcome}.", card=card, outcome=outcome)


def _creatures(before: LandsPosition, after: LandsPosition) -> Iterator[str]:
    board = after.record.board.tolist()
    for cell, unit in (before.units(0) | before.units(1)).items():
        slot = int(before.record.board[cell])
        card = Sentence(
            "lands.chain.creature", "{card} on {cell}", card=unit.card.name, cell=cell_name(cell)
        )
        if slot in board and (now := after.unit(goal := board.index(slot))):
            if goal != cell:
                yield Sentence(
                    "lands.chain.moved", "{card} goes to {cell}", card=card, cell=cell_name(goal)
                )
                card = Sentence("lands.chain.it", "it")
            yield from _condition(card, unit, now)
            if after.is_stunned(goal) and not before.is_stunned(cell):
                yield Sentence("lands.chain.stunned", "{card} is stunned", card=card)
        elif after.holder(slot) is None:
            yield Sentence("lands.dies", "{card} dies", card=card)
        else:
            yield Sentence("lands.chain.returned", "{card} returns to the hand", card=card)


def _condition(card: str, was: Unit, now: Unit) -> Iterator[str]:
    if now.card.attack != was.card.attack:
        yield Sentence(
            "lands.chain.numbers",
            "{card} is now {attack}/{life}",
            card=card,
            attack=now.card.attack,
            life=now.life,
        )
    elif now.life != was.life:
        yield Sentence("lands.survives", "{card} has {life} life", card=card, life=now.life)
    if was.tapped and not now.tapped:
        yield Sentence("lands.chain.untapped", "{card} untaps", card=card)


def _lands(before: LandsPosition, after: LandsPosition) -> Iterator[str]:
    for cell in (*land_cells(0), *land_cells(1)):
        if (life := after.site(cell).life) != before.site(cell).life:
            land = land_name(before, cell)
            if life:
                yield Sentence("lands.survives", "{card} has {life} life", card=land, life=life)
            else:
                yield Sentence("lands.chain.falls", "{land} falls", land=land)


def _gains(before: LandsPosition, after: LandsPosition, seat: int, name: str) -> Iterator[str]:
    for slot in before.graveyard(seat):
        if after.holder(slot) is not None:
            card = after.card(slot).name
            yield Sentence("lands.chain.revived", "{name} takes {card} back", name=name, card=card)
    was, now = (min(int(s.record.owed[seat]), len(s.deck(seat))) for s in (before, after))
    if now > was:
        yield Sentence(
            "lands.chain.draws",
            "{name} draws {count} card",
            "{name} draws {count} cards",
            name=name,
            count=now - was,
        )
    if (resource := int(after.record.resource)) != before.record.resource:
        yield Sentence("lands.chain.gains", "{name} has {n} resource", name=name, n=resource)


def land_name(view: LandsPosition, cell: int) -> str:
    card = view.site(cell).card.name
    return Sentence("lands.land-on-cell", "{card} on {cell}", card=card, cell=cell_name(cell))
