"""Who sits where as the log has it now, and what that makes of the game's result."""

from typing import TYPE_CHECKING, Any, NamedTuple

from engines.sentences import Sentence
from protocol.charter import MAX_MEMBERS, Charter
from protocol.motions import Application, Objection, Resignation, Retirement
from protocol.piles import Piles

if TYPE_CHECKING:
    from engines.game import State

NO_SEAT = Sentence("seat.unknown", "the table has no such seat")


class FinalScore(NamedTuple):
    """The same on every node, once the game is over."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]


class Roster:
    def __init__(self, charter: Charter, piles: Piles) -> None:
        self.charter, self._piles = charter, piles
        self.resigned: tuple[int, ...] = ()  # seats
        self.arriving: Application | None = None  # admitted, and yet to be greeted

    @property
    def newcomer(self) -> int | None:
        return len(self.charter.members) - 1 if self.arriving else None

    @property
    def seatless(self) -> list[int]:
        return [node for node in self._piles.keys if node not in self._piles.seat_nodes]

    @property
    def spent(self) -> list[int]:
        """The nodes that have neither a seat nor anything more to do."""
        return [] if self.arriving or self._piles.moving else self.seatless

    @property
    def is_conceded(self) -> bool:
        return len(self.charter.seats) - len(self.resigned) < 2

    def final_score(self, state: "State[Any]") -> FinalScore:
        """A seat that has resigned loses, however well its bot does."""
        scores = (state.view(None) if self.is_conceded else state).scores()
        rest = [seat for seat in range(len(scores)) if seat not in self.resigned]
        winners = rest if self.is_conceded else [seat for seat in state.winners() if seat in rest]
        if self.resigned and not winners:
            winners = [seat for seat in rest if scores[seat] == max(scores[s] for s in rest)]
        return FinalScore(tuple(scores), tuple(winners))

    def vet(self, motion: Resignation | Retirement | Application) -> None:
        charter, piles = self.charter, self._piles
        if isinstance(motion, Retirement):
            node, heir = motion
            if node == heir or node not in piles.seat_nodes or heir not in piles.keys:
                raise Objection(NO_SEAT)
        elif motion.seat >= len(charter.seats):
            raise Objection(NO_SEAT)
        elif isinstance(motion, Resignation):
            if motion.seat in self.resigned:
                raise Objection(Sentence("resign.again", "you have resigned already"))
        elif charter.node_of(motion.member.key) is not None:
            raise Objection(Sentence("seat.old-key", "these keys have been at this table before"))
        elif charter.seats[motion.seat].node != motion.owner:
            raise Objection(Sentence("seat.just-taken", "somebody else has just taken that seat"))
        elif len(charter.members) == MAX_MEMBERS:
            raise Objection(Sentence("seat.too-many", "this game has had all the nodes it can"))
        elif any(
            name.casefold() == motion.name.casefold() and seat != motion.seat
            for seat, name in enumerate(charter.names)
        ):
            raise Objection(
                Sentence("seat.name-taken", "another seat is called {name}", name=motion.name)
            )

    def resign(self, motion: Resignation) -> None:
        self.resigned += (motion.seat,)
        if not self.is_conceded:
            node = self._piles.seat_nodes[motion.seat]
            self.charter = self.charter.with_seat(motion.seat, node=node, bot=motion.level)

    def retire(self, motion: Retirement) -> tuple[int, ...]:
        """Returns the seats that go to the heir."""
        seats = [seat for seat, node in enumerate(self._piles.seat_nodes) if node == motion.node]
        for seat in seats:
            self._piles.give(seat, motion.heir)
        return tuple(seats)

    def admit(self, motion: Application, step: int) -> None:
        self._piles.add_key(len(self.charter.members), motion.member.card_key)
        self.charter = self.charter.with_member(motion.member, motion.name, step)
        self.arriving = motion

    def seat_newcomer(self) -> int | None:
        """Returns its seat, unless it has been put out before it got there."""
        motion, node, self.arriving = self.arriving, self.newcomer, None
        if motion is None or node is None or node not in self._piles.keys:
            return None
        self._piles.give(motion.seat, node)
        self.charter = self.charter.with_seat(motion.seat, name=motion.name, node=node, bot="")
        self.resigned = tuple(seat for seat in self.resigned if seat != motion.seat)
        return motion.seat
