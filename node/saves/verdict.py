"""How a saved game came out, and who had a hand in it."""

from node.saves.reader import Saved
from node.saves.records import audit
from node.view.history import Finisher, Verdict
from protocol.effects import Played, Reseated
from protocol.wire import COUNT

_HELP_ALLOWED = 0.1  # the share of a seat's moves that another may make, as when a clock runs out


def verdict_of(saved: Saved) -> Verdict | None:
    """None if the save is nobody's, or has no result."""
    charter, checked = saved.charter, audit(saved)
    node = charter.node_of(saved.keys.public) if saved.keys else None
    people = [i for i, seat in enumerate(charter.seats) if seat.node == node and not seat.bot]
    if not (people and checked.log.finished):
        return None
    stand_ins = {step for (step,) in saved.fields("stand-in", COUNT)}
    helped: list[list[bool]] = [[] for _ in charter.seats]
    out: set[int] = set()
    for fact in checked.facts:
        if isinstance(fact, Reseated):
            out.update(fact.out)
        elif isinstance(fact, Played):
            is_helped = fact.seat in people and fact.step in stand_ins
            helped[fact.seat].append(is_helped or charter.seats[fact.seat].node in out)
    state = checked.log.referee.state
    seats = tuple(
        Finisher(
            seat.name,
            int(score),
            index in state.winners(),
            False,
            seat.bot,
            sum(moves) <= _HELP_ALLOWED * len(moves),
        )
        for index, (seat, score, moves) in enumerate(
            zip(charter.seats, state.scores(), helped, strict=True)
        )
    )
    return Verdict(charter.table.hex(), charter.terms.game, seats, people[0], False)
