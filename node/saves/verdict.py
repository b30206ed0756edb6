"""How a saved game came out, and who had a hand in it."""

from collections.abc import Collection, Sequence

from node.saves.parts import Stint, stints_of
from node.saves.reader import Saved
from node.saves.records import audit, standing
from node.view.history import Finisher, Verdict
from protocol.wire import COUNT

_HELP_ALLOWED = 0.1  # the share of a seat's moves that another may make, as when a clock runs out


def verdict_of(saved: Saved) -> Verdict | None:
    """None if the save's player neither resigned nor had a seat at the end."""
    checked = audit(saved)
    referee, seats = checked.log.referee, stints_of(saved.charter, checked.line)
    players = [next(s for s in reversed(stints) if s.node is not None) for stints in seats]
    ours = [s for stints in seats for s in stints if s.node == saved.node and not s.is_bot]
    if saved.node is None or not ours:
        return None
    own = ours[0]
    if not (own.resigned or (checked.log.finished and players[own.seat] is own)):
        return None
    players[own.seat] = own
    scores, winners = standing(checked)
    stand_ins = {step for (step,) in saved.fields("stand-in", COUNT)}
    finishers = tuple(
        Finisher(
            player.name,
            scores[seat],
            seat in winners and not player.resigned,
            player.resigned,
            player.level,
            _is_own_work(player, seats[seat], stand_ins if player.node == saved.node else ()),
        )
        for seat, player in enumerate(players)
    )
    understudied = {seat for (seat,) in saved.fields("understudy", COUNT)}
    met_understudy = any(player.level and player.seat in understudied for player in players)
    table, game = saved.table.hex(), saved.charter.terms.game
    return Verdict(table, game, finishers, own.seat, referee.is_practice, met_understudy)


def _is_own_work(player: Stint, stints: Sequence[Stint], stand_ins: Collection[int]) -> bool:
    """A person who has changed machines is known by their name."""
    stints = stints[: stints.index(player) + 1] if player.resigned else stints
    own = [
        step
        for stint in stints
        if (stint.name.casefold(), stint.is_bot) == (player.name.casefold(), player.is_bot)
        and stint.node is not None
        for step in stint.moves
        if step not in stand_ins
    ]
    total = sum(len(stint.moves) for stint in stints)
    return total - len(own) <= _HELP_ALLOWED * total
