"""The time that a person has left. Each node counts it for itself, and for everyone.

Only the count of that person's own node has any effect. The others' are for show.
"""

from math import ceil

from node.view.events import Countdown
from protocol.status import Status

_ANSWER_SECONDS = 30  # at most, for a decision that is owed in another's turn
_ASLEEP_SECONDS = 3.0  # a longer gap between two looks is not the player's doing


class Clock:
    def __init__(self) -> None:
        self._seat: int | None = None  # that is being timed
        self._period: object = None  # a turn, or one answer in another's turn
        self._spent: dict[object, float] = {}  # by period: the present turn and answer alone
        self._struck: set[object] = set()  # those of them that have run out
        self._allowed, self._running, self._looked = 0, False, 0.0

    @property
    def countdown(self) -> Countdown | None:
        if self._seat is None:
            return None
        left = max(0, ceil(self._allowed - self._spent[self._period]))
        return Countdown(self._seat, left, self._running)

    @property
    def out_of_time(self) -> int | None:
        is_up = self._seat is not None and self._spent[self._period] >= self._allowed
        return self._seat if is_up else None

    def look(self, status: Status, seat: int | None, now: float, *, running: bool) -> int | None:
        """Gives the seat whose time has run out since the last look, even if it has now moved.

        `seat` is the mover, if that is a person who can be timed.
        """
        had_time = self.out_of_time is None
        if self._running and now - self._looked < _ASLEEP_SECONDS:
            self._spent[self._period] += now - self._looked
        late = self.out_of_time if had_time else None
        state, self._looked = status.log.state, now
        turn, answer = (state.round_number, state.active), status.log.head
        self._spent = {period: self._spent.get(period, 0.0) for period in (turn, answer)}
        self._struck &= self._spent.keys()
        self._seat = seat
        self._period = turn if seat == state.active else answer
        self._allowed = status.clock if seat == state.active else min(status.clock, _ANSWER_SECONDS)
        self._running = running and self._seat is not None
        return late

    def strike(self) -> bool:
        """When the time is out: whether that is news."""
        is_news = self._period not in self._struck
        self._struck.add(self._period)
        return is_news

    def start_again(self) -> None:
        """For a turn that was taken back, or that a newcomer has taken over."""
        self._spent, self._struck = dict.fromkeys(self._spent, 0.0), set()
