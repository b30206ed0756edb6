"""What a link leads to: one session's view, for any number of pages."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

from node.saves.reviewer import Reviewer
from node.view import events
from node.view.events import Event, Snapshot
from node.view.language import code_of
from node.view.reel import Replay
from node.view.review import Review
from node.web.feed import Feed

Hearer = Callable[[Event], None]
ANSWERS = (events.Asked, events.Hints, events.Refused, events.Reviewed)
_PUBLIC = (events.Told, events.Chatted, events.Moved, events.Rolled, events.WentBack)


class Closed(NamedTuple):
    text: str
    again: Callable[[], None] | None = None  # it starts the session anew


class ReviewJob(NamedTuple):
    of: events.Ended
    reviewer: Reviewer
    work: asyncio.Task[tuple[Review, Replay]]


class WebSeat:
    def __init__(self, role: Literal["own", "guest", "board"], feed: Feed) -> None:
        self.role, self.feed = role, feed
        self.pages: set[Hearer] = set()
        self.asker: Hearer | None = None  # who sent the last line, unless the terminal did
        self.closed: Closed | None = None
        self.mirror: WebSeat | None = None  # it is told all that this is
        self._reviewing: ReviewJob | None = None

    def report(self, event: Event, snapshot: Snapshot) -> None:
        self.feed.report(event, snapshot)
        if self._reviewing and self._reviewing.of is not self.feed.ended:
            self.stop_reviewing()
        self.tell(event)
        if self.mirror:
            self.mirror.report(event, snapshot)

    def close(self, closed: Closed) -> None:
        self.closed = closed
        self.stop_work()
        self.tell(events.Changed())

    def submit(self, line: str, asker: Hearer | None) -> None:
        self.asker = asker
        self.feed.submit(line)
        self.tell(events.Changed())  # every page needs the new stamp

    def tell(self, event: Event) -> None:
        """An answer is only for whoever asked."""
        for page in self.pages:
            page(events.Changed() if isinstance(event, ANSWERS) and page != self.asker else event)

    def reviewing(self) -> ReviewJob | None:
        """Of the game that has ended. It is worked out once, whichever page wants it."""
        ended = self.feed.ended
        if ended and ended.save and not self._reviewing:
            reviewer = Reviewer(ended.save, "")
            work = asyncio.create_task(reviewer.run())
            work.add_done_callback(lambda _: work.cancelled() or work.exception())  # may go unread
            self._reviewing = ReviewJob(ended, reviewer, work)
        return self._reviewing

    def stop_work(self) -> None:
        self.stop_reviewing()

    def stop_reviewing(self) -> None:
        if self._reviewing:
            self._reviewing.work.cancel()
        self._reviewing = None


class PublicBoard(WebSeat):
    """It is told all that the node's own seat is, and keeps only what anybody may know."""

    def __init__(self) -> None:
        super().__init__("board", Feed(lambda line: None))
        self._own = Snapshot()

    def report(self, event: Event, snapshot: Snapshot) -> None:
        before, self._own, shown = self._own, snapshot, self.feed.snapshot
        if snapshot is not before:
            is_new = snapshot.view is not before.view
            shown = replace(
                _without_a_seat(snapshot),
                view=(snapshot.view and snapshot.view.view(None)) if is_new else shown.view,
            )
        match event:
            case events.Told():
                event = replace(event, private={})
            case events.Ended():
                event = event._replace(save=None)
            case events.Notice(text) if code_of(text).startswith("log."):
                event = events.Notice(text)
            case _ if not isinstance(event, _PUBLIC):
                event = events.Changed()
        super().report(event, shown)


def _without_a_seat(own: Snapshot) -> Snapshot:
    """Field by field, so that none that is added can get here unseen."""
    waiting = own.waiting
    if own.my_turn and own.seat is not None:
        waiting = events.Wait((own.names[own.seat],), time.time())
    return Snapshot(
        phase=own.phase,
        game=own.game,
        rules_version=own.rules_version,
        variant=own.variant,
        table=own.table,
        seats=own.seats,
        arrangement=own.arrangement and own.arrangement._replace(seat=None),
        score=own.score,
        connected=own.connected,
        waiting=waiting,
        clock=own.clock,
        resigned=own.resigned,
        is_practice=own.is_practice,
        rolls=own.rolls,
        shuffles=own.shuffles,
    )
