"""What a person should know before throwing a creature or a turn away."""

from collections.abc import Iterator

from engines.lands.aftermath import land_name
from engines.lands.examples import rescue
from engines.lands.state import LandsState
from engines.sentences import Sentence, all_of
from engines.terms import Move
from node.view.presenter import Caution


def cautions(view: LandsState, move: Move) -> Iterator[Caution]:
    if move.verb == "end":
        yield from _left_undone(view)
        return
    (after := view.copy()).apply(move)
    if move.verb == "siege":
        yield from _failed_siege(view, after, *move.args)
    elif (lost := _dead(view, after, view.active)) and not _dead(view, after, 1 - view.active):
        text = Sentence(
            "lands.caution.loss", "You lose {cards}, and no enemy dies.", cards=all_of(lost)
        )
        yield Caution(text, asks=False)


def _left_undone(view: LandsState) -> Iterator[Caution]:
    """A spell is often worth keeping, so only a creature or a last land is asked about."""
    if saving := rescue(view):
        land, command = saving
        text = Sentence(
            "lands.caution.unguarded",
            "{land} is about to fall: `{example}` would guard it.",
            land=land_name(view, land),
            example=command,
        )
        yield Caution(text, asks=view.scores()[view.active] == 1)
    plays = [move for move in view.moves() if move.cards]
    if names := dict.fromkeys(view.card(move.cards[0]).name for move in plays):
        text = Sentence(
            "lands.caution.unplayed",
            "You could still play {cards}; resource is not saved up.",
            cards=all_of(names),
        )
        yield Caution(text, asks=any(move.verb == "summon" for move in plays))


def _failed_siege(view: LandsState, after: LandsState, cell: int, land: int) -> Iterator[Caution]:
    """It is no waste if others can finish the land off this turn. Under half its life is little."""
    left, army = after.site(land).life, after.units(view.active)
    helpers = [army[other] for other in after.besiegers(land)]
    if left > sum(unit.card.attack for unit in helpers if not unit.tapped):
        text = Sentence(
            "lands.caution.siege",
            "{card} dies in this siege, and {land} stands with {life} life.",
            card=view.units(view.active)[cell].card.name,
            land=land_name(view, land),
            life=left,
        )
        yield Caution(text, asks=2 * left > view.site(land).life)


def _dead(view: LandsState, after: LandsState, seat: int) -> list[str]:
    standing = [int(view.record.board[cell]) for cell in view.units(seat)]
    return [view.card(slot).name for slot in standing if slot in after.graveyard(seat)]
