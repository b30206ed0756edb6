"""What a move's effects did, in sentences: one for each link of its chain."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise

from engines.lands.battle import CARDS, card_at, owner
from engines.lands.board import COLUMNS, cell_name, land_cells
from engines.lands.position import LandsPosition
from engines.lands.vocabulary import WHENS
from engines.sentences import Sentence, all_of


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
        if len(outcomes) == 1 and _changed(before, after) == [source]:
            yield Sentence("lands.chain.own", "{outcome}.", outcome=outcomes[0])
        elif outcomes:
            yield _link(WHENS[when], card, reduce(_also, outcomes))
        elif WHENS[when] in ("cast", "action"):
            yield Sentence("lands.chain.nothing", "{card} changes nothing.", card=card)


def _link(when: str, card: str, outcome: str) -> str:
    if when == "death":
        return Sentence(
            "lands.chain.death", "{card}, as it dies: {outcome}.", card=card, outcome=outcome
        )
    return Sentence("lands.chain.link", "{card}: {outcome}.", card=card, outcome=outcome)


def _also(first: str, second: str) -> str:
    return Sentence("lands.chain.also", "{first}; {second}", first=first, second=second)


def _changed(before: LandsPosition, after: LandsPosition) -> list[int]:
    """The cards of the creatures that something happened to."""
    cells = before.units(0) | before.units(1)
    return [card_at(before.record, cell) for cell in cells if any(_changes(before, after, cell))]


def _creatures(before: LandsPosition, after: LandsPosition) -> Iterator[str]:
    for cell, unit in (before.units(0) | before.units(1)).items():
        if changes := [*_changes(before, after, cell)]:
            yield Sentence(
                "lands.chain.creature-changes",
                "{card} on {cell} {changes}",
                card=unit.card.name,
                cell=cell_name(cell),
                changes=all_of(changes),
            )


def _changes(before: LandsPosition, after: LandsPosition, cell: int) -> Iterator[str]:
    slot, board = int(before.record.board[cell]), after.record.board.tolist()
    if slot not in board:
        is_held = after.holder(slot) is not None
        back = Sentence("lands.change.returned", "returns to the hand")
        yield back if is_held else Sentence("lands.change.dies", "dies")
        return
    was, now = before.unit(cell), after.unit(goal := board.index(slot))
    assert was and now
    if goal != cell:
        yield Sentence("lands.change.moved", "goes to {cell}", cell=cell_name(goal))
    if (attack := now.card.attack) != was.card.attack:
        yield Sentence("lands.change.numbers", "is now {a}/{life}", a=attack, life=now.life)
    elif now.life > was.life:
        yield Sentence("lands.change.healed", "heals to {life} life", life=now.life)
    elif now.life < was.life:
        yield Sentence("lands.change.hurt", "has {life} life", life=now.life)
    if was.tapped and not now.tapped:
        yield Sentence("lands.change.untapped", "untaps")
    if after.is_stunned(goal) and not before.is_stunned(cell):
        yield Sentence("lands.change.stunned", "is stunned")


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
