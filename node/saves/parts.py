"""Who played which part of a game."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from protocol.charter import Charter
from protocol.effects import Fact, Played, Reseated, Resigned, Retired, SeatTaken


@dataclass
class Stint:
    """A stretch for which a seat had one player."""

    seat: int
    name: str
    step: int  # at which it began
    node: int | None  # None for a bot that stands in for a player who has gone or resigned
    level: str = ""  # of a bot in the charter
    resigned: bool = False
    moves: list[int] = field(default_factory=list)  # their steps

    @property
    def is_bot(self) -> bool:
        return self.node is None or bool(self.level)


def stints_of(charter: Charter, line: Iterable[Fact]) -> list[list[Stint]]:
    """By seat, in order. The charter is as the host wrote it."""
    seats = [[Stint(i, s.name, 0, s.node, s.bot)] for i, s in enumerate(charter.seats)]
    for fact in line:
        ended: list[Stint] = []
        match fact:
            case Played(step, seat):
                seats[seat][-1].moves.append(step)
            case SeatTaken(step, seat, _, now):
                seats[seat].append(Stint(seat, now.names[seat], step, now.seats[seat].node))
            case Resigned(_, seat):
                ended = [seats[seat][-1]]
                seats[seat][-1].resigned = True
            case Reseated(_, out):
                ended = [last for *_, last in seats if last.node in out]
            case Retired(_, node):
                ended = [last for *_, last in seats if last.node == node]
        for stint in ended:
            seats[stint.seat].append(Stint(stint.seat, stint.name, fact.step, None))
    return [[stint for stint in each if stint.node is not None or stint.moves] for each in seats]
